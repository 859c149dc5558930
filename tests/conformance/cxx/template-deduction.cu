// Template argument deduction: decay, references, array bounds, nested patterns, bases and kernel launches.
#include <cstdint>
#include <cstdio>
#define HD __host__ __device__

template <class T> struct Name;
template <> struct Name<int> {
    HD static void print() { printf("int"); }
};
template <> struct Name<char> {
    HD static void print() { printf("char"); }
};
template <> struct Name<float> {
    HD static void print() { printf("float"); }
};
template <class T> struct Name<const T> {
    HD static void print()
    {
        Name<T>::print();
        printf(" const");
    }
};
template <class T> struct Name<T *> {
    HD static void print()
    {
        Name<T>::print();
        printf("*");
    }
};
template <class T> struct Name<T &> {
    HD static void print()
    {
        Name<T>::print();
        printf("&");
    }
};
template <class T> HD void show()
{
    Name<T>::print();
    printf("; ");
}

template <class T> struct Same {
    typedef T type;
};
template <class T, int N> struct Box {
    T v[N];
};
struct Triple : Box<float, 3> {
};
template <class T> HD void by_value(T)
{
    show<T>();
}
template <class T> HD void by_reference(T &)
{
    show<T>();
}
template <class T> HD void by_const_pointer(const T *)
{
    show<T>();
}
template <class T> HD void forwarding(T &&)
{
    show<T>();
}
template <class T, int R, int C> HD void matrix(T (&)[R][C])
{
    show<T>();
    printf("%dx%d; ", R, C);
}
template <class T, int N> HD void boxed(const Box<T, N> &)
{
    show<T>();
    printf("%d; ", N);
}
template <class R, class A> HD void function(R (*)(A))
{
    show<R>();
    show<A>();
}
template <class T> HD T first_decides(T a, typename Same<T>::type b)
{
    return a + b;
}
template <class To, class From> HD To convert(From v)
{
    return v;
}
HD float sample(const char *)
{
    return 0;
}

HD void run(const char *where)
{
    int i = 0, grid[2][5] = {};
    const int c = 1;
    printf("%s\n", where);
    by_value(c), by_value(&c), by_value("text"), by_value(grid[0]), printf("\n");
    by_reference(i), by_reference(c), by_const_pointer(&i), by_const_pointer("text"), printf("\n");
    forwarding(i), forwarding(c), forwarding(1.f), forwarding(&i), printf("\n");
    matrix(grid), boxed(Box<char *, 2>()), boxed(Triple()), function(sample), printf("\n");
    printf("%d %.2f %d %.1f\n", first_decides(1, 2.75), first_decides(1.f, 2.75), convert<int>(7.9),
           convert<float, int>(7.9));
}

template <typename Data, typename Index> __global__ void kernel(const Data *, Index *, uint32_t width)
{
    run("device");
    show<Data>(), show<Index>(), printf("%u\n", width);
}

int main()
{
    run("host");
    float *data = nullptr;
    const int *index = nullptr;
    kernel<<<1, 1>>>(data, index, sizeof(double));
    return cudaDeviceSynchronize();
}

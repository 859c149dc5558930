// Substitution failure removes overloads: enable_if in three positions, expression tests, void_t and tag dispatch.
#include <cstdio>
#include <type_traits>
#include <utility>
#define HD __host__ __device__

template <class T> HD typename std::enable_if<std::is_integral<T>::value, T>::type middle(T a, T b)
{
    return (a + b) >> 1;
}
template <class T> HD std::enable_if_t<std::is_floating_point_v<T>, T> middle(T a, T b)
{
    return (a + b) / 2;
}
template <int N, std::enable_if_t<N % 4 == 0, int> = 0> HD int width()
{
    return 4;
}
template <int N, std::enable_if_t<N % 4 != 0 && (N > 1), int> = 0> HD int width()
{
    return 1;
}

template <class T, class = void> struct Storage {
    static constexpr int kind = 0;
};
template <class T> struct Storage<T, std::enable_if_t<(sizeof(T) > 4)>> {
    static constexpr int kind = 1;
};
template <class T, class = void> struct HasItem : std::false_type {
};
template <class T> struct HasItem<T, std::void_t<typename T::item>> : std::true_type {
};

struct Sized {
    typedef int item;
    HD int size() const { return 12; }
};
template <class T> HD auto length(const T &v, int) -> decltype(v.size())
{
    return v.size();
}
template <class T> HD int length(const T &, long)
{
    return -1;
}
template <class T> HD int sign(T v, std::true_type)
{
    return v < 0 ? -1 : 1;
}
template <class T> HD int sign(T, std::false_type)
{
    return 0;
}
template <class T> HD int sign(T v)
{
    return sign(v, std::is_signed<T>());
}

HD void run(const char *where)
{
    printf("%s: %d %.1f %d %d\n", where, middle(3, 8), middle(3.f, 8.f), width<8>(), width<6>());
    printf("%d %d %d %d\n", Storage<int>::kind, Storage<double>::kind, HasItem<Sized>::value, HasItem<int>::value);
    printf("%d %d %d %d\n", length(Sized(), 0), length(2.5, 0), sign(-4), sign(4u));
    using Wide = std::conditional_t<std::is_same_v<std::decay_t<const short &>, short>, long long, char>;
    printf("%d %d %d\n", (int)sizeof(Wide), (int)sizeof(std::common_type_t<char, float>),
           (int)sizeof(decltype(std::declval<Sized>().size())));
}

template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0> __global__ void kernel(T)
{
    run("device");
}
template <class T, std::enable_if_t<!std::is_integral_v<T>, int> = 0> __global__ void kernel(T v)
{
    printf("real %.1f\n", v);
}

int main()
{
    run("host");
    kernel<<<1, 1>>>(1);
    cudaDeviceSynchronize();
    kernel<<<1, 1>>>(1.5);
    return cudaDeviceSynchronize();
}

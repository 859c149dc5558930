// Static members, function-local statics and global objects: one per instantiation, built and destroyed in order.
#include <cstdio>
#define HD __host__ __device__

struct Announce {
    const char *name;
    static int alive;
    Announce(const char *name) : name(name) { printf("build %s (%d alive)\n", name, ++alive); }
    ~Announce() { printf("destroy %s (%d left)\n", name, --alive); }
};
int Announce::alive;
Announce first("first");
struct Registry {
    static Announce member;
    static const int base = 40;
    static int derived;
    static inline int hits = 5;
};
Announce Registry::member("member");
int Registry::derived = base + 2; // looked up in the class

template <class T> struct PerType {
    static int count;
    PerType() { count++; }
};
template <class T> int PerType<T>::count = sizeof(T) * 100;
Announce &lazy()
{
    static Announce once("lazy");
    return once;
}
int ticket(int start)
{
    static int next = start;
    return next++;
}
template <int N> int calls()
{
    static int n;
    return n += N;
}

struct Tile {
    static constexpr int rows = 4, columns = rows * 2;
    static constexpr float scale = 0.5f;
    int cells[rows];
    HD static int area() { return rows * columns; }
};
template <class T> __device__ int device_calls()
{
    static int n = sizeof(T);
    return atomicAdd(&n, 1);
}

__global__ void count()
{
    device_calls<char>();
}
__global__ void report()
{
    Tile t = {}, *p = &t;
    int chars = device_calls<char>(), doubles = device_calls<double>();
    printf("device %d %d %d %.1f %d, calls %d %d\n", Tile::area(), t.area(), p->columns, Tile::scale * 3, (int)sizeof t,
           chars, doubles);
}

int main()
{
    Announce local("local");
    PerType<char> a, b;
    PerType<int> c;
    printf("%d %d %d %d\n", a.count, PerType<int>::count, Registry::derived, ++Registry::hits);
    lazy(), lazy();
    ticket(10), ticket(500), calls<1>(), calls<7>();
    printf("%d %d %d\n", ticket(900), calls<1>(), calls<7>());
    count<<<2, 8>>>();
    report<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

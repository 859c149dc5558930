// Namespaces: nesting, reopening, aliases, using, hiding, argument-dependent lookup, and names that must not collide.
#include <cstdio>
#define HD __host__ __device__

constexpr int level = 0;
HD int which(int)
{
    return 1;
}
namespace outer
{
constexpr int level = 1;
HD int which(double)
{
    return 2;
}
namespace inner
{
constexpr int level = 2;
HD int levels()
{
    return level * 100 + outer::level * 10 + ::level;
}
HD int hidden()
{
    return which(0);
} // outer::which hides the better global match
HD int defined_later();
} // namespace inner
inline namespace v2
{
HD int version()
{
    return 2;
}
} // namespace v2
namespace v1
{
HD int version()
{
    return 1;
}
} // namespace v1
} // namespace outer
HD int outer::inner::defined_later()
{
    return level + version();
}
namespace outer::inner
{
HD int reopened()
{
    return levels() + 1;
}
} // namespace outer::inner
namespace shortcut = outer::inner;
namespace
{
HD int unnamed()
{
    return 77;
}
} // namespace
namespace a
{
HD int b_c()
{
    return 1;
}
namespace b
{
HD int c()
{
    return 2;
}
} // namespace b
} // namespace a
namespace a_b
{
HD int c()
{
    return 3;
}
} // namespace a_b
HD int a_b_c()
{
    return 4;
}
extern "C" {
HD int a__b__c()
{
    return 5;
}
}

namespace geometry
{
struct Point {
    int x, y;
};
HD int norm(Point p)
{
    return p.x * p.x + p.y * p.y;
}
HD Point operator+(Point p, Point q)
{
    return {p.x + q.x, p.y + q.y};
}
HD int describe(Point)
{
    return 10;
}
template <class T> HD int count(const T &)
{
    return sizeof(T);
}
} // namespace geometry
namespace generic
{
template <class T> HD int describe(T)
{
    return 20;
}
} // namespace generic
template <class T> struct Box {
    T content;
};

HD void run(const char *where)
{
    printf("%s: %d %d %d %d\n", where, shortcut::levels(), shortcut::hidden(), shortcut::defined_later(),
           shortcut::reopened());
    printf("%d %d %d\n", outer::version(), outer::v1::version(), unnamed());
    printf("%d %d %d %d %d\n", a::b_c(), a::b::c(), a_b::c(), a_b_c(), a__b__c());
    geometry::Point p = {1, 2};
    using generic::describe;
    printf("%d %d %d %d %d\n", norm(p + p), describe(p), describe(1), (describe)(p), count(Box<geometry::Point>()));
    using namespace outer;
    printf("%d %d %d\n", which(1), which(1.0), inner::level);
}

namespace left
{
__device__ int value = 11;
__global__ void kernel()
{
    run("device");
    printf("left %d\n", value);
}
} // namespace left
namespace right
{
__device__ int value = 22;
__global__ void kernel()
{
    printf("right %d %d\n", value, left::value);
}
} // namespace right

int main()
{
    run("host");
    left::kernel<<<1, 1>>>();
    cudaDeviceSynchronize();
    ::right::kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

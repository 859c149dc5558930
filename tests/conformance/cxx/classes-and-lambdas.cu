// Implicit members, conversions, initialisation, bindings, and closures of every kind.
#include <cstdio>
#include <utility>
#define BOTH __host__ __device__

namespace geometry
{
inline namespace v2
{
struct Vector {
    union {
        struct {
            float x, y;
        };
        float axes[2];
    };
    Vector() = default;
    BOTH Vector(float x, float y = 0) : x(x), y(y) {}
    BOTH Vector &operator+=(Vector other) { return x += other.x, y += other.y, *this; }
    BOTH Vector operator++(int) { return Vector(x++, y); }
};
BOTH Vector operator+(Vector a, const Vector &b)
{
    return a += b;
}
BOTH float norm(const Vector &v)
{
    return v.axes[0] * v.x + v.axes[1] * v.y;
}
} // namespace v2
} // namespace geometry

struct Counter {
    int copies = 0, moves = 0;
    Counter() = default;
    BOTH Counter(const Counter &other) : copies(other.copies + 1), moves(other.moves) {}
    BOTH Counter(Counter &&other) : copies(other.copies), moves(other.moves + 1) {}
    BOTH Counter &operator=(const Counter &other) { return copies = other.copies + 10, *this; }
    BOTH Counter &operator=(Counter &&other) { return moves = other.moves + 10, *this; }
    BOTH int category() const & { return 1; }
    BOTH int category() && { return 2; }
};
struct Bundle {
    Counter counters[2];
    int plain[2] = {4, 5}, derived = plain[1] * 2;
    mutable int reads = 0;
};
struct Handle {
    Bundle *bundle;
    BOTH Bundle *operator->() const { return bundle; }
    BOTH operator int &() const { return bundle->derived; }
};
struct Accumulator {
    int total = 1;
    BOTH auto adder()
    {
        return [this](int n) { return [=] { return total += n; }; };
    }
    BOTH auto snapshot() const
    {
        return [*this] { return total; };
    }
};
BOTH unsigned long long operator""_kib(unsigned long long n)
{
    return n << 10;
}

BOTH void classes()
{
    geometry::Vector v = {1, 2}, zero{}, old = v++;
    printf("%g %g %g %llu\n", norm(v + 1), norm(zero), old.x, 3_kib);
    Bundle a, b = a, c = std::move(b), d{{}, {6, 7}};
    a = c;
    b = std::move(c);
    const Bundle &view = d;
    view.reads++;
    Handle handle{&d};
    handle += 100;
    printf("%d %d %d %d %d %d %d\n", c.counters[1].copies, c.counters[1].moves, a.counters[0].copies,
           b.counters[1].moves, handle->derived, d.reads, a.counters[0].category() * 10 + Counter().category());
    auto [first, second] = d.plain;
    auto &[left, right] = d.plain;
    left += first + second;
    std::pair<int, int &> pair(1, right);
    auto [number, alias] = pair;
    alias += number;
    if (auto [x, y] = std::make_pair(2, 2.5); x < y)
        printf("%d %d %d\n", first, d.plain[0], d.plain[1]);
}

BOTH void lambdas()
{
    int base = 1, cells[2] = {1, 2};
    Counter counter;
    auto copies = [=]() mutable { return cells[1] += base + counter.copies; };
    auto moved = [kept = std::move(counter), &alias = base] { return alias += kept.moves; };
    auto twin = copies;
    copies();
    moved();
    printf("%d %d %d %d\n", copies(), twin(), cells[1], base);
    auto factorial = [](auto self, int n) -> long { return n ? n * self(self, n - 1) : 1; };
    auto sum = [](auto... values) { return [=] { return (values + ...); }; };
    int (*pointer)(int) = [](int x) { return x + 1; };
    Accumulator accumulator;
    auto before = accumulator.snapshot();
    accumulator.adder()(5)();
    printf("%ld %g %d %d %d\n", factorial(factorial, 10), sum(1, 2.5, 'a')(), pointer(1), before(), accumulator.total);
}

__global__ void kernel()
{
    classes();
    lambdas();
}

int main()
{
    classes();
    lambdas();
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

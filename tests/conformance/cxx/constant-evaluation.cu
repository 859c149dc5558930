// What the interpreter runs at compile time: pointers, objects, lambdas, unions, and tables for both sides.
#include <cstdio>
#include <initializer_list>

constexpr int length(const char *text)
{
    const char *end = text;
    while (*end)
        ++end;
    return int(end - text);
}
constexpr int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
constexpr int total(std::initializer_list<int> values)
{
    int sum = 0;
    for (int value : values)
        switch (value % 3) {
        case 0: continue;
        case 1: sum += 100;
        default: sum += value;
        }
    return sum;
}
template <int N> struct Primes {
    int values[N] = {};
    constexpr Primes()
    {
        for (int found = 0, n = 2; found < N; n++) {
            bool is_prime = true;
            for (int i = 0; i < found && is_prime; i++)
                is_prime = n % values[i];
            if (is_prime)
                values[found++] = n;
        }
    }
    constexpr const int &operator[](int i) const { return values[i]; }
};
struct Base {
    unsigned low : 4;
    int high : 5;
};
struct Derived : Base {
    const char *name;
    constexpr Derived(int n, const char *name) : Base{unsigned(n) & 15, -n}, name(name) {}
    constexpr int sum() const { return low + high * 2; }
};
union Either {
    int whole;
    float real;
    constexpr Either(float real) : real(real) {}
};
struct Ring {
    const Ring *next;
    int value;
};
enum class Level : char { low = 1, high = low + length("ab") };
constexpr int checked(int n)
{
    return n < 0 ? throw "negative" : n;
}

constexpr Primes<30> primes;
constexpr Derived derived(9, "derived");
constexpr auto square = [](auto x) { return x * x; };
constexpr int (*functions[])(int) = {fibonacci, checked, square};
constexpr int (Derived::*method)() const = &Derived::sum;
constexpr const int &bound = 42;
extern const Ring ring;
constexpr Ring ring = {&ring, 5};

static_assert(length(derived.name) == 7 && (derived.*method)() == -9 && primes[29] == 113);
static_assert(functions[0](15) == 610 && functions[1](3) == 3 && functions[2](4) == 16 && square(1.5) == 2.25);
static_assert(total({1, 2, 3, 4}) == 207 && Either(2).real == 2 && bound == 42 && ring.next->next->value == 5);
static_assert(&primes[1] > &primes[0] && &primes[0] != &bound && int(Level::high) == 3);

template <int N, int = checked(N)> constexpr bool accepts(int)
{
    return true;
}
template <int N> constexpr bool accepts(...)
{
    return false;
}
static_assert(accepts<1>(0) && !accepts<-1>(0));

struct Point {
    float x = 1, y = 2;
};
struct Idle {
    int unset;
    __device__ Idle() {}
};
__constant__ Primes<10> device_primes;
__device__ Point points[1 << 16];
__device__ Idle idle[1 << 22];

__global__ void kernel(int i)
{
    constexpr Primes<5> local;
    constexpr int size = fibonacci(6);
    auto uncaptured = [] { return size; };
    printf("%d %d %g %d %d\n", device_primes[i], local[i], points[60000].y, idle[i].unset, uncaptured());
}

extern int early;
int sees_constant = early;
int early = fibonacci(10);
int slow = fibonacci(24);

int main(int count, char **)
{
    const int known = total({5}), unknown = count + fibonacci(3);
    char buffer[known];
    printf("%d %d %d %d %s %d\n", (int)sizeof buffer, unknown, sees_constant, slow, derived.name, functions[count](8));
    kernel<<<1, 1>>>(4);
    return cudaDeviceSynchronize();
}

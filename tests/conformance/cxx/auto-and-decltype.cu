// auto, decltype, trailing return types, aliases, scoped enums, named casts and default arguments.
#include <cstdint>
#include <cstdio>
#include <type_traits>
#define HD __host__ __device__
#define SAME(...) (int)std::is_same<__VA_ARGS__>::value

enum class Level : uint8_t { Low = 1, High = 200 };
enum class Side : short;
enum class Side : short { Low = -1, High };
HD constexpr Level operator|(Level a, Level b)
{
    return Level(uint8_t(a) | uint8_t(b));
}
using Row = int[3];
template <class A, class B> HD auto add(A a, B b) -> decltype(a + b)
{
    return a + b;
}
HD auto copy_of(Row &r)
{
    return r[0];
}
HD decltype(auto) element_of(Row &r)
{
    return r[0];
}
HD int next(int *counter)
{
    return ++*counter;
}
constexpr int base = 10;
HD int digits(int a, int b, int c = base - 7);
HD int digits(int a, int b = 2, int c);
[[nodiscard]] HD int digits(int a, int b, int c)
{
    return a * 100 + b * 10 + c;
}

HD void run(const char *where)
{
    int i = 1, &r = i;
    const int c = 2;
    Row row = {5, 6, 7};
    auto a = r, *p = &a;
    auto b = c;
    auto &d = c;
    auto decayed = row;
    auto &&forwarded = i;
    decltype(r) alias = i;
    decltype((a)) parenthesised = a;
    decltype(next(&i)) unevaluated{};
    b++, alias += 10, forwarded *= 2, parenthesised += 3;
    printf("%s: %d %d %d %d\n", where, i, *p, b, unevaluated);
    printf("%d %d %d %d %d\n", SAME(decltype(d), const int &), SAME(decltype(decayed), int *), SAME(decltype(*p), int),
           SAME(decltype(add('a', 'b')), int), SAME(decltype(copy_of(row)), int));
    element_of(row) = 50;
    printf("%d %.1f %u\n", copy_of(row), add(1, 0.5f), add(-2, 1u));
    auto level = Level::Low | Level::High;
    printf("%d %d %d %d %d\n", static_cast<int>(level), (int)sizeof level, int(Side::Low), (int)sizeof(Side),
           level > Level::High);
    uint32_t word = 0x01020304;
    void *raw = &word;
    reinterpret_cast<unsigned char *>(raw)[0] = 0xFF;
    const int &view = i;
    const_cast<int &>(view) = static_cast<int>(-7.9);
    printf("%x %d %d\n", *static_cast<uint32_t *>(raw), i, reinterpret_cast<uintptr_t>(raw) % 4 == 0 && raw != nullptr);
    [[maybe_unused]] int base = 0; // a default argument does not see this
    printf("%d %d %d\n", digits(1), digits(1, 5), digits(1, 5, 9));
}

__global__ void kernel()
{
    run("device");
}

int main()
{
    run("host");
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

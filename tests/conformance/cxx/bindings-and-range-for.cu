// Structured bindings and range-for over arrays, structs, pairs, temporaries and user-written ranges.
#include <cstdio>
#include <initializer_list>
#include <utility>
#define HD __host__ __device__

struct Split {
    int quotient, remainder;
};
HD Split divide(int a, int b, int &calls)
{
    calls++;
    return {a / b, a % b};
}

struct Steps {
    int from, to, by;
    struct End {
        int limit;
    };
    struct Iterator {
        int at, by;
        HD int operator*() const { return at; }
        HD void operator++() { at += by; }
        HD bool operator!=(End e) const { return at < e.limit; }
    };
    HD Iterator begin() const { return {from, by}; }
    HD End end() const
    {
        printf(" end");
        return {to};
    }
    HD ~Steps() { printf(" done\n"); }
};
namespace view
{
struct Span {
    int *p, n;
};
HD int *begin(Span s)
{
    return s.p;
}
HD int *end(Span s)
{
    return s.p + s.n;
}
} // namespace view

HD void run(const char *where)
{
    int calls = 0, row[3] = {1, 2, 3};
    auto [q, r] = divide(17, 5, calls);
    const auto &[q2, r2] = divide(q * 10, 7, calls);
    auto [a, b, c] = row;
    auto &[x, y, z] = row;
    a = 10, y = 20;
    printf("%s: %d %d %d %d %d, %d %d %d %d\n", where, q, r, q2, r2, calls, a, b, row[0], row[1]);
    std::pair<int, float> pair(4, 0.5f);
    auto &[key, weight] = pair;
    key++;
    printf("%d %.1f\n", pair.first, weight);
    Split table[] = {{1, 2}, {3, 4}};
    for (auto [u, v] : table)
        u += v;
    for (auto &[u, v] : table)
        v *= u + 1;
    for (const Split &s : table)
        printf(" %d:%d", s.quotient, s.remainder);
    int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    for (int &v : view::Span{grid[1], 2})
        v = -v;
    for (auto &line : grid)
        for (double v : line)
            printf(" %.1f", v / 2);
    for (int v : {7, 8, z})
        printf(" %d", v);
    printf("\n");
    for (int i : Steps{1, 20, 3}) {
        if (i == 4)
            continue;
        if (i > 12)
            break;
        printf(" %d", i);
    }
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

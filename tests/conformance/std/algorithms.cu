// Algorithms leave ties in the order that libstdc++ does.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <numeric>
#include <vector>

using Items = std::vector<int>;

static bool by_tens(int a, int b)
{
    return a / 10 < b / 10;
}
static bool odd(int value)
{
    return value % 2;
}
static void run(const char *name, void (*change)(Items &))
{
    Items items(200);
    std::generate(items.begin(), items.end(), [state = 7u]() mutable { return (state = state * 69069 + 1) >> 24; });
    change(items);
    printf("%s %u\n", name,
           std::accumulate(items.begin(), items.end(), 0u, [](unsigned a, int b) { return a * 31 + b; }));
}

#define ALL v.begin(), v.end()
#define RUN(...) run(#__VA_ARGS__, [](Items &v) { __VA_ARGS__; })

int main()
{
    RUN(std::sort(ALL, by_tens));
    RUN(std::stable_sort(ALL, by_tens));
    RUN(std::partial_sort(v.begin(), v.begin() + 20, v.end(), by_tens));
    RUN(std::nth_element(v.begin(), v.begin() + 77, v.end(), by_tens));
    RUN(std::make_heap(ALL, by_tens), std::pop_heap(ALL, by_tens));
    RUN(std::partition(ALL, odd));
    RUN(std::stable_partition(ALL, odd));
    RUN(std::rotate(v.begin(), v.begin() + 33, v.end()), std::next_permutation(ALL));
    RUN(std::sort(ALL, std::greater<int>()), v.erase(std::unique(ALL), v.end()));
    RUN(v.erase(std::remove_if(ALL, odd), v.end()), std::reverse(ALL));
    RUN(std::partial_sum(ALL, v.begin()), v[0] = std::lower_bound(ALL, 5000) - v.begin());
    RUN(std::exclusive_scan(ALL, v.begin(), 1), std::transform(ALL, v.begin(), std::negate<>()));
    RUN(v[0] = std::max_element(ALL, by_tens) - v.begin(), v[1] = std::count_if(ALL, odd));
    RUN(v[0] = std::inner_product(ALL, v.rbegin(), 0), v[1] = std::max({1, 9, 4}), v[2] = std::gcd(12, 18));
}

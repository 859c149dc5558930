// <algorithm> as used to prepare inputs and check a kernel's results; std::min and std::max also inside the kernel.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

__global__ void clip(int *v, int low, int high)
{
    v[threadIdx.x] = std::min(std::max(v[threadIdx.x], low), high);
}

static void show(const char *label, const std::vector<int> &v)
{
    printf("%s:", label);
    std::for_each(v.begin(), v.end(), [](int x) { printf(" %d", x); });
    printf("\n");
}
static bool descending(int a, int b)
{
    return a > b;
}

int main()
{
    std::vector<int> in(12), got(12), want(12);
    std::generate(in.begin(), in.end(), [n = 5]() mutable {
        n = n * 7 % 31;
        return n - 15;
    });
    int *d;
    cudaMalloc(&d, 12 * sizeof(int));
    cudaMemcpy(d, in.data(), 12 * sizeof(int), cudaMemcpyHostToDevice);
    clip<<<1, 12>>>(d, -8, 8);
    cudaMemcpy(got.data(), d, 12 * sizeof(int), cudaMemcpyDeviceToHost);
    std::transform(in.begin(), in.end(), want.begin(), [](int x) { return std::clamp(x, -8, 8); });
    show("in", in), show("got", got);
    printf("equal %d, first change %td\n", std::equal(got.begin(), got.end(), want.begin()),
           std::mismatch(in.begin(), in.end(), got.begin()).first - in.begin());
    auto negative = [](int x) { return x < 0; };
    printf("%td %td %d %d\n", std::count(got.begin(), got.end(), -8), std::count_if(in.begin(), in.end(), negative),
           std::all_of(in.begin(), in.end(), negative), std::any_of(in.begin(), in.end(), negative));
    printf("%td %d %d %d\n", std::max_element(got.begin(), got.end()) - got.begin(),
           *std::min_element(in.begin(), in.end()), *std::find_if(in.begin(), in.end(), negative),
           std::find(in.begin(), in.end(), 99) == in.end());
    std::stable_sort(want.begin(), want.end(), [](int a, int b) { return std::abs(a) < std::abs(b); });
    show("stable", want);
    std::sort(got.begin(), got.end());
    printf("bounds %td %td, sorted %d\n", std::lower_bound(got.begin(), got.end(), -8) - got.begin(),
           std::upper_bound(got.begin(), got.end(), -8) - got.begin(), std::is_sorted(got.begin(), got.end()));
    got.erase(std::unique(got.begin(), got.end()), got.end());
    std::reverse(got.begin(), got.end());
    show("unique", got);
    int raw[6];
    std::fill(raw, raw + 6, 1);
    std::copy(in.begin(), in.begin() + 4, raw + 1);
    std::sort(std::begin(raw), std::end(raw), descending);
    std::swap(raw[0], raw[5]);
    show("raw", std::vector<int>(raw, raw + 6));
    std::vector<std::pair<int, int>> pairs = {{2, 1}, {1, 9}, std::make_pair(2, 0)};
    std::sort(pairs.begin(), pairs.end());
    printf("%d %d %d %g\n", pairs[0].second, pairs[1].second, std::max({3, 9, 4}), std::min<double>(2, 1.5));
    return cudaFree(d);
}

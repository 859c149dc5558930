// <numeric> as the reference for a device scan, and <cmath> overloads that keep the type of their argument.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

__global__ void scan(int *v)
{
    for (unsigned s = 1; s < blockDim.x; s *= 2) {
        int add = threadIdx.x >= s ? v[threadIdx.x - s] : 0;
        __syncthreads();
        v[threadIdx.x] += add;
        __syncthreads();
    }
}

__host__ __device__ void maths(const char *where, float x)
{
    printf("%s: sizes %d %d %d\n", where, (int)sizeof(std::sqrt(x)), (int)sizeof(std::sqrt(2.0)),
           (int)sizeof(std::abs(-1LL)));
    printf("%.2f %.2f %.1f %.1f %.1f %.2f\n", std::abs(-x), std::fmod(7.0f, x), std::floor(-x), std::ceil(x),
           std::round(x), std::fmax(x, 1.f));
    printf("%.4f %.4f %.4f %.4f %.3f\n", std::sqrt(x), std::log(x), std::sin(M_PI / 6), std::tanh(x), std::pow(x, 3.f));
    printf("%d %d %d\n", (int)std::isnan(std::sqrt(-x)), (int)std::isinf(std::exp(x * 100)), (int)std::isfinite(x));
}
__global__ void report(float x)
{
    maths("device", x);
}

int main()
{
    std::vector<int> v(16), want(16), got(16);
    std::iota(v.begin(), v.end(), -3);
    std::partial_sum(v.begin(), v.end(), want.begin());
    int *d;
    cudaMalloc(&d, 16 * sizeof(int));
    cudaMemcpy(d, v.data(), 16 * sizeof(int), cudaMemcpyHostToDevice);
    scan<<<1, 16>>>(d);
    cudaMemcpy(got.data(), d, 16 * sizeof(int), cudaMemcpyDeviceToHost);
    printf("scan %d %d, dot %d\n", got[15], want[15], std::inner_product(got.begin(), got.end(), want.begin(), 0));
    std::adjacent_difference(got.begin(), got.end(), want.begin());
    std::exclusive_scan(v.begin(), v.end(), got.begin(), 100);
    printf("%d %d, %d %d\n", want[0], want[9], got[0], got[15]);
    float parts[] = {0.5f, 1.75f, 2.75f}; // the initial value decides the type of the sum
    printf("%d %.2f\n", std::accumulate(parts, parts + 3, 0), std::accumulate(parts, parts + 3, 0.0));
    printf("%lld\n", std::accumulate(v.begin() + 4, v.end(), 100LL, [](long long p, int x) { return p * x; }));
    printf("%d %d %d\n", std::reduce(v.begin(), v.end()), std::gcd(48, 180), std::lcm(4, 6));
    maths("host", 2.5f);
    report<<<1, 1>>>(2.5f);
    cudaDeviceSynchronize();
    return cudaFree(d);
}

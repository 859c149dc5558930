// Code that differs under __CUDA_ARCH__, joined across the passes: kernel instances, variables and closures. Generic
// lambdas that capture.
#include <stdio.h>

template <typename T> __host__ __device__ T side(T v)
{
#ifdef __CUDA_ARCH__
    return v * 2 + threadIdx.x;
#else
    return v + 1000;
#endif
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 600
__device__ int only_on_device(int v)
{
    return v + 7;
}
#endif

__device__ int launches;

template <typename T, typename F> __global__ void apply(T *out, F f)
{
#if __CUDA_ARCH__ >= 600
    if (threadIdx.x == 0)
        launches = only_on_device(launches);
#endif
    T total = 0;
    int calls = 0;
    auto add = [&](auto v) {
        total += v;
        calls++;
    };
    add(f(side(T(3))));
    add('\1');
    out[threadIdx.x] = total * calls;
}

int main()
{
    int *ints, hi[2], count;
    double *reals, hr[2];
    cudaMalloc(&ints, sizeof hi);
    cudaMalloc(&reals, sizeof hr);
    int offset = side(5);
    double scale = side(0.5);
    apply<<<1, 2>>>(ints, [=] __device__(int v) { return v + offset; });
    apply<<<1, 2>>>(reals, [=] __device__(double v) { return v * scale; });
    cudaMemcpy(hi, ints, sizeof hi, cudaMemcpyDeviceToHost);
    cudaMemcpy(hr, reals, sizeof hr, cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(&count, launches, sizeof count);
    printf("%d %d %.1f %.1f %d\n", hi[0], hi[1], hr[0], hr[1], count);

    double sum = 0;
    auto gather = [&, offset](auto first, auto... rest) { sum += first * offset + (rest + ... + 0); };
    gather(1);
    gather(0.5, 2, 3L);
    printf("%.1f\n", sum);
    return 0;
}

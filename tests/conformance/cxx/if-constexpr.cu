// if constexpr discards branches, ends recursion, picks return types and guards barriers; if and switch initialisers.
#include <cstdio>
#include <type_traits>
#define HD __host__ __device__

struct Boxed {
    int inside;
};
template <class> constexpr bool never = false;

template <class T> HD auto unwrap(T v)
{
    if constexpr (std::is_pointer_v<T>)
        return unwrap(*v);
    else if constexpr (std::is_same_v<T, Boxed>)
        return v.inside;
    else if constexpr (std::is_floating_point_v<T>)
        return v / 2;
    else if constexpr (std::is_integral_v<T>)
        return (long long)v << 32;
    else
        static_assert(never<T>, "unsupported type");
}

template <int N> HD int power(int x)
{
    if constexpr (N == 0)
        return 1;
    else if constexpr (constexpr int half = N / 2; N % 2 == 0)
        return power<half>(x * x);
    else
        return x * power<N - 1>(x);
}

HD void run(const char *where)
{
    Boxed b = {7}, *p = &b;
    printf("%s: %d %.2f %lld, sizes %d %d\n", where, unwrap(&p), unwrap(2.5f), unwrap('\2'), (int)sizeof unwrap(1.f),
           (int)sizeof unwrap(1));
    if (int v = power<5>(3); v < 100)
        printf("small %d\n", v);
    else if (int w = v % 100; w)
        printf("large %d %d\n", v, w);
    switch (int v = power<10>(2); v % 3) {
    case 1: printf("%d leaves one\n", v);
    }
}

template <int Width> __device__ void sum(int *tile)
{
    if constexpr (Width > 1) {
        if (threadIdx.x < Width / 2)
            tile[threadIdx.x] += tile[threadIdx.x + Width / 2];
        __syncthreads();
        sum<Width / 2>(tile);
    }
}

template <int Width, bool Squared> __global__ void kernel()
{
    __shared__ int tile[Width];
    tile[threadIdx.x] = threadIdx.x;
    if constexpr (Squared)
        tile[threadIdx.x] = power<2>(threadIdx.x);
    __syncthreads();
    sum<Width>(tile);
    if (threadIdx.x == 0) {
        if constexpr (!Squared)
            run("device");
        printf("sum %d\n", tile[0]);
    }
}

int main()
{
    run("host");
    kernel<64, false><<<1, 64>>>();
    cudaDeviceSynchronize();
    kernel<16, true><<<1, 16>>>();
    return cudaDeviceSynchronize();
}

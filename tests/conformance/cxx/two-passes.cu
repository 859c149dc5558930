// A file that tests __CUDA_ARCH__: its instances, variables, closures and virtual functions are joined by name.
#include <cstdio>

__host__ __device__ int side()
{
    static int calls = 0;
#ifdef __CUDA_ARCH__
    return 100 + ++calls;
#else
    return 200 + ++calls;
#endif
}

namespace
{
struct Arguments {
    int values[2];
    __host__ __device__ int sum() const { return values[0] + values[1] + side(); }
};
__constant__ Arguments stored;
} // namespace
template <class T> __device__ T per_type = sizeof(T);
__managed__ int result;

template <class F> static __global__ void call(F function, Arguments arguments)
{
    result = function(arguments.sum() + stored.values[1] + per_type<int>);
}

template <int N> void launch()
{
    auto scale = [factor = N] __device__(int x) { return x * factor; };
    void (*kernel)(decltype(scale), Arguments) = call;
    kernel<<<1, 1>>>(scale, Arguments{{1, 2}});
    cudaDeviceSynchronize();
    printf("%d\n", result);
}

#ifdef __CUDA_ARCH__
constexpr bool on_host = false;
#else
constexpr bool on_host = true;
#endif
template <int N> struct Announced {
    static inline int length = printf("announced %d\n", N);
};

int main()
{
    (void)Announced<7>::length;
    Arguments arguments = {{10, 20}};
    int replacement = 1000;
    cudaMemcpyToSymbol(stored, &arguments, sizeof arguments);
    launch<1>();
    cudaMemcpyToSymbol(per_type<int>, &replacement, sizeof replacement);
    if (on_host)
        launch<2>();
    printf("%d\n", arguments.sum());
}

// Lambdas marked __device__ passed to kernels (nvcc needs --extended-lambda), and lambdas holding barriers.
#include <cstdio>

template <class F> __global__ void for_each(int n, F f)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        f(i);
}
template <class F> __global__ void transform(int *data, F f)
{
    data[threadIdx.x] = f(data[threadIdx.x]);
}

void show(const char *label, const int *d)
{
    int h[8];
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    printf("%s:", label);
    for (int v : h)
        printf(" %d", v);
    printf("\n");
}

template <class T> void scale(int *d, T k)
{
    for_each<<<1, 8>>>(8, [=] __device__(int i) { d[i] = d[i] * k; });
}

struct Shifter {
    int *data, amount;
    void apply()
    {
        for_each<<<2, 2>>>(8, [*this] __device__(int i) { data[i] += amount; });
    }
};

__global__ void rotate(int *data)
{
    __shared__ int tile[8];
    int value = data[threadIdx.x];
    auto exchange = [&](int by) {
        tile[threadIdx.x] = value;
        __syncthreads();
        value = tile[(threadIdx.x + by) % 8];
        __syncthreads();
    };
    exchange(1);
    value += 1000 * (threadIdx.x == 2);
    exchange(2);
    data[threadIdx.x] = value;
}

int main()
{
    int *d, offset = 5;
    cudaMalloc(&d, 8 * sizeof(int));
    struct {
        int v[2];
    } pair = {{10, 20}};
    int weight = pair.v[1];
    auto fill = [=] __device__(int i) { d[i] = offset + i * weight + blockIdx.x; };
    offset = 1000; // too late: the lambda holds its own copy
    for_each<<<2, 3>>>(8, fill);
    show("fill", d);
    auto wrap = [] __host__ __device__(int v) { return v % 7; };
    transform<<<1, 8>>>(d, wrap);
    show("wrap", d);
    scale(d, 3);
    scale(d, 0.5);
    show("scale", d);
    Shifter{d, wrap(offset)}.apply();
    show("shift", d);
    transform<<<1, 8>>>(d, [offset] __device__(int v) mutable {
        offset += v;
        return offset - 1000 + (int)threadIdx.x;
    });
    show("mutable", d);
    rotate<<<1, 8>>>(d);
    show("rotate", d);
    return cudaFree(d);
}

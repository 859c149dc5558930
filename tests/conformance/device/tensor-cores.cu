// wmma in each shape, type and layout. The operands are small integers, so every sum is exact.
#include <mma.h>
#include <stdio.h>

using namespace nvcuda::wmma;

constexpr int stride = 48;

template <int M, int N, int K, class T, class Stored, class Sum, class LayoutA, class LayoutB>
__global__ void multiply(const Stored *a, const Stored *b, Sum *c, layout_t layout)
{
    fragment<matrix_a, M, N, K, T, LayoutA> left;
    fragment<matrix_b, M, N, K, T, LayoutB> right;
    fragment<accumulator, M, N, K, Sum> product, old;
    c += threadIdx.y * 32 * stride;
    fill_fragment(product, Sum(1.0f + threadIdx.y));
    load_matrix_sync(left, a, stride);
    load_matrix_sync(right, b, stride);
    mma_sync(product, left, right, product);
    load_matrix_sync(old, c, stride, layout);
    for (int i = 0; i < product.num_elements; i++)
        product.x[i] = product.x[i] - old.x[i];
    store_matrix_sync(c, product, stride, layout);
}

template <class T> T *filled(int period)
{
    T *values;
    cudaMallocManaged(&values, 64 * stride * sizeof(T));
    for (int i = 0; i < 64 * stride; i++)
        values[i] = T(float(i * i % 101 % period));
    return values;
}

template <int M, int N, int K, class T, class Stored, class Sum> void show(const char *name)
{
    Stored *a = filled<Stored>(5), *b = filled<Stored>(7);
    Sum *c = filled<Sum>(11);
    multiply<M, N, K, T, Stored, Sum, row_major, col_major><<<1, dim3(32, 2)>>>(a, b, c, mem_row_major);
    multiply<M, N, K, T, Stored, Sum, col_major, row_major><<<1, dim3(32, 2)>>>(a, b, c, mem_col_major);
    cudaDeviceSynchronize();
    unsigned hash = 0;
    for (int i = 0; i < 64 * stride; i++)
        hash = hash * 31 + int(float(c[i]));
    printf("%s %dx%dx%d: %08x\n", name, M, N, K, hash);
}

__global__ void places()
{
    __shared__ __align__(32) float numbers[256];
    for (int i = threadIdx.x; i < 256; i += 32)
        numbers[i] = i;
    __syncwarp();
    fragment<accumulator, 16, 16, 16, float> matrix;
    load_matrix_sync(matrix, numbers, 16, mem_row_major);
    if (threadIdx.x == 13) {
        for (float x : matrix.x)
            printf("%g ", x);
        printf("%a\n", __float_to_tf32(1 + 0x1p-11f));
    }
}

int main()
{
    show<16, 16, 16, half, half, float>("half");
    show<32, 8, 16, half, half, half>("half sums");
    show<8, 32, 16, nv_bfloat16, nv_bfloat16, float>("bfloat16");
    show<16, 16, 16, signed char, signed char, int>("char");
    show<16, 16, 8, precision::tf32, float, float>("tf32");
    show<8, 8, 4, double, double, double>("double");
    places<<<1, 32>>>();
    return cudaDeviceSynchronize();
}

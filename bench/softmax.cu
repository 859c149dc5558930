// Softmax of each row, by one block: a maximum and a sum, each by a tree in shared memory.
#include "bench.cuh"

__global__ void softmax(const float *in, float *out, int columns)
{
    __shared__ float partial[256];
    int tid = threadIdx.x, start = blockIdx.x * columns;
    float largest = -INFINITY;
    for (int i = tid; i < columns; i += blockDim.x)
        largest = fmaxf(largest, in[start + i]);
    partial[tid] = largest;
    __syncthreads();
    for (int s = blockDim.x / 2; s > 0; s /= 2) {
        if (tid < s)
            partial[tid] = fmaxf(partial[tid], partial[tid + s]);
        __syncthreads();
    }
    largest = partial[0];
    __syncthreads();

    float sum = 0.0f;
    for (int i = tid; i < columns; i += blockDim.x) {
        float power = expf(in[start + i] - largest);
        out[start + i] = power;
        sum += power;
    }
    partial[tid] = sum;
    __syncthreads();
    for (int s = blockDim.x / 2; s > 0; s /= 2) {
        if (tid < s)
            partial[tid] += partial[tid + s];
        __syncthreads();
    }
    for (int i = tid; i < columns; i += blockDim.x)
        out[start + i] /= partial[0];
}

int main()
{
    const int rows = 2000, columns = 2000;
    float *in = random_reals(rows * columns, 1, -4, 4), *out = zeroed_result(rows * columns);
    MEASURE(softmax, rows, 256, in, out, columns);
}

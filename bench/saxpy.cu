// y = a * x + y, one guarded element per thread.
#include "bench.cuh"

__global__ void saxpy(int n, float a, const float *x, float *y)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

int main()
{
    const int n = 16000003;
    float *x = random_reals(n, 1), *y = result(random_reals(n, 2));
    MEASURE(saxpy, blocks_for(n, 256), 256, n, 0.5f, x, y);
}

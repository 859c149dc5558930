// The run stops at the first fault, and one in a bundled header is reported at the user's call.
// flags: --check
// status: 86
#include <simt/io.h>
#include <stdio.h>

__global__ void copy(const float *in, float *out, int n)
{
    float tile[4];
    kps::ReadData<float, 4, 1, 1, false>(tile, in, n);
    kps::WriteData<float, 4, 1, 1, false>(out, tile, n);
}

int main()
{
    float *in, *out;
    cudaMalloc(&in, 100 * sizeof(float));
    cudaMalloc(&out, 100 * sizeof(float));
    cudaMemset(in, 0, 100 * sizeof(float));
    puts("before");
    copy<<<1, 32>>>(in, out, 100);
    puts("after");
}

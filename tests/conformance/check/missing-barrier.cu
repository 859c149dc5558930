// A read that comes before the write for lack of a barrier is a race, not a read of something undefined.
// flags: --check=all
// status: 86
__global__ void reverse(int *out)
{
    __shared__ int tile[64];
    tile[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void never_written(int *out)
{
    __shared__ int tile[64];
    out[threadIdx.x] = tile[threadIdx.x];
    out[64] = 1;
}

int main()
{
    int *out;
    cudaMalloc(&out, 64 * sizeof(int));
    reverse<<<1, 64>>>(out);
    never_written<<<1, 64>>>(out);
    cudaFree(out);
}

// Barriers and warp operations at which the wrong threads meet.
// flags: --check=all
// status: 86
__device__ void wait() { __syncthreads(); }

__global__ void in_both_arms()
{
    if (threadIdx.x % 2)
        wait();
    else
        wait();
}

__global__ void uneven_trips(int n)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        __syncthreads();
    __syncthreads();
}

__global__ void masks(int *out)
{
    int lane = threadIdx.x;
    out[lane] = __shfl_sync(~0u, lane, 0, 12);
    if (lane < 20)
        out[lane] = __shfl_down_sync(0x000fffff, lane, 4);
    if (lane <= 8)
        __syncwarp(0xff);
}

__global__ void lanes_never_come(int *out)
{
    if (threadIdx.x < 16)
        out[threadIdx.x] = __any_sync(~0u, threadIdx.x);
    __syncthreads();
}

int main()
{
    int *out;
    cudaMalloc(&out, 32 * sizeof(int));
    in_both_arms<<<1, 64>>>();
    uneven_trips<<<1, 64>>>(100);
    masks<<<1, 32>>>(out);
    lanes_never_come<<<1, 32>>>(out);
    cudaDeviceReset();
}

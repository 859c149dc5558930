// Races at each distance, also where the order in which threads happen to run hides them.
// flags: --check=all
// status: 86
__global__ void within_a_warp(int *out)
{
    __shared__ int slots[32];
    slots[threadIdx.x] = threadIdx.x;
    if (threadIdx.x > 0)
        out[threadIdx.x] = slots[threadIdx.x - 1];
}

__global__ void wrong_half_syncs(int *out)
{
    __shared__ int slots[32];
    slots[threadIdx.x] = threadIdx.x;
    __syncwarp(threadIdx.x < 16 ? 0x0000ffff : 0xffff0000);
    out[threadIdx.x] = slots[threadIdx.x ^ 1];
    out[threadIdx.x] += slots[threadIdx.x % 16];
}

__global__ void tile_is_reused(int *out)
{
    __shared__ char tile[64];
    for (int turn = 0; turn < 2; turn++) {
        tile[threadIdx.x] = turn;
        __syncthreads();
        out[threadIdx.x] = tile[63 - threadIdx.x];
    }
}

__global__ void lost_update(int *total)
{
    if (threadIdx.x == 0)
        *total += blockIdx.x + 1;
}

__global__ void cleared_meanwhile(int *total)
{
    if (blockIdx.x == 0 && threadIdx.x == 0)
        *total = 0;
    __syncthreads();
    atomicAdd(total, 1);
}

__global__ void fence_is_missing(int *data, int *tickets)
{
    data[blockIdx.x] = blockIdx.x;
    if (atomicAdd(tickets, 1) == 1)
        data[2] = data[0];
}

__global__ void fence_is_too_narrow(int *data, int *tickets)
{
    data[blockIdx.x] = blockIdx.x;
    __threadfence_block();
    if (atomicAdd(tickets, 1) == 3)
        data[2] = data[0];
}

__global__ void read_too_soon(int *total, int *out)
{
    atomicAdd(total, 1);
    out[blockIdx.x] = *total;
}

int main()
{
    int *out, *word;
    cudaMalloc(&out, 64 * sizeof(int));
    cudaMalloc(&word, sizeof(int));
    cudaMemset(word, 0, sizeof(int));
    within_a_warp<<<1, 32>>>(out);
    wrong_half_syncs<<<1, 32>>>(out);
    tile_is_reused<<<1, 64>>>(out);
    fence_is_missing<<<2, 1>>>(out, word);
    fence_is_too_narrow<<<2, 1>>>(out, word);
    lost_update<<<2, 32>>>(word);
    cleared_meanwhile<<<2, 32>>>(word);
    read_too_soon<<<2, 1>>>(word, out);
    cudaDeviceReset();
}

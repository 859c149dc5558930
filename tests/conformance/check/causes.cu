// Where one fault brings on another, the report is of the cause.
// flags: --check=all
// status: 86
// modes: tcc cc

__global__ void written_by_a_later_block(int *partial, int *out)
{
    partial[blockIdx.x] = blockIdx.x;
    if (blockIdx.x == 0)
        *out = partial[1];
}

__global__ void barrier_in_the_branch(int *out)
{
    __shared__ int sums[64];
    sums[threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x == 0) {
        sums[0] += sums[1];
        __syncthreads();
    }
    out[threadIdx.x] = sums[0];
}

__global__ void flag_reset_too_soon()
{
    __shared__ int again;
    for (int turn = 0; turn < 2; turn++) {
        if (threadIdx.x == 0)
            again = 0;
        __syncthreads();
        if (threadIdx.x == 1 && turn == 0)
            again = 1;
        __syncthreads();
        if (!again)
            break;
    }
}

__global__ void one_slot_for_all_lanes(volatile int *total) { *total = *total + threadIdx.x; }

__global__ void masks_that_differ(int *out) { out[threadIdx.x] = __ballot_sync(threadIdx.x < 16 ? ~0u : ~0u << 16, 1); }

__global__ void barrier_before_a_shuffle(int *out)
{
    if (threadIdx.x < 16)
        __syncthreads();
    out[threadIdx.x] = __shfl_xor_sync(~0u, 1, 1);
}

int main()
{
    int *partial, *out;
    cudaMalloc(&partial, 2 * sizeof(int));
    cudaMalloc(&out, 64 * sizeof(int));
    written_by_a_later_block<<<2, 1>>>(partial, out);
    barrier_in_the_branch<<<1, 64>>>(out);
    flag_reset_too_soon<<<1, 64>>>();
    one_slot_for_all_lanes<<<1, 32>>>(out);
    masks_that_differ<<<1, 32>>>(out);
    cudaFree(partial);
    barrier_before_a_shuffle<<<1, 32>>>(out);
    cudaFree(out);
}

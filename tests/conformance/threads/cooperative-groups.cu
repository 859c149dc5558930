// Cooperative groups: the block, tiles of several sizes, a tile reduction and a barrier across the whole grid.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

namespace cg = cooperative_groups;

static int *zeros(int n)
{
    int *device;
    cudaMalloc((void **)&device, n * sizeof(int));
    cudaMemset(device, 0, n * sizeof(int));
    return device;
}

// Prints a few values of a device array and a checksum of all of it.
static void show(const char *name, const int *device, int n)
{
    int *v = (int *)malloc(n * sizeof(int));
    if (cudaGetLastError() || cudaMemcpy(v, device, n * sizeof(int), cudaMemcpyDeviceToHost))
        exit(1);
    unsigned sum = 0;
    for (int i = 0; i < n; i++)
        sum = sum * 1000003u + v[i];
    printf("%s: %d %d .. %d .. %d, checksum %u\n", name, v[0], v[1 % n], v[n / 2], v[n - 1], sum);
    free(v);
}

template <int Size> __global__ void tiles(int *out)
{
    __shared__ int s[64];
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(block);
    int t = block.thread_rank(), v = t * t % 31;
    s[t] = tile.thread_rank() + 100 * tile.meta_group_rank() + 10000 * tile.meta_group_size();
    block.sync();
    out[t] = s[block.size() - 1 - t] + block.thread_index().y + block.group_index().x;
    cg::sync(block);
    s[t] = v;
    tile.sync();
    int sum = s[t ^ 1];
    for (int step = tile.size() / 2; step > 0; step /= 2)
        sum += tile.shfl_down(sum, step);
    out[64 + t] = tile.shfl(sum, 0) + 1000 * tile.shfl_xor(v, 1) + 100000 * tile.shfl_up(v, 1);
    out[128 + t] = tile.ballot(v > 10) ^ (tile.any(v == 0) != 0) ^ 2 * (tile.all(v < 28) != 0);
    out[192 + t] =
        tile.meta_group_rank() % 2 ? cg::reduce(tile, v, cg::plus<int>()) : cg::reduce(tile, v, cg::greater<int>());
}

// Every step reads what another block wrote in the step before.
__global__ void steps(int *data, int count)
{
    cg::grid_group grid = cg::this_grid();
    int i = grid.thread_rank(), n = grid.size(), history = 0;
    data[i] = i;
    for (int step = 0; step < count; step++) {
        grid.sync();
        int far = data[(i + 101) % n];
        history += far % 3;
        grid.sync();
        data[i] = (data[i] + far) % 1000 + history;
    }
}

template <int Size> void run_tiles(int *out)
{
    const char *names[] = {"ranks", "shuffles", "votes", "reduce"};
    tiles<Size><<<1, dim3(16, 4)>>>(out);
    for (int k = 0; k < 4; k++) {
        printf("tile %d ", Size);
        show(names[k], out + 64 * k, 64);
    }
}

int main()
{
    int *out = zeros(6 * 50), count = 5;
    run_tiles<4>(out);
    run_tiles<16>(out);
    run_tiles<32>(out);
    void *arguments[] = {&out, &count};
    cudaLaunchCooperativeKernel((void *)steps, dim3(6), dim3(50), arguments);
    show("grid", out, 6 * 50);
    return 0;
}

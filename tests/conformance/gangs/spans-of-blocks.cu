// Gangs that run across blocks visit each thread once, whatever the block's shape and however ranges of blocks fall.
#include <stdio.h>

__global__ void visit(int *visits, int width)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    visits[y * width + x]++;
}

// Only blocks of 16 make this an index of the grid.
__global__ void visit_tiles(int *visits)
{
    visits[blockIdx.x * 16 + threadIdx.x]++;
}

int *visits;

void count(const char *what)
{
    cudaDeviceSynchronize();
    int once = 0, more = 0;
    for (int i = 0; i < 1 << 16; i++) {
        once += visits[i] == 1;
        more += visits[i] > 1;
        visits[i] = 0;
    }
    printf("%s: %d once, %d more often\n", what, once, more);
}

int main()
{
    cudaMallocManaged(&visits, sizeof(int) << 16);
    cudaMemset(visits, 0, sizeof(int) << 16);
    for (int width : {1, 5, 16, 33, 100}) {
        visit<<<dim3(37, 3), dim3(width, 2)>>>(visits, 37 * width);
        count("grid");
    }
    for (int width : {16, 11}) {
        visit_tiles<<<50, width>>>(visits);
        count("tiles");
    }
}

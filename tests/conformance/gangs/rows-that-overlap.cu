// A thread's row is run as vectors only if no turn sees what another one stores.
#include <stdio.h>

__global__ void add_rows(int *to, const int *from, int width, int pitch)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    for (int column = 0; column < width; column++)
        to[row * pitch + column] += from[row * pitch + column];
}

int main()
{
    const int rows = 40, width = 43, pitch = 128;
    static int wanted[rows * pitch];
    int *data;
    cudaMallocManaged(&data, sizeof wanted);
    for (int distance : {-9, -1, 0, 1, 3, 8, 50}) {
        for (int i = 0; i < rows * pitch; i++)
            data[i] = wanted[i] = i % 17;
        add_rows<<<2, rows / 2>>>(data + 10 + distance, data + 10, width, pitch);
        cudaDeviceSynchronize();
        int wrong = 0;
        for (int row = 0; row < rows; row++)
            for (int i = row * pitch + 10; i < row * pitch + 10 + width; i++)
                wanted[i + distance] += wanted[i];
        for (int i = 0; i < rows * pitch; i++)
            wrong += data[i] != wanted[i];
        printf("distance %d: %d wrong\n", distance, wrong);
    }
}

// Rectangles move between CUDA arrays, and out of one within a stream.
#include <stdio.h>

int main()
{
    int values[3][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}}, corner[2][2], widest;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaArray_t large, small;
    cudaMallocArray(&large, &format, 4, 3);
    cudaMallocArray(&small, &format, 3, 2);
    cudaMemcpy2DToArray(large, 0, 0, values, sizeof values[0], sizeof values[0], 3, cudaMemcpyHostToDevice);
    cudaMemcpy2DArrayToArray(small, sizeof(int), 0, large, 2 * sizeof(int), 1, sizeof corner[0], 2);
    cudaMemcpy2DFromArrayAsync(corner, sizeof corner[0], small, sizeof(int), 0, sizeof corner[0], 2,
                               cudaMemcpyDeviceToHost);
    cudaDeviceSynchronize();
    cudaDeviceGetAttribute(&widest, cudaDevAttrMaxTexture2DWidth, 0);
    printf("%d %d %d %d, %d\n", corner[0][0], corner[0][1], corner[1][0], corner[1][1], widest);
}

// Texture references, which older programs use.
#include <stdio.h>

texture<int2> pairs;
texture<float, 2> plane;
texture<unsigned char, cudaTextureType1D, cudaReadModeNormalizedFloat> bytes;

__global__ void show()
{
    printf("%d %d, %g\n", tex1Dfetch(pairs, 1).x, tex1Dfetch(pairs, 2).y, tex1Dfetch(bytes, 0));
    printf("%g %g %g\n", tex2D(plane, 0.25f, 0.25f), tex2D(plane, 0.5f, 0.5f), tex2D(plane, 1.25f, 0.75f));
}

int main()
{
    int words[] = {51, 2, 3, 4}, *memory;
    cudaMalloc(&memory, sizeof words);
    cudaMemcpy(memory, words, sizeof words, cudaMemcpyHostToDevice);
    cudaBindTexture(0, pairs, memory, sizeof words);
    cudaBindTexture(0, bytes, memory);

    float texels[] = {0, 4, 8, 16};
    cudaArray *array;
    cudaMallocArray(&array, &plane.channelDesc, 2, 2);
    cudaMemcpyToArray(array, 0, 0, texels, sizeof texels, cudaMemcpyHostToDevice);
    cudaBindTextureToArray(plane, array);
    show<<<1, 1>>>();
    cudaUnbindTexture(plane);

    plane.normalized = true;
    plane.filterMode = cudaFilterModeLinear;
    plane.addressMode[0] = cudaAddressModeWrap;
    cudaBindTextureToArray(plane, array);
    show<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

// The order in which the lanes of one warp print.
#include <initializer_list>
#include <stdio.h>

__global__ void arms(int n)
{
    int t = threadIdx.x;
    if (t < n)
        printf("in%d ", t);
    else
        printf("out%d ", t);
    printf("end%d ", t);
}

__global__ void parity(int)
{
    if (threadIdx.x % 2 == 0)
        printf("e%d ", threadIdx.x);
    else
        printf("o%d ", threadIdx.x);
}

__global__ void early_return(int n)
{
    if (threadIdx.x >= n) {
        printf("out%d ", threadIdx.x);
        return;
    }
    printf("in%d ", threadIdx.x);
}

__global__ void two_speakers(int n)
{
    if (threadIdx.x == 0)
        printf("first ");
    if (threadIdx.x == n)
        printf("second ");
}

__global__ void uneven_loop(int n)
{
    int t = threadIdx.x;
    if (t == 1)
        printf("head ");
    for (int i = t; i < 2 * n; i += blockDim.x)
        printf("%d ", i);
    printf("done%d ", t);
}

int main()
{
    for (auto kernel : {arms, parity, early_return, two_speakers, uneven_loop})
        for (int threads : {8, 7, 32})
            for (int n : {2, 4, 5}) {
                kernel<<<1, threads>>>(threads == 32 ? 4 * n : n);
                cudaDeviceSynchronize();
                printf("\n");
            }
}

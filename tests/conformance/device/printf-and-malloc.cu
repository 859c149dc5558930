// Device printf formats, assert that holds, and a device heap whose blocks outlive the kernel that made them.
#include <assert.h>
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Node {
    int value;
    Node *next;
};
__device__ Node *lists[20];

__global__ void formats(int n, float x, const char *text)
{
    if (threadIdx.x != 37 || blockIdx.x != 1)
        return;
    printf("no arguments, 100%%\n");
    printf("[%d] [%5d] [%-5d] [%05d] [%+d] [%u] [%#x] [%o] [%c]\n", n, n, n, n, -n, n, 255, 8, 'A' + threadIdx.x % 26);
    printf("[%ld] [%lld] [%llu] [%hd] [%llX]\n", (long)n << 33, -1LL << 40, ~0ull, (short)-2, 0xabcdef012345ull);
    printf("[%f] [%.2f] [%10.3e] [%g] [%G] [%-8.1f]\n", x, x, x * 1000, 1e-5, 1e20, (double)x);
    printf("[%s] [%8s] [%.3s] [%s]\n", "literal", "right", text, n < 0 ? text : "positive");
    printf("one line ");
    printf("in two calls\n");
}

__global__ void build()
{
    Node *head = NULL;
    for (int i = 0; i <= threadIdx.x % 5; i++) {
        Node *node = (Node *)malloc(sizeof(Node));
        assert(node != NULL && (size_t)node % 16 == 0);
        node->value = threadIdx.x * 10 + i;
        node->next = head;
        head = node;
    }
    lists[threadIdx.x] = head;
}

// Each thread frees another thread's list; the block shares one heap buffer.
__global__ void consume()
{
    __shared__ int *sums;
    if (threadIdx.x == 0) {
        sums = new int[20];
        memset(sums, 0, 20 * sizeof(int));
    }
    __syncthreads();
    for (Node *node = lists[19 - threadIdx.x], *next; node; node = next) {
        sums[threadIdx.x] = sums[threadIdx.x] * 2 + node->value;
        next = node->next;
        free(node);
    }
    __syncthreads();
    if (threadIdx.x == 19) {
        int copy[20];
        memcpy(copy, sums, sizeof copy);
        delete[] sums;
        free(NULL);
        for (int i = 0; i < 20; i++)
            printf("%d%c", copy[i], i == 19 ? '\n' : ' ');
    }
}

int main()
{
    char *text;
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20);
    cudaMalloc(&text, 7);
    cudaMemcpy(text, "global", 7, cudaMemcpyHostToDevice);
    printf("before\n");
    formats<<<2, 64>>>(-42, 3.14159f, text);
    cudaDeviceSynchronize();
    printf("between\n");
    build<<<1, 20>>>();
    consume<<<1, 20>>>();
    return cudaDeviceSynchronize();
}

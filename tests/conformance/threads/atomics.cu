// Every atomic operation on global and shared memory: the final values and the old values returned.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

struct Cells {
    int add, sub, low, high, and_bits, or_bits, xor_bits, exchanged, displaced, tickets, winners, owner, bins[4];
    unsigned inc, dec, unsigned_high, product;
    unsigned long long wide, wide_high;
    long long wide_low;
    float f;
    double d;
};

__global__ void contend(Cells *c, int *seen)
{
    __shared__ int bins[4];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x < 4)
        bins[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&c->add, i);
    atomicSub(&c->sub, 3);
    atomicMin(&c->low, 500 - i);
    atomicMax(&c->high, 500 - i);
    atomicMax(&c->unsigned_high, (unsigned)(500 - i));
    atomicAnd(&c->and_bits, ~(1 << i % 20));
    atomicOr(&c->or_bits, 1 << i % 9 * 3);
    atomicXor(&c->xor_bits, i * 77);
    atomicInc(&c->inc, 16);
    atomicDec(&c->dec, 16);
    atomicAdd(&c->wide, 0x100000001ull * i);
    atomicMax(&c->wide_high, (unsigned long long)i << 33);
    atomicMin(&c->wide_low, -((long long)i << 33));
    atomicAdd(&c->f, 0.25f);
    atomicAdd(&c->d, i * 0.5);
    atomicAdd(&c->displaced, atomicExch(&c->exchanged, i));
    seen[atomicAdd(&c->tickets, 1)] = i;
    if (atomicCAS(&c->owner, 0, i + 1) == 0)
        atomicAdd(&c->winners, 1);
    unsigned guess = 0, found;
    while ((found = atomicCAS(&c->product, guess, guess * (2 * i + 1))) != guess)
        guess = found;
    atomicAdd_block(&bins[i * i % 7 % 4], 1);
    __syncthreads();
    if (threadIdx.x < 4)
        atomicAdd(c->bins + threadIdx.x, bins[threadIdx.x]);
}

__global__ void old_values()
{
    __shared__ unsigned u;
    __shared__ float f;
    u = 9;
    f = 1.5f;
    unsigned a = atomicInc(&u, 5), b = atomicDec(&u, 7), c = atomicDec(&u, 3), d = atomicCAS(&u, 4u, 8u);
    unsigned e = atomicCAS(&u, 3u, 8u), g = atomicMin(&u, 2u);
    float h = atomicExch(&f, 4.0f), k = atomicAdd(&f, 0.5f);
    printf("old values %u %u %u %u %u %u %g %g, then %u %g\n", a, b, c, d, e, g, h, k, u, f);
}

int main()
{
    const int n = 9 * 77;
    Cells c = {}, *cells;
    int seen[n], *device_seen;
    c.and_bits = -1;
    c.product = 1;
    cudaMalloc(&cells, sizeof c);
    cudaMalloc(&device_seen, sizeof seen);
    cudaMemcpy(cells, &c, sizeof c, cudaMemcpyHostToDevice);
    contend<<<9, 77>>>(cells, device_seen);
    cudaMemcpy(&c, cells, sizeof c, cudaMemcpyDeviceToHost);
    cudaMemcpy(seen, device_seen, sizeof seen, cudaMemcpyDeviceToHost);
    int squares = 0;
    for (int i = 0; i < n; i++)
        squares += seen[i] * seen[i];
    printf("add %d sub %d min %d max %d unsigned max %u\n", c.add, c.sub, c.low, c.high, c.unsigned_high);
    printf("and %x or %x xor %x inc %u dec %u\n", c.and_bits, c.or_bits, c.xor_bits, c.inc, c.dec);
    printf("wide %llx %llx %lld float %.2f double %.1f\n", c.wide, c.wide_high, c.wide_low, c.f, c.d);
    printf("exchanged %d tickets %d squares %d\n", c.displaced + c.exchanged, c.tickets, squares);
    printf("winners %d product %u bins %d %d %d %d\n", c.winners, c.product, c.bins[0], c.bins[1], c.bins[2],
           c.bins[3]);
    old_values<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

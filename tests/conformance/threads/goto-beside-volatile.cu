// A goto that repeats no volatile access waits for nothing, so the lanes are still in step after many of its turns.
#include <cstdio>

__global__ void exchange(unsigned *out)
{
    __shared__ volatile unsigned lanes[32];
    unsigned t = threadIdx.x, sum = 0, turns = 10 * t;
again:
    sum += turns;
    if (turns--)
        goto again;
    lanes[t] = sum;
    out[t] = lanes[31 - t];
}

// This one does wait, though the read is not the first thing that it repeats.
__global__ void await_flag(volatile unsigned *flag)
{
    unsigned seen = 0;
    if (threadIdx.x == 32) {
        *flag = 7;
        return;
    }
test:
    if (seen)
        goto done;
    seen = *flag;
    goto test;
done:
    flag[1 + threadIdx.x] = seen;
}

int main()
{
    unsigned *out;
    cudaMallocManaged(&out, 64 * sizeof *out);
    exchange<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    printf("%u %u %u\n", out[0], out[15], out[31]);
    *out = 0;
    await_flag<<<1, 33>>>(out);
    cudaDeviceSynchronize();
    printf("%u\n", out[32]);
    cudaFree(out);
}

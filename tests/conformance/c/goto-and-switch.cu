// Control flow: fall-through, case labels inside a loop, goto in and out of blocks, dangling else, short circuits.
#include <stdio.h>

__host__ __device__ int unrolled(int n)
{
    int s = 0, rounds = (n + 3) / 4;
    switch (n % 4) {
    case 0: do { s += 1000;
        case 3: s += 100;
        case 2: s += 10;
        case 1: s += 1;
        } while (--rounds > 0);
    }
    return s;
}

__host__ __device__ int classify(int n)
{
    int s = 0;
    for (int i = 0; i < n; i++) {
        switch (i) {
        default: s += 1;
        case 1: s += 10; break;
        case 2: continue;
        case 4: {
            switch (n & 1) {
            case 0: s += 500; break;
            }
            s *= 2;
        } break;
        case 6: goto done;
        }
        s += 100;
    }
done:
    return s;
}

__host__ __device__ int jumps(int n)
{
    int steps = 0, i = 5;
    if (n & 1)
        goto inside;
    for (i = 0; i < 8; i++) {
        steps += 10;
    inside:
        steps++;
    }
steps: // labels have their own name space
    if (n > 1) {
        n = n & 1 ? 3 * n + 1 : n / 2;
        steps += 100;
        goto steps;
    }
    return steps;
}

__host__ __device__ int conditions(int n)
{
    int r = 0, calls = 0;
    if (n > 2)
        if (n > 5)
            r = 1;
        else
            r = 2;
    do {
        if (++r < 4)
            continue;
        r += 10;
    } while (r < 3);
    if ((n & 1 && ++calls) || (calls += 2, n > 4))
        r += 100;
    while (int left = n--)
        r += left > 4 ? 1000 : left > 2 ? 2000 : 0;
    for (;;)
        if (++calls > 2)
            break;
    return r * 10 + calls;
}

__global__ void kernel(int (*out)[4])
{
    int t = threadIdx.x, n = t + 1;
    out[t][0] = unrolled(n), out[t][1] = classify(n), out[t][2] = jumps(n);
    if (t == 3) {
        out[t][3] = -1;
        goto end;
    }
    out[t][3] = conditions(n);
end:;
}

int main()
{
    int(*d)[4], h[8][4];
    cudaMalloc(&d, sizeof h);
    kernel<<<1, 8>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    for (int n = 1; n <= 8; n++)
        printf("%d: host %d %d %d %d device %d %d %d %d\n", n, unrolled(n), classify(n), jumps(n), conditions(n),
               h[n - 1][0], h[n - 1][1], h[n - 1][2], h[n - 1][3]);
    return cudaFree(d);
}

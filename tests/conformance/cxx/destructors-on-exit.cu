// Destructors run on return, break, continue and goto, and once per thread when a scope spans a barrier.
#include <cstdio>
#define HD __host__ __device__

struct Guard {
    long long &log;
    int digit;
    HD Guard(long long &log, int digit) : log(log), digit(digit) {}
    HD ~Guard() { log = log * 10 + digit; }
    HD explicit operator bool() const { return digit & 1; }
};

HD long long early(long long &log, int n)
{
    Guard a(log, 1);
    if (n == 0)
        return log; // the value is read before the destructors run
    Guard b(log, 2);
    {
        Guard c(log, 3);
        if (n == 1)
            return log + 5;
    }
    return log;
}

HD long long loops(int n)
{
    long long log = 0;
    int i = 0;
    for (Guard outer(log, 9); i < 3; i++) {
        Guard a(log, 1);
        if (i == n)
            continue;
        Guard b(log, 2);
        switch (i) {
        case 1: {
            Guard c(log, 3);
            break;
        }
        }
        if (i > n)
            break;
    }
    return log;
}

HD long long jumps(int n)
{
    long long log = 0;
again : {
    Guard a(log, 4);
    if (Guard test{log, 5 + n}) {
        if (n == 2)
            goto out;
    } else {
        Guard other(log, 1);
    }
    if (n-- > 0)
        goto again;
}
out:
    return log;
}

HD void fill(long long *row, int n)
{
    row[0] = 0;
    row[1] = early(row[0], n);
    row[2] = loops(n);
    row[3] = jumps(n);
}

__global__ void kernel(long long (*out)[5])
{
    int t = threadIdx.x;
    fill(out[t], t);
    out[t][4] = 0;
    Guard whole(out[t][4], t + 1);
    for (int i = 0; i < 3; i++) {
        Guard round(out[t][4], 7 + i);
        __syncthreads();
        if (i == 1)
            break;
    }
    if (t == 1)
        return;
    Guard last(out[t][4], 5);
}

int main()
{
    long long(*d)[5], h[4][5], r[4];
    cudaMalloc(&d, sizeof h);
    kernel<<<1, 4>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    for (int t = 0; t < 4; t++) {
        fill(r, t);
        printf("host   %lld %lld %lld %lld\n", r[0], r[1], r[2], r[3]);
        printf("device %lld %lld %lld %lld %lld\n", h[t][0], h[t][1], h[t][2], h[t][3], h[t][4]);
    }
    return cudaFree(d);
}

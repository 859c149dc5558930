// References: aliasing, returned references, hidden temporaries, lifetime extension and references across a barrier.
#include <cstdio>
#define HD __host__ __device__

struct Noisy {
    int v;
    HD Noisy(int v) : v(v) {}
    HD ~Noisy() { printf(" ~%d", v); }
};
struct Child : Noisy {
    HD Child(int v) : Noisy(v) {}
    HD ~Child() { printf(" ~child"); }
};
struct Counter {
    int &target;
    HD void bump() const { target++; }
};
HD int &larger(int &a, int &b)
{
    return a > b ? a : b;
}
HD void advance(const int *&p)
{
    p++;
}
HD int (&row(int (&m)[2][3], int r))[3]
{
    return m[r];
}
HD int peek(const int &seen, int &changed)
{
    changed += 100;
    return seen;
}

HD void run(const char *where)
{
    int a = 1, b = 2, &r = a, m[2][3] = {{1, 2, 3}, {4, 5, 6}};
    r = b; // assigns; does not rebind
    b++;
    larger(a, b) *= 10;
    (a > b ? a : b)++;
    const Counter counter = {a};
    counter.bump();
    row(m, 1)[2] = 60;
    const int *p = m[1];
    advance(p);
    printf("%s: %d %d %d %d %d\n", where, a, b, &r == &a, p[1], (int)sizeof(row(m, 0)));
    const long &converted = a; // binds to a temporary copy
    const int &same = a;
    int &&scratch = a + 1;
    a = 50, scratch++;
    int aliased = peek(a, a), copied = peek(+b, b);
    printf("%ld %d %d %d %d\n", converted, same, scratch, aliased, copied);
    {
        const Noisy &kept = Noisy(1);
        Noisy &&moved = 2;
        const Noisy &base = Child(3);
        int value = Noisy(4).v;
        printf(" alive %d", kept.v + moved.v + base.v + value);
    }
    printf("\n");
}

__global__ void report()
{
    run("device");
}
__global__ void across(int *out)
{
    __shared__ int tile[4];
    int t = threadIdx.x, even = 0, odd = 0;
    int &mine = tile[t], &next = tile[(t + 1) % 4], &local = t % 2 ? odd : even;
    const int &temporary = t * 1000;
    mine = t + 1;
    __syncthreads();
    local = next;
    __syncthreads();
    out[t] = temporary + odd * 10 + even;
}

int main()
{
    run("host");
    report<<<1, 1>>>();
    cudaDeviceSynchronize();
    int *d, h[4];
    cudaMalloc(&d, sizeof h);
    across<<<1, 4>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", h[0], h[1], h[2], h[3]);
    return cudaFree(d);
}

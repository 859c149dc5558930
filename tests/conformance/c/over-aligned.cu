// Objects that are aligned to more than the stack is, as parameters, members, statics and a kernel's arguments.
#include <stdint.h>
#include <stdio.h>

struct alignas(64) Line {
    int first, last;
};

struct Holder {
    char tag;
    Line line;
    char after;
};

static char before = 1;
static Holder holders[2] = {{1, {2, 3}, 4}, {5, {6, 7}, 8}};

__noinline__ __host__ __device__ int weigh(Line a, int factor, Holder b)
{
    return a.first + a.last * factor + b.line.last * 100 + b.after * 1000;
}

__global__ void show(char tag, Holder holder)
{
    printf("%d %d\n", tag, weigh(holder.line, 10, holder));
}

int main()
{
    Line local = {1, 2};
    printf("%d %d\n", weigh(local, 10, holders[1]), weigh(holders[0].line, 10, holders[0]));
    printf("%d %d %d\n", int(sizeof(Holder)), int((uintptr_t)&holders[1].line % 64), int((uintptr_t)&local % 64));
    show<<<1, 1>>>(before, holders[1]);
    cudaDeviceSynchronize();
}

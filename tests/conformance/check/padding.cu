// Padding may be copied in any way, and is no difference between records. Many allocations may be live at once.
// flags: --check
// modes: tcc cc
#include <stdio.h>

struct Inner {
    double weight;
    char tag;
};

struct Record {
    short kind;
    Inner inner;
};

__global__ void by_members(Record *record)
{
    record->kind = 1;
    record->inner.weight = 2;
    record->inner.tag = 3;
}

template <class Part> __global__ void by_parts(Record *to, const Record *from)
{
    ((Part *)to)[threadIdx.x] = ((const Part *)from)[threadIdx.x];
}

__device__ __noinline__ int leave_litter()
{
    int litter[64];
    for (int i = 0; i < 64; i++)
        litter[i] = threadIdx.x * 1234567 + i;
    return litter[threadIdx.x];
}

__device__ __noinline__ void store(Inner *to)
{
    Inner inner;
    inner.weight = 4;
    inner.tag = 5;
    *to = inner;
}

__global__ void all_store_the_same(Record *record)
{
    if (leave_litter() != -1)
        store(&record->inner);
}

__global__ void show(const Record *record)
{
    printf("%d %g %d\n", record->kind, record->inner.weight, record->inner.tag);
}

int main()
{
    static Record *records[70000];
    for (Record *&record : records)
        if (cudaMalloc(&record, sizeof *record))
            return 1;
    by_members<<<1, 1>>>(records[0]);
    by_parts<int><<<1, sizeof(Record) / sizeof(int)>>>(records[1], records[0]);
    by_parts<char><<<1, sizeof(Record)>>>(records[2], records[1]);
    show<<<1, 1>>>(records[2]);
    all_store_the_same<<<1, 64>>>(records[2]);
    show<<<1, 1>>>(records[2]);
    for (Record *record : records)
        cudaFree(record);
}

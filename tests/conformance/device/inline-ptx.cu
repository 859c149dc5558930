// Inline PTX. The expected output comes from an NVIDIA GPU.
// modes: tcc cc fibers
#include "digest.h"
#include <cuda_fp16.h>

#define PTX(text, T, out, ...) \
    digest(text, [](Operand a, Operand b, Operand c) { \
        T d; \
        asm(text : out(d) : __VA_ARGS__); \
        return bits_of(d); \
    })
#define WORDS(text) PTX(text, unsigned, "=r", "r"(a.u()), "r"(b.u()), "r"(c.u()), "r"(b.small()), "r"(c.small()))
#define LONGS(text) PTX(text, long long, "=l", "l"(a.ll()), "l"(b.ll()), "r"(c.small()), "r"(a.u()))
#define FLOATS(text) PTX(text, float, "=f", "f"(a.f()), "f"(b.f()), "f"(c.f()), "r"(a.u()))

__global__ void arithmetic()
{
    WORDS("mad.lo.s32 %0, %1, %2, -7;");
    WORDS("mad.hi.u32 %0, %1, %2, %3;");
    WORDS("min.s32 %0, %1, %2;");
    WORDS("shr.s32 %0, %1, %4;");
    WORDS("shr.u32 %0, %1, %4;");
    WORDS("shl.b32 %0, %1, %4;");
    WORDS("bfe.u32 %0, %1, %4, %5;");
    WORDS("bfi.b32 %0, %1, %3, %4, %5;");
    WORDS("bfind.u32 %0, %1;");
    WORDS("prmt.b32 %0, %1, %2, %3;");
    WORDS("lop3.b32 %0, %1, %2, %3, 0xca;");
    WORDS("shf.l.wrap.b32 %0, %1, %2, %5;");
    WORDS("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;");
    WORDS("{.reg .pred p, q; setp.lt.s32 p, %1, %2; setp.gt.u32 q, %1, %3; and.pred p, p, q; selp.b32 %0, %1, 9, p;}");
    WORDS("{.reg .b16 h<2>; mov.b32 {h0, h1}, %1; mov.b32 %0, {h1, h0};}");
    LONGS("mul.hi.s64 %0, %1, %2;");
    LONGS("shr.s64 %0, %1, %3;");
    LONGS("mul.wide.s32 %0, %4, -3;");
    LONGS("cvt.u64.s32 %0, %4;");
    FLOATS("fma.rn.f32 %0, %1, %2, 0f3F800000;");
    FLOATS("div.rn.f32 %0, %1, -2.5;");
    FLOATS("max.f32 %0, %1, %2;");
    FLOATS("cvt.rn.f32.u32 %0, %4;");
    FLOATS("{.reg .s32 i; cvt.rni.s32.f32 i, %1; cvt.rn.f32.s32 %0, i;}");
    FLOATS("{.reg .pred p; setp.ne.f32 p, %1, %2; mov.f32 %0, %3; @!p abs.f32 %0, %2;}");
}

__device__ void print_sum(const char *name, unsigned value)
{
    unsigned sum = __reduce_add_sync(~0u, value * (2 * threadIdx.x + 1));
    if (threadIdx.x == 0)
        printf("%s %08x\n", name, sum);
}

__global__ void lanes(int *counter)
{
    unsigned lane, mask, sum = threadIdx.x * threadIdx.x;
    asm volatile("mov.u32 %0, %%laneid; mov.u32 %1, %%lanemask_le;" : "=r"(lane), "=r"(mask));
    print_sum("registers", lane ^ mask);
    for (int step = 1; step < 8; step *= 2)
        asm volatile("{\n\t.reg .u32 t;\n\t.reg .pred p;\n\t"
                     "shfl.sync.up.b32 t|p, %0, %1, 0x1800, -1; // in eights\n\t"
                     "@p add.u32 %0, %0, t;\n}"
                     : "+r"(sum)
                     : "r"(step));
    print_sum("scan", sum);
    asm volatile("red.global.add.s32 [%0+4], %1;" ::"l"(counter), "n"(3) : "memory");
    asm volatile("bar.sync 0;");
    asm volatile("ld.global.cg.v2.u32 {%0, %1}, [%2];" : "=r"(lane), "=r"(sum) : "l"(counter));
    print_sum("count", lane + sum);
}

// Small whole numbers, so that the sums are exact.
__global__ void tensor_cores(half *matrices)
{
    __shared__ __align__(16) half tile[32][8];
    for (int i = 0; i < 8; i++)
        matrices[8 * threadIdx.x + i] = (threadIdx.x * 7 + i * i) % 11;
    unsigned row = __cvta_generic_to_shared(tile[threadIdx.x]), a[4], b[2], halves[2] = {};
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(row), "l"(matrices + 8 * threadIdx.x) : "memory");
    asm volatile("cp.async.wait_all;" ::: "memory");
    __syncwarp();
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                 : "r"(row));
    asm volatile("ldmatrix.sync.aligned.x2.trans.m8n8.shared.b16 {%0, %1}, [%2];" : "=r"(b[0]), "=r"(b[1]) : "r"(row));
    float d[4] = {1, 2, 3, 4};
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, "
        "%3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};"
        : "+r"(halves[0]), "+r"(halves[1])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    print_sum("floats", d[0] + 3 * d[1] + 5 * d[2] + 7 * d[3]);
    print_sum("halves", halves[0] + 3 * halves[1]);
}

int main()
{
    void *memory;
    cudaMalloc(&memory, 512);
    cudaMemset(memory, 0, 512);
    arithmetic<<<1, 1>>>();
    lanes<<<1, 32>>>((int *)memory);
    tensor_cores<<<1, 32>>>((half *)memory);
    return cudaFree(memory);
}

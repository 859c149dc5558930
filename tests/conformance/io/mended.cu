// Where Paddle's own headers fault, overrun or drop a guard, the library follows their documentation.
#include <cuda_fp16.h>
#include <simt/compute.h>
#include <stdio.h>

struct Odd {
    char bytes[3];
};

__managed__ int numbers[32], out[16];

__global__ void one_column()
{
    int reg[2] = {-1, -1};
    kps::ReadData<int, int, 1, 2, 1, true>(reg, numbers, 3, 16, 1, 8);
    kps::WriteData<int, 2, 1, 1>(out, reg, 0);
    kps::WriteData<int, int, 1, 2, 1, true>(out + 8, reg, 2, 8, 1, 4);
}

__global__ void misaligned()
{
    int reg[4];
    Odd odd[2];
    kps::ReadData<int, 4, 1, 1>(reg, numbers + 1, 0);
    kps::WriteData<int, 4, 1, 1>(out + 3, reg, 0);
    kps::ReadData<Odd, 2, 1, 1>(odd, (const Odd *)numbers, 0);
    out[threadIdx.x] = odd[1].bytes[1] + odd[0].bytes[2];
}

__global__ void const_sources()
{
    const int source[2] = {7, 8};
    int reg[3];
    kps::Init<int, 3>(reg, 0, 3);
    kps::Init<int, 2, 1>(reg, source, 1);
    kps::WriteData<int, 2, 1, 1>(out, source, 0);
    kps::WriteData<int, 3, 1, 1>(out + 2, reg, 0);
}

// A bool in BlockSize's place is the guard, and a size that wraps below zero moves nothing.
__global__ void later_spelling(kps::details::BroadcastConfig<3> config)
{
    int reg[2] = {-1, -1};
    kps::ReadDataBc<int, 2, 1, true>(reg, numbers + 10, 0, config, 5, 2);
    kps::WriteData<int, 2, 1, true>(out, reg, int64_t(7));
    kps::WriteData<int, 2, 1, true>(out + 8, reg, 3 - blockDim.x);
    paddle::operators::kernel_primitives::ElementwiseUnary<int, int, 2, 1>(reg, reg, phi::kps::InverseFunctor<int>());
    kps::WriteData<int, 2, 1, true>(out + 12, reg, 3);
}

template <class... Arguments>
void run(const char *name, void (*kernel)(Arguments...), int threads, Arguments... arguments)
{
    memset(out, 0, sizeof out);
    kernel<<<1, threads>>>(arguments...);
    if (cudaDeviceSynchronize() != cudaSuccess)
        exit(1);
    printf("%s:", name);
    for (int value : out)
        printf(" %d", value);
    printf("\n");
}

int main()
{
    for (int i = 0; i < 32; i++)
        numbers[i] = i;
    run("one column", one_column, 4);
    run("misaligned", misaligned, 2);
    run("const sources", const_sources, 1);
    run("later spelling, one dimension of three", later_spelling, 4, kps::details::BroadcastConfig<3>({3}, {3}, 1));
    printf("integer division: %d %d\n", kps::DivideFunctor<int>(4)(-13), kps::DivideFunctor<int>()(5));
    printf("half: %g %g %g\n", float(kps::MinFunctor<half>().initial()), float(kps::MaxFunctor<half>().initial()),
           kps::DivideFunctor<half, float>(3)(half(1.0f)));
}

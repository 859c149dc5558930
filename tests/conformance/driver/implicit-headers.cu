// Implicit headers are read on demand, however and wherever a name of theirs first appears.
#define GLUE(a, b) a##b
#define QUOTE(x) #x
#define SPELL(x) QUOTE(x)

#if INT_MAX != 2147483647
#error a condition must see the macros
#endif

#pragma pack(push, 1)
extern "C" {
#include <time.h>
}
#pragma pack(pop)

namespace own
{
int size = 3, data = 4;
}

__global__ void count(int *total)
{
    GLUE(atomic, Add)(total, GLUE(__po, pc)(threadIdx.x));
}

int main()
{
    int *total;
    cudaMallocManaged(&total, sizeof *total);
    *total = 0;
    count<<<1, 8>>>(total);
    cudaDeviceSynchronize();
    printf("%d %g %s %zu\n", *total, GLUE(a, bs)(-1.5), SPELL(CHAR_BIT), sizeof(tm));
    printf("%d\n", GLUE(s, td)::max(own::size, own::data));
}

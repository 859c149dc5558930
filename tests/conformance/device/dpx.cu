// The DPX intrinsics, on words whose halves are small, extreme or equal. The sum is that of nvcc's host versions.
#include <stdio.h>

#define MIX(value) sum = sum * 31 + (value)
#define THREE(op, type) MIX(__vi##op##3_##type(a, b, c)), MIX(__viadd##op##_##type(a, b, c))
#define FAMILY(op) \
    THREE(op, s32), THREE(op, u32), THREE(op, s16x2), THREE(op, u16x2), THREE(op, s32_relu), THREE(op, s16x2_relu); \
    MIX(__vi##op##_s32_relu(a, b)), MIX(__vi##op##_s16x2_relu(a, b)); \
    MIX(__vib##op##_s32(a, b, &low)), MIX(low), MIX(__vib##op##_u32(a, b, &low)), MIX(low); \
    MIX(__vib##op##_s16x2(a, b, &high, &low)), MIX(2 * high + low); \
    MIX(__vib##op##_u16x2(a, b, &high, &low)), MIX(2 * high + low)

__global__ void mix()
{
    const unsigned words[] = {0, 5, 0xfffd0005, 0x0007fff0, 0x7fff8000, 0x80007fff, 0xffffffff};
    unsigned sum = 0;
    for (int i = 0; i < 343; i++) {
        unsigned a = words[i % 7], b = words[i / 7 % 7], c = words[i / 49];
        bool high, low;
        FAMILY(min);
        FAMILY(max);
    }
    printf("%08x\n", sum);
}

int main()
{
    mix<<<1, 1>>>();
    cudaDeviceSynchronize();
}

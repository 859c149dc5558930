// libcu++'s limits of the 16-bit floats, and its arithmetic for sizes. The output is that of nvcc's build.
#include <cuda/cmath>
#include <cuda/std/bit>
#include <cuda/std/limits>
#include <cuda/std/span>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdio.h>

template <class T> void show()
{
    using Limits = cuda::std::numeric_limits<T>;
    constexpr T values[] = {Limits::min(),      Limits::max(),         Limits::lowest(),
                            Limits::epsilon(),  Limits::round_error(), Limits::denorm_min(),
                            Limits::infinity(), Limits::quiet_NaN(),   Limits::signaling_NaN()};
    for (T value : cuda::std::span<const T>(values))
        printf("%04x ", *(unsigned short *)&value);
    printf("%d %d %d %d ", Limits::digits, Limits::digits10, Limits::max_digits10, Limits::is_iec559);
    printf("%d %d %d %d\n", Limits::min_exponent, Limits::max_exponent, Limits::min_exponent10, Limits::max_exponent10);
}

int main()
{
    show<half>(), show<nv_bfloat16>();
    printf("%d %d %d ", cuda::ceil_div(0x7fffffff, 256), cuda::round_up(10, 4), cuda::round_down(10, 4));
    printf("%zu %d %d\n", cuda::ceil_div(size_t(8), 4), cuda::std::popcount(7u),
           cuda::std::numeric_limits<short>::max());
}

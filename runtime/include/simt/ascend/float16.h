// Ascend's names and extra functions for a 16-bit floating type and its pair. Like <simt/device/float16_types.h>, it is
// included once for each type.
#include <simt/ascend/float16_common.h>
// clang-format off

__SIMT_FLOAT16_CONVERSIONS(, _rna)

// Saturation has no effect in pure SIMT. A cast from a type to itself rounds to a whole number.
#define __SIMT_ASCEND_CASTS(unused, mode) \
    inline __SIMT_H __SIMT_NAME(__float2, mode##_sat)(float x) { return __SIMT_NAME(__float2, mode)(x); } \
    inline __SIMT_H2 __SIMT_NAME(__float22, 2##mode##_sat)(float2 v) \
    { \
        return {__SIMT_NAME(__float2, mode)(v.x), __SIMT_NAME(__float2, mode)(v.y)}; \
    } \
    inline float __SIMT_NAME(__, 2float##mode)(__SIMT_H a) { return a; } \
    inline __SIMT_H __SIMT_NAME_AFTER(__SIMT_NAME(__, 2), mode)(__SIMT_H a) { return __simt_whole<__simt##mode, float>(a); } \
    __SIMT_SATURATED(int, int, mode) __SIMT_SATURATED(uint, unsigned, mode) \
    __SIMT_SATURATED(ll, __simt_i64, mode) __SIMT_SATURATED(ull, __simt_u64, mode)
#define __SIMT_NAME_AFTER(left, right) __SIMT_NAME(left, right)
#define __SIMT_SATURATED(from, T, mode) \
    inline __SIMT_H __SIMT_NAME(__##from##2, mode##_sat)(T x) { return __SIMT_NAME(__##from##2, mode)(x); }
#define __SIMT_PAIR_CAST(mode) \
    inline __SIMT_H2 __SIMT_NAME(__float22, 2##mode)(float2 v) { return __SIMT_NAME(__float22, 2##mode##_sat)(v); }
__SIMT_EACH_ASCEND_ROUNDING(__SIMT_ASCEND_CASTS, )
__SIMT_PAIR_CAST(_rz) __SIMT_PAIR_CAST(_ru) __SIMT_PAIR_CAST(_rd) __SIMT_PAIR_CAST(_rna)

// Functions on pairs end in x2. So __hfmax2 is a fused multiply-add, and no maximum.
#define __SIMT_X2(R, name, cuda) inline R name(__SIMT_H2 a, __SIMT_H2 b) { return cuda(a, b); }
#define __SIMT_X2_COMPARISON(name, expression) \
    __SIMT_X2(__SIMT_H2, __h##name##x2, __h##name##2) \
    __SIMT_X2(bool, __hb##name##x2, __hb##name##2) \
    __SIMT_X2(unsigned, __h##name##x2_mask, __h##name##2_mask)
__SIMT_X2(__SIMT_H2, __haddx2, __hadd2)
__SIMT_X2(__SIMT_H2, __hsubx2, __hsub2)
__SIMT_X2(__SIMT_H2, __hmulx2, __hmul2)
__SIMT_X2(__SIMT_H2, __hdivx2, __h2div)
__SIMT_X2(__SIMT_H2, __hminx2, __hmin2)
__SIMT_X2(__SIMT_H2, __hmaxx2, __hmax2)
__SIMT_X2(__SIMT_H2, __hminx2_nan, __hmin2_nan)
__SIMT_X2(__SIMT_H2, __hmaxx2_nan, __hmax2_nan)
__SIMT_EACH_COMPARISON(__SIMT_X2_COMPARISON)
inline __SIMT_H2 __hnegx2(__SIMT_H2 a) { return __hneg2(a); }
inline __SIMT_H2 __habsx2(__SIMT_H2 a) { return __habs2(a); }
inline __SIMT_H2 __isnanx2(__SIMT_H2 a) { return __hisnan2(a); }
inline __SIMT_H2 __hfmax2(__SIMT_H2 a, __SIMT_H2 b, __SIMT_H2 c) { return __hfma2(a, b, c); }
inline __SIMT_H2 __hfmax2_relu(__SIMT_H2 a, __SIMT_H2 b, __SIMT_H2 c) { return __hfma2_relu(a, b, c); }

__SIMT_ASCEND_REDUCTIONS(__SIMT_H, __hmin(a, b), __hmax(a, b))

#define __SIMT_ASCEND_FLOAT16_ATOMICS(T, Word, two) \
    __device__ inline T asc_atomic_add(T *address, T value) { return atomicAdd(address, value); } \
    __SIMT_ASCEND_UPDATE(asc_atomic_min, T, Word, __hmin##two(old, value)) \
    __SIMT_ASCEND_UPDATE(asc_atomic_max, T, Word, __hmax##two(old, value))
__SIMT_ASCEND_FLOAT16_ATOMICS(__SIMT_H, __simt_u16, )
__SIMT_ASCEND_FLOAT16_ATOMICS(__SIMT_H2, unsigned, 2)
__SIMT_ASCEND_WORD_ATOMICS(__SIMT_H2, unsigned)
// clang-format on

/* One lane of runtime/elementary.h. */
#include "runtime/abi.h"

typedef float simt_f32 __attribute__((vector_size(16)));
typedef int simt_i32 __attribute__((vector_size(16)));
#define SIMT_INLINE static inline
#define simt_pick(mask, on, off) (((simt_i32)(on) & (mask)) | ((simt_i32)(off) & ~(mask)))

#include "runtime/elementary.h"

float simt_exp(float x)
{
    return simt_f32_exp(SIMT_FLOATS(x))[0];
}

float simt_log(float x)
{
    return simt_f32_log(SIMT_FLOATS(x))[0];
}

float simt_tanh(float x)
{
    return simt_f32_tanh(SIMT_FLOATS(x))[0];
}

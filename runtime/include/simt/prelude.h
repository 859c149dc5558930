// What every program has without asking, as with nvcc: the basics of the C library, CUDA's runtime calls and the
// device library. All but <simt/implicit.h> is read at each start, so it has to stay small.
#pragma once

#define __forceinline__ inline __attribute__((always_inline))
#define __noinline__ __attribute__((noinline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __grid_constant__
#define __inline_hint__

// clang-format off
#include <simt/language.h>
#include <simt/type_info.h>
#include <vector_types.h>
#include <cuda_runtime.h>
#include <simt/device/thread.h>
#include <simt/device/runtime.h>
#include <simt/implicit.h>
// clang-format on

#ifdef __SIMT_ASCEND__
#include <simt/ascend/language.h>
#endif

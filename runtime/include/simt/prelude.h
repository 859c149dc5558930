// What every program has without asking, as with nvcc: the basics of the C library, CUDA's runtime calls and the
// device library. All of it is preprocessed at each start, so it has to stay small.
#pragma once

#define __forceinline__ inline __attribute__((always_inline))
#define __noinline__ __attribute__((noinline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __grid_constant__
#define __inline_hint__

// clang-format off
#include <simt/language.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <cmath>
#include <vector_types.h>
#include <cuda_runtime.h>
// clang-format on

#include <simt/device/atomic.h>
#include <simt/device/convert.h>
#include <simt/device/directed.h>
#include <simt/device/integer.h>
#include <simt/device/math.h>
#include <simt/device/memory.h>
#include <simt/device/packed.h>
#include <simt/device/special.h>
#include <simt/device/thread.h>
#include <simt/device/warp.h>

#ifdef __SIMT_ASCEND__
#include <simt/ascend/language.h>
#endif

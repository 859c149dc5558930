// x86's SSE, AVX, AVX2 and FMA intrinsics for host code, in portable C++: the bits of the instructions, without their
// speed. AVX-512 has the operations that take no mask.
#pragma once

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <simt/x86/vector.h>

#define __SIMT_X86(name) _mm_##name
#define __SIMT_X86_WHOLE(name) _mm_##name##_si128
#define __SIMT_X86_CAST(name) _mm_castsi128_##name
#define __SIMT_X86_BYTES 16
#include <simt/x86/lanes.h>

#define __SIMT_X86(name) _mm256_##name
#define __SIMT_X86_WHOLE(name) _mm256_##name##_si256
#define __SIMT_X86_CAST(name) _mm256_castsi256_##name
#define __SIMT_X86_BYTES 32
#include <simt/x86/lanes.h>

#define __SIMT_X86(name) _mm512_##name
#define __SIMT_X86_WHOLE(name) _mm512_##name##_si512
#define __SIMT_X86_CAST(name) _mm512_castsi512_##name
#define __SIMT_X86_BYTES 64
#include <simt/x86/lanes.h>

#include <simt/x86/scalars.h>

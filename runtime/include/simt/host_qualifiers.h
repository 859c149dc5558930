/* When gcc or clang compiles a host file, CUDA's qualifiers mean nothing, so that headers can be shared with kernels.
 */
#ifndef __SIMT_HOST_QUALIFIERS_H
#define __SIMT_HOST_QUALIFIERS_H

#if !defined __SIMTCC__ && !defined __host__
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#endif

#endif

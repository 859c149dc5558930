// Loads and stores with a cache hint, which changes no value, and hints to the optimiser.
#pragma once
#include <simt/device/traits.h>

#define __SIMT_LOAD(name) \
    template <class T> [[simt_native(#name)]] __device__ T name(const T *address) { return *address; }
#define __SIMT_STORE(name) \
    template <class T> [[simt_native(#name)]] __device__ void name(T *address, __simt_given<T> value) \
    { \
        *address = value; \
    }
__SIMT_LOAD(__ldg)
__SIMT_LOAD(__ldca)
__SIMT_LOAD(__ldcg)
__SIMT_LOAD(__ldcs)
__SIMT_LOAD(__ldlu)
__SIMT_STORE(__stwb)
__SIMT_STORE(__stcg)
__SIMT_STORE(__stcs)
__SIMT_STORE(__stwt)

// This one fetches anew each time, so a thread may wait on it.
template <class T> [[simt_native("__ldcv")]] __device__ T __ldcv(const T *address)
{
    if constexpr (__is_class(T))
        return *address;
    else
        return *(const volatile T *)address;
}

// One address space holds all memory, so an address is the same in each.
#define __SIMT_ADDRESS_SPACE(space) \
    [[simt_native("__cvta_generic_to_" #space)]] __device__ inline size_t __cvta_generic_to_##space(const void *p) \
    { \
        return (size_t)p; \
    } \
    [[simt_native("__cvta_" #space "_to_generic")]] __device__ inline void *__cvta_##space##_to_generic(size_t bits) \
    { \
        return (void *)bits; \
    }
__SIMT_ADDRESS_SPACE(global)
__SIMT_ADDRESS_SPACE(shared)
__SIMT_ADDRESS_SPACE(constant)
__SIMT_ADDRESS_SPACE(local)

// clang-format off
[[simt_native("__isGlobal")]] __device__ inline unsigned __isGlobal(const void *p) { return __simt_space_of(p) == __simt_global; }
[[simt_native("__isShared")]] __device__ inline unsigned __isShared(const void *p) { return __simt_space_of(p) == __simt_shared; }
[[simt_native("__isConstant")]] __device__ inline unsigned __isConstant(const void *p) { return __simt_space_of(p) == __simt_constant; }
[[simt_native("__isLocal")]] __device__ inline unsigned __isLocal(const void *p) { return __simt_space_of(p) == __simt_local; }
// clang-format on

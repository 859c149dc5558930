// Loads and stores with a cache hint, which changes no value, and address spaces.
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

// Programs keep a shared address in 32 bits. The others are those of any shared variable nearby.
__device__ inline void *__simt_whole_shared_address(size_t bits)
{
    extern __shared__ char __simt_nearby[];
    return (void *)((size_t)__simt_nearby + int(bits - (size_t)__simt_nearby));
}

// One address space holds all memory, so an address is the same in each.
#define __SIMT_ADDRESS_SPACE(space, to_generic) \
    [[simt_native("__cvta_generic_to_" #space)]] __device__ inline size_t __cvta_generic_to_##space(const void *p) \
    { \
        return (size_t)p; \
    } \
    [[simt_native("__cvta_" #space "_to_generic")]] __device__ inline void *__cvta_##space##_to_generic(size_t bits) \
    { \
        return to_generic(bits); \
    }
__SIMT_ADDRESS_SPACE(global, (void *))
__SIMT_ADDRESS_SPACE(shared, __simt_whole_shared_address)
__SIMT_ADDRESS_SPACE(constant, (void *))
__SIMT_ADDRESS_SPACE(local, (void *))

enum { __simt_global, __simt_constant, __simt_shared, __simt_local };
[[simt_unsupported("asking for the address space of a pointer")]] int __simt_space_of(const void *pointer);
#define __SIMT_IS_SPACE(name, space) \
    [[simt_native(#name)]] __device__ inline unsigned name(const void *p) { return __simt_space_of(p) == space; }
__SIMT_IS_SPACE(__isGlobal, __simt_global)
__SIMT_IS_SPACE(__isShared, __simt_shared)
__SIMT_IS_SPACE(__isConstant, __simt_constant)
__SIMT_IS_SPACE(__isLocal, __simt_local)

// CUDA's atomics. They are plain overloads, so the pointer picks the type and the value converts.
#pragma once
#include <simt/device/warp.h>

#define __SIMT_ATOMIC(name, builtin, T) \
    __device__ inline T name(T *address, T value) { return __simt_atomic_##builtin(address, value); }
#define __SIMT_ATOMIC_CAS(T) \
    __device__ inline T atomicCAS(T *address, T compare, T value) { return __simt_atomic_cas(address, compare, value); }
#define __SIMT_INTEGER_ATOMICS(T) \
    __SIMT_ATOMIC(atomicMin, min, T) \
    __SIMT_ATOMIC(atomicMax, max, T) \
    __SIMT_ATOMIC(atomicAnd, and, T) \
    __SIMT_ATOMIC(atomicOr, or, T) \
    __SIMT_ATOMIC(atomicXor, xor, T)
// CUDA lacks these on long long, so programs define their own.
#define __SIMT_WORD_ATOMICS(T) \
    __SIMT_INTEGER_ATOMICS(T) \
    __SIMT_ATOMIC(atomicAdd, add, T) \
    __SIMT_ATOMIC(atomicExch, exchange, T) \
    __SIMT_ATOMIC_CAS(T)

__SIMT_WORD_ATOMICS(int)
__SIMT_WORD_ATOMICS(unsigned)
__SIMT_WORD_ATOMICS(__simt_u64)
__SIMT_INTEGER_ATOMICS(__simt_i64)
__SIMT_ATOMIC_CAS(__simt_u16)
__SIMT_ATOMIC(atomicInc, inc, unsigned)
__SIMT_ATOMIC(atomicDec, dec, unsigned)
__SIMT_ATOMIC(atomicAdd, add, float)
__device__ inline int atomicSub(int *address, int value) { return __simt_atomic_add(address, -value); }
__device__ inline unsigned atomicSub(unsigned *address, unsigned value) { return __simt_atomic_add(address, -value); }
__device__ inline float atomicExch(float *address, float value)
{
    return __simt_bit_cast<float>(__simt_atomic_exchange((unsigned *)address, __simt_bit_cast<unsigned>(value)));
}
// Programs for older GPUs define this one themselves. As a template, it gives way to theirs.
template <class = void> __device__ double atomicAdd(double *address, double value)
{
    return __simt_atomic_add(address, value);
}
// Each element is added atomically, but not the vector as a whole.
template <class = void> __device__ float2 atomicAdd(float2 *address, float2 v)
{
    return {atomicAdd(&address->x, v.x), atomicAdd(&address->y, v.y)};
}
template <class = void> __device__ float4 atomicAdd(float4 *address, float4 v)
{
    return {atomicAdd(&address->x, v.x), atomicAdd(&address->y, v.y), atomicAdd(&address->z, v.z),
            atomicAdd(&address->w, v.w)};
}

// A narrower or wider scope changes nothing on one device.
#define __SIMT_SCOPED_ATOMIC(name, scope) \
    template <class T, class... Values> __device__ T name##scope(T *address, Values... values) \
    { \
        return name(address, values...); \
    }
#define __SIMT_SCOPED_ATOMICS(name) __SIMT_SCOPED_ATOMIC(name, _block) __SIMT_SCOPED_ATOMIC(name, _system)
__SIMT_SCOPED_ATOMICS(atomicAdd)
__SIMT_SCOPED_ATOMICS(atomicSub)
__SIMT_SCOPED_ATOMICS(atomicExch)
__SIMT_SCOPED_ATOMICS(atomicMin)
__SIMT_SCOPED_ATOMICS(atomicMax)
__SIMT_SCOPED_ATOMICS(atomicInc)
__SIMT_SCOPED_ATOMICS(atomicDec)
__SIMT_SCOPED_ATOMICS(atomicCAS)
__SIMT_SCOPED_ATOMICS(atomicAnd)
__SIMT_SCOPED_ATOMICS(atomicOr)
__SIMT_SCOPED_ATOMICS(atomicXor)

// Replaces *address, whose bits are a Word, by change(*address), and gives the old value. The first guess is zero
// rather than a plain read, which would race.
template <class Word, class T, class Change> __device__ T __simt_atomic_update(T *address, Change change)
{
    Word old = 0, assumed;
    do {
        assumed = old;
        old = __simt_atomic_cas((Word *)address, assumed, (Word)__simt_to_bits(change(__simt_from_bits<T>(assumed))));
    } while (old != assumed);
    return __simt_from_bits<T>(old);
}

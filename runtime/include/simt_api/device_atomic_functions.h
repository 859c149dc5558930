// Atomics. They are plain overloads, so the pointer picks the type and the value converts. All give the old value.
#pragma once

// For a T whose bits are a Word. `expression` gives the new value from `old` and `value`.
#define __SIMT_ASCEND_UPDATE(name, T, Word, expression) \
    __device__ inline T name(T *address, T value) \
    { \
        return __simt_atomic_update<Word>(address, [value](T old) { return expression; }); \
    }
#define __SIMT_ASCEND_WORD_ATOMICS(T, Word) \
    __device__ inline T asc_atomic_sub(T *address, T value) { return asc_atomic_add(address, -value); } \
    __device__ inline T asc_atomic_exch(T *address, T value) \
    { \
        return __simt_from_bits<T>(__simt_atomic_exchange<Word>((Word *)address, __simt_to_bits(value))); \
    } \
    __device__ inline T asc_atomic_cas(T *address, T compare, T value) \
    { \
        Word old = __simt_atomic_cas<Word>((Word *)address, __simt_to_bits(compare), __simt_to_bits(value)); \
        return __simt_from_bits<T>(old); \
    }
#define __SIMT_ASCEND_INTEGER_ATOMICS(T) \
    __SIMT_ATOMIC(asc_atomic_add, add, T) \
    __SIMT_ATOMIC(asc_atomic_min, min, T) \
    __SIMT_ATOMIC(asc_atomic_max, max, T) \
    __SIMT_ATOMIC(asc_atomic_and, and, T) \
    __SIMT_ATOMIC(asc_atomic_or, or, T) \
    __SIMT_ATOMIC(asc_atomic_xor, xor, T) \
    __SIMT_ASCEND_WORD_ATOMICS(T, T)

__SIMT_ASCEND_INTEGER_ATOMICS(int32_t)
__SIMT_ASCEND_INTEGER_ATOMICS(uint32_t)
__SIMT_ASCEND_INTEGER_ATOMICS(int64_t)
__SIMT_ASCEND_INTEGER_ATOMICS(uint64_t)
__SIMT_ASCEND_INTEGER_ATOMICS(__simt_i64)
__SIMT_ASCEND_INTEGER_ATOMICS(__simt_u64)

__SIMT_ATOMIC(asc_atomic_add, add, float)
__SIMT_ASCEND_UPDATE(asc_atomic_min, float, unsigned, min(old, value))
__SIMT_ASCEND_UPDATE(asc_atomic_max, float, unsigned, max(old, value))
__SIMT_ASCEND_WORD_ATOMICS(float, unsigned)

__SIMT_ATOMIC(asc_atomic_inc, inc, uint32_t)
__SIMT_ATOMIC(asc_atomic_dec, dec, uint32_t)
__SIMT_ASCEND_UPDATE(asc_atomic_inc, uint64_t, uint64_t, old >= value ? 0 : old + 1)
__SIMT_ASCEND_UPDATE(asc_atomic_dec, uint64_t, uint64_t, old == 0 || old > value ? value : old - 1)

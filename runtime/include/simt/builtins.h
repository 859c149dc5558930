/* The few operations that the compiler itself knows. All of CUDA's and Ascend's device functions are written on them.
 * They are for device code unless a comment says "either side". */
#pragma once

/* The launch: threadIdx, blockIdx, blockDim and gridDim. A warp is 32 consecutive threads, with x varying fastest. */
unsigned __simt_thread_x();
unsigned __simt_thread_y();
unsigned __simt_thread_z();
unsigned __simt_block_x();
unsigned __simt_block_y();
unsigned __simt_block_z();
unsigned __simt_block_dim_x();
unsigned __simt_block_dim_y();
unsigned __simt_block_dim_z();
unsigned __simt_grid_dim_x();
unsigned __simt_grid_dim_y();
unsigned __simt_grid_dim_z();

/* A constant on each side. The arm of an `if` that it rules out is not compiled for that side. */
bool __simt_on_device();

/* Bits, on either side. */

/* Between float and a 32-bit integer, or double and a 64-bit one, in both directions. */
template <class To, class From> To __simt_bit_cast(From value);
/* IEEE binary16, subnormals included. Narrowing rounds to nearest even. Any NaN gives 0x7fffffff or 0x7fff. */
float __simt_half_to_float(unsigned short bits);
unsigned short __simt_float_to_half(float value);
/* T is unsigned or unsigned long long. Zero has 32 or 64 leading zeros. */
template <class T> int __simt_popcount(T value);
template <class T> int __simt_leading_zeros(T value);
template <class T> T __simt_reverse_bits(T value);
/* The upper half of the full product. T is a signed or unsigned integer of 32 or 64 bits. */
template <class T> T __simt_multiply_high(T a, T b);

/* Math, on either side, as C defines it but without errno. T is float or double. These are exact. In fmin and fmax a
 * NaN loses to a number, and -0 is less than +0. */
template <class T> T __simt_sqrt(T x);
template <class T> T __simt_fma(T x, T y, T z);
template <class T> T __simt_fabs(T x);
template <class T> T __simt_copysign(T x, T y);
template <class T> T __simt_fmin(T x, T y);
template <class T> T __simt_fmax(T x, T y);
template <class T> T __simt_floor(T x);
template <class T> T __simt_ceil(T x);
template <class T> T __simt_trunc(T x);
template <class T> T __simt_rint(T x);
template <class T> T __simt_round(T x);
template <class T> T __simt_fmod(T x, T y);
template <class T> T __simt_remainder(T x, T y);
template <class T> T __simt_ldexp(T x, int exponent);
template <class T> int __simt_ilogb(T x);
template <class T> T __simt_nextafter(T x, T y);

/* These are inexact, but give the same bits in every schedule. */
template <class T> T __simt_exp(T x);
template <class T> T __simt_exp2(T x);
template <class T> T __simt_exp10(T x);
template <class T> T __simt_expm1(T x);
template <class T> T __simt_log(T x);
template <class T> T __simt_log2(T x);
template <class T> T __simt_log10(T x);
template <class T> T __simt_log1p(T x);
template <class T> T __simt_pow(T x, T y);
template <class T> T __simt_cbrt(T x);
template <class T> T __simt_hypot(T x, T y);
template <class T> T __simt_sin(T x);
template <class T> T __simt_cos(T x);
template <class T> T __simt_tan(T x);
template <class T> T __simt_sinpi(T x);
template <class T> T __simt_cospi(T x);
template <class T> T __simt_asin(T x);
template <class T> T __simt_acos(T x);
template <class T> T __simt_atan(T x);
template <class T> T __simt_atan2(T y, T x);
template <class T> T __simt_sinh(T x);
template <class T> T __simt_cosh(T x);
template <class T> T __simt_tanh(T x);
template <class T> T __simt_asinh(T x);
template <class T> T __simt_acosh(T x);
template <class T> T __simt_atanh(T x);
template <class T> T __simt_erf(T x);
template <class T> T __simt_erfc(T x);
template <class T> T __simt_lgamma(T x);
template <class T> T __simt_tgamma(T x);
template <class T> T __simt_jn(int order, T x);
template <class T> T __simt_yn(int order, T x);

/* Barriers. Threads that have returned count as arrived, and add nothing to a count. */
void __simt_barrier();
int __simt_barrier_count(bool predicate); /* the number of threads whose predicate holds */
void __simt_grid_sync();                  /* all threads of a cooperative launch */

/* Warp operations. Each waits for the lanes in `mask` that exist and have not returned. */
void __simt_warp_sync(unsigned mask);
unsigned __simt_ballot(unsigned mask, bool predicate); /* bit i: lane i is in `mask`, and its predicate holds */

/* Each lane gets the `value` of a source lane. `width` is a power of two up to 32. With `first` for
 * lane & ~(width - 1), and `operand` taken modulo 32, the source is:
 *     shuffle   first + (operand & (width - 1))
 *     up        lane - operand, or the lane itself if that is below first
 *     down      lane + operand, or the lane itself if that is first + width or more
 *     xor       lane ^ operand, or the lane itself if that is first + width or more
 * A source that takes no part gives 0. */
unsigned __simt_shuffle(unsigned mask, unsigned value, unsigned operand, unsigned width);
unsigned __simt_shuffle_up(unsigned mask, unsigned value, unsigned operand, unsigned width);
unsigned __simt_shuffle_down(unsigned mask, unsigned value, unsigned operand, unsigned width);
unsigned __simt_shuffle_xor(unsigned mask, unsigned value, unsigned operand, unsigned width);

/* The same among the lanes that reach the call together. A ballot of `true` is the active mask. */
unsigned __simt_active_ballot(bool predicate);
unsigned __simt_active_shuffle(unsigned value, unsigned operand, unsigned width);
unsigned __simt_active_shuffle_up(unsigned value, unsigned operand, unsigned width);
unsigned __simt_active_shuffle_down(unsigned value, unsigned operand, unsigned width);
unsigned __simt_active_shuffle_xor(unsigned value, unsigned operand, unsigned width);

/* Atomics, on global or shared memory. All return the old value. T is a signed or unsigned integer of 32 or 64 bits;
 * for add it may also be float or double, and for cas unsigned short. */
template <class T> T __simt_atomic_add(T *address, T value);
template <class T> T __simt_atomic_min(T *address, T value);
template <class T> T __simt_atomic_max(T *address, T value);
template <class T> T __simt_atomic_and(T *address, T value);
template <class T> T __simt_atomic_or(T *address, T value);
template <class T> T __simt_atomic_xor(T *address, T value);
template <class T> T __simt_atomic_exchange(T *address, T value);
template <class T> T __simt_atomic_cas(T *address, T expected, T value);
unsigned __simt_atomic_inc(unsigned *address, unsigned limit); /* old >= limit ? 0 : old + 1 */
unsigned __simt_atomic_dec(unsigned *address, unsigned limit); /* old == 0 || old > limit ? limit : old - 1 */

/* Orders the thread's accesses, as the whole device or as its block sees them. */
void __simt_fence();
void __simt_fence_block();

/* A counter that never goes back, in units of about a nanosecond. */
long long __simt_clock();

/* These two end the launch with an error. On the host a trap aborts. */
[[noreturn]] void __simt_trap();
[[noreturn]] void __simt_assert_fail(const char *expression, const char *file, unsigned line, const char *function);

/* The C library of device code. printf is buffered, and returns the number of arguments after the format. */
int __simt_printf(const char *format, ...);
void *__simt_malloc(unsigned long size);
void __simt_free(void *pointer);
void *__simt_memcpy(void *destination, const void *source, unsigned long size);
void *__simt_memset(void *destination, int byte, unsigned long size);

/* What <<<>>> becomes in device code, and the error of the thread's last such launch that failed. */
void __simt_launch_child(const void *kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                         unsigned block_y, unsigned block_z, unsigned long shared_bytes, void *stream, ...);
int __simt_child_error(bool clears);

/* The std::type_info of T, on the host only. */
template <class T> const void *__simt_type_info(T *);

/* What __builtin_va_start and __builtin_va_arg become, on the host only. `list` points to a __va_list_tag. */
void __simt_va_start(void *list);
template <class T> T __simt_va_arg(void *list);

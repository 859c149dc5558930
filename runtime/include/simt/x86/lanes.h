// The intrinsics that exist in each width; <immintrin.h> reads this once for each. A row gives lane i of the result.
// Shuffles work within each 16 bytes, where the lanes start at `first` and number `group`.

// clang-format off
#define __PS __simt_floats<__SIMT_X86_BYTES>
#define __PD __simt_doubles<__SIMT_X86_BYTES>
#define __SI __simt_integers<__SIMT_X86_BYTES>
#define __AT(T, vector, lane) ((const T *)&vector)[lane]
#define __A(T) __AT(T, a, i)
#define __B(T) __AT(T, b, i)

#define __LANES(name, T, parameters, formula, V) \
    inline V name parameters \
    { \
        V result; \
        enum { group = 16 / sizeof(T) }; \
        for (int i = 0, first = 0; i < int(sizeof result / sizeof(T)); i++, first = i - i % group) \
            ((T *)&result)[i] = formula; \
        return result; \
    }
#define __ROW(name, V, T, parameters, formula) __LANES(__SIMT_X86(name), T, parameters, formula, V)
#define __UNARY(name, V, T, formula)  __LANES(__SIMT_X86(name), T, (V a), formula, V)
#define __BINARY(name, V, T, formula) __LANES(__SIMT_X86(name), T, (V a, V b), formula, V)
#define __INTERLEAVED(T, start) __AT(T, (i % 2 ? b : a), first + start + i % group / 2)
#define __PAIR(T, which)        __AT(T, (i % group < group / 2 ? a : b), first + 2 * i % group + which)

#define __MEMORY(load, loadu, store, storeu, stream, zero, Pointee, V) \
    inline V loadu(const Pointee *p) { V a; memcpy(&a, p, sizeof a); return a; } \
    inline V load(const Pointee *p) { return loadu(p); } \
    inline void storeu(Pointee *p, V a) { memcpy(p, &a, sizeof a); } \
    inline void store(Pointee *p, V a) { storeu(p, a); } \
    inline void stream(Pointee *p, V a) { storeu(p, a); } \
    inline V zero() { return {}; }

#define __LISTS(s, T, V) \
    __LANES(__SIMT_X86(set1_##s), T, (T x), x, V) \
    template <class... X> auto __SIMT_X86(set_##s)(X... x) { return __simt_x86_list<V, T>(true, x...); } \
    template <class... X> auto __SIMT_X86(setr_##s)(X... x) { return __simt_x86_list<V, T>(false, x...); }

#define __SIGNS(name, T, V) \
    inline int __SIMT_X86(name)(V a) \
    { \
        unsigned bits = 0; \
        for (unsigned i = 0; i < sizeof a / sizeof(T); i++) \
            bits |= unsigned(__A(T) < 0) << i; \
        return bits; \
    }

// I is the integer of T's size.
#define __FLOATING(s, V, T, I) \
    __MEMORY(__SIMT_X86(load_##s), __SIMT_X86(loadu_##s), __SIMT_X86(store_##s), __SIMT_X86(storeu_##s), \
             __SIMT_X86(stream_##s), __SIMT_X86(setzero_##s), T, V) \
    __LISTS(s, T, V) \
    __SIGNS(movemask_##s, I, V) \
    __BINARY(add_##s,      V, T, a[i] + b[i]) \
    __BINARY(sub_##s,      V, T, a[i] - b[i]) \
    __BINARY(mul_##s,      V, T, a[i] * b[i]) \
    __BINARY(div_##s,      V, T, a[i] / b[i]) \
    __BINARY(min_##s,      V, T, a[i] < b[i] ? a[i] : b[i]) \
    __BINARY(max_##s,      V, T, a[i] > b[i] ? a[i] : b[i]) \
    __BINARY(addsub_##s,   V, T, i % 2 ? a[i] + b[i] : a[i] - b[i]) \
    __BINARY(hadd_##s,     V, T, __PAIR(T, 0) + __PAIR(T, 1)) \
    __BINARY(hsub_##s,     V, T, __PAIR(T, 0) - __PAIR(T, 1)) \
    __BINARY(unpacklo_##s, V, T, __INTERLEAVED(T, 0)) \
    __BINARY(unpackhi_##s, V, T, __INTERLEAVED(T, group / 2)) \
    __BINARY(and_##s,      V, I, __A(I) & __B(I)) \
    __BINARY(andnot_##s,   V, I, ~__A(I) & __B(I)) \
    __BINARY(or_##s,       V, I, __A(I) | __B(I)) \
    __BINARY(xor_##s,      V, I, __A(I) ^ __B(I)) \
    __BINARY(cmpeq_##s,    V, I, -(a[i] == b[i])) \
    __BINARY(cmpneq_##s,   V, I, -(a[i] != b[i])) \
    __BINARY(cmplt_##s,    V, I, -(a[i] < b[i])) \
    __BINARY(cmple_##s,    V, I, -(a[i] <= b[i])) \
    __BINARY(cmpgt_##s,    V, I, -(a[i] > b[i])) \
    __BINARY(cmpge_##s,    V, I, -(a[i] >= b[i])) \
    __UNARY(sqrt_##s,      V, T, sqrt(a[i])) \
    __UNARY(floor_##s,     V, T, floor(a[i])) \
    __UNARY(ceil_##s,      V, T, ceil(a[i])) \
    __ROW(round_##s,       V, T, (V a, int mode),           __simt_x86_round(a[i], mode)) \
    __ROW(cmp_##s,         V, I, (V a, V b, int predicate), -__simt_x86_holds(predicate, a[i], b[i])) \
    __ROW(fmadd_##s,       V, T, (V a, V b, V c),           fma(a[i], b[i], c[i])) \
    __ROW(fmsub_##s,       V, T, (V a, V b, V c),           fma(a[i], b[i], -c[i])) \
    __ROW(fnmadd_##s,      V, T, (V a, V b, V c),           fma(-a[i], b[i], c[i])) \
    __ROW(fnmsub_##s,      V, T, (V a, V b, V c),           fma(-a[i], b[i], -c[i])) \
    __ROW(blend_##s,       V, T, (V a, V b, int bits),      bits >> i & 1 ? b[i] : a[i]) \
    __ROW(blendv_##s,      V, T, (V a, V b, V mask),        __AT(I, mask, i) < 0 ? b[i] : a[i]) \
    __ROW(maskload_##s,    V, T, (const T *p, __SI mask),   __AT(I, mask, i) < 0 ? p[i] : 0) \
    inline void __SIMT_X86(maskstore_##s)(T *p, __SI mask, V a) \
    { \
        for (unsigned i = 0; i < sizeof a / sizeof(T); i++) \
            if (__AT(I, mask, i) < 0) \
                p[i] = a[i]; \
    } \
    inline V __SIMT_X86_CAST(s)(__SI a) { return (V)a; } \
    inline __SI __SIMT_X86_WHOLE(cast##s)(V a) { return (__SI)a; }

#define __INTEGERS(n, T, U) \
    __BINARY(add_epi##n,      __SI, U, __A(U) + __B(U)) \
    __BINARY(sub_epi##n,      __SI, U, __A(U) - __B(U)) \
    __BINARY(mullo_epi##n,    __SI, U, uint64_t(__A(U)) * __B(U)) \
    __BINARY(min_epi##n,      __SI, T, __A(T) < __B(T) ? __A(T) : __B(T)) \
    __BINARY(max_epi##n,      __SI, T, __A(T) > __B(T) ? __A(T) : __B(T)) \
    __BINARY(min_epu##n,      __SI, U, __A(U) < __B(U) ? __A(U) : __B(U)) \
    __BINARY(max_epu##n,      __SI, U, __A(U) > __B(U) ? __A(U) : __B(U)) \
    __BINARY(cmpeq_epi##n,    __SI, T, -(__A(T) == __B(T))) \
    __BINARY(cmpgt_epi##n,    __SI, T, -(__A(T) > __B(T))) \
    __BINARY(cmplt_epi##n,    __SI, T, -(__A(T) < __B(T))) \
    __BINARY(hadd_epi##n,     __SI, U, __PAIR(U, 0) + __PAIR(U, 1)) \
    __BINARY(unpacklo_epi##n, __SI, T, __INTERLEAVED(T, 0)) \
    __BINARY(unpackhi_epi##n, __SI, T, __INTERLEAVED(T, group / 2)) \
    __UNARY(abs_epi##n,       __SI, U, __A(T) < 0 ? -__A(U) : __A(U)) \
    __ROW(slli_epi##n,        __SI, U, (__SI a, unsigned by), by < n ? __A(U) << by : 0) \
    __ROW(srli_epi##n,        __SI, U, (__SI a, unsigned by), by < n ? __A(U) >> by : 0) \
    __ROW(srai_epi##n,        __SI, T, (__SI a, unsigned by), __A(T) >> (by < n ? by : n - 1)) \
    __BINARY(sllv_epi##n,     __SI, U, __B(U) < n ? __A(U) << __B(U) : 0) \
    __BINARY(srlv_epi##n,     __SI, U, __B(U) < n ? __A(U) >> __B(U) : 0)

// W is the signed integer of twice the size.
#define __NARROW(n, twice, T, U, W) \
    __BINARY(adds_epi##n,       __SI, T, __simt_x86_saturate<T>(__A(T) + __B(T))) \
    __BINARY(subs_epi##n,       __SI, T, __simt_x86_saturate<T>(__A(T) - __B(T))) \
    __BINARY(adds_epu##n,       __SI, U, __simt_x86_saturate<U>(__A(U) + __B(U))) \
    __BINARY(subs_epu##n,       __SI, U, __simt_x86_saturate<U>(__A(U) - __B(U))) \
    __BINARY(avg_epu##n,        __SI, U, (__A(U) + __B(U) + 1) / 2) \
    __BINARY(packs_epi##twice,  __SI, T, __simt_x86_saturate<T>(__PACKED(W))) \
    __BINARY(packus_epi##twice, __SI, U, __simt_x86_saturate<U>(__PACKED(W)))
#define __PACKED(W) __AT(W, (i % group < group / 2 ? a : b), first / 2 + i % (group / 2))

// These read the low lanes of a vector of any width.
#define __WIDENS(name, V, T, From) template <class S> __ROW(name, V, T, (S a), __A(From))
#define __GATHERED(T) *(const T *)((const char *)base + long(__AT(int, a, i)) * scale)

__FLOATING(ps, __PS, float, int32_t)
__FLOATING(pd, __PD, double, int64_t)
__INTEGERS(8, int8_t, uint8_t)
__INTEGERS(16, int16_t, uint16_t)
__INTEGERS(32, int32_t, uint32_t)
__INTEGERS(64, int64_t, uint64_t)
__NARROW(8, 16, int8_t, uint8_t, int16_t)
__NARROW(16, 32, int16_t, uint16_t, int32_t)
__MEMORY(__SIMT_X86_WHOLE(load), __SIMT_X86_WHOLE(loadu), __SIMT_X86_WHOLE(store), __SIMT_X86_WHOLE(storeu),
         __SIMT_X86_WHOLE(stream), __SIMT_X86_WHOLE(setzero), void, __SI)
__LISTS(epi8, char, __SI)
__LISTS(epi16, short, __SI)
__LISTS(epi32, int, __SI)
__LISTS(epi64x, long long, __SI)
__SIGNS(movemask_epi8, int8_t, __SI)

__LANES(__SIMT_X86_WHOLE(and),    int64_t, (__SI a, __SI b), a[i] & b[i], __SI)
__LANES(__SIMT_X86_WHOLE(andnot), int64_t, (__SI a, __SI b), ~a[i] & b[i], __SI)
__LANES(__SIMT_X86_WHOLE(or),     int64_t, (__SI a, __SI b), a[i] | b[i], __SI)
__LANES(__SIMT_X86_WHOLE(xor),    int64_t, (__SI a, __SI b), a[i] ^ b[i], __SI)
__LANES(__SIMT_X86_WHOLE(slli),   char,    (__SI a, int by), i - by >= first ? __AT(char, a, i - by) : 0, __SI)
__LANES(__SIMT_X86_WHOLE(srli),   char,    (__SI a, int by), i + by < first + 16 ? __AT(char, a, i + by) : 0, __SI)

__BINARY(mul_epi32,    __SI, int64_t,  int64_t(int32_t(a[i])) * int32_t(b[i]))
__BINARY(mul_epu32,    __SI, uint64_t, uint64_t(uint32_t(a[i])) * uint32_t(b[i]))
__BINARY(mulhi_epi16,  __SI, int16_t,  __A(int16_t) * __B(int16_t) >> 16)
__BINARY(madd_epi16,   __SI, uint32_t, uint32_t(__AT(short, a, 2 * i) * __AT(short, b, 2 * i)) +
                                       uint32_t(__AT(short, a, 2 * i + 1) * __AT(short, b, 2 * i + 1)))
__BINARY(shuffle_epi8, __SI, int8_t,   __B(int8_t) < 0 ? 0 : __AT(int8_t, a, first + (__B(int8_t) & 15)))
__UNARY(rcp_ps,        __PS, float,    1 / a[i])
__UNARY(rsqrt_ps,      __PS, float,    1 / sqrt(a[i]))
__UNARY(movehdup_ps,   __PS, float,    a[i | 1])
__UNARY(moveldup_ps,   __PS, float,    a[i & ~1])

__ROW(blendv_epi8,     __SI, int8_t, (__SI a, __SI b, __SI mask), __AT(int8_t, mask, i) < 0 ? __B(int8_t) : __A(int8_t))
__ROW(shuffle_epi32,   __SI, int,    (__SI a, int picks),         __AT(int, a, first + (picks >> i % 4 * 2 & 3)))
__ROW(permute_ps,      __PS, float,  (__PS a, int picks),         a[first + (picks >> i % 4 * 2 & 3)])
__ROW(shuffle_ps,      __PS, float,  (__PS a, __PS b, int picks), (i & 2 ? b : a)[first + (picks >> i % 4 * 2 & 3)])
__ROW(shuffle_pd,      __PD, double, (__PD a, __PD b, int picks), (i & 1 ? b : a)[first + (picks >> i & 1)])
__ROW(broadcast_ss,    __PS, float,  (const float *p),            *p)
__ROW(broadcast_sd,    __PD, double, (const double *p),           *p)
__ROW(i32gather_ps,    __PS, float,  (const float *base, __SI a, int scale), __GATHERED(float))
__ROW(i32gather_epi32, __SI, int,    (const int *base, __SI a, int scale),   __GATHERED(int))
__ROW(cvtepi32_ps,     __PS, float,  (__SI a),                    __A(int))
__ROW(cvtps_epi32,     __SI, int,    (__PS a),                    __simt_x86_whole(rint(a[i])))
__ROW(cvttps_epi32,    __SI, int,    (__PS a),                    __simt_x86_whole(a[i]))
__ROW(castps_pd,       __PD, int,    (__PS a),                    __A(int))
__ROW(castpd_ps,       __PS, int,    (__PD a),                    __A(int))

__WIDENS(cvtps_pd,       __PD, double,  float)
__WIDENS(cvtepi32_pd,    __PD, double,  int32_t)
__WIDENS(cvtepi8_epi16,  __SI, int16_t, int8_t)
__WIDENS(cvtepu8_epi16,  __SI, int16_t, uint8_t)
__WIDENS(cvtepi8_epi32,  __SI, int32_t, int8_t)
__WIDENS(cvtepu8_epi32,  __SI, int32_t, uint8_t)
__WIDENS(cvtepi16_epi32, __SI, int32_t, int16_t)
__WIDENS(cvtepu16_epi32, __SI, int32_t, uint16_t)
__WIDENS(cvtepi32_epi64, __SI, int64_t, int32_t)

#if __SIMT_X86_BYTES == 32
#define __HALVES(s, whole, V, Half) \
    inline Half _mm256_extractf128_##s(V a, int half) { return ((Half *)&a)[half & 1]; } \
    inline V _mm256_insertf128_##s(V a, Half b, int half) { return ((Half *)&a)[half & 1] = b, a; } \
    inline Half _mm256_cast##whole(V a) { return *(Half *)&a; } \
    __ROW(permute2f128_##s, V, Half, (V a, V b, int picks), \
          picks >> 4 * i & 8 ? Half{} : __AT(Half, (picks >> 4 * i & 2 ? b : a), picks >> 4 * i & 1))
__HALVES(ps, ps256_ps128, __m256, __m128)
__HALVES(pd, pd256_pd128, __m256d, __m128d)
__HALVES(si256, si256_si128, __m256i, __m128i)
#undef __HALVES
__ROW(permutevar8x32_ps,    __PS, float,     (__PS a, __SI b),    a[__B(int) & 7])
__ROW(permutevar8x32_epi32, __SI, int,       (__SI a, __SI b),    __AT(int, a, __B(int) & 7))
__ROW(permute4x64_pd,       __PD, double,    (__PD a, int picks), a[picks >> 2 * i & 3])
__ROW(permute4x64_epi64,    __SI, long long, (__SI a, int picks), a[picks >> 2 * i & 3])
#endif
// clang-format on

#undef __PS
#undef __PD
#undef __SI
#undef __AT
#undef __A
#undef __B
#undef __LANES
#undef __ROW
#undef __UNARY
#undef __BINARY
#undef __INTERLEAVED
#undef __PAIR
#undef __MEMORY
#undef __LISTS
#undef __SIGNS
#undef __FLOATING
#undef __INTEGERS
#undef __NARROW
#undef __PACKED
#undef __WIDENS
#undef __GATHERED
#undef __SIMT_X86
#undef __SIMT_X86_WHOLE
#undef __SIMT_X86_CAST
#undef __SIMT_X86_BYTES

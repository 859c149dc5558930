// The intrinsics of <immintrin.h> that act on one lane, on halves of a vector, or on no vector at all.
#pragma once

// clang-format off
#define __SIMT_FIRST_LANE(s, p, V, T) \
    inline V _mm_set_##s(T x) { return {x}; } \
    inline V _mm_load_##s(const T *from) { return {*from}; } \
    inline V _mm_load1_##p(const T *from) { return _mm_set1_##p(*from); } \
    inline void _mm_store_##s(T *to, V a) { *to = a[0]; } \
    inline V _mm_add_##s(V a, V b) { return a[0] += b[0], a; } \
    inline V _mm_sub_##s(V a, V b) { return a[0] -= b[0], a; } \
    inline V _mm_mul_##s(V a, V b) { return a[0] *= b[0], a; } \
    inline V _mm_div_##s(V a, V b) { return a[0] /= b[0], a; } \
    inline V _mm_min_##s(V a, V b) { return a[0] = _mm_min_##p(a, b)[0], a; } \
    inline V _mm_max_##s(V a, V b) { return a[0] = _mm_max_##p(a, b)[0], a; } \
    inline int _mm_cvt##s##_si32(V a) { return __simt_x86_whole(rint(a[0])); } \
    inline int _mm_cvtt##s##_si32(V a) { return __simt_x86_whole(a[0]); }
__SIMT_FIRST_LANE(ss, ps, __m128, float)
__SIMT_FIRST_LANE(sd, pd, __m128d, double)
#undef __SIMT_FIRST_LANE
// clang-format on

inline float _mm_cvtss_f32(__m128 a) { return a[0]; }
inline float _mm256_cvtss_f32(__m256 a) { return a[0]; }
inline double _mm_cvtsd_f64(__m128d a) { return a[0]; }
inline int _mm_cvtsi128_si32(__m128i a) { return int(a[0]); }
inline long long _mm_cvtsi128_si64(__m128i a) { return a[0]; }
inline __m128i _mm_cvtsi32_si128(int x) { return {unsigned(x)}; }
inline int _mm_extract_epi32(__m128i a, int lane) { return ((int *)&a)[lane & 3]; }
inline int _mm256_extract_epi32(__m256i a, int lane) { return ((int *)&a)[lane & 7]; }
inline __m128 _mm_set_ps1(float x) { return _mm_set1_ps(x); }
inline __m128 _mm_load_ps1(const float *from) { return _mm_set1_ps(*from); }
inline __m128 _mm_sqrt_ss(__m128 a) { return a[0] = sqrtf(a[0]), a; }

inline __m128 _mm_movehl_ps(__m128 a, __m128 b) { return {b[2], b[3], a[2], a[3]}; }
inline __m128 _mm_movelh_ps(__m128 a, __m128 b) { return {a[0], a[1], b[0], b[1]}; }
inline __m128 _mm_cvtpd_ps(__m128d a) { return {float(a[0]), float(a[1])}; }
inline __m128 _mm256_cvtpd_ps(__m256d a) { return {float(a[0]), float(a[1]), float(a[2]), float(a[3])}; }
inline __m256 _mm256_castps128_ps256(__m128 a) { return _mm256_insertf128_ps({}, a, 0); }
inline __m128i _mm256_extracti128_si256(__m256i a, int half) { return _mm256_extractf128_si256(a, half); }
inline __m256i _mm256_permute2x128_si256(__m256i a, __m256i b, int picks)
{
    return _mm256_permute2f128_si256(a, b, picks);
}

inline void _MM_TRANSPOSE4_PS(__m128 &a, __m128 &b, __m128 &c, __m128 &d)
{
    const __m128 rows[] = {a, b, c, d};
    for (int i = 0; i < 4; i++)
        a[i] = rows[i][0], b[i] = rows[i][1], c[i] = rows[i][2], d[i] = rows[i][3];
}

inline int _mm_popcnt_u32(unsigned bits) { return __simt_popcount(bits); }
inline long long _mm_popcnt_u64(unsigned long long bits) { return __simt_popcount(bits); }
inline void _mm_prefetch(const void *, int) {}
inline void _mm_pause() {}
inline void _mm256_zeroupper() {}
inline void _mm_sfence() { __simt_fence(); }
inline void _mm_lfence() { __simt_fence(); }
inline void _mm_mfence() { __simt_fence(); }
inline void _mm_free(void *memory) { free(memory); }

inline void *_mm_malloc(size_t size, size_t alignment)
{
    void *memory;
    return posix_memalign(&memory, alignment < sizeof memory ? sizeof memory : alignment, size) ? nullptr : memory;
}

// It counts nanoseconds.
inline unsigned long long __rdtsc()
{
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

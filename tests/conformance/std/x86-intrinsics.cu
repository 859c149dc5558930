// Each line is a hash of results over many operands. The reference is g++ -mavx2 -mfma on the real instructions.
#include <immintrin.h>
#include <stdio.h>
#include <string.h>

union Operand {
    __m128 ps128;
    __m256 ps256;
    __m128d pd128;
    __m256d pd256;
    __m128i si128;
    __m256i si256;
    unsigned words[8];
};

static Operand a, b, c;
static float table[256];
static unsigned seed = 1, hash;

// As floats and as doubles these are finite. Some lanes are equal, small, or negative.
static void draw()
{
    Operand *operands[] = {&a, &b, &c};
    for (int lane = 0; lane < 8; lane++)
        for (Operand *operand : operands) {
            seed = seed * 1664525 + 1013904223;
            unsigned kind = seed >> 8 & 7, usual = (seed & 0x83ffffff) | 0x40000000;
            operand->words[lane] = kind == 0   ? a.words[lane]
                                   : kind == 1 ? seed >> 26
                                   : kind == 2 ? usual + (12 << 24)
                                               : usual;
        }
}

template <class T> static void mix(const T &result)
{
    for (unsigned i = 0; i < sizeof result; i++)
        hash = (hash ^ ((const unsigned char *)&result)[i]) * 16777619;
}

// clang-format off
#define SHOW(label, ...) \
    for (int round = 0; round < 16; round++) { draw(); __VA_ARGS__ } \
    printf("%s %08x\n", label, hash), hash = 0;
#define OF(name, v, ...) mix(_mm_##name(a.v##128, ##__VA_ARGS__)); mix(_mm256_##name(a.v##256, ##__VA_ARGS__));
#define WITH(name, v, ...) \
    mix(_mm_##name(a.v##128, b.v##128, ##__VA_ARGS__)); mix(_mm256_##name(a.v##256, b.v##256, ##__VA_ARGS__));
#define THREE(name, v) mix(_mm_##name(a.v##128, b.v##128, c.v##128)); mix(_mm256_##name(a.v##256, b.v##256, c.v##256));
#define REAL(name, ...) WITH(name##_ps, ps, ##__VA_ARGS__) WITH(name##_pd, pd, ##__VA_ARGS__)
#define FUSED(name) THREE(name##_ps, ps) THREE(name##_pd, pd)
#define NARROW(name) WITH(name##8, si) WITH(name##16, si)
#define WORDS(name) NARROW(name) WITH(name##32, si)
#define ALL(name) WORDS(name) WITH(name##64, si)
#define WIDEN(name, v) mix(_mm_##name(a.v##128)); mix(_mm256_##name(a.v##128));

int main()
{
    for (int i = 0; i < 256; i++)
        table[i] = i * 0.5f;
    SHOW("arithmetic", REAL(add) REAL(sub) REAL(mul) REAL(min) REAL(max) REAL(addsub) REAL(hadd) REAL(hsub))
    SHOW("fused", FUSED(fmadd) FUSED(fmsub) FUSED(fnmadd) FUSED(fnmsub))
    SHOW("rounding", OF(floor_ps, ps) OF(ceil_pd, pd) OF(round_ps, ps, 8) OF(round_pd, pd, 11) OF(cvtps_epi32, ps)
                     OF(cvttps_epi32, ps) OF(cvtepi32_ps, si) OF(cvtpd_ps, pd) WIDEN(cvtps_pd, ps))
    SHOW("bits", REAL(and) REAL(andnot) REAL(or) REAL(xor) FUSED(blendv) REAL(blend, 2) OF(movemask_ps, ps)
                 OF(movemask_pd, pd) OF(movemask_epi8, si) THREE(blendv_epi8, si) mix(_mm_andnot_si128(a.si128, b.si128));)
    SHOW("comparisons", REAL(cmp, _CMP_LT_OQ) REAL(cmp, _CMP_NLE_US) REAL(cmp, _CMP_EQ_UQ) REAL(cmp, _CMP_GE_OS)
                        REAL(cmp, _CMP_NEQ_OQ) mix(_mm_cmple_ps(a.ps128, b.ps128)); ALL(cmpeq_epi) ALL(cmpgt_epi))
    SHOW("integers", ALL(add_epi) ALL(sub_epi) WORDS(min_epi) WORDS(max_epu) WITH(mullo_epi16, si) WITH(mullo_epi32, si)
                     WITH(mul_epi32, si) WITH(mul_epu32, si) WITH(mulhi_epi16, si) WITH(madd_epi16, si)
                     WITH(hadd_epi32, si) OF(abs_epi8, si) OF(abs_epi32, si))
    SHOW("saturation", NARROW(adds_epi) NARROW(subs_epi) NARROW(adds_epu) NARROW(subs_epu) NARROW(avg_epu)
                       WITH(packs_epi16, si) WITH(packs_epi32, si) WITH(packus_epi16, si) WITH(packus_epi32, si))
    SHOW("shifts", OF(slli_epi16, si, 3) OF(srli_epi32, si, 40) OF(srai_epi32, si, 40) OF(srli_epi64, si, 33)
                   WITH(sllv_epi32, si) WITH(srlv_epi64, si) mix(_mm_slli_si128(a.si128, 5));
                   mix(_mm256_srli_si256(a.si256, 3));)
    SHOW("shuffles", REAL(unpacklo) REAL(unpackhi) ALL(unpacklo_epi) ALL(unpackhi_epi) REAL(shuffle, 2)
                     WITH(shuffle_ps, ps, _MM_SHUFFLE(0, 3, 1, 2)) WITH(shuffle_epi8, si) OF(shuffle_epi32, si, 27)
                     OF(permute_ps, ps, 78) OF(movehdup_ps, ps) mix(_mm_movehl_ps(a.ps128, b.ps128));
                     _MM_TRANSPOSE4_PS(a.ps128, b.ps128, c.ps128, ((__m128 *)&c)[1]); mix(a); mix(c);)
    SHOW("halves", mix(_mm256_extractf128_ps(a.ps256, 1)); mix(_mm256_castpd256_pd128(a.pd256));
                   mix(_mm256_insertf128_ps(a.ps256, b.ps128, 1)); mix(_mm256_permute2f128_ps(a.ps256, b.ps256, 0x83));
                   mix(_mm256_permutevar8x32_ps(a.ps256, b.si256)); mix(_mm256_permute4x64_pd(a.pd256, 45));)
    SHOW("widening", WIDEN(cvtepi8_epi16, si) WIDEN(cvtepu8_epi32, si) WIDEN(cvtepi16_epi32, si) WIDEN(cvtepi32_pd, si))
    SHOW("memory", _mm256_maskstore_ps(table + 3, a.si256, b.ps256); mix(_mm256_loadu_ps(table + 1));
                   mix(_mm_maskload_ps(table, c.si128)); mix(_mm256_broadcast_ss(table + 4));
                   mix(_mm256_i32gather_ps(table, _mm256_srli_epi32(a.si256, 24), 4));)
    SHOW("lists", mix(_mm_set_ps(1, 2, 3, 4.5)); mix(_mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, seed));
                  mix(_mm_set1_epi8(-3)); mix(_mm_add_ss(a.ps128, b.ps128)); mix(_mm_cvtss_si32(a.ps128));)
    SHOW("operators", mix(a.ps256 * b.ps256); mix(a.si128 ^ b.si128); mix((__m256i)a.ps256); mix(a.pd256[2]);)
}
// clang-format on

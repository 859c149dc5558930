// The vector types of <immintrin.h>, with gcc's operators, and what the intrinsics are written with.
#pragma once

template <class T, int Bytes> struct alignas(Bytes) __simt_vector {
    T __lanes[Bytes / sizeof(T)];

    T &operator[](int lane) { return __lanes[lane]; }
    const T &operator[](int lane) const { return __lanes[lane]; }
    template <class U> explicit operator __simt_vector<U, Bytes>() const { return *(__simt_vector<U, Bytes> *)this; }

    // clang-format off
#define __SIMT_OPERATOR(op) \
    __simt_vector &operator op##=(const __simt_vector &other) \
    { \
        for (unsigned i = 0; i < Bytes / sizeof(T); i++) \
            __lanes[i] op##= other[i]; \
        return *this; \
    } \
    __simt_vector operator op(const __simt_vector &other) const { return __simt_vector(*this) op##= other; }
    __SIMT_OPERATOR(+) __SIMT_OPERATOR(-) __SIMT_OPERATOR(*) __SIMT_OPERATOR(/)
    __SIMT_OPERATOR(&) __SIMT_OPERATOR(|) __SIMT_OPERATOR(^)
    // clang-format on
#undef __SIMT_OPERATOR
};

template <int Bytes> using __simt_floats = __simt_vector<float, Bytes>;
template <int Bytes> using __simt_doubles = __simt_vector<double, Bytes>;
template <int Bytes> using __simt_integers = __simt_vector<long long, Bytes>;

typedef __simt_vector<float, 16> __m128;
typedef __simt_vector<double, 16> __m128d;
typedef __simt_vector<long long, 16> __m128i;
typedef __simt_vector<float, 32> __m256;
typedef __simt_vector<double, 32> __m256d;
typedef __simt_vector<long long, 32> __m256i;
typedef __simt_vector<float, 64> __m512;
typedef __simt_vector<double, 64> __m512d;
typedef __simt_vector<long long, 64> __m512i;

#define _MM_SHUFFLE(a, b, c, d) ((a) << 6 | (b) << 4 | (c) << 2 | (d))

// clang-format off
enum { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0 };
enum { _MM_FROUND_TO_NEAREST_INT, _MM_FROUND_TO_NEG_INF, _MM_FROUND_TO_POS_INF, _MM_FROUND_TO_ZERO,
       _MM_FROUND_CUR_DIRECTION, _MM_FROUND_NO_EXC = 8 };
enum { _CMP_EQ_OQ, _CMP_LT_OS,  _CMP_LE_OS,  _CMP_UNORD_Q,  _CMP_NEQ_UQ, _CMP_NLT_US, _CMP_NLE_US, _CMP_ORD_Q,
       _CMP_EQ_UQ, _CMP_NGE_US, _CMP_NGT_US, _CMP_FALSE_OQ, _CMP_NEQ_OQ, _CMP_GE_OS,  _CMP_GT_OS,  _CMP_TRUE_UQ,
       _CMP_EQ_OS, _CMP_LT_OQ,  _CMP_LE_OQ,  _CMP_UNORD_S,  _CMP_NEQ_US, _CMP_NLT_UQ, _CMP_NLE_UQ, _CMP_ORD_S,
       _CMP_EQ_US, _CMP_NGE_UQ, _CMP_NGT_UQ, _CMP_FALSE_OS, _CMP_NEQ_OS, _CMP_GE_OQ,  _CMP_GT_OQ,  _CMP_TRUE_US };
// clang-format on

template <class V, class T, class... Values> V __simt_x86_list(bool is_reversed, Values... values)
{
    static_assert(sizeof...(values) * sizeof(T) == sizeof(V), "there must be one value for each lane");
    const T listed[] = {T(values)...};
    V vector;
    for (unsigned i = 0; i < sizeof...(values); i++)
        ((T *)&vector)[i] = listed[is_reversed ? sizeof...(values) - 1 - i : i];
    return vector;
}

// Each predicate holds for some of the four outcomes.
inline bool __simt_x86_holds(int predicate, double a, double b)
{
    enum { L = 1, E = 2, G = 4, U = 8 };
    const unsigned char outcomes[] = {E,     L,     L | E,     U, L | G | U, E | G | U, G | U, L | E | G,
                                      E | U, L | U, L | E | U, 0, L | G,     E | G,     G,     L | E | G | U};
    return outcomes[predicate & 15] & (a < b ? L : a == b ? E : a > b ? G : U);
}

inline double __simt_x86_round(double x, int mode)
{
    mode &= 7;
    return mode == _MM_FROUND_TO_NEG_INF   ? floor(x)
           : mode == _MM_FROUND_TO_POS_INF ? ceil(x)
           : mode == _MM_FROUND_TO_ZERO    ? trunc(x)
                                           : rint(x);
}

inline int __simt_x86_whole(double x) { return x > -0x1p31 - 1 && x < 0x1p31 ? int(x) : INT32_MIN; }

template <class T> T __simt_x86_saturate(int x)
{
    const int low = T(-1) < 0 ? -(1 << (8 * sizeof(T) - 1)) : 0, high = low + (1 << 8 * sizeof(T)) - 1;
    return x < low ? low : x > high ? high : x;
}

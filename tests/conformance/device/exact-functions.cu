// The math functions whose result is exact give a GPU's bits, at the edges too.
#include "digest.h"

template <class T> __device__ double mantissa_and_exponent(T x)
{
    int exponent;
    T mantissa = frexp(x, &exponent);
    return mantissa + 4.0 * exponent;
}

template <class T> __device__ Bits whole_and_fraction(T x)
{
    T whole, fraction = modf(x, &whole);
    return bits_of(whole) * 3 + bits_of(fraction);
}

template <class T> __device__ Bits remainder_and_quotient(T x, T y)
{
    int quotient;
    T rest = remquo(x, y, &quotient);
    return rest != rest ? 0 : bits_of(rest) + quotient % 8;
}

#define DIGEST_UNARY(name) DIGEST(name, a.f()), DIGEST(name, a.d())
#define DIGEST_BINARY(name) DIGEST(name, a.f(), b.f()), DIGEST(name, a.d(), b.d())

__global__ void all()
{
    DIGEST_UNARY(sqrt);
    DIGEST_UNARY(floor);
    DIGEST_UNARY(ceil);
    DIGEST_UNARY(trunc);
    DIGEST_UNARY(round);
    DIGEST_UNARY(rint);
    DIGEST_UNARY(nearbyint);
    DIGEST_UNARY(lrint);
    DIGEST_UNARY(llrint);
    DIGEST_UNARY(lround);
    DIGEST_UNARY(llround);
    DIGEST_UNARY(logb);
    DIGEST_UNARY(ilogb);
    DIGEST_UNARY(isinf);
    DIGEST_UNARY(isnan);
    DIGEST_UNARY(isfinite);
    DIGEST_UNARY(signbit);
    DIGEST_UNARY(mantissa_and_exponent);
    DIGEST_UNARY(whole_and_fraction);
    DIGEST_BINARY(fmin);
    DIGEST_BINARY(max);
    DIGEST_BINARY(fdim);
    DIGEST_BINARY(fmod);
    DIGEST_BINARY(remainder);
    DIGEST_BINARY(remainder_and_quotient);
    DIGEST_BINARY(copysign);
    DIGEST_BINARY(nextafter);
    DIGEST(scalbnf, a.f(), b.i() % 300);
    DIGEST(ldexp, a.d(), b.i() % 2200);
    DIGEST(__saturatef, a.f());
}

int main()
{
    all<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

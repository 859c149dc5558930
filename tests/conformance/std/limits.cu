// std::numeric_limits and the limit macros, on the host and as the identity of a device reduction.
#include <cfloat>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <limits>

template <class T> __host__ __device__ void integer(const char *name)
{
    using L = std::numeric_limits<T>;
    printf("%s %lld %llu digits %d signed %d\n", name, (long long)L::min(), (unsigned long long)L::max(), L::digits,
           L::is_signed);
}
template <class T> __host__ __device__ void real(const char *name)
{
    using L = std::numeric_limits<T>;
    T nan = L::quiet_NaN();
    printf("%s %g %g %g %g %g\n", name, L::lowest(), L::min(), L::max(), L::epsilon(), -L::infinity());
    printf("  digits %d %d %d integer %d nan %d\n", L::digits, L::digits10, L::max_digits10, L::is_integer, nan != nan);
}

__host__ __device__ void run(const char *where)
{
    printf("%s\n", where);
    integer<int8_t>("int8"), integer<uint16_t>("uint16"), integer<int>("int"), integer<unsigned>("unsigned");
    integer<int64_t>("int64"), integer<size_t>("size_t"), integer<bool>("bool");
    real<float>("float"), real<double>("double");
    printf("%d %u %lld %d %g %g\n", INT_MIN, UINT32_MAX, LLONG_MAX, CHAR_BIT, FLT_MAX, DBL_EPSILON);
}
static_assert(std::numeric_limits<short>::max() == SHRT_MAX, "usable in constant expressions");

template <class T> __global__ void largest(T a, T b, T start = std::numeric_limits<T>::lowest())
{
    T best = a > start ? a : start;
    printf("largest %g from %g\n", double(b > best ? b : best), double(start));
}
__global__ void report()
{
    run("device");
}

int main()
{
    run("host");
    report<<<1, 1>>>();
    cudaDeviceSynchronize();
    largest<<<1, 1>>>(-3.5f, -8.0f);
    cudaDeviceSynchronize();
    largest<short><<<1, 1>>>(-9, -2);
    return cudaDeviceSynchronize();
}

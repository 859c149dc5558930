// 128-bit integers: their conversions, and a seeded sweep of each operator over operands of every length.
#include <cstdio>
#include <limits>

typedef unsigned __int128 Wide;

struct Sweep {
    unsigned long state = 1, digest = 0;
    __host__ __device__ unsigned long next()
    {
        return (state = state * 6364136223846793005 + 1442695040888963407) >> 7;
    }
    __host__ __device__ Wide operand()
    {
        Wide bits = next() % 4 ? Wide(next()) << 71 : ~Wide();
        bits ^= Wide(next() % 3 ? next() : 0) << 14;
        return bits >> next() % 128 | 1;
    }
    __host__ __device__ void note(Wide value) { digest = (digest * 31 + (unsigned long)(value >> 64)) * 31 + value; }
    template <class T> __host__ __device__ void apply(T a, T b)
    {
        int count = next() % 128;
        const T results[] = {
            a + b, a - b, a * b,  a / b,  a % b, a & b,  a | b,   a ^ b,  a << count,       a >> count,     -a,
            ~a,    a < b, a >= b, a == b, !a,    a / 10, a % -7L, 5u - a, T(double(a / 2)), T(float(a / 2))};
        for (T result : results)
            note(result);
    }
};

constexpr unsigned long multiply(unsigned long a, unsigned long b, unsigned long modulus)
{
    return (__uint128_t)a * b % modulus;
}
static_assert(multiply(1ul << 63, 1ul << 63, 1000000007) == 319908071 && sizeof(Wide) == 16 && alignof(Wide) == 16);

__host__ __device__ void run()
{
    Sweep sweep;
    for (int i = 0; i < 2000; i++) {
        Wide a = sweep.operand(), b = sweep.operand();
        sweep.apply(a, b);
        sweep.apply<__int128>(i & 1 ? -a : a, i & 2 ? -b : b);
    }
    for (int i = 0; i < 200; i++) {
        long product;
        unsigned difference;
        unsigned long factor = sweep.operand();
        sweep.note(__builtin_mul_overflow(factor, int(sweep.operand()), &product));
        sweep.note(__builtin_sub_overflow(product >> i % 64, 5, &difference));
        sweep.note(difference);
    }
    __int128 small = -5;
    long sum = 1;
    sum += small++;
    small *= 2.5;
    auto chosen = sum < 0 ? small << 70 : 0;
    printf("%lx %ld %d %g %g %d %d\n", sweep.digest, sum, int(small), double(chosen), sum ? small : 0.5,
           small < Wide(1), int(std::numeric_limits<__int128>::max() >> 120));
}

__global__ void kernel()
{
    run();
}

int main()
{
    run();
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

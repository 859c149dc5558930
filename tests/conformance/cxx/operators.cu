// Overloaded operators as members and free functions, conversion operators, proxies and operators on vector types.
#include <cstdio>
#define HD __host__ __device__

struct Fraction {
    int n, d;
    HD Fraction(int n = 0, int d = 1) : n(n), d(d) {}
    HD Fraction &operator+=(const Fraction &o)
    {
        n = n * o.d + o.n * d;
        d *= o.d;
        return *this;
    }
    HD Fraction operator-() const { return {-n, d}; }
    HD Fraction &operator++()
    {
        n += d;
        return *this;
    }
    HD Fraction operator++(int)
    {
        Fraction old = *this;
        ++*this;
        return old;
    }
    HD explicit operator bool() const { return n != 0; }
    HD explicit operator double() const { return double(n) / d; }
};
HD Fraction operator+(Fraction a, const Fraction &b)
{
    return a += b;
}
HD Fraction operator-(const Fraction &a, const Fraction &b)
{
    return a + -b;
}
HD Fraction operator*(const Fraction &a, const Fraction &b)
{
    return Fraction(a.n * b.n, a.d * b.d);
}
HD bool operator<(const Fraction &a, const Fraction &b)
{
    return a.n * b.d < b.n * a.d;
}

struct Bits {
    unsigned word;
    struct Proxy {
        unsigned &word;
        int bit;
        HD Proxy &operator=(bool on)
        {
            word = (word & ~(1u << bit)) | unsigned(on) << bit;
            return *this;
        }
        HD Proxy &operator=(const Proxy &o) { return *this = bool(o); }
        HD operator bool() const { return word >> bit & 1; }
    };
    HD Proxy operator[](int i) { return {word, i}; }
    HD int operator[](int i) const { return word >> i & 1 ? 100 : -100; }
};
struct Handle {
    Fraction *p;
    HD Fraction *operator->() const { return p; }
    HD Fraction &operator*() const { return *p; }
};
struct Chain {
    Handle h;
    HD Handle operator->() const { return h; }
};
struct Printer {
    HD const Printer &operator<<(const char *s) const
    {
        printf("%s", s);
        return *this;
    }
    HD const Printer &operator<<(Fraction f) const
    {
        printf("%d/%d ", f.n, f.d);
        return *this;
    }
};
HD float2 operator*(float k, float2 v)
{
    return make_float2(k * v.x, k * v.y);
}
HD void operator+=(float2 &a, float2 b)
{
    a.x += b.x;
    a.y += b.y;
}

HD void run(const char *where)
{
    Fraction a(1, 2), b(2, 3);
    Printer() << where << ": " << a + b * 2 << 1 - a << operator*(a, b) << "\n";
    Printer() << a++ << a << ++a << (b += 1).operator-() << "\n"; // << evaluates left to right
    printf("%d %d %d %.2f\n", a < b, !Fraction(), a && b ? 7 : 8, static_cast<double>(a));
    Bits bits = {1};
    bits[4] = bits[2] = true;
    bits[0] = false;
    const Bits &fixed = bits;
    printf("%u %d %d\n", bits.word, bits[4] + bits[2], fixed[4]);
    Chain chain = {{&a}};
    chain->n = 11;
    float2 v = {1, 2};
    v += 0.5f * v;
    printf("%d %.1f %.1f\n", (*chain.h).n, v.x, v.y);
}

__global__ void kernel()
{
    run("device");
}

int main()
{
    run("host");
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

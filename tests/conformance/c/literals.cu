// Number, character and string literals: their types, escapes, separators, raw strings and concatenation.
#include <stdio.h>

#define SIZE(x) (int)sizeof(x)

__host__ __device__ void bytes(const char *s, int n)
{
    for (int i = 0; i < n; i++)
        printf("%02x%c", (unsigned char)s[i], i + 1 < n ? ' ' : '\n');
}

__host__ __device__ void run(const char *where)
{
    printf("%s: %d %d %d %d %d\n", where, 0777, 0XfF, 0b1011, 1'000'000, 0x7f'ff);
    printf("sizes %d %d %d %d %d %d\n", SIZE(2147483647), SIZE(2147483648), SIZE(0x80000000), SIZE(1lu), SIZE(1.f),
           SIZE(1e0));
    printf("signs %d %d %d\n", -2147483648 < 0, -0x80000000 < 0, -1 < 0xFFFFFFFFFF);
    printf("limits %llu %lld\n", 18446744073709551615ULL, -9223372036854775807LL - 1);
    printf("reals %g %g %g %g %g %g\n", .5, 5., 1e+2, 25E-2f, 0x1.8p3, 0x.4p-1f);
    printf("exact %.17g %.9g %.17g %g\n", 0.1 + 0.2, 3.14159265358979f, 1.7976931348623157e308, 09.5);
    printf("rounded once %.9g, negative zero %g\n", 1.00000005960464477539063f, -0.0);
    printf("chars %d %d %d %d %d %d %d %d\n", '\0', '\'', '"', '\\', '\x41', '\101', '\a', '\v');
    const char escapes[] = "\1234\x4"
                           "1\0z\?\t";
    bytes(escapes, SIZE(escapes));
    const char accents[] = "é\u00e9"
                           u8"\u20ac";
    bytes(accents, SIZE(accents));
    printf("%s|%s\n", "not /* a comment */ // either", "k<<<1, 1>>>(threadIdx.x)");
    printf("%s|%s\n", R"(a\n"b")", R"tag(one )"
two)tag");
    printf("%s %c %d %d\n", "spl\
iced",
           "hexdigits"[3],
           SIZE("ab"
                "cd"),
           *"");
    int a = 5, b = 2, c = a++ + b, d = a - -b, e = a / /**/ b;
    printf("tokens %d %d %d %d\n", a, c, d, e);
    printf("words %d %d %d\n", a > 1 and not(b > 2), a xor b, compl a bitand 0xF);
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

// Variadic host functions: default promotions, more arguments than registers, va_copy, structs and va_list forwarding.
#include <stdarg.h>
#include <stdio.h>

struct Pair {
    int a, b;
};

static double total(const char *kinds, ...)
{
    va_list ap;
    va_start(ap, kinds);
    double s = 0;
    for (; *kinds; kinds++) {
        if (*kinds == 'i')
            s += va_arg(ap, int);
        if (*kinds == 'd')
            s += va_arg(ap, double);
        if (*kinds == 'l')
            s += va_arg(ap, long long);
        if (*kinds == 'p')
            s += *va_arg(ap, const int *);
        if (*kinds == 's') {
            Pair p = va_arg(ap, struct Pair);
            s += p.a * p.b;
        }
    }
    va_end(ap);
    return s;
}

static void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
static void note(const char *format, ...)
{
    va_list ap, again;
    va_start(ap, format);
    va_copy(again, ap);
    char cut[8];
    int length = vsnprintf(cut, sizeof cut, format, ap);
    printf("[%d|%s] ", length, cut);
    vfprintf(stdout, format, again);
    putchar('\n');
    va_end(again);
    va_end(ap);
}

__global__ void kernel(float f, short s, unsigned char c, bool b)
{
    printf("device %.2f %d %c %d %lld %5.1e|%-4x|\n", f, s, c, b, 1LL << 35, f * 100, c);
}

int main()
{
    float f = 1.25f;
    short s = -3;
    unsigned char c = 'A';
    int seven = 7;
    Pair p = {6, 7};
    printf("%.2f %.2f\n", total(""), total("diii", f, s, c, true));
    printf("%.2f\n", total("lps", 1LL << 40, &seven, p));
    printf("%.2f\n", total("ididididididididdd", 1, .5, 2, .5, 3, .5, 4, .5, 5, .5, 6, .5, 7, .5, 8, .5, 100.0, f));
    note("plain");
    note("%s=%*d %.*f", "width", 6, s, 3, f);
    int (*print)(const char *, ...) = printf;
    print("through a pointer %g %d\n", f, c);
    kernel<<<1, 1>>>(f, s, c, true);
    return cudaDeviceSynchronize();
}

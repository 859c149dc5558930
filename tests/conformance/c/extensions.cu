// Declarators, bit-fields, variable-length arrays, and the extensions of gcc.
#include <cstdio>
typedef struct {
    int a;
    union {
        float f;
        int i;
    };
    struct {
        char c[4];
    } n;
} T, *PT;
typedef int (*Fn)(int);
static int inc(int x)
{
    return x + 1;
}
static Fn tab[] = {inc, &inc};
int (*get(int i))(int)
{
    return tab[i];
}
enum { A, B = 5, C };
enum Color : unsigned char { R = 1, G = 2 };
struct Bits {
    unsigned a : 3, : 0, b : 5;
    int c : 4;
};
void mat(int n, int m, float a[][3], const float (*b)[3])
{
    printf("%f\n", a[1][1] + b[0][2]);
}
void vla(int n)
{
    int a[n][n];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            a[i][j] = i * j;
    printf("%d %zu\n", a[n - 1][n - 1], sizeof a);
    double z[n] = {0};
    printf("%f\n", z[n - 1]);
}
struct stat_ {
    int x;
};
int stat_(struct stat_ *s)
{
    return s->x;
}
int main(int argc, char *argv[])
{
    T t = {1, {2.0f}, {"abc"}};
    PT p = &t;
    printf("%d %f %s %d\n", p->a, p->f, t.n.c, get(1)(2));
    Bits b = {7, 31, -3};
    b.a++;
    printf("%d %d %d %d %zu\n", b.a, b.b, b.c, b.a - 1 < 0, sizeof b);
    float a[2][3] = {1, 2, 3, 4, 5};
    mat(2, 3, a, a);
    vla(3);
    register int r = 2;
    char *s = "x";
    long unsigned int long q = -1;
    printf("%llu %d %c\n", q, r, *s);
    struct stat_ st = {4};
    printf("%d\n", stat_(&st));
    int i = 0;
again:
    switch (i++) {
    case 0: goto again;
    case 1 ... 3: {
        int k = i;
        printf("%d\n", k);
    }
    default:;
    }
    do
        i--;
    while (i);
    int(x) = 3, (y), *(z) = &x;
    y = ({
        int w = 2;
        w *x;
    });
    printf("%d %d\n", y, *z);
    unsigned(u) = 1;
    (void)u;
    int(x + 1);
    printf("%d\n", x ?: 7);
    const int n = sizeof(a) / sizeof(*a);
    int arr[n] = {[0] = 1, [1] = 2};
    printf("%d %d\n", arr[1], 2 [a[0]] > 1);
    float(*h)[3] = new float[2][3]();
    int **pp = new int *[2];
    delete[] h;
    delete[] pp;
    int *cl = &x;
    printf("%d %zu\n", *cl, __builtin_offsetof(T, n.c[2]));
    if (int v = x - 3)
        puts("no");
    else
        printf("%d\n", v);
    while (int v = x--)
        printf("%d", v);
    for (int i = 0, j = 3; i < j; i++, j--)
        ;
}

// Declarators: pointers to arrays, abstract declarators, qualifiers, specifier order and shadowed typedef names.
#include <stdio.h>

typedef int Row[3], *IntPtr, Cell;
typedef struct Node Node;
struct Node {
    int value;
    Node *next;
};
long unsigned typedef int Wide;

__host__ __device__ int sum_rows(int (*)[3], int);
__host__ __device__ int sum_rows(int m[][3], const int n)
{
    int s = 0;
    for (Row *r = m, *end = m + n; r != end; r++)
        s = s * 10 + (*r)[0] + r[0][2];
    return s;
}
__host__ __device__ int (*last_row(int (*m)[3], int n))[3]
{
    return &m[n - 1];
}
__host__ __device__ static inline int decayed(int a[100])
{
    return sizeof(a) == sizeof(int *) ? *++a : -1;
}

__host__ __device__ int shadow(int n)
{
    Cell a = n;
    {
        int Cell = 6;
        a = Cell * a;
        a += (Cell)-1;
    }
    Cell *p = &a;
    return *p + (Cell)-1.5;
}

__host__ __device__ void run(const char *where)
{
    int m[2][3] = {{1, 2, 3}, {4, 5, 6}}, *p = m[1], (*q)[3] = m, *ptrs[3] = {p, p + 2, *q}, (n) = 2;
    printf("%s: %d %d %d %d\n", where, sum_rows(m, n), (*last_row(m, n))[1], q[1][2], *ptrs[1]);
    printf("sizes %d %d %d %d %d\n", (int)sizeof m, (int)sizeof *m, (int)sizeof ptrs, (int)sizeof q, (int)sizeof *q);
    printf("abstract %d %d %d %d\n", (int)sizeof(int *[4]), (int)sizeof(int(*)[4]), (int)sizeof(char[2][5]),
           (int)sizeof(short (*[3])(void)));
    const IntPtr fixed = p; // the pointer is const, not the int
    *fixed = 40;
    int const *volatile const *pp = ptrs;
    printf("qualified %d %d\n", **pp, pp[2][1]);
    int long signed long big = 1LL << 40;
    Wide w = -1;
    short unsigned const us = 65535;
    printf("specifiers %lld %lu %d\n", big, w >> 60, us + 1);
    Node c = {3, 0}, b = {2, &c}, a = {1, &b};
    printf("list %d reversed %d decay %d shadow %d\n", a.next->next->value, 2 [m[0]], decayed(m[0]), shadow(7));
    printf("steps %d %d\n", (int)((char *)(&m + 1) - (char *)&m), (int)(&m[1][2] - m[1]));
}

__global__ void kernel(void)
{
    run("device");
}

int main(void)
{
    run("host");
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

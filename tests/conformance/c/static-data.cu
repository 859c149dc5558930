// Static data: addresses within it, sparse and huge tables, and values that are computed when the program starts.
#include <math.h>
#include <stdio.h>
#include <string.h>

struct Link {
    const char *name;
    struct Link *next;
    int (*measure)(const char *);
};
static int length(const char *text)
{
    return (int)strlen(text);
}
extern struct Link second;
struct Link first = {"first" + 1, &second, length}, second = {"second", &first, 0};

int table[2][3] = {{1}, {-4, 'a', (int)2.9}}, *middle = &table[1][1], *past = table[1] + 3;
const char *const names[] = {"zero", "one", names[0]};
char exact[4] = "abc", padded[2][6] = {"ab", {'c'}};
float zeros[1 << 24] = {0}, sparse[1 << 24] = {1, 2};
const double limits[] = {-INFINITY, NAN, 1e-310, -0.0, sqrt(2.0)};
union {
    char small;
    double large;
} mixed = {'m'};
struct {
    int a, b;
    float c;
} designated = {.b = 2, .c = 3};
int computed = length("four") + *middle, offset = (int)(size_t) & ((struct Link *)0)->measure;

__device__ int counts[4] = {1, 2, 3}, *cursor = counts + 2;
__constant__ const char *greeting = "hello";
static const float weights[] = {0.25f, 0.75f};
const int depth = sizeof table / sizeof table[0];

__device__ int next_ticket()
{
    static int ticket = 40;
    static const short steps[] = {1, 10};
    return ticket += steps[ticket & 1];
}

__global__ void kernel()
{
    next_ticket();
    printf("%d %d %s %d %d\n", *cursor, cursor[1], greeting, depth, next_ticket());
}

static double trace(int n)
{
    double matrix[n][n + 1], sum = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= n; j++)
            matrix[i][j] = i * 10 + j;
    for (int i = 0; i < n; i++) {
        int cleared[i + 1] = {};
        sum += matrix[i][i] + cleared[i];
    }
    return sum + sizeof matrix + sizeof matrix[0] / 1000.0;
}

int main()
{
    printf("%s %s %d %d\n", first.name, first.next->next->next->name, first.measure("abc"), !second.measure);
    printf("%d %d %d %s %s %s %d\n", *middle, past[-1], table[0][2], names[2], exact, padded[1], padded[0][5]);
    printf("%g %g %g %g\n", zeros[77], sparse[1], sparse[(1 << 24) - 1], weights[1]);
    printf("%g %g %g %g %.17g\n", limits[0], limits[1], limits[2], limits[3], limits[4]);
    printf("%c %d %d %g %d %d %.3f\n", mixed.small, designated.a, designated.b, designated.c, computed, offset,
           trace(3));
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

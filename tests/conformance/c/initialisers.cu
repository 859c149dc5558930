// Initialisers: brace elision, zero filling, deduced bounds, strings, designators and globals computed at start-up.
#include <stdio.h>

struct Point {
    int x, y;
};
struct Shape {
    char name[6];
    Point corner[2];
    float weight;
};
union Word {
    unsigned short half[2];
    unsigned whole;
};

const int count = 3;
int table[count + 2] = {
    4,
    5,
    6,
};
int *middle = &table[2];
int square(int v)
{
    return v * v;
}
int computed = square(*middle) + count, later = computed + 1;
static const char *const names[] = {"zero", "one", "two"};
__device__ Shape device_shapes[] = {{"box", {{1, 2}, {3, 4}}, 0.5f}, "line", 5, 6, 7};
__constant__ short weights[2][3] = {{1}, {2, 3}};

__host__ __device__ void show(const Shape *s)
{
    printf("%s (%d,%d) (%d,%d) %.1f\n", s->name, s->corner[0].x, s->corner[0].y, s->corner[1].x, s->corner[1].y,
           s->weight);
}

__host__ __device__ void run(const char *where, int n)
{
    int flat[][3] = {1, 2, 3, n}, empty[4] = {}, scalar = {n + 1};
    printf("%s: %d rows, %d %d %d %d\n", where, (int)(sizeof flat / sizeof *flat), flat[1][0], flat[1][2], empty[3],
           scalar);
    char exact[] = "abc", padded[8] = "ab", letters[] = {'x', 'y'}, grid[2][4] = {"no", "yes"};
    printf("%d %d %d %s\n", (int)sizeof exact, padded[7], (int)sizeof letters, grid[1]);
    Point p = {.x = n, .y = -n}, only_y = {.y = 2};
    Shape a = {"tri", {p, only_y}}, b = a;
    b.corner[1].x = 77;
    b.name[0] = 'T';
    show(&a);
    show(&b);
    Word w = {{7}};
    printf("union %d %d\n", w.half[0], w.half[1]);
    for (int i = 0; i < 3; i++) {
        int fresh[4] = {i}; // zero filled again on every pass
        fresh[3] += 5;
        fresh[i] += 1;
        printf("pass %d %d %d %d\n", fresh[0], fresh[1], fresh[2], fresh[3]);
    }
}

__global__ void kernel(int n)
{
    run("device", n);
    for (unsigned i = 0; i < sizeof device_shapes / sizeof(Shape); i++)
        show(device_shapes + i);
    printf("weights %d %d %d %d\n", weights[0][0], weights[0][1], weights[1][1], weights[1][2]);
}

int main()
{
    printf("globals %d %d %d %d %s\n", table[4], *middle, computed, later, names[2]);
    run("host", 9);
    kernel<<<1, 1>>>(11);
    return cudaDeviceSynchronize();
}

// Unscoped enums: implicit values, constant expressions, large values, scope, and use as bounds and labels.
#include <stdio.h>

enum Colour {
    RED,
    GREEN = 5,
    BLUE,
    ALIAS = GREEN,
    AFTER_ALIAS,
};
enum { NEGATIVE = -2, MINUS_ONE, ZERO, WIDTH = sizeof(int) * 2, LETTER = 'a' + WIDTH };
typedef enum { READ = 1 << 0, WRITE = 1 << 1, RUN = 1 << 2, ALL = READ | WRITE | RUN } Access;
enum Huge { SMALL = 1, LARGE = 0x100000000LL };
enum Top { TOP_BIT = 0x80000000 };
struct Machine {
    enum State { IDLE, BUSY, DONE, STATES } state;
    int visits[STATES];
};

__host__ __device__ const char *name(enum Colour c)
{
    switch (c) {
    case RED: return "red";
    case GREEN: return "green";
    case GREEN + 1: return "blue";
    }
    return "other";
}

__host__ __device__ void run(const char *where, Colour c, Access a)
{
    printf("%s: %d %d %d %d %d %d\n", where, BLUE, AFTER_ALIAS, MINUS_ONE, ZERO, WIDTH, LETTER);
    printf("%s %s %s\n", name(c), name((Colour)(c + 1)), name(Colour(2)));
    printf("access %d %d %d\n", a & WRITE, ALL & ~a, (Access)(a | WRITE) == ALL);
    printf("sizes %d %d %d, %lld %u\n", (int)sizeof(Colour), (int)sizeof(Huge), (int)sizeof SMALL,
           (long long)LARGE + SMALL, TOP_BIT >> 4);
    printf("promoted %d %d\n", c - 10 < 0, TOP_BIT > 0);
    int row[WIDTH] = {};
    {
        enum { WIDTH = WIDTH + 1, RED }; // the initialiser still sees the outer WIDTH
        printf("inner %d %d %d\n", WIDTH, RED, (int)(sizeof row / sizeof row[0]));
    }
    Machine m = {Machine::IDLE, {}};
    for (int i = 0; i < 8; i++) {
        m.visits[m.state]++;
        m.state = (Machine::State)((m.state + 1) % Machine::STATES);
    }
    printf("visits %d %d %d, outer %d\n", m.visits[0], m.visits[m.BUSY], m.visits[Machine::DONE], RED);
}

__global__ void kernel(Colour c, Access a)
{
    run("device", c, a);
}

int main()
{
    run("host", ALIAS, (Access)(READ | RUN));
    kernel<<<1, 1>>>(RED, WRITE);
    return cudaDeviceSynchronize();
}

// Jumps of every kind, on both sides: nested cases, ranges, jumps into dead code, and statement expressions.
#include <stdio.h>
#define BOTH __host__ __device__

BOTH int duff(int count)
{
    int sum = 0, rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { sum += 1000;
        case 3: sum += 100;
        case 2: sum += 10;
        case 1: sum += 1;
        } while (--rounds > 0);
    }
    return sum;
}

BOTH int classify(long long value)
{
    switch (value) {
        int shared_by_cases;
    default: shared_by_cases = -1; return shared_by_cases;
    case -5 ... - 1: return 1;
    case 0:
    case 1: {
        if (value)
            break;
    }
    case 1LL << 40: shared_by_cases = 2; return shared_by_cases;
    }
    return 3;
}

BOTH int into_dead_code(int n)
{
    if (n)
        goto inside;
    if (0) {
    inside:
        return 7;
    }
    goto skip;
    int late;
skip:
    late = 9;
    while (0) {
    again:
        late *= 2;
    }
    if (late < 50)
        goto again;
    return late;
}

BOTH int loops(int n)
{
    int trace = 0;
    for (int i = 0; i < n; i++) {
        switch (i % 3) {
        case 0: continue;
        case 1: break;
        default: trace += 100;
        }
        do {
            if (i == 4)
                continue;
            if (i == 5)
                break;
            trace += 1;
        } while (0);
        trace += ({
            if (i == 7)
                break;
            i * 1000;
        });
    }
    do
        if (n-- % 2)
            continue;
    while (n > 3);
    for (;;)
        if (++n == 10)
            break;
    while (int left = 12 - n++)
        trace += left;
    return trace + n;
}

BOTH int counted(int *calls, int value)
{
    ++*calls;
    return value;
}

BOTH void run(const char *side)
{
    printf("%s %d %d %d\n", side, duff(1), duff(4), duff(7));
    printf("%d %d %d %d %d\n", classify(-3), classify(0), classify(1), classify(1LL << 40), classify(8));
    printf("%d %d %d\n", into_dead_code(0), into_dead_code(1), loops(9));
    int calls = 0, zero = 0, *null = 0, a = 1, b = 2;
    int tests = (counted(&calls, 0) && counted(&calls, 1)) + 2 * (counted(&calls, 5) || counted(&calls, 1));
    int guarded = (null && *null) + (zero ? 10 / zero : 3) + (zero != 0 && 10 % zero) + (counted(&calls, 4) ?: 9);
    (zero ? a : b) = 20;
    (a++, b) += 5;
    ++(a += 2);
    printf("%d %d %d %d %d\n", tests, guarded, calls, a, b);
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

/* The atomics that emitted code does not do by itself. */
#include "runtime/cpu/run.h"

#include <sched.h>
#include <stdbool.h>

enum { SPINS_BEFORE_YIELD = 100 };

/* The operations that a CPU has no instruction for. Signed values come sign-extended. */
static unsigned long combine(int operation, unsigned long old, unsigned long value)
{
    switch (operation) {
    case SIMT_ATOMIC_MIN: return value < old ? value : old;
    case SIMT_ATOMIC_MAX: return value > old ? value : old;
    case SIMT_ATOMIC_SIGNED_MIN: return (long)value < (long)old ? value : old;
    case SIMT_ATOMIC_SIGNED_MAX: return (long)value > (long)old ? value : old;
    case SIMT_ATOMIC_AND: return old & value;
    case SIMT_ATOMIC_OR: return old | value;
    case SIMT_ATOMIC_XOR: return old ^ value;
    case SIMT_ATOMIC_INC: return old >= value ? 0 : old + 1;
    default: return old == 0 || old > value ? value : old - 1;
    }
}

/* Replaces `old` at `address` by `replacement`, an expression in `old`, and returns it. */
#define UPDATE(T, replacement) \
    T old, new; \
    __atomic_load((T *)address, &old, __ATOMIC_RELAXED); \
    do \
        new = (replacement); \
    while (!__atomic_compare_exchange((T *)address, &old, &new, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)); \
    return old

/* Sign extension keeps the order of unsigned numbers too, so `combine` serves both widths. */
#define DEFINE_INTEGER_ATOMIC(name, T, Signed) \
    T name(void *address, int operation, T value) \
    { \
        if (operation == SIMT_ATOMIC_ADD) \
            return __atomic_fetch_add((T *)address, value, __ATOMIC_SEQ_CST); \
        if (operation == SIMT_ATOMIC_EXCHANGE) \
            return __atomic_exchange_n((T *)address, value, __ATOMIC_SEQ_CST); \
        UPDATE(T, (T)combine(operation, (Signed)old, (Signed)value)); \
    }

DEFINE_INTEGER_ATOMIC(simt_atomic_32, unsigned, int)
DEFINE_INTEGER_ATOMIC(simt_atomic_64, unsigned long, long)

float simt_atomic_add_float(void *address, float value)
{
    UPDATE(float, old + value);
}

double simt_atomic_add_double(void *address, double value)
{
    UPDATE(double, old + value);
}

/* A worker that faults keeps its lock, and ends the launch. */
void simt_settle_sums(const simt_context *context, simt_sum_queue *queues, int stripe)
{
    SimtRun *run = context->worker->run;
    simt_sum_queue *queue = &queues[stripe];
    unsigned count = queue->count;
    queue->count = 0;
    if (!count)
        return;
    for (int tries = 0; atomic_exchange(&run->stripes[stripe].is_locked, true); tries++) {
        if (run->error)
            return;
        if (tries > SPINS_BEFORE_YIELD)
            sched_yield();
    }
    for (unsigned i = 0; i < count; i++)
        if (queue->sums[i].is_double)
            *(double *)queue->sums[i].address += queue->sums[i].value;
        else
            *(float *)queue->sums[i].address += (float)queue->sums[i].value;
    atomic_store_explicit(&run->stripes[stripe].is_locked, false, memory_order_release);
}

unsigned simt_atomic_cas_16(void *address, unsigned expected, unsigned value)
{
    return __sync_val_compare_and_swap((unsigned short *)address, expected, value);
}

unsigned simt_atomic_cas_32(void *address, unsigned expected, unsigned value)
{
    return __sync_val_compare_and_swap((unsigned *)address, expected, value);
}

unsigned long simt_atomic_cas_64(void *address, unsigned long expected, unsigned long value)
{
    return __sync_val_compare_and_swap((unsigned long *)address, expected, value);
}

void simt_fence(void)
{
    __sync_synchronize();
}

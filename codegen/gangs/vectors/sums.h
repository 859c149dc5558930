/* Atomic sums that wait until a range of blocks ends: see ../tallies.h. */
#ifndef SIMTCC_CODEGEN_GANGS_VECTORS_SUMS_H
#define SIMTCC_CODEGEN_GANGS_VECTORS_SUMS_H

enum { SIMT_TALLIES = 1024 };

typedef struct {
    unsigned *address, sum;
} simt_tally;

SIMT_INLINE void simt_settle(const simt_tally *tally)
{
    if (tally->sum)
        __sync_fetch_and_add(tally->address, tally->sum);
}

SIMT_INLINE void simt_count(int may_delay, simt_tally *tallies, unsigned *address, unsigned value)
{
    simt_tally *tally = &tallies[(unsigned long)address / sizeof *address % SIMT_TALLIES];
    if (simt_usually(tally->address == address)) {
        tally->sum += value;
    } else if (may_delay) {
        simt_settle(tally);
        *tally = (simt_tally){address, value};
    } else {
        __sync_fetch_and_add(address, value);
    }
}

SIMT_INLINE void simt_queue_sum(const simt_context *context, simt_sum_queue *queues, void *address, double value,
                                int is_double)
{
    int stripe = (int)((unsigned long)address / 4096 % SIMT_STRIPES);
    simt_sum_queue *queue = &queues[stripe];
    queue->sums[queue->count] = (__typeof__(queue->sums[0])){address, value, is_double};
    if (simt_rarely(++queue->count == SIMT_QUEUED_SUMS))
        simt_settle_sums(context, queues, stripe);
}

#endif

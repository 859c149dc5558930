/* Copies and fills. The pool shares a large one, and with it the cost of first touching the pages. */
#include "runtime/cpu/cpu.h"

#include "runtime/cpu/pool.h"
#include "runtime/state.h"

#include <stdint.h>
#include <string.h>

enum { PIECE_BYTES = 2 << 20 };

typedef struct {
    const SimtTransfer *transfer;
    atomic_size_t next;
} SharedRow;

static void transfer_span(const SimtTransfer *transfer, size_t row, size_t offset, size_t size)
{
    char *to = (char *)transfer->destination + row * transfer->destination_pitch + offset;
    if (transfer->source)
        memmove(to, (const char *)transfer->source + row * transfer->source_pitch + offset, size);
    else
        memset(to, transfer->byte, size);
}

static void transfer_pieces(void *data, unsigned thread)
{
    (void)thread;
    SharedRow *row = data;
    for (size_t offset; (offset = atomic_fetch_add(&row->next, PIECE_BYTES)) < row->transfer->width;)
        transfer_span(row->transfer, 0, offset, simt_min(PIECE_BYTES, row->transfer->width - offset));
}

static bool is_worth_sharing(const SimtTransfer *transfer)
{
    uintptr_t to = (uintptr_t)transfer->destination, from = (uintptr_t)transfer->source;
    bool overlaps = from && simt_max(to, from) - simt_min(to, from) < transfer->width;
    return transfer->height == 1 && transfer->width >= 2 * PIECE_BYTES && !overlaps;
}

void simt_cpu_transfer(const SimtTransfer *transfer)
{
    if (is_worth_sharing(transfer)) {
        simt_lock(SIMT_LOCK_POOL);
        simt_pool_run(transfer_pieces, &(SharedRow){transfer, 0}, transfer->width / PIECE_BYTES);
        simt_unlock(SIMT_LOCK_POOL);
        return;
    }
    for (size_t row = 0; row < transfer->height; row++)
        transfer_span(transfer, row, 0, transfer->width);
}

/* Device printf. Its output is the same in every schedule and on any number of workers: it is ordered by block, then
 * by the barriers passed, then by warp. Within a warp, lanes that come to the same format print together, as they do
 * in lockstep. */
#include "runtime/cpu/output.h"

#include "runtime/state.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Beyond this, output is written early, where a GPU would drop it. */
enum { MOST_BUFFERED_BYTES = 128 << 20 };

typedef struct {
    unsigned long block;
    unsigned phase, thread, warp_size;
    unsigned format; /* a hash of its text, since its address depends on the build */
    unsigned length;
    size_t offset; /* in `printed` */
} Record;

typedef struct {
    char *bytes;
    size_t size, capacity;
} Buffer;

static Record *records;
static size_t record_count, record_capacity;
static Buffer printed, ordered;
static atomic_bool has_records, has_ordered;

static void append(Buffer *buffer, const char *bytes, size_t size)
{
    buffer->bytes = simt_reserve(buffer->bytes, &buffer->capacity, buffer->size + size, 1);
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
}

static int compare_records(const void *left, const void *right)
{
    const Record *a = left, *b = right;
    if (a->block != b->block)
        return a->block < b->block ? -1 : 1;
    if (a->phase != b->phase)
        return a->phase < b->phase ? -1 : 1;
    if (a->thread != b->thread)
        return a->thread < b->thread ? -1 : 1;
    return a->offset < b->offset ? -1 : a->offset > b->offset;
}

static bool is_same_warp(const Record *a, const Record *b)
{
    return a->block == b->block && a->phase == b->phase && a->thread / SIMT_WARP_SIZE == b->thread / SIMT_WARP_SIZE;
}

typedef struct {
    const Record *next;
    size_t left;
} Lane;

static bool is_one_behind(const Lane *lane, const Lane *other)
{
    return lane->left > 1 && lane->next[0].format != other->next->format && lane->next[1].format == other->next->format;
}

/* The lane with the most left to print leads: the others have skipped a branch or left a loop, and wait for it. Where a
 * whole warp is split between two arms, an H100 runs the smaller group first, or else that of the last lane. */
static const Lane *choose_leader(const Lane *lanes, unsigned count)
{
    const Lane *leader = lanes, *last = &lanes[count - 1], *other = NULL;
    for (const Lane *lane = lanes; lane <= last; lane++)
        if (lane->left > leader->left || (lane->left == leader->left && is_one_behind(lane, leader)))
            leader = lane;
    if (count < leader->next->warp_size)
        return leader;
    unsigned with_last = 0;
    for (const Lane *lane = lanes; lane <= last; lane++) {
        if (lane->left != leader->left)
            return leader;
        if (lane->next->format == last->next->format)
            with_last++;
        else if (other && lane->next->format != other->next->format)
            return leader;
        else
            other = lane;
    }
    return other && 2 * with_last > count ? other : last;
}

/* Orders the sorted records of the warp that starts at `first`, and gives their end. */
static const Record *order_warp(const Record *first, const Record *end)
{
    Lane lanes[SIMT_WARP_SIZE];
    unsigned count = 0;
    const Record *record = first;
    for (; record < end && is_same_warp(record, first); record++) {
        if (record == first || record->thread != record[-1].thread) {
            lanes[count].next = record;
            lanes[count++].left = 0;
        }
        lanes[count - 1].left++;
    }
    for (size_t left = record - first; left;) {
        unsigned format = choose_leader(lanes, count)->next->format;
        for (unsigned i = 0; i < count; i++)
            if (lanes[i].left && lanes[i].next->format == format) {
                append(&ordered, printed.bytes + lanes[i].next->offset, lanes[i].next->length);
                lanes[i].next++;
                lanes[i].left--;
                left--;
            }
    }
    return record;
}

static void write_ordered(void)
{
    fwrite(ordered.bytes, 1, ordered.size, stdout);
    if (simt_is_embedded()) /* the host has a buffer of its own */
        fflush(stdout);
    ordered.size = 0;
    has_ordered = false;
}

static void order_records(void)
{
    qsort(records, record_count, sizeof *records, compare_records);
    for (const Record *record = records; record < records + record_count;)
        record = order_warp(record, records + record_count);
    record_count = printed.size = 0;
    has_records = false;
    has_ordered = true;
    if (ordered.size > MOST_BUFFERED_BYTES / 2)
        write_ordered();
}

void simt_output_end_launch(void)
{
    if (!has_records)
        return;
    simt_lock(SIMT_LOCK_OUTPUT);
    order_records();
    simt_unlock(SIMT_LOCK_OUTPUT);
}

void simt_output_flush(void)
{
    if (!has_ordered)
        return;
    simt_lock(SIMT_LOCK_OUTPUT);
    write_ordered();
    simt_unlock(SIMT_LOCK_OUTPUT);
}

void simt_flush_output(void)
{
    simt_output_end_launch();
    simt_output_flush();
}

static void warn_of_lost_output(void)
{
    if (has_ordered)
        fputs("simtcc: warning: the output of a kernel's printf is lost, as on a GPU, because the program ended "
              "without synchronizing with the device\n",
              stderr);
}

static void leave_output_to_parent(void)
{
    ordered.size = 0;
    has_ordered = false;
}

static void watch_process(void)
{
    atexit(warn_of_lost_output);
    pthread_atfork(NULL, NULL, leave_output_to_parent);
}

static void add_record(const simt_thread *thread, const char *format, const char *text, unsigned length)
{
    Record record = {.block = simt_linear_index(thread->block_idx, thread->context->grid_dim),
                     .phase = thread->phase,
                     .thread = simt_linear_index(thread->thread_idx, thread->context->block_dim),
                     .length = length};
    record.warp_size = simt_min(SIMT_WARP_SIZE, thread->context->thread_count - (record.thread & -SIMT_WARP_SIZE));
    for (; *format; format++)
        record.format = record.format * 16777619 + (unsigned char)*format;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_process);

    simt_lock(SIMT_LOCK_OUTPUT);
    record.offset = printed.size;
    append(&printed, text, length);
    records = simt_reserve(records, &record_capacity, record_count + 1, sizeof *records);
    records[record_count++] = record;
    has_records = true;
    if (printed.size + record_count * sizeof *records > MOST_BUFFERED_BYTES)
        order_records();
    simt_unlock(SIMT_LOCK_OUTPUT);
}

static int count_arguments(const char *format)
{
    int count = 0;
    while ((format = strchr(format, '%'))) {
        for (format++; *format && strchr("-+ #0123456789.*hlLzjt", *format); format++)
            count += *format == '*';
        if (*format)
            count += *format++ != '%';
    }
    return count;
}

/* The text is made before any lock is taken, because a bad pointer among the arguments ends the launch there. */
int simt_printf(const simt_thread *thread, const char *format, ...)
{
    if (!format)
        return -1;
    char small[512], *text = small;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(small, sizeof small, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof small) {
        va_start(arguments, format);
        length = vasprintf(&text, format, arguments);
        va_end(arguments);
    }
    if (length < 0)
        return -2;
    if (length)
        add_record(thread, format, text, length);
    if (text != small)
        free(text);
    return count_arguments(format);
}

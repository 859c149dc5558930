#include "runtime/check/written.h"

#include <string.h>
#include <sys/single_threaded.h>

static bool bit_of(const SimtObject *object, size_t offset)
{
    return object->written[offset / 8] >> offset % 8 & 1;
}

/* Managed memory starts as zeros, and libraries write it unseen: anything else in a word must have been written. */
bool simt_written_byte(const SimtObject *object, size_t offset)
{
    if (!object->written || bit_of(object, offset))
        return true;
    if (object->kind != SIMT_OBJECT_MANAGED)
        return false;
    for (size_t at = offset / 8 * 8; at < offset / 8 * 8 + 8 && at < object->size; at++)
        if (*simt_object_bytes(object, at) && !bit_of(object, at))
            return true;
    return false;
}

static bool starts_written_word(const SimtObject *object, size_t offset, size_t end)
{
    return offset % 8 == 0 && end - offset >= 8 && object->written[offset / 8] == 0xff;
}

size_t simt_written_count(const SimtObject *object, size_t offset, size_t size)
{
    if (!object->written)
        return size;
    size_t count = 0;
    for (size_t at = offset, end = offset + size; at < end;) {
        if (starts_written_word(object, at, end)) {
            count += 8;
            at += 8;
        } else {
            count += simt_written_byte(object, at++);
        }
    }
    return count;
}

static void set_bits(const SimtObject *object, size_t offset, size_t size, bool is_written)
{
    unsigned char *bits = &object->written[offset / 8], mask = ((1U << size) - 1) << offset % 8;
    if (!is_written)
        *bits &= ~mask;
    else if (object->kind != SIMT_OBJECT_MANAGED || __libc_single_threaded)
        *bits |= mask;
    else if (~*bits & mask)
        __atomic_fetch_or(bits, mask, __ATOMIC_RELAXED);
}

void simt_written_set(SimtObject *object, size_t offset, size_t size, bool is_written)
{
    if (!object->written)
        return;
    if (!is_written)
        object->is_all_written = false;
    size_t head = size < 8 - offset % 8 ? size : 8 - offset % 8;
    set_bits(object, offset, head, is_written);
    if (head == size)
        return;
    size_t rest = size - head;
    memset(&object->written[(offset + head) / 8], is_written ? 0xff : 0, rest / 8);
    set_bits(object, offset + size - rest % 8, rest % 8, is_written);
}

void simt_written_assume(SimtObject *object)
{
    if (!object->is_all_written)
        simt_written_set(object, 0, object->size, true);
    object->is_all_written = true;
}

void simt_written_copy(SimtObject *to, size_t to_offset, const SimtObject *from, size_t from_offset, size_t size)
{
    if (!to->written)
        return;
    size_t count = simt_written_count(from, from_offset, size);
    if (count == 0 || count == size) {
        simt_written_set(to, to_offset, size, count != 0);
        return;
    }
    bool goes_back = to == from && to_offset > from_offset;
    for (size_t i = 0; i < size; i++) {
        size_t at = goes_back ? size - 1 - i : i;
        simt_written_set(to, to_offset + at, 1, simt_written_byte(from, from_offset + at));
    }
}

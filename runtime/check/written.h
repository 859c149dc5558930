/* Which bytes of a shared or global object have been written. */
#ifndef SIMTCC_RUNTIME_CHECK_WRITTEN_H
#define SIMTCC_RUNTIME_CHECK_WRITTEN_H

#include "runtime/check/objects.h"

bool simt_written_byte(const SimtObject *object, size_t offset);
size_t simt_written_count(const SimtObject *object, size_t offset, size_t size);
/* Several host threads may mark neighbouring bytes of managed memory at once. */
void simt_written_set(SimtObject *object, size_t offset, size_t size, bool is_written);
/* All of it. Doing so again costs nothing, until a byte has been marked as not written. */
void simt_written_assume(SimtObject *object);
/* The two ranges may overlap. */
void simt_written_copy(SimtObject *to, size_t to_offset, const SimtObject *from, size_t from_offset, size_t size);

static inline bool simt_written_all(const SimtObject *object, size_t offset, size_t size)
{
    if (!object->written)
        return true;
    if (size <= 8) {
        const unsigned char *bits = object->written + offset / 8;
        unsigned wanted = ((1U << size) - 1) << offset % 8;
        if (((bits[0] | bits[1] << 8) & wanted) == wanted)
            return true;
    }
    return simt_written_count(object, offset, size) == size;
}

#endif

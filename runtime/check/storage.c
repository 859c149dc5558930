#include "runtime/check/storage.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGE_SHADOW = 2 << 20 };

void *simt_storage_require(void *memory)
{
    if (!memory) {
        fflush(NULL);
        fputs("simtcc: error: --check ran out of memory; try a smaller input\n", stderr);
        _exit(EXIT_FAILURE);
    }
    return memory;
}

void *simt_storage_zeroed(size_t size)
{
    return simt_storage_require(calloc(1, size ? size : 1));
}

void *simt_storage_reserve(void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (count <= *capacity)
        return items;
    *capacity = 2 * count + 2;
    return simt_storage_require(realloc(items, *capacity * item_size));
}

void *simt_shadow_create(size_t size)
{
    if (size < LARGE_SHADOW)
        return simt_storage_zeroed(size);
    void *shadow = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return simt_storage_require(shadow == MAP_FAILED ? NULL : shadow);
}

void simt_shadow_destroy(void *shadow, size_t size)
{
    if (size < LARGE_SHADOW)
        free(shadow);
    else if (shadow)
        munmap(shadow, size);
}

#include "runtime/check/shadows.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/system.h"

enum { LARGE_SHADOW = 2 << 20 };

void *simt_shadow_create(size_t size)
{
    if (size < LARGE_SHADOW)
        return simt_allocate_zeroed(size);
    void *shadow = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (shadow != MAP_FAILED)
        return shadow;
    fflush(NULL);
    fputs("simtcc: error: --check ran out of memory; try a smaller input\n", stderr);
    _exit(EXIT_FAILURE);
}

void simt_shadow_destroy(void *shadow, size_t size)
{
    if (size < LARGE_SHADOW)
        free(shadow);
    else if (shadow)
        munmap(shadow, size);
}

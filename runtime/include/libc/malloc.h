// glibc's additions to the allocator.
#pragma once
#include <stdio.h>
#include <stdlib.h>

extern "C" {
void *memalign(size_t, size_t);
size_t malloc_usable_size(void *);
int malloc_trim(size_t);
}

/* Device memory. It lies far from the host's and is padded, so that the small overruns which a GPU forgives harm
 * nothing, and the large ones fault. */
#ifndef SIMTCC_RUNTIME_CPU_HEAP_H
#define SIMTCC_RUNTIME_CPU_HEAP_H

#include "runtime/device.h"

/* Zeroed memory, or NULL. It is aligned to 16 bytes for SIMT_MEMORY_HEAP, and otherwise to 256. */
void *simt_heap_allocate(SimtMemoryKind kind, size_t size);
void simt_heap_release(SimtMemoryKind kind, size_t size, void *address);

size_t simt_heap_capacity(void);
size_t simt_heap_available(void);
/* How much kernels may have from malloc. */
void simt_heap_limit_malloc(size_t bytes);

#endif

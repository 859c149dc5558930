/* The checker's own memory. It cannot go on without, so these end the program rather than fail. */
#ifndef SIMTCC_RUNTIME_CHECK_STORAGE_H
#define SIMTCC_RUNTIME_CHECK_STORAGE_H

#include <stddef.h>

/* Returns `memory`, unless it is NULL. */
void *simt_storage_require(void *memory);
/* Release it with free. */
void *simt_storage_zeroed(size_t size);
/* Returns `items`, moved if need be so that it holds `count`. */
void *simt_storage_reserve(void *items, size_t *capacity, size_t count, size_t item_size);

/* Zeroed memory of which only the pages that are used cost anything. Destroying NULL does nothing. */
void *simt_shadow_create(size_t size);
void simt_shadow_destroy(void *shadow, size_t size);

#endif

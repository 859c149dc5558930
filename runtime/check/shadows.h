/* The memory of shadows, which may be many times the program's own. If there is none, these end the program. */
#ifndef SIMTCC_RUNTIME_CHECK_SHADOWS_H
#define SIMTCC_RUNTIME_CHECK_SHADOWS_H

#include <stddef.h>

/* Zeroed memory of which only the pages that are used cost anything. Destroying NULL does nothing. */
void *simt_shadow_create(size_t size);
void simt_shadow_destroy(void *shadow, size_t size);

#endif

/* Compiled code that is kept between runs, in SIMTCC_CACHE_DIR or else the user's cache folder. No call fails: an
 * entry that cannot be stored or trusted is just not there. */
#ifndef SIMTCC_RUNTIME_CACHE_H
#define SIMTCC_RUNTIME_CACHE_H

#include <stddef.h>
#include <stdint.h>

/* A hash of all that went into an entry. It starts as zeros. */
typedef struct {
    uint64_t high, low;
} SimtCacheKey;

void simt_cache_key_add(SimtCacheKey *key, const void *bytes, size_t size);
void simt_cache_key_add_text(SimtCacheKey *key, const char *text);
/* Stands for a large file, such as a compiler, by its size and time. */
void simt_cache_key_add_file(SimtCacheKey *key, const char *path);
/* For code that is built for this CPU's instructions: a home folder may serve several machines. */
void simt_cache_key_add_cpu(SimtCacheKey *key);

/* The entry's bytes, for the caller to free, or NULL. */
void *simt_cache_load(SimtCacheKey key, size_t *size);
/* Also drops the entries that were used longest ago, if there are more than SIMTCC_CACHE_MEGABYTES of them. */
void simt_cache_store(SimtCacheKey key, const void *bytes, size_t size);

#endif

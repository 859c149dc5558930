/* Shared libraries that exist only in memory, as the compiler or the cache gave them. */
#ifndef SIMTCC_RUNTIME_IMAGE_H
#define SIMTCC_RUNTIME_IMAGE_H

#include <stddef.h>

/* A file in memory that holds these bytes, open at its start; or -1. */
int simt_image_file(const void *bytes, size_t size);
/* Loads a fresh copy of the library for good. Gives a handle for dlsym, or NULL, and then dlerror may say why. */
void *simt_image_load(const void *bytes, size_t size);

#endif

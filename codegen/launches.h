/* The block sizes with which a module launches a kernel, as far as its host code shows them. */
#ifndef SIMTCC_CODEGEN_LAUNCHES_H
#define SIMTCC_CODEGEN_LAUNCHES_H

#include "codegen/effects.h"

enum { MAX_BLOCK_THREADS = 2048 };

typedef struct {
    unsigned x, y, z;
} BlockSize;

typedef struct {
    VECTOR(BlockSize) sizes; /* all different */
    bool has_others;
} Launches;

/* These are only hints: another unit may launch the kernel too. */
Launches launches_of(Effects *effects, const char *symbol);

#endif

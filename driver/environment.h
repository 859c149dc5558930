/* What a source finds in place when it starts: macros, the prelude and the folders of headers. */
#ifndef SIMTCC_DRIVER_ENVIRONMENT_H
#define SIMTCC_DRIVER_ENVIRONMENT_H

#include "driver/build.h"

typedef struct {
    bool is_ascend, is_device;
} Dialect;

PreprocessOptions environment_for_source(Arena *arena, const Build *build, Dialect dialect);
/* The same for a .c file, as flags that both gcc and libtcc take. */
Words environment_for_c(const Build *build);

#endif

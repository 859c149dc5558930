/* From the IR to CUDA C: a module's device code, as NVRTC compiles it. */
#ifndef SIMTCC_CODEGEN_CUDA_CUDA_H
#define SIMTCC_CODEGEN_CUDA_CUDA_H

#include "codegen/codegen.h"
#include "support/text.h"

/* Its first line is a comment with NVRTC's options. NULL if the module has neither device code nor device variables. */
const char *cuda_source(IrModule *module, const CodegenOptions *options, Text *explanation);
/* The name by which the driver finds a kernel or a variable. */
const char *cuda_symbol(Arena *arena, const char *symbol);

#endif

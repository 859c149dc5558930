/* From the IR to C: the passes that schedule kernels, and the emitter. */
#ifndef SIMTCC_CODEGEN_CODEGEN_H
#define SIMTCC_CODEGEN_CODEGEN_H

#include "ir/ir.h"

/* From the slowest to the fastest. */
typedef enum { SCHEDULE_FIBERS, SCHEDULE_LOOPS, SCHEDULE_GANGS } Schedule;

typedef enum { CODEGEN_TARGET_CPU, CODEGEN_TARGET_CUDA } CodegenTarget;

typedef struct {
    Schedule schedule; /* the fastest allowed; C for libtcc never gets gangs */
    CodegenTarget target;
    bool for_libtcc;     /* otherwise for gcc or clang, with CODEGEN_CC_FLAGS */
    bool meets_libtcc_c; /* libtcc also compiles a C file of the program, which passes records in libtcc's way */
    bool has_avx2;       /* the CPU that will run it has AVX2, FMA and F16C */
    bool explain;
    bool check, check_all;      /* the second goes on after a fault */
    bool debug;                 /* keep every variable and call where the source has it */
    bool fuses, is_relocatable; /* for a GPU: --fmad and -rdc */
    bool verify;                /* run the IR's verifier after each pass */
    /* If set, emit only a second build of the kernel with this symbol, exported as CODEGEN_SECOND_BUILD. It may be
     * asked of a module that has been through codegen_module before. */
    const char *only_kernel;
} CodegenOptions;

#define CODEGEN_SECOND_BUILD "simt_second_build"
/* The static simt_module of a first build. */
#define CODEGEN_MODULE "simt_unit"

/* What the C assumes of the system compiler. With -fno-trapping-math, gcc 12 would make (float)(int)-0.5f a -0. */
#define CODEGEN_CC_FLAGS \
    "-std=gnu11", "-fwrapv", "-fsigned-char", "-fno-strict-aliasing", "-ffp-contract=off", "-fno-math-errno", \
        "-fno-delete-null-pointer-checks", "-w"

typedef struct {
    const char *c;            /* a whole translation unit, which includes nothing */
    const char *explanation;  /* for --explain: lines for stderr */
    const char *cuda;         /* for a GPU, the device code that `c` holds; or NULL */
    bool needs_sleef;         /* link it with libsleef */
    const IrFunction *misfit; /* one whose records libtcc and other C compilers pass differently; or NULL */
} CodegenResult;

/* Rewrites `module` as it goes. What cannot be compiled is reported through the compilation's diagnostics. */
CodegenResult codegen_module(IrModule *module, const CodegenOptions *options);

#endif

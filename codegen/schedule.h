/* The choice of schedule for a kernel. */
#ifndef SIMTCC_CODEGEN_SCHEDULE_H
#define SIMTCC_CODEGEN_SCHEDULE_H

#include "codegen/codegen.h"
#include "codegen/effects.h"

typedef struct {
    IrFunction *kernel; /* a simplified copy, still the code of one thread */
    /* Why it needs fibers, and where; NULL if its regions may be formed. */
    const char *obstacle;
    IrPosition position;
    /* The obstacle is there only if blockDim.x is no multiple of 32. */
    bool fits_whole_warps;
    IrPosition race; /* where a barrier seems to be missing, if anywhere */
} KernelPlan;

KernelPlan schedule_kernel(Effects *effects, IrFunction *original, const CodegenOptions *options);

/* `function`, or a simplified copy of it. The module's own functions never change. */
IrFunction *codegen_prepare(Effects *effects, IrFunction *function, const CodegenOptions *options);
/* With options->verify, stops the compilation if `pass` has broken a rule of the IR. */
void codegen_verify(IrModule *module, IrFunction *function, const CodegenOptions *options, const char *pass);
/* Whether the system compiler's optimiser would take minutes over it. */
bool kernel_is_enormous(const Effects *effects, const IrFunction *kernel);

#endif

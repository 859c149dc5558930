/* CUDA's limits on the memory that a program declares. */
#include "codegen/limits.h"

enum { MOST_STATIC_SHARED = 48 << 10, MOST_CONSTANT = 64 << 10, MOST_PARAMETERS = 32764 };

static void check_kernel(IrModule *module, const Layout *layout, const IrFunction *kernel)
{
    int64_t shared = layout_shared_bytes(layout, kernel), parameters = 0;
    if (shared > MOST_STATIC_SHARED)
        diagnose_error(module->compilation, kernel->location,
                       "kernel '%s' has %ld bytes of static shared memory, and the limit is %d", kernel->name, shared,
                       MOST_STATIC_SHARED);
    vector_each (type, kernel->type->parameters)
        parameters = round_up(parameters, (*type)->alignment) + (*type)->size;
    if (parameters > MOST_PARAMETERS)
        diagnose_error(module->compilation, kernel->location,
                       "kernel '%s' has %ld bytes of parameters, and the limit is %d", kernel->name, parameters,
                       MOST_PARAMETERS);
}

static void check_constants(IrModule *module)
{
    int64_t bytes = 0;
    vector_each (slot, module->variables) {
        const IrVariable *variable = *slot;
        if (variable->storage != IR_CONSTANT || variable->linkage == IR_LINK_IMPORTED)
            continue;
        bytes += variable->type->size;
        if (bytes > MOST_CONSTANT) {
            diagnose_error(module->compilation, variable->location,
                           "with '%s', the file has %ld bytes of constant memory, and the limit is %d", variable->name,
                           bytes, MOST_CONSTANT);
            return;
        }
    }
}

void limits_check(IrModule *module, const Layout *layout)
{
    vector_each (function, module->functions)
        if ((*function)->side == IR_SIDE_KERNEL && (*function)->linkage != IR_LINK_IMPORTED)
            check_kernel(module, layout, *function);
    check_constants(module);
}

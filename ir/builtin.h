/* The rows of builtins.def, by number and by name. */
#ifndef SIMTCC_IR_BUILTIN_H
#define SIMTCC_IR_BUILTIN_H

#include "ir/ir.h"

typedef enum {
    IR_CLASS_NONE,
    IR_CLASS_INDEX,
    IR_CLASS_PURE,
    IR_CLASS_MATH,
    IR_CLASS_BARRIER,
    IR_CLASS_WARP,
    IR_CLASS_ACTIVE,
    IR_CLASS_ATOMIC,
    IR_CLASS_EFFECT,
} IrBuiltinClass;

typedef struct {
    const char *name, *libc;
    IrBuiltinClass class;
    const char *sleef, *cuda;
} IrBuiltinInfo;

/* IR_BUILTIN_NONE has a row too, of IR_CLASS_NONE. */
const IrBuiltinInfo *ir_builtin_info(IrBuiltin builtin);
/* These give IR_BUILTIN_NONE if there is none. */
IrBuiltin ir_builtin_named(const char *name);
IrBuiltin ir_builtin_for_libc(const char *name);

static inline IrBuiltinClass ir_builtin_class(IrBuiltin builtin)
{
    return ir_builtin_info(builtin)->class;
}

/* Whether it is an IR_PURE_BUILTIN expression rather than an IR_CALL. */
static inline bool ir_builtin_is_pure(IrBuiltin builtin)
{
    return ir_builtin_class(builtin) >= IR_CLASS_INDEX && ir_builtin_class(builtin) <= IR_CLASS_MATH;
}

#endif

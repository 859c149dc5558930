/* The table of built-ins. */
#include "ir/builtin.h"

#include <string.h>

static const IrBuiltinInfo builtins[IR_BUILTIN_COUNT] = {
    {.name = "", .class = IR_CLASS_NONE},
#define BUILTIN(id, name, libc, class, sleef, cuda) {name, libc, IR_CLASS_##class, sleef, cuda},
#include "ir/builtins.def"
};

const IrBuiltinInfo *ir_builtin_info(IrBuiltin builtin)
{
    return &builtins[builtin];
}

IrBuiltin ir_builtin_named(const char *name)
{
    for (IrBuiltin builtin = 1; builtin < IR_BUILTIN_COUNT; builtin++)
        if (strcmp(builtins[builtin].name, name) == 0)
            return builtin;
    return IR_BUILTIN_NONE;
}

IrBuiltin ir_builtin_for_libc(const char *name)
{
    for (IrBuiltin builtin = 1; builtin < IR_BUILTIN_COUNT; builtin++) {
        const IrBuiltinInfo *info = &builtins[builtin];
        if (!info->libc || strncmp(info->libc, name, strlen(info->libc)) != 0)
            continue;
        const char *suffix = name + strlen(info->libc);
        if (!*suffix || (info->class == IR_CLASS_MATH && strcmp(suffix, "f") == 0))
            return builtin;
    }
    return IR_BUILTIN_NONE;
}

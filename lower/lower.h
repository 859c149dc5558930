/* Lowering: from the typed tree to the IR, per side and on demand. */
#ifndef SIMTCC_LOWER_LOWER_H
#define SIMTCC_LOWER_LOWER_H

#include "ir/ir.h"
#include "sema/sema.h"

/* The interpreter that sema calls for constant expressions. Each run of the front end needs its own. */
Evaluator lower_evaluator(Compilation *compilation);

typedef struct {
    /* The same object, unless the file went through the front end twice. Both belong to `compilation`. */
    Sema *host, *device;
    /* Nothing but the C library and the runtime will be linked to this unit. Then only what `main` and the
     * constructors of globals reach is kept, and a C++ function or variable without a definition is an error. */
    bool is_whole_program;
    /* -dc: device functions and variables link across units. Otherwise each unit has its own. */
    bool is_relocatable;
} LowerOptions;

/* Call it only if the front end reported no error. It checks execution spaces and analyses the bodies that it reaches,
 * so -fsyntax-only needs it too; the module is usable only if there is still no error afterwards. The location of an
 * IMPORTED function or variable is that of its first use in the user's code, for messages about undefined symbols. */
IrModule *lower_module(Compilation *compilation, const LowerOptions *options);

#endif

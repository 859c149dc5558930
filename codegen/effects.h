/* What a statement may do that matters to the scheduling of threads, through all the functions that it calls. */
#ifndef SIMTCC_CODEGEN_EFFECTS_H
#define SIMTCC_CODEGEN_EFFECTS_H

#include "ir/ir.h"

enum {
    EFFECT_BARRIER = 1 << 0,
    EFFECT_WARP = 1 << 1,     /* a warp operation with a mask */
    EFFECT_LOCKSTEP = 1 << 2, /* one without, or a volatile access: it shows which lanes run together */
    EFFECT_POLL = 1 << 3,     /* an atomic, a volatile read or a fence: it shows what others do meanwhile */
    EFFECT_GRID_SYNC = 1 << 4,
    EFFECT_WAIT = 1 << 5, /* a call of a function that may hold a wait loop */
    EFFECT_PRINT = 1 << 6,
    EFFECT_FENCE = 1 << 7,
    EFFECT_SYNC = EFFECT_BARRIER | EFFECT_WARP | EFFECT_LOCKSTEP | EFFECT_GRID_SYNC,
    EFFECT_UNKNOWN = EFFECT_SYNC | EFFECT_POLL | EFFECT_WAIT | EFFECT_PRINT,
};

typedef struct Effects {
    IrModule *module;
    Map functions;     /* IrFunction -> its effects */
    unsigned indirect; /* of a call through a pointer */
    Map inlinable[3];  /* for each InlinePolicy, IrFunction -> the simplified copy that is inlined for it */
    struct KernelUses *kernel_uses; /* see launches.c */
} Effects;

/* Summarises the module's device functions. The result stays true while they are simplified. */
Effects *effects_analyse(IrModule *module);

/* What a call of it does. */
unsigned effects_of_function(const Effects *effects, const IrFunction *function);
/* Of the statement itself, with what it calls, but without the statements nested in it. */
unsigned effects_of_stmt(const Effects *effects, const IrStmt *stmt);
/* Of everything in the block. */
unsigned effects_of_block(const Effects *effects, IrBlock block);

/* Whether a thread may repeat `stmt`, a LOOP or a GOTO of `function`, until another thread has done something. */
bool effects_is_wait(const Effects *effects, IrFunction *function, IrStmt *stmt);
/* Whether it is none, or else looks like a ticket or a retry, which ends without the help of other threads. */
bool effects_makes_progress(const Effects *effects, IrFunction *function, IrStmt *stmt);
/* The first statement that makes no progress, or NULL. */
IrStmt *effects_find_wait(const Effects *effects, IrFunction *function);

#endif

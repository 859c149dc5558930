/* The interpreter for constant expressions. It runs the IR that lowering makes of them, so that C++'s rules are written
 * once. An address is an object and an offset, and every access is checked against that object. */
#ifndef SIMTCC_LOWER_MACHINE_H
#define SIMTCC_LOWER_MACHINE_H

#include "lower/unit.h"

typedef struct Machine Machine;
typedef struct Object Object;

typedef enum {
    OBJECT_UNKNOWN,  /* a static variable whose initialiser has not run */
    OBJECT_WRITABLE, /* a local, or a static variable while it is being built */
    OBJECT_CONSTANT,
    OBJECT_OPAQUE, /* it has an address, but no value that is known now; `why` says why not */
} ObjectState;

struct Object {
    ObjectState state;
    int64_t size;
    unsigned char *bytes; /* allocated at the first access */
    Object **targets;     /* what the offset in each word is relative to; NULL if none has held an address */
    const IrVariable *variable;
    Global *global;   /* unless it is a local or a string */
    Routine *routine; /* if it is a function */
    const char *why;
};

/* A number, or the address `number.integer` bytes into `object`. */
typedef struct {
    IrNumber number;
    Object *object;
} Value;

/* One call. Frames are used again, so that a long evaluation needs no more memory than a deep one. */
typedef struct Frame {
    Map objects;
    struct Frame *next;
} Frame;

/* One request for a value. Requests nest: running code may make sema analyse a body, or may read a constant. */
typedef struct {
    Effort effort;
    int64_t steps;
    Frame *frame;
    const char *why;
} Evaluation;

struct Machine {
    Unit *unit;
    Evaluation *evaluation;
    Map statics; /* IrVariable or IrFunction -> Object */
    Map frames;  /* IrFunction -> its spare Frames */
    int depth;
    const char *limit_reached; /* the `why` of the last evaluation that ran into a limit */
};

/* evaluate.c */

/* These give NULL if it is no constant. */
const Object *lower_evaluate_object(Unit *unit, Expr *prvalue, Effort effort);
const Object *lower_evaluate_variable(Unit *unit, Variable *variable, Effort effort, const char **why);
/* Runs the initialiser of a static variable that may be a constant, and sets its state. */
void machine_discover(Machine *machine, Object *object);

/* memory.c */

_Noreturn void machine_fail(Machine *machine, const char *format, ...) __attribute__((format(printf, 2, 3)));
Object *machine_object(Machine *machine, Frame *frame, const IrVariable *variable);
Object *machine_function(Machine *machine, const IrFunction *function);
Value machine_load(Machine *machine, Value address, const IrType *type);
void machine_store(Machine *machine, Value address, const IrType *type, Value value);
void machine_copy(Machine *machine, Value to, Value from, int64_t size);
void machine_clear(Machine *machine, Value address, int64_t size);

/* interpret.c */

/* Runs a function without parameters or a result, in the evaluation's frame. */
void machine_run(Machine *machine, IrFunction *function);

/* intrinsics.c */

Value machine_builtin(Machine *machine, const IrExpr *call, const Value *arguments);

#endif

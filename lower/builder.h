/* One function while it is being lowered.
 *
 * Lowering an expression appends its side effects to the current block as statements, and gives back a pure IrExpr,
 * which means what it should at the end of that block. If more is appended before it is used, lower_preserve sees to
 * it that it still does. */
#ifndef SIMTCC_LOWER_BUILDER_H
#define SIMTCC_LOWER_BUILDER_H

#include "lower/unit.h"

/* An object. */
typedef struct {
    IrExpr *ir;
    const Field *bit_field; /* if set, `ir` is the record that holds it */
    bool may_be_base;       /* so that its tail padding may hold another object's data */
} Place;

static inline Place lower_whole(IrExpr *ir)
{
    return (Place){.ir = ir};
}

/* An object to destroy at the end of its scope or full expression. They form a stack. */
typedef struct Cleanup {
    struct Cleanup *outer;
    Type *type;
    IrExpr *place;
    IrExpr *count;     /* if set, `place` is the first of so many */
    IrVariable *flag;  /* if set, whether it was built at all */
    bool is_extended;  /* a temporary that outlives its full expression */
    Location location; /* of what made it */
} Cleanup;

typedef struct {
    Unit *unit;
    IrModule *module;
    Arena *arena;
    Side side;
    const Routine *routine; /* NULL outside the program's own functions */
    IrFunction *function;
    IrBlock *block;
    IrBlock *unconditional; /* within an arm of a full expression, the block that always runs */
    Location location, statement_location;
    int depth;

    Map places;             /* Variable -> its IrExpr, to be copied; for a reference, that of the pointer */
    Map escaped;            /* the locals whose address has been taken */
    IrExpr *self, *result;  /* *this, and the object that is returned through a pointer */
    Variable *named_result; /* the local that is built there */
    Global *extender;       /* the static variable that is being initialised */
    Cleanup *cleanups;
    struct Jumps *jumps;
} Builder;

/* builder.c */

Builder lower_builder(Unit *unit, IrFunction *function, Side side, Location location);
Use lower_use(const Builder *builder);
/* Reports something that cannot be compiled. In a constant expression it is an error only if it runs. */
void lower_refuse(Builder *builder, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Call these around each node. The first returns what the second takes. */
Location lower_descend(Builder *builder, Location location);
void lower_ascend(Builder *builder, Location outer);

IrStmt *lower_statement_of(Builder *builder, IrStmtKind kind);
IrStmt *lower_append(Builder *builder, IrStmt *stmt);
IrStmt *lower_emit(Builder *builder, IrStmtKind kind);
IrStmt *lower_assign(Builder *builder, IrExpr *place, IrExpr *value);
/* Appends "if (condition)" with empty arms. */
IrStmt *lower_if(Builder *builder, IrExpr *condition);
void lower_leave(Builder *builder, IrStmt *target);

typedef struct {
    IrBlock *block, *unconditional;
} Outside;

/* Statements go to `inner` until lower_exit. Within an expression, append the statement that holds `inner` later. */
Outside lower_enter(Builder *builder, IrBlock *inner);
void lower_exit(Builder *builder, Outside outside);

IrExpr *lower_copy(Builder *builder, const IrExpr *expr);
IrExpr *lower_long(Builder *builder, int64_t value);
IrExpr *lower_temporary(Builder *builder, IrType *type);
/* A new temporary that holds `value`. */
IrExpr *lower_save(Builder *builder, IrExpr *value);
IrExpr *lower_load_volatile(Builder *builder, IrExpr *place);
IrExpr *lower_address(Builder *builder, IrExpr *place);
/* The object of `type` that lies `offset` bytes into `place`. */
IrExpr *lower_reinterpret(Builder *builder, IrExpr *place, IrExpr *offset, IrType *type);
/* Converts a scalar, or views a record as its twin from the other pass. */
IrExpr *lower_coerce(Builder *builder, IrType *type, IrExpr *value);

/* sequence.c */

static inline int lower_mark(const Builder *builder)
{
    return builder->block->count;
}

/* What `value` was at `mark`. Preserve several values from the last to the first. */
IrExpr *lower_preserve(Builder *builder, int mark, IrExpr *value);
/* The object that `place` was at `mark`. */
IrExpr *lower_preserve_place(Builder *builder, int mark, IrExpr *place);
/* `value` as something small that will never change, so that copies of it may be used from now on. */
IrExpr *lower_pin(Builder *builder, IrExpr *value);
/* The object that `place` is now, while its parts are being written. */
IrExpr *lower_pin_place(Builder *builder, IrExpr *place);
/* Whether `value` is cheap and harmless to compute even where the program does not. */
bool lower_is_safe(const Builder *builder, const IrExpr *value);

/* cleanups.c */

typedef struct {
    Cleanup *cleanups;
    IrBlock *unconditional;
} FullExpression;

FullExpression lower_begin_full_expression(Builder *builder);
/* Destroys the temporaries, and returns `value`, which may be NULL, as it was before that. */
IrExpr *lower_end_full_expression(Builder *builder, FullExpression full, IrExpr *value);
/* Returns NULL if there is nothing to destroy. */
Cleanup *lower_push_cleanup(Builder *builder, Type *type, IrExpr *place);
/* Destroys the objects on top of `outer`, but leaves the stack as it is. */
void lower_run_cleanups(Builder *builder, const Cleanup *outer);
void lower_destroy(Builder *builder, Type *type, IrExpr *place);
/* `first` points to `count` objects of `type`. Both are pinned. */
void lower_destroy_elements(Builder *builder, Type *type, IrExpr *first, IrExpr *count);

/* places.c */

Place lower_place(Builder *builder, Expr *expr);
/* The address of a glvalue. */
IrExpr *lower_reference(Builder *builder, Expr *expr);
Place lower_field(Builder *builder, IrExpr *record, const Field *field);
Place lower_base(Builder *builder, IrExpr *derived, const Class *record);
/* Whether only its fields may be written, since its other bytes may be those of another object. */
bool lower_shares_padding(Place place, const Type *type);
/* The value of a glvalue. */
IrExpr *lower_load(Builder *builder, Expr *expr);
IrExpr *lower_read(Builder *builder, Place place, const Type *type);
void lower_write(Builder *builder, Place place, const Type *type, IrExpr *value);

/* assignments.c */

/* An ASSIGN or an UPDATE. */
Place lower_assignment(Builder *builder, Expr *expr, bool is_used);
/* Gives the old value. */
IrExpr *lower_postfix(Builder *builder, Expr *expr);

/* bitfields.c */

IrExpr *lower_read_bits(Builder *builder, Place place, bool is_volatile);
void lower_write_bits(Builder *builder, Place place, bool is_volatile, IrExpr *value);

/* values.c */

/* Of a prvalue. That of a class or an array is a place that holds it. NULL if it is void. */
IrExpr *lower_value(Builder *builder, Expr *expr);
void lower_discard(Builder *builder, Expr *expr);
/* The type in which values of `type` are computed: a GPU has no long double. */
IrType *lower_value_type(Builder *builder, const Type *type);
/* `left_type` is that of the left operand. */
IrExpr *lower_operate(Builder *builder, Operator op, const Type *left_type, IrExpr *left, IrExpr *right);
/* An index without the conversion that only widened it. */
IrExpr *lower_index(IrExpr *index);

/* conditionals.c */

/* Lowers one arm, and gives its value or NULL. */
typedef IrExpr *ArmLowering(Builder *builder, Expr *arm, void *context);
ArmLowering lower_value_of_arm;
/* The result has `type`, or there is none if that is NULL. */
IrExpr *lower_conditional(Builder *builder, Expr *expr, IrType *type, ArmLowering *lower_arm, void *context);
IrExpr *lower_short_circuit(Builder *builder, Expr *expr);

/* objects.c */

/* Initialises an object by a prvalue. Nothing that `expr` does may change which object `place` is. */
void lower_into(Builder *builder, Place place, Expr *expr);
/* Likewise for a variable or a member of `type`, which may be a reference. */
void lower_initialise(Builder *builder, Place place, const Type *type, Expr *expr);
void lower_zero(Builder *builder, Place place, Type *type);
/* Initialises `count` elements as the array `expr` says. `elements` is an array or a pointer; both are pinned. */
void lower_elements(Builder *builder, IrExpr *elements, IrExpr *count, Expr *expr);

typedef struct {
    IrStmt *stmt;
    IrExpr *index;
    Outside outside;
} CountedLoop;

/* Runs what lies between these two for each index from `first` up to the pinned `end`. */
CountedLoop lower_open_loop(Builder *builder, int64_t first, IrExpr *end);
void lower_close_loop(Builder *builder, CountedLoop loop);

/* calls.c */

/* A CALL or a CONSTRUCT. `object` is what it initialises, if that is a class that travels by pointer or is constructed.
 * Gives the address of a result that is a reference. */
IrExpr *lower_call(Builder *builder, Expr *expr, IrExpr *object);
/* Calls an allocation function on a size and the placement arguments. */
IrExpr *lower_call_with(Builder *builder, Function *function, IrExpr *first, ExprList others);
void lower_launch(Builder *builder, Expr *expr);
/* Checks that this side may call it. */
Routine *lower_callee(Builder *builder, Function *function);
IrExpr *lower_function_address(Builder *builder, Function *function);
/* These take the arguments of the IR, and give the result or NULL. */
IrExpr *lower_invoke(Builder *builder, const Routine *routine, IrExprList arguments);
IrExpr *lower_invoke_pointer(Builder *builder, IrExpr *pointer, IrType *type, IrExprList arguments);
IrExpr *lower_invoke_builtin(Builder *builder, IrBuiltin builtin, IrType *result, IrExprList arguments);
/* By the built-in on the device. `result` is its type on both sides. */
IrExpr *lower_invoke_library(Builder *builder, const char *name, IrType *result, IrExprList arguments);
/* Ends the program or the launch with a message. */
void lower_fail(Builder *builder, const char *message);

#define LOWER_LIST(builder, ...) \
    ((IrExprList){arena_copy((builder)->arena, (IrExpr *[]){__VA_ARGS__}, sizeof((IrExpr *[]){__VA_ARGS__})), \
                  ARRAY_COUNT(((IrExpr *[]){__VA_ARGS__})), ARRAY_COUNT(((IrExpr *[]){__VA_ARGS__}))})

/* vtables.c */

void lower_set_vtable(Builder *builder, IrExpr *object, Class *record);
/* The position of a virtual function among the pointers of a vtable. A destructor's is followed by the deleting one. */
int lower_vtable_index(const Function *function);
/* Entry `index` of the vtable of what the pinned `object` points to. */
IrExpr *lower_virtual_function(Builder *builder, IrExpr *object, IrExpr *index);

/* members.c */

/* &Class::member, or null if `expr` names no member. */
IrExpr *lower_member_pointer(Builder *builder, Expr *expr);
IrExpr *lower_convert_member_pointer(Builder *builder, const Type *to, const Type *from, IrExpr *value);
/* As a bool. */
IrExpr *lower_test_member_pointer(Builder *builder, IrExpr *value);
IrExpr *lower_method_pointers_equal(Builder *builder, IrExpr *left, IrExpr *right);
/* The function that `pair` selects for `*object`, which is adjusted to be its `this`. */
IrExpr *lower_select_method(Builder *builder, IrExpr *pair, IrExpr **object);

/* allocation.c */

IrExpr *lower_new(Builder *builder, Expr *expr);
void lower_delete(Builder *builder, Expr *expr);
/* Calls an operator delete on the storage of one object. */
void lower_free(Builder *builder, const Routine *deallocator, IrExpr *storage, const Type *type);

/* functions.c */

/* Starts a function of the compiler's own making. Its symbol is made unique. */
Builder lower_synthesise(Unit *unit, const char *name, const char *symbol, IrType *type, Side side, Location location);

/* statements.c */

void lower_body(Builder *builder, Stmt *body);
/* A statement expression. Its value initialises `place`, if there is one. */
void lower_block_expression(Builder *builder, Expr *expr, const Place *place);

/* declarations.c */

void lower_declare(Builder *builder, Variable *variable);
/* Gives storage to the locals among statements that never run, since those after a label may use them. */
void lower_declare_skipped(Builder *builder, StmtList statements, int first, int end);
/* These give a parameter or a local its storage, and return its place. */
IrExpr *lower_bind(Builder *builder, Variable *variable, IrVariable *storage);
IrExpr *lower_local(Builder *builder, Variable *variable);
/* The local that every return of `body` returns, if it can be built in the caller's object. */
Variable *lower_find_named_result(Stmt *body);

/* startup.c */

/* Constructs a static variable unless it is a constant, and registers its destructor; all of it only once. */
void lower_construct_global(Builder *builder, Global *global);
void lower_initialise_global(Builder *builder, Global *global);
void lower_destroy_at_exit(Builder *builder, Global *global);
void lower_call_starter(Builder *builder, IrFunction *starter);

#endif

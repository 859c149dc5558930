/* A module while it is being lowered: its functions, its static variables and its types. Each is made when it is first
 * asked for, so what nothing reaches costs nothing. */
#ifndef SIMTCC_LOWER_UNIT_H
#define SIMTCC_LOWER_UNIT_H

#include "ir/build.h"
#include "lower/lower.h"
#include "lower/mangle.h"

typedef struct Unit Unit;
typedef struct Routine Routine;
typedef struct Global Global;

typedef enum { SIDE_HOST, SIDE_DEVICE } Side;

typedef enum {
    PURPOSE_PROGRAM,
    PURPOSE_DISCOVERY,  /* host code as the device pass sees it, lowered only to learn which kernels it launches */
    PURPOSE_EVALUATION, /* for the interpreter */
} Purpose;

/* How hard the interpreter tries. A device variable has no other way to get its value than any function that runs. */
typedef enum { EFFORT_OPTIONAL, EFFORT_REQUIRED, EFFORT_ANY_FUNCTION } Effort;

/* Where something is needed: at `location`, in `routine` or else in the initialiser of a variable. */
typedef struct {
    Location location;
    const Routine *routine;
} Use;

/* A function on one side. */
struct Routine {
    Function *function;
    const char *name;
    Side side;
    IrType *type;
    IrFunction *ir; /* a built-in has one only once its address is taken */
    IrBuiltin builtin;
    Use first_use;
    int depth;      /* of template instances, along the chain of first uses */
    bool is_absent; /* it does not run on this side, so its body only says that */
    bool is_lowered;
};

/* Something with static storage: a variable, a vtable, or a temporary that lives as long as the variable `owner`. */
struct Global {
    Variable *variable;
    Class *vtable_of;
    Global *owner;
    Type *type;
    Side side; /* whose pass it comes from */
    IrVariable *ir;
    Use first_use;
    bool needs_construction; /* its first value is not a constant */
    bool needs_start;        /* it has to be constructed, or its destructor registered */
    IrBlock start;           /* that code, unless it is a static local */
    IrFunction *starter;     /* holds it instead for a thread_local variable, and is called by each use */
};

typedef VECTOR(Global *) GlobalList;

struct Unit {
    Compilation *compilation;
    Arena *arena;
    IrModule *module;
    Purpose purpose;
    LowerOptions options;
    Mangler *manglers[2];
    Unit *evaluators[2];

    Map layouts, field_numbers;
    VECTOR(struct Layout *) unfilled;
    IrType *method_pointer;
    Map routines[2], globals[2], vtables[2]; /* by entity */
    Map function_symbols;                    /* Name -> IrFunction */
    Map symbol_counts;                       /* see lower_unique_symbol */
    Map strings, type_infos;
    int string_count;
    Map origins; /* IrFunction -> Routine, IrVariable -> Global */

    VECTOR(Routine *) unlowered;
    GlobalList unstarted, started;
    Map reported; /* the user's locations that have had a message */
    int own_errors;
    Location location; /* the last that was entered */
    jmp_buf *abandon;  /* see lower_abandon */

    Map device_entities; /* Name of a symbol -> the device pass's kernel or variable */
    bool has_indexed, has_discovered;
    Unit *program;   /* the one that a discovery is for */
    Map exported[2]; /* an evaluator's temporary -> its Global here */
    struct Machine *machine;
};

static inline Sema *lower_sema(const Unit *unit, Side side)
{
    return side == SIDE_HOST ? unit->options.host : unit->options.device;
}

static inline bool lower_is_kernel(const Function *function)
{
    return function->spaces & SPACE_GLOBAL;
}

static inline Function *lower_for_side(Function *function, Side side)
{
    Function *own = side == SIDE_HOST ? function->on_host : function->on_device;
    return own ? own : function;
}

static inline bool lower_is_reference(const Type *type)
{
    return type->kind == TYPE_REFERENCE || type->kind == TYPE_RVALUE_REFERENCE;
}

/* unit.c */

Unit *lower_unit_create(Compilation *compilation, Purpose purpose, LowerOptions options);
/* Runs `work`, and returns false if it called lower_abandon. */
bool lower_attempt(Unit *unit, void (*work)(void *context), void *context);
/* Gives up on a tree that has errors, which sema has reported. */
_Noreturn void lower_abandon(Unit *unit);
/* Lowers everything that has been asked for so far, and all that it reaches. */
void lower_pending(Unit *unit);
/* Whether sema has reported an error, after which its trees cannot be trusted. */
bool lower_has_foreign_errors(const Unit *unit);
const Attribute *lower_attribute(AttributeList attributes, const char *name);
/* The string that the attribute has for an argument; NULL if there is no such attribute. */
const char *lower_attribute_text(AttributeList attributes, const char *name);
/* The symbol of the copy that `side` has of something that both sides may have. */
const char *lower_sided_symbol(Unit *unit, const char *symbol, Side side);
/* `symbol` itself the first time, and then with a number. */
const char *lower_unique_symbol(Unit *unit, const char *symbol);

/* module.c */

/* Asks for the host's functions and variables that are needed whether or not anything uses them. */
void lower_host_roots(Unit *unit);

/* types.c */

typedef enum { PASS_DIRECTLY, PASS_BY_POINTER, PASS_NOTHING } Passing;

IrType *lower_type(Unit *unit, const Type *type);
IrType *lower_void_pointer(Unit *unit);
/* Of an argument. */
Passing lower_passing(const Type *type);
/* Whether a function builds a result of this type in the caller's object, to which it takes a pointer. */
bool lower_returns_in_place(const Type *type);
/* Of a function that takes a pointer to `owner` as `this`, unless that is NULL. */
IrType *lower_signature(Unit *unit, const Type *function, const Type *owner);
/* A kernel takes every class as its bytes. */
IrType *lower_kernel_signature(Unit *unit, const Type *function);
/* The field of the IR's record that is `field`, or the first that may hold bits of it. */
int lower_field_number(Unit *unit, const Field *field);
/* The field that is the base, or -1 if the base is empty or its fields are the record's own. */
int lower_base_number(Unit *unit, const Class *record);
/* The elements of an array, at any depth, or else the type itself. */
Type *lower_innermost(Type *type);
bool lower_needs_destruction(Type *type);
bool lower_has_mutable(Type *type);
/* False if it holds a pointer to a data member, whose null is -1. */
bool lower_zero_is_all_zeros(Type *type);

/* functions.c */

Routine *lower_routine(Unit *unit, Function *function, Side side, Use use);
IrType *lower_function_type(Unit *unit, const Function *function);
bool lower_is_main(const Function *function);
/* A function of the C library, by its symbol. The program may have declared it with another type. */
IrFunction *lower_library_function(Unit *unit, const char *symbol, IrType *type);
/* Its function, which for a built-in is made now. */
IrFunction *lower_addressable(Unit *unit, Routine *routine);
/* Entries for a vtable. */
IrFunction *lower_pure_virtual(Unit *unit, const Function *function, Side side);
IrFunction *lower_deleting_destructor(Unit *unit, const Routine *destructor);
/* Lowers its body. Returns false if there is none, or it has errors. */
bool lower_define(Unit *unit, Routine *routine);

/* globals.c */

/* For a variable of static storage, or another function's constant. */
Global *lower_global(Unit *unit, Variable *variable, Side side, Use use);
Global *lower_static_temporary(Unit *unit, Global *owner, Type *type);
IrVariable *lower_string(Unit *unit, const void *bytes, IrType *type);
bool lower_is_local(const Variable *variable);
/* Whether an object of this type never changes once it is built. */
bool lower_is_immutable(Type *type);

/* startup.c */

void lower_declare_starter(Unit *unit, Global *global);
/* Lowers the code that constructs a global of namespace scope. */
void lower_start(Unit *unit, Global *global);
/* Puts that code in order, as the module's initialiser. */
void lower_initialiser(Unit *unit);
/* Whether it has the attribute `constructor` or `destructor`. */
bool lower_runs_unasked(const Function *function);

/* vtables.c */

/* The object that typeid gives, on the host. */
IrVariable *lower_type_info(Unit *unit, Type *type);
IrVariable *lower_vtable(Unit *unit, Class *record, Side side, Use use);

/* data.c */

/* Whether `initialiser` holds only literals. If so, `*bytes` is the object, or NULL when that is all zeros. */
bool lower_literal_data(Unit *unit, Side side, Type *type, Expr *initialiser, Effort effort,
                        const unsigned char **bytes);
/* Gives `global` its contents, if they are known at compile time. Otherwise says why not. */
const char *lower_constant_data(Unit *unit, Global *global);

/* evaluate.c */

/* The unit in which constants of that side's pass are evaluated. */
Unit *lower_evaluator_for(Unit *unit, Side side);

/* join.c */

/* The device pass's twin of a kernel or a device variable of the host pass; NULL if there is none. */
Function *lower_join_kernel(Unit *unit, Function *kernel, Use use);
Variable *lower_join_variable(Unit *unit, Variable *variable, Use use);
void lower_note_device_entity(Unit *unit, Entity *entity);

/* spaces.c */

/* The built-in that it is on that side, if any. */
IrBuiltin lower_builtin_of(Unit *unit, Function *function, Side side, Location use);
bool lower_runs_on(Unit *unit, Function *function, Side side, Location use);
bool lower_is_device_variable(const Variable *variable);
/* These report a use that is not allowed. */
void lower_check_routine(Unit *unit, const Routine *routine, Use use);
void lower_check_global(Unit *unit, const Global *global, Side side, Use use);
void lower_check_shared(Unit *unit, const Variable *variable);
/* Warns of what works here, but silently does not with a GPU. */
void lower_check_access(Unit *unit, const IrExpr *place, Side side, bool writes, Use use);
/* Reports that `action`, such as "using 'threadIdx'", is not allowed on this side. */
void lower_report_side(Unit *unit, Use use, Side side, const char *action);
/* Checks the body of a function that the program does not reach. */
void lower_check_unreached(Unit *unit, Function *function, Side side);

/* report.c */

/* The use in the user's own code that led to `use`. */
Use lower_users_use(Unit *unit, Use use);
/* The library's function that this code calls on the way there, or NULL if `use` is the user's own. */
const Routine *lower_library_entry(Unit *unit, Use use);
/* These lead with the user's line, and say nothing unless the unit is the program. They return whether they spoke. */
bool lower_error(Unit *unit, Use use, const char *format, ...) DIAGNOSTIC_FORMAT;
bool lower_warning(Unit *unit, Use use, const char *format, ...) DIAGNOSTIC_FORMAT;

#endif

/* The C-level tree. C++ has ended here: no references, overloads, destructors, bit-fields or short circuits.
 * Statements are structured, and expressions have no side effects, so the order of evaluation is the order of the
 * statements. Each expression node has one parent, so that passes may rewrite in place. */
#ifndef SIMTCC_IR_IR_H
#define SIMTCC_IR_IR_H

#include "support/compilation.h"
#include "support/map.h"
#include "support/vector.h"

typedef struct IrType IrType;
typedef struct IrExpr IrExpr;
typedef struct IrStmt IrStmt;
typedef struct IrVariable IrVariable;
typedef struct IrFunction IrFunction;

typedef VECTOR(IrType *) IrTypeList;
typedef VECTOR(IrExpr *) IrExprList;
typedef VECTOR(IrStmt *) IrBlock;
typedef VECTOR(IrVariable *) IrVariableList;
typedef VECTOR(IrFunction *) IrFunctionList;

/* Types carry no qualifiers. All but records are interned, so equal types are the same pointer. */

typedef enum {
    IR_VOID,
    IR_BOOL, /* one byte, 0 or 1 */
    IR_I8,
    IR_U8,
    IR_I16,
    IR_U16,
    IR_I32,
    IR_U32,
    IR_I64,
    IR_U64,
    IR_F32,
    IR_F64,
    IR_LONG_DOUBLE, /* in host code only */
    IR_POINTER,
    IR_ARRAY,
    IR_RECORD,
    IR_FUNCTION,
} IrTypeKind;

typedef struct {
    const char *name; /* a C identifier, unique in its record */
    IrType *type;
    int64_t offset;
    bool holds_bits; /* of bit-fields */
} IrField;

struct IrType {
    IrTypeKind kind;
    int64_t size, alignment;
    IrType *target; /* what is pointed to, the element, or the result */
    int64_t length;
    const char *name;       /* a record's; a hint that the emitter makes unique */
    VECTOR(IrField) fields; /* by offset, and not overlapping unless is_union; gaps are padding */
    bool is_union;
    IrTypeList parameters;
    bool is_variadic;
    IrType *pointer_to; /* cache */
};

/* A source position, and the calls that were inlined to bring it here, innermost first. */
typedef struct IrPosition {
    Location location;
    const struct IrPosition *inlined_at;
} IrPosition;

typedef enum {
    IR_LINK_INTERNAL,
    IR_LINK_EXPORTED,
    IR_LINK_MERGED,   /* other units may define it too (inline, template instances); the program has one */
    IR_LINK_IMPORTED, /* declared only */
} IrLinkage;

typedef enum {
    IR_LOCAL,
    IR_PARAMETER,
    IR_HOST,     /* static storage, host side */
    IR_READONLY, /* string literals and constant-initialised const data, which either side may read */
    IR_DEVICE,
    IR_CONSTANT,
    IR_MANAGED,
    IR_SHARED,
    IR_DYNAMIC_SHARED, /* extern __shared__: all start at the same address */
    IR_PER_BLOCK,      /* only after region formation: see codegen/regions.h */
    IR_PER_THREAD,
} IrStorage;

/* An address within static data. */
typedef struct {
    int64_t offset;
    IrVariable *variable; /* or */
    IrFunction *function;
    int64_t addend;
} IrRelocation;

struct IrVariable {
    const char *name;   /* the user's, for messages and as a hint to the emitter; NULL for a temporary */
    const char *symbol; /* of a variable that is not local: unique in the module, and stable between compilations */
    IrType *type;
    IrStorage storage;
    IrLinkage linkage;
    Location location;
    int64_t alignment; /* at least its type's */
    bool is_restrict, is_string, is_thread_local;
    const unsigned char *bytes; /* initial contents of static storage, or NULL for zeros */
    VECTOR(IrRelocation) relocations;
};

typedef enum {
    IR_INTEGER,  /* `integer`, sign- or zero-extended; also bools and pointers */
    IR_FLOATING, /* `floating`; a NaN keeps its sign, and is otherwise the default quiet one */
    /* Places. As an operand, a place is read. */
    IR_VARIABLE,    /* `variable` */
    IR_DEREFERENCE, /* *left, aligned as its type is unless is_unaligned */
    IR_MEMBER,      /* field number `field` of the place `left` */
    IR_ELEMENT,     /* element `right` (any integer type) of the array place `left` */
    /* Values. */
    IR_ADDRESS,          /* &left, a place */
    IR_FUNCTION_ADDRESS, /* `function`; for a kernel, the address of its descriptor */
    IR_OFFSET,           /* the pointer `left` plus `right` (any integer type) elements; p[i] is *(p + i) */
    IR_UNARY,            /* `op` left */
    IR_BINARY,           /* left `op` right, of one type (but for shift counts), 32 bits or wider (but for bools) */
    IR_CONVERT,          /* `left` to another scalar type by value; among pointers and integers by bits */
    IR_SELECT,           /* condition ? left : right, where both are safe to evaluate */
    IR_PURE_BUILTIN,     /* a `builtin` without effects, on `arguments`: indices, math, bit casts */
} IrExprKind;

/* Signed overflow wraps. In device code, division never traps and conversions from floating types saturate. */
typedef enum {
    IR_ADD,
    IR_SUBTRACT,
    IR_MULTIPLY,
    IR_DIVIDE,
    IR_REMAINDER,
    IR_AND,
    IR_OR,
    IR_XOR,
    IR_SHIFT_LEFT,
    IR_SHIFT_RIGHT,
    IR_EQUAL, /* comparisons give a bool, and also take pointers */
    IR_NOT_EQUAL,
    IR_LESS,
    IR_GREATER,
    IR_LESS_EQUAL,
    IR_GREATER_EQUAL,
    IR_NEGATE,
    IR_COMPLEMENT,
    IR_NOT, /* of a bool */
} IrOperator;

typedef enum {
    IR_BUILTIN_NONE,
#define BUILTIN(id, ...) IR_BUILTIN_##id,
#include "ir/builtins.def"
    IR_BUILTIN_COUNT
} IrBuiltin;

struct IrExpr {
    IrExprKind kind;
    IrType *type;
    Location location; /* of an access; 0 means the statement's */
    IrOperator op;
    IrBuiltin builtin;
    bool is_unaligned;
    int field;
    IrExpr *left, *right, *condition;
    IrExprList arguments;
    IrVariable *variable;
    IrFunction *function;
    int64_t integer;
    long double floating;
};

typedef enum {
    IR_ASSIGN,  /* place = value, of any object type: records and arrays are copied whole */
    IR_ZERO,    /* fills `place` with zero bytes */
    IR_DECLARE, /* the local `place` starts a new life here, with no value; `value` is a VLA's size in bytes */
    IR_CALL,    /* [place =] `function`, `builtin`, or the pointer `value`, on `arguments`; `place` is a local */
    IR_LAUNCH,  /* of `function` or the descriptor `value`; see IR_LAUNCH_ARGUMENTS */
    IR_IF,      /* if (value) body else otherwise, on a bool */
    IR_LOOP,    /* repeats `body` until a LEAVE or RETURN; a tested loop starts with "if (!test) leave" */
    IR_SWITCH,  /* on `value`, with `cases` in source order; each falls through into the next */
    IR_SCOPE,   /* `body`, as a labelled block */
    IR_LEAVE,   /* goes to the end of `target`, an enclosing SCOPE, LOOP or SWITCH */
    IR_RETURN,  /* `value`, or NULL */
    IR_LABEL,   /* `label`; only for the user's own goto, and for case labels inside nested statements */
    IR_GOTO,    /* to the LABEL `target` */
    IR_THREADS, /* `body`, once for each thread of a block; only after region formation */
} IrStmtKind;

/* A launch's `arguments`: grid x, y, z and block x, y, z (u32), shared bytes (u64), the stream, then the kernel's. */
enum { IR_LAUNCH_ARGUMENTS = 8 };

typedef struct {
    bool is_default;
    int64_t low, high;
    IrBlock body;
} IrCase;

/* Whether a LOOP or GOTO waits for other threads. --check settles it first, since its calls hide the evidence. */
typedef enum { IR_WAIT_UNSETTLED, IR_WAITS, IR_NEVER_WAITS } IrWait;

struct IrStmt {
    IrStmtKind kind;
    IrPosition position;
    IrExpr *place, *value;
    bool loads_volatile;  /* an ASSIGN of a volatile place to a local */
    bool stores_volatile; /* an ASSIGN of a local or a constant to a volatile place */
    IrFunction *function;
    IrBuiltin builtin;
    IrExprList arguments;
    IrBlock body, otherwise;
    VECTOR(IrCase) cases;
    IrStmt *target;
    const char *label;
    IrWait wait;
    int unroll; /* of a loop: 0 if unspecified, -1 for fully, else the count */
};

typedef enum { IR_SIDE_HOST, IR_SIDE_DEVICE, IR_SIDE_KERNEL } IrSide;

/* A function that both sides use exists twice, with two symbols. A kernel that another unit defines is IMPORTED. */
struct IrFunction {
    const char *name;   /* as the user would write it: "gather<float, int>" */
    const char *symbol; /* unique in the module, and stable between compilations */
    IrType *type;
    IrSide side;
    IrLinkage linkage;
    Location location;
    IrVariableList parameters;
    IrVariableList locals; /* all of them, wherever they are declared */
    IrBlock body;
    bool is_bundled;             /* from simtcc's own headers */
    bool is_optional;            /* IMPORTED, and its address is null if no unit defines it */
    bool is_address_taken;       /* by the program, which may compare it with what another unit takes */
    bool never_inline;           /* __noinline__ */
    const char *native;          /* the GPU's own spelling of it, or NULL */
    int max_threads, min_blocks; /* __launch_bounds__, or 0 */
    int max_registers;           /* __maxnreg__, or 0 */
};

typedef struct {
    Compilation *compilation;
    IrFunctionList functions;
    IrVariableList variables;
    IrFunction *initialiser; /* constructs the host's globals and registers their destructors; or NULL */
    IrFunction *checker;     /* starts --check, before the module registers; or NULL */
    bool is_ascend;          /* selects Ascend's launch limits */
    struct IrTypes *types;
} IrModule;

#endif

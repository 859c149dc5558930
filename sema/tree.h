/* The typed C++ tree: what sema builds and lowering reads. Every conversion, temporary and implicit call is explicit
 * in it, and templates, lambdas, range-for and structured bindings have become plain classes, functions and
 * variables. Nodes may be shared (default arguments are), so a reader keeps no state on them. */
#ifndef SIMTCC_SEMA_TREE_H
#define SIMTCC_SEMA_TREE_H

#include "support/compilation.h"
#include "support/map.h"
#include "support/vector.h"

typedef struct Type Type;
typedef struct Class Class;
typedef struct Enum Enum;
typedef struct Field Field;
typedef struct Function Function;
typedef struct Variable Variable;
typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Template Template;
typedef struct Scope Scope;
typedef struct TemplateArgument TemplateArgument;

typedef VECTOR(Type *) TypeList;
typedef VECTOR(Expr *) ExprList;
typedef VECTOR(Stmt *) StmtList;
typedef VECTOR(Variable *) VariableList;
typedef VECTOR(Function *) FunctionList;
typedef VECTOR(TemplateArgument) TemplateArguments;

/* Types. They are interned: equal types are the same pointer. */

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_SIGNED_CHAR,
    TYPE_UNSIGNED_CHAR,
    TYPE_WCHAR,
    TYPE_CHAR16,
    TYPE_CHAR32,
    TYPE_SHORT,
    TYPE_UNSIGNED_SHORT,
    TYPE_INT,
    TYPE_UNSIGNED,
    TYPE_LONG,
    TYPE_UNSIGNED_LONG,
    TYPE_LONG_LONG,
    TYPE_UNSIGNED_LONG_LONG,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_LONG_DOUBLE,
    TYPE_NULLPTR,
    /* These occur only inside sema, and in a program that has errors. */
    TYPE_UNKNOWN, /* after an error, or depending on a template parameter in a way that deduction cannot use */
    TYPE_AUTO,
    TYPE_DECLTYPE_AUTO,
    TYPE_UNTYPED,        /* of a braced list or a set of overloads */
    TYPE_PARAMETER,      /* a template's */
    TYPE_SPECIALISATION, /* Box<T>, or a bare Box whose arguments are still to be deduced */
    TYPE_EXPANSION,      /* `target`... */
    /* Compound types. */
    TYPE_ENUM,
    TYPE_CLASS,
    TYPE_POINTER,
    TYPE_MEMBER_POINTER, /* to data: an offset, -1 when null; to a function: two words, as in the Itanium ABI */
    TYPE_REFERENCE,
    TYPE_RVALUE_REFERENCE,
    TYPE_ARRAY,
    TYPE_FUNCTION,
} TypeKind;

enum { QUALIFIER_CONST = 1, QUALIFIER_VOLATILE = 2, QUALIFIER_RESTRICT = 4 };
typedef enum { REF_NONE, REF_LVALUE, REF_RVALUE } RefQualifier;

struct Type {
    TypeKind kind;
    unsigned qualifiers; /* an array repeats those of its element */
    Type *unqualified;
    Type *target;   /* what is pointed or referred to, the element, the result, or an enum's underlying type */
    Type *owner;    /* the class of a member pointer */
    int64_t length; /* of an array; -1 when unknown or not constant */
    Class *record;
    Enum *enumeration;
    TypeList parameters;
    bool is_variadic;
    unsigned this_qualifiers;
    RefQualifier ref_qualifier;
    /* For sema alone. */
    bool is_dependent;
    Variable *bound;                     /* holds the length of a variable-length array */
    struct TemplateParameter *parameter; /* PARAMETER; the length of an ARRAY; the template of a SPECIALISATION */
    Template *origin;
    TemplateArguments arguments;
    uint64_t hash;
    Type *next_interned;
};

typedef enum { ARGUMENT_NONE, ARGUMENT_TYPE, ARGUMENT_VALUE, ARGUMENT_TEMPLATE, ARGUMENT_PACK } ArgumentKind;

struct TemplateArgument {
    ArgumentKind kind;
    bool is_expansion; /* for sema alone */
    Type *type;
    Expr *value; /* an INTEGER, a MEMBER_POINTER, or a FUNCTION or VARIABLE or the ADDRESS of one */
    Template *origin;
    TemplateArguments pack;
};

/* Declarations. */

typedef enum {
    ENTITY_NAMESPACE,
    ENTITY_CLASS,
    ENTITY_ENUM,
    ENTITY_FUNCTION,
    ENTITY_VARIABLE,
    ENTITY_FIELD,
    ENTITY_TEMPLATE,
} EntityKind;

typedef enum { ACCESS_PUBLIC, ACCESS_PROTECTED, ACCESS_PRIVATE } Access;

/* The first member of every declaration; a namespace has nothing more that is public. */
typedef struct Entity {
    EntityKind kind;
    const Name *name;      /* NULL if it has none; "operator+", "operator()", "operator new[]" for operators */
    struct Entity *parent; /* a namespace, class or function; NULL for the global namespace itself */
    Location location;
    Access access;
    bool is_bundled;  /* declared in simtcc's own headers */
    Template *origin; /* of an instance or an explicit specialisation; a Template starts with an Entity too */
    TemplateArguments arguments;
} Entity;

/* __attribute__((name(arguments))) or [[name(arguments)]], without a namespace or surrounding underscores. Arguments
 * are kept for launch_bounds, maxnreg and names that start with simt_, as INTEGER and STRING nodes. */
typedef struct {
    const Name *name;
    ExprList arguments;
} Attribute;
typedef VECTOR(Attribute) AttributeList;

enum { SPACE_HOST = 1, SPACE_DEVICE = 2, SPACE_GLOBAL = 4, SPACE_SHARED = 8, SPACE_CONSTANT = 16, SPACE_MANAGED = 32 };

struct Enum {
    Entity entity;
    Type *type;
    bool is_scoped;
    struct EnumState *state; /* for sema alone */
};

struct Field {
    Entity entity; /* unnamed for an anonymous struct or union, and for the padding bit-field "int : 3" */
    Type *type;
    int64_t offset;            /* in bytes from the start of the class that declares it */
    int bit_offset, bit_width; /* a bit-field starts bit_offset (0 to 7) bits into that byte; else the width is -1 */
    bool is_mutable;
    struct FieldState *state; /* for sema alone */
};

/* Laid out as in the Itanium ABI, so fields may lie in the tail padding of the base or on top of an empty one. */
struct Class {
    Entity entity;
    Type *type;
    bool is_complete, is_union, is_empty;
    bool is_closure;             /* its location is the lambda's */
    bool is_trivially_copyable;  /* by its constructors and its destructor */
    bool is_passed_by_pointer;   /* and returned so; otherwise a call may move its bytes */
    bool has_trivial_destructor; /* if not, sema_destructor() gives the function */
    const char *unsupported;     /* why no object of it may be lowered, such as "multiple inheritance" */
    Class *base;
    int64_t base_offset; /* not 0 when this class adds the vtable pointer, which is always at offset 0 */
    VECTOR(Field *) fields;
    int64_t size, data_size, alignment; /* data_size leaves out tail padding that a derived class may use */
    FunctionList vtable;                /* the final overrider for each slot; empty unless the class is polymorphic */
    struct ClassState *state;           /* for sema alone */
};

typedef enum { FUNCTION_PLAIN, FUNCTION_METHOD, FUNCTION_CONSTRUCTOR, FUNCTION_DESTRUCTOR } FunctionRole;

struct Function {
    Entity entity;
    Type *type;         /* without `this`; the result is final once sema_define_function() has run */
    FunctionRole role;  /* a static member function is PLAIN; all others take `this` */
    unsigned spaces;    /* as written; 0 means the host, unless runs_anywhere */
    bool runs_anywhere; /* constexpr, a lambda, or a member that the compiler defines */
    bool is_extern_c, is_constexpr, is_conversion, is_pure;
    bool is_internal; /* static, or in an unnamed namespace */
    bool is_inline;   /* any translation unit may hold a copy: inline, defined in its class, or an implicit instance */
    int vtable_slot;  /* or -1 */
    const char *assembler_name; /* asm("name"), or NULL */
    /* Where the user defines one of the library's functions for the host, each side calls its own. */
    Function *on_host, *on_device;
    AttributeList attributes;
    VariableList parameters; /* set with the body */
    /* A constructor's begins with INITIALISE and SET_VTABLE statements. A destructor's is only what the user wrote:
     * lowering resets the vtable pointer before it, and destroys the fields (unless a union) and the base after it. */
    Stmt *body;
    struct FunctionState *state; /* for sema alone */
};

typedef enum { STORAGE_AUTOMATIC, STORAGE_PARAMETER, STORAGE_STATIC } Storage;

struct Variable {
    Entity entity; /* a local's parent is its function, or NULL; the compiler's own locals may be unnamed */
    Type *type;
    Storage storage; /* STATIC for globals, static members, static locals and all that is __shared__ */
    unsigned spaces;
    int64_t alignment; /* from alignas, or 0 */
    bool is_defined;   /* here, rather than only declared extern; final once sema_define_variable() has run */
    bool is_extern_c, is_internal, is_inline, is_constexpr, is_thread_local;
    const char *assembler_name;
    AttributeList attributes;
    Expr *initialiser;  /* a prvalue of its type, the glvalue that a reference binds to, or NULL */
    Expr *dynamic_size; /* of a variable-length array, in bytes. Sema scales all arithmetic on its rows itself */
    struct VariableState *state; /* for sema alone */
};

/* Expressions. Their types are never references: a reference is a glvalue of what it refers to. As in C++17, a
 * prvalue of class or array type is a recipe that initialises an object which its consumer supplies. */

typedef enum { VALUE_PRVALUE, VALUE_LVALUE, VALUE_XVALUE } ValueCategory;

typedef enum {
    EXPR_INTEGER,  /* `integer`, sign- or zero-extended; also bool, enums, nullptr, and 0 for null (member) pointers */
    EXPR_FLOATING, /* `floating` */
    EXPR_STRING,   /* an lvalue array: `bytes`, with the size of its type. If a prvalue, it initialises an array */
    EXPR_VARIABLE, /* `variable` */
    EXPR_FUNCTION, /* `function`, an lvalue */
    EXPR_THIS,
    EXPR_MEMBER,         /* `field` of the glvalue `left`, whose class declares it; a reference field is followed */
    EXPR_DEREFERENCE,    /* *left; a[i] is *(a + i) */
    EXPR_ADDRESS,        /* &left, a glvalue; also a function's decay */
    EXPR_UNARY,          /* `op` on the promoted `left` (a bool for NOT) */
    EXPR_BINARY,         /* operands of one type, but for shifts and pointer +- integer (pointer on the left, long) */
    EXPR_AND,            /* of bools */
    EXPR_OR,             /* of bools */
    EXPR_CONDITIONAL,    /* condition ? left : right, in any category; an arm of type void may be one that throws */
    EXPR_COMMA,          /* `left` is discarded */
    EXPR_ASSIGN,         /* left = right, a prvalue; an lvalue. Also the trivial assignment of classes and arrays */
    EXPR_UPDATE,         /* left = (T)((computed_in)left op right), an lvalue; with is_postfix, the old value */
    EXPR_CAST,           /* `cast` of `left` */
    EXPR_CALL,           /* see `struct Expr` */
    EXPR_CONSTRUCT,      /* the constructor `function` on `arguments`, after zeroing the object if zero_first */
    EXPR_AGGREGATE,      /* see `struct Expr` */
    EXPR_ZERO,           /* a zero-initialised object of any type */
    EXPR_UNINITIALISED,  /* trivial default initialisation: nothing happens */
    EXPR_EACH_ELEMENT,   /* an array: `left` initialises each element; `variable`, if any, is a long with its index */
    EXPR_FIELD_DEFAULT,  /* `left`, in which THIS is the object that the enclosing AGGREGATE initialises */
    EXPR_TEMPORARY,      /* a glvalue initialised by the prvalue `left`; it dies with the full expression, or with the
                            variable being declared if is_extended */
    EXPR_MEMBER_POINTER, /* &Class::member: `field` or `function` */
    EXPR_POINTED_MEMBER, /* left.*right, for data; `left` is a glvalue of the pointer's class */
    EXPR_NEW,            /* see `struct Expr` */
    EXPR_DELETE,         /* destroys *left unless null, and frees it by `function`; if is_virtual, by its own class's */
    EXPR_LAUNCH,         /* see `struct Expr` */
    EXPR_BLOCK,          /* ({ `block`; left; }), where `left` is a prvalue in the block's scope, or NULL */
    EXPR_VA_START,       /* on the pointer `left`, a decayed va_list */
    EXPR_VA_ARG,         /* likewise */
    EXPR_UNSUPPORTED,    /* an error if it is ever lowered; `bytes` is the message */
    /* These occur only inside sema, and in a program that has errors. */
    EXPR_UNKNOWN,
    EXPR_OVERLOADS,
    EXPR_BRACES,
    EXPR_DESIGNATED,
    EXPR_BOUND_METHOD,
    EXPR_TEMPLATE_PARAMETER,
} ExprKind;

typedef enum {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_GREATER,
    OP_LESS_EQUAL,
    OP_GREATER_EQUAL,
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_NOT,
} Operator;

typedef enum {
    CAST_LOAD,        /* glvalue to prvalue; for a class or an array, a trivial copy */
    CAST_DECAY,       /* a glvalue array to a pointer to its first element */
    CAST_ARITHMETIC,  /* among integers, enums and floating types; to bool, also from (member) pointers */
    CAST_BITS,        /* among pointers, between a pointer and an integer, or among member pointers: the bits stay */
    CAST_REINTERPRET, /* the same glvalue with another type, qualifiers or category */
    CAST_TO_BASE,     /* a glvalue or a pointer (null stays null), to its direct base */
    CAST_TO_DERIVED,  /* the reverse */
    CAST_DISCARD,     /* to void; a class prvalue has been wrapped in a TEMPORARY */
} CastKind;

/* CALL: of `function`; else of `right`, a pointer to a function or to a member function. A method's object is the
 * glvalue `left`, already of the method's class; is_virtual goes through the vtable. `arguments` hold a prvalue for
 * each value parameter and a glvalue for each reference, defaults included, then the promoted variadic ones. An
 * explicit destructor call is a CALL too.
 *
 * AGGREGATE: `arguments` initialise the base, if there is one, and then every field in order (NULL for unnamed
 * bit-fields); for a union, `field` alone; for an array, the first elements, and `left` (or zero) each of the rest.
 *
 * NEW: `function` is the operator new, `arguments` follow its size argument, `right` is the length (unsigned long) if
 * is_array. `left` initialises the object; for an array it is an AGGREGATE. With has_cookie, an array is preceded
 * by its length, which DELETE reads.
 *
 * LAUNCH: of `function`, else of the pointer `right`, on `arguments`. `configuration` holds the grid and the block
 * (dim3), the dynamic shared bytes (unsigned long) and the stream (void *). */
struct Expr {
    ExprKind kind;
    ValueCategory category;
    Type *type;
    Location location;
    Operator op;
    CastKind cast;
    bool is_postfix, is_virtual, is_extended, is_array, has_cookie, zero_first;
    bool is_braced; /* a CONSTRUCT whose arguments come from braces, and so are evaluated from left to right */
    bool is_parenthesised, is_null_constant, is_throw; /* for sema alone */
    Expr *left, *right, *condition;
    ExprList arguments;
    Variable *variable;
    Function *function;
    Field *field;
    union {
        int64_t integer;
        long double floating;
        const char *bytes;
        Type *computed_in; /* for a pointer, its own type, and `right` is a long */
        Expr **configuration;
        Stmt *block;
        struct Overloads *overloads;
        const Name *designator;
        struct TemplateParameter *parameter;
    };
};

/* Statements. A declaration in a condition or a for-init has moved into an enclosing BLOCK. */

typedef enum {
    STMT_BLOCK,      /* `statements`, with a scope. Bodies of the statements below are always blocks */
    STMT_EXPRESSION, /* `expr`, discarded */
    STMT_DECLARE,    /* `variable`, automatic or static */
    STMT_IF,         /* `expr` (bool), `body`, `otherwise` or NULL */
    STMT_LOOP,       /* while (expr, or for ever) { body; continue: step }; with tests_last, a do-while */
    STMT_SWITCH,     /* on the promoted `expr`; `statements` lists its CASE and DEFAULT, which lie within `body` */
    STMT_CASE,       /* a label for `low` to `high`; as with the next two, the labelled statement follows it */
    STMT_DEFAULT,
    STMT_LABEL, /* `label`, unique in its function */
    STMT_GOTO,  /* `label` */
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN,     /* `expr` initialises the result; NULL or void in a void function. `variable` is set when `expr`
                        only copies or moves that local of the result's class, a copy that may be elided */
    STMT_INITIALISE, /* in a constructor: `expr` initialises `place`, a MEMBER (itself, if a reference), the base, or
                      *this when delegating */
    STMT_SET_VTABLE, /* in a constructor, once the base is built */
} StmtKind;

enum { UNROLL_UNSPECIFIED = 0, UNROLL_FULLY = -1 };

struct Stmt {
    StmtKind kind;
    Location location;
    Expr *expr, *step, *place;
    Stmt *body, *otherwise;
    StmtList statements;
    Variable *variable;
    const Name *label;
    int64_t low, high;
    int unroll;
    bool tests_last;
};

#endif

/* What the parser hands to sema, and the one call by which sema has a range of tokens parsed. */
#ifndef SIMTCC_SEMA_SYNTAX_H
#define SIMTCC_SEMA_SYNTAX_H

#include "sema/sema.h"

typedef struct Symbol Symbol;
typedef VECTOR(Symbol *) SymbolList;

/* Token indices, without `end`. */
typedef struct {
    int begin, end;
} Range;

static inline bool range_is_empty(Range range)
{
    return range.begin >= range.end;
}

/* Tokens that are parsed when they are first needed. */
typedef struct {
    Range range;
    Scope *scope;
    Expr *result;
    bool is_open;
} Deferred;

/* An attribute, or a keyword that may stand wherever one does: `__global__` is "global", `alignas` is "aligned", and
 * the ellipsis of a parameter pack is "...". */
typedef struct {
    const char *name;
    int position; /* of the next token that the grammar sees */
    Range arguments;
} Mark;
typedef VECTOR(Mark) Marks;

typedef enum { ID_PLAIN, ID_CONSTRUCTOR, ID_DESTRUCTOR, ID_CONVERSION, ID_GUIDE } IdKind;

/* A whole name, such as a::b<int>::c<2>. */
typedef struct Id {
    IdKind kind;
    const Name *name;
    int position;
    Location location;
    Scope *qualifier;
    bool is_opaque; /* its qualifier or object depends on a template parameter, or was in error */
    bool has_arguments;
    TemplateArguments arguments;
    Range argument_range;
    Type *type; /* that a conversion function converts to */
    SymbolList found;
} Id;

enum {
    SPECIFIER_TYPEDEF = 1 << 0,
    SPECIFIER_STATIC = 1 << 1,
    SPECIFIER_EXTERN = 1 << 2,
    SPECIFIER_INLINE = 1 << 3,
    SPECIFIER_CONSTEXPR = 1 << 4,
    SPECIFIER_VIRTUAL = 1 << 5,
    SPECIFIER_EXPLICIT = 1 << 6,
    SPECIFIER_FRIEND = 1 << 7,
    SPECIFIER_MUTABLE = 1 << 8,
    SPECIFIER_THREAD_LOCAL = 1 << 9,
    SPECIFIER_LINKAGE_C = 1 << 10,
    SPECIFIER_LINKAGE_CXX = 1 << 11,
};

typedef struct {
    Location location;
    Scope *scope;
    unsigned flags, qualifiers;
    Type *named;
    TokenKind keyword, sign; /* such as TOKEN_INT and TOKEN_UNSIGNED, or 0 */
    int longs;
    bool is_short;
    Marks marks;
} Specifiers;

typedef struct {
    Variable *variable;
    Deferred *fallback; /* the default argument */
    bool is_pack;
} Parameter;

typedef struct {
    Scope *scope;
    VECTOR(Parameter) parameters;
    bool is_variadic, is_mutable;
    unsigned this_qualifiers;
    RefQualifier ref_qualifier;
    Type *trailing_result;
} Prototype;

/* One step from a type to a pointer, reference, array or function. */
typedef struct {
    TypeKind kind;
    Location location;
    unsigned qualifiers;
    Type *owner;
    Expr *length;
    Prototype *prototype;
} Derivation;

typedef VECTOR(Range) RangeList;

typedef struct {
    Id *id;
    VECTOR(Derivation *) derivations; /* from the name outwards */
    RangeList bindings;               /* the names in auto [a, b] */
} Declarator;

typedef enum { INITIALISE_DEFAULT, INITIALISE_COPY, INITIALISE_PARENTHESES, INITIALISE_BRACES } InitialiserStyle;

typedef struct {
    InitialiserStyle style;
    Location location;
    Expr *value;        /* COPY and BRACES */
    ExprList arguments; /* PARENTHESES */
} Initialiser;

/* A declarator that has been declared, and awaits its initialiser or body. */
typedef struct {
    Specifiers *specifiers;
    Declarator *declarator;
    const Name *name;
    Location location;
    Type *type;
    Marks marks;
    Variable *variable;
    Field *field;
    Function *function;
    Template *pattern_of;
    bool defers_initialiser;
} Declared;

/* A class or enum specifier. */
typedef struct {
    TokenKind key;
    Location location;
    Id *id;
    Marks marks;
    Range body;        /* of a class, from its bases on */
    bool stands_alone; /* only a semicolon follows */
    bool is_friend, is_scoped;
    Type *underlying;
} Tag;

typedef enum {
    GOAL_DECLARATION,
    GOAL_DECLARATIONS,
    GOAL_BASES,
    GOAL_ENUMERATORS,
    GOAL_BODY,
    GOAL_STATEMENT,
    GOAL_LAMBDA,             /* from its parameters to its closing brace */
    GOAL_INITIALISER,        /* gives `initialiser` */
    GOAL_EXPRESSION,         /* gives `expr`; may be a braced list */
    GOAL_ARGUMENTS,          /* gives `exprs` */
    GOAL_TEMPLATE_ARGUMENTS, /* gives `arguments` */
    GOAL_TEMPLATE_ARGUMENT,  /* likewise, for one argument or expansion */
    GOAL_PARAMETER,          /* gives `parameter` */
    GOAL_TYPE,               /* gives `type` */
    GOAL_NEW_TYPE,           /* gives `type` and `declarator` */
} Goal;

typedef struct {
    bool failed;
    int end; /* the first token that was not used */
    Expr *expr;
    ExprList exprs;
    TemplateArguments arguments;
    Initialiser *initialiser;
    Parameter *parameter;
    Type *type;
    Declarator *declarator;
} Parsed;

typedef Parsed (*ParseCallback)(void *parser, Goal goal, Range range);

#endif

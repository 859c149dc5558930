/* What sema remembers: scopes and their symbols, the private half of each declaration, and the current context. */
#ifndef SIMTCC_SEMA_STATE_H
#define SIMTCC_SEMA_STATE_H

#include "sema/syntax.h"

typedef VECTOR(Scope *) ScopeList;

typedef enum {
    SCOPE_NAMESPACE,
    SCOPE_CLASS,
    SCOPE_ENUM,
    SCOPE_TEMPLATE,
    SCOPE_PARAMETERS,
    SCOPE_BLOCK,
    SCOPE_VIEW, /* the members of `viewed`, as seen from a definition outside it */
} ScopeKind;

struct Scope {
    ScopeKind kind;
    Scope *parent, *viewed;
    Entity *entity;  /* a namespace, class or enum; the function, for the parameters of a definition */
    Map symbols;     /* each name's latest symbol */
    Map skimmed;     /* each name's library declarations that may still be unparsed */
    ScopeList used;  /* by using-directives, and its inline namespaces */
    Map used_since;  /* the position of each directive */
    int gathered_at; /* see lookup.c */
    bool is_inline, is_internal;
    int joined; /* how many scopes around it it cannot hide names of, as a body cannot those of its header */
    Stmt *block;
    Stmt *breakable; /* the loop or switch whose body this is */
};

typedef enum {
    SYMBOL_NAMESPACE,
    SYMBOL_TAG, /* a class or enum, which other names of its scope hide */
    SYMBOL_TYPE,
    SYMBOL_VARIABLE,
    SYMBOL_FIELD,
    SYMBOL_CONSTANT,
    SYMBOL_FUNCTION,
    SYMBOL_TEMPLATE,
    SYMBOL_PACK,
} SymbolKind;

typedef struct {
    SymbolList elements;
    Symbol *unexpanded;          /* what its name means until the ellipsis is reached */
    bool is_open;                /* a template's own parameter, whose length is unknown */
    TemplateArguments arguments; /* of the elements, if it is a template's */
    bool has_expansion;          /* among those, as in a pattern */
} Pack;

struct Symbol {
    SymbolKind kind;
    const Name *name;
    Location location;
    int position; /* outside classes, earlier tokens do not see it */
    Access access;
    Scope *home;
    Symbol *older;     /* of the same name and scope */
    Symbol *container; /* the anonymous struct or union that holds a field */
    union {
        Scope *scope;
        Type *type;
        Variable *variable;
        Field *field;
        Expr *value;
        Function *function;
        Template *origin;
        Pack *pack;
    };
};

/* A link in the chain that explains why something was instantiated. */
typedef struct Instantiation {
    const Entity *entity;
    Location needed_at;
    const struct Instantiation *parent;
    int depth, weight;
} Instantiation;

typedef struct TemplateParameter {
    ArgumentKind kind;
    int index;
    const Name *name;
    Location location;
    bool is_pack;
    Type *type;                  /* of a value */
    Range declaration, fallback; /* of a value; the default argument */
} TemplateParameter;

/* One declaration of a template or of a partial specialisation. */
typedef struct {
    VECTOR(TemplateParameter *) parameters;
    Scope *scope, *parameter_scope; /* around the head, and inside it */
    Range range;                    /* after the head */
    Tag *tag;
    TemplateArguments pattern; /* of a partial specialisation or an attachment */
    Range pattern_range;
    uint64_t fingerprint; /* of the parts that are opaque to deduction */
    const Name *member;   /* that an attachment defines */
    Map parsed_for;       /* the instances that an attachment has served */
} Form;
typedef VECTOR(Form *) FormList;

typedef enum {
    TEMPLATE_CLASS,
    TEMPLATE_FUNCTION,
    TEMPLATE_VARIABLE,
    TEMPLATE_ALIAS,
    TEMPLATE_PLACEHOLDER
} TemplateKind;

struct Template {
    Entity entity;
    TemplateKind kind;
    Scope *home;
    FormList forms, partials;
    FormList attachments; /* definitions of a class's members outside it */
    Form *definition;
    FormList guesses; /* definitions outside the class, each of it or of an overload that looks the same */
    Function *pattern;
    SymbolList guides;
    TemplateParameter *parameter; /* that a placeholder stands for */
};

typedef enum { HEAD_PATTERN, HEAD_INSTANCE, HEAD_SPECIALISATION, HEAD_INSTANTIATION } HeadRole;

/* Why the declaration being parsed follows `template`. */
typedef struct TemplateHead {
    HeadRole role;
    struct TemplateHead *outer;
    Form *form;
    bool is_extern;
    Template *origin; /* these three are for an instance */
    TemplateArguments arguments;
    Declared *result;
} TemplateHead;

/* The families of special member functions, as bits. */
enum { SPECIAL_DEFAULT = 1, SPECIAL_COPY = 2, SPECIAL_ASSIGN = 4, SPECIAL_DESTROY = 8 };

typedef struct Lambda Lambda;

struct ClassState {
    Scope *scope;
    Tag *definition;
    Form *form; /* that defines this instance */
    bool is_open, is_templated, is_aggregate, is_pod, has_dependent_base, inherits_constructors;
    bool has_befriending_heir;
    bool is_managed; /* its variables are, as texture references must be */
    unsigned nontrivial;
    unsigned restricted;     /* the families in which it, or a subobject, has a deleted or hidden member */
    bool runs_assignment;    /* it, or a subobject, has an assignment with a body of the user's */
    unsigned copies_mutable; /* the families whose only copy takes a reference that is not const */
    int64_t requested_alignment;
    bool is_packed; /* by the attribute */
    int packing;    /* by #pragma pack */
    int weight;     /* see context.c; 0 until it is known */
    Access access, base_access;
    TypeList extra_bases;
    VECTOR(const Name *) friends;
    FunctionList methods;
    Function *destructor;
    Map inherited; /* each constructor of the base to ours */
    Lambda *lambda;
};

struct FieldState {
    Deferred *fallback; /* the default member initialiser */
    int64_t alignment;
    bool is_packed;
};

struct EnumState {
    Scope *scope;
    Type *promoted;
    bool is_fixed, is_defined;
    ExprList values;
};

typedef enum { DEFINITION_NONE, DEFINITION_OPEN, DEFINITION_DONE } Progress;

struct FunctionState {
    Scope *home;
    Prototype *prototype;  /* of the first declaration, which gathers the default arguments */
    Prototype *definition; /* of the declaration that has the body */
    Deferred *no_throw;    /* the condition of noexcept, which may be empty */
    Range body;
    void (*synthesise)(Sema *sema, Function *function); /* in place of a body */
    Progress progress;
    unsigned special;
    bool must_override, is_final;
    bool is_explicit, is_virtual, is_deleted, is_defaulted, is_implicit, is_specialised;
    bool is_exported;      /* by an explicit instantiation, which makes it no longer inline */
    Function *counterpart; /* the library's function that it declares again */
    const Instantiation *instantiation;
};

struct VariableState {
    Deferred *initialiser;
    Expr *constant;
    bool is_folded, is_evaluated, is_initialising;
    Type *declared_type; /* of a structured binding, for decltype */
};

typedef struct Body {
    Function *function;
    Lambda *lambda;
    Map labels;
    StmtList gotos;
    Map member_initialisers; /* by field, or by class */
    Expr *unsupported;
    Type *placeholder; /* the result type as written, if each return has to deduce the same from it */
} Body;

/* A pack's name at one token, and during an expansion the element that it stands for. */
typedef struct {
    int position;
    Symbol *pack;
} Mention;
typedef VECTOR(Mention) Mentions;

typedef struct PackExpansion {
    Mentions mentions;
    int element;
    const struct PackExpansion *outer;
} PackExpansion;

/* A call, as its default arguments see it. */
typedef struct {
    Location location;
    const Function *function;
    int questions; /* that have been asked about it */
} Site;

/* Saved and restored around each parse, so that any of them can interrupt another. */
typedef struct {
    Scope *scope;
    Body *body;
    Type *this_type;
    const Class *constructs_base; /* which may be abstract */
    TemplateHead *head;
    const Instantiation *instantiation;
    const PackExpansion *expansion;
    Mentions *mentions; /* of packs that await their ellipsis */
    int *failures;      /* where errors are counted in place of being reported */
    Site *site;         /* within a default argument */
    int unevaluated;
    int parameter_uses; /* Sema's count, to which an interruption must not add */
    bool is_extern_c;
} Context;

struct Sema {
    Compilation *compilation;
    Arena *arena;
    const Token *tokens;
    int position; /* of the token that the innermost parser is at */
    ParseCallback parse;
    void *parser;
    Evaluator evaluator;

    Context context;
    Scope *global;
    Definitions definitions;
    Map warned;                  /* by location */
    FunctionList waiting_bodies; /* for the outermost class to close */
    FunctionList redeclared;     /* the library's functions, declared again by the user */
    int open_classes, instance_count;
    int parameter_uses;  /* counts lookups that found a template argument */
    const char **excuse; /* if set, where the latest muted error is kept */
    Map instances;       /* by their SPECIALISATION type */

    Type *basic[TYPE_UNTYPED + 1];
    Type **interned;
    size_t interned_count, interned_capacity;
    const Name *constructor_key, *destructor_key, *conversion_key;
};

#endif

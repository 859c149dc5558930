/* The context, messages, scopes and lookup. */
#ifndef SIMTCC_SEMA_NAMES_H
#define SIMTCC_SEMA_NAMES_H

#include "sema/state.h"

/* context.c */
Sema *sema_create(Compilation *compilation, const TokenArray *tokens, Evaluator evaluator, ParseCallback parse,
                  void *parser);
/* Starts afresh in `scope`, for work that interrupts the current parse. Returns what context_leave() restores. */
Context context_enter(Sema *sema, Scope *scope);
void context_leave(Sema *sema, Context saved);
/* Until context_unmute(), errors only add to `*failures`. */
int *context_mute(Sema *sema, int *failures);
void context_unmute(Sema *sema, int *outer);
const Instantiation *context_instantiation(Sema *sema, const Entity *entity, Location needed_at);
/* In a function that is marked for the device alone. */
bool context_in_device_code(const Sema *sema);
bool context_in_pattern(const Sema *sema);
Parsed sema_parse(Sema *sema, Goal goal, Range range);
Expr *sema_parse_expression(Sema *sema, Range range);
Deferred *sema_defer(Sema *sema, Range range);

static inline Location sema_location(const Sema *sema, int position)
{
    return sema->tokens[position].location;
}

static inline bool sema_is_library(const Sema *sema, int position)
{
    return sema->tokens[position].flags & (TOKEN_FLAG_BUNDLED | TOKEN_FLAG_SYSTEM);
}

/* report.c */
void report_error(Sema *sema, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;
/* Once for a place, however many instances it has. */
void report_warning(Sema *sema, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;
void report_note(Sema *sema, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;
/* An error that yields the node which silences its consequences. */
Expr *report_expr(Sema *sema, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;
/* In a function, an error only if that function turns out to be reachable. */
Expr *report_unsupported(Sema *sema, Location location, const char *feature);
void report_undeclared(Sema *sema, const Id *id, const char *what);
bool report_has_errors(const Sema *sema);

/* foreign.c: what to call the feature that an undeclared name, or a syntax error, belongs to; or NULL. */
const char *foreign_feature(Sema *sema, const Id *id);
const char *foreign_syntax(Sema *sema, int position);

/* scope.c */
Scope *scope_create(Sema *sema, ScopeKind kind, Scope *parent, Entity *entity);
/* Adds a symbol, named and placed by the token at `position` unless `name` is given. */
Symbol *scope_add(Sema *sema, Scope *scope, SymbolKind kind, const Name *name, int position);
Symbol *scope_import(Sema *sema, Scope *scope, const Symbol *symbol, const Name *name, int position);
/* The latest symbol of that name in this very scope. */
Symbol *scope_own(Sema *sema, Scope *scope, const Name *name, int position);
/* Reports a clash of a new object or type with what the scope holds. */
void scope_check_unused(Sema *sema, Scope *scope, const Id *id);
/* Where a declaration that is parsed in `scope` belongs. */
Scope *scope_declaring(Scope *scope);
Scope *scope_namespace(Scope *scope);
Class *scope_class(const Scope *scope);
Class *scope_enclosing_class(Scope *scope);
Entity *scope_owner(Scope *scope);
bool scope_encloses(const Scope *outer, const Scope *inner);
/* `lexical`, with the members of `target` visible too. */
Scope *scope_view(Sema *sema, Scope *target, Scope *lexical);
/* Makes the members of `target` visible for the rest of a declaration with a qualified name. */
void scope_enter_qualified(Sema *sema, Scope *target);
Entity entity_make(Sema *sema, EntityKind kind, const Name *name, Scope *home, Location location);

/* namespace.c */
typedef struct {
    Range range;
    bool is_extern_c, is_parsed;
} Skimmed;
typedef VECTOR(Skimmed *) SkimmedList;

void namespace_open(Sema *sema, const Name *name, int position, bool is_inline);
void namespace_alias(Sema *sema, int position, const Id *target);
void namespace_use(Sema *sema, const Id *target);
void namespace_import(Sema *sema, const Id *written);
void namespace_add_skimmed(Sema *sema, const Name *name, Skimmed *skimmed);
/* Parses the skimmed declarations of `name` that start before `position`. */
void namespace_parse_skimmed(Sema *sema, Scope *scope, const Name *name, int position);

/* lookup.c */
typedef enum { WANT_ANYTHING, WANT_QUALIFIER, WANT_TAG } Want;
enum { POSITION_LAST = INT32_MAX };

/* Fills `id->found`. A pack gives its current element. */
void lookup_id(Sema *sema, Id *id, Want want);
SymbolList lookup_unqualified(Sema *sema, const Name *name, int position, Want want);
SymbolList lookup_in(Sema *sema, Scope *scope, const Name *name, int position, Want want);
/* Passes over classes, as the lookup of an operator function does. */
SymbolList lookup_free_functions(Sema *sema, const Name *name, int position);
void lookup_by_arguments(Sema *sema, const Name *name, ExprList arguments, SymbolList *found);
/* A name that the language takes from the library: global, or in std. NULL if it is not declared. */
Symbol *lookup_library(Sema *sema, bool in_std, const char *name);
Id *lookup_global_id(Sema *sema, const char *name, Location location);

bool symbol_is_function(const Symbol *symbol);
/* Of a symbol that is one: the function, or a template's pattern. */
const Function *symbol_function(const Symbol *symbol);

/* access.c: each reports what the current scope may not use. */
void access_check_member(Sema *sema, const Symbol *symbol, Location location);
/* Either class may be NULL. */
void access_check_base(Sema *sema, const Class *derived, const Class *base, Location location);
void access_check_destructor(Sema *sema, const Class *record, Location location);

/* id.c */
/* The template that `id` names if "<" follows it, else NULL. */
Template *id_template(const Id *id);
/* NULL unless it names a type. */
Type *id_type(Sema *sema, const Id *id);
/* The scope that "::" opens after it; NULL if that is opaque or in error. */
Scope *id_scope(Sema *sema, const Id *id);
Scope *type_scope(Sema *sema, Type *type, Location location);
/* The name of the operator function whose symbol starts at `*position`, which moves past it; or NULL. */
const Name *id_read_operator(Sema *sema, int *position);
const Name *id_operator_name(Sema *sema, const char *symbol);
/* Joins a split ">>", ">=" or ">>=", and moves past the token. */
TokenKind id_read_punctuator(const Sema *sema, int *position);

#endif

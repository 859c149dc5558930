/* Variables: their storage, linkage, redeclarations and initialisers. */
#include "sema/analysis.h"

Variable *variable_create(Sema *sema, const Name *name, Type *type, Location location)
{
    return ARENA_MAKE(sema->arena, Variable,
                      .entity = entity_make(sema, ENTITY_VARIABLE, name, sema->context.scope, location), .type = type,
                      .is_defined = true, .state = ARENA_NEW(sema->arena, struct VariableState));
}

/* Adds a finished definition to its block, or to the translation unit. */
static void publish(Sema *sema, Variable *variable)
{
    const Entity *parent = variable->entity.parent;
    if (parent->kind == ENTITY_FUNCTION)
        statement_add(sema, STMT_DECLARE, variable->entity.location)->variable = variable;
    else if (!variable->entity.is_bundled && !(variable->is_inline && sema->context.instantiation))
        vector_push(sema->arena, &sema->definitions.variables, variable);
}

Variable *variable_hidden(Sema *sema, Type *type, Expr *value)
{
    Variable *variable = variable_create(sema, NULL, type, value->location);
    variable_initialise(sema, variable, &(Initialiser){INITIALISE_COPY, value->location, value, {0}});
    statement_add(sema, STMT_DECLARE, value->location)->variable = variable;
    return variable;
}

static bool is_managed(Sema *sema, const Declared *declared)
{
    const Class *record = declared->type->record;
    return record && record->entity.is_bundled && !declared->type->is_dependent &&
           type_require_complete(sema, declared->type, declared->location) && record->state->is_managed;
}

static const char *space_fault(const Sema *sema, const Variable *variable, unsigned flags)
{
    unsigned spaces = variable->spaces, memories = spaces & (SPACE_SHARED | SPACE_CONSTANT | SPACE_MANAGED);
    const Function *around = sema->context.body ? sema->context.body->function : NULL;

    if (memories & (memories - 1))
        return "can lie in only one memory space";
    if (around && !around->spaces && !around->runs_anywhere && (spaces & ~(SPACE_HOST | SPACE_SHARED)) &&
        !(flags & SPECIFIER_EXTERN))
        return "lies in device memory, so it cannot be declared inside a host function";
    if (around && (spaces & (SPACE_CONSTANT | SPACE_MANAGED)) && !(flags & (SPECIFIER_STATIC | SPECIFIER_EXTERN)))
        return "is declared inside a function, so its memory space needs 'static'";
    return NULL;
}

Variable *variable_of_declared(Sema *sema, const Declared *declared, Scope *home)
{
    unsigned flags = declared->specifiers->flags;
    Variable *variable = variable_create(sema, declared->name, declared->type, declared->location);
    const Class *record = scope_class(home);
    variable->entity.parent = scope_owner(home);
    variable->spaces = marks_spaces(declared->marks) & ~SPACE_GLOBAL; /* which nvcc ignores too */
    if (home->kind == SCOPE_NAMESPACE && is_managed(sema, declared))
        variable->spaces = SPACE_MANAGED;
    variable->is_defined = false;
    variable->is_constexpr = flags & SPECIFIER_CONSTEXPR;
    variable->is_thread_local = flags & SPECIFIER_THREAD_LOCAL;
    variable->is_extern_c = home->kind == SCOPE_NAMESPACE && declared_is_extern_c(sema, declared);
    variable->is_inline =
        (flags & SPECIFIER_INLINE) || (record && (variable->is_constexpr || record->state->is_templated));
    variable->is_internal = home->is_internal;
    if (home->kind == SCOPE_NAMESPACE)
        variable->is_internal |= (flags & SPECIFIER_STATIC) || (declared->type->qualifiers == QUALIFIER_CONST &&
                                                                !(flags & (SPECIFIER_EXTERN | SPECIFIER_INLINE)));
    if (home->kind != SCOPE_BLOCK || (variable->spaces & ~SPACE_HOST) ||
        (flags & (SPECIFIER_STATIC | SPECIFIER_EXTERN | SPECIFIER_THREAD_LOCAL)))
        variable->storage = STORAGE_STATIC;
    const char *fault = declared->name ? space_fault(sema, variable, flags) : NULL;
    if (fault)
        report_error(sema, declared->location, "'%s' %s", declared->name->text, fault);
    variable->alignment = marks_alignment(sema, declared->marks);
    variable->assembler_name = marks_assembler_name(sema, declared->marks);
    marks_add_attributes(sema, declared->marks, &variable->attributes);
    return variable;
}

static bool types_agree(const Type *earlier, const Type *later)
{
    if (earlier->kind == TYPE_ARRAY && later->kind == TYPE_ARRAY && (earlier->length < 0 || later->length < 0))
        return earlier->target == later->target;
    return earlier == later || earlier->is_dependent || later->is_dependent;
}

static Variable *find_earlier(Sema *sema, Scope *home, const Declared *declared)
{
    const Id *id = declared->declarator->id;
    Symbol *symbol = scope_own(sema, home, id->name, id->position);
    if (!symbol || symbol->kind != SYMBOL_VARIABLE)
        return NULL;
    bool hides_library = sema_is_library(sema, symbol->position) && !sema_is_library(sema, id->position) &&
                         !(declared->specifiers->flags & SPECIFIER_EXTERN) && !id->qualifier;
    return hides_library ? NULL : symbol->variable;
}

static void merge(Sema *sema, Variable *earlier, const Variable *again)
{
    if (!types_agree(earlier->type, again->type)) {
        report_error(sema, again->entity.location, "'%s' was declared as '%s' before", again->entity.name->text,
                     sema_type_name(sema, earlier->type));
        report_note(sema, earlier->entity.location, "the earlier declaration is here");
    } else if (again->type->kind == TYPE_ARRAY && again->type->length >= 0) {
        earlier->type = again->type;
    }
    earlier->spaces |= again->spaces;
    earlier->is_constexpr |= again->is_constexpr;
    earlier->is_inline |= again->is_inline;
    earlier->alignment = again->alignment ? again->alignment : earlier->alignment;
}

void variable_declare(Sema *sema, Declared *declared)
{
    const Id *id = declared->declarator->id;
    Scope *home = declared_home(declared), *linked = home;
    bool is_dynamic_shared =
        (declared->specifiers->flags & SPECIFIER_EXTERN) && (marks_spaces(declared->marks) & SPACE_SHARED);
    if (home->kind == SCOPE_BLOCK && (declared->specifiers->flags & SPECIFIER_EXTERN) && !is_dynamic_shared)
        linked = scope_namespace(home);
    Variable *variable = variable_of_declared(sema, declared, linked);
    Variable *earlier = linked->kind == SCOPE_NAMESPACE || id->qualifier || is_dynamic_shared
                            ? find_earlier(sema, linked, declared)
                            : NULL;
    declared->variable = earlier ? earlier : variable;
    if (earlier)
        merge(sema, earlier, variable);
    else if (id->qualifier)
        report_undeclared(sema, id, "");
    else
        scope_check_unused(sema, home, id);
    if (!earlier && linked != home)
        scope_add(sema, linked, SYMBOL_VARIABLE, id->name, id->position)->variable = variable;
    if (!id->qualifier && (!earlier || linked != home))
        scope_add(sema, home, SYMBOL_VARIABLE, id->name, id->position)->variable = declared->variable;
    declared->defers_initialiser = scope_class(home) && !id->qualifier && scope_class(home)->state->is_templated;
}

static bool check_definition(Sema *sema, const Variable *variable, const Initialiser *initialiser)
{
    const char *name = variable->entity.name ? variable->entity.name->text : "(unnamed)", *fault = NULL;
    const Type *type = variable->type;
    bool is_absent = initialiser->style == INITIALISE_DEFAULT;
    if (type->kind == TYPE_VOID)
        fault = "cannot be of type void";
    else if ((variable->spaces & SPACE_SHARED) && !is_absent)
        fault = "is __shared__, so it cannot have an initialiser";
    else if (is_absent && type_is_reference(type))
        fault = "is a reference, so it needs an initialiser";
    else if (is_absent && type_is_scalar(type) && (type->qualifiers & QUALIFIER_CONST) && !variable->spaces)
        fault = "is const, so it needs an initialiser";
    else if (type_is_variable_length(type) && variable->storage == STORAGE_STATIC)
        fault = "needs a length that is a constant";
    else if (is_absent && type->kind == TYPE_ARRAY && type->length < 0 && !type->bound)
        fault = "needs a length or an initialiser";
    if (fault)
        report_error(sema, variable->entity.location, "'%s' %s", name, fault);
    return !fault;
}

static void fold_constexpr(Sema *sema, Variable *variable)
{
    if (!variable->is_constexpr || !variable->initialiser || variable->entity.is_bundled)
        return;
    /* A floating one may call the math library, as gcc lets it, and is then computed when the program runs. */
    if (type_is_discrete(variable->type))
        variable->initialiser =
            constant_require(sema, variable->initialiser, NULL, "the value of a constexpr variable");
}

void variable_initialise(Sema *sema, Variable *variable, const Initialiser *initialiser)
{
    variable->state->is_initialising = true;
    variable->type = guide_declared_type(sema, variable->type, initialiser);
    Type *type = variable->type;
    if (!type->is_dependent && check_definition(sema, variable, initialiser) &&
        (type_is_reference(type) || type_require_complete(sema, type_element(type), variable->entity.location))) {
        /* Nothing constructs an object in shared memory. */
        Expr *value = variable->spaces & SPACE_SHARED ? NULL : initialise(sema, type, initialiser);
        if (value && type->kind == TYPE_ARRAY && type->length < 0 && !type->bound)
            variable->type = type_qualified(sema, value->type, type->qualifiers);
        if (value && value->kind != EXPR_UNINITIALISED) {
            initialise_extend_temporaries(value);
            variable->initialiser = value;
        }
        if (value && type_element(type)->record && variable->entity.name)
            access_check_destructor(sema, type_element(type)->record, variable->entity.location);
        if (type_is_variable_length(type))
            variable->dynamic_size = query_size(sema, type, variable->entity.location);
        fold_constexpr(sema, variable);
    }
    variable->state->is_initialising = false;
}

void variable_finish(Sema *sema, Declared *declared, const Initialiser *initialiser)
{
    Variable *variable = declared->variable;
    const Id *id = declared->declarator->id;
    bool is_qualified = id && id->qualifier, in_class = !is_qualified && scope_class(declared_home(declared));
    unsigned flags = declared->specifiers->flags;
    if (initialiser->style == INITIALISE_DEFAULT) {
        if ((flags & SPECIFIER_EXTERN) && variable->entity.parent->kind == ENTITY_FUNCTION)
            publish(sema, variable);
        if ((flags & SPECIFIER_EXTERN) || (in_class && !(flags & SPECIFIER_INLINE)) ||
            (is_qualified && variable->is_defined))
            return;
    }
    if (variable->is_defined) {
        report_error(sema, declared->location, "'%s' is already defined", declared->name->text);
        report_note(sema, variable->entity.location, "the earlier declaration is here");
        return;
    }
    variable->is_defined = true;
    variable->is_inline |= in_class;
    variable_initialise(sema, variable, initialiser);
    publish(sema, variable);
}

void variable_define(Sema *sema, Variable *variable, Location use)
{
    Deferred *deferred = variable->state->initialiser;
    if (deferred) {
        variable->state->initialiser = NULL;
        Context saved = context_enter(sema, deferred->scope);
        sema->context.instantiation = context_instantiation(sema, &variable->entity, use);
        Parsed parsed = sema_parse(sema, GOAL_INITIALISER, deferred->range);
        if (!parsed.failed)
            variable_initialise(sema, variable, parsed.initialiser);
        context_leave(sema, saved);
    } else if (!variable->is_defined && variable->entity.name) {
        instantiate_attachments(sema, variable->entity.parent, variable->entity.name);
    }
}

void sema_define_variable(Sema *sema, Variable *variable, Location use)
{
    int errors = diagnostics_error_count(sema->compilation);
    variable_define(sema, variable, use);
    if (diagnostics_error_count(sema->compilation) > errors)
        diagnose_stop(sema->compilation);
}

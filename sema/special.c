/* The constructors, assignments and destructor that the language supplies ([special]). Each family of them is trivial
 * or not as a whole. A trivial one is never called; any other has a memberwise body, and counts as deleted if that
 * body is ill-formed. */
#include <string.h>

#include "sema/analysis.h"

static int required_parameters(const Function *function)
{
    const Prototype *prototype = function->state->prototype;
    int count = function->type->parameters.count;
    while (count && prototype && prototype->parameters.items[count - 1].fallback)
        count--;
    return count;
}

unsigned special_family(const Function *function)
{
    if (function->state->special || function->entity.origin)
        return function->state->special;
    TypeList parameters = function->type->parameters;
    bool takes_own = parameters.count && type_referred(parameters.items[0])->record == function_class(function);
    if (function->role == FUNCTION_DESTRUCTOR)
        return SPECIAL_DESTROY;
    if (function->role == FUNCTION_CONSTRUCTOR)
        return !required_parameters(function)                    ? SPECIAL_DEFAULT
               : takes_own && required_parameters(function) == 1 ? SPECIAL_COPY
                                                                 : 0;
    bool is_assignment = strcmp(function->entity.name->text, "operator=") == 0;
    return is_assignment && takes_own ? SPECIAL_ASSIGN : 0;
}

bool special_is_trivial(const Function *function)
{
    return function->state->is_defaulted && !(function_class(function)->state->nontrivial & function->state->special);
}

bool special_is_deleted(Sema *sema, Function *function)
{
    struct FunctionState *state = function->state;
    if (state->is_defaulted && !state->is_deleted && state->progress == DEFINITION_NONE &&
        state->special != SPECIAL_DESTROY && function_class(function)->is_complete &&
        (!special_is_trivial(function) || (function_class(function)->state->restricted & state->special)))
        state->is_deleted = !body_probe(sema, function);
    return state->is_deleted;
}

/* The argument of a copy or move, as an lvalue or an xvalue. */
static Expr *source_of(Sema *sema, const Function *function)
{
    Expr *source = expr_variable(sema, function->parameters.items[0], function->entity.location);
    return function->type->parameters.items[0]->kind == TYPE_RVALUE_REFERENCE ? expr_moved(sema, source) : source;
}

static void initialise_from(Sema *sema, const void *member, ExprList arguments, Location location)
{
    map_put(sema->arena, &sema->context.body->member_initialisers, member,
            ARENA_MAKE(sema->arena, Initialiser, INITIALISE_PARENTHESES, location, NULL, arguments));
}

static Expr *own_object(Sema *sema, const Function *function)
{
    return expr_dereference(sema, member_this(sema, function->entity.location));
}

static void assign_bytes(Sema *sema, Expr *target, Expr *source)
{
    Expr *assignment = expr_wrap(sema, EXPR_ASSIGN, target->type, VALUE_LVALUE, target);
    assignment->right = expr_cast(sema, CAST_LOAD, target->type->unqualified, source);
    statement_expression(sema, assignment);
}

static void synthesise_constructor(Sema *sema, Function *function)
{
    const Class *record = function_class(function);
    Location location = function->entity.location;
    if (function->state->special == SPECIAL_COPY) {
        Expr *source = source_of(sema, function);
        if (record->is_union) {
            assign_bytes(sema, own_object(sema, function), source);
            return;
        }
        if (record->base)
            initialise_from(sema, record->base, exprs_of(sema, expr_to_base(sema, source, record->base->type), NULL),
                            location);
        vector_each (field, record->fields) {
            Expr *value = member_field(sema, source, *field, location);
            if ((*field)->type->kind == TYPE_RVALUE_REFERENCE)
                value = expr_moved(sema, value);
            if ((*field)->entity.name || (*field)->bit_width < 0)
                initialise_from(sema, *field, exprs_of(sema, value, NULL), location);
        }
    }
    body_initialise_members(sema);
}

static void assign_member(Sema *sema, Expr *target, Expr *source);

static void assign_elements(Sema *sema, Expr *target, Expr *source)
{
    Location location = target->location;
    Type *counter = type_basic(sema, TYPE_LONG);
    statement_open_block(sema, location);
    Expr *index =
        expr_variable(sema, variable_hidden(sema, counter, expr_integer(sema, counter, 0, location)), location);
    Expr *length = expr_integer(sema, counter, target->type->length, location);
    Stmt *loop =
        statement_begin_loop(sema, operator_binary(sema, TOKEN_LESS, index, length, location),
                             operator_unary(sema, TOKEN_INCREMENT, index, location), UNROLL_UNSPECIFIED, location);
    assign_member(sema, operator_subscript(sema, target, index, location),
                  operator_subscript(sema, source, index, location));
    statement_end_body(sema, loop);
    statement_end_block(sema);
}

static void assign_member(Sema *sema, Expr *target, Expr *source)
{
    const Class *element = type_element(target->type)->record;
    if (target->type->kind != TYPE_ARRAY)
        statement_expression(sema, operator_binary(sema, TOKEN_ASSIGN, target, source, target->location));
    else if ((element && ((element->state->nontrivial | element->state->restricted) & SPECIAL_ASSIGN)) ||
             (target->type->qualifiers & QUALIFIER_CONST))
        assign_elements(sema, target, source);
    else
        assign_bytes(sema, target, source);
}

static void synthesise_assignment(Sema *sema, Function *function)
{
    const Class *record = function_class(function);
    Location location = function->entity.location;
    Expr *target = own_object(sema, function), *source = source_of(sema, function);
    if (record->base)
        assign_member(sema, expr_to_base(sema, target, record->base->type),
                      expr_to_base(sema, source, record->base->type));
    if (record->is_union)
        assign_bytes(sema, target, source);
    vector_each (field, record->fields) {
        if (type_is_reference((*field)->type))
            report_error(sema, location, "a reference member cannot be assigned");
        else if (!record->is_union && ((*field)->entity.name || (*field)->bit_width < 0))
            assign_member(sema, member_field(sema, target, *field, location),
                          member_field(sema, source, *field, location));
    }
    statement_return(sema, target, location);
}

static void synthesise(Sema *sema, Function *function)
{
    if (function->role == FUNCTION_CONSTRUCTOR)
        synthesise_constructor(sema, function);
    else if (function->role == FUNCTION_METHOD)
        synthesise_assignment(sema, function);
}

void special_make_defaulted(Function *function)
{
    function->state->special = special_family(function);
    function->state->is_defaulted = function->runs_anywhere = function->is_constexpr = true;
    function->state->synthesise = synthesise;
}

static Function *declare_implicit(Sema *sema, Class *record, FunctionRole role, Type *parameter)
{
    TypeList parameters = {0};
    if (parameter)
        vector_push(sema->arena, &parameters, parameter);
    const Name *name = record->entity.name ? record->entity.name : sema->constructor_key;
    Type *result = type_basic(sema, TYPE_VOID);
    if (role == FUNCTION_METHOD) {
        name = id_operator_name(sema, "=");
        result = type_reference(sema, record->type, TYPE_REFERENCE);
    } else if (role == FUNCTION_DESTRUCTOR) {
        name = sema->destructor_key;
    }
    Function *function = function_create(sema, name, record->state->scope, type_function(sema, result, parameters),
                                         role, record->entity.location);
    function->is_inline = function->state->is_implicit = true;
    special_make_defaulted(function);
    Symbol *symbol = scope_add(sema, record->state->scope, SYMBOL_FUNCTION, function_key(sema, function), 0);
    symbol->function = function;
    symbol->location = record->entity.location;
    vector_push(sema->arena, &record->state->methods, function);
    return function;
}

typedef struct {
    unsigned copies, moves; /* the families of which the user declared such a member */
    unsigned copies_const;
    bool has_virtual;
    bool keeps_copy, runs_copy; /* some copy or move constructor is not deleted; has a body */
} Written;

static Written survey_methods(Sema *sema, Class *record)
{
    struct ClassState *state = record->state;
    Written written = {.has_virtual = record->vtable.count > 0};
    vector_each (entry, state->methods) {
        Function *method = *entry;
        unsigned family = special_family(method);
        bool is_move =
            method->type->parameters.count && method->type->parameters.items[0]->kind == TYPE_RVALUE_REFERENCE;
        *(is_move ? &written.moves : &written.copies) |= family;
        const Type *source = method->type->parameters.count ? method->type->parameters.items[0] : NULL;
        if (source && !is_move && (!type_is_reference(source) || (source->target->qualifiers & QUALIFIER_CONST)))
            written.copies_const |= family;
        written.has_virtual |= method->state->is_virtual;
        if (!method->state->is_defaulted || method->state->is_virtual)
            state->nontrivial |= family;
        if (method->state->is_deleted || method->entity.access != ACCESS_PUBLIC)
            state->restricted |= family;
        bool has_body = !method->state->is_defaulted && !method->state->is_deleted;
        state->runs_assignment |= family == SPECIAL_ASSIGN && has_body;
        written.runs_copy |= family == SPECIAL_COPY && has_body;
        written.keeps_copy |= family == SPECIAL_COPY && !method->state->is_deleted;
        if (family == SPECIAL_DESTROY)
            state->destructor = method;
    }
    for (const Symbol *symbol = map_get(&state->scope->symbols, sema->constructor_key); symbol;
         symbol = symbol->older) {
        const struct FunctionState *constructor = symbol->kind == SYMBOL_FUNCTION ? symbol->function->state : NULL;
        if (!constructor || constructor->is_explicit || !(constructor->is_defaulted || constructor->is_deleted))
            state->is_aggregate = false;
    }
    return written;
}

static void inherit(Class *record, const Class *subobject)
{
    struct ClassState *state = record->state;
    const struct ClassState *part = subobject->state;
    record->is_passed_by_pointer |= subobject->is_passed_by_pointer;
    state->nontrivial |= part->nontrivial;
    state->restricted |= part->restricted;
    state->copies_mutable |= part->copies_mutable;
    state->runs_assignment |= part->runs_assignment;
}

static void survey_subobjects(Class *record)
{
    struct ClassState *state = record->state;
    state->is_pod = !record->base;
    if (record->base) {
        inherit(record, record->base);
        state->is_aggregate &= state->base_access == ACCESS_PUBLIC;
    }
    vector_each (entry, record->fields) {
        const Field *field = *entry;
        const Class *member = type_element(field->type)->record;
        state->is_aggregate &= field->entity.access == ACCESS_PUBLIC;
        state->is_pod &= !member || member->state->is_pod;
        if (member)
            inherit(record, member);
        if (field->state->fallback || type_is_reference(field->type))
            state->nontrivial |= SPECIAL_DEFAULT;
        if (type_is_reference(field->type) || (field->type->qualifiers & QUALIFIER_CONST))
            state->nontrivial |= SPECIAL_ASSIGN;
    }
}

static void declare_copy(Sema *sema, Class *record, unsigned family, Written written)
{
    struct ClassState *state = record->state;
    if (written.copies & family) {
        state->copies_mutable = (state->copies_mutable & ~family) | (family & ~written.copies_const);
        return;
    }
    Type *source = type_qualified(sema, record->type, state->copies_mutable & family ? 0 : QUALIFIER_CONST);
    Function *copy = declare_implicit(sema, record, family == SPECIAL_COPY ? FUNCTION_CONSTRUCTOR : FUNCTION_METHOD,
                                      type_reference(sema, source, TYPE_REFERENCE));
    copy->state->is_deleted = written.moves & ~SPECIAL_DEFAULT;
    state->restricted |= copy->state->is_deleted ? family : 0;
}

void special_declare_members(Sema *sema, Class *record)
{
    struct ClassState *state = record->state;
    state->is_aggregate = !record->is_closure && !state->inherits_constructors;
    Written written = survey_methods(sema, record);
    survey_subobjects(record);
    if (written.has_virtual) {
        state->nontrivial |= SPECIAL_DEFAULT | SPECIAL_COPY | SPECIAL_ASSIGN;
        state->is_aggregate = false;
    }
    state->is_pod &= state->is_aggregate && !state->nontrivial;
    record->is_trivially_copyable = !(state->nontrivial & (SPECIAL_COPY | SPECIAL_DESTROY));
    record->has_trivial_destructor = !(state->nontrivial & SPECIAL_DESTROY);
    bool lacks_implicit_copy = (written.copies & SPECIAL_COPY) || (written.moves & ~SPECIAL_DEFAULT);
    record->is_passed_by_pointer |= written.has_virtual || written.runs_copy || !record->has_trivial_destructor ||
                                    (lacks_implicit_copy && !written.keeps_copy);

    Type *moved = type_reference(sema, record->type, TYPE_RVALUE_REFERENCE);
    if (!map_get(&state->scope->symbols, sema->constructor_key) && !record->is_closure)
        declare_implicit(sema, record, FUNCTION_CONSTRUCTOR, NULL);
    declare_copy(sema, record, SPECIAL_COPY, written);
    declare_copy(sema, record, SPECIAL_ASSIGN, written);
    if (!((written.copies | written.moves) & ~SPECIAL_DEFAULT)) {
        declare_implicit(sema, record, FUNCTION_CONSTRUCTOR, moved);
        declare_implicit(sema, record, FUNCTION_METHOD, moved);
    }
    if (!state->destructor)
        state->destructor = declare_implicit(sema, record, FUNCTION_DESTRUCTOR, NULL);
}

Function *sema_destructor(const Class *record)
{
    return record->state->destructor;
}

static void synthesise_inherited(Sema *sema, Function *function)
{
    initialise_from(sema, function_class(function)->base, function_forwarded_parameters(sema, function),
                    function->entity.location);
    body_initialise_members(sema);
}

Function *special_inherited_constructor(Sema *sema, Class *record, Function *base)
{
    Function *function = map_get(&record->state->inherited, base);
    if (function)
        return function;
    function = function_create(sema, record->entity.name, record->state->scope, base->type, FUNCTION_CONSTRUCTOR,
                               record->entity.location);
    function->is_inline = function->runs_anywhere = true;
    function->is_constexpr = base->is_constexpr;
    function->state->prototype = base->state->prototype;
    function->state->synthesise = synthesise_inherited;
    map_put(sema->arena, &record->state->inherited, base, function);
    return function;
}

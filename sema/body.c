/* Defines a function: parses or synthesises its body, and initialises a constructor's members. */
#include "sema/analysis.h"

static Prototype *invent_prototype(Sema *sema, const Function *function)
{
    Prototype *prototype =
        ARENA_MAKE(sema->arena, Prototype, .scope = scope_create(sema, SCOPE_PARAMETERS, function->state->home, NULL));
    vector_each (type, function->type->parameters) {
        Variable *variable = variable_create(sema, NULL, *type, function->entity.location);
        variable->storage = STORAGE_PARAMETER;
        vector_push(sema->arena, &prototype->parameters, (Parameter){.variable = variable});
    }
    return prototype;
}

static void enter_parameters(Sema *sema, Function *function, const Prototype *prototype)
{
    prototype->scope->entity = &function->entity;
    function->parameters = (VariableList){0};
    vector_each (parameter, prototype->parameters) {
        Variable *variable = parameter->variable;
        variable->entity.parent = &function->entity;
        if (variable->type->record)
            type_require_complete(sema, variable->type, variable->entity.location);
        vector_push(sema->arena, &function->parameters, variable);
    }
    if (function->type->target->record)
        type_require_complete(sema, function->type->target, function->entity.location);
}

static void check_gotos(Sema *sema, const Body *body)
{
    vector_each (jump, body->gotos)
        if (!map_get(&body->labels, (*jump)->label))
            report_error(sema, (*jump)->location, "the label '%s' is not defined in this function",
                         (*jump)->label->text);
}

/* A body with unknown nodes in it must not reach later stages. */
static Stmt *fit_for_lowering(Sema *sema, const Body *body, Stmt *block)
{
    if (report_has_errors(sema) || body->unsupported)
        block->statements = (StmtList){0};
    if (body->unsupported) {
        Stmt *refusal = statement_create(sema, STMT_EXPRESSION, body->unsupported->location);
        refusal->expr = body->unsupported;
        vector_push(sema->arena, &block->statements, refusal);
    }
    return block;
}

static void analyse(Sema *sema, Function *function, int *failures)
{
    struct FunctionState *state = function->state;
    Prototype *prototype = state->synthesise ? invent_prototype(sema, function) : state->definition;
    Class *record = function_class(function);
    Body *body =
        ARENA_MAKE(sema->arena, Body, .function = function,
                   .placeholder = type_has_placeholder(function->type->target) ? function->type->target : NULL);
    Context saved = context_enter(sema, prototype->scope);
    sema->context.body = body;
    sema->context.failures = failures;
    if (state->instantiation)
        sema->context.instantiation = state->instantiation;
    if (function->role != FUNCTION_PLAIN)
        sema->context.this_type =
            type_pointer(sema, type_qualified(sema, record->type, function->type->this_qualifiers));
    if (record && record->is_closure && !state->synthesise)
        lambda_enter_body(sema, record->state->lambda);

    state->progress = DEFINITION_OPEN;
    enter_parameters(sema, function, prototype);
    statement_open_body(sema, function->entity.location);
    if (state->synthesise)
        state->synthesise(sema, function);
    else
        sema_parse(sema, GOAL_BODY, state->body);
    Stmt *block = statement_close_block(sema);
    check_gotos(sema, body);
    if (type_has_placeholder(function->type->target))
        function->type = type_with_target(sema, function->type, type_basic(sema, TYPE_VOID));
    if (body->unsupported && function->type->is_dependent)
        report_error(sema, body->unsupported->location, "%s", body->unsupported->bytes);
    function->body = fit_for_lowering(sema, body, block);
    state->progress = DEFINITION_DONE;
    context_leave(sema, saved);
}

bool body_define(Sema *sema, Function *function, Location use)
{
    struct FunctionState *state = function->state;
    if (state->progress != DEFINITION_NONE)
        return function->body != NULL;
    if (range_is_empty(state->body) && !state->synthesise)
        instantiate_find_body(sema, function);
    if (state->progress != DEFINITION_NONE || (range_is_empty(state->body) && !state->synthesise))
        return function->body != NULL;
    if (!state->instantiation && function->entity.origin && !state->is_specialised)
        state->instantiation = context_instantiation(sema, &function->entity, use);
    analyse(sema, function, NULL);
    return true;
}

bool body_probe(Sema *sema, Function *function)
{
    int failures = 0;
    analyse(sema, function, &failures);
    return failures == 0;
}

bool sema_define_function(Sema *sema, Function *function, Location use)
{
    int errors = diagnostics_error_count(sema->compilation);
    if (function->state->synthesise)
        function_use(sema, function, use);
    bool is_defined = body_define(sema, function, use);
    if (diagnostics_error_count(sema->compilation) > errors)
        diagnose_stop(sema->compilation);
    return is_defined;
}

void body_add_member_initialiser(Sema *sema, int position, Type *base, Initialiser *initialiser)
{
    Body *body = sema->context.body;
    Class *record = function_class(body->function);
    if (body->function->role != FUNCTION_CONSTRUCTOR) {
        report_error(sema, initialiser->location, "only a constructor has member initialisers");
    } else if (!base) {
        const Symbol *symbol = map_get(&record->state->scope->symbols, sema->tokens[position].spelling);
        if (map_get(&body->member_initialisers, symbol->field))
            report_error(sema, sema_location(sema, position), "'%s' is initialised twice", symbol->name->text);
        map_put(sema->arena, &body->member_initialisers, symbol->field, initialiser);
    } else if (class_distance(sema, record->type, base) == 0 || class_distance(sema, record->type, base) == 1) {
        map_put(sema->arena, &body->member_initialisers, base->record, initialiser);
    } else if (type_is_bare_template(base) && record->base && record->base->entity.origin == base->origin) {
        map_put(sema->arena, &body->member_initialisers, record->base, initialiser);
    } else if (!base->is_dependent && !record->unsupported) {
        report_error(sema, sema_location(sema, position), "'%s' is not a direct base of '%s'",
                     sema_type_name(sema, base), sema_entity_name(sema, &record->entity));
    }
}

static void add_initialisation(Sema *sema, Expr *place, Expr *value)
{
    if (value->kind == EXPR_UNINITIALISED)
        return;
    Stmt *statement = statement_add(sema, STMT_INITIALISE, value->location);
    statement->place = place;
    statement->expr = value;
}

static Expr *written_or_default(Sema *sema, Type *type, const Initialiser *initialiser, Location location)
{
    if (!initialiser)
        return initialise_default(sema, type, location);
    if (type->kind == TYPE_ARRAY && initialiser->arguments.count == 1 &&
        initialiser->arguments.items[0]->type->kind == TYPE_ARRAY &&
        initialiser->arguments.items[0]->kind != EXPR_STRING)
        return initialise_memberwise(sema, type, initialiser->arguments.items[0]);
    return initialise(sema, type, initialiser);
}

static bool is_mentioned(const Body *body, const Field *field)
{
    if (map_get(&body->member_initialisers, field))
        return true;
    if (!field->entity.name && field->type->record)
        vector_each (inner, field->type->record->fields)
            if (is_mentioned(body, *inner))
                return true;
    return false;
}

static void initialise_fields(Sema *sema, Expr *object)
{
    const Body *body = sema->context.body;
    const Class *record = object->type->record;
    bool is_chosen = false;
    vector_each (field, record->fields)
        is_chosen |= record->is_union && is_mentioned(body, *field);
    vector_each (entry, record->fields) {
        Field *field = *entry;
        const Initialiser *written = map_get(&body->member_initialisers, field);
        Expr *place = member_field(sema, object, field, object->location);
        if (!written && is_mentioned(body, field))
            initialise_fields(sema, place);
        else if (!written && field->state->fallback && !is_chosen)
            add_initialisation(sema, place, list_field_default(sema, field));
        else if (written || (!record->is_union && (field->entity.name || field->type->record)))
            add_initialisation(sema, place, written_or_default(sema, field->type, written, object->location));
    }
}

void body_initialise_members(Sema *sema)
{
    Body *body = sema->context.body;
    if (body->function->role != FUNCTION_CONSTRUCTOR)
        return;
    Class *record = function_class(body->function);
    Location location = body->function->entity.location;
    Expr *object = expr_dereference(sema, member_this(sema, location));
    const Initialiser *delegation = map_get(&body->member_initialisers, record);
    if (delegation) {
        add_initialisation(sema, object, initialise(sema, record->type, delegation));
        return;
    }
    if (record->base) {
        sema->context.constructs_base = record->base;
        const Initialiser *written = map_get(&body->member_initialisers, record->base);
        add_initialisation(sema, expr_to_base(sema, object, record->base->type),
                           written_or_default(sema, record->base->type, written, location));
        sema->context.constructs_base = NULL;
    }
    if (record->vtable.count)
        statement_add(sema, STMT_SET_VTABLE, location);
    initialise_fields(sema, object);
}

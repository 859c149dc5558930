/* Sorts each declarator into a type name, function, field, variable or template. */
#include "sema/analysis.h"

Scope *declared_home(const Declared *declared)
{
    const Id *id = declared->declarator->id;
    return id && id->qualifier ? id->qualifier : scope_declaring(declared->specifiers->scope);
}

bool declared_is_extern_c(const Sema *sema, const Declared *declared)
{
    unsigned flags = declared->specifiers->flags;
    return !scope_class(declared_home(declared)) && !sema->context.head && !(flags & SPECIFIER_LINKAGE_CXX) &&
           (sema->context.is_extern_c || (flags & SPECIFIER_LINKAGE_C));
}

Initialiser *initialiser_create(Sema *sema, InitialiserStyle style, int position, Expr *value, ExprList arguments)
{
    return ARENA_MAKE(sema->arena, Initialiser, style, sema_location(sema, position), value, arguments);
}

static void add_type_name(Sema *sema, Scope *home, const Id *id, Type *type)
{
    const Symbol *previous = map_get(&home->symbols, id->name);
    if (previous && (previous->kind == SYMBOL_TYPE || previous->kind == SYMBOL_TAG) && previous->type == type)
        return;
    scope_check_unused(sema, home, id);
    scope_add(sema, home, SYMBOL_TYPE, id->name, id->position)->type = type;
    /* typedef struct { ... } name: the name serves for linkage. */
    Entity *tag = type->record ? &type->record->entity : type->enumeration ? &type->enumeration->entity : NULL;
    if (tag && !tag->name && !(type->record && type->record->is_closure))
        tag->name = id->name;
}

static void declare_typedef(Sema *sema, const Declared *declared)
{
    int64_t alignment = marks_alignment(sema, declared->marks);
    Class *record = declared->type->record;
    if (record && record->is_complete && alignment > record->alignment && record->size % alignment == 0)
        record->alignment = alignment;
    else if (alignment && sema_complete_type(sema, declared->type) && alignment > type_alignment(declared->type))
        report_unsupported(sema, declared->location, "a typedef that is aligned more strictly than its type");
    add_type_name(sema, declared_home(declared), declared->declarator->id, declared->type);
}

void declare_alias(Sema *sema, int position, Type *type)
{
    Id id = {.name = sema->tokens[position].spelling, .position = position, .location = sema_location(sema, position)};
    add_type_name(sema, scope_declaring(sema->context.scope), &id, type);
}

static void declare_in_template(Sema *sema, TemplateHead *head, Declared *declared)
{
    bool is_function = declared->type->kind == TYPE_FUNCTION;
    if (head->role == HEAD_PATTERN) {
        (is_function ? template_declare_function : template_declare_variable)(sema, declared);
    } else if (head->role == HEAD_INSTANCE) {
        head->result = declared;
        if (is_function) {
            declared->function = function_of_declared(sema, declared, head->origin->home);
        } else {
            declared->variable = variable_of_declared(sema, declared, head->origin->home);
            declared->variable->is_inline = true;
            instance_record(sema, &declared->variable->entity, head->origin, head->arguments);
        }
    } else {
        (is_function ? specialise_function : specialise_variable)(sema, declared);
    }
}

static void declare_named(Sema *sema, Declared *declared)
{
    const Id *id = declared->declarator->id;
    unsigned flags = declared->specifiers->flags;
    if (sema->context.head)
        declare_in_template(sema, sema->context.head, declared);
    else if (id->is_opaque)
        return;
    else if (flags & SPECIFIER_TYPEDEF)
        declare_typedef(sema, declared);
    else if (declared->type->kind == TYPE_FUNCTION)
        function_declare(sema, declared);
    else if (id->kind != ID_PLAIN || id->has_arguments)
        report_error(sema, id->location, "expected a plain name for a variable, not '%s'", id->name->text);
    else if (scope_class(declared_home(declared)) && !id->qualifier && !(flags & SPECIFIER_STATIC))
        class_declare_field(sema, declared);
    else
        variable_declare(sema, declared);
}

Declared *declare(Sema *sema, Specifiers *specifiers, Declarator *declarator, Marks marks)
{
    const Id *id = declarator->id;
    vector_each (mark, specifiers->marks)
        vector_push(sema->arena, &marks, *mark);
    marks_check(sema, marks);
    Type *base = id && id->kind == ID_CONVERSION ? id->type : specifiers_type(sema, specifiers);
    Declared *declared = ARENA_MAKE(sema->arena, Declared, .specifiers = specifiers, .declarator = declarator,
                                    .name = id ? id->name : NULL, .location = id ? id->location : specifiers->location,
                                    .type = declarator_type(sema, base, declarator), .marks = marks);
    if ((specifiers->flags & SPECIFIER_CONSTEXPR) && declared->type->kind != TYPE_FUNCTION)
        declared->type = type_qualified(sema, declared->type, QUALIFIER_CONST);
    if (id)
        declare_named(sema, declared);
    else if (!declarator->bindings.count && scope_class(declared_home(declared)))
        class_declare_field(sema, declared);
    return declared;
}

static void declare_pure(Sema *sema, Function *function, const Initialiser *initialiser)
{
    if (initialiser->style == INITIALISE_COPY && initialiser->value->is_null_constant && function_class(function))
        function->is_pure = true;
    else
        report_error(sema, initialiser->location, "the function '%s' cannot have an initialiser",
                     function->entity.name->text);
}

void declare_initialiser(Sema *sema, Declared *declared, Initialiser *initialiser)
{
    Initialiser absent = {.style = INITIALISE_DEFAULT, .location = declared->location};
    if (declared->declarator->bindings.count)
        bindings_declare(sema, declared, initialiser ? initialiser : &absent);
    else if (declared->variable)
        variable_finish(sema, declared, initialiser ? initialiser : &absent);
    else if (declared->function && initialiser)
        declare_pure(sema, declared->function, initialiser);
    else if (initialiser && (declared->field || (declared->specifiers->flags & SPECIFIER_TYPEDEF)))
        report_error(sema, initialiser->location, "'%s' cannot be initialised in this way",
                     declared->name ? declared->name->text : "");
    sema->context.scope = declared->specifiers->scope;
}

void declare_deferred(Sema *sema, Declared *declared, Range initialiser)
{
    if (declared->field) {
        declared->field->state->fallback = sema_defer(sema, initialiser);
    } else if (declared->variable) {
        declared->variable->state->initialiser = sema_defer(sema, initialiser);
        declared->variable->is_defined = true;
    } else if (declared->pattern_of && !declared->declarator->id->has_arguments) {
        declared->pattern_of->definition = sema->context.head->form;
    }
}

/* The members of an anonymous struct or union become members of the scope around it. */
static void publish_members(Sema *sema, Scope *home, const Class *record, Symbol *container, int position)
{
    vector_each (field, record->fields) {
        const Name *name = (*field)->entity.name;
        Symbol *member = ARENA_MAKE(sema->arena, Symbol, .kind = SYMBOL_FIELD, .field = *field, .container = container,
                                    .location = (*field)->entity.location, .home = home);
        if (name)
            scope_import(sema, home, member, name, position);
        else if ((*field)->type->record)
            publish_members(sema, home, (*field)->type->record, member, position);
    }
}

void declare_nothing(Sema *sema, Specifiers *specifiers, int position, Marks marks)
{
    Class *record = specifiers->named ? specifiers->named->record : NULL;
    Scope *home = scope_declaring(specifiers->scope);
    if (record && (specifiers->flags & SPECIFIER_FRIEND))
        class_add_friend(sema, home, record->entity.name);
    if (!record || record->entity.name || (specifiers->flags & (SPECIFIER_TYPEDEF | SPECIFIER_FRIEND)))
        return;
    Symbol *container = ARENA_MAKE(sema->arena, Symbol, .home = home);
    Declared declared = {.specifiers = specifiers,
                         .declarator = declarator_create(sema, NULL),
                         .location = specifiers->location,
                         .type = record->type,
                         .marks = marks};
    if (scope_class(home)) {
        class_declare_field(sema, &declared);
        container->kind = SYMBOL_FIELD;
        container->field = declared.field;
    } else {
        container->kind = SYMBOL_VARIABLE;
        container->variable = declared.variable = variable_of_declared(sema, &declared, home);
        if (declared.variable->storage == STORAGE_STATIC && record->fields.count)
            declared.variable->entity.name = record->fields.items[0]->entity.name;
        declare_initialiser(sema, &declared, NULL);
    }
    publish_members(sema, home, record, container, position);
}

void declare_assertion(Sema *sema, Location location, Expr *condition, Expr *message)
{
    Expr *value = constant_require(sema, expr_condition(sema, condition), NULL, "the condition of a static assertion");
    if (expr_is_unknown(value) || value->integer)
        return;
    bool has_text = message && message->kind == EXPR_STRING;
    report_error(sema, location, "static assertion failed%s%s", has_text ? ": " : "", has_text ? message->bytes : "");
}

/* Declarations of templates: heads, forms, and which declarations are the same template. */
#include "sema/analysis.h"

TemplateHead *template_begin_head(Sema *sema)
{
    Form *form = ARENA_MAKE(sema->arena, Form, .scope = sema->context.scope);
    sema->context.scope = form->parameter_scope = scope_create(sema, SCOPE_TEMPLATE, form->scope, NULL);
    return sema->context.head =
               ARENA_MAKE(sema->arena, TemplateHead, .role = HEAD_PATTERN, .form = form, .outer = sema->context.head);
}

static TemplateArgument placeholder(Sema *sema, TemplateParameter *parameter)
{
    TemplateArgument argument = {.kind = parameter->kind};
    if (parameter->kind == ARGUMENT_TYPE) {
        argument.type = type_intern(sema, (Type){.kind = TYPE_PARAMETER, .parameter = parameter});
    } else if (parameter->kind == ARGUMENT_VALUE) {
        argument.value = expr_create(sema, EXPR_TEMPLATE_PARAMETER, parameter->type->unqualified, VALUE_PRVALUE,
                                     parameter->location);
        argument.value->parameter = parameter;
    } else {
        argument.origin = template_placeholder(sema, parameter);
    }
    return argument;
}

Template *template_placeholder(Sema *sema, TemplateParameter *parameter)
{
    Entity entity =
        entity_make(sema, ENTITY_TEMPLATE, parameter->name ? parameter->name : name_of(sema->compilation, "template"),
                    sema->global, parameter->location);
    return ARENA_MAKE(sema->arena, Template, .entity = entity, .kind = TEMPLATE_PLACEHOLDER, .parameter = parameter);
}

static TemplateParameter *add_parameter(Sema *sema, TemplateParameter model, int position)
{
    Form *form = sema->context.head->form;
    model.index = form->parameters.count;
    model.location = sema_location(sema, position);
    TemplateParameter *parameter = arena_copy(sema->arena, &model, sizeof model);
    vector_push(sema->arena, &form->parameters, parameter);
    TemplateArgument argument = placeholder(sema, parameter);
    argument.is_expansion = parameter->is_pack;
    argument_bind(sema, sema->context.scope, parameter,
                  parameter->is_pack ? argument_pack(sema, &argument, 1) : argument);
    return parameter;
}

TemplateParameter *template_add_parameter(Sema *sema, ArgumentKind kind, const Name *name, int position, bool is_pack)
{
    return add_parameter(sema, (TemplateParameter){.kind = kind, .name = name, .is_pack = is_pack}, position);
}

TemplateParameter *template_add_value_parameter(Sema *sema, const Parameter *parameter, Range range)
{
    return add_parameter(sema,
                         (TemplateParameter){.kind = ARGUMENT_VALUE,
                                             .name = parameter->variable->entity.name,
                                             .is_pack = parameter->is_pack,
                                             .type = parameter->variable->type,
                                             .declaration = range},
                         range.begin);
}

/* Parameters count by their place, since another declaration may rename them. */
static uint64_t word_of(const Sema *sema, const Form *form, const Name *name)
{
    const Scope *scope = sema->context.scope;
    const Symbol *own = scope->kind == SCOPE_PARAMETERS ? map_get(&scope->symbols, name) : NULL;
    if (own) {
        uint64_t word = (uint64_t)form->parameters.count;
        for (int i = 0; i < scope->symbols.capacity; i++) {
            const Symbol *other = scope->symbols.entries[i].value;
            word += other && other->position < own->position;
        }
        return word;
    }
    vector_each (parameter, form->parameters)
        if ((*parameter)->name == name)
            return (uint64_t)(*parameter)->index;
    return name->hash;
}

void template_fingerprint(Sema *sema, Range range)
{
    if (!context_in_pattern(sema))
        return;
    Form *form = sema->context.head->form;
    for (int i = range.begin; i < range.end; i++)
        form->fingerprint = form->fingerprint * 1000003 + word_of(sema, form, sema->tokens[i].spelling) + 1;
}

static Template *create(Sema *sema, TemplateKind kind, const Name *name, Scope *home, Location location)
{
    return ARENA_MAKE(sema->arena, Template, .entity = entity_make(sema, ENTITY_TEMPLATE, name, home, location),
                      .kind = kind, .home = home);
}

static bool same_parameter_kinds(const Form *a, const Form *b)
{
    for (int i = 0; a->parameters.count == b->parameters.count && i < a->parameters.count; i++) {
        const TemplateParameter *left = a->parameters.items[i], *right = b->parameters.items[i];
        if (left->kind != right->kind || left->is_pack != right->is_pack || left->type != right->type)
            return false;
    }
    return a->parameters.count == b->parameters.count;
}

/* Finds or creates the class, variable or alias template that `id` declares, and gives it the current form. */
static Template *declare_named(Sema *sema, TemplateKind kind, const Id *id, Scope *home)
{
    Form *form = sema->context.head->form;
    Symbol *symbol = scope_own(sema, home, id->name, id->position);
    Template *origin = symbol && symbol->kind == SYMBOL_TEMPLATE && symbol->origin->kind == kind &&
                               symbol->origin->home == home &&
                               (sema_is_library(sema, symbol->position) == sema_is_library(sema, id->position) ||
                                !symbol->origin->definition)
                           ? symbol->origin
                           : NULL;
    if (origin && origin->forms.items[0]->parameters.count != form->parameters.count) {
        report_error(sema, id->location, "'%s' was declared with other template parameters before", id->name->text);
        return NULL;
    }
    if (!origin) {
        scope_check_unused(sema, home, id);
        origin = create(sema, kind, id->name, home, id->location);
        scope_add(sema, home, SYMBOL_TEMPLATE, id->name, id->position)->origin = origin;
    }
    vector_push(sema->arena, &origin->forms, form);
    return origin;
}

static void declare_partial(Sema *sema, TemplateKind kind, const Id *id)
{
    Form *form = sema->context.head->form;
    Template *origin = id_template(id);
    if (!origin || origin->kind != kind) {
        report_error(sema, id->location, "'%s' is not a %s template", id->name->text,
                     kind == TEMPLATE_CLASS ? "class" : "variable");
        return;
    }
    form->pattern_range = id->argument_range;
    if (arguments_pattern(sema, origin, id->arguments, &form->pattern, id->location))
        vector_push(sema->arena, &origin->partials, form);
}

void template_declare_class(Sema *sema, Tag *tag)
{
    Form *form = sema->context.head->form;
    const Id *id = tag->id;
    if (tag->is_friend || id->is_opaque)
        return;
    form->tag = range_is_empty(tag->body) ? NULL : tag;
    if (id->has_arguments) {
        declare_partial(sema, TEMPLATE_CLASS, id);
        return;
    }
    Template *origin =
        declare_named(sema, TEMPLATE_CLASS, id, id->qualifier ? id->qualifier : scope_declaring(sema->context.scope));
    if (origin && form->tag && origin->definition) {
        report_error(sema, id->location, "'%s' is already defined", id->name->text);
        report_note(sema, origin->definition->tag->location, "the earlier definition is here");
    } else if (origin && form->tag) {
        origin->definition = form;
    }
}

void template_declare_variable(Sema *sema, Declared *declared)
{
    const Id *id = declared->declarator->id;
    declared->defers_initialiser = true;
    if (id->has_arguments)
        declare_partial(sema, TEMPLATE_VARIABLE, id);
    else if (!id->is_opaque)
        declared->pattern_of = declare_named(sema, TEMPLATE_VARIABLE, id, declared_home(declared));
}

void template_declare_alias(Sema *sema, int position, Range type)
{
    Id id = {.name = sema->tokens[position].spelling, .position = position, .location = sema_location(sema, position)};
    sema->context.head->form->range = type;
    declare_named(sema, TEMPLATE_ALIAS, &id, scope_declaring(sema->context.scope));
}

typedef VECTOR(Template *) TemplateList;

/* The templates that it may declare again. A member that is defined outside its class may spell its opaque parts in
 * another way, so several may be left. */
static TemplateList find_functions(Sema *sema, Scope *home, const Function *pattern, const Form *form, const Id *id)
{
    bool defines = sema->tokens[form->range.end - 1].kind == TOKEN_RIGHT_BRACE;
    TemplateList similar = {0};
    for (Symbol *symbol = scope_own(sema, home, function_key(sema, pattern), id->position); symbol;
         symbol = symbol->older) {
        Template *other = symbol->kind == SYMBOL_TEMPLATE ? symbol->origin : NULL;
        if (!other || !other->pattern || other->home != home || (defines && other->definition) ||
            !same_parameter_kinds(other->forms.items[0], form) ||
            sema_is_library(sema, symbol->position) != sema_is_library(sema, id->position))
            continue;
        if (other->pattern->type == pattern->type && other->forms.items[0]->fingerprint == form->fingerprint)
            return (TemplateList){arena_copy(sema->arena, &other, sizeof(Template *)), 1, 1};
        if (id->qualifier && function_same_parameters(other->pattern->type, pattern->type))
            vector_push(sema->arena, &similar, other);
    }
    return similar;
}

static Template *create_function(Sema *sema, Function *pattern, Scope *home)
{
    Template *origin = create(sema, TEMPLATE_FUNCTION, pattern->entity.name, home, pattern->entity.location);
    origin->pattern = pattern;
    return origin;
}

static void declare_guide(Sema *sema, Declared *declared)
{
    Template *guided = id_template(declared->declarator->id);
    Scope *home = declared_home(declared);
    Function *function = function_of_declared(sema, declared, home);
    Symbol *symbol = ARENA_MAKE(sema->arena, Symbol, .kind = SYMBOL_FUNCTION, .function = function, .home = home);
    if (sema->context.head) {
        symbol->kind = SYMBOL_TEMPLATE;
        symbol->origin = create_function(sema, function, home);
        vector_push(sema->arena, &symbol->origin->forms, sema->context.head->form);
    }
    vector_push(sema->arena, &guided->guides, symbol);
}

void template_declare_function(Sema *sema, Declared *declared)
{
    const Id *id = declared->declarator->id;
    if (id->kind == ID_GUIDE) {
        declare_guide(sema, declared);
        return;
    }
    Form *form = sema->context.head->form;
    Scope *home = declared_home(declared);
    if (declared->specifiers->flags & SPECIFIER_FRIEND) {
        class_add_friend(sema, declared->specifiers->scope, id->name);
        if (sema->tokens[form->range.end - 1].kind != TOKEN_RIGHT_BRACE)
            return;
        home = scope_namespace(home);
    }
    if (id->has_arguments)
        report_error(sema, id->location, "a function template cannot be partially specialised");
    if (id->has_arguments || id->is_opaque)
        return;
    Function *pattern = function_of_declared(sema, declared, home);
    TemplateList earlier = find_functions(sema, home, pattern, form, id);
    if (earlier.count > 1) {
        vector_each (candidate, earlier)
            vector_push(sema->arena, &(*candidate)->guesses, form);
        return;
    }
    Template *origin = earlier.count ? earlier.items[0] : NULL;
    if (!origin && id->qualifier && scope_class(home)) {
        report_error(sema, id->location, "'%s' matches no template in '%s'", sema_signature(sema, pattern),
                     sema_entity_name(sema, home->entity));
        return;
    }
    if (!origin) {
        origin = create_function(sema, pattern, home);
        scope_add(sema, home, SYMBOL_TEMPLATE, function_key(sema, pattern), id->position)->origin = origin;
    }
    vector_push(sema->arena, &origin->forms, form);
    declared->pattern_of = origin;
}

bool template_attach(Sema *sema, Type *owner, Range arguments, const Name *member)
{
    if (!context_in_pattern(sema) || owner->kind != TYPE_SPECIALISATION || owner->origin->kind != TEMPLATE_CLASS ||
        type_is_bare_template(owner))
        return false;
    const TemplateHead *head = sema->context.head;
    while (head->outer && head->outer->role == HEAD_PATTERN)
        head = head->outer;
    if (scope_declaring(head->form->scope)->kind != SCOPE_NAMESPACE)
        return true; /* a friend */
    head->form->pattern = owner->arguments;
    head->form->pattern_range = arguments;
    head->form->member = member;
    vector_push(sema->arena, &owner->origin->attachments, head->form);
    return true;
}

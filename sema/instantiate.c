/* Makes instances of templates, each by parsing the template's tokens again ([temp.inst]). */
#include "sema/analysis.h"

static Entity *instance_find(Sema *sema, Template *origin, TemplateArguments slots)
{
    return map_get(&sema->instances, type_specialisation(sema, origin, slots));
}

void instance_record(Sema *sema, Entity *instance, Template *origin, TemplateArguments slots)
{
    instance->origin = origin;
    instance->arguments = slots;
    instance->access = origin->entity.access;
    map_put(sema->arena, &sema->instances, type_specialisation(sema, origin, slots), instance);
}

/* The library's specialisations, guides and definitions may all still be unparsed. */
static void parse_all_of(Sema *sema, const Template *origin)
{
    namespace_parse_skimmed(sema, origin->home, origin->entity.name, POSITION_LAST);
}

Class *instantiate_class(Sema *sema, Template *origin, TemplateArguments slots, Location location)
{
    Class *record = (Class *)instance_find(sema, origin, slots);
    if (!record) {
        record = class_create(sema, origin->entity.name, origin->home, TOKEN_STRUCT, location);
        record->entity.is_bundled = origin->entity.is_bundled;
        record->state->is_templated = true;
        instance_record(sema, &record->entity, origin, slots);
    }
    return record;
}

static Type *instantiate_alias(Sema *sema, Template *origin, TemplateArguments written, Location location)
{
    Type *unknown = type_basic(sema, TYPE_UNKNOWN);
    TemplateArguments slots;
    Scope *scope = arguments_expand_over_parameters(origin, written)
                       ? NULL
                       : arguments_match(sema, origin, written, &slots, location);
    if (!scope)
        return unknown;
    Type *key = type_specialisation(sema, origin, slots), *type = map_get(&sema->instances, key);
    if (type)
        return type;
    /* With dependent arguments, whatever cannot be followed is merely opaque. */
    bool is_dependent = arguments_are_dependent(slots);
    int ignored = 0, *failures = is_dependent ? &ignored : sema->context.failures, before = failures ? *failures : 0;
    Context saved = context_enter(sema, scope);
    sema->context.failures = failures;
    sema->context.instantiation =
        context_instantiation(sema,
                              ARENA_MAKE(sema->arena, Entity, ENTITY_TEMPLATE, origin->entity.name,
                                         origin->entity.parent, .origin = origin, .arguments = slots),
                              location);
    Parsed parsed = sema_parse(sema, GOAL_TYPE, origin->forms.items[0]->range);
    context_leave(sema, saved);
    if (parsed.failed || (failures && *failures != before))
        return unknown;
    if (!parsed.type->is_dependent)
        map_put(sema->arena, &sema->instances, key, parsed.type);
    return parsed.type;
}

Type *instantiate_type(Sema *sema, Template *origin, TemplateArguments written, Location location)
{
    if (origin->kind == TEMPLATE_ALIAS)
        return instantiate_alias(sema, origin, written, location);
    TemplateArguments slots;
    if (!arguments_pattern(sema, origin, written, &slots, location))
        return type_basic(sema, TYPE_UNKNOWN);
    if (origin->kind == TEMPLATE_PLACEHOLDER || arguments_are_dependent(slots))
        return type_specialisation(sema, origin, slots);
    return instantiate_class(sema, origin, slots, location)->type;
}

typedef struct {
    Form *form;
    Scope *scope;
} Choice;
typedef VECTOR(Choice) Choices;

/* Deduction passes over the opaque parts of a pattern, so the pattern is parsed again to see that it comes out right.
 */
static Scope *match_partial(Sema *sema, const Template *origin, const Form *form, TemplateArguments arguments,
                            Location use)
{
    TemplateArguments slots, again;
    if (!deduce_pattern(sema, form, arguments, &slots))
        return NULL;
    int failures = 0;
    Context saved = context_enter(sema, form->scope);
    sema->context.failures = &failures;
    Scope *scope = arguments_complete(sema, &(Template){.entity = origin->entity}, form, &slots, use);
    sema->context.scope = scope;
    bool matches =
        scope &&
        arguments_match(sema, origin, sema_parse(sema, GOAL_TEMPLATE_ARGUMENTS, form->pattern_range).arguments, &again,
                        use) &&
        arguments_equal(again, arguments);
    context_leave(sema, saved);
    return matches && !failures ? scope : NULL;
}

static bool is_more_specialised(Sema *sema, const Form *form, const Form *other)
{
    TemplateArguments slots;
    return deduce_pattern(sema, other, form->pattern, &slots) && !deduce_pattern(sema, form, other->pattern, &slots);
}

/* Whether its pattern has a function type that is noexcept, which our types do not record. */
static bool asks_for_noexcept(const Sema *sema, const Form *form)
{
    for (int i = form->pattern_range.begin; i < form->pattern_range.end; i++) {
        if (sema->tokens[i].kind != TOKEN_NOEXCEPT)
            continue;
        const Token *before = &sema->tokens[i - 1];
        while (before->kind == TOKEN_CONST || before->kind == TOKEN_VOLATILE || before->kind == TOKEN_AMPERSAND)
            before--;
        if (before->kind == TOKEN_RIGHT_PAREN)
            return true;
    }
    return false;
}

/* Such a pattern usually repeats the one without noexcept, which then serves both. Alone, it is taken on trust. */
static void drop_noexcept_twins(Sema *sema, Choices *matches)
{
    Choices kept = {0};
    vector_each (choice, *matches) {
        bool asks = asks_for_noexcept(sema, choice->form), has_twin = false;
        vector_each (other, *matches)
            has_twin |= asks && !asks_for_noexcept(sema, other->form) &&
                        arguments_equal(other->form->pattern, choice->form->pattern);
        if (asks)
            report_warning(sema, sema_location(sema, choice->form->pattern_range.begin),
                           "simtcc cannot tell a type that is noexcept, so it takes %s function for one",
                           has_twin ? "no" : "every");
        if (!has_twin)
            vector_push(sema->arena, &kept, *choice);
    }
    *matches = kept;
}

/* The best partial specialisation; its form is NULL if none matches. */
static Choice choose_partial(Sema *sema, const Template *origin, TemplateArguments arguments, Location use)
{
    Choices matches = {0};
    for (int i = 0; i < origin->partials.count; i++) {
        Choice choice = {origin->partials.items[i],
                         match_partial(sema, origin, origin->partials.items[i], arguments, use)};
        if (choice.scope)
            vector_push(sema->arena, &matches, choice);
    }
    drop_noexcept_twins(sema, &matches);
    Choice best = {0};
    vector_each (choice, matches)
        if (!best.form || is_more_specialised(sema, choice->form, best.form) ||
            (!best.form->tag && arguments_equal(best.form->pattern, choice->form->pattern)))
            best = *choice;
    vector_each (other, matches)
        if (best.form && other->form != best.form && other->form->tag &&
            !is_more_specialised(sema, best.form, other->form)) {
            report_error(sema, use, "several partial specialisations of '%s' match equally well",
                         origin->entity.name->text);
            report_note(sema, sema_location(sema, best.form->range.begin), "this is one");
            report_note(sema, sema_location(sema, other->form->range.begin), "this is another");
        }
    return best;
}

void instantiate_choose_definition(Sema *sema, Class *record, Location use)
{
    const Template *origin = record->entity.origin;
    struct ClassState *state = record->state;
    parse_all_of(sema, origin);
    if (!origin->definition)
        instantiate_attachments(sema, origin->entity.parent, origin->entity.name);
    if (!state->is_templated)
        return;
    const Instantiation *outer = sema->context.instantiation;
    sema->context.instantiation = context_instantiation(sema, &record->entity, use);
    Choice choice = choose_partial(sema, origin, record->entity.arguments, use);
    sema->context.instantiation = outer;
    if (!choice.form && origin->definition)
        choice = (Choice){origin->definition, arguments_bind(sema, origin->definition, record->entity.arguments)};
    if (!choice.form || !choice.form->tag || state->definition)
        return;
    state->form = choice.form;
    state->definition = choice.form->tag;
    state->scope->parent = scope_view(sema, origin->home, choice.scope);
    record->entity.location = state->definition->id->location;
    record->entity.is_bundled = source_is_bundled(sema->compilation, record->entity.location);
}

/* Parses a form for one instance. NULL if that fails. */
static Declared *parse_instance(Sema *sema, Template *origin, const Form *form, Scope *scope, TemplateArguments slots,
                                int *failures, Location use)
{
    TemplateHead head = {.role = HEAD_INSTANCE, .origin = origin, .arguments = slots};
    const Class *owner = scope_class(origin->home);
    Entity *instance = ARENA_MAKE(sema->arena, Entity, ENTITY_TEMPLATE, origin->entity.name, origin->entity.parent,
                                  .origin = origin, .arguments = slots);
    Context saved = context_enter(sema, scope);
    sema->context.head = &head;
    sema->context.failures = failures;
    sema->context.instantiation = context_instantiation(sema, instance, use);
    bool has_failed = sema_parse(sema, owner && owner->is_closure ? GOAL_LAMBDA : GOAL_DECLARATION, form->range).failed;
    context_leave(sema, saved);
    return has_failed ? NULL : head.result;
}

Variable *instantiate_variable(Sema *sema, Template *origin, TemplateArguments written, Location location)
{
    TemplateArguments slots;
    if (!arguments_match(sema, origin, written, &slots, location) || arguments_are_dependent(slots))
        return NULL;
    parse_all_of(sema, origin);
    if (!instance_find(sema, origin, slots)) {
        Choice choice = choose_partial(sema, origin, slots, location);
        Form *form = choice.form ? choice.form : origin->definition ? origin->definition : origin->forms.items[0];
        parse_instance(sema, origin, form, choice.form ? choice.scope : arguments_bind(sema, form, slots), slots, NULL,
                       location);
    }
    return (Variable *)instance_find(sema, origin, slots);
}

Function *instantiate_function(Sema *sema, Template *origin, TemplateArguments slots, Location location)
{
    const Form *form = origin->forms.items[0];
    int failures = 0, *outer = context_mute(sema, &failures);
    Scope *scope = arguments_complete(sema, origin, form, &slots, location);
    context_unmute(sema, outer);
    if (!scope || failures || arguments_are_dependent(slots))
        return NULL;
    Type *key = type_specialisation(sema, origin, slots);
    Entity *known = map_get(&sema->instances, key);
    if (known)
        return known == &origin->entity ? NULL : (Function *)known;
    /* A signature that needs itself is ill-formed. */
    map_put(sema->arena, &sema->instances, key, &origin->entity);
    Declared *declared = parse_instance(sema, origin, form, scope, slots, &failures, location);
    map_put(sema->arena, &sema->instances, key, NULL);
    Function *function = declared && !failures ? declared->function : NULL;
    if (!function || (function->type->is_dependent && !type_has_placeholder(function->type)))
        return NULL;
    function->is_inline = true;
    instance_record(sema, &function->entity, origin, slots);
    return function;
}

/* An attachment belongs to the primary template or to the partial specialisation with its pattern. */
static bool belongs_to(Sema *sema, const Form *attachment, const Class *instance)
{
    const Template *origin = instance->entity.origin;
    const Form *own = instance->state->form;
    if (own != origin->definition)
        return arguments_equal(own->pattern, attachment->pattern) &&
               match_partial(sema, origin, attachment, instance->entity.arguments, instance->entity.location);
    vector_each (partial, origin->partials)
        if (arguments_equal((*partial)->pattern, attachment->pattern))
            return false;
    return true;
}

static void parse_attachment(Sema *sema, Class *instance, Form *form)
{
    TemplateArguments slots;
    if (map_get(&form->parsed_for, instance) || !belongs_to(sema, form, instance) ||
        !deduce_pattern(sema, form, instance->entity.arguments, &slots))
        return;
    map_put(sema->arena, &form->parsed_for, instance, instance);
    Location location = sema_location(sema, form->range.begin);
    Context saved = context_enter(sema, form->scope);
    sema->context.instantiation = context_instantiation(sema, &instance->entity, location);
    sema->context.scope = arguments_complete(sema, &(Template){.entity = instance->entity}, form, &slots, location);
    if (sema->context.scope)
        sema_parse(sema, GOAL_DECLARATION, form->range);
    context_leave(sema, saved);
}

/* From the outside in, since the member of a member template reaches that one through the outer class. */
void instantiate_attachments(Sema *sema, Entity *parent, const Name *name)
{
    if (parent && parent->kind == ENTITY_CLASS) {
        /* What is attached to an outer template may in turn be attached to this one. */
        instantiate_attachments(sema, parent->parent, name);
        Class *record = (Class *)parent;
        if (parent->name)
            namespace_parse_skimmed(sema, scope_namespace(record->state->scope), parent->name, POSITION_LAST);
        for (int i = 0; record->state->form && i < parent->origin->attachments.count; i++)
            if (parent->origin->attachments.items[i]->member == name)
                parse_attachment(sema, record, parent->origin->attachments.items[i]);
    }
}

/* The definition of a template's instance, or NULL. A guess is right if it is valid for the same arguments. */
static const Declared *parse_definition(Sema *sema, const Function *function)
{
    Template *origin = function->entity.origin;
    TemplateArguments slots = function->entity.arguments;
    Location location = function->entity.location;
    if (origin->definition)
        return parse_instance(sema, origin, origin->definition, arguments_bind(sema, origin->definition, slots), slots,
                              NULL, location);
    vector_each (guess, origin->guesses) {
        TemplateArguments copy = argument_pack(sema, slots.items, slots.count).pack;
        int failures = 0, *outer = context_mute(sema, &failures);
        Scope *scope = arguments_complete(sema, origin, *guess, &copy, location);
        context_unmute(sema, outer);
        const Declared *declared =
            failures ? NULL : parse_instance(sema, origin, *guess, scope, slots, &failures, location);
        if (declared && !failures && declared->type == function->type)
            return declared;
    }
    return NULL;
}

void instantiate_find_body(Sema *sema, Function *function)
{
    struct FunctionState *state = function->state;
    if (state->home->kind == SCOPE_NAMESPACE)
        namespace_parse_skimmed(sema, state->home, function->entity.name, POSITION_LAST);
    if (state->is_specialised)
        return;
    instantiate_attachments(sema, function->entity.parent, function_key(sema, function));
    const Declared *declared = function->entity.origin ? parse_definition(sema, function) : NULL;
    if (!declared || !declared->function)
        return;
    function_merge(sema, function, declared->function);
    function->entity.location = declared->location;
    state->body = declared->function->state->body;
    state->definition = declared->function->state->definition;
}

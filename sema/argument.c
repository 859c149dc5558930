/* Template arguments: matching them to parameters, filling in defaults, and binding them in a scope ([temp.arg]). */
#include "sema/analysis.h"

TemplateArgument argument_of_type(Type *type)
{
    if (type_is_bare_template(type))
        return (TemplateArgument){.kind = ARGUMENT_TEMPLATE, .origin = type->origin};
    return (TemplateArgument){.kind = ARGUMENT_TYPE, .type = type};
}

TemplateArgument argument_of_value(Sema *sema, Expr *value)
{
    bool is_opaque = expr_is_unknown(value) && value->kind != EXPR_TEMPLATE_PARAMETER;
    return (TemplateArgument){.kind = ARGUMENT_VALUE, .value = is_opaque ? expr_unknown(sema, value->location) : value};
}

TemplateArgument argument_pack(Sema *sema, const TemplateArgument *elements, int count)
{
    return (TemplateArgument){
        .kind = ARGUMENT_PACK,
        .pack = {count ? arena_copy(sema->arena, elements, count * sizeof *elements) : NULL, count, count}};
}

TemplateArguments arguments_flattened(Sema *sema, TemplateArguments arguments)
{
    TemplateArguments flat = {0};
    vector_each (argument, arguments) {
        if (argument->kind != ARGUMENT_PACK)
            vector_push(sema->arena, &flat, *argument);
        vector_each (element, argument->pack)
            vector_push(sema->arena, &flat, *element);
    }
    return flat;
}

bool arguments_distribute(Sema *sema, const Form *form, TemplateArguments written, TemplateArguments *slots)
{
    int count = form->parameters.count, used = 0;
    *slots = (TemplateArguments){ARENA_ARRAY(sema->arena, TemplateArgument, count), count, count};
    for (int i = 0; i < count && used < written.count; i++)
        if (form->parameters.items[i]->is_pack) {
            slots->items[i] = argument_pack(sema, vector_at(written, used), written.count - used);
            used = written.count;
        } else {
            slots->items[i] = written.items[used++];
        }
    return used == written.count;
}

static Symbol *argument_symbol(Sema *sema, Scope *scope, const TemplateParameter *parameter, TemplateArgument argument)
{
    Symbol *symbol = ARENA_MAKE(sema->arena, Symbol, .kind = SYMBOL_TYPE, .name = parameter->name,
                                .location = parameter->location, .home = scope, .type = argument.type);
    if (argument.kind == ARGUMENT_VALUE) {
        symbol->kind = SYMBOL_CONSTANT;
        Expr *value = argument.value;
        bool is_decayed = value->kind == EXPR_ADDRESS && value->left->type->kind == TYPE_ARRAY &&
                          value->type->target->kind != TYPE_ARRAY;
        symbol->value = is_decayed ? initialise_copy(sema, value->type, value->left) : value;
    } else if (argument.kind == ARGUMENT_TEMPLATE) {
        symbol->kind = SYMBOL_TEMPLATE;
        symbol->origin = argument.origin;
    }
    return symbol;
}

static TemplateArgument unknown_argument(Sema *sema, TemplateParameter *parameter)
{
    if (parameter->kind == ARGUMENT_TEMPLATE)
        return (TemplateArgument){.kind = ARGUMENT_TEMPLATE, .origin = template_placeholder(sema, parameter)};
    return parameter->kind == ARGUMENT_TYPE ? argument_of_type(type_basic(sema, TYPE_UNKNOWN))
                                            : argument_of_value(sema, expr_unknown(sema, parameter->location));
}

void argument_bind(Sema *sema, Scope *scope, TemplateParameter *parameter, TemplateArgument argument)
{
    if (!parameter->name)
        return;
    if (argument.kind != ARGUMENT_PACK) {
        scope_import(sema, scope, argument_symbol(sema, scope, parameter, argument), parameter->name, 0);
        return;
    }
    bool is_open = argument.pack.count == 1 && argument.pack.items[0].is_expansion;
    TemplateArgument unexpanded = is_open ? argument.pack.items[0] : unknown_argument(sema, parameter);
    Pack *pack =
        pack_create(sema, scope, parameter->name, 0, argument_symbol(sema, scope, parameter, unexpanded), is_open)
            ->pack;
    pack->arguments = argument.pack;
    for (int i = 0; !is_open && i < argument.pack.count; i++) {
        vector_push(sema->arena, &pack->elements, argument_symbol(sema, scope, parameter, argument.pack.items[i]));
        pack->has_expansion |= argument.pack.items[i].is_expansion;
    }
}

/* Binds as many parameters as there are slots. */
Scope *arguments_bind(Sema *sema, const Form *form, TemplateArguments slots)
{
    Scope *scope = scope_create(sema, SCOPE_TEMPLATE, form->scope, NULL);
    for (int i = 0; i < slots.count; i++)
        argument_bind(sema, scope, form->parameters.items[i], slots.items[i]);
    return scope;
}

/* Parses part of a head with the earlier parameters bound. Errors count where the arguments were written. */
static Parsed parse_in(Sema *sema, Scope *scope, Goal goal, Range range)
{
    int *failures = sema->context.failures;
    Context saved = context_enter(sema, scope);
    sema->context.failures = failures;
    Parsed parsed = sema_parse(sema, goal, range);
    sema->context.mentions->count = 0;
    context_leave(sema, saved);
    return parsed;
}

static bool take_default(Sema *sema, const Template *origin, const Form *own, Scope *scope, TemplateArguments *slots,
                         int index)
{
    for (int i = -1; i < origin->forms.count; i++) {
        const Form *form = i < 0 ? own : origin->forms.items[i];
        if (index >= form->parameters.count || range_is_empty(form->parameters.items[index]->fallback))
            continue;
        if (form != own)
            scope = arguments_bind(sema, form, (TemplateArguments){slots->items, index, index});
        TemplateArguments parsed =
            parse_in(sema, scope, GOAL_TEMPLATE_ARGUMENTS, form->parameters.items[index]->fallback).arguments;
        slots->items[index] = parsed.count ? parsed.items[0] : unknown_argument(sema, form->parameters.items[index]);
        return true;
    }
    return false;
}

/* Null, or what names a function, a member or a static object. */
static Expr *address_constant(Sema *sema, Expr *value)
{
    Expr *core = value;
    while (core->kind == EXPR_CAST && (core->cast == CAST_BITS || core->cast == CAST_REINTERPRET))
        core = core->left;
    if (core->kind == EXPR_CAST && core->cast == CAST_LOAD && core->left->kind == EXPR_VARIABLE &&
        core->left->variable->is_constexpr) {
        variable_define(sema, core->left->variable, value->location);
        core = core->left->variable->initialiser ? address_constant(sema, core->left->variable->initialiser) : core;
    }
    if (core->kind == EXPR_CAST && core->cast == CAST_DECAY)
        core = expr_address(sema, core->left);
    const Expr *named = core->kind == EXPR_ADDRESS ? core->left : core;
    if (named->kind != EXPR_INTEGER && named->kind != EXPR_MEMBER_POINTER && named->kind != EXPR_FUNCTION &&
        !(named->kind == EXPR_VARIABLE && named->variable->storage == STORAGE_STATIC))
        return expr_is_unknown(core)
                   ? core
                   : report_expr(
                         sema, value->location,
                         "a template argument must be a number, or name a function, a member or a static object");
    core = expr_copy(sema, core, value->location);
    core->type = value->type;
    return core;
}

static Type *value_parameter_type(Sema *sema, Scope *scope, const TemplateParameter *parameter)
{
    /* An alias such as void_t hides what it depends on. */
    bool may_depend = parameter->type->is_dependent;
    for (int i = parameter->declaration.begin; i < parameter->declaration.end; i++)
        may_depend |= sema->tokens[i].kind == TOKEN_LESS;
    if (!may_depend)
        return parameter->type;
    Parsed parsed = parse_in(sema, scope, GOAL_PARAMETER, parameter->declaration);
    return parsed.failed ? type_basic(sema, TYPE_UNKNOWN) : parsed.parameter->variable->type;
}

static Expr *convert_value(Sema *sema, Scope *scope, const TemplateParameter *parameter, Expr *value)
{
    if (expr_is_unknown(value))
        return value;
    Type *type = value_parameter_type(sema, scope, parameter);
    type = type_has_placeholder(type) ? deduce_placeholder(sema, type, value) : type;
    if (type->is_dependent)
        return expr_unknown(sema, value->location);
    if (!type_is_discrete(type) && !type_is_nullable(type) && !type_is_reference(type))
        return report_expr(sema, value->location, "a template parameter cannot be of type '%s'",
                           sema_type_name(sema, type));
    value = type_is_discrete(type) ? constant_require(sema, value, type, "a template argument")
                                   : address_constant(sema, initialise_copy(sema, type, value));
    value = expr_copy(sema, value, value->location);
    value->is_null_constant = value->is_parenthesised = false;
    return value;
}

static bool convert(Sema *sema, Scope *scope, TemplateParameter *parameter, TemplateArgument *argument,
                    Location location)
{
    static const char *const KINDS[] = {
        [ARGUMENT_TYPE] = "a type", [ARGUMENT_VALUE] = "a value", [ARGUMENT_TEMPLATE] = "a template"};
    if (argument->kind == ARGUMENT_PACK) {
        *argument = argument_pack(sema, argument->pack.items, argument->pack.count);
        vector_each (element, argument->pack)
            if (!convert(sema, scope, parameter, element, location))
                return false;
        return true;
    }
    const Class *instance = argument->type ? argument->type->record : NULL;
    if (parameter->kind == ARGUMENT_TEMPLATE && instance && instance->entity.origin)
        *argument = (TemplateArgument){.kind = ARGUMENT_TEMPLATE, .origin = instance->entity.origin};
    if (argument->kind != parameter->kind &&
        (argument->value ? argument->value->kind == EXPR_UNKNOWN : argument->type == type_basic(sema, TYPE_UNKNOWN))) {
        bool is_expansion = argument->is_expansion;
        *argument = unknown_argument(sema, parameter);
        argument->is_expansion = is_expansion;
    }
    if (argument->kind != parameter->kind) {
        report_error(sema, location, "template argument %d must be %s, not %s", parameter->index + 1,
                     KINDS[parameter->kind], KINDS[argument->kind]);
        return false;
    }
    if (argument->value)
        argument->value = convert_value(sema, scope, parameter, argument->value);
    return true;
}

Scope *arguments_complete(Sema *sema, const Template *origin, const Form *form, TemplateArguments *slots,
                          Location location)
{
    Scope *scope = scope_create(sema, SCOPE_TEMPLATE, form->scope, NULL);
    const int *failures = sema->context.failures;
    int earlier_failures = failures ? *failures : 0;
    for (int i = 0; i < slots->count; i++) {
        TemplateParameter *parameter = form->parameters.items[i];
        TemplateArgument *slot = &slots->items[i];
        if (slot->kind == ARGUMENT_NONE && parameter->is_pack)
            slot->kind = ARGUMENT_PACK;
        if (slot->kind == ARGUMENT_NONE && !take_default(sema, origin, form, scope, slots, i)) {
            report_error(sema, location, "too few template arguments for '%s'", origin->entity.name->text);
            return NULL;
        }
        /* Substitution stops at its first failure, which may guard a later default ([temp.deduct]). */
        if (!convert(sema, scope, parameter, slot, location) || (failures && *failures > earlier_failures))
            return NULL;
        argument_bind(sema, scope, parameter, *slot);
    }
    return scope;
}

Scope *arguments_match(Sema *sema, const Template *origin, TemplateArguments written, TemplateArguments *slots,
                       Location location)
{
    if (arguments_distribute(sema, origin->forms.items[0], written, slots))
        return arguments_complete(sema, origin, origin->forms.items[0], slots, location);
    report_error(sema, location, "too many template arguments for '%s'", origin->entity.name->text);
    return NULL;
}

bool arguments_expand_over_parameters(const Template *origin, TemplateArguments written)
{
    const Form *form = origin->forms.items[0];
    for (int i = 0; i < written.count && i < form->parameters.count && !form->parameters.items[i]->is_pack; i++)
        if (written.items[i].is_expansion)
            return true;
    return false;
}

bool arguments_pattern(Sema *sema, const Template *origin, TemplateArguments written, TemplateArguments *pattern,
                       Location location)
{
    *pattern = written;
    return origin->kind == TEMPLATE_PLACEHOLDER || arguments_expand_over_parameters(origin, written) ||
           arguments_match(sema, origin, written, pattern, location);
}

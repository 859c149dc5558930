/* Template argument deduction ([temp.deduct]). It matches the parts of a pattern that have a structure, and passes
 * over the opaque ones; whoever uses the result parses the declaration again, which checks the rest. */
#include "sema/analysis.h"

typedef struct {
    Sema *sema;
    const Form *form;
    TemplateArguments slots;
    TemplateArguments written; /* the slots as the user filled them */
    const char *conflict;
} Deduction;

static Deduction begin(Sema *sema, const Form *form)
{
    int count = form ? form->parameters.count : 1;
    return (Deduction){sema, form, {ARENA_ARRAY(sema->arena, TemplateArgument, count), count, count}, {0}, NULL};
}

static TemplateArguments copy_slots(const Deduction *deduction)
{
    return argument_pack(deduction->sema, deduction->slots.items, deduction->slots.count).pack;
}

static bool is_written(const Deduction *deduction, int index)
{
    return index < deduction->written.count && deduction->written.items[index].kind != ARGUMENT_NONE &&
           deduction->written.items[index].kind != ARGUMENT_PACK;
}

static bool agree(TemplateArgument a, TemplateArgument b)
{
    if (a.value && b.value && a.value->kind == EXPR_INTEGER && b.value->kind == EXPR_INTEGER)
        return a.value->integer == b.value->integer;
    return arguments_equal((TemplateArguments){&a, 1, 1}, (TemplateArguments){&b, 1, 1});
}

static bool assign(Deduction *deduction, int index, TemplateArgument argument)
{
    if (index >= deduction->slots.count || is_written(deduction, index))
        return true;
    TemplateArgument *slot = &deduction->slots.items[index];
    argument.is_expansion = false;
    if (slot->kind == ARGUMENT_NONE)
        *slot = argument;
    if (agree(*slot, argument))
        return true;
    const Name *name = deduction->form ? deduction->form->parameters.items[index]->name : NULL;
    if (name && slot->type && argument.type && !deduction->sema->context.failures)
        deduction->conflict =
            arena_format(deduction->sema->arena, "'%s' cannot be both '%s' and '%s'", name->text,
                         sema_type_name(deduction->sema, slot->type), sema_type_name(deduction->sema, argument.type));
    return false;
}

/* Whether the type has a place from which a parameter that is still open could be deduced. */
static bool is_deducible(const Deduction *deduction, const Type *type);

static bool are_deducible(const Deduction *deduction, TemplateArguments arguments)
{
    vector_each (argument, arguments)
        if ((argument->type && is_deducible(deduction, argument->type)) ||
            (argument->origin && argument->origin->parameter) || are_deducible(deduction, argument->pack) ||
            (argument->value && argument->value->kind == EXPR_TEMPLATE_PARAMETER &&
             !is_written(deduction, argument->value->parameter->index)))
            return true;
    return false;
}

static bool is_deducible(const Deduction *deduction, const Type *type)
{
    if (!type->is_dependent)
        return false;
    vector_each (parameter, type->parameters)
        if (is_deducible(deduction, *parameter))
            return true;
    return type->kind == TYPE_AUTO || (type->parameter && !is_written(deduction, type->parameter->index)) ||
           (type->origin && type->origin->parameter) || (type->target && is_deducible(deduction, type->target)) ||
           (type->owner && is_deducible(deduction, type->owner)) || are_deducible(deduction, type->arguments);
}

/* A pack's slot holds one element at a time while the elements are deduced; this gathers them. */
typedef struct {
    TemplateArguments before, gathered;
} Gathering;

static bool is_pack(const Deduction *deduction, int index)
{
    return deduction->form && deduction->form->parameters.items[index]->is_pack;
}

static Gathering begin_gathering(Deduction *deduction)
{
    Gathering gathering = {copy_slots(deduction), begin(deduction->sema, deduction->form).slots};
    for (int i = 0; i < deduction->slots.count; i++)
        if (is_pack(deduction, i))
            deduction->slots.items[i] = (TemplateArgument){0};
    return gathering;
}

static void gather(Deduction *deduction, Gathering *gathering)
{
    for (int i = 0; i < deduction->slots.count; i++)
        if (is_pack(deduction, i) && deduction->slots.items[i].kind != ARGUMENT_NONE) {
            vector_push(deduction->sema->arena, &gathering->gathered.items[i].pack, deduction->slots.items[i]);
            deduction->slots.items[i] = (TemplateArgument){0};
        }
}

static bool end_gathering(Deduction *deduction, const Gathering *gathering)
{
    for (int i = 0; i < deduction->slots.count; i++) {
        if (!is_pack(deduction, i))
            continue;
        TemplateArgument before = gathering->before.items[i],
                         found = {.kind = ARGUMENT_PACK, .pack = gathering->gathered.items[i].pack};
        bool is_prefix = i < deduction->written.count && deduction->written.items[i].pack.count;
        if (before.kind != ARGUMENT_NONE && found.pack.count && !is_prefix && !agree(before, found))
            return false;
        for (int j = 0; j < before.pack.count && j < found.pack.count; j++)
            found.pack.items[j] = before.pack.items[j];
        deduction->slots.items[i] = found.pack.count > before.pack.count ? found : before;
    }
    return true;
}

static bool match_type(Deduction *deduction, Type *pattern, Type *type, bool is_lenient);

static bool match_template(Deduction *deduction, const Template *pattern, Template *origin)
{
    return pattern->parameter ? assign(deduction, pattern->parameter->index,
                                       (TemplateArgument){.kind = ARGUMENT_TEMPLATE, .origin = origin})
                              : pattern == origin;
}

static bool match_argument(Deduction *deduction, TemplateArgument pattern, TemplateArgument argument)
{
    if ((pattern.value && pattern.value->kind == EXPR_UNKNOWN) || (pattern.type && pattern.type->kind == TYPE_UNKNOWN))
        return true;
    if (pattern.kind != argument.kind)
        return false;
    if (pattern.type)
        return match_type(deduction, pattern.type, argument.type, false);
    if (pattern.origin)
        return match_template(deduction, pattern.origin, argument.origin);
    return pattern.value && pattern.value->kind == EXPR_TEMPLATE_PARAMETER
               ? assign(deduction, pattern.value->parameter->index, argument)
               : agree(pattern, argument);
}

/* With `allows_more`, arguments beyond the pattern are taken to be defaults. */
static bool match_list(Deduction *deduction, TemplateArguments patterns, TemplateArguments arguments, bool allows_more)
{
    for (int i = 0; i < patterns.count; i++) {
        if (!patterns.items[i].is_expansion) {
            if (i >= arguments.count || arguments.items[i].is_expansion ||
                !match_argument(deduction, patterns.items[i], arguments.items[i]))
                return false;
            continue;
        }
        if (i + 1 < patterns.count)
            return true;
        Gathering gathering = begin_gathering(deduction);
        for (int j = i; j < arguments.count; j++) {
            if (!match_argument(deduction, patterns.items[i], arguments.items[j]))
                return false;
            gather(deduction, &gathering);
        }
        return end_gathering(deduction, &gathering);
    }
    return allows_more || patterns.count == arguments.count;
}

static TemplateArguments as_arguments(Sema *sema, TypeList types)
{
    TemplateArguments arguments = {0};
    vector_each (type, types) {
        bool is_expansion = (*type)->kind == TYPE_EXPANSION;
        vector_push(sema->arena, &arguments,
                    (TemplateArgument){.kind = ARGUMENT_TYPE,
                                       .is_expansion = is_expansion,
                                       .type = is_expansion ? (*type)->target : *type});
    }
    return arguments;
}

static bool match_instance(Deduction *deduction, const Type *pattern, Template *origin, TemplateArguments arguments)
{
    Sema *sema = deduction->sema;
    return origin && match_template(deduction, pattern->origin, origin) &&
           match_list(deduction, arguments_flattened(sema, pattern->arguments), arguments_flattened(sema, arguments),
                      pattern->origin->parameter);
}

static bool match_specialisation(Deduction *deduction, const Type *pattern, Type *type, bool tries_bases)
{
    if (!type->record)
        return match_instance(deduction, pattern, type->origin, type->arguments);
    for (Class *record = type->record; record; record = record->base) {
        TemplateArguments saved = copy_slots(deduction);
        if (match_instance(deduction, pattern, record->entity.origin, record->entity.arguments))
            return true;
        deduction->slots = saved;
        if (!tries_bases || !sema_complete_type(deduction->sema, record->type))
            break;
    }
    return false;
}

static bool match_length(Deduction *deduction, const Type *pattern, const Type *array)
{
    Sema *sema = deduction->sema;
    if (!pattern->parameter)
        return pattern->length == array->length && !array->parameter;
    Expr *length =
        expr_integer(sema, type_basic(sema, TYPE_UNSIGNED_LONG), array->length, pattern->parameter->location);
    if (array->parameter) {
        length->kind = EXPR_TEMPLATE_PARAMETER;
        length->parameter = array->parameter;
    }
    return (array->length >= 0 || array->parameter) &&
           assign(deduction, pattern->parameter->index, argument_of_value(sema, length));
}

/* A call `is_lenient` about qualifiers and derived classes, which its conversions will check. */
static bool match_type(Deduction *deduction, Type *pattern, Type *type, bool is_lenient)
{
    Sema *sema = deduction->sema;
    if (!pattern->is_dependent)
        return pattern == type || (is_lenient && pattern->unqualified == type->unqualified);
    if (pattern->kind == TYPE_UNKNOWN)
        return true;
    if (pattern->kind == TYPE_PARAMETER || pattern->kind == TYPE_AUTO || pattern->kind == TYPE_DECLTYPE_AUTO)
        return (is_lenient || qualifiers_include(type->qualifiers, pattern->qualifiers)) &&
               ((pattern->kind != TYPE_PARAMETER && deduction->form) ||
                assign(deduction, pattern->parameter ? pattern->parameter->index : 0,
                       (TemplateArgument){.kind = ARGUMENT_TYPE,
                                          .type = type_without(sema, type, pattern->qualifiers | QUALIFIER_RESTRICT)}));
    if (!is_lenient && pattern->kind != TYPE_ARRAY && ((pattern->qualifiers ^ type->qualifiers) & ~QUALIFIER_RESTRICT))
        return false;
    if (pattern->kind == TYPE_SPECIALISATION)
        return match_specialisation(deduction, pattern, type, is_lenient);
    if (pattern->kind != type->kind || (pattern->kind == TYPE_ARRAY && !match_length(deduction, pattern, type)) ||
        (pattern->owner && !match_type(deduction, pattern->owner, type->owner, false)))
        return false;
    if (pattern->kind != TYPE_FUNCTION)
        return match_type(deduction, pattern->target, type->target, is_lenient);
    return pattern->is_variadic == type->is_variadic && pattern->this_qualifiers == type->this_qualifiers &&
           pattern->ref_qualifier == type->ref_qualifier &&
           match_type(deduction, pattern->target, type->target, false) &&
           match_list(deduction, as_arguments(sema, pattern->parameters), as_arguments(sema, type->parameters), false);
}

static bool match_value(Deduction *deduction, Type *parameter, Expr *argument);

static bool match_braces(Deduction *deduction, Type *pattern, const Expr *braces)
{
    Type *element = pattern->kind == TYPE_ARRAY ? pattern->target : list_element_type(pattern);
    if (!element)
        return true;
    vector_each (item, braces->arguments)
        if (!match_value(deduction, element, *item))
            return false;
    return !pattern->parameter ||
           match_length(deduction, pattern, type_array(deduction->sema, element, braces->arguments.count));
}

/* A set of overloads counts only if just one of them matches. */
static bool match_overloads(Deduction *deduction, Type *parameter, const Expr *argument)
{
    Sema *sema = deduction->sema;
    const Id *id = &argument->overloads->id;
    Function *only = overload_by_type(sema, id, NULL);
    if (only)
        return match_value(deduction, parameter, expr_chosen(sema, argument, only));
    TemplateArguments before = deduction->slots, after = before;
    int matches = 0;
    vector_each (symbol, id->found) {
        if ((*symbol)->kind != SYMBOL_FUNCTION)
            continue;
        Function *function = (*symbol)->function;
        Type *type = function->role != FUNCTION_PLAIN
                         ? type_member_pointer(sema, function_class(function)->type, function->type)
                         : function->type;
        deduction->slots = copy_slots(deduction);
        if (match_value(deduction, parameter,
                        expr_create(sema, EXPR_UNINITIALISED, type, VALUE_LVALUE, argument->location)) &&
            !matches++)
            after = deduction->slots;
        deduction->slots = before;
    }
    deduction->slots = matches == 1 ? after : before;
    return true;
}

/* [temp.deduct.call] */
static bool match_value(Deduction *deduction, Type *parameter, Expr *argument)
{
    Sema *sema = deduction->sema;
    Type *pattern = type_referred(parameter), *type = argument->type;
    if (!is_deducible(deduction, pattern))
        return true;
    if (argument->kind == EXPR_BRACES)
        return match_braces(deduction, pattern, argument);
    if (argument->kind == EXPR_OVERLOADS)
        return match_overloads(deduction, parameter, argument);
    if (type->kind == TYPE_UNTYPED || type->is_dependent)
        return false;
    bool is_forwarding = parameter->kind == TYPE_RVALUE_REFERENCE && !pattern->qualifiers &&
                         (pattern->kind == TYPE_PARAMETER || pattern->kind == TYPE_AUTO);
    if (is_forwarding && argument->category == VALUE_LVALUE)
        type = type_reference(sema, type_without(sema, type, QUALIFIER_RESTRICT), TYPE_REFERENCE);
    return match_type(deduction, pattern, type_is_reference(parameter) ? type : type_decayed(sema, type), true);
}

/* Returns the index of the argument that does not match, or -1. */
static int match_call(Deduction *deduction, TypeList parameters, ExprList arguments)
{
    for (int i = 0; i < parameters.count && i < arguments.count; i++) {
        if (parameters.items[i]->kind != TYPE_EXPANSION) {
            if (!match_value(deduction, parameters.items[i], arguments.items[i]))
                return i;
            continue;
        }
        if (i + 1 < parameters.count)
            break;
        Gathering gathering = begin_gathering(deduction);
        for (int j = i; j < arguments.count; j++) {
            if (!match_value(deduction, parameters.items[i]->target, arguments.items[j]))
                return j;
            gather(deduction, &gathering);
        }
        return end_gathering(deduction, &gathering) ? -1 : i;
    }
    return -1;
}

static bool take_written(Deduction *deduction, const TemplateArguments *written)
{
    if (written && !arguments_distribute(deduction->sema, deduction->form, *written, &deduction->slots))
        return false;
    deduction->written = copy_slots(deduction);
    return true;
}

static const char *check_argument_count(const Function *pattern, int count)
{
    const Prototype *prototype = pattern->state->prototype;
    bool is_open = pattern->type->is_variadic;
    int required = 0;
    for (int i = 0; prototype && i < prototype->parameters.count; i++) {
        is_open |= prototype->parameters.items[i].is_pack;
        required += !prototype->parameters.items[i].is_pack && !prototype->parameters.items[i].fallback;
    }
    return count < required                                      ? "too few arguments"
           : count > pattern->type->parameters.count && !is_open ? "too many arguments"
                                                                 : NULL;
}

const char DEDUCED_INVALID[] = "its template arguments make the declaration invalid";

static const char *why_not_instantiated(const Deduction *deduction)
{
    for (int i = 0; !deduction->sema->context.failures && i < deduction->slots.count; i++) {
        const TemplateParameter *parameter = deduction->form->parameters.items[i];
        if (deduction->slots.items[i].kind == ARGUMENT_NONE && !parameter->is_pack &&
            range_is_empty(parameter->fallback) && parameter->name)
            return arena_format(deduction->sema->arena, "the template parameter '%s' cannot be deduced",
                                parameter->name->text);
    }
    return DEDUCED_INVALID;
}

Function *deduce_call(Sema *sema, Template *origin, const TemplateArguments *written, ExprList arguments,
                      Location location, const char **why)
{
    Deduction deduction = begin(sema, origin->forms.items[0]);
    *why = take_written(&deduction, written) ? check_argument_count(origin->pattern, arguments.count)
                                             : "too many template arguments";
    if (*why)
        return NULL;
    if (match_call(&deduction, origin->pattern->type->parameters, arguments) >= 0) {
        *why = deduction.conflict ? deduction.conflict : "an argument does not match its parameter, so deduction fails";
        return NULL;
    }
    Function *function = instantiate_function(sema, origin, copy_slots(&deduction), location);
    *why = function ? NULL : why_not_instantiated(&deduction);
    return function;
}

Function *deduce_from_type(Sema *sema, Template *origin, const TemplateArguments *written, Type *type,
                           Location location)
{
    Deduction deduction = begin(sema, origin->forms.items[0]);
    bool matches =
        take_written(&deduction, written) && (!type || match_type(&deduction, origin->pattern->type, type, false));
    return matches ? instantiate_function(sema, origin, deduction.slots, location) : NULL;
}

Function *deduce_conversion(Sema *sema, Template *origin, Type *wanted, Location location)
{
    Deduction deduction = begin(sema, origin->forms.items[0]);
    Type *result = origin->pattern->type->target;
    wanted = type_referred(wanted);
    bool matches =
        match_type(&deduction, type_referred(result), type_is_reference(result) ? wanted : wanted->unqualified, true);
    return matches ? instantiate_function(sema, origin, deduction.slots, location) : NULL;
}

bool deduce_parameters(Sema *sema, const Form *form, TypeList parameters, ExprList arguments, TemplateArguments *slots)
{
    Deduction deduction = begin(sema, form);
    bool matches = match_call(&deduction, parameters, arguments) < 0;
    *slots = deduction.slots;
    return matches;
}

bool deduce_pattern(Sema *sema, const Form *form, TemplateArguments arguments, TemplateArguments *slots)
{
    Deduction deduction = begin(sema, form);
    bool matches =
        match_list(&deduction, arguments_flattened(sema, form->pattern), arguments_flattened(sema, arguments), false);
    *slots = deduction.slots;
    return matches;
}

/* The parameters that a call uses. A free operator's first has no counterpart in a member. */
static TemplateArguments ordered_parameters(Sema *sema, const Template *origin, const Template *rival, int count)
{
    TemplateArguments all = as_arguments(sema, origin->pattern->type->parameters);
    int skipped = all.count && !function_class(origin->pattern) && rival->pattern->role == FUNCTION_METHOD;
    count = count < all.count ? count : all.count;
    return (TemplateArguments){vector_at(all, skipped), count > skipped ? count - skipped : 0, 0};
}

static bool is_at_least_as_specialised(Sema *sema, TemplateArguments own, const Template *rival,
                                       TemplateArguments rivals)
{
    Deduction deduction = begin(sema, rival->forms.items[0]);
    TemplateArguments sides[] = {argument_pack(sema, rivals.items, rivals.count).pack,
                                 argument_pack(sema, own.items, own.count).pack};
    for (int side = 0; side < 2; side++)
        vector_each (argument, sides[side])
            argument->type = type_referred(argument->type)->unqualified;
    for (int i = 0; i < own.count && i < rivals.count; i++)
        if (!sides[0].items[i].type->is_dependent && !sides[1].items[i].type->is_dependent)
            sides[1].items[i].type = sides[0].items[i].type;
    return match_list(&deduction, sides[0], sides[1], false);
}

/* Of two references to the same pattern, an lvalue reference and more qualifiers are the more specialised. */
static int compare_references(const Type *a, const Type *b)
{
    if (!type_is_reference(a) || !type_is_reference(b))
        return 0;
    if (a->kind != b->kind)
        return a->kind == TYPE_REFERENCE ? -1 : 1;
    return qualifiers_include(b->target->qualifiers, a->target->qualifiers) -
           qualifiers_include(a->target->qualifiers, b->target->qualifiers);
}

static bool ends_in_pack(const Template *origin)
{
    TypeList parameters = origin->pattern->type->parameters;
    return parameters.count && vector_last(parameters)->kind == TYPE_EXPANSION;
}

int deduce_order_functions(Sema *sema, const Template *left, const Template *right, int argument_count)
{
    TemplateArguments a = ordered_parameters(sema, left, right, argument_count),
                      b = ordered_parameters(sema, right, left, argument_count);
    bool left_is = is_at_least_as_specialised(sema, a, right, b),
         right_is = is_at_least_as_specialised(sema, b, left, a);
    if (!left_is || !right_is)
        return right_is - left_is;
    int order = 0;
    for (int i = 0; i < a.count && i < b.count && !order; i++)
        order = compare_references(a.items[i].type, b.items[i].type);
    return order ? order : ends_in_pack(left) - ends_in_pack(right);
}

static Type *replace_placeholder(Sema *sema, Type *type, Type *deduced)
{
    if (type->kind == TYPE_AUTO)
        return type_qualified(sema, deduced, type->qualifiers);
    Type *target = replace_placeholder(sema, type->target, deduced);
    return type_is_reference(type) ? type_reference(sema, target, type->kind) : type_with_target(sema, type, target);
}

Type *deduce_placeholder(Sema *sema, Type *type, Expr *value)
{
    if (type->kind == TYPE_DECLTYPE_AUTO)
        return query_decltype(sema, value);
    if (value->kind == EXPR_BRACES && value->arguments.count) {
        Type *element = deduce_placeholder(sema, type_basic(sema, TYPE_AUTO), value->arguments.items[0]);
        value = expr_create(sema, EXPR_UNINITIALISED, list_type(sema, element, value->location), VALUE_PRVALUE,
                            value->location);
    }
    value = expr_resolved(sema, value);
    if (expr_is_unknown(value))
        return type_basic(sema, TYPE_UNKNOWN);
    Deduction deduction = begin(sema, NULL);
    if (!match_value(&deduction, type, value) || !deduction.slots.items[0].type ||
        (value->type->kind == TYPE_VOID && type_is_reference(type)))
        return report_expr(sema, value->location, "'%s' cannot be deduced from '%s'", sema_type_name(sema, type),
                           sema_type_name(sema, value->type))
            ->type;
    return replace_placeholder(sema, type, deduction.slots.items[0].type);
}

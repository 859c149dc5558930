/* Finds and ranks implicit conversions ([over.best.ics]). Nothing here builds a node or reports an error, but for
 * conversion_to_scalar(); initialise.c carries out what is found. */
#include "sema/analysis.h"

enum { DISTANCE_TO_VOID = 1 << 20, DISTANCE_TO_BOOL };

static Conversion ranked(Rank rank, Type *target)
{
    return (Conversion){.rank = rank, .target = target};
}

static Conversion at_distance(int distance, Type *target)
{
    return (Conversion){.rank = distance ? RANK_STANDARD : RANK_EXACT, .distance = distance, .target = target};
}

static bool conversion_adds_qualifiers(const Type *from, const Type *to)
{
    bool is_const_so_far = true;
    while (from->kind == to->kind && (to->kind == TYPE_POINTER || to->kind == TYPE_MEMBER_POINTER) &&
           from->owner == to->owner) {
        from = from->target;
        to = to->target;
        if (!qualifiers_include(to->qualifiers, from->qualifiers) ||
            (!is_const_so_far && !qualifiers_include(from->qualifiers, to->qualifiers)))
            return false;
        is_const_so_far &= to->qualifiers & QUALIFIER_CONST;
    }
    while (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY && from->bound && to->bound) {
        from = from->target;
        to = to->target;
    }
    return from->unqualified == to->unqualified;
}

bool conversion_is_reference_related(Sema *sema, const Type *from, const Type *to)
{
    if (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY && to->length < 0)
        return from->target->unqualified == to->target->unqualified;
    return from->unqualified == to->unqualified || class_distance(sema, from, to) > 0;
}

static Conversion between_pointers(Sema *sema, const Expr *from, Type *source, Type *to)
{
    if (conversion_adds_qualifiers(source, to))
        return (Conversion){.rank = RANK_EXACT, .target = to, .adds_qualifiers = true};
    /* Compilers still let a literal lose its const. */
    if (from->kind == EXPR_STRING && source->target->unqualified == to->target)
        return at_distance(DISTANCE_TO_BOOL - 1, to);
    if (!qualifiers_include(to->target->qualifiers, source->target->qualifiers))
        return ranked(RANK_NONE, to);
    int distance = to->kind == TYPE_MEMBER_POINTER ? (source->target->unqualified == to->target->unqualified
                                                          ? class_distance(sema, to->owner, source->owner)
                                                          : -1)
                   : to->target->kind == TYPE_VOID ? DISTANCE_TO_VOID
                                                   : class_distance(sema, source->target, to->target);
    Conversion conversion = distance > 0 ? at_distance(distance, to) : ranked(RANK_NONE, to);
    conversion.adds_qualifiers = to->target->qualifiers != source->target->qualifiers;
    return conversion;
}

static Conversion from_overloads(Sema *sema, const Expr *from, Type *to)
{
    bool is_typed =
        to->kind == TYPE_FUNCTION || (type_is_nullable(to) && to->target && to->target->kind == TYPE_FUNCTION);
    Function *function = overload_by_type(sema, &from->overloads->id,
                                          !is_typed                   ? NULL
                                          : to->kind == TYPE_FUNCTION ? to
                                                                      : to->target);
    if (!function)
        return ranked(RANK_NONE, to);
    if (to->kind == TYPE_FUNCTION)
        return ranked(function->role == FUNCTION_PLAIN && !from->overloads->is_address ? RANK_EXACT : RANK_NONE, to);
    Type *pointer = function->role == FUNCTION_PLAIN
                        ? type_pointer(sema, function->type)
                        : type_member_pointer(sema, function_class(function)->type, function->type);
    return conversion_standard(sema, &(Expr){.kind = EXPR_UNINITIALISED, .type = pointer}, to);
}

static bool is_promotion(Sema *sema, const Expr *from, const Type *to)
{
    const Type *source = from->type->unqualified;
    if (source->enumeration && source->enumeration->state->is_fixed && source->target == to)
        return true;
    return source->kind == TYPE_FLOAT ? to->kind == TYPE_DOUBLE : expr_promoted_type(sema, from) == to;
}

Conversion conversion_standard(Sema *sema, const Expr *from, Type *to)
{
    to = to->unqualified;
    if (from->kind == EXPR_OVERLOADS)
        return from_overloads(sema, from, to);
    Type *source = type_decayed(sema, from->type);
    if (source == to)
        return ranked(type_is_scalar(to) ? RANK_EXACT : RANK_NONE, to);
    /* An enum with a fixed type would rather become that than what that promotes to. */
    if (source->enumeration && source->enumeration->state->is_fixed && source->target != to &&
        is_promotion(sema, from, to))
        return (Conversion){.rank = RANK_PROMOTION, .distance = 1, .target = to};
    if (type_is_numeric(source) && (type_is_integer(to) || type_is_floating(to)))
        return ranked(is_promotion(sema, from, to) ? RANK_PROMOTION : RANK_STANDARD, to);
    if (to->kind == TYPE_BOOL && type_is_nullable(source) && source->kind != TYPE_NULLPTR)
        return at_distance(DISTANCE_TO_BOOL, to);
    if (type_is_nullable(to) && (from->is_null_constant || source->kind == TYPE_NULLPTR))
        return ranked(RANK_STANDARD, to);
    return source->kind == to->kind && type_is_nullable(to) ? between_pointers(sema, from, source, to)
                                                            : ranked(RANK_NONE, to);
}

SymbolList conversion_functions(Sema *sema, Type *type)
{
    SymbolList found = {0};
    if (!type->record || !sema_complete_type(sema, type))
        return found;
    for (const Class *record = type->record; record; record = record->base)
        for (Symbol *symbol = map_get(&record->state->scope->symbols, sema->conversion_key); symbol;
             symbol = symbol->older)
            vector_push(sema->arena, &found, symbol);
    return found;
}

static Conversion through(const Resolution *resolution, Conversion after, Type *to)
{
    if (!resolution->best)
        return ranked(RANK_NONE, to);
    after.rank_after_user = after.rank;
    after.rank = RANK_USER;
    after.function = resolution->best->function;
    after.is_ambiguous = resolution->is_ambiguous;
    after.target = to;
    return after;
}

static Resolution resolve_conversion_functions(Sema *sema, Expr *from, Type *to, unsigned options)
{
    if (from->type->record && from->type->record->is_closure)
        lambda_offer_conversion(sema, from->type->record, to);
    Call call = {.location = from->location,
                 .symbols = conversion_functions(sema, from->type),
                 .object = from,
                 .wanted = to,
                 .without_explicit = !(options & CONVERT_EXPLICITLY)};
    return overload_resolve(sema, &call);
}

static Conversion by_user(Sema *sema, Expr *from, Type *to, unsigned options)
{
    if (options & CONVERT_WITHOUT_USER)
        return ranked(RANK_NONE, to);
    Resolution functions = resolve_conversion_functions(sema, from, to, options), constructors = {0};
    if (to->record && sema_complete_type(sema, to)) {
        Call call = initialise_constructor_call(sema, to, exprs_of(sema, from, NULL), from->location);
        call.without_explicit = call.without_user = true;
        constructors = overload_resolve(sema, &call);
    }
    bool constructs = constructors.best &&
                      (!functions.best ||
                       conversion_compare(&constructors.best->conversions[1], &functions.best->conversions[0]) < 0 ||
                       (functions.best->function->entity.origin && !constructors.best->function->entity.origin));
    if (constructs || !functions.best)
        return through(&constructors, ranked(RANK_EXACT, to), to);
    return through(&functions, functions.best->result, to);
}

static bool binds_rvalues(const Type *reference)
{
    return reference->kind == TYPE_RVALUE_REFERENCE ||
           (reference->target->qualifiers & ~QUALIFIER_RESTRICT) == QUALIFIER_CONST;
}

static Conversion to_reference(Sema *sema, Expr *from, Type *to, unsigned options)
{
    Type *target = to->target;
    Conversion conversion = ranked(RANK_NONE, to);
    if (conversion_is_reference_related(sema, from->type, target)) {
        bool suits = target->kind == TYPE_FUNCTION ||
                     (from->category == VALUE_LVALUE ? to->kind == TYPE_REFERENCE : binds_rvalues(to));
        if (suits && qualifiers_include(target->qualifiers, from->type->qualifiers))
            conversion = at_distance(target->record ? class_distance(sema, from->type, target) : 0, to);
        return conversion;
    }
    if (from->type->record && !(options & CONVERT_WITHOUT_USER) && (!binds_rvalues(to) || !target->record)) {
        Resolution functions = resolve_conversion_functions(sema, from, to, options);
        return functions.best ? through(&functions, functions.best->result, to) : conversion;
    }
    if (binds_rvalues(to) || target->kind == TYPE_FUNCTION)
        conversion = conversion_find(sema, from, target, options);
    const Function *function = conversion.function;
    if (to->kind == TYPE_RVALUE_REFERENCE && function && function->is_conversion &&
        function->type->target->kind == TYPE_REFERENCE)
        return ranked(RANK_NONE, to);
    conversion.target = to;
    return conversion;
}

static Conversion worst_of_elements(Sema *sema, const Expr *braces, Type *element, Type *to)
{
    Conversion worst = ranked(RANK_EXACT, to);
    vector_each (item, braces->arguments) {
        Rank rank = conversion_find(sema, *item, element, 0).rank;
        worst.rank = rank > worst.rank ? rank : worst.rank;
    }
    worst.is_list = to->record != NULL;
    return worst;
}

/* [over.ics.list] */
static Conversion from_braces(Sema *sema, Expr *braces, Type *to, unsigned options)
{
    Expr *only = braces->arguments.count == 1 ? braces->arguments.items[0] : NULL;
    if (list_element_type(to))
        return worst_of_elements(sema, braces, list_element_type(to), to);
    if (to->kind == TYPE_ARRAY && !(only && initialise_is_string(to, only)))
        return braces->arguments.count <= to->length ? worst_of_elements(sema, braces, to->target, to)
                                                     : ranked(RANK_NONE, to);
    if (only && only->kind != EXPR_BRACES && (!to->record || class_distance(sema, only->type, to) >= 0))
        return to->kind == TYPE_ARRAY ? ranked(RANK_EXACT, to) : conversion_find(sema, only, to, options);
    if (!to->record)
        return ranked(braces->arguments.count ? RANK_NONE : RANK_EXACT, to);
    if (options & CONVERT_WITHOUT_USER)
        return ranked(RANK_NONE, to);
    int failures = 0, *outer = context_mute(sema, &failures);
    list_initialise(sema, to, braces, false);
    context_unmute(sema, outer);
    return ranked(failures ? RANK_NONE : RANK_USER, to);
}

Conversion conversion_find(Sema *sema, Expr *from, Type *to, unsigned options)
{
    if (expr_is_unknown(from) || to->is_dependent)
        return (Conversion){.rank = RANK_EXACT, .target = to, .is_neutral = true};
    if (type_is_reference(to))
        return to_reference(sema, from, to, options);
    if (from->kind == EXPR_BRACES)
        return from_braces(sema, from, to->unqualified, options);
    if (!to->record && !from->type->record)
        return conversion_standard(sema, from, to);
    int distance = class_distance(sema, from->type, to);
    return distance >= 0 ? at_distance(distance, to) : by_user(sema, from, to->unqualified, options);
}

Conversion conversion_of_object(Sema *sema, const Expr *object, const Function *method)
{
    if (!object || method->role != FUNCTION_METHOD)
        return (Conversion){.rank = RANK_EXACT, .is_neutral = true};
    const Type *type = method->type;
    Type *own = type_qualified(sema, object->type->unqualified, type->this_qualifiers);
    Type *reference =
        type_reference(sema, own, type->ref_qualifier == REF_RVALUE ? TYPE_RVALUE_REFERENCE : TYPE_REFERENCE);
    bool suits = !type->ref_qualifier ||
                 (object->category == VALUE_LVALUE ? type->ref_qualifier == REF_LVALUE : binds_rvalues(reference));
    Conversion conversion = ranked(
        suits && qualifiers_include(own->qualifiers, object->type->qualifiers) ? RANK_EXACT : RANK_NONE, reference);
    conversion.ignores_category = !type->ref_qualifier;
    return conversion;
}

static int compare_qualifiers(const Type *left, const Type *right)
{
    if (left->unqualified != right->unqualified)
        return 0;
    return qualifiers_include(left->qualifiers, right->qualifiers) -
           qualifiers_include(right->qualifiers, left->qualifiers);
}

int conversion_compare(const Conversion *left, const Conversion *right)
{
    if (left->is_neutral || right->is_neutral)
        return 0;
    if (left->is_list != right->is_list)
        return right->is_list - left->is_list;
    if (left->rank != right->rank)
        return (int)left->rank - (int)right->rank;
    Type *a = left->target, *b = right->target;
    if (left->rank == RANK_ELLIPSIS ||
        (left->rank == RANK_USER && (left->function ? left->function != right->function
                                                    : type_referred(a)->unqualified != type_referred(b)->unqualified)))
        return 0;
    if (left->rank_after_user != right->rank_after_user)
        return (int)left->rank_after_user - (int)right->rank_after_user;
    if (left->distance != right->distance)
        return left->distance - right->distance;
    if (left->adds_qualifiers != right->adds_qualifiers)
        return left->adds_qualifiers - right->adds_qualifiers;
    if (type_is_reference(a) && type_is_reference(b) && a->kind != b->kind && !left->ignores_category &&
        !right->ignores_category)
        return (a->kind == TYPE_REFERENCE) != (a->target->kind == TYPE_FUNCTION) ? 1 : -1;
    if (left->adds_qualifiers && type_referred(a)->target != type_referred(b)->target)
        return compare_qualifiers(type_referred(a)->target, type_referred(b)->target);
    return type_is_reference(a) && type_is_reference(b) ? compare_qualifiers(a->target, b->target) : 0;
}

/* How well a conversion function's result goes with the other operand; 0 if it is no scalar. */
static int suitability(Sema *sema, Type *result, Type *partner)
{
    if (!type_is_scalar(result))
        return 0;
    if (partner && type_promoted(sema, result) == type_promoted(sema, type_decayed(sema, partner)) &&
        result->kind != TYPE_BOOL)
        return 4;
    if (partner && type_is_nullable(result) == type_is_nullable(type_decayed(sema, partner)))
        return 2 + type_is_floating(result);
    return 1 + (!partner && type_is_floating(result));
}

Expr *conversion_to_scalar(Sema *sema, Expr *object, Type *partner)
{
    if (!object->type->record)
        return expr_value(sema, object);
    SymbolList functions = conversion_functions(sema, object->type);
    Type *best = NULL;
    int best_score = 0;
    vector_each (symbol, functions) {
        const Function *function = (*symbol)->kind == SYMBOL_FUNCTION ? (*symbol)->function : NULL;
        if (!function || function->state->is_explicit || conversion_of_object(sema, object, function).rank == RANK_NONE)
            continue;
        Type *result = type_decayed(sema, type_referred(function->type->target));
        int score = suitability(sema, result, partner);
        if (score > best_score) {
            best = result;
            best_score = score;
        }
    }
    if (!best)
        return report_expr(sema, object->location, "expected a number or a pointer, not '%s'",
                           sema_type_name(sema, object->type));
    return initialise_copy(sema, best, object);
}

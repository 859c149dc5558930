/* Overload resolution ([over.match]). */
#include "sema/analysis.h"

enum { CANDIDATES_SHOWN = 8 };

/* A member operator's first operand is its object. */
static bool takes_operand_as_object(const Call *call, const Symbol *symbol)
{
    return call->is_operator && symbol_function(symbol)->role != FUNCTION_PLAIN;
}

static const char *check_count(const Function *function, int count)
{
    const Type *type = function->type;
    if (count > type->parameters.count)
        return type->is_variadic ? NULL : "too many arguments";
    const Prototype *prototype = function->state->prototype;
    for (int i = count; i < type->parameters.count; i++)
        if (!prototype || !prototype->parameters.items[i].fallback)
            return "too few arguments";
    return NULL;
}

static Function *function_of(Sema *sema, const Call *call, Candidate *candidate, ExprList arguments)
{
    const Symbol *symbol = candidate->symbol;
    if (call->without_explicit && symbol_function(symbol)->state->is_explicit) {
        candidate->failure = "it is explicit";
        return NULL;
    }
    if (symbol->kind == SYMBOL_FUNCTION) {
        candidate->failure = call->template_arguments ? "it is not a template" : NULL;
        return symbol->function;
    }
    if (!call->wanted)
        return deduce_call(sema, symbol->origin, call->template_arguments, arguments, call->location,
                           &candidate->failure);
    Function *function = deduce_conversion(sema, symbol->origin, call->wanted, call->location);
    candidate->failure = function ? NULL : "deduction fails";
    return function;
}

static void convert_result(Sema *sema, const Call *call, Candidate *candidate)
{
    Function *function = candidate->function;
    if (type_has_placeholder(function->type->target))
        body_define(sema, function, call->location);
    candidate->result =
        conversion_find(sema, expr_of_result(sema, EXPR_UNINITIALISED, function->type->target, call->location),
                        call->wanted, CONVERT_WITHOUT_USER);
    if (candidate->result.rank == RANK_NONE || (function->state->is_explicit && candidate->result.rank != RANK_EXACT))
        candidate->failure = "its result does not convert";
}

/* Without an operand of class type, an operator function must take one of the enums as it is. */
static bool is_operator_candidate(const Call *call, const Candidate *candidate)
{
    for (int i = 0; i < call->arguments.count; i++) {
        const Type *type = call->arguments.items[i]->type;
        if (type->record || (type->enumeration && candidate->conversions[i + 1].rank == RANK_EXACT))
            return true;
    }
    return false;
}

static bool is_ignored(Sema *sema, Function *function)
{
    TypeList parameters = function->type->parameters;
    if (parameters.count != 1)
        return false;
    if (function->role == FUNCTION_CONSTRUCTOR && parameters.items[0]->record == function_class(function))
        return true;
    return function->state->is_defaulted && parameters.items[0]->kind == TYPE_RVALUE_REFERENCE &&
           special_is_deleted(sema, function);
}

/* An inherited operator takes its object no better than a free one on that base does ([over.match.funcs]). */
static void convert_to_base(Sema *sema, const Expr *object, const Symbol *member, Conversion *conversion)
{
    const Class *owner = scope_class(member->home);
    int distance = owner ? class_distance(sema, object->type, owner->type) : 0;
    if (distance <= 0)
        return;
    conversion->rank = RANK_STANDARD;
    conversion->distance = distance;
}

/* Conversions are kept by operand, so that a member operator's line up with a free one's. */
static void convert_arguments(Sema *sema, const Call *call, Candidate *candidate, ExprList arguments)
{
    const Function *function = candidate->function;
    int shift = call->arguments.count - arguments.count;
    Conversion *conversions = candidate->conversions = ARENA_ARRAY(sema->arena, Conversion, call->arguments.count + 1);
    conversions[0].is_neutral = true;
    conversions[shift] = conversion_of_object(sema, shift ? call->arguments.items[0] : call->object, function);
    if (conversions[shift].rank == RANK_NONE)
        candidate->failure = "its qualifiers do not suit the object";
    else if (shift)
        convert_to_base(sema, call->arguments.items[0], candidate->symbol, &conversions[shift]);
    for (int i = 0; i < arguments.count && !candidate->failure; i++) {
        Conversion *conversion = &conversions[shift + i + 1];
        if (i >= function->type->parameters.count)
            conversion->rank = RANK_ELLIPSIS;
        else
            *conversion = conversion_find(sema, arguments.items[i], function->type->parameters.items[i],
                                          call->without_user && !i ? CONVERT_WITHOUT_USER : 0);
        if (conversion->rank == RANK_NONE) {
            candidate->failure = "an argument does not convert";
            candidate->failed_argument = shift + i + 1;
        }
    }
}

static Candidate examine(Sema *sema, const Call *call, Symbol *symbol)
{
    Candidate candidate = {.symbol = symbol};
    ExprList arguments = takes_operand_as_object(call, symbol) ? exprs_after_first(call->arguments) : call->arguments;
    candidate.function = function_of(sema, call, &candidate, arguments);
    if (!candidate.failure)
        candidate.failure = check_count(candidate.function, arguments.count);
    if (!candidate.failure && candidate.function->entity.origin && is_ignored(sema, candidate.function))
        candidate.failure = "it would need a copy in order to copy";
    if (!candidate.failure)
        convert_arguments(sema, call, &candidate, arguments);
    if (!candidate.failure && call->wanted)
        convert_result(sema, call, &candidate);
    if (!candidate.failure &&
        (is_ignored(sema, candidate.function) || (call->is_operator && !is_operator_candidate(call, &candidate))))
        candidate.failure = "it does not apply to these types";
    return candidate;
}

static bool has_definition(const Function *function)
{
    return function->entity.origin ? function->entity.origin->definition != NULL
                                   : !range_is_empty(function->state->body);
}

/* For two functions that take the arguments equally well. Negative if `a` is the better. */
static int break_tie(Sema *sema, const Call *call, const Function *a, const Function *b)
{
    const Template *first = a->entity.origin, *second = b->entity.origin;
    if (!first != !second)
        return first ? 1 : -1;
    int order = first ? deduce_order_functions(sema, first, second, call->arguments.count) : 0;
    if (order)
        return order;
    const Class *own = function_class(a), *other = function_class(b);
    if (own && other && own != other && (!call->wanted || a->type == b->type))
        return (class_distance(sema, other->type, own->type) > 0) - (class_distance(sema, own->type, other->type) > 0);
    /* The library declares more than the user asked for, so the user's function wins. */
    if (a->entity.is_bundled != b->entity.is_bundled && function_same_parameters(a->type, b->type))
        return a->entity.is_bundled - b->entity.is_bundled;
    if (a->role == FUNCTION_CONSTRUCTOR && call->arguments.count == 1 && call->arguments.items[0]->kind == EXPR_BRACES)
        return (special_family(a) == SPECIAL_COPY) - (special_family(b) == SPECIAL_COPY);
    /* One function, declared twice in ways that could not be seen to match. */
    if (a->type == b->type && (first || (a->is_extern_c && b->is_extern_c)))
        return has_definition(a) != has_definition(b) ? has_definition(b) - has_definition(a)
               : first                                ? 0
               : a < b                                ? -1
                                                      : 1;
    return 0;
}

static bool is_better(Sema *sema, const Call *call, const Candidate *a, const Candidate *b)
{
    bool wins = false;
    for (int i = 0; i <= call->arguments.count; i++) {
        int order = conversion_compare(&a->conversions[i], &b->conversions[i]);
        if (order > 0)
            return false;
        wins |= order < 0;
    }
    int order = call->wanted ? conversion_compare(&a->result, &b->result) : 0;
    return wins || (order ? order : break_tie(sema, call, a->function, b->function)) < 0;
}

Resolution overload_resolve(Sema *sema, const Call *call)
{
    Resolution resolution = {
        .candidates = {ARENA_ARRAY(sema->arena, Candidate, call->symbols.count), 0, call->symbols.count}};
    vector_each (symbol, call->symbols)
        if (symbol_is_function(*symbol))
            vector_push(sema->arena, &resolution.candidates, examine(sema, call, *symbol));
    vector_each (candidate, resolution.candidates)
        if (!candidate->failure && (!resolution.best || is_better(sema, call, candidate, resolution.best)))
            resolution.best = candidate;
    vector_each (candidate, resolution.candidates)
        if (!candidate->failure && candidate->function != resolution.best->function)
            resolution.is_ambiguous |= !is_better(sema, call, resolution.best, candidate);
    return resolution;
}

/* Messages cost too much to keep for each template that is tried, so one that failed is tried again. */
static const char *excuse_of(Sema *sema, const Call *call, const Candidate *candidate)
{
    const char *excuse = NULL;
    if (!candidate->function && !sema->excuse) {
        sema->excuse = &excuse;
        examine(sema, call, candidate->symbol);
        sema->excuse = NULL;
    }
    return excuse;
}

static const char *explain(Sema *sema, const Call *call, const Candidate *candidate)
{
    int index = candidate->failed_argument;
    if (candidate->failure == DEDUCED_INVALID) {
        const char *excuse = excuse_of(sema, call, candidate);
        return excuse ? excuse : candidate->failure;
    }
    if (!index)
        return candidate->failure;
    return arena_format(sema->arena, "argument %d cannot be converted from '%s' to '%s'", index,
                        sema_type_name(sema, call->arguments.items[index - 1]->type),
                        sema_type_name(sema, candidate->conversions[index].target));
}

static void note_candidates(Sema *sema, const Call *call, const Resolution *resolution)
{
    int shown = 0;
    for (int i = resolution->candidates.count; i-- > 0;) {
        const Candidate *candidate = &resolution->candidates.items[i];
        const Function *function = candidate->function ? candidate->function : symbol_function(candidate->symbol);
        if ((resolution->best && (candidate->failure || is_better(sema, call, resolution->best, candidate))) ||
            function->state->is_implicit)
            continue;
        if (shown++ < CANDIDATES_SHOWN)
            report_note(sema, function->entity.location, "candidate: '%s'%s%s", sema_signature(sema, function),
                        candidate->failure ? ": " : "", candidate->failure ? explain(sema, call, candidate) : "");
    }
    if (shown > CANDIDATES_SHOWN)
        report_note(sema, call->location, "and %d more candidates", shown - CANDIDATES_SHOWN);
}

static void report_failure(Sema *sema, const Call *call, const Resolution *resolution)
{
    const char *types = sema_argument_types(sema, call->arguments);
    const Candidate *only =
        resolution->candidates.count == 1 && !call->is_operator ? resolution->candidates.items : NULL;
    if (only) {
        const Function *function = symbol_function(only->symbol);
        report_error(
            sema, only->failed_argument ? call->arguments.items[only->failed_argument - 1]->location : call->location,
            "cannot call '%s' with (%s): %s", call->name, types, explain(sema, call, only));
        report_note(sema, function->entity.location, "'%s' is declared here", sema_signature(sema, function));
        return;
    }
    if (resolution->best)
        report_error(sema, call->location, "the call of '%s' with (%s) is ambiguous", call->name, types);
    else
        report_error(sema, call->location, "no '%s' takes the arguments (%s)", call->name, types);
    note_candidates(sema, call, resolution);
}

Function *overload_accept(Sema *sema, const Call *call, const Resolution *resolution)
{
    if (resolution->best && !resolution->is_ambiguous) {
        access_check_member(sema, resolution->best->symbol, call->location);
        return resolution->best->function;
    }
    if (sema->context.failures && !sema->excuse)
        ++*sema->context.failures;
    else
        report_failure(sema, call, resolution);
    return NULL;
}

Function *overload_choose(Sema *sema, const Call *call)
{
    Resolution resolution = overload_resolve(sema, call);
    return overload_accept(sema, call, &resolution);
}

Function *overload_by_type(Sema *sema, const Id *id, Type *type)
{
    Function *best = NULL;
    bool is_ambiguous = false;
    vector_each (entry, id->found) {
        const Symbol *symbol = *entry;
        Function *function = symbol->kind == SYMBOL_FUNCTION && !id->has_arguments ? symbol->function : NULL;
        if (symbol->kind == SYMBOL_TEMPLATE && symbol_is_function(symbol) && (type || id->has_arguments))
            function =
                deduce_from_type(sema, symbol->origin, id->has_arguments ? &id->arguments : NULL, type, id->location);
        if (function && type && type_has_placeholder(function->type->target) && !type_has_placeholder(type->target))
            body_define(sema, function, id->location);
        if (!function || (type && function->type != type) || function == best)
            continue;
        Call call = {.arguments.count = type ? type->parameters.count + 2 : 0};
        int order = !best ? -1 : type || function->type == best->type ? break_tie(sema, &call, function, best) : 0;
        is_ambiguous = order == 0 || (is_ambiguous && (order > 0 || !type));
        best = order < 0 ? function : best;
    }
    return is_ambiguous ? NULL : best;
}

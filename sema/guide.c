/* The type of a variable that is declared with `auto` or with a class template's bare name ([over.match.class.deduct]).
 * A template's members are never parsed in dependent form, so its constructors are found among its tokens. */
#include "sema/analysis.h"

typedef struct {
    Sema *sema;
    Template *origin;
    const Initialiser *initialiser;
    ExprList arguments;
} Guided;

/* A parameter that names one of the class's own members does not parse here, and is opaque. */
static TypeList pattern_parameters(Sema *sema, const Form *form, int open)
{
    TypeList types = {0};
    int close = sema->tokens[open].partner, failures = 0;
    Context saved = context_enter(sema, form->parameter_scope);
    sema->context.failures = &failures;
    for (int begin = open + 1, end, depth = 0; begin < close; begin = end + 1) {
        int stop = -1;
        for (end = begin; end < close && (depth > 0 || sema->tokens[end].kind != TOKEN_COMMA);
             end = sema->tokens[end].partner + 1) {
            depth += (sema->tokens[end].kind == TOKEN_LESS) - (sema->tokens[end].kind == TOKEN_GREATER);
            stop = stop < 0 && sema->tokens[end].kind == TOKEN_ASSIGN ? end : stop;
        }
        Parsed parsed = sema_parse(sema, GOAL_PARAMETER, (Range){begin, stop < 0 ? end : stop});
        Type *type = parsed.failed ? type_basic(sema, TYPE_UNKNOWN) : parsed.parameter->variable->type->unqualified;
        if (type_is_bare_template(type_referred(type)))
            type = type_basic(sema, TYPE_UNKNOWN);
        vector_push(sema->arena, &types,
                    !parsed.failed && parsed.parameter->is_pack
                        ? type_intern(sema, (Type){.kind = TYPE_EXPANSION, .target = type})
                        : type);
    }
    context_leave(sema, saved);
    return types;
}

static Type *by_constructor(const Guided *guided, int open, bool wants_list)
{
    Sema *sema = guided->sema;
    const Form *form = guided->origin->definition;
    TypeList parameters = pattern_parameters(sema, form, open);
    ExprList arguments = wants_list ? exprs_of(sema, guided->initialiser->value, NULL) : guided->arguments;
    TemplateArguments slots;
    if ((wants_list && !(parameters.count && list_element_type(type_referred(parameters.items[0])))) ||
        (arguments.count > parameters.count &&
         !(parameters.count && vector_last(parameters)->kind == TYPE_EXPANSION)) ||
        !deduce_parameters(sema, form, parameters, arguments, &slots))
        return NULL;
    int failures = 0, *outer = context_mute(sema, &failures);
    Location location = guided->initialiser->location;
    Type *type = arguments_complete(sema, guided->origin, form, &slots, location) && !failures
                     ? instantiate_class(sema, guided->origin, slots, location)->type
                     : NULL;
    if (type)
        initialise(sema, type, guided->initialiser);
    context_unmute(sema, outer);
    return failures ? NULL : type;
}

static Type *by_constructors(const Guided *guided, bool wants_list)
{
    const Token *tokens = guided->sema->tokens;
    const Form *form = guided->origin->definition;
    int close = form ? form->tag->body.end - 1 : 0;
    for (int i = form ? tokens[close].partner + 1 : 0; i < close; i = tokens[i].partner + 1) {
        TokenKind before = tokens[i - 1].kind;
        bool is_constructor = tokens[i].spelling == guided->origin->entity.name &&
                              tokens[i + 1].kind == TOKEN_LEFT_PAREN && before != TOKEN_TILDE &&
                              before != TOKEN_ASSIGN && before != TOKEN_OPERATOR &&
                              !(before == TOKEN_COLON && tokens[i - 2].kind == TOKEN_RIGHT_PAREN);
        Type *type = is_constructor ? by_constructor(guided, i + 1, wants_list) : NULL;
        if (type)
            return type;
    }
    return NULL;
}

static Type *by_guides(const Guided *guided)
{
    Call call = {
        .location = guided->initialiser->location, .symbols = guided->origin->guides, .arguments = guided->arguments};
    Resolution resolution = overload_resolve(guided->sema, &call);
    return resolution.best ? resolution.best->function->type->target : NULL;
}

static Type *deduce_class(Sema *sema, Template *origin, const Initialiser *initialiser)
{
    Expr *value = initialiser->value;
    bool is_braced = value && value->kind == EXPR_BRACES;
    Guided guided = {sema, origin, initialiser,
                     is_braced ? value->arguments
                     : value   ? exprs_of(sema, value, NULL)
                               : initialiser->arguments};
    if (exprs_are_unknown(guided.arguments) || origin->kind == TEMPLATE_PLACEHOLDER)
        return type_basic(sema, TYPE_UNKNOWN);
    const Class *copied = guided.arguments.count == 1 ? guided.arguments.items[0]->type->record : NULL;
    if (copied && copied->entity.origin == origin)
        return copied->type;
    namespace_parse_skimmed(sema, origin->home, origin->entity.name, POSITION_LAST);
    Type *type = is_braced && guided.arguments.count ? by_constructors(&guided, true) : NULL;
    type = type ? type : by_guides(&guided);
    type = type ? type : by_constructors(&guided, false);
    if (!type && !guided.arguments.count)
        return instantiate_type(sema, origin, (TemplateArguments){0}, initialiser->location);
    return type ? type
                : report_expr(sema, initialiser->location, "the template arguments of '%s' cannot be deduced from (%s)",
                              origin->entity.name->text, sema_argument_types(sema, guided.arguments))
                      ->type;
}

Type *guide_declared_type(Sema *sema, Type *type, const Initialiser *initialiser)
{
    if (type_is_bare_template(type))
        return type_qualified(sema, deduce_class(sema, type->origin, initialiser), type->qualifiers);
    if (type->is_dependent && type->target && type_is_bare_template(type->target))
        return report_expr(sema, initialiser->location, "the template '%s' needs arguments here",
                           sema_type_name(sema, type->target))
            ->type;
    if (!type_has_placeholder(type))
        return type;
    Expr *value = initialiser->value;
    ExprList listed =
        initialiser->style == INITIALISE_BRACES && !expr_is_unknown(value) ? value->arguments : initialiser->arguments;
    if (listed.count == 1)
        return deduce_placeholder(sema, type, listed.items[0]);
    if (value && (initialiser->style == INITIALISE_COPY || expr_is_unknown(value)))
        return deduce_placeholder(sema, type, value);
    return report_expr(sema, initialiser->location, "'%s' needs one value to be deduced from",
                       sema_type_name(sema, type))
        ->type;
}

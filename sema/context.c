/* The context in which tokens are analysed, and how other work interrupts it. */
#include "sema/analysis.h"
#include "support/limits.h"

Sema *sema_create(Compilation *compilation, const TokenArray *tokens, Evaluator evaluator, ParseCallback parse,
                  void *parser)
{
    Sema *sema = ARENA_MAKE(compilation->arena, Sema, .compilation = compilation, .arena = compilation->arena,
                            .tokens = tokens->items, .parse = parse, .parser = parser, .evaluator = evaluator);
    types_create(sema);
    sema->constructor_key = name_of(compilation, "(constructor)");
    sema->destructor_key = name_of(compilation, "(destructor)");
    sema->conversion_key = name_of(compilation, "(conversion)");
    sema->global = scope_create(sema, SCOPE_NAMESPACE, NULL, ARENA_MAKE(sema->arena, Entity, .kind = ENTITY_NAMESPACE));
    context_enter(sema, sema->global);
    return sema;
}

const Definitions *sema_definitions(const Sema *sema)
{
    return &sema->definitions;
}

Context context_enter(Sema *sema, Scope *scope)
{
    Context saved = sema->context;
    saved.parameter_uses = sema->parameter_uses;
    sema->context =
        (Context){.scope = scope, .instantiation = saved.instantiation, .mentions = ARENA_NEW(sema->arena, Mentions)};
    return saved;
}

void context_leave(Sema *sema, Context saved)
{
    const Mentions *left_over = sema->context.mentions;
    if (left_over != saved.mentions && left_over->count && !left_over->items[0].pack->pack->is_open)
        report_error(sema, sema_location(sema, left_over->items[0].position),
                     "the parameter pack '%s' must be expanded with '...'", left_over->items[0].pack->name->text);
    sema->context = saved;
    sema->parameter_uses = saved.parameter_uses;
}

int *context_mute(Sema *sema, int *failures)
{
    int *outer = sema->context.failures;
    sema->context.failures = failures;
    return outer;
}

void context_unmute(Sema *sema, int *outer)
{
    sema->context.failures = outer;
}

static int weight_of_entity(const Entity *entity);

static int weight_of_type(const Type *type)
{
    if (!type->record)
        return type->target ? 1 + weight_of_type(type->target) : 0;
    struct ClassState *state = type->record->state;
    state->weight = state->weight ? state->weight : 1 + weight_of_entity(&type->record->entity);
    return state->weight;
}

static int weight_of_arguments(TemplateArguments arguments)
{
    int heaviest = 0;
    vector_each (argument, arguments) {
        int weight = argument->kind == ARGUMENT_PACK   ? 2 * argument->pack.count + weight_of_arguments(argument->pack)
                     : argument->kind == ARGUMENT_TYPE ? weight_of_type(argument->type)
                                                       : 0;
        heaviest = weight > heaviest ? weight : heaviest;
    }
    return heaviest;
}

/* What an instance costs grows with how deep its template arguments nest, and faster with how long their packs are. */
static int weight_of_entity(const Entity *entity)
{
    int own = weight_of_arguments(entity->arguments), outer = entity->parent ? weight_of_entity(entity->parent) : 0;
    return own > outer ? own : outer;
}

const Instantiation *context_instantiation(Sema *sema, const Entity *entity, Location needed_at)
{
    const Instantiation *parent = sema->context.instantiation;
    int depth = parent ? parent->depth + 1 : 1;
    int own_weight = weight_of_entity(entity), weight = (parent ? parent->weight : 0) + own_weight;
    bool is_too_deep = depth > LIMIT_INSTANTIATION_DEPTH || weight > LIMIT_INSTANTIATION_WEIGHT;
    if (is_too_deep || ++sema->instance_count > LIMIT_INSTANTIATIONS) {
        context_unmute(sema, NULL);
        if (is_too_deep && own_weight > LIMIT_INSTANTIATION_WEIGHT / 4)
            report_error(sema, needed_at, "'%s' has too many template arguments",
                         entity->name ? entity->name->text : "a template");
        else if (is_too_deep)
            report_error(sema, needed_at,
                         "the instantiation of '%s' nests more than %d deep; is its recursion endless?",
                         entity->name ? entity->name->text : "a template", depth - 1);
        else
            report_error(sema, needed_at, "the program needs more than %d template instantiations",
                         LIMIT_INSTANTIATIONS);
        diagnose_stop_at_limit(sema->compilation);
    }
    return ARENA_MAKE(sema->arena, Instantiation, entity, needed_at, parent, depth, weight);
}

bool context_in_device_code(const Sema *sema)
{
    unsigned spaces = sema->context.body ? sema->context.body->function->spaces : 0;
    return spaces && !(spaces & SPACE_HOST);
}

bool context_in_pattern(const Sema *sema)
{
    return sema->context.head && sema->context.head->role == HEAD_PATTERN;
}

Parsed sema_parse(Sema *sema, Goal goal, Range range)
{
    return sema->parse(sema->parser, goal, range);
}

Expr *sema_parse_expression(Sema *sema, Range range)
{
    Parsed parsed = sema_parse(sema, GOAL_EXPRESSION, range);
    return parsed.failed ? expr_unknown(sema, sema_location(sema, range.begin)) : parsed.expr;
}

Deferred *sema_defer(Sema *sema, Range range)
{
    return ARENA_MAKE(sema->arena, Deferred, .range = range, .scope = sema->context.scope);
}

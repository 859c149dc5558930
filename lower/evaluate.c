/* Constant evaluation. What is asked for is lowered into a function of its own, in a unit of its own, and run. */
#include "lower/builder.h"
#include "lower/machine.h"

static Unit *create_evaluator(Compilation *compilation, Sema *sema)
{
    Unit *unit = lower_unit_create(compilation, PURPOSE_EVALUATION, (LowerOptions){.host = sema, .device = sema});
    unit->machine = ARENA_MAKE(unit->arena, Machine, .unit = unit);
    unit->evaluators[SIDE_HOST] = unit;
    return unit;
}

Unit *lower_evaluator_for(Unit *unit, Side side)
{
    if (unit->options.host == unit->options.device)
        side = SIDE_HOST;
    if (!unit->evaluators[side])
        unit->evaluators[side] = create_evaluator(unit->compilation, lower_sema(unit, side));
    return unit->evaluators[side];
}

/* Either `prvalue` initialises a new object, or `object` is a static variable to build. */
typedef struct {
    Unit *unit;
    Expr *prvalue;
    Object *object;
} Request;

/* Static data cannot hold the address of a local, whether it is the interpreter's or that of the code around it. */
static void check_addresses(Machine *machine, const Object *object, int depth)
{
    enum { DEPTH_LIMIT = 8 }; /* of temporaries that point to temporaries, which may form a ring */
    for (int64_t word = 0; object->targets && word < object->size / (int64_t)sizeof(void *); word++) {
        const Object *target = object->targets[word];
        const Global *global = target ? target->global : NULL;
        const Variable *variable = global ? global->variable : NULL;
        if ((target && target->variable && ir_is_automatic(target->variable)) ||
            (variable &&
             (variable->storage != STORAGE_STATIC || variable->is_thread_local || (variable->spaces & SPACE_SHARED))))
            machine_fail(machine, "it holds an address that is not known until the program runs");
        if (global && global->owner && depth < DEPTH_LIMIT)
            check_addresses(machine, target, depth + 1);
    }
}

static void serve(void *context)
{
    Request *request = context;
    Unit *unit = request->unit;
    Machine *machine = unit->machine;
    IrFunction *function = ARENA_MAKE(unit->arena, IrFunction, .name = "constant");
    Builder builder = lower_builder(unit, function, SIDE_HOST, 0);
    if (request->prvalue) {
        IrExpr *result = lower_temporary(&builder, lower_type(unit, request->prvalue->type));
        request->object = machine_object(machine, machine->evaluation->frame, result->variable);
        builder.location = request->prvalue->location;
        FullExpression full = lower_begin_full_expression(&builder);
        lower_into(&builder, lower_whole(result), request->prvalue);
        lower_end_full_expression(&builder, full, NULL);
    } else {
        builder.location = request->object->variable->location;
        lower_initialise_global(&builder, request->object->global);
    }
    machine_clear(machine, (Value){.object = request->object}, request->object->size);
    machine_run(machine, function);
    check_addresses(machine, request->object, 0);
}

/* Returns NULL, or why it is no constant. */
static const char *evaluate(Request *request, Effort effort)
{
    Machine *machine = request->unit->machine;
    Evaluation evaluation = {.effort = effort, .frame = &(Frame){.next = NULL}, .why = "it has errors"},
               *outer = machine->evaluation;
    int depth = machine->depth;
    machine->evaluation = &evaluation;
    bool is_constant = lower_attempt(request->unit, serve, request);
    machine->evaluation = outer;
    machine->depth = depth;
    return is_constant ? NULL : evaluation.why;
}

const Object *lower_evaluate_object(Unit *unit, Expr *prvalue, Effort effort)
{
    Request request = {unit, prvalue, NULL};
    return evaluate(&request, effort) ? NULL : request.object;
}

static const char *not_constant(Unit *unit, const Object *object)
{
    return arena_format(unit->arena, "it reads '%s', which is not a constant", object->variable->name);
}

/* Afterwards it may be read only if it cannot change, and if every compilation would have found its value. */
static const char *build(Unit *unit, Object *object, Effort effort)
{
    object->state = OBJECT_WRITABLE;
    const char *why = evaluate(&(Request){unit, NULL, object}, effort);
    const Variable *variable = object->global->variable;
    bool is_constant = !why && (variable->is_constexpr || lower_is_immutable(variable->type));
    object->state = is_constant ? OBJECT_CONSTANT : why && effort == EFFORT_OPTIONAL ? OBJECT_UNKNOWN : OBJECT_OPAQUE;
    object->why = why && variable->is_constexpr ? why : not_constant(unit, object);
    return why;
}

void machine_discover(Machine *machine, Object *object)
{
    const Variable *variable = object->global->variable;
    if (!variable || !variable->initialiser || variable->initialiser->kind == EXPR_UNINITIALISED ||
        variable->storage == STORAGE_PARAMETER || !(variable->is_constexpr || lower_is_immutable(variable->type)))
        machine_fail(machine, "%s", not_constant(machine->unit, object));
    build(machine->unit, object, EFFORT_REQUIRED);
}

const Object *lower_evaluate_variable(Unit *unit, Variable *variable, Effort effort, const char **why)
{
    const Global *global = lower_global(unit, variable, SIDE_HOST, (Use){variable->entity.location, NULL});
    Object *object = machine_object(unit->machine, NULL, global->ir);
    *why = object->state == OBJECT_CONSTANT ? NULL : build(unit, object, effort);
    return *why ? NULL : object;
}

/* For sema */

typedef struct {
    Compilation *compilation;
    Unit *unit;
} Context;

static Expr *evaluate_for_sema(void *opaque, Sema *sema, Expr *expr, const char **why)
{
    Context *context = opaque;
    if (!context->unit)
        context->unit = create_evaluator(context->compilation, sema);
    Unit *unit = context->unit;
    Request request = {unit, expr, NULL};
    const char *problem = evaluate(&request, EFFORT_REQUIRED);
    if (!problem && (request.object->targets || !ir_is_scalar(request.object->variable->type)))
        problem = "it is an address";
    if (problem) {
        *why = problem;
        return NULL;
    }
    const IrType *type = request.object->variable->type;
    IrNumber number = ir_number_load(type, request.object->bytes);
    Expr *result = ARENA_MAKE(unit->arena, Expr, .kind = ir_is_floating(type) ? EXPR_FLOATING : EXPR_INTEGER,
                              .type = expr->type->unqualified, .location = expr->location);
    if (ir_is_floating(type))
        result->floating = number.floating;
    else
        result->integer = number.integer;
    return result;
}

Evaluator lower_evaluator(Compilation *compilation)
{
    return (Evaluator){evaluate_for_sema, ARENA_MAKE(compilation->arena, Context, .compilation = compilation)};
}

/* Running the IR. Whatever only a running program could know ends the evaluation, with the reason. */
#include <math.h>

#include "ir/builtin.h"
#include "lower/machine.h"

enum {
    CALL_DEPTH_LIMIT = 1024,
    STEP_LIMIT = 4000000,
    OPTIONAL_STEP_LIMIT = 50000, /* for what the program can just as well compute when it starts */
    BUILTIN_ARGUMENT_LIMIT = 3,
};

/* One call while it runs. */
typedef struct {
    Machine *machine;
    Frame *frame;
    const IrStmt *leaving; /* the target of a LEAVE, or a RETURN, until it is reached */
} Activation;

static Value value_of(Activation *activation, const IrExpr *expr);

/* Expressions */

static Value start_of(Object *object)
{
    return (Value){.object = object};
}

static Value moved(Value address, int64_t count, int64_t size)
{
    address.number.integer = (int64_t)((uint64_t)address.number.integer + (uint64_t)count * (uint64_t)size);
    return address;
}

static int64_t index_of(Activation *activation, const IrExpr *expr)
{
    Value index = value_of(activation, expr);
    if (index.object)
        machine_fail(activation->machine, "it computes with an address");
    return index.number.integer;
}

static Value address_of(Activation *activation, const IrExpr *place)
{
    switch (place->kind) {
    case IR_VARIABLE: return start_of(machine_object(activation->machine, activation->frame, place->variable));
    case IR_MEMBER:
        return moved(address_of(activation, place->left), 1, place->left->type->fields.items[place->field].offset);
    case IR_ELEMENT:
        return moved(address_of(activation, place->left), index_of(activation, place->right), place->type->size);
    default: return value_of(activation, place->left);
    }
}

static Value compare_addresses(Machine *machine, const IrExpr *expr, Value left, Value right)
{
    if (left.object && right.object && expr->op > IR_NOT_EQUAL)
        machine_fail(machine, "it compares the addresses of different objects");
    Value result = {0};
    ir_number_binary(expr->op, ir_type(machine->unit->module, IR_U64), (IrNumber){.integer = (intptr_t)left.object},
                     (IrNumber){.integer = (intptr_t)right.object}, &result.number);
    return result;
}

static Value binary(Activation *activation, const IrExpr *expr)
{
    Machine *machine = activation->machine;
    Value left = value_of(activation, expr->left), right = value_of(activation, expr->right), result = {0};
    bool is_relative = ir_is_comparison(expr->op) || expr->op == IR_SUBTRACT;
    if (ir_is_comparison(expr->op) && left.object != right.object)
        return compare_addresses(machine, expr, left, right);
    if (expr->op <= IR_SUBTRACT && !right.object)
        result.object = left.object;
    else if ((left.object || right.object) && !(is_relative && left.object == right.object))
        machine_fail(machine, "it computes with an address");
    if (!ir_number_binary(expr->op, expr->left->type, left.number, right.number, &result.number))
        machine_fail(machine, expr->op > IR_REMAINDER ? "it shifts by a negative amount, or by the width or more"
                              : right.number.integer  ? "a division overflows"
                                                      : "it divides by zero");
    /* The sign of a NaN that the machine makes up is no constant; compilers choose plus. */
    if (isnan(result.number.floating) && !isnan(left.number.floating) && !isnan(right.number.floating))
        result.number.floating = NAN;
    return result;
}

static Value convert(Activation *activation, const IrExpr *expr)
{
    Value value = value_of(activation, expr->left);
    if (value.object && expr->type->kind == IR_BOOL)
        return (Value){.number.integer = 1};
    if (value.object && (expr->type->size != sizeof(void *) || ir_is_floating(expr->type)))
        machine_fail(activation->machine, "it computes with an address");
    if (!ir_number_convert(expr->type, expr->left->type, value.number, &value.number))
        machine_fail(activation->machine, "it converts a number to an integer type that cannot hold it");
    return value;
}

static Value builtin(Activation *activation, const IrExpr *expr)
{
    Value arguments[BUILTIN_ARGUMENT_LIMIT] = {0};
    for (int i = 0; i < expr->arguments.count && i < BUILTIN_ARGUMENT_LIMIT; i++)
        if ((arguments[i] = value_of(activation, expr->arguments.items[i])).object)
            machine_fail(activation->machine, "it computes with an address");
    return machine_builtin(activation->machine, expr, arguments);
}

static Value value_of(Activation *activation, const IrExpr *expr)
{
    switch (expr->kind) {
    case IR_INTEGER:
    case IR_FLOATING: return (Value){.number = ir_number_of(expr)};
    case IR_VARIABLE:
    case IR_DEREFERENCE:
    case IR_MEMBER:
    case IR_ELEMENT: return machine_load(activation->machine, address_of(activation, expr), expr->type);
    case IR_ADDRESS: return address_of(activation, expr->left);
    case IR_FUNCTION_ADDRESS: return start_of(machine_function(activation->machine, expr->function));
    case IR_OFFSET:
        return moved(value_of(activation, expr->left), index_of(activation, expr->right), expr->type->target->size);
    case IR_UNARY: {
        Value operand = value_of(activation, expr->left);
        if (operand.object)
            machine_fail(activation->machine, "it computes with an address");
        return (Value){.number = ir_number_unary(expr->op, expr->type, operand.number)};
    }
    case IR_BINARY: return binary(activation, expr);
    case IR_CONVERT: return convert(activation, expr);
    case IR_SELECT:
        return value_of(activation, value_of(activation, expr->condition).number.integer ? expr->left : expr->right);
    case IR_PURE_BUILTIN: break;
    }
    return builtin(activation, expr);
}

/* Statements */

static _Noreturn void fail_at_limit(Machine *machine, const char *what, int limit, const char *unit)
{
    machine->limit_reached = machine->evaluation->why =
        arena_format(machine->unit->arena, "%s more than %d %s", what, limit, unit);
    lower_abandon(machine->unit);
}

static void run_block(Activation *activation, IrBlock block);

static void assign(Activation *activation, Value address, const IrExpr *value)
{
    if (ir_is_scalar(value->type))
        machine_store(activation->machine, address, value->type, value_of(activation, value));
    else
        machine_copy(activation->machine, address, address_of(activation, value), value->type->size);
}

static const IrFunction *callee(Activation *activation, const IrStmt *call)
{
    Machine *machine = activation->machine;
    if (call->builtin)
        machine_fail(machine, "%s", call->label ? call->label : "it does what only a running program can");
    Object *object =
        call->function ? machine_function(machine, call->function) : value_of(activation, call->value).object;
    Routine *routine = object ? object->routine : NULL;
    if (!routine || routine->ir->type->parameters.count > call->arguments.count)
        machine_fail(machine, "it calls what is not a function");
    Function *function = routine->function;
    if (!function->is_constexpr && !function->runs_anywhere && !function->entity.is_bundled &&
        machine->evaluation->effort != EFFORT_ANY_FUNCTION)
        machine_fail(machine, "it calls '%s', which is not constexpr", routine->name);
    if (routine->is_lowered)
        return routine->ir;
    if (!sema_define_function(machine->unit->options.host, function, call->position.location))
        machine_fail(machine, "it calls '%s', which is not %s", routine->name,
                     function->is_constexpr ? "defined yet" : "constexpr");
    if (!routine->is_lowered && !lower_define(machine->unit, routine))
        machine_fail(machine, "'%s' has errors", routine->name);
    return routine->ir;
}

static void call(Activation *caller, const IrStmt *stmt)
{
    Machine *machine = caller->machine;
    Arena *arena = machine->unit->arena;
    if (++machine->depth > CALL_DEPTH_LIMIT)
        fail_at_limit(machine, "its calls nest", CALL_DEPTH_LIMIT, "deep");
    const IrFunction *function = callee(caller, stmt);
    Frame *frame = map_get(&machine->frames, function);
    frame = frame ? frame : ARENA_NEW(arena, Frame);
    map_put(arena, &machine->frames, function, frame->next);
    for (int i = 0; i < function->parameters.count; i++)
        assign(caller, start_of(machine_object(machine, frame, function->parameters.items[i])),
               stmt->arguments.items[i]);

    Activation activation = {machine, frame, NULL};
    run_block(&activation, function->body);
    const IrExpr *result = activation.leaving ? activation.leaving->value : NULL;
    if (stmt->place && !result)
        machine_fail(machine, "'%s' ends without returning a value", function->name);
    if (stmt->place)
        assign(&activation, address_of(caller, stmt->place), result);
    frame->next = map_get(&machine->frames, function);
    map_put(arena, &machine->frames, function, frame);
    machine->depth--;
}

static void run_switch(Activation *activation, const IrStmt *stmt)
{
    uint64_t value = (uint64_t)index_of(activation, stmt->value);
    int chosen = stmt->cases.count;
    for (int i = 0; i < stmt->cases.count; i++) {
        const IrCase *option = &stmt->cases.items[i];
        if (option->is_default) {
            chosen = i;
        } else if (value - (uint64_t)option->low <= (uint64_t)option->high - (uint64_t)option->low) {
            chosen = i;
            break;
        }
    }
    while (chosen < stmt->cases.count && !activation->leaving)
        run_block(activation, stmt->cases.items[chosen++].body);
}

static void step(Machine *machine)
{
    Evaluation *evaluation = machine->evaluation;
    int limit = evaluation->effort == EFFORT_OPTIONAL ? OPTIONAL_STEP_LIMIT : STEP_LIMIT;
    if (++evaluation->steps > limit)
        fail_at_limit(machine, "it takes", limit, "steps");
}

static void run(Activation *activation, const IrStmt *stmt)
{
    Machine *machine = activation->machine;
    step(machine);
    switch (stmt->kind) {
    case IR_ASSIGN: assign(activation, address_of(activation, stmt->place), stmt->value); break;
    case IR_ZERO: machine_clear(machine, address_of(activation, stmt->place), stmt->place->type->size); break;
    case IR_CALL: call(activation, stmt); break;
    case IR_IF:
        run_block(activation, value_of(activation, stmt->value).number.integer ? stmt->body : stmt->otherwise);
        break;
    case IR_LOOP:
        for (; !activation->leaving; step(machine))
            run_block(activation, stmt->body);
        break;
    case IR_SWITCH: run_switch(activation, stmt); break;
    case IR_SCOPE: run_block(activation, stmt->body); break;
    case IR_LEAVE: activation->leaving = stmt->target; return;
    case IR_RETURN: activation->leaving = stmt; return;
    case IR_DECLARE:
    case IR_LABEL: break;
    case IR_GOTO: machine_fail(machine, "it uses 'goto'");
    case IR_LAUNCH:
    case IR_THREADS: machine_fail(machine, "it launches a kernel");
    }
    if (activation->leaving == stmt)
        activation->leaving = NULL;
}

static void run_block(Activation *activation, IrBlock block)
{
    for (int i = 0; i < block.count && !activation->leaving; i++)
        run(activation, block.items[i]);
}

void machine_run(Machine *machine, IrFunction *function)
{
    if (++machine->depth > CALL_DEPTH_LIMIT)
        fail_at_limit(machine, "its constants depend on others", CALL_DEPTH_LIMIT, "deep");
    run_block(&(Activation){machine, machine->evaluation->frame, NULL}, function->body);
}

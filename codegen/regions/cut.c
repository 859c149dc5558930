/* Gathers the statements between sync points into regions. What is the same for all threads stays with the block: the
 * control flow around sync points, and the assignments that can be moved to either end of their region. */
#include "codegen/regions/former.h"

typedef struct {
    Former *former;
    IrBlock out;
    IrBlock run; /* the region being gathered */
} Cutter;

static bool is_uniform_leave(IrStmt *jump, void *former)
{
    return jump->kind == IR_LEAVE && former_is_uniform(former, jump);
}

static bool is_for_the_block(Former *former, IrStmt *stmt)
{
    return former_cuts(former, ir_block_of(&stmt)) ||
           block_find_exit(former->module, ir_block_of(&stmt), is_uniform_leave, former);
}

static bool is_uniform_expr(const Former *former, const IrExpr *expr)
{
    return uniformity_of_expr(former->uniformity, expr) == UNIFORM_IN_BLOCK;
}

static bool is_uniform_assignment(const Former *former, const IrStmt *stmt)
{
    return stmt->kind == IR_ASSIGN && stmt->place->kind == IR_VARIABLE && stmt->place->variable->storage == IR_LOCAL &&
           !stmt_is_volatile(stmt) && is_uniform_expr(former, stmt->place) && is_uniform_expr(former, stmt->value);
}

static void end_region(Cutter *cutter)
{
    IrModule *module = cutter->former->module;
    IrBlock run = cutter->run;
    int end = run.count;
    while (end && is_uniform_assignment(cutter->former, run.items[end - 1]) &&
           !expr_reads_memory(run.items[end - 1]->value))
        end--;
    if (end)
        ir_append(module, &cutter->out, ir_stmt(module, IR_THREADS, run.items[0]->position))->body =
            block_slice(run, 0, end);
    ir_append_all(module, &cutter->out, block_slice(run, end, run.count));
    cutter->run = (IrBlock){0};
}

static bool can_precede(const IrStmt *assignment, IrBlock run)
{
    enum { FARTHEST_MOVE = 64 };
    if (!run.count)
        return true;
    return run.count <= FARTHEST_MOVE && !expr_reads_memory(assignment->value) &&
           !block_mentions(run, assignment->place->variable) && !block_changes(run, assignment->value);
}

static bool is_ready_operand(const Former *former, const IrExpr *operand)
{
    return ir_is_constant(operand) || (operand->kind == IR_VARIABLE && ir_is_automatic(operand->variable) &&
                                       !map_get(&former->recipes, operand->variable));
}

/* The result goes to a variable of its own, since threads that are off get one too. */
static void cut_at_call(Cutter *cutter, IrStmt *call)
{
    Former *former = cutter->former;
    IrModule *module = former->module;
    IrExpr *result = call->place;
    if (!result)
        call->arguments.count = 0;
    vector_each (argument, call->arguments)
        if (!is_ready_operand(former, *argument))
            *argument = pin_value(module, former->kernel, &cutter->run, call->position, *argument);
    end_region(cutter);
    /* Barriers order the output of printf. */
    bool is_barrier = (effects_of_stmt(former->effects, call) & EFFECT_BARRIER) && call->builtin != IR_BUILTIN_STEP;
    if (result || (is_barrier && former->prints))
        ir_append(module, &cutter->out, call);
    if (result) {
        call->place = ir_variable(module, ir_local_create(module, former->kernel, "result", result->type));
        ir_append(module, &cutter->run, ir_assign(module, call->position, result, ir_expr_copy(module, call->place)));
    }
}

static void cut_block(Former *former, IrBlock *block)
{
    IrModule *module = former->module;
    Cutter cutter = {.former = former};
    vector_each (slot, *block) {
        IrStmt *stmt = *slot;
        if (!is_for_the_block(former, stmt)) {
            bool moves = is_uniform_assignment(former, stmt) && can_precede(stmt, cutter.run);
            ir_append(module, moves ? &cutter.out : &cutter.run, stmt);
        } else if (stmt->kind == IR_CALL) {
            cut_at_call(&cutter, stmt);
        } else {
            end_region(&cutter);
            ir_each_block (nested, stmt)
                cut_block(former, nested);
            /* A volatile access only waits for those before it. */
            ir_append(module, stmt->kind == IR_ASSIGN ? &cutter.run : &cutter.out, stmt);
        }
    }
    end_region(&cutter);
    *block = cutter.out;
}

void former_cut(Former *former)
{
    cut_block(former, &former->kernel->body);
}

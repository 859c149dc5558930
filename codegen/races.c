/* A step is harmless in a program without races, so a rehearsal may decide where they go.
 *
 *     s[t] += s[t - 1];        sum = s[t] + s[t - 1]; step; s[t] = sum; step;
 */
#include "codegen/races.h"

#include "codegen/query.h"
#include "codegen/rehearsal.h"
#include "ir/build.h"
#include "ir/builtin.h"

typedef struct {
    IrModule *module;
    IrFunction *kernel;
    const Rehearsal *rehearsal;
} Stepper;

/* Counts the uses of threadIdx.y, but for those in a thread's rank, which say nothing of the block's shape. */
static void count_rows(IrExpr *expr, void *count)
{
    bool is_rank = is_operation(expr, IR_ADD) && is_builtin(expr->right, IR_BUILTIN_THREAD_Y) &&
                   expr_uses_builtin(expr->left, IR_BUILTIN_THREAD_Z);
    *(int *)count += is_builtin(expr, IR_BUILTIN_THREAD_Y) - is_rank;
}

/* Launches are costly to look up, so a first rehearsal has to show that the size matters. 0 if it does not. */
static BlockSize likely_block(Effects *effects, const IrFunction *kernel)
{
    int rows = 0;
    ir_visit_exprs(kernel->body, count_rows, &rows);
    BlockSize usual = rows ? (BlockSize){8, 8, 1} : (BlockSize){32, 1, 1};
    if (!rehearsal_is_suspect(rehearse(effects, kernel, usual)))
        return (BlockSize){0};
    Launches launches = launches_of(effects, kernel->symbol);
    BlockSize largest = {0};
    vector_each (size, launches.sizes)
        if (size->x * size->y > largest.x * largest.y)
            largest = *size;
    return launches.has_others && largest.x * largest.y <= 1 ? usual : largest;
}

static bool is_plain_store(const IrStmt *stmt)
{
    if (stmt->kind != IR_ASSIGN || stmt->stores_volatile)
        return false;
    const IrVariable *variable = ir_place_variable(stmt->place);
    return !variable || !ir_is_automatic(variable);
}

static void append_step(const Stepper *stepper, IrBlock *block, IrPosition position)
{
    if (!block->count || vector_last(*block)->builtin != IR_BUILTIN_STEP)
        ir_append(stepper->module, block, ir_stmt(stepper->module, IR_CALL, position))->builtin = IR_BUILTIN_STEP;
}

/* Threads that skip a step wait at the end of the statement or the turn around it. Returns whether there is any. */
static bool add_steps(const Stepper *stepper, IrBlock *block)
{
    IrBlock old = *block;
    bool has_any = false;
    *block = (IrBlock){0};
    vector_each (slot, old) {
        IrStmt *stmt = *slot;
        bool writes = is_plain_store(stmt) || ir_builtin_class(stmt->builtin) == IR_CLASS_ATOMIC;
        bool has_step = writes && !rehearsal_clears(stepper->rehearsal, stmt);
        if (has_step && stmt->value && expr_reads_memory(stmt->value))
            stmt->value = pin_value(stepper->module, stepper->kernel, block, stmt->position, stmt->value);
        if (has_step)
            append_step(stepper, block, stmt->position);
        ir_each_block (nested, stmt)
            has_step |= add_steps(stepper, nested);
        if (has_step && stmt->kind == IR_LOOP)
            append_step(stepper, &stmt->body, stmt->position);
        ir_append(stepper->module, block, stmt);
        if (has_step)
            append_step(stepper, block, stmt->position);
        has_any |= has_step;
    }
    return has_any;
}

void keep_in_step(Effects *effects, KernelPlan *plan)
{
    IrFunction *kernel = plan->kernel;
    /* Locks and flags order more than a rehearsal sees. */
    if (block_has(kernel->body, IR_GOTO) || (effects_of_block(effects, kernel->body) & EFFECT_WAIT) ||
        effects_find_wait(effects, kernel))
        return;
    BlockSize block = likely_block(effects, kernel);
    const IrStmt *race = rehearsal_first_race(rehearse(effects, kernel, block));
    if (!race)
        return;
    plan->race = race->position;
    plan->kernel = kernel = ir_clone_function(effects->module, kernel);
    add_steps(&(Stepper){effects->module, kernel, rehearse(effects, kernel, block)}, &kernel->body);
}

/* Unrolls counted loops from a constant to a constant, innermost first. That lets a local array split into registers,
 * fixes the lanes of a shuffle, and brings neighbouring accesses together. Other loops gain little, so only short ones
 * are unrolled. */
#include "codegen/counted.h"
#include "codegen/gangs/rewrites.h"
#include "codegen/passes.h"
#include "codegen/query.h"

/* Sizes are those of block_size. */
enum { MAX_TURNS = 32, SHORT_SIZE = 160, GAINFUL_SIZE = 1600, MAX_ROUNDS = 4 };

typedef struct {
    const Effects *effects;
    IrModule *module;
    int growth, most_growth;
} Unroller;

static bool is_address_of(IrExpr *expr, void *variable)
{
    return expr->kind == IR_ADDRESS && ir_place_variable(expr->left) == variable;
}

static bool indexes_local(IrExpr *expr, void *context)
{
    (void)context;
    const IrVariable *variable = expr->kind == IR_ELEMENT ? ir_place_variable(expr) : NULL;
    return variable && variable->storage == IR_LOCAL && !ir_is_constant(expr->right);
}

/* The counter's value in each turn and after the last; nothing if they are unknown or too many. */
static IrExprList counter_values(IrModule *module, const CountedLoop *counted, IrExpr *start)
{
    IrExprList values = {0};
    for (IrExpr *value = start; value->kind == IR_INTEGER && values.count <= MAX_TURNS;
         value = substitute(module, counted->update->value, counted->counter, value)) {
        vector_push(ir_arena(module), &values, value);
        const IrExpr *goes_on = substitute(module, counted->test, counted->counter, value);
        if (goes_on->kind != IR_INTEGER)
            break;
        if (!goes_on->integer)
            return values;
    }
    return (IrExprList){0};
}

static bool is_worthwhile(Unroller *unroller, const IrStmt *loop, int size)
{
    unsigned effects = effects_of_block(unroller->effects, loop->body);
    bool is_gainful = (effects & (EFFECT_WARP | EFFECT_LOCKSTEP)) || block_find_expr(loop->body, indexes_local, NULL);
    return !(effects & EFFECT_BARRIER) && !block_has(loop->body, IR_LABEL) && !block_has(loop->body, IR_LOOP) &&
           size <= (is_gainful ? GAINFUL_SIZE : SHORT_SIZE) && unroller->growth + size <= unroller->most_growth;
}

/* The loop becomes a SCOPE, so that a break still leaves it. */
static void unroll(Unroller *unroller, IrFunction *kernel, IrStmt *loop, IrBlock before)
{
    IrModule *module = unroller->module;
    CountedLoop counted;
    if (!counted_loop_match(module, loop, &counted) || block_find_expr(kernel->body, is_address_of, counted.counter))
        return;
    const IrStmt *start = counted_loop_start(&counted, before);
    IrExprList values = start ? counter_values(module, &counted, start->value) : (IrExprList){0};
    int size = (values.count - 1) * (block_size(counted.body) + block_size(counted.trailing));
    if (!values.count || !is_worthwhile(unroller, loop, size))
        return;
    unroller->growth += size;
    IrBlock turns = {0};
    for (int turn = 1; turn < values.count; turn++) {
        IrCloner cloner = {.module = module};
        ir_append_all(module, &turns, ir_clone_block(&cloner, counted.body));
        ir_append(module, &turns,
                  ir_assign(module, loop->position, ir_variable(module, counted.counter), values.items[turn]));
        ir_append_all(module, &turns, ir_clone_block(&cloner, counted.trailing));
    }
    loop->kind = IR_SCOPE;
    loop->body = turns;
}

static void unroll_in_block(Unroller *unroller, IrFunction *kernel, IrBlock block)
{
    for (int i = 0; i < block.count; i++) {
        ir_each_block (nested, block.items[i])
            unroll_in_block(unroller, kernel, *nested);
        if (block.items[i]->kind == IR_LOOP)
            unroll(unroller, kernel, block.items[i], block_slice(block, 0, i));
    }
}

void unroll_loops(const Effects *effects, IrFunction *kernel, int most_growth)
{
    Unroller unroller = {effects, effects->module, 0, most_growth};
    for (int round = 0; round < MAX_ROUNDS; round++) {
        int growth = unroller.growth;
        unroll_in_block(&unroller, kernel, kernel->body);
        if (unroller.growth == growth)
            break;
        optimise_function(effects->module, kernel);
    }
}

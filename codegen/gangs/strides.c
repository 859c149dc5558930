/* In a grid-stride loop a gang would touch one cache line or two and then jump megabytes. With a barrier in each turn,
 * the gangs sweep along memory together.
 *
 *     for (i = start; i < end; i += step)      ->      for (offset = 0; offset < end; offset += step) {
 *         body                                             i = start + offset; if (i < end) body
 *                                                          barrier
 *                                                      }
 *
 * That holds if no start is negative and nothing wraps, which the launch is tested for. */
#include "codegen/counted.h"
#include "codegen/definitions.h"
#include "codegen/gangs/rewrites.h"
#include "codegen/liveness.h"
#include "codegen/query.h"

typedef struct {
    IrModule *module;
    IrFunction *kernel;
    Definitions definitions;
    const Liveness *liveness;
    IrExpr *guard;
} Interchange;

/* A double that is at least `expr` in every thread; NULL unless it is made of indices by sums and products. */
static IrExpr *upper_bound(IrModule *module, IrExpr *expr)
{
    IrType *real = ir_type(module, IR_F64);
    expr = strip_conversions(expr);
    if (expr->kind == IR_INTEGER && expr->integer >= 0)
        return ir_floating(module, real, expr->integer);
    if (expr->kind == IR_PURE_BUILTIN && expr->builtin <= IR_BUILTIN_GRID_DIM_Z) {
        int to_dimension = expr->builtin < IR_BUILTIN_BLOCK_DIM_X ? IR_BUILTIN_BLOCK_DIM_X - IR_BUILTIN_THREAD_X : 0;
        return ir_convert(module, real, launch_value(module, expr->builtin + to_dimension));
    }
    if (!is_operation(expr, IR_ADD) && !is_operation(expr, IR_MULTIPLY))
        return NULL;
    IrExpr *left = upper_bound(module, expr->left), *right = upper_bound(module, expr->right);
    return left && right ? ir_binary(module, expr->op, left, right) : NULL;
}

static bool is_index(IrExpr *expr, void *context)
{
    (void)context;
    return expr->kind == IR_PURE_BUILTIN && expr->builtin < IR_BUILTIN_BLOCK_DIM_X;
}

static bool accesses_memory(IrExpr *expr, void *context)
{
    (void)context;
    return expr->kind == IR_DEREFERENCE;
}

/* A turn that is long has no need of this, and one that jumps out cannot be cut. */
static bool has_plain_turns(const Interchange *pass, const IrStmt *loop, const CountedLoop *counted)
{
    vector_each (stmt, counted->body)
        if (stmt_jumps_out(pass->module, *stmt))
            return false;
    return counted->step && !counted->trailing.count && counted->test->op == IR_LESS &&
           liveness_tracks(pass->liveness, counted->counter) && counted->counter->type->size >= 4 &&
           !liveness_after(pass->liveness, loop, counted->counter) && !block_has(counted->body, IR_LOOP) &&
           !block_has(counted->body, IR_LABEL) && block_find_expr(counted->body, accesses_memory, NULL);
}

static void require_below(Interchange *pass, IrExpr *value, long double limit)
{
    IrModule *module = pass->module;
    pass->guard = ir_binary(module, IR_AND, pass->guard,
                            ir_binary(module, IR_LESS, value, ir_floating(module, value->type, limit)));
}

static void rebuild(Interchange *pass, IrStmt *loop, const CountedLoop *counted, IrExpr *start, IrExpr *step,
                    IrExpr *end)
{
    IrModule *module = pass->module;
    IrPosition position = loop->position;
    IrType *type = counted->counter->type;
    IrVariable *offset = ir_local_create(module, pass->kernel, "offset", type);
    IrStmt *turns = ir_stmt(module, IR_LOOP, position);

    IrExpr *is_done =
        ir_binary(module, IR_GREATER_EQUAL, ir_convert(module, end->type, ir_variable(module, offset)), end);
    append_conditional_leave(module, &turns->body, position, is_done, turns);
    ir_append(module, &turns->body,
              ir_assign(module, position, ir_variable(module, counted->counter),
                        ir_binary(module, IR_ADD, start, ir_variable(module, offset))));
    IrStmt *turn = ir_append(module, &turns->body, ir_if(module, position, counted->test));
    ir_append_all(module, &turn->body, counted->body);
    ir_append(module, &turns->body, ir_stmt(module, IR_CALL, position))->builtin = IR_BUILTIN_BARRIER;
    ir_append(module, &turns->body,
              ir_assign(module, position, ir_variable(module, offset),
                        ir_binary(module, IR_ADD, ir_variable(module, offset), ir_convert(module, type, step))));

    *loop = (IrStmt){.kind = IR_SCOPE, .position = position};
    ir_append(module, &loop->body, ir_assign(module, position, ir_variable(module, offset), ir_zero(module, type)));
    ir_append(module, &loop->body, turns);
}

static void interchange(Interchange *pass, IrStmt *loop, IrBlock before)
{
    IrModule *module = pass->module;
    CountedLoop counted;
    if (!counted_loop_match(module, loop, &counted) || !has_plain_turns(pass, loop, &counted))
        return;
    const IrStmt *first = counted_loop_start(&counted, before);
    IrExpr *start = first ? expand_from_launch(module, &pass->definitions, first->value) : NULL;
    IrExpr *step = expand_from_launch(module, &pass->definitions, counted.step);
    IrExpr *end = expand_from_launch(module, &pass->definitions, counted.test->right);
    if (!start || !step || !end || !expr_uses_builtin(start, IR_BUILTIN_THREAD_X) ||
        !expr_uses_builtin(step, IR_BUILTIN_GRID_DIM_X) || ir_find_expr(step, is_index, NULL) ||
        ir_find_expr(end, is_index, NULL) || !upper_bound(module, start) || !upper_bound(module, step))
        return;

    IrExpr *reach = ir_binary(module, IR_ADD, upper_bound(module, start), upper_bound(module, step));
    require_below(pass, ir_expr_copy(module, reach), INT32_MAX);
    require_below(pass, ir_binary(module, IR_ADD, reach, ir_convert(module, reach->type, ir_expr_copy(module, end))),
                  counted.counter->type->size == 8 ? 0x1p62 : INT32_MAX);
    rebuild(pass, loop, &counted, start, step, end);
}

static void interchange_in_block(Interchange *pass, IrBlock block)
{
    for (int i = 0; i < block.count; i++) {
        IrStmt *stmt = block.items[i];
        if (stmt->kind == IR_LOOP)
            interchange(pass, stmt, block_slice(block, 0, i));
        else if (stmt->kind == IR_SCOPE)
            interchange_in_block(pass, stmt->body);
    }
}

IrExpr *interchange_strides(IrModule *module, IrFunction *kernel)
{
    Interchange pass = {module, kernel, definitions_in(module, kernel->body), liveness_analyse(module, kernel),
                        ir_bool(module, true)};
    if (!block_has(kernel->body, IR_LABEL))
        interchange_in_block(&pass, kernel->body);
    return pass.guard;
}

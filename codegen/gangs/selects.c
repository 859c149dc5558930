/* A branch that only chooses between cheap values costs more as masks than as an expression, and hides a clamp.
 *
 *     if (x < 0) x = 0;      ->      x = x < 0 ? 0 : x;
 */
#include "codegen/gangs/rewrites.h"
#include "codegen/liveness.h"
#include "codegen/query.h"

enum { MAX_ARM_SIZE = 12 };

typedef struct {
    IrModule *module;
    const Liveness *liveness;
} Former;

static bool is_dear(IrExpr *expr, void *context)
{
    (void)context;
    return is_operation(expr, IR_DIVIDE) || is_operation(expr, IR_REMAINDER) ||
           (expr->kind == IR_PURE_BUILTIN && expr->builtin >= IR_BUILTIN_FMOD);
}

/* The arm's only statement, if it gives a local a value that is cheap and safe. */
static IrStmt *lone_assignment(const Former *former, IrBlock arm)
{
    IrStmt *stmt = arm.count == 1 ? arm.items[0] : NULL;
    bool qualifies = stmt && stmt->kind == IR_ASSIGN && stmt->place->kind == IR_VARIABLE && !stmt->loads_volatile &&
                     !stmt->stores_volatile && ir_is_scalar(stmt->place->type) &&
                     liveness_tracks(former->liveness, stmt->place->variable) && !expr_reads_memory(stmt->value) &&
                     expr_size(stmt->value) <= MAX_ARM_SIZE && !ir_find_expr(stmt->value, is_dear, NULL);
    return qualifies ? stmt : NULL;
}

static void form_in_block(const Former *former, IrBlock block)
{
    IrModule *module = former->module;
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        ir_each_block (nested, stmt)
            form_in_block(former, *nested);
        IrStmt *taken = stmt->kind == IR_IF ? lone_assignment(former, stmt->body) : NULL;
        const IrStmt *other = lone_assignment(former, stmt->otherwise);
        if (!taken || (stmt->otherwise.count && !(other && ir_expr_equal(other->place, taken->place))))
            continue;
        taken->value = ir_select(module, stmt->value, taken->value, other ? other->value : ir_expr_copy(module, taken->place));
        *slot = taken;
    }
}

void form_selects(IrModule *module, IrFunction *kernel)
{
    form_in_block(&(Former){module, liveness_analyse(module, kernel)}, kernel->body);
}

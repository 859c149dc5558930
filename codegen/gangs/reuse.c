/* A thread that has just read a place does not read it again. Arms without loads need no masks, and often become
 * selects.
 *
 *     if (a[i] > most) most = a[i];      ->      t = a[i]; if (t > most) most = t;
 */
#include "codegen/gangs/rewrites.h"
#include "codegen/liveness.h"
#include "codegen/query.h"

enum { LOOKAHEAD = 12 };

typedef struct {
    IrModule *module;
    IrFunction *kernel;
    const Liveness *liveness;
    Map is_new; /* of the variables made here */
    IrExpr *load;
    IrExprList copies;
    int patience;
} Reuser;

static bool is_register(const Reuser *reuser, const IrExpr *place)
{
    return place->kind == IR_VARIABLE &&
           (liveness_tracks(reuser->liveness, place->variable) || map_get(&reuser->is_new, place->variable));
}

static void find_loads(Reuser *reuser, IrExpr *expr, IrExprList *loads)
{
    const IrVariable *variable = ir_is_place(expr) ? ir_place_variable(expr) : NULL;
    if (ir_is_place(expr) && ir_is_scalar(expr->type) && !(variable && ir_is_automatic(variable)))
        vector_push(ir_arena(reuser->module), loads, expr);
    else if (!ir_is_place(expr) && expr->kind != IR_ADDRESS)
        ir_each_operand (operand, expr)
            find_loads(reuser, *operand, loads);
}

static bool is_plain(const IrStmt *stmt)
{
    return (stmt->kind == IR_ASSIGN || stmt->kind == IR_IF) && !stmt_is_volatile(stmt);
}

/* Returns whether the load still holds after the block. */
static bool find_copies(Reuser *reuser, IrBlock block)
{
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        if ((!is_plain(stmt) && stmt->kind != IR_DECLARE) || --reuser->patience < 0)
            return false;
        IrExprList loads = {0};
        if (is_plain(stmt))
            find_loads(reuser, stmt->value, &loads);
        vector_each (load, loads)
            if (ir_expr_equal(*load, reuser->load))
                vector_push(ir_arena(reuser->module), &reuser->copies, *load);
        bool holds =
            !stmt->place || (is_register(reuser, stmt->place) && !ir_mentions(reuser->load, stmt->place->variable));
        ir_each_block (arm, stmt)
            holds &= find_copies(reuser, *arm);
        if (!holds)
            return false;
    }
    return true;
}

static void reuse_in_block(Reuser *reuser, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    for (int i = 0; i < old.count; i++) {
        IrStmt *stmt = old.items[i];
        IrExprList loads = {0};
        if (is_plain(stmt))
            find_loads(reuser, stmt->value, &loads);
        vector_each (load, loads) {
            reuser->load = ir_expr_copy(reuser->module, *load);
            reuser->copies.count = 0;
            reuser->patience = LOOKAHEAD;
            find_copies(reuser, block_slice(old, i, old.count));
            if (reuser->copies.count < 2)
                continue;
            IrExpr *held = pin_value(reuser->module, reuser->kernel, block, stmt->position, reuser->load);
            map_put(ir_arena(reuser->module), &reuser->is_new, held->variable, held);
            vector_each (copy, reuser->copies)
                **copy = *held;
        }
        ir_each_block (nested, stmt)
            reuse_in_block(reuser, nested);
        ir_append(reuser->module, block, stmt);
    }
}

void reuse_loads(IrModule *module, IrFunction *kernel)
{
    reuse_in_block(&(Reuser){module, kernel, .liveness = liveness_analyse(module, kernel)}, &kernel->body);
}

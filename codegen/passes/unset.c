/* A sum that was never set to zero often starts there all the same, and its author never finds out. Here it always
 * does, rather than with what the thread before has left.
 *
 *     float sum; ... sum += x;        float sum = 0; ... sum += x;
 */
#include "codegen/passes.h"
#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    IrModule *module;
    Map unmentioned; /* IrVariable -> its DECLARE, until the next statement that names it */
    Map read_first;  /* those DECLAREs after which that is a read */
} Search;

static void note_mentions(Search *search, IrExpr *expr, bool is_read)
{
    Arena *arena = ir_arena(search->module);
    IrStmt *declaration = expr->kind == IR_VARIABLE ? map_get(&search->unmentioned, expr->variable) : NULL;
    if (declaration)
        map_put(arena, &search->unmentioned, expr->variable, NULL);
    if (declaration && is_read)
        map_put(arena, &search->read_first, declaration, declaration);
    bool is_part = expr->kind == IR_MEMBER || expr->kind == IR_ELEMENT;
    ir_each_operand (operand, expr)
        note_mentions(search, *operand, is_part && operand == &expr->left ? is_read : expr->kind != IR_ADDRESS);
}

static void note_stmt(IrStmt *stmt, void *context)
{
    Search *search = context;
    if (stmt->kind == IR_DECLARE && !stmt->value && stmt->place->type->size)
        map_put(ir_arena(search->module), &search->unmentioned, stmt->place->variable, stmt);
    else
        ir_each_expr (expr, stmt)
            note_mentions(search, *expr, expr != &stmt->place);
}

static void add_zeros(const Search *search, IrBlock *block)
{
    IrModule *module = search->module;
    IrBlock old = *block;
    *block = (IrBlock){0};
    vector_each (slot, old) {
        IrStmt *stmt = ir_append(module, block, *slot);
        ir_each_block (nested, stmt)
            add_zeros(search, nested);
        if (map_get(&search->read_first, stmt))
            ir_append(module, block, ir_stmt(module, IR_ZERO, stmt->position))->place =
                ir_expr_copy(module, stmt->place);
    }
}

void zero_unset_locals(IrModule *module, IrFunction *function)
{
    Search search = {.module = module};
    ir_visit_stmts(function->body, note_stmt, &search);
    if (search.read_first.count)
        add_zeros(&search, &function->body);
}

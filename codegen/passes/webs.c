/* The analyses give one answer for a variable, so unrelated values should not share one. Each assignment whose value
 * dies within its own block gets a variable to itself.
 *
 *     x = threadIdx.x; a[x] = 0; x = b[0]; ...      ->      x1 = threadIdx.x; a[x1] = 0; x2 = b[0]; ...
 */
#include "codegen/definitions.h"
#include "codegen/liveness.h"
#include "codegen/passes.h"
#include "codegen/query.h"
#include "ir/build.h"

enum { LONGEST_WEB = 1000 }; /* statements, to keep the time linear */

typedef struct {
    IrModule *module;
    IrFunction *kernel;
    const Liveness *liveness;
    Definitions definitions;
    IrVariable *old;
} Splitter;

static bool carries_value(IrStmt *jump, void *context)
{
    const Splitter *splitter = context;
    return jump->kind == IR_LEAVE && liveness_after(splitter->liveness, jump->target, splitter->old);
}

static bool redefines(const IrStmt *stmt, const IrVariable *variable)
{
    return (stmt->kind == IR_ASSIGN || stmt->kind == IR_CALL) && is_variable(stmt->place, variable);
}

/* `rest` starts with the assignment. */
static void split(Splitter *splitter, IrBlock rest)
{
    IrVariable *old = splitter->old = rest.items[0]->place->variable;
    int end = 1;
    for (; liveness_after(splitter->liveness, rest.items[end - 1], old); end++) {
        if (end == rest.count || end == LONGEST_WEB)
            return;
        if (redefines(rest.items[end], old))
            break;
        if (block_find_exit(splitter->module, block_slice(rest, end, end + 1), carries_value, splitter))
            return;
    }
    Renaming renaming = {old, ir_local_create(splitter->module, splitter->kernel, old->name, old->type)};
    rename_node(rest.items[0]->place, &renaming);
    ir_visit_exprs(block_slice(rest, 1, end), rename_node, &renaming);
    if (end < rest.count && redefines(rest.items[end], old))
        ir_each_expr (expr, rest.items[end])
            if (expr != &rest.items[end]->place)
                ir_visit_expr(*expr, rename_node, &renaming);
}

static void split_in_block(Splitter *splitter, IrBlock block)
{
    for (int i = 0; i < block.count; i++)
        ir_each_block (nested, block.items[i])
            split_in_block(splitter, *nested);
    for (int i = 0; i < block.count; i++) {
        IrStmt *stmt = block.items[i];
        const IrVariable *variable = stmt->place ? ir_place_variable(stmt->place) : NULL;
        if (variable && redefines(stmt, variable) && ir_is_scalar(variable->type) &&
            liveness_tracks(splitter->liveness, variable) && !map_get(&splitter->definitions.sole, variable))
            split(splitter, block_slice(block, i, block.count));
    }
}

void split_webs(IrModule *module, IrFunction *kernel)
{
    if (!block_has(kernel->body, IR_LABEL))
        split_in_block(&(Splitter){module, kernel, liveness_analyse(module, kernel),
                                   .definitions = definitions_in(module, kernel->body)},
                       kernel->body);
}

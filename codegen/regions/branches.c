/* Turns the divergent branches around sync points into scopes, so that masks have one construct to deal with. An arm
 * without a sync point goes first, as it does in fibers, where nothing holds its threads up.
 *
 *     if (c) { sync; } else { b; }          scope { if (!c) { b; leave; } sync; }
 *     if (c) { sync; } else { sync 2; }     outer { inner { if (!c) leave inner; sync; leave outer; } sync 2; }
 */
#include "codegen/passes.h"
#include "codegen/regions/former.h"

static void flatten_if(const Former *former, IrStmt *stmt)
{
    IrModule *module = former->module;
    IrBlock body = stmt->body, otherwise = stmt->otherwise;
    IrExpr *condition = stmt->value;
    *stmt = (IrStmt){.kind = IR_SCOPE, .position = stmt->position};
    bool cuts_body = former_cuts(former, body);
    if (!cuts_body || !former_cuts(former, otherwise)) {
        IrStmt *test = ir_if(module, stmt->position, cuts_body ? ir_unary(module, IR_NOT, condition) : condition);
        test->body = cuts_body ? otherwise : body;
        ir_append(module, &test->body, ir_leave(module, stmt->position, stmt));
        ir_append(module, &stmt->body, test);
        ir_append_all(module, &stmt->body, cuts_body ? body : otherwise);
        return;
    }
    IrStmt *inner = ir_append(module, &stmt->body, ir_stmt(module, IR_SCOPE, stmt->position));
    append_conditional_leave(module, &inner->body, stmt->position, ir_unary(module, IR_NOT, condition), inner);
    ir_append_all(module, &inner->body, body);
    ir_append(module, &inner->body, ir_leave(module, stmt->position, stmt));
    ir_append_all(module, &stmt->body, otherwise);
}

/* Returns whether anything changed. */
static bool flatten_block(Former *former, IrBlock block)
{
    bool has_changed = false;
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        bool cuts = former_cuts(former, ir_block_of(slot));
        /* A uniform jump out of it is taken by the block, which has no SWITCH. */
        if (!cuts && !stmt_jumps_out(former->module, stmt))
            continue;
        ir_each_block (nested, stmt)
            has_changed |= flatten_block(former, *nested);
        if (stmt->kind == IR_SWITCH && (cuts || former_is_uniform(former, stmt)))
            expand_switch(former->module, former->kernel, stmt);
        else if (stmt->kind == IR_IF && cuts && !former_is_uniform(former, stmt))
            flatten_if(former, stmt);
        else
            continue;
        has_changed = true;
    }
    return has_changed;
}

void former_flatten_branches(Former *former)
{
    do {
        Liveness *liveness = liveness_analyse(former->module, former->kernel);
        former->uniformity = uniformity_analyse(former->module, former->kernel, liveness, false);
    } while (flatten_block(former, former->kernel->body));
}

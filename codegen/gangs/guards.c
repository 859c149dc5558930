/* A thread that moves a few neighbouring elements often tests each index against the end. One test of them all lets the
 * elements move as a chunk (see chunks.c), and only the thread at the end takes the statements as they were.
 *
 *     if (i < n) x = a[i];                  ->      if (i < n & i + 1 < n) { x = a[i]; y = a[i + 1]; }
 *     if (i + 1 < n) y = a[i + 1];                  else { the two as they were, one thread at a time }
 */
#include "codegen/gangs/accesses.h"
#include "codegen/gangs/choices.h"
#include "codegen/gangs/tuning.h"
#include "codegen/query.h"
#include "ir/build.h"
#include "ir/builtin.h"

enum { LONGEST_GAP = 2 };

static bool is_at_fixed_distances(IrExpr *expr, void *analysis)
{
    return is_scattered(analysis, expr) && analysis_address(analysis, expr).spread != SPREAD_VARYING;
}

static bool is_more_than_assignment(IrStmt *stmt, void *context)
{
    const Analysis *analysis = context;
    return (stmt->kind != IR_ASSIGN && stmt->kind != IR_DECLARE && stmt->kind != IR_IF) || stmt_is_volatile(stmt) ||
           map_get(&analysis->code->by_lane, stmt);
}

/* The test of `stmt` as it would be ahead of the statements `before`, if it guards such an element; else NULL. */
static IrExpr *early_test(Analysis *analysis, IrStmt *stmt, IrBlock before)
{
    if (stmt->kind != IR_IF || stmt->value->kind != IR_BINARY || stmt->value->op < IR_LESS ||
        !ir_is_comparison(stmt->value->op) || !shape_is_exact(analysis_shape(analysis, stmt->value->left)) ||
        !shape_is_exact(analysis_shape(analysis, stmt->value->right)) ||
        !block_find_expr(stmt->body, is_at_fixed_distances, analysis))
        return NULL;
    IrExpr *test = without_locals(analysis->module, stmt->value, before);
    return test && !expr_reads_memory(test) ? test : NULL;
}

/* Appends one statement for the first few of `rest`, and gives their number. */
static int merge_run(Analysis *analysis, LaneCode *code, IrBlock rest, IrBlock *out)
{
    IrModule *module = analysis->module;
    IrExpr *all = NULL;
    IrBlock unguarded = {0};
    int end = 0, guards = 0;
    for (int i = 0; i < rest.count && i <= end + (all ? LONGEST_GAP : 0); i++) {
        IrStmt *stmt = rest.items[i];
        if (ir_find_stmt(stmt, is_more_than_assignment, analysis))
            break;
        IrExpr *test = early_test(analysis, stmt, block_slice(rest, 0, i));
        if (!test)
            continue;
        all = all ? ir_binary(module, IR_AND, all, test) : test;
        ir_append_all(module, &unguarded, block_slice(rest, end, i));
        ir_append_all(module, &unguarded, stmt->body);
        end = i + 1;
        guards++;
    }
    if (guards < 2)
        return 0;
    IrStmt *merged = ir_append(module, out, ir_if(module, rest.items[0]->position, all));
    merged->body = ir_clone_block(&(IrCloner){.module = module}, unguarded);
    keep_as_rare_arm(code, module, merged, block_slice(rest, 0, end));
    return end;
}

bool merge_guards(Analysis *analysis, LaneCode *code, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    bool has_merged = false;
    for (int i = 0, merged; i < old.count; i += merged ? merged : 1) {
        merged = merge_run(analysis, code, block_slice(old, i, old.count), block);
        has_merged |= merged > 0;
        if (merged)
            continue;
        IrStmt *stmt = ir_append(analysis->module, block, old.items[i]);
        if (!map_get(&code->by_lane, stmt))
            ir_each_block (nested, stmt)
                has_merged |= merge_guards(analysis, code, nested);
    }
    return has_merged;
}

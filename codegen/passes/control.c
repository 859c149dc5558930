/* Tidies control flow. Threads rejoin at the same places afterwards, and sync points keep their order.
 *
 *     scope { if (c) { a; leave; } b; }     if (c) a; else b;
 *     if (c) x = 1; else x = y;             x = c ? 1 : y;
 *     loop { goto out; } out:               scope { loop { leave scope; } }
 *     again: a; if (c) goto again;          loop { a; if (!c) leave; }
 */
#include "codegen/passes.h"
#include "codegen/query.h"
#include "ir/build.h"

enum { LARGEST_SELECTED = 16, DEEPEST_ELSE_CHAIN = 32 };
/* Each label costs a walk, and may deepen the nesting. A function with more keeps its gotos. */
enum { MOST_LABELS = 256 };

typedef struct {
    IrModule *module;
    Map gotos; /* LABEL -> how many go to it */
} Tidier;

static bool ends_by_leaving(IrBlock block, const IrStmt *target)
{
    return block.count && vector_last(block)->kind == IR_LEAVE && vector_last(block)->target == target;
}

/* The end of `block` leads straight to the end of `scope`. */
static void remove_last_leaves(IrModule *module, IrBlock *block, const IrStmt *scope, int depth)
{
    for (int i = 0; i + 1 < block->count && depth < DEEPEST_ELSE_CHAIN; i++)
        if (block->items[i]->kind == IR_IF && ends_by_leaving(block->items[i]->body, scope)) {
            ir_append_all(module, &block->items[i]->otherwise, block_slice(*block, i + 1, block->count));
            block->count = i + 1;
        }
    if (ends_by_leaving(*block, scope))
        block->count--;
    IrStmt *last = block->count ? vector_last(*block) : NULL;
    if (last && (last->kind == IR_IF || last->kind == IR_SCOPE))
        ir_each_block (nested, last)
            remove_last_leaves(module, nested, scope, depth + 1);
}

static bool is_cheap_assignment(const IrStmt *stmt)
{
    return stmt->kind == IR_ASSIGN && stmt->place->kind == IR_VARIABLE && ir_is_scalar(stmt->place->type) &&
           ir_is_automatic(stmt->place->variable) && !stmt_is_volatile(stmt) && !expr_reads_memory(stmt->value) &&
           expr_size(stmt->value) <= LARGEST_SELECTED && !ir_find_expr(stmt->value, is_dear, NULL);
}

static IrStmt *sole_statement(IrBlock block)
{
    return block.items && block.count == 1 ? block.items[0] : NULL;
}

static void append_if(IrModule *module, IrBlock *out, IrStmt *stmt)
{
    if (stmt->value->kind == IR_INTEGER && !block_has(stmt->value->integer ? stmt->otherwise : stmt->body, IR_LABEL)) {
        ir_append_all(module, out, stmt->value->integer ? stmt->body : stmt->otherwise);
        return;
    }
    if (!stmt->body.count) {
        stmt->body = stmt->otherwise;
        stmt->otherwise = (IrBlock){0};
        stmt->value = ir_unary(module, IR_NOT, stmt->value);
    }
    IrStmt *first = sole_statement(stmt->body), *second = sole_statement(stmt->otherwise);
    if (first && second && is_cheap_assignment(first) && is_cheap_assignment(second) &&
        ir_expr_equal(first->place, second->place)) {
        ir_append(module, out, first)->value = ir_select(module, stmt->value, first->value, second->value);
    } else if (stmt->body.count) {
        ir_append(module, out, stmt);
    }
}

typedef struct {
    const IrStmt *label;
    IrStmt *scope; /* NULL while counting */
    int count;
} Jumps;

static void redirect_goto(IrStmt *stmt, void *context)
{
    Jumps *jumps = context;
    if (stmt->kind != IR_GOTO || stmt->target != jumps->label)
        return;
    jumps->count++;
    if (jumps->scope) {
        stmt->kind = IR_LEAVE;
        stmt->target = jumps->scope;
    }
}

static void count_gotos(Tidier *tidier, const IrStmt *label, int more)
{
    map_put(ir_arena(tidier->module), &tidier->gotos, label, (void *)((intptr_t)map_get(&tidier->gotos, label) + more));
}

/* If all jumps to the label come from the statements before it in its block, they leave a scope around those. */
static void append_label(Tidier *tidier, IrBlock *out, IrStmt *label)
{
    IrModule *module = tidier->module;
    int total = (int)(intptr_t)map_get(&tidier->gotos, label), first = out->count;
    Jumps jumps = {.label = label};
    while (first > 0 && jumps.count < total)
        ir_visit_stmts(ir_block_of(&out->items[--first]), redirect_goto, &jumps);
    if (jumps.count < total) {
        ir_append(module, out, label);
    } else if (total) {
        jumps.scope = ir_stmt(module, IR_SCOPE, label->position);
        ir_append_all(module, &jumps.scope->body, block_slice(*out, first, out->count));
        ir_visit_stmts(jumps.scope->body, redirect_goto, &jumps);
        out->count = first;
        ir_append(module, out, jumps.scope);
    }
}

/* The jumps back to the label at `index`, from the statements after it in its block, become the turns of a loop. */
static void close_loop(Tidier *tidier, IrBlock *block, int index)
{
    IrModule *module = tidier->module;
    IrStmt *label = block->items[index];
    Jumps jumps = {label, ir_stmt(module, IR_SCOPE, label->position), 0};
    int end = 0;
    for (int i = index + 1; i < block->count; i++) {
        int before = jumps.count;
        ir_visit_stmts(ir_block_of(&block->items[i]), redirect_goto, &jumps);
        end = jumps.count > before ? i + 1 : end;
    }
    if (!end)
        return;
    count_gotos(tidier, label, -jumps.count);
    IrStmt *loop = ir_stmt(module, IR_LOOP, label->position);
    ir_append_all(module, &jumps.scope->body, block_slice(*block, index + 1, end));
    ir_append(module, &jumps.scope->body, ir_leave(module, label->position, loop));
    ir_append(module, &loop->body, jumps.scope);
    IrBlock rest = block_slice(*block, end, block->count);
    block->count = index + 1;
    ir_append(module, block, loop);
    vector_each (stmt, rest)
        ir_append(module, block, *stmt);
}

static void count_goto(IrStmt *stmt, void *tidier)
{
    if (stmt->kind == IR_GOTO)
        count_gotos(tidier, stmt->target, 1);
}

static void tidy_block(Tidier *tidier, IrBlock *block)
{
    IrModule *module = tidier->module;
    bool removes_gotos = tidier->gotos.count <= MOST_LABELS;
    for (int i = block->count - 1; removes_gotos && i >= 0; i--)
        if (block->items[i]->kind == IR_LABEL)
            close_loop(tidier, block, i);
    IrBlock old = *block;
    *block = (IrBlock){0};
    vector_each (slot, old) {
        IrStmt *stmt = *slot;
        if (!ir_falls_through(*block) && !block_has(ir_block_of(slot), IR_LABEL))
            continue;
        if (stmt->kind == IR_SCOPE)
            remove_last_leaves(module, &stmt->body, stmt, 0);
        ir_each_block (nested, stmt)
            tidy_block(tidier, nested);
        if (stmt->kind == IR_IF)
            append_if(module, block, stmt);
        else if (stmt->kind == IR_LABEL && removes_gotos)
            append_label(tidier, block, stmt);
        else if (stmt->kind == IR_SCOPE && !block_count_leaves(stmt->body, stmt))
            ir_append_all(module, block, stmt->body);
        else
            ir_append(module, block, stmt);
    }
}

void tidy_control(IrModule *module, IrFunction *function)
{
    Tidier tidier = {.module = module};
    ir_visit_stmts(function->body, count_goto, &tidier);
    tidy_block(&tidier, &function->body);
}

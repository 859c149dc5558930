/* A thread that jumps out of a region writes the depth of its target into the mask, and is off until the block gets to
 * the end of that target. When none is left on, the block goes to the nearest place where one may wait.
 *
 *     scope {                              scope {
 *         threads { if (c) leave; a; }         any = 0;
 *         shuffle;                             threads { mask = 0; if (c) mask = 1; else { a; any = 1; } }
 *         threads { b; }                       if (!any) leave;
 *     }                                        shuffle under mask;
 *                                              threads { if (!mask) b; }
 *                                          }
 *
 * The mask is set only where some thread may be off, and holds leftovers elsewhere. */
#include "codegen/regions/former.h"

#include <limits.h>

enum { NOBODY_WAITS = INT_MAX };

typedef struct Target {
    const struct Target *outer;
    IrStmt *stmt;
    int depth;
} Target;

typedef struct {
    Former *former;
    IrModule *module;
    IrVariable *mask, *any_on;
    const Target *targets; /* the scopes and loops of the block around the current statement, innermost first */
    int waiting;           /* the least depth at which threads may wait */
    bool may_be_idle;      /* all threads may be off */
    IrBlock *out;
    IrBlock prologue; /* what all threads do first in the next region, on or off */
    IrPosition position;
} Masker;

static IrExpr *mask(Masker *masker)
{
    if (!masker->mask) {
        masker->mask = ir_local_create(masker->module, masker->former->kernel, "mask", ir_type(masker->module, IR_I32));
        masker->mask->storage = IR_PER_THREAD;
    }
    return ir_variable(masker->module, masker->mask);
}

static IrExpr *any_on(Masker *masker)
{
    if (!masker->any_on) {
        masker->any_on =
            ir_local_create(masker->module, masker->former->kernel, "any_on", ir_type(masker->module, IR_BOOL));
        masker->any_on->storage = IR_PER_BLOCK;
    }
    return ir_variable(masker->module, masker->any_on);
}

static void set(Masker *masker, IrBlock *block, IrExpr *place, int value)
{
    IrModule *module = masker->module;
    ir_append(module, block, ir_assign(module, masker->position, place, ir_integer(module, place->type, value)));
}

/* Appends "if (mask == depth)", and gives its body. */
static IrBlock *where_mask_is(Masker *masker, IrBlock *block, int depth)
{
    IrModule *module = masker->module;
    IrExpr *test = ir_binary(module, IR_EQUAL, mask(masker), ir_integer(module, ir_type(module, IR_I32), depth));
    return &ir_append(module, block, ir_if(module, masker->position, test))->body;
}

static int depth_of(const Masker *masker, const IrStmt *stmt)
{
    for (const Target *target = masker->targets; target; target = target->outer)
        if (target->stmt == stmt)
            return target->depth;
    return NOBODY_WAITS;
}

/* The least depth, among the current targets, to which only some threads of `block` may jump. */
static int farthest_jump(const Masker *masker, IrBlock block)
{
    int depth = NOBODY_WAITS;
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        if (stmt->kind == IR_LEAVE && !former_is_uniform(masker->former, stmt) &&
            depth_of(masker, stmt->target) < depth)
            depth = depth_of(masker, stmt->target);
        ir_each_block (nested, stmt) {
            int inner = farthest_jump(masker, *nested);
            depth = inner < depth ? inner : depth;
        }
    }
    return depth;
}

static void expect_waiting(Masker *masker, int depth)
{
    if (masker->waiting == NOBODY_WAITS && depth != NOBODY_WAITS)
        set(masker, &masker->prologue, mask(masker), 0);
    if (depth < masker->waiting)
        masker->waiting = depth;
}

static void replace_jumps(Masker *masker, IrBlock *block, IrStmt *exit)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    vector_each (slot, old) {
        IrStmt *stmt = *slot;
        ir_each_block (nested, stmt)
            replace_jumps(masker, nested, exit);
        if (stmt->kind == IR_LEAVE && depth_of(masker, stmt->target) != NOBODY_WAITS) {
            set(masker, block, mask(masker), depth_of(masker, stmt->target));
            stmt->target = exit;
        }
        ir_append(masker->module, block, stmt);
    }
}

static void append_region(Masker *masker, IrStmt *region)
{
    IrModule *module = masker->module;
    IrBlock body = region->body;
    bool is_guarded = masker->waiting != NOBODY_WAITS;
    int farthest = farthest_jump(masker, body);
    expect_waiting(masker, farthest);
    region->body = masker->prologue;
    masker->prologue = (IrBlock){0};
    IrBlock *inside = is_guarded && body.count ? where_mask_is(masker, &region->body, 0) : &region->body;
    if (farthest == NOBODY_WAITS) {
        ir_append_all(module, inside, body);
    } else {
        IrStmt *exit = ir_append(module, inside, ir_stmt(module, IR_SCOPE, region->position));
        exit->body = body;
        replace_jumps(masker, &exit->body, exit);
        masker->may_be_idle = true;
    }
    ir_append(module, masker->out, region);
}

static void flush_prologue(Masker *masker)
{
    if (masker->prologue.count)
        append_region(masker, ir_stmt(masker->module, IR_THREADS, masker->position));
}

/* Before the block does anything itself. If threads may have gone off, the last statement is a region. */
static void skip_if_idle(Masker *masker)
{
    IrModule *module = masker->module;
    flush_prologue(masker);
    if (!masker->may_be_idle)
        return;
    masker->may_be_idle = false;
    IrStmt *region = masker->out->items[--masker->out->count];
    set(masker, masker->out, any_on(masker), false);
    set(masker, where_mask_is(masker, &ir_append(module, masker->out, region)->body, 0), any_on(masker), true);

    const Target *nearest = masker->targets;
    while (former_is_uniform(masker->former, nearest->stmt))
        nearest = nearest->outer;
    append_conditional_leave(module, masker->out, masker->position, ir_unary(module, IR_NOT, any_on(masker)),
                             nearest->stmt);
}

static void mask_block(Masker *masker, IrBlock *block, bool ends_in_rejoin);

static void mask_target(Masker *masker, IrStmt *stmt)
{
    Target target = {masker->targets, stmt, masker->targets ? masker->targets->depth + 1 : 1};
    bool has_waiting = !former_is_uniform(masker->former, stmt);
    bool loses_threads = farthest_jump(masker, stmt->body) != NOBODY_WAITS;
    masker->targets = &target;
    if (stmt->kind == IR_LOOP) {
        expect_waiting(masker, farthest_jump(masker, stmt->body));
        flush_prologue(masker);
    }
    ir_append(masker->module, masker->out, stmt);
    mask_block(masker, &stmt->body, has_waiting && stmt->kind == IR_SCOPE);
    masker->targets = target.outer;

    masker->may_be_idle = has_waiting && loses_threads;
    if (masker->waiting >= target.depth)
        masker->waiting = NOBODY_WAITS;
    else if (has_waiting)
        set(masker, where_mask_is(masker, &masker->prologue, target.depth), mask(masker), 0);
}

static void mask_stmt(Masker *masker, IrStmt *stmt)
{
    masker->position = stmt->position;
    if (stmt->kind == IR_THREADS) {
        append_region(masker, stmt);
        return;
    }
    expect_waiting(masker, farthest_jump(masker, ir_block_of(&stmt)));
    skip_if_idle(masker);
    if (stmt->kind == IR_SCOPE || stmt->kind == IR_LOOP) {
        mask_target(masker, stmt);
        return;
    }
    if (stmt->kind == IR_CALL && masker->waiting != NOBODY_WAITS)
        stmt->value = mask(masker);
    ir_append(masker->module, masker->out, stmt);
    ir_each_block (arm, stmt)
        mask_block(masker, arm, false);
}

static void mask_block(Masker *masker, IrBlock *block, bool ends_in_rejoin)
{
    IrBlock old = *block, *outer = masker->out;
    *block = (IrBlock){0};
    masker->out = block;
    vector_each (stmt, old)
        mask_stmt(masker, *stmt);
    if (ends_in_rejoin)
        flush_prologue(masker);
    else
        skip_if_idle(masker);
    masker->out = outer;
}

void former_add_masks(Former *former)
{
    mask_block(&(Masker){former, former->module, .waiting = NOBODY_WAITS}, &former->kernel->body, false);
}

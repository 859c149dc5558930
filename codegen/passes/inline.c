/* Inlining, from the leaves of the call graph up, so that each function is simplified once.
 *
 *     y = f(a);     scope { x = a; ...; y = result; leave; }
 */
#include "codegen/passes.h"
#include "codegen/query.h"
#include "codegen/usage.h"
#include "ir/build.h"

#include <string.h>

/* Sizes as block_size gives them. */
enum {
    TINY = 24, /* no larger than its call */
    SHORT_ON_HOST = 80,
    SMALL = 200,
    LARGE = 4000,
    GROWTH_LIMIT = 20000,
    SYNC_GROWTH_LIMIT = 200000,
    DEEPEST_CHAIN = 200,
    MOST_ROUNDS = 3, /* a round may turn calls through pointers into direct ones */
};

typedef struct {
    IrFunction *code; /* NULL while it is being made */
    int size;
    bool is_recursive;
} Copy;

typedef struct {
    Effects *effects;
    IrModule *module;
    IrFunction *function;
    InlinePolicy policy;
    int depth, size;
    bool has_inlined;
} Inliner;

static Copy *copy_of(Effects *effects, IrFunction *function, InlinePolicy policy, int depth);

static void leave_for_returns(IrModule *module, IrBlock *block, IrStmt *scope, const IrExpr *result)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    vector_each (slot, old) {
        IrStmt *stmt = *slot;
        ir_each_block (nested, stmt)
            leave_for_returns(module, nested, scope, result);
        if (stmt->kind == IR_RETURN && stmt->value && result)
            ir_append(module, block, ir_assign(module, stmt->position, ir_expr_copy(module, result), stmt->value));
        if (stmt->kind != IR_RETURN)
            ir_append(module, block, stmt);
        else if (block != &scope->body || stmt != vector_last(old))
            ir_append(module, block, ir_leave(module, stmt->position, scope));
    }
}

static void append_without_returns(IrModule *module, IrBlock *out, IrBlock body, IrPosition position,
                                   const IrExpr *result)
{
    IrStmt *scope = ir_stmt(module, IR_SCOPE, position);
    scope->body = body;
    leave_for_returns(module, &scope->body, scope, result);
    if (block_count_leaves(scope->body, scope))
        ir_append(module, out, scope);
    else
        ir_append_all(module, out, scope->body);
}

void replace_returns(IrModule *module, IrFunction *function)
{
    IrBlock body = function->body;
    function->body = (IrBlock){0};
    append_without_returns(module, &function->body, body, (IrPosition){.location = function->location}, NULL);
}

bool copy_changed_parameters(IrModule *module, IrFunction *function)
{
    Usage usage = usage_in(module, function->body);
    IrCloner cloner = {.module = module};
    IrBlock body = {0};
    vector_each (parameter, function->parameters) {
        VariableUsage counts = usage_of(&usage, *parameter);
        if (counts.writes || counts.is_addressed)
            ir_append(module, &body,
                      ir_assign(module, (IrPosition){.location = function->location},
                                ir_variable(module, ir_clone_local(&cloner, function, *parameter)),
                                ir_variable(module, *parameter)));
    }
    if (!body.count)
        return false;
    ir_append_all(module, &body, ir_clone_block(&cloner, function->body));
    function->body = body;
    return true;
}

static void expand_call(Inliner *inliner, IrBlock *out, IrStmt *call, const IrFunction *callee)
{
    IrModule *module = inliner->module;
    IrCloner cloner = {module, .inlined_at = &call->position};
    for (int i = 0; i < callee->parameters.count; i++) {
        IrVariable *parameter = ir_clone_local(&cloner, inliner->function, callee->parameters.items[i]);
        ir_append(module, out,
                  ir_assign(module, call->position, ir_variable(module, parameter), call->arguments.items[i]));
    }
    vector_each (local, callee->locals)
        ir_clone_local(&cloner, inliner->function, *local);
    append_without_returns(module, out, ir_clone_block(&cloner, callee->body), call->position, call->place);
}

static bool depends_on_frame(IrStmt *stmt, void *context)
{
    (void)context;
    const char *callee = stmt->function && stmt->function->linkage == IR_LINK_IMPORTED ? stmt->function->symbol : "";
    return (stmt->kind == IR_DECLARE && stmt->value) || strstr(callee, "alloca") || strstr(callee, "setjmp");
}

/* Most host code runs once, so time goes only into callees that are short to begin with. */
static bool is_candidate(const IrFunction *caller, const IrFunction *callee)
{
    if (callee->linkage == IR_LINK_IMPORTED || callee->type->is_variadic)
        return false;
    if (caller->side != IR_SIDE_HOST)
        return callee->side == IR_SIDE_DEVICE;
    return block_size(callee->body) <= SHORT_ON_HOST && !ir_find_in_block(callee->body, depends_on_frame, NULL);
}

/* The code to put in place of `stmt`, or NULL. */
static const Copy *choose(Inliner *inliner, const IrStmt *stmt)
{
    IrFunction *callee = stmt->kind == IR_CALL ? stmt->function : NULL;
    if (!callee || !is_candidate(inliner->function, callee) || inliner->depth > DEEPEST_CHAIN)
        return NULL;
    bool is_needed = effects_of_function(inliner->effects, callee) & (EFFECT_SYNC | EFFECT_POLL);
    if (!is_needed && (inliner->policy == INLINE_SYNC_POINTS || callee->never_inline))
        return NULL;
    const Copy *copy = copy_of(inliner->effects, callee, inliner->policy, inliner->depth + 1);
    if (copy->is_recursive)
        return NULL;
    bool fits = is_needed
                    ? inliner->size + copy->size <= SYNC_GROWTH_LIMIT
                    : inliner->size <= GROWTH_LIMIT && copy->size <= (inliner->policy == INLINE_ALL ? LARGE : SMALL);
    return fits || copy->size <= TINY ? copy : NULL;
}

static void inline_in_block(Inliner *inliner, IrBlock *block, bool is_wanted)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    vector_each (stmt, old) {
        ir_each_block (nested, *stmt)
            inline_in_block(inliner, nested, is_wanted || (*stmt)->kind == IR_LOOP);
        const Copy *callee = is_wanted ? choose(inliner, *stmt) : NULL;
        if (callee) {
            expand_call(inliner, block, *stmt, callee->code);
            inliner->size += callee->size;
            inliner->has_inlined = true;
        } else {
            ir_append(inliner->module, block, *stmt);
        }
    }
}

static Copy *copy_of(Effects *effects, IrFunction *function, InlinePolicy policy, int depth)
{
    IrModule *module = effects->module;
    Copy *copy = map_get(&effects->inlinable[policy], function);
    if (copy) {
        copy->is_recursive |= !copy->code;
        return copy;
    }
    copy = ARENA_NEW(ir_arena(module), Copy);
    map_put(ir_arena(module), &effects->inlinable[policy], function, copy);
    Inliner inliner = {effects, module, ir_clone_function(module, function), policy, .depth = depth};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        inliner.has_inlined = false;
        inline_in_block(&inliner, &inliner.function->body, true);
        if (policy == INLINE_SYNC_POINTS || (round && !inliner.has_inlined))
            break;
        optimise_function(module, inliner.function);
    }
    copy->code = inliner.function;
    copy->size = block_size(copy->code->body);
    return copy;
}

IrFunction *inlined_copy(Effects *effects, IrFunction *function, InlinePolicy policy)
{
    return copy_of(effects, function, policy, 0)->code;
}

static bool calls_candidate(IrStmt *stmt, void *caller)
{
    return stmt->kind == IR_CALL && stmt->function && is_candidate(caller, stmt->function);
}

static bool is_loop_with_call(IrStmt *stmt, void *caller)
{
    return stmt->kind == IR_LOOP && ir_find_stmt(stmt, calls_candidate, caller);
}

IrFunction *inlined_in_loops(Effects *effects, IrFunction *function)
{
    if (!ir_find_in_block(function->body, is_loop_with_call, function) ||
        ir_find_in_block(function->body, depends_on_frame, NULL))
        return function;
    Inliner inliner = {effects, effects->module, ir_clone_function(effects->module, function), .policy = INLINE_SMALL};
    inline_in_block(&inliner, &inliner.function->body, false);
    optimise_function(effects->module, inliner.function);
    return inliner.function;
}

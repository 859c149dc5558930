/* A shared variable has one offset in all the kernels that reach it, so that a function which they share needs to know
 * nothing of its caller. Those that several kernels reach are placed first, to leave few gaps. */
#include "codegen/layout.h"

#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    IrModule *module;
    Arena *arena;
    Layout *layout;
    IrFunctionList pointees;
    IrFunction *root;
    Map visited; /* IrFunction or IrVariable -> the last root that reached it */
    Map roots;   /* shared IrVariable -> IrFunctionList of the kernels and exported functions that reach it */
} Planner;

static void add_slot(Planner *planner, IrVariable *variable, IrFunction *function)
{
    Layout *layout = planner->layout;
    const void *key = variable ? (void *)variable : (void *)function;
    if (layout_slot(layout, key) >= 0)
        return;
    vector_push(planner->arena, &layout->slots, (Slot){variable, function});
    map_put(planner->arena, &layout->slot_numbers, key, (void *)(intptr_t)layout->slots.count);
}

static bool is_first_visit(Planner *planner, const void *node)
{
    bool is_first = map_get(&planner->visited, node) != planner->root;
    map_put(planner->arena, &planner->visited, node, planner->root);
    return is_first;
}

static void reach_function(Planner *planner, IrFunction *function);

static void reach_variable(Planner *planner, IrVariable *variable)
{
    if (ir_is_automatic(variable) || !is_first_visit(planner, variable))
        return;
    if (variable->storage == IR_SHARED) {
        IrFunctionList *roots = map_get(&planner->roots, variable);
        if (!roots)
            map_put(planner->arena, &planner->roots, variable, roots = ARENA_NEW(planner->arena, IrFunctionList));
        vector_push(planner->arena, roots, planner->root);
    }
}

static void reach_expr(IrExpr *expr, void *planner)
{
    if (expr->kind == IR_VARIABLE)
        reach_variable(planner, expr->variable);
}

static void reach_callees(IrStmt *stmt, void *context)
{
    Planner *planner = context;
    if (stmt->kind != IR_CALL || stmt->builtin)
        return;
    if (stmt->function)
        reach_function(planner, stmt->function);
    else
        vector_each (pointee, planner->pointees)
            reach_function(planner, *pointee);
}

static void reach_function(Planner *planner, IrFunction *function)
{
    if (!is_first_visit(planner, function))
        return;
    ir_visit_exprs(function->body, reach_expr, planner);
    ir_visit_stmts(function->body, reach_callees, planner);
}

static bool is_exported_from_device(const IrFunction *function)
{
    return function->side == IR_SIDE_DEVICE && function->linkage == IR_LINK_EXPORTED;
}

/* Whether kernels of other units may reach it. */
static bool is_open(const IrFunctionList *roots)
{
    vector_each (root, *roots)
        if (is_exported_from_device(*root))
            return true;
    return false;
}

static void place_shared(Planner *planner, IrVariable *variable, const IrFunctionList *kernels)
{
    Layout *layout = planner->layout;
    int64_t offset = 0;
    vector_each (kernel, *kernels)
        if (layout_shared_bytes(layout, *kernel) > offset)
            offset = layout_shared_bytes(layout, *kernel);
    /* Programs read arrays as vectors without asking for the alignment, and a GPU happens to give it. */
    bool is_array = variable->type->kind == IR_ARRAY && variable->type->size % 16 == 0;
    offset = round_up(offset, is_array && variable->alignment < 16 ? 16 : variable->alignment);
    map_put(planner->arena, &layout->shared_offsets, variable, (void *)(intptr_t)(offset + 1));
    vector_each (kernel, *kernels)
        map_put(planner->arena, &layout->shared_offsets, *kernel,
                (void *)(intptr_t)(offset + variable->type->size + 1));
}

static void plan_shared(Planner *planner)
{
    vector_each (function, planner->module->functions)
        if ((*function)->side == IR_SIDE_KERNEL || is_exported_from_device(*function))
            reach_function(planner, planner->root = *function);
    for (int is_common = 1; is_common >= 0; is_common--)
        vector_each (variable, planner->module->variables) {
            const IrFunctionList *roots = map_get(&planner->roots, *variable);
            if (roots && is_open(roots))
                add_slot(planner, *variable, NULL);
            else if (roots && (roots->count > 1) == is_common)
                place_shared(planner, *variable, roots);
        }
}

static bool is_device_memory(const IrVariable *variable)
{
    return variable->storage >= IR_DEVICE && variable->storage <= IR_MANAGED;
}

/* Plain constants are the only static data of which a second build may have its own copy. */
static void share_expr(IrExpr *expr, void *planner)
{
    const IrVariable *variable = expr->variable;
    if (expr->kind == IR_FUNCTION_ADDRESS)
        add_slot(planner, NULL, expr->function);
    else if (expr->kind == IR_VARIABLE && variable->storage >= IR_HOST && variable->storage <= IR_MANAGED &&
             (variable->storage != IR_READONLY || variable->relocations.count || variable->linkage == IR_LINK_IMPORTED))
        add_slot(planner, expr->variable, NULL);
}

Layout *layout_plan(IrModule *module)
{
    Arena *arena = ir_arena(module);
    Layout *layout = ARENA_NEW(arena, Layout);
    Planner planner = {module, arena, layout, .pointees = ir_device_pointees(module)};
    vector_each (variable, module->variables)
        if (is_device_memory(*variable) && (*variable)->linkage != IR_LINK_IMPORTED)
            add_slot(&planner, *variable, NULL);
    plan_shared(&planner);
    layout->registered = layout->slots.count;
    vector_each (function, module->functions)
        if ((*function)->side != IR_SIDE_HOST)
            ir_visit_exprs((*function)->body, share_expr, &planner);
    return layout;
}

int64_t layout_shared_bytes(const Layout *layout, const IrFunction *kernel)
{
    intptr_t entry = (intptr_t)map_get(&layout->shared_offsets, kernel);
    return entry ? entry - 1 : 0;
}

typedef struct {
    Arena *arena;
    Map *frames; /* IrFunction -> its result + 1 */
    int64_t deepest;
} Stack;

static int64_t frame_bytes(Arena *arena, Map *frames, IrFunction *function);

static void note_callee_frame(IrStmt *stmt, void *context)
{
    Stack *stack = context;
    int64_t bytes = stmt->function ? frame_bytes(stack->arena, stack->frames, stmt->function) : 0;
    if (bytes > stack->deepest)
        stack->deepest = bytes;
}

static int64_t frame_bytes(Arena *arena, Map *frames, IrFunction *function)
{
    if (!map_get(frames, function)) {
        map_put(arena, frames, function, (void *)1);
        Stack stack = {arena, frames, 0};
        ir_visit_stmts(function->body, note_callee_frame, &stack);
        vector_each (local, function->locals)
            stack.deepest += (*local)->type->size + (*local)->alignment;
        map_put(arena, frames, function, (void *)(intptr_t)(stack.deepest + 1));
    }
    return (intptr_t)map_get(frames, function) - 1;
}

int64_t layout_frame_bytes(IrModule *module, IrFunction *function)
{
    return frame_bytes(ir_arena(module), &(Map){0}, function);
}

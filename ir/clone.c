/* Deep copies of expressions, statements and functions. */
#include "ir/build.h"
#include "ir/walk.h"

#define COPY_ITEMS(arena, vector) \
    do { \
        (vector).capacity = (vector).count; \
        (vector).items = \
            (vector).count ? arena_copy(arena, (vector).items, (vector).count * sizeof *(vector).items) : NULL; \
    } while (0)

static void *mapped(const Map *map, void *key)
{
    void *value = key ? map_get(map, key) : NULL;
    return value ? value : key;
}

static IrExpr *clone_expr(IrCloner *cloner, const IrExpr *expr)
{
    Arena *arena = ir_arena(cloner->module);
    IrExpr *copy = arena_copy(arena, expr, sizeof *expr);
    COPY_ITEMS(arena, copy->arguments);
    copy->variable = mapped(&cloner->variables, copy->variable);
    ir_each_operand (operand, copy)
        *operand = clone_expr(cloner, *operand);
    return copy;
}

IrExpr *ir_expr_copy(IrModule *module, const IrExpr *expr)
{
    return clone_expr(&(IrCloner){.module = module}, expr);
}

static const IrPosition *extend_callers(IrCloner *cloner, const IrPosition *callers)
{
    if (!callers)
        return cloner->inlined_at;
    return ARENA_MAKE(ir_arena(cloner->module), IrPosition, callers->location,
                      extend_callers(cloner, callers->inlined_at));
}

static void clone_statements(IrCloner *cloner, IrBlock *block)
{
    Arena *arena = ir_arena(cloner->module);
    COPY_ITEMS(arena, *block);
    vector_each (slot, *block) {
        IrStmt *copy = arena_copy(arena, *slot, sizeof **slot);
        if (copy->kind == IR_SCOPE || copy->kind == IR_LOOP || copy->kind == IR_SWITCH || copy->kind == IR_LABEL)
            map_put(arena, &cloner->targets, *slot, copy);
        if (cloner->inlined_at)
            copy->position.inlined_at = extend_callers(cloner, copy->position.inlined_at);
        COPY_ITEMS(arena, copy->arguments);
        COPY_ITEMS(arena, copy->cases);
        ir_each_expr (expr, copy)
            *expr = clone_expr(cloner, *expr);
        ir_each_block (nested, copy)
            clone_statements(cloner, nested);
        *slot = copy;
    }
}

static void retarget(IrStmt *stmt, void *cloner)
{
    stmt->target = mapped(&((IrCloner *)cloner)->targets, stmt->target);
}

IrBlock ir_clone_block(IrCloner *cloner, IrBlock block)
{
    clone_statements(cloner, &block);
    ir_visit_stmts(block, retarget, cloner);
    return block;
}

static IrVariable *clone_variable(IrCloner *cloner, const IrVariable *variable)
{
    Arena *arena = ir_arena(cloner->module);
    IrVariable *copy = arena_copy(arena, variable, sizeof *variable);
    map_put(arena, &cloner->variables, variable, copy);
    return copy;
}

IrVariable *ir_clone_local(IrCloner *cloner, IrFunction *function, const IrVariable *variable)
{
    IrVariable *copy = clone_variable(cloner, variable);
    if (copy->storage == IR_PARAMETER)
        copy->storage = IR_LOCAL;
    vector_push(ir_arena(cloner->module), &function->locals, copy);
    return copy;
}

IrFunction *ir_clone_function(IrModule *module, const IrFunction *function)
{
    Arena *arena = ir_arena(module);
    IrCloner cloner = {.module = module};
    IrFunction *copy = arena_copy(arena, function, sizeof *function);
    COPY_ITEMS(arena, copy->parameters);
    COPY_ITEMS(arena, copy->locals);
    vector_each (parameter, copy->parameters)
        *parameter = clone_variable(&cloner, *parameter);
    vector_each (local, copy->locals)
        *local = clone_variable(&cloner, *local);
    copy->body = ir_clone_block(&cloner, function->body);
    return copy;
}

/* What a debugger needs beyond lines: the index variables, and the user's own name for every local.
 *
 * Locals are declared at the top of a C function, where a second `i` would be `i_2` and gdb would print the first. So
 * such a variable gets a C block of its own, from its declaration until a namesake is mentioned again. */
#include <string.h>

#include "codegen/emit/state.h"

typedef struct {
    const IrVariable *variable;
    int mentions;
    bool is_addressed;
} Uses;

static bool are_namesakes(const IrVariable *a, const IrVariable *b)
{
    return a != b && a->name && b->name && !strcmp(a->name, b->name);
}

static IrVariable *first_namesake(const IrFunction *function, const IrVariable *variable)
{
    vector_each (parameter, function->parameters)
        if (are_namesakes(*parameter, variable))
            return *parameter;
    for (IrVariable **local = function->locals.items; *local != variable; local++)
        if (are_namesakes(*local, variable))
            return *local;
    return NULL;
}

static void count_use(IrExpr *expr, void *context)
{
    Uses *uses = context;
    uses->mentions += expr->kind == IR_VARIABLE && expr->variable == uses->variable;
    uses->is_addressed |= expr->kind == IR_ADDRESS && ir_place_variable(expr->left) == uses->variable;
}

static Uses uses_in(IrBlock block, const IrVariable *variable)
{
    Uses uses = {.variable = variable};
    ir_visit_exprs(block, count_use, &uses);
    return uses;
}

static bool is_namesake(IrExpr *expr, void *variable)
{
    return expr->kind == IR_VARIABLE && are_namesakes(expr->variable, variable);
}

static bool mentions_namesake(IrStmt *stmt, void *variable)
{
    ir_each_expr (expr, stmt)
        if (ir_find_expr(*expr, is_namesake, variable))
            return true;
    return false;
}

/* The statements from `start` on that can be the variable's block; none if it is needed beyond them. */
static IrBlock extent_of(const IrFunction *function, IrBlock block, int start, IrVariable *variable)
{
    int end = start;
    while (end < block.count && !ir_find_stmt(block.items[end], mentions_namesake, variable))
        end++;
    IrBlock extent = {vector_at(block, start), end - start, end - start};
    Uses uses = uses_in(extent, variable);
    bool ends_early = end < block.count && block.items[end]->kind != IR_DECLARE;
    bool fits = uses.mentions == uses_in(function->body, variable).mentions && !(uses.is_addressed && ends_early);
    return fits ? extent : (IrBlock){0};
}

static IrBlock with_scopes(Emitter *emitter, IrBlock block, int first)
{
    IrFunction *function = emitter->function;
    IrBlock result = {0};
    for (int i = 0; i < block.count; i++) {
        IrStmt *stmt = block.items[i];
        IrVariable *variable = i >= first && stmt->kind == IR_DECLARE && !stmt->value ? stmt->place->variable : NULL;
        IrVariable *namesake = variable ? first_namesake(function, variable) : NULL;
        IrBlock extent = namesake ? extent_of(function, block, i, variable) : (IrBlock){0};
        ir_each_block (nested, stmt)
            *nested = with_scopes(emitter, *nested, 0);
        if (extent.count) {
            FunctionState *current = &emitter->state->current;
            stmt = ir_stmt(emitter->module, IR_SCOPE, stmt->position);
            stmt->body = with_scopes(emitter, extent, 1);
            map_put(emitter->arena, &current->names, variable, (void *)emit_variable_name(emitter, namesake));
            map_put(emitter->arena, &current->scoped, variable, variable);
            map_put(emitter->arena, &current->scoped, stmt, variable);
            i += extent.count - 1;
        }
        ir_append(emitter->module, &result, stmt);
    }
    return result;
}

void emit_debug_scopes(Emitter *emitter)
{
    emitter->function->body = with_scopes(emitter, emitter->function->body, 0);
}

void emit_debug_indices(Emitter *emitter)
{
    static const char *const indices[][2] = {{"threadIdx", "thread_idx"},
                                             {"blockIdx", "block_idx"},
                                             {"blockDim", "context->block_dim"},
                                             {"gridDim", "context->grid_dim"}};
    for (int i = 0; i < ARRAY_COUNT(indices); i++)
        emit_line(emitter, "const simt_dim3 %s = simt_self->%s;", emit_fresh_name(emitter, indices[i][0]),
                  indices[i][1]);
}

/* Many kernels use blockIdx.x and threadIdx.x only as blockIdx.x * blockDim.x + threadIdx.x. If their threads are also
 * independent, where one block ends and the next starts means nothing, and gangs may run along a whole row of the grid:
 * full for any width of block, and in the order of memory. */
#include "codegen/definitions.h"
#include "codegen/gangs/rewrites.h"
#include "codegen/passes.h"
#include "codegen/query.h"
#include "ir/builtin.h"

typedef struct {
    IrModule *module;
    Definitions definitions;
    IrExpr *guard;
} Span;

static bool is_shared(IrExpr *expr, void *context)
{
    (void)context;
    return expr->kind == IR_VARIABLE &&
           (expr->variable->storage == IR_SHARED || expr->variable->storage == IR_DYNAMIC_SHARED);
}

static bool may_see_block(IrStmt *stmt, void *context)
{
    (void)context;
    return stmt->kind == IR_CALL && ir_builtin_class(stmt->builtin) != IR_CLASS_ATOMIC &&
           stmt->builtin != IR_BUILTIN_MEMCPY && stmt->builtin != IR_BUILTIN_MEMSET;
}

bool threads_are_independent(const Effects *effects, const IrFunction *kernel)
{
    return !(effects_of_block(effects, kernel->body) & EFFECT_SYNC) &&
           !block_find_expr(kernel->body, is_shared, NULL) && !ir_find_in_block(kernel->body, may_see_block, NULL);
}

IrExpr *swap_axes(IrExpr *expr, void *module)
{
    if (expr->kind != IR_PURE_BUILTIN || ir_builtin_class(expr->builtin) != IR_CLASS_INDEX)
        return expr;
    static const int moves[] = {1, -1, 0};
    return launch_value(module, expr->builtin + moves[(expr->builtin - IR_BUILTIN_THREAD_X) % 3]);
}

static bool is_thread(IrExpr *expr)
{
    return is_builtin(strip_conversions(expr), IR_BUILTIN_THREAD_X);
}

static bool is_block(IrExpr *expr)
{
    return is_builtin(strip_conversions(expr), IR_BUILTIN_BLOCK_X);
}

/* The w of blockIdx.x * w, if it may be blockDim.x; else NULL. */
static IrExpr *width_in(IrExpr *expr)
{
    expr = strip_conversions(expr);
    if (!is_operation(expr, IR_MULTIPLY) || (!is_block(expr->left) && !is_block(expr->right)))
        return NULL;
    IrExpr *width = strip_conversions(is_block(expr->left) ? expr->right : expr->left);
    return is_builtin(width, IR_BUILTIN_BLOCK_DIM_X) || width->kind == IR_INTEGER ? width : NULL;
}

static bool is_block_start(IrExpr *expr)
{
    return width_in(expr);
}

/* Puts the two terms themselves in place of the variables that hold them or their factors. */
static IrExpr *expose_term(IrExpr *expr, void *context)
{
    Span *span = context;
    IrExpr *value = expr->kind == IR_VARIABLE ? expand_from_launch(span->module, &span->definitions, expr) : NULL;
    bool is_term = value && (is_thread(value) || is_block(value) || is_block_start(value) ||
                             is_builtin(strip_conversions(value), IR_BUILTIN_BLOCK_DIM_X));
    return is_term ? value : expr;
}

/* A term that is added into `*sum`, in arithmetic of one width. */
static IrExpr **find_term(IrExpr **sum, bool (*is_wanted)(IrExpr *))
{
    IrExpr *expr = *sum;
    if (!ir_is_integer(expr->type) || expr->type->size < 4)
        return NULL;
    if (is_wanted(expr))
        return sum;
    bool adds_left = is_operation(expr, IR_ADD) || is_operation(expr, IR_SUBTRACT) ||
                     (expr->kind == IR_CONVERT && expr->left->type->size == expr->type->size);
    IrExpr **term = adds_left ? find_term(&expr->left, is_wanted) : NULL;
    return term || !is_operation(expr, IR_ADD) ? term : find_term(&expr->right, is_wanted);
}

/* Removes both terms from the smallest sum that has them, and adds a marker for the index in the grid. */
static IrExpr *merge_terms(IrExpr *expr, void *context)
{
    Span *span = context;
    IrModule *module = span->module;
    if (!is_operation(expr, IR_ADD))
        return expr;
    IrExpr **thread = find_term(&expr, is_thread), **start = find_term(&expr, is_block_start);
    if (!thread || !start)
        return expr;
    IrExpr *width = width_in(*start);
    if (width->kind == IR_INTEGER)
        span->guard =
            ir_binary(module, IR_AND, span->guard,
                      ir_binary(module, IR_EQUAL,
                                ir_convert(module, width->type, launch_value(module, IR_BUILTIN_BLOCK_DIM_X)), width));
    *start = ir_zero(module, (*start)->type);
    *thread = ir_convert(module, (*thread)->type, launch_value(module, IR_BUILTIN_NONE));
    return expr;
}

static IrExpr *replace_marker(IrExpr *expr, void *module)
{
    return is_builtin(expr, IR_BUILTIN_NONE) ? launch_value(module, IR_BUILTIN_THREAD_X) : ir_fold(module, expr);
}

IrExpr *span_blocks(IrModule *module, IrFunction *kernel)
{
    IrType *wide = ir_type(module, IR_U64);
    IrExpr *width =
        ir_binary(module, IR_MULTIPLY, ir_convert(module, wide, launch_value(module, IR_BUILTIN_GRID_DIM_X)),
                  ir_convert(module, wide, launch_value(module, IR_BUILTIN_BLOCK_DIM_X)));
    Span span = {module, definitions_in(module, kernel->body),
                 ir_binary(module, IR_LESS_EQUAL, width, ir_integer(module, wide, MAX_SPAN))};
    ir_rewrite_exprs(kernel->body, expose_term, &span);
    simplify_function(module, kernel);
    ir_rewrite_exprs(kernel->body, merge_terms, &span);
    if (block_uses_builtin(kernel->body, IR_BUILTIN_THREAD_X) || block_uses_builtin(kernel->body, IR_BUILTIN_BLOCK_X))
        return NULL;
    ir_rewrite_exprs(kernel->body, replace_marker, module);
    return span.guard;
}

/* The order of evaluation. A pure expression is read where it is used, so one that was lowered earlier is saved in a
 * temporary, but only if the statements since then may have changed what it reads:
 *
 *     a[i] + f(x)     t0 = a[i]; t1 = f(x); t0 + t1
 *     i + f(x)        t1 = f(x); i + t1                 as long as the address of i has not been taken */
#include <string.h>

#include "ir/builtin.h"
#include "ir/walk.h"
#include "lower/builder.h"

/* Whether only statements that name `variable` can change it. */
static bool is_private(const Builder *builder, const IrVariable *variable)
{
    return variable && ir_is_automatic(variable) && !map_get(&builder->escaped, variable);
}

/* `is_read` is false for a place whose address alone matters. */
static bool reads_memory(const Builder *builder, IrExpr *expr, bool is_read)
{
    switch (expr->kind) {
    case IR_VARIABLE: return is_read && !is_private(builder, expr->variable) && expr->variable->storage != IR_READONLY;
    case IR_DEREFERENCE: return is_read || reads_memory(builder, expr->left, true);
    case IR_MEMBER: return reads_memory(builder, expr->left, is_read);
    case IR_ELEMENT: return reads_memory(builder, expr->left, is_read) || reads_memory(builder, expr->right, true);
    case IR_ADDRESS: return reads_memory(builder, expr->left, false);
    default:
        ir_each_operand (operand, expr)
            if (reads_memory(builder, *operand, true))
                return true;
        return false;
    }
}

typedef struct {
    const Builder *builder;
    IrExpr *value;
} Watched;

static bool disturbs(IrStmt *stmt, void *context)
{
    const Watched *watched = context;
    IrVariable *written = stmt->place ? ir_place_variable(stmt->place) : NULL;
    bool is_local = is_private(watched->builder, written);
    if (is_local && ir_mentions(watched->value, written))
        return true;
    bool writes_memory = stmt->kind == IR_CALL || stmt->kind == IR_LAUNCH || (stmt->place && !is_local);
    return writes_memory && reads_memory(watched->builder, watched->value, true);
}

IrExpr *lower_preserve(Builder *builder, int mark, IrExpr *value)
{
    IrBlock *block = builder->block;
    int later = block->count - mark;
    if (!later || ir_is_constant(value) ||
        !ir_find_in_block((IrBlock){vector_at(*block, mark), later, later}, disturbs, &(Watched){builder, value}))
        return value;
    IrExpr *saved = lower_save(builder, value);
    IrStmt *save = vector_last(*block);
    memmove(block->items + mark + 1, block->items + mark, (size_t)later * sizeof save);
    block->items[mark] = save;
    return saved;
}

IrExpr *lower_preserve_place(Builder *builder, int mark, IrExpr *place)
{
    for (IrExpr *part = place; part->kind != IR_VARIABLE; part = part->left) {
        if (part->kind == IR_ELEMENT)
            part->right = lower_preserve(builder, mark, part->right);
        if (part->kind == IR_DEREFERENCE) {
            part->left = lower_preserve(builder, mark, part->left);
            break;
        }
    }
    return place;
}

/* A temporary is assigned before it is handed out, and never afterwards. */
static bool is_pinned(const Builder *builder, const IrExpr *value)
{
    switch (value->kind) {
    case IR_INTEGER:
    case IR_FLOATING: return true;
    case IR_VARIABLE: return !value->variable->name && is_private(builder, value->variable);
    case IR_ADDRESS: return value->left->kind == IR_VARIABLE;
    case IR_CONVERT: return is_pinned(builder, value->left);
    default: return false;
    }
}

IrExpr *lower_pin(Builder *builder, IrExpr *value)
{
    return is_pinned(builder, value) ? value : lower_save(builder, value);
}

static bool names_aggregate(IrExpr *expr, void *root)
{
    return expr != root && expr->kind == IR_VARIABLE && !ir_is_scalar(expr->type);
}

IrExpr *lower_pin_place(Builder *builder, IrExpr *place)
{
    if (!reads_memory(builder, place, false) && !ir_find_expr(place, names_aggregate, ir_place_root(place)))
        return place;
    IrExpr *pinned = ir_dereference(builder->module, lower_pin(builder, lower_address(builder, place)));
    pinned->location = place->location;
    return pinned;
}

static bool may_trap(const IrExpr *expr)
{
    if (expr->kind != IR_BINARY || (expr->op != IR_DIVIDE && expr->op != IR_REMAINDER) || ir_is_floating(expr->type))
        return false;
    return expr->right->kind != IR_INTEGER || expr->right->integer == 0 || expr->right->integer == -1;
}

/* The interpreter refuses what a program would only find undefined, so for it nothing is harmless. */
bool lower_is_safe(const Builder *builder, const IrExpr *value)
{
    if (builder->unit->purpose == PURPOSE_EVALUATION)
        return ir_is_constant(value);
    if (value->kind == IR_VARIABLE)
        return is_private(builder, value->variable);
    if (value->kind == IR_ADDRESS)
        return value->left->kind == IR_VARIABLE ||
               (value->left->kind == IR_ELEMENT && value->left->left->kind == IR_VARIABLE &&
                ir_is_constant(value->left->right));
    if (value->kind == IR_DEREFERENCE || value->kind == IR_ELEMENT || may_trap(value) ||
        (value->kind == IR_PURE_BUILTIN && ir_builtin_class(value->builtin) == IR_CLASS_MATH))
        return false;
    ir_each_operand (operand, (IrExpr *)value)
        if (!lower_is_safe(builder, *operand))
            return false;
    return true;
}

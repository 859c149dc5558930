/* Assignments, compound assignments and increments. As C++17 requires, the right side is evaluated first. */
#include "lower/builder.h"

typedef struct {
    Place place;
    IrExpr *right;
} Operands;

static Operands lower_operands(Builder *builder, Expr *expr)
{
    IrExpr *right = lower_value(builder, expr->right);
    int mark = lower_mark(builder);
    Place place = lower_place(builder, expr->left);
    return (Operands){place, lower_preserve(builder, mark, right)};
}

static Place copy_place(Builder *builder, Place place)
{
    place.ir = lower_copy(builder, place.ir);
    return place;
}

static IrExpr *updated(Builder *builder, const Expr *expr, IrExpr *old, IrExpr *right)
{
    IrExpr *left = ir_convert(builder->module, lower_value_type(builder, expr->computed_in), old);
    IrExpr *result = lower_operate(builder, expr->op, expr->computed_in, left, right);
    return ir_convert(builder->module, lower_value_type(builder, expr->left->type), result);
}

Place lower_assignment(Builder *builder, Expr *expr, bool is_used)
{
    Operands operands = lower_operands(builder, expr);
    Place result = is_used ? copy_place(builder, operands.place) : operands.place;
    const Type *type = expr->left->type;
    int mark = lower_mark(builder);
    IrExpr *value = operands.right;
    if (expr->kind == EXPR_UPDATE)
        value = updated(builder, expr, lower_read(builder, copy_place(builder, operands.place), type), value);
    lower_write(builder, operands.place, type, value);
    if (is_used)
        lower_preserve_place(builder, mark, result.ir);
    return result;
}

IrExpr *lower_postfix(Builder *builder, Expr *expr)
{
    Operands operands = lower_operands(builder, expr);
    const Type *type = expr->left->type;
    IrExpr *old = lower_save(builder, lower_read(builder, copy_place(builder, operands.place), type));
    lower_write(builder, operands.place, type, updated(builder, expr, lower_copy(builder, old), operands.right));
    return old;
}

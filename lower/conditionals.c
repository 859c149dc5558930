/* The operators that evaluate only some of their operands. They stay expressions where evaluating all is harmless, as
 * in `i < n && j < m`, and otherwise become an `if` that sets a temporary. */
#include "lower/builder.h"

typedef struct {
    IrBlock statements;
    IrExpr *value;
} Arm;

static IrExpr *lower_any_arm(Builder *builder, Expr *expr, ArmLowering *lower_arm, void *context)
{
    if (expr->type->kind != TYPE_VOID)
        return lower_arm(builder, expr, context);
    lower_discard(builder, expr);
    return NULL;
}

static Arm lower_apart(Builder *builder, Expr *expr, ArmLowering *lower_arm, void *context)
{
    Arm arm = {0};
    Outside outside = lower_enter(builder, &arm.statements);
    arm.value = lower_any_arm(builder, expr, lower_arm, context);
    lower_exit(builder, outside);
    return arm;
}

static bool is_plain(const Builder *builder, Arm arm)
{
    return !arm.statements.count && arm.value && ir_is_scalar(arm.value->type) && lower_is_safe(builder, arm.value);
}

static IrBlock assigning(Builder *builder, Arm arm, const IrExpr *result)
{
    if (result && arm.value) {
        Outside outside = lower_enter(builder, &arm.statements);
        lower_assign(builder, lower_copy(builder, result), arm.value);
        lower_exit(builder, outside);
    }
    return arm.statements;
}

IrExpr *lower_conditional(Builder *builder, Expr *expr, IrType *type, ArmLowering *lower_arm, void *context)
{
    Location outer = lower_descend(builder, expr->location);
    IrExpr *condition = lower_value(builder, expr->condition), *result;
    if (condition->kind == IR_INTEGER) {
        result = lower_any_arm(builder, condition->integer ? expr->left : expr->right, lower_arm, context);
        if (type && !result)
            result = lower_temporary(builder, type);
    } else {
        Arm left = lower_apart(builder, expr->left, lower_arm, context);
        Arm right = lower_apart(builder, expr->right, lower_arm, context);
        if (type && is_plain(builder, left) && is_plain(builder, right)) {
            result = ir_select(builder->module, condition, lower_coerce(builder, type, left.value),
                               lower_coerce(builder, type, right.value));
        } else {
            result = type ? lower_temporary(builder, type) : NULL;
            IrStmt *branch = lower_if(builder, condition);
            branch->body = assigning(builder, left, result);
            branch->otherwise = assigning(builder, right, result);
        }
    }
    lower_ascend(builder, outer);
    return result;
}

IrExpr *lower_value_of_arm(Builder *builder, Expr *arm, void *context)
{
    (void)context;
    return lower_value(builder, arm);
}

IrExpr *lower_short_circuit(Builder *builder, Expr *expr)
{
    IrModule *module = builder->module;
    bool is_and = expr->kind == EXPR_AND;
    IrExpr *left = lower_value(builder, expr->left);
    if (left->kind == IR_INTEGER)
        return left->integer == is_and ? lower_value(builder, expr->right) : left;
    Arm right = lower_apart(builder, expr->right, lower_value_of_arm, NULL);
    if (is_plain(builder, right))
        return ir_binary(module, is_and ? IR_AND : IR_OR, left, right.value);

    IrExpr *result = lower_save(builder, left);
    IrExpr *so_far = lower_copy(builder, result);
    lower_if(builder, is_and ? so_far : ir_unary(module, IR_NOT, so_far))->body = assigning(builder, right, result);
    return result;
}

/* Constant folding and identities, one node at a time. Arithmetic that gives a NaN is left for run time, since the
 * sign of the result is the machine's. */
#include "ir/build.h"

#include <math.h>

static bool is_integer(const IrExpr *expr, int64_t value)
{
    return expr->kind == IR_INTEGER && expr->integer == value;
}

static bool is_all_ones(const IrExpr *expr)
{
    int bits = expr->type->kind == IR_BOOL ? 1 : (int)expr->type->size * 8;
    uint64_t ones = ~(uint64_t)0 >> (64 - bits);
    return expr->kind == IR_INTEGER && ((uint64_t)expr->integer & ones) == ones;
}

/* `constant` is either operand if the operator commutes, else the right one. */
static IrExpr *fold_identity(IrExpr *expr, IrExpr *other, IrExpr *constant)
{
    switch (expr->op) {
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_XOR:
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: return is_integer(constant, 0) ? other : expr;
    case IR_MULTIPLY: return is_integer(constant, 1) ? other : is_integer(constant, 0) ? constant : expr;
    case IR_DIVIDE: return is_integer(constant, 1) ? other : expr;
    case IR_AND: return is_all_ones(constant) ? other : is_integer(constant, 0) ? constant : expr;
    case IR_OR: return is_all_ones(constant) ? constant : is_integer(constant, 0) ? other : expr;
    default: return expr;
    }
}

static bool commutes(IrOperator op)
{
    return op == IR_ADD || op == IR_MULTIPLY || op == IR_AND || op == IR_OR || op == IR_XOR;
}

static IrExpr *fold_binary(IrModule *module, IrExpr *expr)
{
    IrExpr *left = expr->left, *right = expr->right;
    if (ir_is_constant(left) && ir_is_constant(right)) {
        IrNumber result;
        bool is_known = ir_number_binary(expr->op, left->type, ir_number_of(left), ir_number_of(right), &result);
        return is_known && !isnan(result.floating) ? ir_constant(module, expr->type, result) : expr;
    }
    if ((expr->op == IR_EQUAL || expr->op == IR_NOT_EQUAL) && is_integer(right, 0)) {
        IrExpr *tested = left->kind == IR_CONVERT ? left->left : left;
        if (tested->type->kind == IR_BOOL)
            return expr->op == IR_EQUAL ? ir_unary(module, IR_NOT, tested) : tested;
    }
    if (right->kind == IR_INTEGER)
        return fold_identity(expr, left, right);
    if (left->kind == IR_INTEGER && commutes(expr->op))
        return fold_identity(expr, right, left);
    return expr;
}

static IrExpr *fold_unary(IrModule *module, IrExpr *expr)
{
    static const IrOperator opposites[] = {
        [IR_EQUAL] = IR_NOT_EQUAL,    [IR_NOT_EQUAL] = IR_EQUAL,    [IR_LESS] = IR_GREATER_EQUAL,
        [IR_GREATER] = IR_LESS_EQUAL, [IR_LESS_EQUAL] = IR_GREATER, [IR_GREATER_EQUAL] = IR_LESS,
    };
    IrExpr *operand = expr->left;
    if (ir_is_constant(operand))
        return ir_constant(module, expr->type, ir_number_unary(expr->op, expr->type, ir_number_of(operand)));
    if (operand->kind == IR_UNARY && operand->op == expr->op)
        return operand->left;
    if (expr->op == IR_NOT && operand->kind == IR_BINARY && ir_is_comparison(operand->op) &&
        (!ir_is_floating(operand->left->type) || operand->op <= IR_NOT_EQUAL))
        return ir_binary(module, opposites[operand->op], operand->left, operand->right);
    return expr;
}

/* Whether converting to `outer` gives the same without the stop at `middle`. */
static bool can_skip(const IrType *outer, const IrType *middle, const IrType *inner)
{
    if (inner->kind == IR_BOOL)
        return middle->kind != IR_POINTER && outer->kind != IR_POINTER;
    if (inner->kind == IR_POINTER)
        return middle->kind == IR_POINTER;
    if (!ir_is_integer(inner) || !ir_is_integer(middle) || middle->kind == IR_BOOL || outer->kind == IR_POINTER)
        return false;
    bool keeps_value = middle->size > inner->size && (ir_is_signed(middle) || !ir_is_signed(inner));
    return keeps_value || (ir_is_integer(outer) && outer->kind != IR_BOOL && outer->size <= middle->size);
}

static IrExpr *fold_convert(IrModule *module, IrExpr *expr)
{
    IrExpr *operand = expr->left;
    if (operand->type == expr->type)
        return operand;
    IrNumber result;
    if (ir_is_constant(operand) && ir_number_convert(expr->type, operand->type, ir_number_of(operand), &result))
        return ir_constant(module, expr->type, result);
    if (operand->kind == IR_CONVERT && can_skip(expr->type, operand->type, operand->left->type))
        return ir_convert(module, expr->type, operand->left);
    return expr;
}

static IrExpr *fold_offset(IrModule *module, IrExpr *expr)
{
    if (is_integer(expr->right, 0))
        return expr->left;
    if (expr->left->kind != IR_ADDRESS || expr->left->left->kind != IR_ELEMENT)
        return expr;
    /* &a[0] + i is &a[i]. A pointer may walk on from a row or a member into the next, which a subscript may not. */
    IrExpr *array = expr->left->left->left, *first = expr->left->left->right, *index = expr->right;
    if (first->kind == IR_INTEGER && index->kind == IR_INTEGER) {
        uint64_t sum = (uint64_t)first->integer + (uint64_t)index->integer;
        if (array->type->length > 0 && sum < (uint64_t)array->type->length)
            return ir_address(module, ir_element(module, array, ir_integer(module, ir_type(module, IR_I64), sum)));
    }
    if (is_integer(first, 0) && array->kind == IR_VARIABLE)
        return ir_address(module, ir_element(module, array, index));
    return expr;
}

static IrExpr *fold_bit_cast(IrModule *module, IrExpr *expr, IrExpr *operand)
{
    if (operand->kind == IR_PURE_BUILTIN && operand->builtin == IR_BUILTIN_BIT_CAST &&
        operand->arguments.items[0]->type == expr->type)
        return operand->arguments.items[0];
    if (operand->kind == IR_INTEGER && ir_is_floating(expr->type)) {
        long double value = ir_floating_from_bits(expr->type, operand->integer);
        return isnan(value) ? expr : ir_floating(module, expr->type, value);
    }
    if (operand->kind == IR_FLOATING && ir_is_integer(expr->type))
        return ir_integer(module, expr->type, ir_floating_bits(operand));
    return expr;
}

IrExpr *ir_fold(IrModule *module, IrExpr *expr)
{
    switch (expr->kind) {
    case IR_DEREFERENCE:
        if (expr->left->kind != IR_ADDRESS)
            return expr;
        if (expr->location)
            expr->left->left->location = expr->location;
        return expr->left->left;
    case IR_ADDRESS: return expr->left->kind == IR_DEREFERENCE && !expr->left->is_unaligned ? expr->left->left : expr;
    case IR_OFFSET: return fold_offset(module, expr);
    case IR_UNARY: return fold_unary(module, expr);
    case IR_BINARY: return fold_binary(module, expr);
    case IR_CONVERT: return fold_convert(module, expr);
    case IR_SELECT:
        if (expr->condition->kind != IR_INTEGER)
            return expr;
        return expr->condition->integer ? expr->left : expr->right;
    case IR_PURE_BUILTIN:
        return expr->builtin == IR_BUILTIN_BIT_CAST ? fold_bit_cast(module, expr, expr->arguments.items[0]) : expr;
    default: return expr;
    }
}

typedef union {
    float narrow;
    double wide;
    uint32_t narrow_bits;
    uint64_t wide_bits;
} FloatingBits;

uint64_t ir_floating_bits(const IrExpr *constant)
{
    long double value = isnan(constant->floating) ? copysignl(NAN, constant->floating) : constant->floating;
    if (constant->type->kind == IR_F32)
        return (FloatingBits){.narrow = (float)value}.narrow_bits;
    return (FloatingBits){.wide = (double)value}.wide_bits;
}

long double ir_floating_from_bits(const IrType *type, uint64_t bits)
{
    if (type->kind == IR_F32)
        return (FloatingBits){.narrow_bits = (uint32_t)bits}.narrow;
    return (FloatingBits){.wide_bits = bits}.wide;
}

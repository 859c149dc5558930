/* Pointers to members. One to data is an offset. One to a function is a pair: the function, or one more than its offset
 * in the vtable, and the bytes to add to `this`. */
#include "lower/builder.h"

enum { FUNCTION, ADJUSTMENT };

/* The ABI tells a vtable offset by its lowest bit, but tcc does not align functions; none of them lies as low as this.
 * A GPU's may, and are aligned. */
enum { VTABLE_OFFSET_LIMIT = 1 << 16, WORD = sizeof(void *) };

static IrExpr *part(Builder *builder, const IrExpr *pair, int which)
{
    return ir_member(builder->module, lower_copy(builder, pair), which);
}

static IrExpr *make_pair(Builder *builder, const Type *type, IrExpr *function, IrExpr *adjustment)
{
    IrExpr *pair = lower_temporary(builder, lower_type(builder->unit, type));
    lower_assign(builder, part(builder, pair, FUNCTION), function);
    lower_assign(builder, part(builder, pair, ADJUSTMENT), adjustment);
    return pair;
}

/* Of `base` within `derived`, or -1 if it is no base. */
static int64_t offset_within(const Class *derived, const Class *base)
{
    int64_t offset = 0;
    for (; derived && derived != base; derived = derived->base)
        offset += derived->base_offset;
    return derived ? offset : -1;
}

static int64_t distance(const Class *to, const Class *from)
{
    int64_t down = offset_within(to, from), up = offset_within(from, to);
    return down >= 0 ? down : up >= 0 ? -up : 0;
}

IrExpr *lower_member_pointer(Builder *builder, Expr *expr)
{
    const Class *owner = expr->type->owner->record;
    bool is_null = expr->kind != EXPR_MEMBER_POINTER;
    if (expr->type->target->kind != TYPE_FUNCTION)
        return lower_long(builder,
                          is_null ? -1 : expr->field->offset + distance(owner, (Class *)expr->field->entity.parent));
    if (is_null)
        return make_pair(builder, expr->type, lower_long(builder, 0), lower_long(builder, 0));
    Function *function = expr->function;
    IrExpr *target = function->vtable_slot >= 0 ? lower_long(builder, lower_vtable_index(function) * WORD + 1)
                                                : lower_function_address(builder, function);
    return make_pair(builder, expr->type, target,
                     lower_long(builder, distance(owner, (Class *)function->entity.parent)));
}

IrExpr *lower_convert_member_pointer(Builder *builder, const Type *to, const Type *from, IrExpr *value)
{
    IrModule *module = builder->module;
    if (from->kind != TYPE_MEMBER_POINTER)
        return lower_member_pointer(builder, &(Expr){.kind = EXPR_ZERO, .type = (Type *)to});
    int64_t bytes = distance(to->owner->record, from->owner->record);
    if (!bytes)
        return value;
    value = lower_pin(builder, value);
    if (value->type->kind == IR_RECORD)
        return make_pair(builder, to, part(builder, value, FUNCTION),
                         ir_binary(module, IR_ADD, part(builder, value, ADJUSTMENT), lower_long(builder, bytes)));
    return ir_select(module, lower_test_member_pointer(builder, lower_copy(builder, value)),
                     ir_binary(module, IR_ADD, value, lower_long(builder, bytes)), lower_long(builder, -1));
}

IrExpr *lower_test_member_pointer(Builder *builder, IrExpr *value)
{
    IrModule *module = builder->module;
    if (value->type->kind == IR_RECORD)
        return ir_convert(module, ir_type(module, IR_BOOL), part(builder, value, FUNCTION));
    return ir_binary(module, IR_NOT_EQUAL, value, lower_long(builder, -1));
}

IrExpr *lower_method_pointers_equal(Builder *builder, IrExpr *left, IrExpr *right)
{
    IrModule *module = builder->module;
    IrExpr *is_null = ir_unary(module, IR_NOT, lower_test_member_pointer(builder, left));
    IrExpr *same_this = ir_binary(module, IR_EQUAL, part(builder, left, ADJUSTMENT), part(builder, right, ADJUSTMENT));
    return ir_binary(module, IR_AND,
                     ir_binary(module, IR_EQUAL, part(builder, left, FUNCTION), part(builder, right, FUNCTION)),
                     ir_binary(module, IR_OR, is_null, same_this));
}

IrExpr *lower_select_method(Builder *builder, IrExpr *pair, IrExpr **object)
{
    IrModule *module = builder->module;
    IrType *u64 = ir_type(module, IR_U64), *bytes = ir_type_pointer(module, ir_type(module, IR_I8));
    *object =
        lower_pin(builder, ir_offset(module, ir_convert(module, bytes, *object), part(builder, pair, ADJUSTMENT)));
    IrExpr *target = lower_save(builder, part(builder, pair, FUNCTION));

    IrExpr *offset = ir_convert(module, u64, lower_copy(builder, target));
    IrExpr *is_small = ir_binary(module, IR_LESS, offset, ir_integer(module, u64, VTABLE_OFFSET_LIMIT));
    IrExpr *is_odd = ir_convert(module, is_small->type,
                                ir_binary(module, IR_AND, lower_copy(builder, offset), ir_integer(module, u64, 1)));
    IrStmt *test = lower_if(builder, ir_select(module, is_small, is_odd, ir_bool(module, false)));
    IrExpr *index = ir_binary(module, IR_DIVIDE, lower_copy(builder, offset), ir_integer(module, u64, WORD));
    Outside outside = lower_enter(builder, &test->body);
    lower_assign(builder, lower_copy(builder, target),
                 lower_virtual_function(builder, lower_copy(builder, *object), index));
    lower_exit(builder, outside);
    return target;
}

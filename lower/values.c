/* Prvalues as values, and expressions whose value nobody wants. */
#include "lower/builder.h"

IrType *lower_value_type(Builder *builder, const Type *type)
{
    if (type->kind == TYPE_LONG_DOUBLE && builder->side == SIDE_DEVICE)
        return ir_type(builder->module, IR_F64);
    return lower_type(builder->unit, type);
}

IrExpr *lower_index(IrExpr *index)
{
    bool only_widens = index->kind == IR_CONVERT && index->type->size == 8 && ir_is_integer(index->left->type) &&
                       index->left->type->kind != IR_BOOL;
    return only_widens ? index->left : index;
}

static IrExpr *pointer_arithmetic(Builder *builder, Operator op, IrExpr *pointer, IrExpr *right)
{
    IrModule *module = builder->module;
    IrType *i64 = ir_type(module, IR_I64), *type = pointer->type;
    /* As in GNU C, void and functions take one byte. */
    if (type->target->kind == IR_VOID || type->target->kind == IR_FUNCTION)
        pointer = ir_convert(module, ir_type_pointer(module, ir_type(module, IR_I8)), pointer);
    if (right->type->kind == IR_POINTER) {
        int64_t size = pointer->type->target->size;
        IrExpr *bytes =
            ir_binary(module, IR_SUBTRACT, ir_convert(module, i64, pointer), ir_convert(module, i64, right));
        return ir_binary(module, IR_DIVIDE, bytes, lower_long(builder, size ? size : 1));
    }
    IrExpr *index = op == OP_ADD ? lower_index(right) : ir_unary(module, IR_NEGATE, ir_convert(module, i64, right));
    return ir_convert(module, type, ir_offset(module, pointer, index));
}

/* Scoped enumerations and bools reach operators without being promoted. */
static IrExpr *widened(Builder *builder, IrExpr *operand)
{
    return operand->type->size < 4 ? ir_convert(builder->module, ir_type(builder->module, IR_I32), operand) : operand;
}

_Static_assert((int)OP_ADD == IR_ADD && (int)OP_EQUAL == IR_EQUAL && (int)OP_NOT == IR_NOT,
               "the tree and the IR list their operators in one order");

IrExpr *lower_operate(Builder *builder, Operator op, const Type *left_type, IrExpr *left, IrExpr *right)
{
    IrModule *module = builder->module;
    if (left->type->kind == IR_RECORD) {
        IrExpr *are_equal = lower_method_pointers_equal(builder, left, right);
        return op == OP_EQUAL ? are_equal : ir_unary(module, IR_NOT, are_equal);
    }
    if (left_type->kind == TYPE_POINTER && op <= OP_SUBTRACT)
        return pointer_arithmetic(builder, op, left, right);
    left = widened(builder, left);
    bool is_shift = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    right = is_shift ? widened(builder, right) : lower_coerce(builder, left->type, right);
    return ir_binary(module, (IrOperator)op, left, right);
}

/* In `total + next()` either operand may come first. Where they can change places, g++ reads a variable last. */
static bool reads_left_last(const Builder *builder, const Expr *expr)
{
    bool can_swap = expr->op != OP_SUBTRACT && expr->op != OP_DIVIDE && expr->op != OP_REMAINDER &&
                    expr->op != OP_SHIFT_LEFT && expr->op != OP_SHIFT_RIGHT && expr->type->kind != TYPE_POINTER;
    const Expr *read = expr->left->kind == EXPR_CAST && expr->left->cast == CAST_LOAD ? expr->left->left : NULL;
    return can_swap && builder->side == SIDE_HOST && read && read->kind == EXPR_VARIABLE &&
           !lower_is_reference(read->variable->type);
}

static IrExpr *binary(Builder *builder, Expr *expr)
{
    IrExpr *left = lower_value(builder, expr->left);
    int mark = lower_mark(builder);
    IrExpr *right = lower_value(builder, expr->right);
    left = reads_left_last(builder, expr) ? left : lower_preserve(builder, mark, left);
    return lower_operate(builder, expr->op, expr->left->type, left, right);
}

/* A null pointer stays null. */
static IrExpr *move_pointer(Builder *builder, IrExpr *pointer, int64_t bytes)
{
    IrModule *module = builder->module;
    if (!bytes)
        return pointer;
    IrType *type = ir_type_pointer(module, ir_type(module, IR_I8));
    pointer = ir_convert(module, type, lower_pin(builder, pointer));
    IrExpr *moved = lower_save(builder, lower_copy(builder, pointer));
    IrStmt *test = lower_if(builder, ir_convert(module, ir_type(module, IR_BOOL), lower_copy(builder, pointer)));
    Outside outside = lower_enter(builder, &test->body);
    lower_assign(builder, lower_copy(builder, moved), ir_offset(module, pointer, lower_long(builder, bytes)));
    lower_exit(builder, outside);
    return moved;
}

static IrExpr *cast(Builder *builder, Expr *expr)
{
    const Type *from = expr->left->type;
    switch (expr->cast) {
    case CAST_LOAD: return lower_load(builder, expr->left);
    case CAST_DECAY:
        return lower_address(builder,
                             ir_element(builder->module, lower_place(builder, expr->left).ir, lower_long(builder, 0)));
    case CAST_TO_BASE:
        return move_pointer(builder, lower_value(builder, expr->left), from->target->record->base_offset);
    case CAST_TO_DERIVED:
        return move_pointer(builder, lower_value(builder, expr->left), -expr->type->target->record->base_offset);
    case CAST_DISCARD: lower_discard(builder, expr->left); return NULL;
    case CAST_ARITHMETIC:
    case CAST_BITS:
    case CAST_REINTERPRET: break;
    }
    IrExpr *value = lower_value(builder, expr->left);
    if (expr->type->kind == TYPE_MEMBER_POINTER)
        return lower_convert_member_pointer(builder, expr->type, from, value);
    return from->kind == TYPE_MEMBER_POINTER ? lower_test_member_pointer(builder, value) : value;
}

static IrExpr *variable_argument(Builder *builder, Expr *expr, IrType *type)
{
    if (builder->side == SIDE_DEVICE)
        lower_refuse(builder, "functions with a variable number of arguments are not supported in device code");
    IrBuiltin builtin = expr->kind == EXPR_VA_START ? IR_BUILTIN_VA_START : IR_BUILTIN_VA_ARG;
    IrExpr *list = ir_convert(builder->module, lower_void_pointer(builder->unit), lower_value(builder, expr->left));
    return lower_invoke_builtin(builder, builtin, type, LOWER_LIST(builder, list));
}

/* What can only initialise an object gets one. */
static IrExpr *through_temporary(Builder *builder, Expr *expr, IrType *type)
{
    IrExpr *object = lower_temporary(builder, type);
    lower_into(builder, lower_whole(lower_copy(builder, object)), expr);
    return object;
}

static IrExpr *this_pointer(Builder *builder)
{
    if (builder->self)
        return lower_address(builder, lower_copy(builder, builder->self));
    lower_refuse(builder, "'this' is not known here");
    return ir_zero(builder->module, lower_void_pointer(builder->unit));
}

static IrExpr *compute(Builder *builder, Expr *expr, IrType *type)
{
    IrModule *module = builder->module;
    bool is_void = type->kind == IR_VOID, is_member_pointer = expr->type->kind == TYPE_MEMBER_POINTER;
    switch (expr->kind) {
    case EXPR_INTEGER:
        return is_member_pointer ? lower_member_pointer(builder, expr) : ir_integer(module, type, expr->integer);
    case EXPR_FLOATING: return ir_floating(module, type, expr->floating);
    case EXPR_THIS: return this_pointer(builder);
    case EXPR_ADDRESS: return lower_reference(builder, expr->left);
    case EXPR_UNARY: return ir_unary(module, (IrOperator)expr->op, lower_value(builder, expr->left));
    case EXPR_BINARY: return binary(builder, expr);
    case EXPR_AND:
    case EXPR_OR: return lower_short_circuit(builder, expr);
    case EXPR_CONDITIONAL:
        if (is_void || ir_is_scalar(type))
            return lower_conditional(builder, expr, is_void ? NULL : type, lower_value_of_arm, NULL);
        return through_temporary(builder, expr, type);
    case EXPR_COMMA: lower_discard(builder, expr->left); return lower_value(builder, expr->right);
    case EXPR_UPDATE: return lower_postfix(builder, expr);
    case EXPR_CAST: return cast(builder, expr);
    case EXPR_CALL:
        if (lower_returns_in_place(expr->type))
            return through_temporary(builder, expr, type);
        return lower_call(builder, expr, NULL);
    case EXPR_ZERO:
        if (is_void)
            return NULL;
        if (is_member_pointer)
            return lower_member_pointer(builder, expr);
        return ir_is_scalar(type) ? ir_zero(module, type) : through_temporary(builder, expr, type);
    case EXPR_STRING:
    case EXPR_CONSTRUCT:
    case EXPR_AGGREGATE:
    case EXPR_UNINITIALISED:
    case EXPR_EACH_ELEMENT: return through_temporary(builder, expr, type);
    case EXPR_FIELD_DEFAULT: return lower_value(builder, expr->left);
    case EXPR_MEMBER_POINTER: return lower_member_pointer(builder, expr);
    case EXPR_NEW: return lower_new(builder, expr);
    case EXPR_DELETE: lower_delete(builder, expr); return NULL;
    case EXPR_LAUNCH: lower_launch(builder, expr); return NULL;
    case EXPR_BLOCK:
        if (!is_void)
            return through_temporary(builder, expr, type);
        lower_block_expression(builder, expr, NULL);
        return NULL;
    case EXPR_VA_START:
    case EXPR_VA_ARG: return variable_argument(builder, expr, type);
    case EXPR_UNSUPPORTED:
        lower_refuse(builder, "%s", expr->bytes);
        return is_void ? NULL : lower_temporary(builder, type);
    default: lower_abandon(builder->unit);
    }
}

IrExpr *lower_value(Builder *builder, Expr *expr)
{
    Location outer = lower_descend(builder, expr->location);
    IrType *type = lower_value_type(builder, expr->type);
    IrExpr *value = expr->category == VALUE_PRVALUE ? compute(builder, expr, type) : lower_load(builder, expr);
    if (type->kind != IR_VOID && !value)
        lower_abandon(builder->unit);
    value = type->kind == IR_VOID ? NULL : lower_coerce(builder, type, value);
    lower_ascend(builder, outer);
    return value;
}

static IrExpr *discard_arm(Builder *builder, Expr *arm, void *context)
{
    (void)context;
    lower_discard(builder, arm);
    return NULL;
}

/* The temporary that took the result of the last call is not needed after all. */
static void drop_result(Builder *builder, const IrExpr *result)
{
    IrStmt *last = builder->block->count ? vector_last(*builder->block) : NULL;
    IrVariableList *locals = &builder->function->locals;
    if (result && last && last->kind == IR_CALL && last->place && last->place->variable == result->variable &&
        vector_last(*locals) == result->variable) {
        last->place = NULL;
        locals->count--;
    }
}

/* All that "(void)name;" does is to make a template's static variable exist, so that its initialiser runs. */
static void mention(Builder *builder, Variable *variable)
{
    if (builder->side == SIDE_DEVICE || variable->storage != STORAGE_STATIC || lower_is_local(variable) ||
        lower_is_device_variable(variable) || !(variable->is_inline || variable->entity.origin))
        return;
    sema_define_variable(lower_sema(builder->unit, SIDE_HOST), variable, builder->location);
    if (variable->initialiser)
        lower_global(builder->unit, variable, SIDE_HOST, lower_use(builder));
}

void lower_discard(Builder *builder, Expr *expr)
{
    Location outer = lower_descend(builder, expr->location);
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE) {
        lower_assignment(builder, expr, false);
    } else if (expr->kind == EXPR_COMMA) {
        lower_discard(builder, expr->left);
        lower_discard(builder, expr->right);
    } else if (expr->kind == EXPR_CONDITIONAL) {
        lower_conditional(builder, expr, NULL, discard_arm, NULL);
    } else if (expr->kind == EXPR_CALL && (expr->category != VALUE_PRVALUE || !lower_returns_in_place(expr->type))) {
        drop_result(builder, lower_call(builder, expr, NULL));
    } else if (expr->kind == EXPR_VARIABLE) {
        mention(builder, expr->variable);
    } else if (expr->kind == EXPR_FUNCTION) {
        /* "(void)name;" is allowed on either side. */
    } else if (expr->category != VALUE_PRVALUE || lower_needs_destruction(expr->type)) {
        lower_place(builder, expr);
    } else {
        lower_value(builder, expr);
    }
    lower_ascend(builder, outer);
}

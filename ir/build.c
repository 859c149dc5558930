/* Constructors for functions, variables, expressions and statements. */
#include "ir/build.h"

IrFunction *ir_function_create(IrModule *module, const char *name, const char *symbol, IrType *type, IrSide side)
{
    Arena *arena = ir_arena(module);
    IrFunction *function = ARENA_MAKE(arena, IrFunction, .name = name, .symbol = symbol, .type = type, .side = side);
    vector_push(arena, &module->functions, function);
    return function;
}

static IrVariable *add_variable(IrModule *module, IrVariableList *list, const char *name, IrType *type,
                                IrStorage storage)
{
    IrVariable *variable = ARENA_MAKE(ir_arena(module), IrVariable, .name = name, .type = type, .storage = storage,
                                      .alignment = type->alignment);
    vector_push(ir_arena(module), list, variable);
    return variable;
}

IrVariable *ir_global_create(IrModule *module, const char *name, const char *symbol, IrType *type, IrStorage storage)
{
    IrVariable *variable = add_variable(module, &module->variables, name, type, storage);
    variable->symbol = symbol;
    return variable;
}

IrVariable *ir_parameter_create(IrModule *module, IrFunction *function, const char *name, IrType *type)
{
    return add_variable(module, &function->parameters, name, type, IR_PARAMETER);
}

IrVariable *ir_local_create(IrModule *module, IrFunction *function, const char *name, IrType *type)
{
    return add_variable(module, &function->locals, name, type, IR_LOCAL);
}

static IrExpr *make(IrModule *module, IrExprKind kind, IrType *type, IrExpr *left, IrExpr *right)
{
    IrExpr *expr = ARENA_NEW(ir_arena(module), IrExpr);
    expr->kind = kind;
    expr->type = type;
    expr->left = left;
    expr->right = right;
    return expr;
}

IrExpr *ir_constant(IrModule *module, IrType *type, IrNumber number)
{
    IrExpr *expr = make(module, ir_is_floating(type) ? IR_FLOATING : IR_INTEGER, type, NULL, NULL);
    number = ir_number_fit(type, number);
    expr->integer = number.integer;
    expr->floating = number.floating;
    return expr;
}

IrExpr *ir_integer(IrModule *module, IrType *type, int64_t value)
{
    return ir_constant(module, type, (IrNumber){.integer = value});
}

IrExpr *ir_bool(IrModule *module, bool value)
{
    return ir_integer(module, ir_type(module, IR_BOOL), value);
}

IrExpr *ir_floating(IrModule *module, IrType *type, long double value)
{
    return ir_constant(module, type, (IrNumber){.floating = value});
}

IrExpr *ir_zero(IrModule *module, IrType *type)
{
    return ir_constant(module, type, (IrNumber){0});
}

IrExpr *ir_variable(IrModule *module, IrVariable *variable)
{
    IrExpr *expr = make(module, IR_VARIABLE, variable->type, NULL, NULL);
    expr->variable = variable;
    return expr;
}

IrExpr *ir_dereference(IrModule *module, IrExpr *pointer)
{
    return ir_fold(module, make(module, IR_DEREFERENCE, pointer->type->target, pointer, NULL));
}

IrExpr *ir_member(IrModule *module, IrExpr *record, int field)
{
    IrExpr *expr = make(module, IR_MEMBER, record->type->fields.items[field].type, record, NULL);
    expr->field = field;
    return expr;
}

IrExpr *ir_element(IrModule *module, IrExpr *array, IrExpr *index)
{
    return make(module, IR_ELEMENT, array->type->target, array, index);
}

IrExpr *ir_address(IrModule *module, IrExpr *place)
{
    return ir_fold(module, make(module, IR_ADDRESS, ir_type_pointer(module, place->type), place, NULL));
}

IrExpr *ir_function_address(IrModule *module, IrFunction *function)
{
    IrExpr *expr = make(module, IR_FUNCTION_ADDRESS, ir_type_pointer(module, function->type), NULL, NULL);
    expr->function = function;
    return expr;
}

IrExpr *ir_offset(IrModule *module, IrExpr *pointer, IrExpr *index)
{
    return ir_fold(module, make(module, IR_OFFSET, pointer->type, pointer, index));
}

IrExpr *ir_unary(IrModule *module, IrOperator op, IrExpr *operand)
{
    IrExpr *expr = make(module, IR_UNARY, operand->type, operand, NULL);
    expr->op = op;
    return ir_fold(module, expr);
}

IrExpr *ir_binary(IrModule *module, IrOperator op, IrExpr *left, IrExpr *right)
{
    IrExpr *expr = make(module, IR_BINARY, ir_is_comparison(op) ? ir_type(module, IR_BOOL) : left->type, left, right);
    expr->op = op;
    return ir_fold(module, expr);
}

IrExpr *ir_convert(IrModule *module, IrType *type, IrExpr *operand)
{
    if (type == operand->type)
        return operand;
    return ir_fold(module, make(module, IR_CONVERT, type, operand, NULL));
}

IrExpr *ir_select(IrModule *module, IrExpr *condition, IrExpr *left, IrExpr *right)
{
    IrExpr *expr = make(module, IR_SELECT, left->type, left, right);
    expr->condition = condition;
    return ir_fold(module, expr);
}

IrExpr *ir_pure_builtin(IrModule *module, IrBuiltin builtin, IrType *type, IrExprList arguments)
{
    IrExpr *expr = make(module, IR_PURE_BUILTIN, type, NULL, NULL);
    expr->builtin = builtin;
    expr->arguments = arguments;
    return ir_fold(module, expr);
}

IrExpr *ir_place_root(const IrExpr *place)
{
    while (place->kind == IR_MEMBER || place->kind == IR_ELEMENT)
        place = place->left;
    return (IrExpr *)place;
}

IrVariable *ir_place_variable(const IrExpr *place)
{
    const IrExpr *root = ir_place_root(place);
    return root->kind == IR_VARIABLE ? root->variable : NULL;
}

static bool is_same_floating(long double left, long double right)
{
    return !__builtin_signbit(left) == !__builtin_signbit(right) &&
           (left == right || (__builtin_isnan(left) && __builtin_isnan(right)));
}

bool ir_expr_equal(const IrExpr *left, const IrExpr *right)
{
    if (!left || !right)
        return left == right;
    if (left->kind != right->kind || left->type != right->type || left->op != right->op ||
        left->builtin != right->builtin || left->field != right->field || left->variable != right->variable ||
        left->function != right->function || left->integer != right->integer ||
        !is_same_floating(left->floating, right->floating) || left->arguments.count != right->arguments.count)
        return false;
    for (int i = 0; i < left->arguments.count; i++)
        if (!ir_expr_equal(left->arguments.items[i], right->arguments.items[i]))
            return false;
    return ir_expr_equal(left->condition, right->condition) && ir_expr_equal(left->left, right->left) &&
           ir_expr_equal(left->right, right->right);
}

IrStmt *ir_stmt(IrModule *module, IrStmtKind kind, IrPosition position)
{
    IrStmt *stmt = ARENA_NEW(ir_arena(module), IrStmt);
    stmt->kind = kind;
    stmt->position = position;
    return stmt;
}

IrStmt *ir_assign(IrModule *module, IrPosition position, IrExpr *place, IrExpr *value)
{
    IrStmt *stmt = ir_stmt(module, IR_ASSIGN, position);
    stmt->place = place;
    stmt->value = value;
    return stmt;
}

IrStmt *ir_if(IrModule *module, IrPosition position, IrExpr *condition)
{
    IrStmt *stmt = ir_stmt(module, IR_IF, position);
    stmt->value = condition;
    return stmt;
}

IrStmt *ir_leave(IrModule *module, IrPosition position, IrStmt *target)
{
    IrStmt *stmt = ir_stmt(module, IR_LEAVE, position);
    stmt->target = target;
    return stmt;
}

IrStmt *ir_append(IrModule *module, IrBlock *block, IrStmt *stmt)
{
    vector_push(ir_arena(module), block, stmt);
    return stmt;
}

void ir_append_all(IrModule *module, IrBlock *block, IrBlock more)
{
    vector_each (stmt, more)
        ir_append(module, block, *stmt);
}

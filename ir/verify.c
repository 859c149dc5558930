/* Checks the rules that ir.h states: types agree, variables and jump targets are in reach, and nodes are not shared. */
#include "ir/build.h"
#include "ir/builtin.h"
#include "ir/inspect.h"
#include "ir/walk.h"

typedef struct {
    Arena *arena;
    IrFunction *function;
    Map known; /* the function's variables and labels */
    Map seen;  /* nodes */
    Map open;  /* the statements around the current one */
    const IrStmt *stmt, *culprit;
    const char *problem;
} Verifier;

static bool require(Verifier *verifier, bool holds, const char *problem)
{
    if (!holds && !verifier->problem) {
        verifier->problem = problem;
        verifier->culprit = verifier->stmt;
    }
    return holds;
}

static bool is_first_visit(Verifier *verifier, void *node)
{
    bool is_new = !map_get(&verifier->seen, node);
    map_put(verifier->arena, &verifier->seen, node, node);
    return require(verifier, is_new, "a node has two parents");
}

static bool is_arithmetic_operand(const IrType *type)
{
    return type->kind == IR_BOOL || (type->kind >= IR_I32 && type->kind <= IR_LONG_DOUBLE);
}

static bool binary_is_typed(const IrExpr *expr)
{
    const IrType *left = expr->left->type, *right = expr->right->type;
    if (ir_is_comparison(expr->op))
        return left == right && ir_is_scalar(left) && expr->type->kind == IR_BOOL;
    if (expr->op > IR_GREATER_EQUAL || expr->type != left || !is_arithmetic_operand(left))
        return false;
    if (expr->op == IR_SHIFT_LEFT || expr->op == IR_SHIFT_RIGHT)
        return ir_is_integer(left) && ir_is_integer(right);
    return left == right && (expr->op <= IR_DIVIDE || ir_is_integer(left));
}

static bool is_typed(const IrExpr *expr)
{
    const IrType *type = expr->type, *left = expr->left ? expr->left->type : NULL;
    switch (expr->kind) {
    case IR_INTEGER: return ir_is_integer(type) || type->kind == IR_POINTER;
    case IR_FLOATING: return ir_is_floating(type);
    case IR_VARIABLE: return type == expr->variable->type;
    case IR_DEREFERENCE: return left && left->kind == IR_POINTER && left->target == type;
    case IR_MEMBER:
        return left && ir_is_place(expr->left) && expr->field < left->fields.count &&
               left->fields.items[expr->field].type == type;
    case IR_ELEMENT:
        return left && ir_is_place(expr->left) && left->kind == IR_ARRAY && left->target == type &&
               ir_is_integer(expr->right->type);
    case IR_ADDRESS: return left && ir_is_place(expr->left) && type->kind == IR_POINTER && type->target == left;
    case IR_FUNCTION_ADDRESS: return type->kind == IR_POINTER;
    case IR_OFFSET: return type->kind == IR_POINTER && type == left && ir_is_integer(expr->right->type);
    case IR_UNARY: return (expr->op == IR_NOT) == (type->kind == IR_BOOL) && expr->op >= IR_NEGATE && type == left;
    case IR_BINARY: return left && binary_is_typed(expr);
    case IR_CONVERT: return left && ir_is_scalar(type) && ir_is_scalar(left);
    case IR_SELECT: return expr->condition->type->kind == IR_BOOL && type == left && type == expr->right->type;
    case IR_PURE_BUILTIN: return ir_builtin_is_pure(expr->builtin);
    }
    return false;
}

static void verify_expr(IrExpr *expr, void *context)
{
    Verifier *verifier = context;
    is_first_visit(verifier, expr);
    require(verifier, is_typed(expr), "an expression does not suit its operands");
    if (expr->kind == IR_VARIABLE && (ir_is_automatic(expr->variable) || expr->variable->storage >= IR_PER_BLOCK))
        require(verifier, map_get(&verifier->known, expr->variable), "a variable is not the function's own");
}

static void verify_arguments(Verifier *verifier, const IrStmt *stmt, int first)
{
    const IrType *type = stmt->function ? stmt->function->type : stmt->value ? stmt->value->type->target : NULL;
    if (!type || type->kind != IR_FUNCTION) {
        require(verifier, false, "what is called is not a function");
        return;
    }
    int count = stmt->arguments.count - first;
    if (!require(verifier, count == type->parameters.count || (type->is_variadic && count > type->parameters.count),
                 "a call has the wrong number of arguments"))
        return;
    for (int i = 0; i < type->parameters.count; i++)
        require(verifier, stmt->arguments.items[first + i]->type == type->parameters.items[i],
                "an argument has the wrong type");
    require(verifier, !stmt->place || stmt->place->type == type->target, "a call's result has the wrong type");
}

static void verify_own_fields(Verifier *verifier, const IrStmt *stmt)
{
    const IrExpr *place = stmt->place, *value = stmt->value;
    require(verifier, !place || ir_is_place(place), "what is written is not a place");
    switch (stmt->kind) {
    case IR_ASSIGN: require(verifier, place && value && place->type == value->type, "an assignment mixes types"); break;
    case IR_ZERO: require(verifier, place, "nothing is zeroed"); break;
    case IR_DECLARE: require(verifier, place && place->kind == IR_VARIABLE, "what is declared is no variable"); break;
    case IR_CALL:
        if (stmt->builtin)
            require(verifier, !ir_builtin_is_pure(stmt->builtin), "a pure built-in is called");
        else
            verify_arguments(verifier, stmt, 0);
        break;
    case IR_LAUNCH: verify_arguments(verifier, stmt, IR_LAUNCH_ARGUMENTS); break;
    case IR_IF: require(verifier, value && value->type->kind == IR_BOOL, "a condition is not a bool"); break;
    case IR_SWITCH: require(verifier, value && ir_is_integer(value->type), "a switch is not on an integer"); break;
    case IR_LEAVE:
        require(verifier, stmt->target && map_get(&verifier->open, stmt->target), "a leave is outside its target");
        break;
    case IR_RETURN:
        require(verifier, !value || value->type == verifier->function->type->target, "a result has the wrong type");
        break;
    case IR_GOTO:
        require(verifier, stmt->target && map_get(&verifier->known, stmt->target), "a goto has no label");
        break;
    case IR_LOOP:
    case IR_SCOPE:
    case IR_LABEL:
    case IR_THREADS: break;
    }
}

static void verify_block(Verifier *verifier, IrBlock block)
{
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        verifier->stmt = stmt;
        if (!is_first_visit(verifier, stmt))
            return;
        ir_each_expr (expr, stmt)
            ir_visit_expr(*expr, verify_expr, verifier);
        verify_own_fields(verifier, stmt);

        Map outside = verifier->open;
        if (stmt->kind == IR_THREADS)
            verifier->open = (Map){0};
        bool is_target = stmt->kind == IR_SCOPE || stmt->kind == IR_LOOP || stmt->kind == IR_SWITCH;
        if (is_target)
            map_put(verifier->arena, &verifier->open, stmt, stmt);
        ir_each_block (nested, stmt)
            verify_block(verifier, *nested);
        if (is_target)
            map_put(verifier->arena, &verifier->open, stmt, NULL);
        if (stmt->kind == IR_THREADS)
            verifier->open = outside;
    }
}

static void note_label(IrStmt *stmt, void *context)
{
    Verifier *verifier = context;
    if (stmt->kind == IR_LABEL)
        map_put(verifier->arena, &verifier->known, stmt, stmt);
}

const char *ir_verify_function(IrModule *module, IrFunction *function)
{
    Verifier verifier = {.arena = ir_arena(module), .function = function};
    vector_each (parameter, function->parameters)
        map_put(verifier.arena, &verifier.known, *parameter, *parameter);
    vector_each (local, function->locals)
        map_put(verifier.arena, &verifier.known, *local, *local);
    ir_visit_stmts(function->body, note_label, &verifier);
    verify_block(&verifier, function->body);
    if (!verifier.problem)
        return NULL;

    Text message = {.arena = verifier.arena};
    text_format(&message, "%s, in '%s'", verifier.problem, function->name);
    Location location = verifier.culprit->position.location;
    if (location) {
        Position position = source_position(module->compilation, location);
        text_format(&message, " at %s:%d", position.file, position.line);
    }
    text_add(&message, ": ");
    ir_dump_head(&message, (IrStmt *)verifier.culprit);
    return text_string(&message);
}

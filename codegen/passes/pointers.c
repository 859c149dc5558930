/* Sees through the pointers that references and `this` leave behind. A pointer that is assigned once stands for its
 * value everywhere, provided that the indices in that value are saved at the same time:
 *
 *     p = &a[i]; i++; *p = 0;     t = i; i++; a[t] = 0;
 *
 * A copy of an object that never changes is replaced in the same way. */
#include "codegen/definitions.h"
#include "codegen/passes.h"
#include "codegen/query.h"
#include "ir/build.h"

enum { LARGEST_ADDRESS = 24 };

typedef struct {
    IrModule *module;
    IrFunction *function;
    Definitions definitions;
    Map values; /* IrVariable -> what stands for it */
    const IrExpr *written;
    bool has_changed;
} Forwarder;

static bool points_into_variable(const IrExpr *pointer)
{
    switch (pointer->kind) {
    case IR_CONVERT:
    case IR_OFFSET: return points_into_variable(pointer->left);
    case IR_SELECT: return points_into_variable(pointer->left) && points_into_variable(pointer->right);
    case IR_ADDRESS: {
        const IrExpr *root = ir_place_root(pointer->left);
        /* A variable-length array moves when it is declared again. */
        return root->kind == IR_VARIABLE ? root->type->size || root->variable->storage != IR_LOCAL
                                         : points_into_variable(root->left);
    }
    default: return false;
    }
}

static bool is_fixed_object(const Forwarder *forwarder, const IrExpr *value)
{
    while (value->kind == IR_MEMBER)
        value = value->left;
    return value->kind == IR_VARIABLE &&
           (value->variable->storage == IR_READONLY ||
            (value->variable->storage == IR_PARAMETER && !map_get(&forwarder->definitions.written, value->variable)));
}

static void save_indices(Forwarder *forwarder, IrBlock *out, IrPosition position, IrExpr *expr)
{
    ir_each_operand (operand, expr) {
        bool is_index = operand == &expr->condition || (operand == &expr->right && expr->kind != IR_SELECT);
        if (is_index)
            *operand = pin_value(forwarder->module, forwarder->function, out, position, *operand);
        else
            save_indices(forwarder, out, position, *operand);
    }
}

static bool is_address_of_local(const IrExpr *expr)
{
    return expr->kind == IR_ADDRESS && expr->left->kind == IR_VARIABLE && ir_is_automatic(expr->left->variable);
}

/* &a[i] + k is &a[i + k], if a is a whole variable. */
static IrExpr *fold_walk(IrModule *module, IrExpr *offset)
{
    IrExpr *element = offset->left->kind == IR_ADDRESS ? offset->left->left : NULL;
    if (!element || element->kind != IR_ELEMENT || element->left->kind != IR_VARIABLE ||
        !ir_is_automatic(element->left->variable))
        return offset;
    IrType *wide = ir_type(module, IR_I64);
    element->right =
        ir_binary(module, IR_ADD, ir_convert(module, wide, element->right), ir_convert(module, wide, offset->right));
    return offset->left;
}

static IrExpr *forward(IrExpr *expr, void *context)
{
    Forwarder *forwarder = context;
    IrModule *module = forwarder->module;
    const IrExpr *value = expr->kind == IR_VARIABLE ? map_get(&forwarder->values, expr->variable) : NULL;
    if (value && expr != forwarder->written) {
        forwarder->has_changed = true;
        return ir_expr_copy(module, value);
    }
    /* As std::min leaves it: *(b < a ? &b : &a) */
    const IrExpr *choice = expr->kind == IR_DEREFERENCE && expr->left->kind == IR_SELECT ? expr->left : NULL;
    if (choice && expr != forwarder->written && ir_is_scalar(expr->type) && !expr->is_unaligned &&
        is_address_of_local(choice->left) && is_address_of_local(choice->right)) {
        forwarder->has_changed = true;
        return ir_select(module, choice->condition, choice->left->left, choice->right->left);
    }
    expr = ir_fold(module, expr);
    return expr->kind == IR_OFFSET ? fold_walk(module, expr) : expr;
}

static bool is_forwardable(const Forwarder *forwarder, IrStmt *stmt)
{
    if (stmt->kind != IR_ASSIGN || stmt->place->kind != IR_VARIABLE || stmt_is_volatile(stmt) ||
        map_get(&forwarder->definitions.sole, stmt->place->variable) != stmt)
        return false;
    if (!ir_is_scalar(stmt->place->type))
        return is_fixed_object(forwarder, stmt->value);
    return stmt->place->type->kind == IR_POINTER && points_into_variable(stmt->value) &&
           expr_size(stmt->value) <= LARGEST_ADDRESS;
}

static void forward_in_block(Forwarder *forwarder, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    vector_each (slot, old) {
        IrStmt *stmt = *slot;
        forwarder->written = stmt->loads_volatile ? stmt->value : stmt->place;
        ir_each_expr (expr, stmt)
            *expr = ir_rewrite_expr(*expr, forward, forwarder);
        if (is_forwardable(forwarder, stmt)) {
            save_indices(forwarder, block, stmt->position, stmt->value);
            map_put(ir_arena(forwarder->module), &forwarder->values, stmt->place->variable, stmt->value);
        }
        ir_each_block (nested, stmt)
            forward_in_block(forwarder, nested);
        ir_append(forwarder->module, block, stmt);
    }
}

bool forward_pointers(IrModule *module, IrFunction *function)
{
    Forwarder forwarder = {module, function, .definitions = definitions_in(module, function->body)};
    forward_in_block(&forwarder, &function->body);
    return forwarder.has_changed;
}

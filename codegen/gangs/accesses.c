/* Shapes compare the lanes, and the spelling of the indices compares the accesses of one lane. */
#include "codegen/gangs/accesses.h"

#include "codegen/query.h"
#include "ir/build.h"

bool is_in_memory(IrExpr *expr, void *analysis)
{
    return ir_is_place(expr) && ir_is_scalar(expr->type) && !analysis_is_register(analysis, expr);
}

bool is_scattered(Analysis *analysis, IrExpr *expr)
{
    if (!is_in_memory(expr, analysis))
        return false;
    Shape address = analysis_address(analysis, expr);
    if (address.spread == SPREAD_VARYING)
        return address.is_data || address.is_strided;
    return address.offsets[1] && address.offsets[1] != expr->type->size;
}

bool scatters_or_gathers(IrExpr *expr, void *analysis)
{
    return is_scattered(analysis, expr);
}

static IrExpr *without_constant(IrModule *module, IrExpr *index, int64_t *constant)
{
    IrExpr *sum = strip_conversions(index);
    if (sum->kind == IR_INTEGER) {
        *constant += sum->integer;
        return ir_integer(module, ir_type(module, IR_I32), 0);
    }
    if (!is_operation(sum, IR_ADD) || sum->right->kind != IR_INTEGER)
        return sum;
    *constant += sum->right->integer;
    return without_constant(module, sum->left, constant);
}

bool place_follows(IrModule *module, IrExpr *first, IrExpr *place, int distance)
{
    if (first->kind != place->kind || first->type->size != place->type->size)
        return false;
    if (place->kind == IR_MEMBER) {
        const IrField *fields = place->left->type->fields.items;
        return ir_expr_equal(first->left, place->left) &&
               fields[place->field].offset - fields[first->field].offset == distance * place->type->size;
    }
    if (place->kind == IR_DEREFERENCE) {
        first = first->left;
        place = place->left;
    }
    if (place->kind != IR_ELEMENT && place->kind != IR_OFFSET)
        return false;
    if (place->kind == IR_OFFSET && ir_expr_equal(first, place->left))
        return place->right->kind == IR_INTEGER && place->right->integer == distance;
    int64_t constants[2] = {0};
    return first->kind == place->kind && ir_expr_equal(first->left, place->left) &&
           ir_expr_equal(without_constant(module, first->right, &constants[0]),
                         without_constant(module, place->right, &constants[1])) &&
           constants[1] - constants[0] == distance;
}

bool extends_chunk(IrModule *module, IrBlock moves, bool is_store)
{
    IrStmt *first = moves.items[0], *last = vector_last(moves);
    int before = moves.count - 1;
    if (first == last)
        return true;
    if (is_store)
        return place_follows(module, first->place, last->place, before) && !expr_reads_memory(last->value) &&
               !expr_reads_memory(ir_address(module, last->place));
    return place_follows(module, first->value, last->value, before) &&
           !block_changes(block_slice(moves, 0, before), last->value);
}

IrExpr *lag_behind(IrModule *module, const IrExpr *stored, const IrExpr *read)
{
    IrType *number = ir_type(module, IR_U64);
    IrExpr *distance = ir_binary(module, IR_SUBTRACT, ir_convert(module, number, ir_expr_copy(module, stored)),
                                 ir_convert(module, number, ir_expr_copy(module, read)));
    return ir_binary(module, IR_SUBTRACT, distance, ir_integer(module, number, 1));
}

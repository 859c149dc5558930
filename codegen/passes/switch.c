/* A switch as a row of tests, which nest no deeper however many cases there are.
 *
 *     switch (x) {               scope {
 *     case 1: a;                     on = x == 1; if (on) a;
 *     case 2: b; break;              on |= x == 2; if (on) { b; leave; }
 *     default: c;                    on = true; if (on) c;
 *     }                          }
 */
#include "codegen/passes.h"
#include "codegen/query.h"
#include "ir/build.h"

static IrExpr *compared(IrModule *module, const IrExpr *value, IrOperator op, int64_t constant)
{
    return ir_binary(module, op, ir_expr_copy(module, value), ir_integer(module, value->type, constant));
}

/* Whether `value` selects one of the cases from `first` up to `end`. The tree is balanced, to keep it shallow. */
static IrExpr *selects(IrModule *module, const IrExpr *value, const IrCase *first, const IrCase *end)
{
    const IrCase *middle = first + (end - first) / 2;
    if (middle != first)
        return ir_binary(module, IR_OR, selects(module, value, first, middle), selects(module, value, middle, end));
    if (first == end || first->is_default)
        return ir_bool(module, false);
    if (first->low == first->high)
        return compared(module, value, IR_EQUAL, first->low);
    return ir_binary(module, IR_AND, compared(module, value, IR_GREATER_EQUAL, first->low),
                     compared(module, value, IR_LESS_EQUAL, first->high));
}

void expand_switch(IrModule *module, IrFunction *function, IrStmt *stmt)
{
    IrPosition position = stmt->position;
    IrExpr *value = pin_value(module, function, &stmt->body, position, stmt->value);
    IrVariable *on = ir_local_create(module, function, "on", ir_type(module, IR_BOOL));
    const IrCase *first = stmt->cases.items, *end = vector_at(stmt->cases, stmt->cases.count);
    bool falls_in = false, has_default = false;
    for (const IrCase *arm = first; arm != end; arm++) {
        has_default |= arm->is_default;
        if (!arm->body.count)
            continue;
        /* The threads of earlier cases have left, or fall in. */
        IrExpr *enters = has_default ? ir_unary(module, IR_NOT, selects(module, value, arm + 1, end))
                                     : selects(module, value, first, arm + 1);
        if (falls_in)
            enters = ir_binary(module, IR_OR, ir_variable(module, on), enters);
        ir_append(module, &stmt->body, ir_assign(module, position, ir_variable(module, on), enters));
        IrStmt *test = ir_append(module, &stmt->body, ir_if(module, position, ir_variable(module, on)));
        ir_append_all(module, &test->body, arm->body);
        falls_in = ir_falls_through(arm->body);
        if (falls_in && block_has(arm->body, IR_LABEL))
            ir_append(module, &test->body, ir_assign(module, position, ir_variable(module, on), ir_bool(module, true)));
        first = arm + 1;
        has_default = false;
    }
    stmt->kind = IR_SCOPE;
    stmt->value = NULL;
    stmt->cases.count = 0;
}

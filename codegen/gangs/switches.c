/* A SWITCH becomes one scope for each case, nested so that a case starts where its scope ends and falls into the next.
 *
 *     switch (v) { case 1: A; default: B; }      ->      { second: { first: { if (v == 1) leave first; leave second; } A; } B; }
 */
#include "codegen/gangs/rewrites.h"
#include "ir/walk.h"

static IrExpr *compare(IrModule *module, IrOperator op, IrVariable *value, int64_t constant)
{
    return ir_binary(module, op, ir_variable(module, value), ir_integer(module, value->type, constant));
}

static IrExpr *matches(IrModule *module, IrVariable *value, const IrCase *arm)
{
    if (arm->low == arm->high)
        return compare(module, IR_EQUAL, value, arm->low);
    return ir_binary(module, IR_AND, compare(module, IR_GREATER_EQUAL, value, arm->low),
                     compare(module, IR_LESS_EQUAL, value, arm->high));
}

static void lower_switch(IrModule *module, IrFunction *kernel, IrStmt *stmt)
{
    IrVariable *value = ir_local_create(module, kernel, NULL, stmt->value->type);
    IrBlock tests = {0}, *inner = &stmt->body;
    IrStmt *otherwise = stmt;
    ir_append(module, &tests, ir_assign(module, stmt->position, ir_variable(module, value), stmt->value));
    for (int i = stmt->cases.count - 1; i >= 0; i--) {
        const IrCase *arm = &stmt->cases.items[i];
        IrStmt *scope = ir_append(module, inner, ir_stmt(module, IR_SCOPE, stmt->position));
        ir_append_all(module, inner, arm->body);
        inner = &scope->body;
        if (arm->is_default) {
            otherwise = scope;
            continue;
        }
        IrStmt *test = ir_append(module, &tests, ir_if(module, stmt->position, matches(module, value, arm)));
        ir_append(module, &test->body, ir_leave(module, stmt->position, scope));
    }
    ir_append(module, &tests, ir_leave(module, stmt->position, otherwise));
    *inner = tests;
    *stmt = (IrStmt){IR_SCOPE, stmt->position, .body = stmt->body};
}

static void lower_in_block(IrModule *module, IrFunction *kernel, IrBlock block)
{
    vector_each (stmt, block) {
        ir_each_block (nested, *stmt)
            lower_in_block(module, kernel, *nested);
        if ((*stmt)->kind == IR_SWITCH)
            lower_switch(module, kernel, *stmt);
    }
}

void lower_switches(IrModule *module, IrFunction *kernel)
{
    lower_in_block(module, kernel, kernel->body);
}

/* Wraps each suspect call through a pointer in a test by the runtime. */
#include "codegen/unlaunched.h"

#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    IrModule *module;
    Map kernel_types;
    IrFunction *caller, *may_call;
} Guards;

static IrFunction *declare_may_call(IrModule *module)
{
    IrTypeList parameters = {0};
    vector_push(ir_arena(module), &parameters, ir_type_pointer(module, ir_type(module, IR_VOID)));
    IrType *type = ir_type_function(module, ir_type(module, IR_I32), parameters, false);
    IrFunction *function = ir_function_create(module, "simt_may_call", "simt_may_call", type, IR_SIDE_HOST);
    function->linkage = IR_LINK_IMPORTED;
    return function;
}

/* Turns `stmt` itself into the guard. */
static void guard(Guards *guards, IrStmt *stmt)
{
    IrModule *module = guards->module;
    if (!guards->may_call)
        guards->may_call = declare_may_call(module);
    const IrType *type = guards->may_call->type;
    IrStmt *call = ir_stmt(module, IR_CALL, stmt->position), *ask = ir_stmt(module, IR_CALL, stmt->position);
    *call = *stmt;
    ask->function = guards->may_call;
    ask->place = ir_variable(module, ir_local_create(module, guards->caller, NULL, type->target));
    vector_push(ir_arena(module), &ask->arguments,
                ir_convert(module, type->parameters.items[0], ir_expr_copy(module, call->value)));
    IrStmt *branch =
        ir_if(module, call->position, ir_convert(module, ir_type(module, IR_BOOL), ir_expr_copy(module, ask->place)));
    ir_append(module, &branch->body, call);
    *stmt = (IrStmt){.kind = IR_SCOPE, .position = call->position};
    ir_append(module, &stmt->body, ask);
    ir_append(module, &stmt->body, branch);
}

static void guard_block(Guards *guards, IrBlock block)
{
    vector_each (stmt, block) {
        ir_each_block (nested, *stmt)
            guard_block(guards, *nested);
        if ((*stmt)->kind == IR_CALL && (*stmt)->value && map_get(&guards->kernel_types, (*stmt)->value->type->target))
            guard(guards, *stmt);
    }
}

void unlaunched_guard_calls(IrModule *module)
{
    Guards guards = {.module = module};
    IrFunctionList functions = module->functions;
    vector_each (function, functions)
        if ((*function)->side == IR_SIDE_KERNEL)
            map_put(ir_arena(module), &guards.kernel_types, (*function)->type, *function);
    vector_each (function, functions) {
        guards.caller = *function;
        if (guards.caller->side == IR_SIDE_HOST)
            guard_block(&guards, guards.caller->body);
    }
}

#include "codegen/check/check.h"

#include "codegen/check/builder.h"
#include "codegen/check/survey.h"
#include "codegen/effects.h"
#include "ir/walk.h"

typedef struct {
    CheckBuilder *builder;
    Map seen;
} Reach;

/* A kernel may read the literals and constants that its code or its variables name; all others are the host's. */
static void register_readonly(Reach *reach, IrVariable *variable)
{
    CheckBuilder *builder = reach->builder;
    if (!variable || ir_is_automatic(variable) || map_get(&reach->seen, variable))
        return;
    map_put(builder->arena, &reach->seen, variable, variable);
    if (variable->storage == IR_READONLY)
        check_call(builder, CHECK_READONLY, ir_address(builder->module, ir_variable(builder->module, variable)),
                   check_site(builder, check_site_of_variable(variable)));
    vector_each (relocation, variable->relocations)
        register_readonly(reach, relocation->variable);
}

static void register_named(IrExpr *expr, void *reach)
{
    if (expr->kind == IR_VARIABLE)
        register_readonly(reach, expr->variable);
}

static IrFunction *create_start(CheckBuilder *builder, bool reports_all)
{
    IrModule *module = builder->module;
    IrFunctionList functions = module->functions;
    IrVariableList variables = module->variables;
    IrType *type = ir_type_function(module, ir_type(module, IR_VOID), (IrTypeList){0}, false);
    IrFunction *start = ir_function_create(module, "simt_checked_start", "simt_checked_start", type, IR_SIDE_HOST);
    builder->function = start;
    builder->out = &start->body;
    check_call(builder, CHECK_START, check_word(builder, reports_all));

    Reach reach = {.builder = builder};
    vector_each (function, functions)
        if ((*function)->side != IR_SIDE_HOST)
            ir_visit_exprs((*function)->body, register_named, &reach);
    vector_each (variable, variables)
        if ((*variable)->storage >= IR_DEVICE && (*variable)->storage <= IR_MANAGED)
            register_readonly(&reach, *variable);
    IrFunctionList pointees = ir_device_pointees(module);
    vector_each (pointee, pointees)
        check_call(builder, CHECK_READONLY, ir_function_address(module, *pointee),
                   check_site(builder, (CheckSite){.location = (*pointee)->location, .size = 1}));
    return start;
}

typedef struct {
    const Effects *effects;
    IrFunction *function;
} Waits;

static void settle_wait(IrStmt *stmt, void *context)
{
    const Waits *waits = context;
    if (stmt->kind == IR_LOOP || stmt->kind == IR_GOTO)
        stmt->wait = effects_is_wait(waits->effects, waits->function, stmt) ? IR_WAITS : IR_NEVER_WAITS;
}

void check_instrument(IrModule *module, bool reports_all)
{
    const Effects *effects = effects_analyse(module);
    vector_each (function, module->functions)
        if ((*function)->side != IR_SIDE_HOST)
            ir_visit_stmts((*function)->body, settle_wait, &(Waits){effects, *function});

    CheckBuilder builder = check_builder_create(module);
    builder.volatile_users = survey_volatile_users(module);
    IrFunctionList functions = module->functions;
    module->checker = create_start(&builder, reports_all);
    vector_each (function, functions)
        if ((*function)->side == IR_SIDE_DEVICE) {
            (*function)->type = check_device_signature(&builder, (*function)->type);
            (*function)->symbol = arena_format(builder.arena, "%s_checked", (*function)->symbol);
        }
    vector_each (function, functions) {
        if ((*function)->linkage == IR_LINK_IMPORTED)
            continue;
        if ((*function)->side == IR_SIDE_HOST)
            check_host_function(&builder, *function);
        else
            check_device_function(&builder, *function);
    }
}

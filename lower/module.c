/* Lowering a translation unit: from the definitions that it must hold to all that they reach. */
#include "lower/unit.h"
#include "lower/walk.h"

static bool has_effect(Expr *expr, void *context)
{
    (void)context;
    return expr->kind == EXPR_CALL || expr->kind == EXPR_CONSTRUCT || expr->kind == EXPR_NEW ||
           expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE || expr->kind == EXPR_LAUNCH;
}

static bool is_exported(const Unit *unit, bool is_inline, bool is_internal)
{
    return !unit->options.is_whole_program && !is_inline && !is_internal;
}

static Use own_use(const Entity *entity)
{
    return (Use){entity->location, NULL};
}

static bool is_host_root(Unit *unit, Function *function)
{
    return lower_is_main(function) || lower_runs_unasked(function) ||
           (is_exported(unit, function->is_inline, function->is_internal) && !lower_is_kernel(function) &&
            lower_runs_on(unit, function, SIDE_HOST, function->entity.location));
}

static bool is_observable(const Variable *variable)
{
    return !variable->is_constexpr && (lower_needs_destruction(variable->type) ||
                                       lower_search_expr(&(Search){.expr = has_effect}, variable->initialiser));
}

/* Sema may add definitions meanwhile, so the lists are walked by index. */
void lower_host_roots(Unit *unit)
{
    const Definitions *definitions = sema_definitions(unit->options.host);
    for (int i = 0; i < definitions->variables.count; i++) {
        Variable *variable = definitions->variables.items[i];
        if (!lower_is_device_variable(variable) &&
            (is_exported(unit, variable->is_inline, variable->is_internal) || is_observable(variable)))
            lower_global(unit, variable, SIDE_HOST, own_use(&variable->entity));
    }
    for (int i = 0; i < definitions->functions.count; i++) {
        Function *function = definitions->functions.items[i];
        if (is_host_root(unit, function))
            lower_routine(unit, function, SIDE_HOST, own_use(&function->entity));
        lower_pending(unit);
    }
}

static void lower_device_roots(Unit *unit)
{
    const Definitions *definitions = sema_definitions(unit->options.device);
    for (int i = 0; i < definitions->variables.count; i++) {
        Variable *variable = definitions->variables.items[i];
        if (variable->spaces & SPACE_SHARED)
            lower_check_shared(unit, variable);
        else if (lower_is_device_variable(variable) && is_exported(unit, variable->is_inline, variable->is_internal))
            lower_global(unit, variable, SIDE_DEVICE, own_use(&variable->entity));
    }
    for (int i = 0; i < definitions->functions.count; i++) {
        Function *function = definitions->functions.items[i];
        bool links = lower_is_kernel(function) || (unit->options.is_relocatable && (function->spaces & SPACE_DEVICE));
        if (links && is_exported(unit, function->is_inline, function->is_internal))
            lower_routine(unit, function, SIDE_DEVICE, own_use(&function->entity));
        lower_pending(unit);
    }
}

static void lower_everything(void *context)
{
    Unit *unit = context;
    lower_host_roots(unit);
    lower_device_roots(unit);
    lower_pending(unit);
    if (lower_has_foreign_errors(unit))
        return;
    lower_initialiser(unit);
    for (Side side = SIDE_HOST; side <= SIDE_DEVICE; side++)
        vector_each (function, sema_definitions(lower_sema(unit, side))->functions)
            lower_check_unreached(unit, *function, side);
}

IrModule *lower_module(Compilation *compilation, const LowerOptions *options)
{
    Unit *unit = lower_unit_create(compilation, PURPOSE_PROGRAM, *options);
    lower_attempt(unit, lower_everything, unit);
    return unit->module;
}

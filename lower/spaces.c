/* Execution spaces, checked as nvcc does with --extended-lambda and --expt-relaxed-constexpr.
 *
 * A function for both sides may be written with one in mind, as templates often are. Where nvcc only warns of what it
 * lacks on the other side, so does this, and the program stops if it ever gets there. */
#include <string.h>

#include "ir/builtin.h"
#include "lower/unit.h"
#include "lower/walk.h"

static bool is_lambda(const Function *function)
{
    const Entity *parent = function->entity.parent;
    return parent && parent->kind == ENTITY_CLASS && ((const Class *)parent)->is_closure;
}

IrBuiltin lower_builtin_of(Unit *unit, Function *function, Side side, Location use)
{
    const Name *name = function->entity.name;
    if (name && function->entity.is_bundled && strncmp(name->text, "__simt_", strlen("__simt_")) == 0)
        return ir_builtin_named(name->text);
    IrBuiltin builtin = name && function->is_extern_c ? ir_builtin_for_libc(name->text) : IR_BUILTIN_NONE;
    bool stands_in = side == SIDE_DEVICE || (unit->purpose == PURPOSE_EVALUATION && ir_builtin_is_pure(builtin));
    return builtin && stands_in && !sema_define_function(lower_sema(unit, side), function, use) ? builtin
                                                                                                : IR_BUILTIN_NONE;
}

static bool runs_on_host(IrBuiltin builtin)
{
    IrBuiltinClass class = ir_builtin_class(builtin);
    return class == IR_CLASS_PURE || class == IR_CLASS_MATH || class == IR_CLASS_ATOMIC ||
           builtin == IR_BUILTIN_FENCE || builtin == IR_BUILTIN_TRAP;
}

bool lower_runs_on(Unit *unit, Function *function, Side side, Location use)
{
    if (function->spaces && (!function->is_constexpr || is_lambda(function)))
        return function->spaces & (side == SIDE_HOST ? SPACE_HOST : SPACE_DEVICE);
    IrBuiltin builtin = lower_builtin_of(unit, function, side, use);
    if (builtin == IR_BUILTIN_TYPE_INFO)
        return side == SIDE_HOST;
    if (builtin)
        return side == SIDE_DEVICE || runs_on_host(builtin);
    return side == SIDE_HOST || function->runs_anywhere || function->is_constexpr ||
           (function->entity.is_bundled && sema_define_function(lower_sema(unit, side), function, use));
}

bool lower_is_device_variable(const Variable *variable)
{
    return variable->spaces & (SPACE_DEVICE | SPACE_SHARED | SPACE_CONSTANT | SPACE_MANAGED);
}

static const char *space_name(const Function *function, Side side)
{
    if (lower_is_kernel(function))
        return "__global__";
    if ((function->spaces & SPACE_HOST) && (function->spaces & SPACE_DEVICE))
        return "__host__ __device__";
    return side == SIDE_HOST ? "__host__" : "__device__";
}

static bool is_forgiven(const Function *function, Side side)
{
    bool is_marked = (function->spaces & SPACE_HOST) && (function->spaces & SPACE_DEVICE);
    bool is_implicit = function->runs_anywhere && !is_lambda(function);
    bool is_instance = false;
    for (const Entity *entity = &function->entity; entity; entity = entity->parent)
        is_instance |= entity->origin != NULL;
    return is_implicit || (is_marked && (side == SIDE_HOST || is_instance));
}

void lower_report_side(Unit *unit, Use use, Side side, const char *action)
{
    const Routine *user = lower_users_use(unit, use).routine;
    if (!user)
        lower_error(unit, use, "%s in %s code is not allowed", action, side == SIDE_HOST ? "host" : "device");
    else
        (is_forgiven(user->function, side) ? lower_warning
                                           : lower_error)(unit, use, "%s from the %s function '%s' is not allowed",
                                                          action, space_name(user->function, side), user->name);
}

static void report_call(Unit *unit, const Function *function, Side side, Use use)
{
    const char *name = sema_entity_name(lower_sema(unit, side), &function->entity);
    lower_report_side(
        unit, use, side,
        arena_format(unit->arena, "calling the %s function '%s'", side == SIDE_HOST ? "__device__" : "__host__", name));
}

void lower_check_routine(Unit *unit, const Routine *routine, Use use)
{
    const char *lack = lower_attribute_text(routine->function->attributes, "simt_unsupported");
    if (lack)
        lower_error(unit, use, "'%s' is not supported: %s", routine->name, lack);
    else if (lower_is_kernel(routine->function))
        lower_error(unit, use, "the kernel '%s' must be launched with <<<...>>>, not called", routine->name);
    else if (routine->is_absent)
        report_call(unit, routine->function, routine->side, use);
}

static void report_host_variable(Unit *unit, const Variable *variable, Use use)
{
    const Routine *entry = variable->entity.is_bundled ? lower_library_entry(unit, use) : NULL;
    if (entry) {
        lower_error(unit, lower_users_use(unit, use), "'%s' works only in host code", entry->name);
        return;
    }
    lower_error(unit, use, "the host variable '%s' cannot be used in device code; %s",
                sema_entity_name(unit->options.device, &variable->entity),
                variable->entity.is_bundled ? "it belongs to the host's library"
                : lower_is_immutable(variable->type)
                    ? "its value is not a constant"
                    : "pass it as an argument, or declare it __device__ or __managed__");
}

void lower_check_global(Unit *unit, const Global *global, Side side, Use use)
{
    const Variable *variable = global->variable;
    const char *lack = lower_attribute_text(variable->attributes, "simt_unsupported"), *name = global->ir->name;
    if (lack)
        lower_error(unit, use, "'%s' is not supported: %s", name, lack);
    else if (variable->storage != STORAGE_STATIC && global->needs_construction)
        lower_error(unit, use, "the local variable '%s' of another function is not a constant", name);
    else if (side == SIDE_DEVICE && global->ir->storage == IR_HOST)
        report_host_variable(unit, variable, use);
    else if (side == SIDE_HOST && (variable->spaces & SPACE_SHARED) &&
             (!lower_is_local(variable) || use.location == variable->entity.location))
        lower_report_side(unit, use, side, arena_format(unit->arena, "using the __shared__ variable '%s'", name));
}

void lower_check_access(Unit *unit, const IrExpr *place, Side side, bool writes, Use use)
{
    const IrVariable *variable = ir_place_variable(place);
    if (!variable)
        return;
    IrStorage storage = variable->storage;
    if (side == SIDE_HOST && (storage == IR_DEVICE || storage == IR_CONSTANT))
        lower_warning(unit, use,
                      "on a GPU, host code cannot reach the device variable '%s'; use cudaMemcpyToSymbol or "
                      "cudaMemcpyFromSymbol, or declare it __managed__",
                      variable->name);
    else if (writes && storage == IR_CONSTANT)
        lower_warning(unit, use, "on a GPU, device code cannot change the __constant__ variable '%s'", variable->name);
}

void lower_check_shared(Unit *unit, const Variable *variable)
{
    const Expr *expr = variable->initialiser;
    while (expr && expr->type->kind == TYPE_ARRAY && expr->left && !expr->arguments.count)
        expr = expr->left;
    if (!expr || expr->kind == EXPR_UNINITIALISED || expr->kind == EXPR_CONSTRUCT)
        return;
    lower_error(unit, (Use){variable->entity.location, NULL}, "the __shared__ variable '%s' cannot have an initialiser",
                variable->entity.name->text);
}

/* Functions that the program does not reach. Only their own text is checked, so nothing is instantiated for them. */

typedef struct {
    Unit *unit;
    const Routine *routine;
} Unreached;

static bool check_expr(Expr *expr, void *context)
{
    const Unreached *unreached = context;
    Unit *unit = unreached->unit;
    Side side = unreached->routine->side;
    Use use = {expr->location, unreached->routine};
    bool is_direct_call = expr->kind == EXPR_CALL && !expr->is_virtual && expr->function;
    Function *function = is_direct_call ? lower_for_side(expr->function, side) : NULL;
    if (function && (function->spaces || !function->entity.is_bundled) && !lower_is_kernel(function) &&
        !lower_runs_on(unit, function, side, expr->location))
        report_call(unit, function, side, use);
    const Variable *variable = expr->kind == EXPR_VARIABLE ? expr->variable : NULL;
    if (variable && side == SIDE_DEVICE && variable->storage == STORAGE_STATIC && !lower_is_device_variable(variable) &&
        !lower_is_local(variable) && !lower_is_immutable(variable->type) && !variable->entity.is_bundled)
        report_host_variable(unit, variable, use);
    return false;
}

static bool check_stmt(Stmt *stmt, void *context)
{
    if (stmt->kind == STMT_DECLARE && (stmt->variable->spaces & SPACE_SHARED))
        lower_check_shared(((const Unreached *)context)->unit, stmt->variable);
    return false;
}

void lower_check_unreached(Unit *unit, Function *function, Side side)
{
    unsigned spaces = function->spaces ? function->spaces : SPACE_HOST;
    bool is_one_sided = side == SIDE_HOST ? spaces == SPACE_HOST : !(spaces & SPACE_HOST);
    /* nvcc drops an unused device function that no other file can call, before it checks it. */
    bool is_dropped = spaces == SPACE_DEVICE && (function->is_inline || function->is_internal);
    if (!is_one_sided || is_dropped || function->runs_anywhere || !function->body ||
        map_get(&unit->routines[side], function))
        return;
    Routine routine = {
        .function = function, .side = side, .name = sema_entity_name(lower_sema(unit, side), &function->entity)};
    lower_search_stmt(&(Search){check_stmt, check_expr, &(Unreached){unit, &routine}}, function->body);
}

/* The construction of static variables whose value is no constant, and their destruction at exit. */
#include <pthread.h>
#include <string.h>

#include "ir/walk.h"
#include "lower/builder.h"

static IrType *procedure(Unit *unit, IrTypeList parameters)
{
    return ir_type_function(unit->module, ir_type(unit->module, IR_VOID), parameters, false);
}

static IrExpr *untyped(Builder *builder, IrExpr *pointer)
{
    return ir_convert(builder->module, lower_void_pointer(builder->unit), pointer);
}

/* The last argument names the shared object. For a thread it must not be null, and any address within will do. */
static void run_at_exit(Builder *builder, IrFunction *function, bool of_thread)
{
    IrModule *module = builder->module;
    IrExpr *null = ir_zero(module, lower_void_pointer(builder->unit));
    IrExpr *address = untyped(builder, ir_function_address(module, function));
    lower_invoke_library(builder, of_thread ? "__cxa_thread_atexit_impl" : "__cxa_atexit", ir_type(module, IR_I32),
                         LOWER_LIST(builder, address, null, lower_copy(builder, of_thread ? address : null)));
}

void lower_destroy_at_exit(Builder *builder, Global *global)
{
    Unit *unit = builder->unit;
    if (!lower_needs_destruction(global->type))
        return;
    if (unit->purpose == PURPOSE_EVALUATION) {
        lower_refuse(builder, "a temporary has a destructor");
        return;
    }
    Builder destroyer =
        lower_synthesise(unit, arena_format(unit->arena, "destroy_%s", global->ir->name), "simt_destroy",
                         procedure(unit, (IrTypeList){0}), SIDE_HOST, builder->location);
    destroyer.routine = builder->routine;
    lower_destroy(&destroyer, global->type, ir_variable(unit->module, global->ir));
    run_at_exit(builder, destroyer.function, global->ir->is_thread_local);
}

void lower_initialise_global(Builder *builder, Global *global)
{
    Variable *variable = global->variable;
    Place place = lower_whole(ir_variable(builder->module, global->ir));
    Global *outer = builder->extender;
    builder->extender = global;
    FullExpression full = lower_begin_full_expression(builder);
    if (!lower_is_reference(variable->type) && !lower_zero_is_all_zeros(variable->type))
        lower_zero(builder, place, variable->type);
    if (variable->initialiser)
        lower_initialise(builder, place, variable->type, variable->initialiser);
    lower_end_full_expression(builder, full, NULL);
    builder->extender = outer;
}

static void construct(Builder *builder, Global *global)
{
    if (global->needs_construction)
        lower_initialise_global(builder, global);
    lower_destroy_at_exit(builder, global);
}

/* That of something which goes with `global`. In the ABI, "_ZGV" names its guard and "_ZTH" its starter. */
static const char *companion_symbol(Unit *unit, const Global *global, const char *prefix)
{
    const char *symbol = global->ir->symbol;
    return strncmp(symbol, "_Z", 2) == 0 ? arena_format(unit->arena, "%s%s", prefix, symbol + 2)
                                         : arena_format(unit->arena, "%s%zu%s", prefix, strlen(symbol), symbol);
}

static IrExpr *companion(Builder *builder, const Global *global, const char *prefix, const char *name, IrType *type)
{
    const char *symbol = companion_symbol(builder->unit, global, prefix);
    IrVariable *variable = ir_global_create(builder->module, name, symbol, type, IR_HOST);
    variable->linkage = global->ir->linkage;
    variable->location = global->ir->location;
    variable->is_thread_local = global->ir->is_thread_local;
    return ir_variable(builder->module, variable);
}

/* Goes on inside "if (!guard)", and returns the block that it left. */
static IrBlock *unless(Builder *builder, const IrExpr *guard)
{
    IrBlock *outer = builder->block;
    builder->block =
        &lower_if(builder, ir_binary(builder->module, IR_EQUAL, lower_copy(builder, guard), lower_long(builder, 0)))
             ->body;
    return outer;
}

static void construct_once(Builder *builder, Global *global, const IrExpr *guard)
{
    IrBlock *outer = unless(builder, guard);
    /* The constructor may use the variable, which calls the starter again. */
    if (global->starter)
        lower_assign(builder, lower_copy(builder, guard), lower_long(builder, 1));
    construct(builder, global);
    lower_assign(builder, lower_copy(builder, guard), lower_long(builder, 1));
    builder->block = outer;
}

static void use_mutex(Builder *builder, const char *function, const IrExpr *mutex)
{
    lower_invoke_library(builder, function, ir_type(builder->module, IR_I32),
                         LOWER_LIST(builder, untyped(builder, lower_address(builder, lower_copy(builder, mutex)))));
}

/* Several units may start a merged variable, and several threads may reach a static local. */
void lower_construct_global(Builder *builder, Global *global)
{
    IrType *i64 = ir_type(builder->module, IR_I64);
    bool is_local = lower_is_local(global->variable);
    if (!is_local && !global->starter && global->ir->linkage != IR_LINK_MERGED) {
        construct(builder, global);
        return;
    }
    IrExpr *guard = companion(builder, global, "_ZGV", "guard", i64);
    if (!is_local || global->ir->is_thread_local) {
        construct_once(builder, global, guard);
        return;
    }
    IrExpr *mutex = companion(builder, global, "simt_mutex_", "mutex",
                              ir_type_array(builder->module, i64, sizeof(pthread_mutex_t) / sizeof(int64_t)));
    IrBlock *outer = unless(builder, guard);
    use_mutex(builder, "pthread_mutex_lock", mutex);
    construct_once(builder, global, guard);
    use_mutex(builder, "pthread_mutex_unlock", mutex);
    builder->block = outer;
}

/* The module's initialiser */

static Builder initialiser_builder(Unit *unit, Location location)
{
    IrModule *module = unit->module;
    if (!module->initialiser)
        module->initialiser = lower_synthesise(unit, "initialise_globals", "simt_initialise_globals",
                                               procedure(unit, (IrTypeList){0}), SIDE_HOST, location)
                                  .function;
    return lower_builder(unit, module->initialiser, SIDE_HOST, location);
}

typedef struct {
    Builder builder;
    Global *global;
} Start;

static void start(void *context)
{
    Start *work = context;
    lower_construct_global(&work->builder, work->global);
}

void lower_declare_starter(Unit *unit, Global *global)
{
    const char *name = arena_format(unit->arena, "start_%s", global->ir->name);
    const char *symbol = companion_symbol(unit, global, "_ZTH");
    IrType *type = procedure(unit, (IrTypeList){0});
    bool is_imported = global->ir->linkage == IR_LINK_IMPORTED;
    global->starter = is_imported
                          ? lower_library_function(unit, symbol, type)
                          : lower_synthesise(unit, name, symbol, type, SIDE_HOST, global->ir->location).function;
    global->starter->linkage = global->ir->linkage;
    global->starter->is_optional = is_imported;
}

void lower_call_starter(Builder *builder, IrFunction *starter)
{
    IrModule *module = builder->module;
    IrBlock *block = builder->block;
    if (starter->is_optional)
        block = &lower_if(builder, ir_convert(module, ir_type(module, IR_BOOL), ir_function_address(module, starter)))
                     ->body;
    ir_append(module, block, lower_statement_of(builder, IR_CALL))->function = starter;
}

void lower_start(Unit *unit, Global *global)
{
    Location location = global->variable->entity.location;
    Start work = {global->starter ? lower_builder(unit, global->starter, SIDE_HOST, location)
                                  : initialiser_builder(unit, location),
                  global};
    if (!global->starter)
        work.builder.block = &global->start;
    lower_attempt(unit, start, &work);
    vector_push(unit->arena, &unit->started, global);
}

static void append_start(Unit *unit, Global *global)
{
    if (global->start.count)
        ir_append_all(unit->module, &unit->module->initialiser->body, global->start);
    global->start.count = 0;
}

/* C++ gives a template's variable no place in the order, but g++ and clang start it before an initialiser that uses it.
 */
typedef struct {
    Unit *unit;
    Map seen;    /* functions, and the globals that have their place */
    Map waiting; /* the IrVariables of the user's globals whose turn is still to come */
} Order;

static void start_instances(Order *order, IrBlock block);

static bool is_new(Order *order, void *key)
{
    bool was_seen = map_get(&order->seen, key);
    map_put(order->unit->arena, &order->seen, key, key);
    return !was_seen;
}

static void start_after_instances(Order *order, Global *global)
{
    start_instances(order, global->start);
    append_start(order->unit, global);
}

static bool is_waiting(IrExpr *expr, void *order)
{
    return expr->kind == IR_VARIABLE && map_get(&((Order *)order)->waiting, expr->variable);
}

/* `probe` is an Order that has seen only the functions of this search. */
static bool uses_waiting(IrStmt *stmt, void *probe)
{
    ir_each_expr (expr, stmt)
        if (ir_find_expr(*expr, is_waiting, probe))
            return true;
    return stmt->kind == IR_CALL && stmt->function && is_new(probe, stmt->function) &&
           ir_find_in_block(stmt->function->body, uses_waiting, probe);
}

/* The use may never run, so an instance that needs a later global is left for later. */
static void follow_use(IrExpr *expr, void *context)
{
    Order *order = context;
    Global *global = expr->kind == IR_VARIABLE ? map_get(&order->unit->origins, expr->variable) : NULL;
    Order probe = {order->unit, .waiting = order->waiting};
    if (global && !map_get(&order->seen, global) && !ir_find_in_block(global->start, uses_waiting, &probe) &&
        is_new(order, global))
        start_after_instances(order, global);
}

static void follow_call(IrStmt *stmt, void *order)
{
    if (stmt->kind == IR_CALL && stmt->function && is_new(order, stmt->function))
        start_instances(order, stmt->function->body);
}

static void start_instances(Order *order, IrBlock block)
{
    ir_visit_exprs(block, follow_use, order);
    ir_visit_stmts(block, follow_call, order);
}

static void call_marked_functions(Unit *unit)
{
    vector_each (function, sema_definitions(unit->options.host)->functions) {
        if (!lower_runs_unasked(*function))
            continue;
        Builder builder = initialiser_builder(unit, (*function)->entity.location);
        const Routine *routine = map_get(&unit->routines[SIDE_HOST], *function);
        if (lower_attribute((*function)->attributes, "destructor"))
            run_at_exit(&builder, routine->ir, false);
        else
            lower_invoke(&builder, routine, (IrExprList){0});
    }
}

/* First the library's variables, each after those that it uses; then the user's in source order; then other instances.
 */
void lower_initialiser(Unit *unit)
{
    for (int i = unit->started.count - 1; i >= 0; i--)
        if (unit->started.items[i]->variable->entity.is_bundled)
            append_start(unit, unit->started.items[i]);
    call_marked_functions(unit);
    Order order = {.unit = unit};
    GlobalList ordered = {0};
    vector_each (variable, sema_definitions(unit->options.host)->variables) {
        Global *global = map_get(&unit->globals[SIDE_HOST], *variable);
        if (global && is_new(&order, global) && global->start.count) {
            vector_push(unit->arena, &ordered, global);
            map_put(unit->arena, &order.waiting, global->ir, global);
        }
    }
    vector_each (global, ordered) {
        map_put(unit->arena, &order.waiting, (*global)->ir, NULL);
        start_after_instances(&order, *global);
    }
    for (int i = unit->started.count - 1; i >= 0; i--)
        if (is_new(&order, unit->started.items[i]))
            start_after_instances(&order, unit->started.items[i]);
}

bool lower_runs_unasked(const Function *function)
{
    return !function->type->parameters.count && function->role == FUNCTION_PLAIN &&
           (lower_attribute(function->attributes, "constructor") ||
            lower_attribute(function->attributes, "destructor"));
}

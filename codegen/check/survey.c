/* All of it ignores the order of statements: a variable has a property if any assignment gives it that property. */
#include "codegen/check/survey.h"

#include "ir/build.h"
#include "ir/walk.h"
#include "runtime/check/abi.h"

static void add(Survey *survey, Map *set, void *member)
{
    map_put(survey->arena, set, member, member);
}

/* Memory and registers */

static void note_memory(IrExpr *expr, void *context)
{
    Survey *survey = context;
    bool may_stray = expr->kind == IR_ELEMENT && (expr->right->kind != IR_INTEGER ||
                                                  (uint64_t)expr->right->integer >= (uint64_t)expr->left->type->length);
    IrVariable *variable = expr->kind == IR_ADDRESS || may_stray ? ir_place_variable(expr->left) : NULL;
    if (variable && ir_is_automatic(variable))
        add(survey, &survey->in_memory, variable);
}

bool survey_is_register(const Survey *survey, const IrExpr *place)
{
    const IrVariable *variable = ir_place_variable(place);
    return variable && ir_is_automatic(variable) && !map_get(&survey->in_memory, variable);
}

static bool does_more_than_choose(IrStmt *stmt, void *survey)
{
    if (stmt->kind != IR_ASSIGN && stmt->kind != IR_DECLARE)
        return stmt->kind != IR_IF;
    const IrExpr *place = stmt->place;
    return place->kind != IR_VARIABLE || !survey_is_register(survey, place) || place->type->kind >= IR_POINTER;
}

bool survey_is_choice(const Survey *survey, IrStmt *branch)
{
    return branch->kind == IR_IF && !ir_find_stmt(branch, does_more_than_choose, (void *)survey);
}

static bool takes_pointer(const IrStmt *call)
{
    vector_each (argument, call->arguments)
        if ((*argument)->type->kind == IR_POINTER)
            return true;
    return false;
}

/* Or may never end. */
static bool has_outer_effect(IrStmt *stmt, void *unused)
{
    (void)unused;
    if (stmt->kind == IR_CALL)
        return !stmt->function || !stmt->function->is_bundled || takes_pointer(stmt);
    const IrVariable *variable = stmt->place ? ir_place_variable(stmt->place) : NULL;
    if (stmt->place)
        return !variable || !ir_is_automatic(variable);
    return stmt->kind == IR_LOOP || stmt->kind == IR_GOTO || stmt->kind == IR_LAUNCH;
}

static bool is_jump(IrStmt *stmt, void *unused)
{
    (void)unused;
    return stmt->kind == IR_LEAVE || stmt->kind == IR_RETURN || stmt->kind == IR_GOTO;
}

bool survey_is_private(IrStmt *branch)
{
    return !ir_find_stmt(branch, has_outer_effect, NULL) && !ir_find_stmt(branch, is_jump, NULL);
}

/* Declarations */

static bool mentions(IrStmt *stmt, void *variable)
{
    ir_each_expr (expr, stmt)
        if (ir_mentions(*expr, variable))
            return true;
    return false;
}

static bool is_set_at_once(IrBlock block, int declaration)
{
    IrVariable *variable = block.items[declaration]->place->variable;
    for (int i = declaration + 1; i < block.count; i++) {
        IrStmt *stmt = block.items[i];
        if (!ir_find_stmt(stmt, mentions, variable))
            continue;
        ir_each_expr (expr, stmt)
            if (ir_mentions(*expr, variable))
                return expr == &stmt->place && stmt->place->kind == IR_VARIABLE;
        return false;
    }
    return true;
}

static void note_unset(Survey *survey, IrBlock block)
{
    for (int i = 0; i < block.count; i++) {
        IrStmt *stmt = block.items[i];
        if (stmt->kind == IR_DECLARE && ir_is_scalar(stmt->place->type) && !is_set_at_once(block, i))
            add(survey, &survey->unset, stmt->place->variable);
        ir_each_block (nested, stmt)
            note_unset(survey, *nested);
    }
}

/* Dependence */

typedef struct {
    Survey *survey;
    bool (*is_source)(const Survey *survey, IrStmt *stmt);
    Map *reached;         /* the variables that depend on a source */
    bool includes_memory; /* a pointer then stands for all that it leads to */
} Flow;

static bool is_reached(IrExpr *expr, void *reached)
{
    return expr->kind == IR_VARIABLE && map_get(reached, expr->variable);
}

static bool reads_reached(const Flow *flow, IrStmt *stmt)
{
    ir_each_expr (expr, stmt)
        if (expr != &stmt->place && ir_find_expr(*expr, is_reached, flow->reached))
            return true;
    return false;
}

static bool takes_from(const Flow *flow, IrStmt *stmt)
{
    return reads_reached(flow, stmt) || flow->is_source(flow->survey, stmt);
}

/* The variable that a place is part of, or is reached through; or NULL. */
static IrVariable *holder_of(const IrExpr *place)
{
    return place->kind == IR_VARIABLE ? place->variable : place->left ? holder_of(place->left) : NULL;
}

static void reach_place(IrStmt *stmt, void *context)
{
    const Flow *flow = context;
    if (stmt->place && (flow->includes_memory || survey_is_register(flow->survey, stmt->place)) &&
        holder_of(stmt->place))
        add(flow->survey, flow->reached, holder_of(stmt->place));
    vector_each (argument, stmt->arguments)
        if (flow->includes_memory && (*argument)->kind == IR_ADDRESS && ir_place_variable((*argument)->left))
            add(flow->survey, flow->reached, ir_place_variable((*argument)->left));
}

static void propagate(IrStmt *stmt, void *context)
{
    const Flow *flow = context;
    if ((stmt->place || stmt->kind == IR_CALL || survey_is_choice(flow->survey, stmt)) && takes_from(flow, stmt))
        ir_visit_stmts(ir_block_of(&stmt), reach_place, context);
}

static void follow(Flow *flow, IrFunction *function)
{
    for (int count = -1; count != flow->reached->count;) {
        count = flow->reached->count;
        ir_visit_stmts(function->body, propagate, flow);
    }
}

static bool is_in_memory(IrExpr *expr, void *survey)
{
    return ir_is_place(expr) && !survey_is_register(survey, expr);
}

static bool may_give_taint(const Survey *survey, IrStmt *stmt)
{
    return stmt->kind == IR_CALL || (stmt->value && ir_find_expr(stmt->value, is_in_memory, (void *)survey));
}

static void note_tainted(Survey *survey, IrFunction *function)
{
    vector_each (local, function->locals)
        if (map_get(&survey->unset, *local))
            add(survey, &survey->tainted, *local);
    if (function->side != IR_SIDE_KERNEL)
        vector_each (parameter, function->parameters)
            add(survey, &survey->tainted, *parameter);
    follow(&(Flow){survey, may_give_taint, &survey->tainted, false}, function);
}

/* Volatile memory */

struct VolatileUsers {
    Map loaders, storers;
};

/* A pointer may lead to any of them. */
static bool calls_one_of(const IrStmt *stmt, const Map *functions)
{
    if (stmt->kind != IR_CALL || stmt->builtin)
        return false;
    return stmt->function ? map_get(functions, stmt->function) != NULL : functions->count > 0;
}

static bool is_load_among(IrStmt *stmt, void *loaders)
{
    return stmt->loads_volatile || calls_one_of(stmt, loaders);
}

static bool is_store_among(IrStmt *stmt, void *storers)
{
    return stmt->stores_volatile || calls_one_of(stmt, storers);
}

static void gather_users(IrModule *module, Map *users, IrStmtTest *is_use)
{
    for (int count = -1; count != users->count;) {
        count = users->count;
        vector_each (function, module->functions)
            if ((*function)->side == IR_SIDE_DEVICE && ir_find_in_block((*function)->body, is_use, users))
                map_put(ir_arena(module), users, *function, *function);
    }
}

const VolatileUsers *survey_volatile_users(IrModule *module)
{
    VolatileUsers *users = ARENA_MAKE(ir_arena(module), VolatileUsers, .loaders = {0});
    gather_users(module, &users->loaders, is_load_among);
    gather_users(module, &users->storers, is_store_among);
    return users;
}

static bool loads_volatile(const Survey *survey, IrStmt *stmt)
{
    return is_load_among(stmt, (void *)&survey->volatile_users->loaders);
}

static bool stores_volatile(const Survey *survey, IrStmt *stmt)
{
    return is_store_among(stmt, (void *)&survey->volatile_users->storers);
}

static bool leaves_on_poll(IrStmt *stmt, void *flow)
{
    return stmt->kind == IR_IF && takes_from(flow, stmt) && ir_find_stmt(stmt, is_jump, NULL);
}

static void note_poll(IrStmt *stmt, void *context)
{
    Survey *survey = context;
    if (loads_volatile(survey, stmt) && !stores_volatile(survey, stmt))
        add(survey, &survey->polls, stmt);
}

/* As in "if (*stop) return;". */
static void note_tested_loads(Survey *survey, IrBlock block)
{
    for (int i = 0; i < block.count; i++) {
        IrStmt *stmt = block.items[i];
        bool is_before_test = i + 1 < block.count && block.items[i + 1]->kind == IR_IF;
        if (stmt->place && is_before_test && ir_mentions(block.items[i + 1]->value, holder_of(stmt->place)))
            note_poll(stmt, survey);
        ir_each_block (nested, stmt)
            note_tested_loads(survey, *nested);
    }
}

static void note_volatile_use(IrStmt *stmt, void *context)
{
    const Flow *flow = context;
    if (stores_volatile(flow->survey, stmt) && reads_reached(flow, stmt))
        flow->survey->relies_on_lockstep = true;
    if (stmt->kind == IR_LOOP && ir_find_in_block(stmt->body, leaves_on_poll, context))
        ir_visit_stmts(stmt->body, note_poll, flow->survey);
}

unsigned survey_volatile_flags(const Survey *survey, const IrStmt *stmt)
{
    return (survey->relies_on_lockstep ? SIMT_SITE_LOCKSTEP : 0) |
           (map_get(&survey->polls, stmt) ? SIMT_SITE_SIGNAL : 0);
}

Survey survey_function(IrModule *module, const VolatileUsers *users, IrFunction *function)
{
    Survey survey = {.arena = ir_arena(module), .volatile_users = users};
    ir_visit_exprs(function->body, note_memory, &survey);
    /* The user's own records and arrays are there so that their undefined parts are known. */
    vector_each (local, function->locals)
        if ((*local)->name && !function->is_bundled && !ir_is_scalar((*local)->type))
            add(&survey, &survey.in_memory, *local);
    note_unset(&survey, function->body);
    note_tainted(&survey, function);

    IrTypeKind result = function->type->target->kind;
    survey.only_computes =
        result != IR_VOID && result < IR_POINTER && !ir_find_in_block(function->body, has_outer_effect, NULL);

    note_tested_loads(&survey, function->body);
    Flow from_volatile = {&survey, loads_volatile, &(Map){0}, true};
    follow(&from_volatile, function);
    if (from_volatile.reached->count)
        ir_visit_stmts(function->body, note_volatile_use, &from_volatile);
    return survey;
}

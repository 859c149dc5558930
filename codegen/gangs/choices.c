/* The rules of thumb. */
#include "codegen/gangs/choices.h"

#include <stdlib.h>
#include <sys/param.h>

#include "codegen/counted.h"
#include "codegen/gangs/accesses.h"
#include "codegen/query.h"
#include "ir/build.h"
#include "ir/builtin.h"

/* Sizes are those of block_size. */
enum { VECTOR_REGISTERS = 16, LONG_REGION = 500, VERY_LONG_REGION = 1500, USUAL_PACKETS = 4, WORK_PER_GATHER = 30 };

/* Scalar statements */

static bool has_one_lane_on(Analysis *analysis, IrExpr *condition)
{
    if (is_operation(condition, IR_AND))
        return has_one_lane_on(analysis, condition->left) || has_one_lane_on(analysis, condition->right);
    if (!is_operation(condition, IR_EQUAL) || !ir_is_integer(condition->left->type))
        return false;
    const Shape *left = analysis_shape(analysis, condition->left), *right = analysis_shape(analysis, condition->right);
    const Shape *counting = shape_is_uniform(left) ? right : left;
    return (shape_is_uniform(left) || shape_is_uniform(right)) && shape_is_exact(counting) && counting->offsets[1];
}

static bool needs_lockstep(IrStmt *stmt, void *context)
{
    (void)context;
    return stmt_is_volatile(stmt) || ir_builtin_class(stmt->builtin) == IR_CLASS_ACTIVE;
}

static bool can_run_alone(IrModule *module, IrStmt *stmt)
{
    return !stmt_jumps_out(module, stmt) && !ir_find_stmt(stmt, needs_lockstep, NULL);
}

static bool is_better_along_rows(Analysis *analysis, const RowLoop *row)
{
    bool scatters = false;
    vector_each (access, row->accesses) {
        if (!ir_is_scalar(access->place->type) || (access->stride && access->stride != access->place->type->size))
            return false;
        scatters |= access->is_store && is_scattered(analysis, access->place);
    }
    return scatters;
}

typedef struct {
    Analysis *analysis;
    int count;
} Tally;

static void count_scattered(IrExpr *expr, void *context)
{
    Tally *tally = context;
    tally->count += is_scattered(tally->analysis, expr);
}

/* A gather is no faster than its loads, so with lanes idle it is slower. But a search gains from having no branches. */
static bool mostly_gathers(Analysis *analysis, IrStmt *loop)
{
    CountedLoop counted;
    if (!counted_loop_match(analysis->module, loop, &counted))
        return false;
    Tally tally = {analysis, 0};
    ir_visit_exprs(loop->body, count_scattered, &tally);
    return analysis_has(analysis, loop, FACT_MASKED) && block_size(loop->body) < tally.count * WORK_PER_GATHER;
}

/* Beyond what chunks and permutations can help. */
static bool is_spread_wide(Analysis *analysis, IrExpr *expr)
{
    enum { WIDEST_CHUNK = 32 };
    if (!is_scattered(analysis, expr))
        return false;
    Shape address = analysis_address(analysis, expr);
    return address.spread == SPREAD_VARYING || abs(address.offsets[1]) > WIDEST_CHUNK;
}

static void count_spread_wide(IrExpr *expr, void *context)
{
    Tally *tally = context;
    tally->count += is_spread_wide(tally->analysis, expr);
}

int64_t scattering_cost(Analysis *analysis, IrBlock block)
{
    enum { ACCESS_CYCLES = 12, USUAL_TURNS = 16, HIGHEST = 1 << 30 };
    int64_t cost = 0;
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        Tally tally = {analysis, stmt->place && is_spread_wide(analysis, stmt->place)}; /* a scatter counts twice */
        ir_each_expr (expr, stmt)
            ir_visit_expr(*expr, count_spread_wide, &tally);
        cost += tally.count * ACCESS_CYCLES;
        ir_each_block (nested, stmt)
            cost += scattering_cost(analysis, *nested) * (stmt->kind == IR_LOOP ? USUAL_TURNS : 1);
    }
    return MIN(cost, HIGHEST);
}

static bool is_unpredictable(IrStmt *stmt, void *analysis)
{
    return stmt->kind == IR_LOOP || stmt->kind == IR_CALL ||
           (stmt->kind == IR_IF && analysis_shape(analysis, stmt->value)->is_data);
}

/* A packet's threads, one after another, take about a cycle for each node. */
static bool only_moves_elements(Analysis *analysis, IrBlock arm)
{
    return !ir_find_in_block(arm, is_unpredictable, analysis) && !block_find_expr(arm, is_dear, NULL) &&
           scattering_cost(analysis, arm) > block_size(arm) * 3 / 4;
}

static void run_arm_by_lane(LaneCode *code, IrModule *module, IrStmt *stmt, const char *reason)
{
    IrStmt *arm = ir_stmt(module, IR_SCOPE, stmt->position);
    arm->body = stmt->body;
    stmt->body = (IrBlock){0};
    map_put(ir_arena(module), &code->by_lane, ir_append(module, &stmt->body, arm), (void *)reason);
}

void keep_as_rare_arm(LaneCode *code, IrModule *module, IrStmt *stmt, IrBlock original)
{
    IrStmt *arm = ir_append(module, &stmt->otherwise, ir_stmt(module, IR_SCOPE, stmt->position));
    ir_append_all(module, &arm->body, original);
    map_put(ir_arena(module), &code->by_lane, arm, "");
}

static void choose_in_block(LaneCode *code, Analysis *analysis, IrBlock block)
{
    Arena *arena = ir_arena(analysis->module);
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        RowLoop *row = stmt->kind == IR_LOOP ? row_loop_match(analysis->module, code->liveness, stmt) : NULL;
        if (map_get(&code->by_lane, stmt))
            continue;
        if (row && is_better_along_rows(analysis, row)) {
            map_put(arena, &code->by_lane, stmt, "each thread walks along its own row, and its turns run as vectors");
            map_put(arena, &code->rows, stmt, row);
        } else if (stmt->kind == IR_LOOP && mostly_gathers(analysis, stmt) && can_run_alone(analysis->module, stmt)) {
            map_put(arena, &code->by_lane, stmt, "threads take different numbers of turns, and do little but gather");
        } else if (stmt->kind == IR_IF && !stmt->otherwise.count && has_one_lane_on(analysis, stmt->value) &&
                   can_run_alone(analysis->module, stmt)) {
            run_arm_by_lane(code, analysis->module, stmt, "");
        } else if (stmt->kind == IR_IF && !stmt->otherwise.count && only_moves_elements(analysis, stmt->body) &&
                   can_run_alone(analysis->module, stmt)) {
            run_arm_by_lane(code, analysis->module, stmt, "it does little but gather and scatter");
        } else {
            ir_each_block (nested, stmt)
                choose_in_block(code, analysis, *nested);
        }
    }
}

void choose_scalar_statements(LaneCode *code, Analysis *analysis)
{
    choose_in_block(code, analysis, code->function->body);
}

/* Width */

typedef struct {
    Analysis *analysis;
    int most;
} Pressure;

static bool is_far_apart(IrExpr *expr, void *analysis)
{
    return is_in_memory(expr, analysis) && analysis_address(analysis, expr).is_strided;
}

static bool stores_far_apart(IrStmt *stmt, void *analysis)
{
    return stmt->place && is_far_apart(stmt->place, analysis) &&
           !lanes_is_private(((Analysis *)analysis)->code, stmt->place);
}

static void measure_loop(IrStmt *stmt, void *context)
{
    Pressure *pressure = context;
    Analysis *analysis = pressure->analysis;
    if (stmt->kind != IR_LOOP || block_has(stmt->body, IR_LOOP))
        return;
    int vectors = analysis_has(analysis, stmt, FACT_MASKED);
    vector_each (local, analysis->code->function->locals)
        if (liveness_before(analysis->code->liveness, stmt, *local) && block_mentions(stmt->body, *local) &&
            analysis_shape(analysis, ir_variable(analysis->module, *local))->spread == SPREAD_VARYING)
            vectors += (*local)->type->size == 8 ? 2 : 1;
    /* The rows of more lanes may not fit in one set of the cache. */
    if (block_find_expr(stmt->body, is_far_apart, analysis))
        vectors = VECTOR_REGISTERS;
    pressure->most = MAX(pressure->most, vectors);
}

int choose_packets(Analysis *analysis)
{
    IrBlock body = analysis->code->function->body;
    Pressure pressure = {analysis, 0};
    ir_visit_stmts(body, measure_loop, &pressure);
    if (!block_has(body, IR_LOOP) && ir_find_in_block(body, stores_far_apart, analysis))
        return 1;
    int size = block_size(body);
    int packets = size > VERY_LONG_REGION ? 1 : size > LONG_REGION ? 2 : USUAL_PACKETS;
    while (packets > 1 && packets * pressure.most > VECTOR_REGISTERS * 5 / 4)
        packets /= 2;
    return packets;
}

/* Bounds */

static bool differs_or_may_fault(IrExpr *expr, void *analysis)
{
    if (expr->kind == IR_VARIABLE && expr->variable->storage == IR_PER_BLOCK)
        return false;
    return ir_is_place(expr) && (expr->kind != IR_VARIABLE || expr->variable->storage != IR_PARAMETER ||
                                 analysis_is_register(analysis, expr));
}

static IrExpr *bound_of(Analysis *analysis, IrExpr *condition)
{
    IrModule *module = analysis->module;
    if (is_operation(condition, IR_AND)) {
        IrExpr *bound = bound_of(analysis, condition->left);
        return bound ? bound : bound_of(analysis, condition->right);
    }
    if (condition->kind != IR_BINARY || !ir_is_comparison(condition->op))
        return NULL;
    const IrVariable *thread = analysis->code->function->parameters.items[LANE_X];
    if (!is_variable(strip_conversions(condition->left), thread))
        condition = mirrored(module, condition);
    if (!is_variable(strip_conversions(condition->left), thread) || condition->left->type->size != 4 ||
        ir_find_expr(condition->right, differs_or_may_fault, analysis) ||
        (condition->op != IR_LESS && condition->op != IR_LESS_EQUAL && condition->op != IR_EQUAL))
        return NULL;
    IrType *wide = ir_type(module, IR_I64);
    return ir_binary(module, IR_ADD, ir_convert(module, wide, condition->right),
                     ir_integer(module, wide, condition->op != IR_LESS));
}

IrExpr *choose_thread_bound(Analysis *analysis)
{
    IrBlock body = analysis->code->function->body;
    while (body.count == 1 && body.items[0]->kind == IR_SCOPE)
        body = body.items[0]->body;
    if (!body.count || vector_last(body)->kind != IR_IF || vector_last(body)->otherwise.count)
        return NULL;
    IrBlock before = block_slice(body, 0, body.count - 1);
    vector_each (stmt, before)
        if ((*stmt)->kind != IR_DECLARE &&
            ((*stmt)->kind != IR_ASSIGN || !analysis_is_register(analysis, (*stmt)->place)))
            return NULL;
    IrExpr *condition = without_locals(analysis->module, vector_last(body)->value, before);
    return condition ? bound_of(analysis, condition) : NULL;
}

bool choose_columns_first(Analysis *analysis)
{
    IrBlock body = analysis->code->function->body;
    return block_has(body, IR_LOOP) || block_find_expr(body, scatters_or_gathers, analysis);
}

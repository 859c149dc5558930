/* Iterates to a fixed point. A variable has one shape, the join of all that is assigned to it. An assignment made while
 * other lanes wait, with an older value that they will read, makes it varying; one that they will not read leaves it
 * alone, so the counter of a divergent loop stays scalar. */
#include "codegen/gangs/analysis.h"

#include <sys/param.h>

#include "codegen/counted.h"
#include "codegen/definitions.h"
#include "codegen/query.h"
#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    Analysis *analysis;
    bool changed;
} Round;

typedef struct {
    Shape shape;
    int round;
} Finding;

static Arena *arena_of(const Analysis *analysis)
{
    return ir_arena(analysis->module);
}

static Shape *keep(const Analysis *analysis, Shape shape)
{
    return arena_copy(arena_of(analysis), &shape, sizeof shape);
}

Analysis *analysis_create(IrModule *module, const LaneCode *code, Widths widths)
{
    return ARENA_MAKE(ir_arena(module), Analysis, module, code, widths, .round = 1,
                      .block_dim_x = {.is_bounded = true, .low = 1, .high = MAX_BLOCK_THREADS});
}

void analysis_set_parameter(Analysis *analysis, const IrVariable *parameter, Shape shape)
{
    map_put(arena_of(analysis), &analysis->variables, parameter, keep(analysis, shape));
}

bool analysis_has(const Analysis *analysis, const IrStmt *stmt, unsigned fact)
{
    return (uintptr_t)map_get(&analysis->facts, stmt) & fact;
}

static bool is_guessed(const Analysis *analysis, const void *node)
{
    return map_get(&analysis->guesses, node);
}

bool analysis_is_register(const Analysis *analysis, const IrExpr *expr)
{
    return expr->kind == IR_VARIABLE && liveness_tracks(analysis->code->liveness, expr->variable);
}

/* Shapes of expressions */

static Shape indexed(Analysis *analysis, Shape pointer, IrExpr *index, int64_t size)
{
    const IrType *wide = ir_type(analysis->module, IR_I64);
    Shape elements = *analysis_shape(analysis, index);
    if (index->type->kind == IR_BOOL && !shape_is_flat(&elements))
        return shape_varying(elements.is_data);
    return shape_add(analysis->widths, wide, pointer,
                     shape_scale(wide, shape_convert(wide, index->type, elements), size));
}

Shape analysis_address(Analysis *analysis, IrExpr *place)
{
    switch (place->kind) {
    case IR_DEREFERENCE: return *analysis_shape(analysis, place->left);
    case IR_MEMBER:
        return shape_add(analysis->widths, place->left->type, analysis_address(analysis, place->left), shape_uniform());
    case IR_ELEMENT: return indexed(analysis, analysis_address(analysis, place->left), place->right, place->type->size);
    default: return shape_uniform();
    }
}

static Shape of_register(Analysis *analysis, const IrVariable *variable)
{
    if (!map_get(&analysis->variables, variable)) {
        /* It is read before any assignment, so it may depend on itself. */
        map_put(arena_of(analysis), &analysis->variables, variable, keep(analysis, shape_uniform()));
        map_put(arena_of(analysis), &analysis->definitions, variable, NULL);
    }
    return *(Shape *)map_get(&analysis->variables, variable);
}

static bool divides_counting_lanes(Analysis *analysis, IrExpr *expr)
{
    if ((!is_operation(expr, IR_DIVIDE) && !is_operation(expr, IR_REMAINDER)) || !ir_is_integer(expr->type))
        return false;
    const Shape *dividend = analysis_shape(analysis, expr->left);
    int64_t stride;
    return shape_is_uniform(analysis_shape(analysis, expr->right)) && shape_is_exact(dividend) &&
           shape_is_linear(analysis->widths, dividend, &stride) && stride == 1;
}

bool analysis_guessed_quotient(Analysis *analysis, IrExpr *expr)
{
    return is_guessed(analysis, expr) && divides_counting_lanes(analysis, expr);
}

IrExpr *analysis_guessed_arm(const Analysis *analysis, const IrExpr *expr)
{
    return expr->kind == IR_SELECT ? map_get(&analysis->guesses, expr) : NULL;
}

bool analysis_call_is_uniform(Analysis *analysis, const IrStmt *call)
{
    return call->builtin == IR_BUILTIN_ACTIVE_BALLOT ||
           shape_is_uniform(analysis_shape(analysis, call->arguments.items[1]));
}

static Shape of_guessed_division(const IrExpr *expr, Shape dividend)
{
    Shape result = expr->op == IR_DIVIDE ? (Shape){.spread = dividend.spread} : dividend;
    result.zeros = 0;
    result.is_bounded = true;
    result.low = 0;
    result.high = GUESSED_DIVIDEND_LIMIT;
    return result;
}

static Shape of_expr(Analysis *analysis, IrExpr *expr)
{
    if (analysis_is_register(analysis, expr))
        return of_register(analysis, expr->variable);
    if (ir_is_place(expr)) {
        Shape loaded = shape_of_load(analysis->widths, analysis_address(analysis, expr));
        /* An integer that a thread keeps across a barrier is usually an index. */
        loaded.is_data &= ir_is_floating(expr->type) || !lanes_is_per_thread(analysis->code, expr);
        return loaded;
    }
    if (analysis_guessed_arm(analysis, expr))
        return *analysis_shape(analysis, analysis_guessed_arm(analysis, expr));
    if (analysis_guessed_quotient(analysis, expr))
        return of_guessed_division(expr, *analysis_shape(analysis, expr->left));
    if (expr->kind == IR_INTEGER && (expr->integer >= 0 || ir_is_signed(expr->type)) && ir_is_integer(expr->type))
        return shape_constant(expr->integer);
    if (expr->kind == IR_ADDRESS)
        return analysis_address(analysis, expr->left);
    if (expr->kind == IR_OFFSET)
        return indexed(analysis, *analysis_shape(analysis, expr->left), expr->right, expr->type->target->size);
    if (is_builtin(expr, IR_BUILTIN_BLOCK_DIM_X))
        return analysis->block_dim_x;

    Shape operands[MAX_OPERANDS];
    int count = 0;
    ir_each_operand (operand, expr)
        operands[count++] = *analysis_shape(analysis, *operand);
    if (count == 0)
        return shape_uniform();
    return shape_of_operation(analysis->widths, expr, operands, count);
}

const Shape *analysis_shape(Analysis *analysis, IrExpr *expr)
{
    Finding *finding = map_get(&analysis->exprs, expr);
    if (!finding) {
        finding = ARENA_NEW(arena_of(analysis), Finding);
        map_put(arena_of(analysis), &analysis->exprs, expr, finding);
    }
    if (finding->round != analysis->round)
        *finding = (Finding){of_expr(analysis, expr), analysis->round};
    return &finding->shape;
}

/* One round */

static void add_fact(Round *round, const IrStmt *stmt, unsigned fact)
{
    Analysis *analysis = round->analysis;
    uintptr_t facts = (uintptr_t)map_get(&analysis->facts, stmt);
    round->changed |= !(facts & fact);
    map_put(arena_of(analysis), &analysis->facts, stmt, (void *)(facts | fact));
}

static bool waiting_lanes_read(const Analysis *analysis, const Enclosing *around, const IrVariable *variable)
{
    const Liveness *liveness = analysis->code->liveness;
    for (; around; around = around->outer) {
        const IrStmt *stmt = around->stmt;
        if (!analysis_has(analysis, stmt, FACT_MASKED))
            continue;
        bool other_arm_follows = around->arm == &stmt->body && stmt->otherwise.count > 0;
        if (other_arm_follows ? liveness_before(liveness, stmt->otherwise.items[0], variable)
                              : liveness_after(liveness, stmt, variable))
            return true;
    }
    return false;
}

static void assign(Round *round, const Enclosing *around, IrStmt *stmt, const IrVariable *variable, Shape shape)
{
    Analysis *analysis = round->analysis;
    if (waiting_lanes_read(analysis, around, variable)) {
        add_fact(round, stmt, FACT_MASKED);
        shape = shape_varying(shape.is_data);
        for (; around; around = around->outer)
            if (around->stmt->kind == IR_IF)
                shape.is_data |= analysis_shape(analysis, around->stmt->value)->is_data;
    }
    Shape *known = map_get(&analysis->variables, variable);
    if (known && !map_get(&analysis->definitions, variable))
        shape = shape_join(analysis->widths, *known, shape);
    if (known && shape_equal(known, &shape))
        return;
    map_put(arena_of(analysis), &analysis->variables, variable, keep(analysis, shape));
    round->changed = true;
}

static void visit_leave(Round *round, const Enclosing *around, IrStmt *leave)
{
    bool is_masked = false;
    for (const Enclosing *crossed = around; crossed->stmt != leave->target; crossed = crossed->outer)
        is_masked |= analysis_has(round->analysis, crossed->stmt, FACT_MASKED);
    if (!is_masked)
        return;
    add_fact(round, leave, FACT_MASKED);
    add_fact(round, leave->target, FACT_MASKED);
    for (; around->stmt != leave->target; around = around->outer)
        add_fact(round, around->stmt, FACT_LOSES_LANES);
}

static void visit_by_lane(Round *round, const Enclosing *around, IrStmt *stmt)
{
    const LaneCode *code = round->analysis->code;
    vector_each (local, code->function->locals)
        if (liveness_after(code->liveness, stmt, *local) && stmt_assigns(stmt, *local)) {
            map_put(arena_of(round->analysis), &round->analysis->definitions, *local, NULL);
            assign(round, around, stmt, *local, shape_varying(true));
        }
}

/* The base of a counter that goes up to a bounded end stays below that end plus a step. Gives false if it may not. */
static bool bound_counter(Round *round, const Enclosing *around, IrStmt *update)
{
    Analysis *analysis = round->analysis;
    CountedLoop counted;
    if (!around || !counted_loop_match(analysis->module, around->stmt, &counted) || counted.update != update ||
        !counted.step || counted.test->op != IR_LESS || waiting_lanes_read(analysis, around, counted.counter))
        return false;
    Shape counter = of_register(analysis, counted.counter);
    const Shape *step = analysis_shape(analysis, counted.step), *end = analysis_shape(analysis, counted.test->right);
    Shape grown = shape_counted(counted.counter->type, counter, step, end);
    if (!grown.is_bounded)
        return false;
    round->changed |= !shape_equal(&grown, &counter);
    map_put(arena_of(analysis), &analysis->variables, counted.counter, keep(analysis, grown));
    return true;
}

static void visit_block(Round *round, const Enclosing *around, IrBlock block);

static void visit_stmt(Round *round, const Enclosing *around, IrStmt *stmt)
{
    Analysis *analysis = round->analysis;
    if (map_get(&analysis->code->by_lane, stmt)) {
        visit_by_lane(round, around, stmt);
        return;
    }
    ir_each_expr (expr, stmt)
        if (expr != &stmt->place || !analysis_is_register(analysis, *expr))
            analysis_shape(analysis, *expr);
    if (stmt->kind == IR_LEAVE)
        visit_leave(round, around, stmt);
    else if (stmt->kind == IR_IF && !is_guessed(analysis, stmt) &&
             !shape_is_uniform(analysis_shape(analysis, stmt->value)))
        add_fact(round, stmt, FACT_MASKED);
    else if (stmt->kind != IR_DECLARE && stmt->place && analysis_is_register(analysis, stmt->place) &&
             !bound_counter(round, around, stmt))
        assign(round, around, stmt, stmt->place->variable,
               stmt->kind == IR_ASSIGN                    ? *analysis_shape(analysis, stmt->value)
               : analysis_call_is_uniform(analysis, stmt) ? shape_uniform()
                                                          : shape_varying(true));
    ir_each_block (block, stmt)
        visit_block(round, &(Enclosing){around, stmt, block}, *block);
}

static void visit_block(Round *round, const Enclosing *around, IrBlock block)
{
    vector_each (stmt, block)
        visit_stmt(round, around, *stmt);
}

void analysis_run(Analysis *analysis)
{
    IrFunction *function = analysis->code->function;
    vector_each (local, function->locals)
        map_put(arena_of(analysis), &analysis->variables, *local, NULL);
    analysis->facts = (Map){0};
    analysis->definitions = definitions_in(analysis->module, function->body).sole;
    Round round = {analysis, true};
    while (round.changed) {
        round.changed = false;
        analysis->round++;
        visit_block(&round, NULL, function->body);
    }
}

/* Guesses */

static bool has_effect(IrStmt *stmt, void *context)
{
    const Analysis *analysis = context;
    return map_get(&analysis->code->by_lane, stmt) || (stmt->place && !analysis_is_register(analysis, stmt->place));
}

static void guess(Round *round, const void *node, void *outcome)
{
    round->changed |= !is_guessed(round->analysis, node);
    map_put(arena_of(round->analysis), &round->analysis->guesses, node, outcome);
}

static bool is_test_of_indices(Analysis *analysis, IrExpr *condition)
{
    const Shape *shape = analysis_shape(analysis, condition);
    return !shape->is_data && !shape_is_uniform(shape) && !shape_is_constant(shape);
}

static bool is_affine(Analysis *analysis, IrExpr *expr)
{
    return shape_is_exact(analysis_shape(analysis, expr)) && !shape_is_flat(analysis_shape(analysis, expr));
}

static void guess_value(IrExpr *expr, void *context)
{
    Round *round = context;
    Analysis *analysis = round->analysis;
    if (shape_is_exact(analysis_shape(analysis, expr)) || is_guessed(analysis, expr))
        return;
    if (divides_counting_lanes(analysis, expr)) {
        const Shape *divisor = analysis_shape(analysis, expr->right);
        if (!divisor->is_bounded || divisor->high >= analysis->widths.gang)
            guess(round, expr, expr);
    } else if (expr->kind == IR_SELECT && is_test_of_indices(analysis, expr->condition)) {
        if (is_affine(analysis, expr->left) && shape_is_flat(analysis_shape(analysis, expr->right)))
            guess(round, expr, expr->left);
        else if (is_affine(analysis, expr->right) && shape_is_flat(analysis_shape(analysis, expr->left)))
            guess(round, expr, expr->right);
    }
}

static bool is_for_one_lane(const Analysis *analysis, const IrStmt *stmt)
{
    const char *reason = stmt->body.count ? map_get(&analysis->code->by_lane, stmt->body.items[0]) : NULL;
    return reason && !*reason;
}

/* Stops where a gang can no longer start again, or where that would waste a loop's work. In a loop, some turn is likely
 * to part the lanes at a test, so only values are guessed there. */
static void guess_in_block(Round *round, IrBlock block, bool is_in_loop)
{
    Analysis *analysis = round->analysis;
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        bool is_final = ir_find_stmt(stmt, has_effect, analysis);
        if (map_get(&analysis->code->by_lane, stmt) || (stmt->kind == IR_LOOP && is_final))
            return;
        ir_each_expr (expr, stmt)
            ir_visit_expr(*expr, guess_value, round);
        if (stmt->kind == IR_IF && !is_in_loop && is_test_of_indices(analysis, stmt->value) &&
            !is_for_one_lane(analysis, stmt))
            guess(round, stmt, stmt);
        if (stmt->kind == IR_SCOPE || is_guessed(analysis, stmt) || !analysis_has(analysis, stmt, FACT_MASKED))
            ir_each_block (arm, stmt)
                guess_in_block(round, *arm, is_in_loop || stmt->kind == IR_LOOP);
        if (is_final || (!is_in_loop && block_has(ir_block_of(slot), IR_LOOP)))
            return;
    }
}

bool analysis_guess(Analysis *analysis)
{
    /* One guess may make an operand affine, and so allow the next. */
    for (Round round = {analysis, false};; round.changed = false) {
        guess_in_block(&round, analysis->code->function->body, false);
        if (!round.changed)
            return analysis->guesses.count > 0;
        analysis_run(analysis);
    }
}

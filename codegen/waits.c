/* Finds wait loops: those whose exit depends on an atomic, on a volatile read, or on any read if they only fence. Such
 * a loop ends only if other threads get to run meanwhile. Some make progress alone, and need no fibers:
 *
 *     while ((i = atomicAdd(&next, 1)) < n) ...                                    a ticket
 *     do { seen = old; old = atomicCAS(p, seen, f(seen)); } while (old != seen);   a retry or a probe (solo.h)
 *     for (i = t; i < n && !*found; i += stride) ... a[i] ...                      a walk
 *
 * Dependence is traced through whole variables, without regard to the order of statements. */
#include "codegen/effects.h"
#include "codegen/query.h"
#include "codegen/solo.h"
#include "codegen/usage.h"
#include "ir/build.h"
#include "ir/builtin.h"

typedef struct {
    const Effects *effects;
    Arena *arena;
    IrFunction *function;
    IrStmt *loop;
    unsigned inside; /* its effects */
    SoloOutcome alone;
    Map marked; /* the variables that depend on the source */
    Map inner;  /* the statements within the loop */
    bool from_polls, excuses_progress, is_fenced;
    Map bases;      /* the parameters through which a marked value was stored */
    bool is_stored; /* one went through another pointer */
    bool exits;
} Trace;

/* The parameter from which a pointer comes, or NULL. Two of them are taken to point to different objects. */
static IrVariable *base_of(const IrExpr *pointer)
{
    while (pointer->kind == IR_OFFSET || pointer->kind == IR_CONVERT)
        pointer = pointer->left;
    return pointer->kind == IR_VARIABLE && pointer->variable->storage == IR_PARAMETER ? pointer->variable : NULL;
}

static bool is_marked(IrExpr *expr, void *context)
{
    const Trace *trace = context;
    if (trace->is_fenced && (expr->kind == IR_DEREFERENCE || (expr->variable && !ir_is_automatic(expr->variable))))
        return true;
    if (expr->kind == IR_DEREFERENCE) {
        const IrVariable *base = base_of(expr->left);
        return trace->is_stored || (base ? map_get(&trace->bases, base) != NULL : trace->bases.count > 0);
    }
    return expr->kind == IR_VARIABLE && map_get(&trace->marked, expr->variable);
}

static bool depends(Trace *trace, IrExpr *expr)
{
    return expr && ir_find_expr(expr, is_marked, trace);
}

static void mark(Trace *trace, IrExpr *place)
{
    IrVariable *variable = ir_place_variable(place);
    IrVariable *base = variable ? NULL : base_of(ir_place_root(place)->left);
    if (variable)
        map_put(trace->arena, &trace->marked, variable, variable);
    else if (base)
        map_put(trace->arena, &trace->bases, base, base);
    else
        trace->is_stored = true;
}

static void mark_pointee(IrExpr *expr, void *trace)
{
    if (expr->kind == IR_ADDRESS && ir_place_variable(expr->left))
        mark(trace, expr->left);
}

static bool is_source(Trace *trace, IrStmt *stmt);

static void trace_block(Trace *trace, IrBlock block, bool is_controlled)
{
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        map_put(trace->arena, &trace->inner, stmt, stmt);
        bool is_dependent = is_controlled || depends(trace, stmt->value) || is_source(trace, stmt);
        vector_each (argument, stmt->arguments)
            is_dependent |= depends(trace, *argument);
        if (is_dependent && stmt->place)
            mark(trace, stmt->place);
        if (is_dependent && !stmt->builtin)
            vector_each (argument, stmt->arguments)
                ir_visit_expr(*argument, mark_pointee, trace);

        /* After a dependent jump, whether the rest is reached depends too. A goto may lead to an exit. */
        if (is_dependent && stmt->kind == IR_LEAVE && stmt->target != trace->loop &&
            map_get(&trace->inner, stmt->target))
            map_put(trace->arena, &trace->marked, stmt->target, stmt);
        else if (is_dependent && (stmt->target || stmt->kind == IR_RETURN))
            trace->exits = true;
        ir_each_block (nested, stmt)
            trace_block(trace, *nested, trace->from_polls && (is_dependent || map_get(&trace->marked, stmt)));
    }
}

/* A round may follow only one link of a chain of copies, so in the end the exit is taken to depend on a long one. */
static void trace_loop(Trace *trace)
{
    enum { MOST_ROUNDS = 64 };
    for (int round = 0, known = -1; known != trace->marked.count + trace->bases.count + trace->is_stored; round++) {
        if (round == MOST_ROUNDS) {
            trace->exits = true;
            return;
        }
        known = trace->marked.count + trace->bases.count + trace->is_stored;
        trace_block(trace, trace->loop->body, false);
    }
}

static IrExpr *uncast(IrExpr *expr)
{
    while (expr->kind == IR_CONVERT || is_builtin(expr, IR_BUILTIN_BIT_CAST))
        expr = expr->left ? expr->left : expr->arguments.items[0];
    return expr;
}

/* The variable or the member at the end of a pointer or a place, whatever the indices. */
static const IrExpr *array_of(const IrExpr *expr)
{
    return expr->kind == IR_MEMBER || !expr->left ? expr : array_of(expr->left);
}

static bool releases_word_of(IrStmt *stmt, void *atomic)
{
    if (!stmt->stores_volatile && stmt->builtin != IR_BUILTIN_ATOMIC_EXCHANGE)
        return false;
    const IrExpr *own = array_of(((IrStmt *)atomic)->arguments.items[0]);
    const IrExpr *other = array_of(stmt->stores_volatile ? stmt->place : stmt->arguments.items[0]);
    if (own->kind == IR_MEMBER && other->kind == IR_MEMBER)
        return own->left->type == other->left->type && own->field == other->field;
    return ir_expr_equal(own, other);
}

/* Whether the function also sets such words outright, as it would to free a lock or a slot. */
static bool is_released(const Trace *trace, IrStmt *atomic)
{
    return ir_find_in_block(trace->function->body, releases_word_of, atomic);
}

static bool is_other_atomic_there(IrStmt *stmt, void *context)
{
    const IrStmt *atomic = context;
    return stmt != atomic && ir_builtin_class(stmt->builtin) == IR_CLASS_ATOMIC &&
           ir_expr_equal(stmt->arguments.items[0], atomic->arguments.items[0]);
}

static bool is_only_tested(const Trace *trace, const IrStmt *call)
{
    Usage usage = usage_in(trace->effects->module, trace->loop->body);
    return call->place && usage_of(&usage, ir_place_variable(call->place)).mentions <= 2;
}

/* A second atomic on the counter may give the ticket back, as a semaphore does. A lock has no use for the number. */
static bool is_ticket(const Trace *trace, IrStmt *stmt)
{
    if (stmt->builtin != IR_BUILTIN_ATOMIC_ADD && stmt->builtin != IR_BUILTIN_ATOMIC_INC &&
        stmt->builtin != IR_BUILTIN_ATOMIC_DEC)
        return false;
    const IrExpr *step = stmt->arguments.items[1];
    bool is_zero = ir_is_constant(step) && !step->integer && step->floating == 0;
    return !is_zero && !ir_find_in_block(trace->loop->body, is_other_atomic_there, stmt) &&
           !(is_released(trace, stmt) && is_only_tested(trace, stmt));
}

/* Whether what it finds is the next place to try, as in a union of sets. */
static bool follows_links(const Trace *outer, const IrStmt *stmt)
{
    if (!stmt->place || (stmt->builtin != IR_BUILTIN_ATOMIC_MIN && stmt->builtin != IR_BUILTIN_ATOMIC_MAX))
        return false;
    Trace trace = {.effects = outer->effects, .arena = outer->arena, .loop = outer->loop};
    mark(&trace, stmt->place);
    trace_loop(&trace);
    trace.is_stored = false;
    trace.bases = (Map){0};
    return depends(&trace, stmt->arguments.items[0]);
}

/* Slots that are freed again may all be taken for now. */
static bool swap_makes_progress(const Trace *trace, IrStmt *stmt)
{
    return stmt->builtin == IR_BUILTIN_ATOMIC_CAS &&
           (trace->alone == SOLO_COUNTS || (trace->alone == SOLO_MOVES_ON && !is_released(trace, stmt)));
}

static bool reloads_for(const IrStmt *load, const IrStmt *swap)
{
    if (load->kind != IR_ASSIGN || load->place->kind != IR_VARIABLE || swap->builtin != IR_BUILTIN_ATOMIC_CAS)
        return false;
    IrExpr *word = uncast(load->value);
    return word->kind == IR_DEREFERENCE && ir_expr_equal(uncast(word->left), uncast(swap->arguments.items[0])) &&
           is_variable(uncast(swap->arguments.items[1]), load->place->variable);
}

/* Whether it loads what a compare-and-swap then expects, which each turn runs. */
static bool is_reload(const Trace *trace, const IrStmt *stmt)
{
    vector_each (swap, trace->loop->body)
        if (reloads_for(stmt, *swap))
            return swap_makes_progress(trace, *swap);
    return false;
}

/* Only the block writes its shared memory, and a barrier lets all of the block run. */
static bool is_settled_by_barrier(const Trace *trace, const IrStmt *stmt)
{
    return stmt->loads_volatile && (trace->inside & EFFECT_BARRIER) && ir_is_place(stmt->value) &&
           points_to_shared(&(IrExpr){.kind = IR_ADDRESS, .left = stmt->value});
}

static bool is_source(Trace *trace, IrStmt *stmt)
{
    if (trace->is_fenced && stmt->kind == IR_CALL && !stmt->builtin)
        return true;
    if (!trace->from_polls || (stmt->builtin && !stmt->place) || !(effects_of_stmt(trace->effects, stmt) & EFFECT_POLL))
        return false;
    return !trace->excuses_progress ||
           !(is_ticket(trace, stmt) || follows_links(trace, stmt) || swap_makes_progress(trace, stmt) ||
             is_reload(trace, stmt) || is_settled_by_barrier(trace, stmt));
}

static bool is_bound_on(IrExpr *expr, void *counter)
{
    return expr->kind == IR_BINARY && expr->op >= IR_LESS && expr->op <= IR_GREATER_EQUAL &&
           is_variable(strip_conversions(expr->left), counter);
}

static bool is_indexed_by(IrExpr *expr, void *counter)
{
    return expr->kind == IR_OFFSET && ir_mentions(expr->right, counter);
}

/* Whether each turn goes on to the next element of an array, up to a bound. What it polls only cuts that short. */
static bool walks_array(const IrStmt *loop)
{
    vector_each (slot, loop->body) {
        const IrStmt *update = *slot;
        IrExpr *sum = update->kind == IR_ASSIGN ? uncast(update->value) : NULL;
        IrVariable *counter = sum && is_operation(sum, IR_ADD) ? uncast(sum->left)->variable : NULL;
        if (counter && is_variable(update->place, counter) && !block_changes(loop->body, sum->right) &&
            block_find_expr(loop->body, is_bound_on, counter) && block_find_expr(loop->body, is_indexed_by, counter))
            return true;
    }
    return false;
}

static bool is_poll(IrStmt *stmt, void *effects)
{
    return (effects_of_stmt(effects, stmt) & (EFFECT_POLL | EFFECT_FENCE)) == EFFECT_POLL;
}

typedef struct {
    const Effects *effects;
    const IrStmt *jump;
    bool is_past_label;
} Repetition;

static bool is_jump_or_repeated_poll(IrStmt *stmt, void *context)
{
    Repetition *repetition = context;
    repetition->is_past_label |= stmt == repetition->jump->target;
    return stmt == repetition->jump ||
           (repetition->is_past_label && (effects_of_stmt(repetition->effects, stmt) & EFFECT_POLL));
}

/* Whatever repeats a poll goes back over it: a loop, which answers for itself, or such a jump. */
static bool jumps_back_over_poll(const Effects *effects, IrFunction *function, IrStmt *jump)
{
    return ir_find_in_block(function->body, is_jump_or_repeated_poll, &(Repetition){effects, jump, false}) != jump;
}

static bool is_swap(IrStmt *stmt, void *context)
{
    (void)context;
    return stmt->builtin == IR_BUILTIN_ATOMIC_CAS;
}

/* `trace` has its loop and its excuses set. */
static bool exit_depends_on_polls(Trace trace)
{
    IrBlock body = trace.loop->body;
    trace.arena = ir_arena(trace.effects->module);
    trace.inside = effects_of_block(trace.effects, body);
    if (!(trace.inside & EFFECT_POLL))
        return false;
    trace.from_polls = true;
    trace.is_fenced = (trace.inside & EFFECT_FENCE) && !ir_find_in_block(body, is_poll, (void *)trace.effects);
    trace_loop(&trace);
    return trace.exits;
}

bool effects_is_wait(const Effects *effects, IrFunction *function, IrStmt *stmt)
{
    if (stmt->wait != IR_WAIT_UNSETTLED)
        return stmt->wait == IR_WAITS;
    if (stmt->kind == IR_GOTO)
        return jumps_back_over_poll(effects, function, stmt);
    return stmt->kind == IR_LOOP && exit_depends_on_polls((Trace){effects, .loop = stmt});
}

bool effects_makes_progress(const Effects *effects, IrFunction *function, IrStmt *stmt)
{
    if (!effects_is_wait(effects, function, stmt))
        return true;
    if (stmt->wait == IR_WAITS || stmt->kind == IR_GOTO)
        return false;
    if (walks_array(stmt))
        return true;
    SoloOutcome alone = ir_find_stmt(stmt, is_swap, NULL) ? solo_outcome(effects, stmt) : SOLO_MAY_STALL;
    return alone == SOLO_ENDS || !exit_depends_on_polls((Trace){effects, .function = function, .loop = stmt,
                                                                .alone = alone, .excuses_progress = true});
}

typedef struct {
    const Effects *effects;
    IrFunction *function;
} Search;

static bool is_wait(IrStmt *stmt, void *context)
{
    const Search *search = context;
    return !effects_makes_progress(search->effects, search->function, stmt);
}

IrStmt *effects_find_wait(const Effects *effects, IrFunction *function)
{
    if (!(effects_of_block(effects, function->body) & EFFECT_POLL))
        return NULL;
    return ir_find_in_block(function->body, is_wait, &(Search){effects, function});
}

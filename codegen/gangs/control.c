/* Statements for a gang. Control flow on which the lanes agree stays as it is. Elsewhere each arm, scope or loop gets a
 * mask of its own, a LEAVE switches lanes off until the end of its target, and code is skipped when no lane is on.
 * Masks make memory accesses dearer, so a second copy serves while all lanes are on, as far as a budget allows. */
#include <string.h>

#include "codegen/gangs/accesses.h"
#include "codegen/gangs/gang.h"
#include "codegen/query.h"
#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    const char *label;
    bool counts_arrivals; /* some lanes never come back, so its mask at the end is not that at the start */
    Vector arrived;
} Target;

static void emit_gang_block(Gang *gang, IrBlock block);

static bool has(const Gang *gang, const IrStmt *stmt, unsigned fact)
{
    return analysis_has(gang->analysis, stmt, fact);
}

static void set(Gang *gang, const IrType *type, Vector variables, Vector values)
{
    each_part (part, gang, type)
        emit_line(gang->emitter, "%s = %s;", variables.parts[part], values.parts[part]);
}

void gang_remark(Gang *gang, const char *remark)
{
    if (!gang->remarks)
        return;
    const void *key = (void *)((uintptr_t)gang->position.location + 1);
    const char *earlier = map_get(gang->remarks, key);
    if (earlier && strstr(earlier, remark))
        return;
    map_put(gang->emitter->arena, gang->remarks, key, spell(gang, "%s%s", earlier ? earlier : "", remark));
    emit_explain(gang->emitter, gang->position, "%s", remark);
}

/* Assignments */

static void assign_vector(Gang *gang, IrStmt *stmt, Vector value)
{
    const Register *home = map_get(&gang->registers, stmt->place->variable);
    if (has(gang, stmt, FACT_MASKED) && !gang->mask->is_full)
        value = gang_pick(gang, stmt->place->type, gang->mask->lanes, value, home->vector);
    set(gang, stmt->place->type, home->vector, value);
}

static void assign_register(Gang *gang, IrStmt *stmt)
{
    const Register *home = map_get(&gang->registers, stmt->place->variable);
    const Shape *shape = analysis_shape(gang->analysis, stmt->place);
    bool is_call = stmt->kind == IR_CALL;
    if (!shape_is_exact(shape))
        assign_vector(gang, stmt, is_call ? gang_warp_vector(gang, stmt) : gang_vector(gang, stmt->value));
    each_packet (packet, gang)
        if (home->bases[packet])
            emit_line(gang->emitter, "%s = %s;", home->bases[packet],
                      is_call ? gang_warp_scalar(gang, stmt)
                              : gang_scalar(gang, stmt->value, packet * gang->widths.packet));
}

/* Masked control flow */

static Mask new_mask(Gang *gang, Vector lanes, bool is_full)
{
    return (Mask){gang_declare(gang, mask_type(gang), "on", lanes), is_full, emit_fresh_name(gang->emitter, "none_on")};
}

static void emit_under(Gang *gang, Mask *mask, IrBlock block)
{
    Mask *outer = gang->mask;
    gang->mask = mask;
    emit_gang_block(gang, block);
    gang->mask = outer;
}

static void keep_only(Gang *gang, Vector lanes)
{
    set(gang, mask_type(gang), gang->mask->lanes, lanes);
    gang->mask->is_full = false;
    emit_line(gang->emitter, "if (!%s) goto %s;", mask_any(gang, gang->mask->lanes), gang->mask->skip);
}

static void arrive(Gang *gang, const IrStmt *stmt, Vector lanes)
{
    const Target *target = map_get(&gang->targets, stmt);
    if (target->counts_arrivals)
        set(gang, mask_type(gang), target->arrived, mask_combine(gang, target->arrived, "|", lanes));
}

static void emit_leave(Gang *gang, IrStmt *leave)
{
    if (!has(gang, leave->target, FACT_MASKED)) {
        emit_line(gang->emitter, "goto %s;", ((Target *)map_get(&gang->targets, leave->target))->label);
        return;
    }
    arrive(gang, leave->target, mask_current(gang));
    set(gang, mask_type(gang), gang->mask->lanes, mask_constant(gang, false));
    emit_line(gang->emitter, "goto %s;", gang->mask->skip);
}

static bool is_memory_of_lanes(IrExpr *expr, void *analysis)
{
    return is_in_memory(expr, analysis) && analysis_address(analysis, expr).spread != SPREAD_VARYING &&
           !shape_is_uniform(analysis_shape(analysis, expr));
}

/* Whether to write `block` once more, for all lanes on. */
static bool affords_copy(Gang *gang, IrBlock block)
{
    int size = block_size(block);
    if (!gang->mask->is_full || size > gang->budget || !block_find_expr(block, is_memory_of_lanes, gang->analysis))
        return false;
    gang->budget -= size;
    return true;
}

static bool is_often_unanimous(Gang *gang, IrExpr *condition, bool truth, IrBlock arm)
{
    const Shape *shape = analysis_shape(gang->analysis, condition);
    return !shape_is_constant(shape) && !is_operation(condition, truth ? IR_EQUAL : IR_NOT_EQUAL) &&
           (!shape->is_data || block_has(arm, IR_LOOP));
}

/* A short arm that only computes can run with no lane on, which saves a branch that is hard to predict. */
static bool is_cheaper_than_test(Gang *gang, IrBlock arm)
{
    enum { SHORT_ARM = 24 };
    vector_each (stmt, arm)
        if ((*stmt)->kind != IR_DECLARE &&
            ((*stmt)->kind != IR_ASSIGN || !analysis_is_register(gang->analysis, (*stmt)->place) ||
             expr_reads_memory((*stmt)->value)))
            return false;
    return block_size(arm) <= SHORT_ARM;
}

static void emit_arm(Gang *gang, IrStmt *stmt, bool truth, Mask *mask, bool may_copy)
{
    Emitter *emitter = gang->emitter;
    IrBlock arm = truth ? stmt->body : stmt->otherwise;
    if (!arm.count)
        return;
    bool is_copied = may_copy && is_often_unanimous(gang, stmt->value, truth, arm) && affords_copy(gang, arm);
    if (is_copied) {
        emit_open(emitter, "if (simt_usually(%s))", mask_all(gang, mask->lanes));
        emit_under(gang, &(Mask){mask->lanes, true, mask->skip}, arm);
        emit_close(emitter);
    }
    emit_open(emitter, "%sif (%s)", is_copied ? "else " : "",
              is_cheaper_than_test(gang, arm) ? "1" : mask_any(gang, mask->lanes));
    emit_under(gang, mask, arm);
    emit_close(emitter);
    emit_line(emitter, "%s:;", mask->skip);
}

static void emit_parting(Gang *gang, IrStmt *stmt, bool may_copy_body)
{
    Vector condition = gang_declare(gang, mask_type(gang), "test", gang_vector(gang, stmt->value));
    if (conditional_leave_target(stmt)) {
        arrive(gang, conditional_leave_target(stmt), mask_where(gang, condition, true));
        keep_only(gang, mask_where(gang, condition, false));
        return;
    }
    Mask taken = new_mask(gang, mask_where(gang, condition, true), false), others = taken;
    if (stmt->otherwise.count || has(gang, stmt, FACT_LOSES_LANES))
        others = new_mask(gang, mask_where(gang, condition, false), false);
    emit_arm(gang, stmt, true, &taken, may_copy_body);
    emit_arm(gang, stmt, false, &others, true);
    if (has(gang, stmt, FACT_LOSES_LANES))
        keep_only(gang, mask_combine(gang, taken.lanes, "|", others.lanes));
}

/* Where the ends of the gang show that all lanes take the branch, no mask is computed. */
static void emit_masked_if(Gang *gang, IrStmt *stmt)
{
    const char *surely =
        is_often_unanimous(gang, stmt->value, true, stmt->body) ? gang_surely(gang, stmt->value, true) : NULL;
    if (!surely || !affords_copy(gang, stmt->body)) {
        emit_parting(gang, stmt, true);
        return;
    }
    emit_open(gang->emitter, "if (simt_usually(%s))", surely);
    emit_gang_block(gang, stmt->body);
    emit_close(gang->emitter);
    gang->mask->is_full = true;
    emit_open(gang->emitter, "else");
    emit_parting(gang, stmt, false);
    emit_close(gang->emitter);
}

/* C for whether `condition` is `truth` in all lanes that run. */
static const char *unanimous(Gang *gang, IrExpr *condition, bool truth)
{
    const char *surely = gang_surely(gang, condition, truth);
    return surely ? surely : spell(gang, "!%s", mask_any(gang, mask_where(gang, gang_vector(gang, condition), !truth)));
}

/* An IF on which the lanes agree, or else the gang restarts. */
static void emit_scalar_if(Gang *gang, IrStmt *stmt)
{
    Emitter *emitter = gang->emitter;
    bool is_guessed = !shape_is_uniform(analysis_shape(gang->analysis, stmt->value)), was_full = gang->mask->is_full;
    const char *holds = unanimous(gang, stmt->value, true),
               *fails = is_guessed ? unanimous(gang, stmt->value, false) : NULL;
    emit_open(emitter, "if (%s)", holds);
    emit_gang_block(gang, stmt->body);
    emit_close(emitter);
    gang->mask->is_full = was_full;
    if (is_guessed)
        emit_line(emitter, "else if (simt_rarely(!%s)) goto %s;", fails, gang->restart);
    if (stmt->otherwise.count) {
        emit_open(emitter, "else");
        emit_gang_block(gang, stmt->otherwise);
        emit_close(emitter);
    }
    gang->mask->is_full = was_full;
}

/* The number of the loop's test, if all that precedes it can be done twice; else -1. */
static int repeatable_test(Gang *gang, IrStmt *loop)
{
    for (int i = 0; i < loop->body.count; i++) {
        IrStmt *stmt = loop->body.items[i];
        if (conditional_leave_target(stmt) == loop)
            return i;
        bool is_temporary = stmt->kind == IR_ASSIGN && analysis_is_register(gang->analysis, stmt->place) &&
                            !liveness_before(gang->analysis->code->liveness, loop, stmt->place->variable);
        if (!is_temporary && stmt->kind != IR_DECLARE)
            break;
    }
    return -1;
}

/* The turns that all lanes take. */
static void emit_full_turns(Gang *gang, IrStmt *loop)
{
    int test = repeatable_test(gang, loop);
    if (test < 0 || !affords_copy(gang, loop->body))
        return;
    emit_open(gang->emitter, "for (;;)");
    emit_gang_block(gang, block_slice(loop->body, 0, test));
    emit_line(gang->emitter, "if (simt_rarely(!%s)) break;", unanimous(gang, loop->body.items[test]->value, false));
    emit_gang_block(gang, block_slice(loop->body, test + 1, loop->body.count));
    if (!gang->mask->is_full)
        emit_line(gang->emitter, "if (!%s) break;", mask_all(gang, gang->mask->lanes));
    emit_close(gang->emitter);
}

/* A SCOPE or a LOOP. */
static void emit_target(Gang *gang, IrStmt *stmt)
{
    Emitter *emitter = gang->emitter;
    bool is_masked = has(gang, stmt, FACT_MASKED), loses_lanes = has(gang, stmt, FACT_LOSES_LANES);
    Mask *outer = gang->mask, own;
    if (is_masked) {
        own = new_mask(gang, mask_current(gang), outer->is_full);
        gang->mask = &own;
    }
    Target target = {is_masked ? own.skip : emit_fresh_name(emitter, "end"), is_masked && loses_lanes, {{0}}};
    if (target.counts_arrivals)
        target.arrived = gang_declare(gang, mask_type(gang), "arrived", mask_constant(gang, false));
    map_put(emitter->arena, &gang->targets, stmt, &target);

    if (stmt->kind == IR_LOOP && is_masked)
        emit_full_turns(gang, stmt);
    if (stmt->kind == IR_LOOP && (is_masked || loses_lanes))
        gang->mask->is_full = false;
    emit_open(emitter, "%s", stmt->kind == IR_LOOP ? "for (;;)" : "");
    emit_gang_block(gang, stmt->body);
    emit_close(emitter);
    emit_line(emitter, "%s:;", target.label);
    gang->mask = outer;
    if (target.counts_arrivals)
        keep_only(gang, mask_combine(gang, target.arrived, "|", own.lanes));
}

static void emit_gang_stmt(Gang *gang, IrStmt *stmt)
{
    if (stmt->kind == IR_LEAVE)
        emit_leave(gang, stmt);
    else if (stmt->kind == IR_IF)
        (has(gang, stmt, FACT_MASKED) ? emit_masked_if : emit_scalar_if)(gang, stmt);
    else if (stmt->kind == IR_SCOPE || stmt->kind == IR_LOOP)
        emit_target(gang, stmt);
    else if (stmt->place && analysis_is_register(gang->analysis, stmt->place))
        assign_register(gang, stmt);
    else if (stmt->kind == IR_ASSIGN)
        gang_store(gang, stmt);
    else /* a fence */
        emit_stmt(gang->emitter, stmt);
    if (has(gang, stmt, FACT_LOSES_LANES))
        gang->mask->is_full = false;
}

static void emit_gang_block(Gang *gang, IrBlock block)
{
    for (int i = 0; i < block.count; i++) {
        IrStmt *stmt = block.items[i];
        if (stmt->kind == IR_DECLARE)
            continue;
        emit_position(gang->emitter, stmt->position);
        gang->position = stmt->position;
        const char *reason = map_get(&gang->analysis->code->by_lane, stmt);
        if (reason && gang_combines_atomic(gang, stmt)) {
            Vector results = gang_combine_atomic(gang, stmt);
            if (stmt->place && liveness_after(gang->analysis->code->liveness, stmt, stmt->place->variable))
                assign_vector(gang, stmt, results);
            continue;
        }
        if (reason) {
            if (*reason)
                gang_remark(gang, spell(gang, "runs one thread at a time: %s", reason));
            gang_emit_by_lane(gang, stmt);
            continue;
        }
        if (gang->restart)
            ir_each_expr (expr, stmt)
                gang_check_guesses(gang, *expr);
        Vector loaded[MAX_CHUNK];
        int moved = gang_move_chunk(gang, block_slice(block, i, block.count), loaded);
        for (int word = 0; word < moved && analysis_is_register(gang->analysis, stmt->place); word++)
            assign_vector(gang, block.items[i + word], loaded[word]);
        if (moved)
            i += moved - 1;
        else
            emit_gang_stmt(gang, stmt);
    }
}

/* `base` is its first value, or NULL. */
static void declare_register(Gang *gang, IrVariable *variable, const char *base)
{
    Emitter *emitter = gang->emitter;
    const Shape *shape = analysis_shape(gang->analysis, ir_variable(gang->module, variable));
    const char *hint = variable->name ? variable->name : "t";
    Register *home = ARENA_NEW(emitter->arena, Register);
    map_put(emitter->arena, &gang->registers, variable, home);
    if (!shape_is_exact(shape)) {
        each_part (part, gang, variable->type)
            home->vector.parts[part] = "{0}";
        home->vector = gang_declare(gang, variable->type, hint, home->vector);
    }
    int bases = shape->spread == SPREAD_GANG ? 1 : shape->spread == SPREAD_PACKET ? gang->packets : 0;
    for (int packet = 0; packet < bases; packet++) {
        home->bases[packet] = emit_fresh_name(emitter, spell(gang, "%s_base", hint));
        emit_line(emitter, "%s = %s;", emit_declarator(emitter, variable->type, home->bases[packet]),
                  base ? base : "0");
    }
}

void gang_emit(Emitter *emitter, Analysis *analysis, const char *const *bases, const LaneRange *present, Gang options)
{
    Gang *gang = &options;
    const IrFunction *function = analysis->code->function;
    gang->emitter = emitter;
    gang->module = emitter->module;
    gang->analysis = analysis;
    gang->widths = analysis->widths;
    gang->packets = gang->widths.gang / gang->widths.packet;

    emit_open(emitter, "%s", "");
    vector_each (parameter, function->parameters)
        declare_register(gang, *parameter, *bases++);
    vector_each (local, function->locals)
        declare_register(gang, *local, NULL);
    Vector lanes = mask_constant(gang, true);
    for (int packet = 0; present && packet < gang->packets; packet++)
        lanes.parts[packet] = spell(gang, "(simt_iota + %1$d >= (int)(%2$s)) & (simt_iota + %1$d < (int)(%3$s))",
                                    packet * gang->widths.packet, present->first, present->end);
    Mask mask = new_mask(gang, lanes, !present);
    emit_under(gang, &mask, function->body);
    emit_close(emitter);
}

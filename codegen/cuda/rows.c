/* Writes a coalesced loop. The lanes whose rows pass the guard run them together, and then set their counters so that
 * the loop as the program has it finds nothing left to do. */
#include "codegen/cuda/state.h"
#include "codegen/query.h"

static const char walk[] =
#include "codegen/cuda/walk.inc"
    ;

const char *cuda_row_expr(const Emitter *emitter, const IrExpr *expr)
{
    const CudaState *state = cuda_state(emitter);
    for (int i = 0; state->row && i < state->row->accesses.count; i++)
        if (state->row->accesses.items[i].access->place == expr)
            return state->accesses[i];
    for (int i = 0; state->row && i < state->row->inputs.count; i++)
        if (ir_expr_equal(state->row->inputs.items[i], expr))
            return state->inputs[i];
    return NULL;
}

static const char *unit_type(Emitter *emitter, const RowAccess *access, CoalescedShape shape)
{
    return spell(emitter, "simt_unit<%s, %d>", emit_type(emitter, access->place->type), shape.unit);
}

static void find_place(Emitter *emitter, const Coalesced *loop, int i, const char *walker, CoalescedShape shape)
{
    const RowAccess *access = loop->accesses.items[i].access;
    emit_line(emitter, "auto *simt_place%d = %s.place<%s>(simt_first%d, %ld);", i, walker,
              unit_type(emitter, access, shape), i, access->stride * shape.unit);
}

static void open_unrolled(Emitter *emitter, const char *counter, int count, const char *step)
{
    emit_line(emitter, "#pragma unroll");
    emit_open(emitter, "for (int %s = 0; %s < %d; %s++%s)", counter, counter, count, counter, step);
}

/* A unit that may stay unset would hold its registers from the start of the kernel. */
static void load_batch(Emitter *emitter, const Coalesced *loop, CoalescedShape shape)
{
    emit_line(emitter, "bool simt_has_work[%d];", shape.batch);
    for (int i = 0; i < loop->accesses.count; i++)
        if (loop->accesses.items[i].is_early)
            emit_line(emitter, "%s simt_loaded%d[%d] = {};", unit_type(emitter, loop->accesses.items[i].access, shape),
                      i, shape.batch);
    emit_line(emitter, "auto simt_ahead = simt_at;");
    open_unrolled(emitter, "simt_turn", shape.batch, ", simt_ahead.advance()");
    emit_line(emitter, "simt_has_work[simt_turn] = simt_ahead.has_work();");
    for (int i = 0; i < loop->accesses.count; i++)
        if (loop->accesses.items[i].is_early) {
            find_place(emitter, loop, i, "simt_ahead", shape);
            emit_line(emitter, "if (simt_has_work[simt_turn]) simt_loaded%d[simt_turn] = *simt_place%d;", i, i);
        }
    emit_close(emitter);
}

/* Declares what stands for each access and input in the body. */
static void prepare_unit(Emitter *emitter, const Coalesced *loop, CoalescedShape shape)
{
    CudaState *state = cuda_state(emitter);
    state->accesses = ARENA_ARRAY(emitter->arena, const char *, loop->accesses.count);
    state->inputs = ARENA_ARRAY(emitter->arena, const char *, loop->inputs.count + 1);
    for (int i = 0; i < loop->accesses.count; i++) {
        if (loop->accesses.items[i].is_early) {
            state->accesses[i] = spell(emitter, "simt_loaded%d[simt_turn].item[simt_item]", i);
            continue;
        }
        find_place(emitter, loop, i, "simt_at", shape);
        state->accesses[i] =
            spell(emitter, shape.unit > 1 ? "simt_stored%d.item[simt_item]" : "simt_place%d->item[0]", i);
        if (shape.unit > 1)
            emit_line(emitter, "%s simt_stored%d;", unit_type(emitter, loop->accesses.items[i].access, shape), i);
    }
    for (int i = 0; i < loop->inputs.count; i++) {
        const IrExpr *input = loop->inputs.items[i];
        emit_line(emitter, "auto simt_fetched%d = simt_at.fetch(simt_input%d);", i, i);
        state->inputs[i] = is_variable(input, loop->row->counter)
                               ? spell(emitter, "((%s)(simt_fetched%d + (simt_at.unit * %d + simt_item)))",
                                       emit_type(emitter, input->type), i, shape.unit)
                               : spell(emitter, "simt_fetched%d", i);
    }
}

static void finish_batch(Emitter *emitter, const Coalesced *loop, CoalescedShape shape)
{
    open_unrolled(emitter, "simt_turn", shape.batch, ", simt_at.advance()");
    prepare_unit(emitter, loop, shape);
    emit_open(emitter, "if (simt_has_work[simt_turn])");
    open_unrolled(emitter, "simt_item", shape.unit, "");
    cuda_state(emitter)->row = loop;
    emit_block(emitter, loop->row->body);
    cuda_state(emitter)->row = NULL;
    emit_close(emitter);
    /* In the order of the source, since two of them may be to one place. */
    vector_each (access, loop->row->accesses)
        for (int i = 0; i < loop->accesses.count; i++)
            if (shape.unit > 1 && access->is_store && loop->accesses.items[i].access == access)
                emit_line(emitter, "*simt_place%d = simt_stored%d;", i, i);
    emit_close(emitter);
    emit_close(emitter);
}

static void walk_rows(Emitter *emitter, const Coalesced *loop, CoalescedShape shape)
{
    if (shape.unit > 1)
        emit_open(emitter, "for (simt_even_walk simt_at(simt_count / %d); simt_at.goes_on();)", shape.unit);
    else
        emit_open(emitter, "for (simt_ragged_walk simt_at(simt_lanes, simt_count); simt_at.goes_on();)");
    load_batch(emitter, loop, shape);
    finish_batch(emitter, loop, shape);
    emit_close(emitter);
}

/* The wide shape is kept for even walks, which leave it the registers that it needs. */
static void choose_shape(Emitter *emitter, const Coalesced *loop)
{
    int unit = loop->wide.unit;
    if (unit > 1) {
        Text remainders = {.arena = emitter->arena};
        for (int i = 0; i < loop->accesses.count; i++)
            text_format(&remainders, " | simt_first%d %% %ld", i, loop->accesses.items[i].access->stride * unit);
        emit_line(emitter, "bool simt_fits = simt_count == ::__shfl_sync(simt_lanes, simt_count, 0);");
        emit_line(emitter, "simt_fits &= (simt_count %% %d%s) == 0;", unit, text_string(&remainders));
        emit_open(emitter, "if (::__ballot_sync(simt_lanes, simt_fits) == ~0u)");
        walk_rows(emitter, loop, loop->wide);
        emit_else(emitter);
    }
    walk_rows(emitter, loop, loop->narrow);
    if (unit > 1)
        emit_close(emitter);
}

static void require(Emitter *emitter, const IrExpr *condition)
{
    if (!is_operation(condition, IR_AND)) {
        emit_line(emitter, "simt_is_safe &= %s;", emit_value(emitter, condition));
        return;
    }
    require(emitter, condition->left);
    require(emitter, condition->right);
}

static void open_guard(Emitter *emitter, const Coalesced *loop)
{
    const RowLoop *row = loop->row;
    emit_open(emitter, "if (%s && %s >= %d)", emit_expr(emitter, row->is_entered), emit_expr(emitter, row->count),
              COALESCE_SHORTEST_ROW);
    emit_line(emitter, "bool simt_is_safe = true;");
    require(emitter, row->is_independent);
    for (int i = 0; i < loop->accesses.count; i++) {
        emit_line(emitter, "unsigned long simt_first%d = %s;", i,
                  emit_value(emitter, loop->accesses.items[i].access->first));
        emit_line(emitter, "simt_is_safe &= ::__isGlobal((void *)simt_first%d);", i);
    }
    emit_open(emitter, "if (simt_is_safe)");
    emit_line(emitter, "unsigned simt_lanes = ::__activemask();");
    emit_open(emitter, "if (simt_walk::are_dense(simt_lanes))");
}

void cuda_coalesced_loop(Emitter *emitter, const Coalesced *loop)
{
    IrPosition position = emitter->state->current.position;
    emit_explain(emitter, position, "a warp takes this loop's rows together%s",
                 loop->wide.unit > 1 ? ", 16 bytes at a time where they are aligned" : "");
    emit_helper(emitter, "simt_walk", "%s", walk);
    open_guard(emitter, loop);
    emit_line(emitter, "int simt_count = %s;", emit_value(emitter, loop->row->count));
    for (int i = 0; i < loop->inputs.count; i++)
        emit_line(emitter, "%s simt_input%d = %s;", emit_type(emitter, loop->inputs.items[i]->type), i,
                  emit_value(emitter, loop->inputs.items[i]));
    emit_line(emitter, "::__syncwarp(simt_lanes);");
    choose_shape(emitter, loop);
    emit_position(emitter, position);
    emit_line(emitter, "::__syncwarp(simt_lanes);");
    emit_line(emitter, "%s += simt_count;", emit_variable_name(emitter, loop->row->counter));
    for (int depth = 0; depth < 3; depth++)
        emit_close(emitter);
}

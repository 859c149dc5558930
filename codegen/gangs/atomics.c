/* When all lanes update one address, the gang takes it once: it applies their operands in turn to a copy, and swaps
 * that in. The results are those of the lanes going one after another, floating-point sums included. */
#include "codegen/gangs/gang.h"
#include "ir/build.h"
#include "ir/builtin.h"

/* Of `now` and the operand `x`. */
static const char *const updates[IR_BUILTIN_COUNT] = {
    [IR_BUILTIN_ATOMIC_ADD] = "now + x",
    [IR_BUILTIN_ATOMIC_MIN] = "x < now ? x : now",
    [IR_BUILTIN_ATOMIC_MAX] = "x > now ? x : now",
    [IR_BUILTIN_ATOMIC_AND] = "now & x",
    [IR_BUILTIN_ATOMIC_OR] = "now | x",
    [IR_BUILTIN_ATOMIC_XOR] = "now ^ x",
    [IR_BUILTIN_ATOMIC_INC] = "now >= x ? 0 : now + 1",
    [IR_BUILTIN_ATOMIC_DEC] = "now - 1 >= x ? x : now - 1",
};

bool gang_combines_atomic(Gang *gang, IrStmt *stmt)
{
    /* The hook is that of tallies.h, whose sums must all go through their queues. */
    bool may_be_queued = gang->emitter->hooks.stmt && stmt->builtin == IR_BUILTIN_ATOMIC_ADD &&
                         ir_is_floating(stmt->arguments.items[1]->type);
    return !may_be_queued && stmt->kind == IR_CALL && updates[stmt->builtin] &&
           shape_is_uniform(analysis_shape(gang->analysis, stmt->arguments.items[0])) &&
           (!stmt->place || analysis_is_register(gang->analysis, stmt->place));
}

Vector gang_combine_atomic(Gang *gang, IrStmt *call)
{
    Emitter *emitter = gang->emitter;
    IrExpr *operand = call->arguments.items[1];
    const char *type = emit_type(emitter, operand->type);
    const char *name = spell(gang, "%s_%s", ir_builtin_info(call->builtin)->name + 2, vector_type(operand->type));
    emit_helper(emitter, name,
                "SIMT_INLINE void %1$s(%2$s *at, const %2$s *operands, %2$s *results, unsigned lanes)\n{\n"
                "    %2$s old = *(volatile %2$s *)at, now, x;\n"
                "    do {\n"
                "        now = old;\n"
                "        SIMT_EACH(lane, lanes) results[lane] = now, x = operands[lane], now = %3$s;\n"
                "    } while (!__atomic_compare_exchange(at, &old, &now, 1, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));\n}",
                name, type, updates[call->builtin]);
    Vector operands = gang_hold(gang, operand->type, gang_vector(gang, operand));
    const char *results = gang_spill(gang, operand->type, operands), *given = gang_spill(gang, operand->type, operands);
    emit_line(emitter, "%s(%s, (%s *)%s, (%s *)%s, %s);", name, gang_scalar(gang, call->arguments.items[0], 0), type,
              given, type, results, mask_bits(gang, mask_current(gang)));
    return gang_reloaded(gang, operand->type, results);
}

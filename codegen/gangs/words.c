/* Narrow neighbours that a thread moves together, as in a uchar4 or a half2, move as whole words. Threads with
 * neighbouring words then need no gather.
 *
 *     x = p[i].x; y = p[i].y;      ->      w = *(unsigned *)&p[i].x; x = (short)w; y = (short)(w >> 16);
 */
#include "codegen/gangs/accesses.h"
#include "codegen/gangs/gang.h"
#include "codegen/gangs/tuning.h"
#include "codegen/query.h"
#include "ir/build.h"

static IrExpr *narrow_place(Analysis *analysis, IrStmt *stmt, bool is_store)
{
    if (stmt->kind != IR_ASSIGN || stmt_is_volatile(stmt) || !ir_is_integer(stmt->place->type) ||
        stmt->place->type->kind == IR_BOOL || stmt->place->type->size >= WORD ||
        analysis_is_register(analysis, stmt->place) == is_store)
        return NULL;
    IrExpr *place = is_store ? stmt->place : stmt->value;
    return is_scattered(analysis, place) ? place : NULL;
}

/* Of the first statements of `run`, those that move whole words. */
static int count_elements(Analysis *analysis, IrBlock run, bool is_store)
{
    IrExpr *first = narrow_place(analysis, run.items[0], is_store);
    int count = 0;
    while (first && count < run.count && narrow_place(analysis, run.items[count], is_store) &&
           extends_chunk(analysis->module, block_slice(run, 0, count + 1), is_store))
        count++;
    return first ? count - count % (WORD / (int)first->type->size) : 0;
}

static IrExpr *word_at(IrModule *module, const IrExpr *first, int number)
{
    IrType *pointer = ir_type_pointer(module, ir_type(module, IR_U32));
    IrExpr *start = ir_convert(module, pointer, ir_address(module, ir_expr_copy(module, first)));
    return ir_dereference(module, ir_offset(module, start, ir_integer(module, ir_type(module, IR_I64), number)));
}

static IrExpr *shifted(IrModule *module, IrExpr *word, IrOperator op, int bytes)
{
    return ir_binary(module, op, word, ir_integer(module, word->type, bytes % WORD * 8));
}

static void load_words(IrModule *module, IrFunction *function, IrBlock run, IrBlock *out)
{
    const IrExpr *first = run.items[0]->value;
    int size = (int)first->type->size;
    IrExpr **words = ARENA_ARRAY(ir_arena(module), IrExpr *, run.count);
    for (int number = 0; number < run.count * size / WORD; number++)
        words[number] = pin_value(module, function, out, run.items[0]->position, word_at(module, first, number));
    for (int i = 0; i < run.count; i++) {
        IrStmt *load = ir_append(module, out, run.items[i]);
        IrExpr *word = ir_expr_copy(module, words[i * size / WORD]);
        load->value = ir_convert(module, load->place->type, shifted(module, word, IR_SHIFT_RIGHT, i * size));
    }
}

static void store_words(IrModule *module, IrFunction *function, IrBlock run, IrBlock *out)
{
    const IrExpr *first = run.items[0]->place;
    IrPosition position = run.items[0]->position;
    int size = (int)first->type->size;
    IrExprList words = {0};
    for (int i = 0; i < run.count; i += WORD / size) {
        IrExpr *word = ir_zero(module, ir_type(module, IR_U32));
        for (int part = 0; part < WORD / size; part++) {
            IrExpr *bits = ir_convert(module, ir_type_integer(module, size, false), run.items[i + part]->value);
            word = ir_binary(module, IR_OR, word,
                             shifted(module, ir_convert(module, word->type, bits), IR_SHIFT_LEFT, part * size));
        }
        vector_push(ir_arena(module), &words, pin_value(module, function, out, position, word));
    }
    for (int number = 0; number < words.count; number++)
        ir_append(module, out, ir_assign(module, position, word_at(module, first, number), words.items[number]));
}

void pack_words(Analysis *analysis, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    for (int i = 0; i < old.count;) {
        IrBlock rest = block_slice(old, i, old.count);
        int loads = count_elements(analysis, rest, false), stores = count_elements(analysis, rest, true);
        if (loads || stores) {
            (loads ? load_words : store_words)(analysis->module, analysis->code->function,
                                               block_slice(rest, 0, loads + stores), block);
            i += loads + stores;
            continue;
        }
        IrStmt *stmt = ir_append(analysis->module, block, old.items[i++]);
        if (!map_get(&analysis->code->by_lane, stmt))
            ir_each_block (nested, stmt)
                pack_words(analysis, nested);
    }
}

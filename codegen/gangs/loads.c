/* Brings a thread's loads of neighbouring elements together, where nothing is stored in between, so that they can move
 * as a chunk (see chunks.c and words.c).
 *
 *     dx = p[i].x - x; dy = p[i].y - y;      ->      a = p[i].x; b = p[i].y; dx = a - x; dy = b - y;
 */
#include "codegen/gangs/accesses.h"
#include "codegen/gangs/gang.h"
#include "codegen/gangs/tuning.h"
#include "codegen/query.h"
#include "ir/build.h"

enum { MOST_LOADS = 64 };

typedef struct {
    IrExpr *place; /* NULL once it is in a chunk */
    int stmt;
} Load;

typedef struct {
    Analysis *analysis;
    IrBlock run;
    Load loads[MOST_LOADS];
    int count;
} Run;

static void note_loads(Run *run, IrExpr *expr, int stmt)
{
    if (is_scattered(run->analysis, expr) && expr->type->size <= WORD && run->count < MOST_LOADS)
        run->loads[run->count++] = (Load){expr, stmt};
    else if (!ir_is_place(expr) && expr->kind != IR_ADDRESS)
        ir_each_operand (operand, expr)
            note_loads(run, *operand, stmt);
}

static Load *load_after(Run *run, IrExpr *first, int distance)
{
    for (Load *load = run->loads; load < run->loads + run->count; load++)
        if (load->place && place_follows(run->analysis->module, first, load->place, distance))
            return load;
    return NULL;
}

/* Appends the chunk that starts with `first`, if there is one and statement `at` is the earliest to need it. */
static void lift_chunk(Run *run, Load *first, int at, IrBlock *out)
{
    IrModule *module = run->analysis->module;
    Load *chunk[LONGEST_RUN] = {first};
    int count = 1;
    while (count < LONGEST_RUN && (chunk[count] = load_after(run, first->place, count)))
        count++;
    bool is_due = false;
    for (int i = 0; i < count; i++) {
        if (chunk[i]->stmt < at || block_changes(block_slice(run->run, at, chunk[i]->stmt), chunk[i]->place))
            return;
        is_due |= chunk[i]->stmt == at;
    }
    for (int i = 0; is_due && count > 1 && i < count; i++) {
        IrExpr *load = ir_expr_copy(module, chunk[i]->place);
        *chunk[i]->place = *pin_value(module, run->analysis->code->function, out, run->run.items[at]->position, load);
        chunk[i]->place = NULL;
    }
}

static bool only_computes(Analysis *analysis, const IrStmt *stmt)
{
    return stmt->kind == IR_DECLARE ||
           (stmt->kind == IR_ASSIGN && analysis_is_register(analysis, stmt->place) && !stmt->loads_volatile);
}

/* A run ends with the first statement that does more than compute. */
static int lift_in_run(Analysis *analysis, IrBlock rest, IrBlock *out)
{
    Run run = {.analysis = analysis, .run = rest};
    int length = 0;
    for (bool goes_on = true; goes_on && length < rest.count; length++) {
        IrStmt *stmt = rest.items[length];
        if (stmt->kind == IR_ASSIGN && !stmt->loads_volatile && !map_get(&analysis->code->by_lane, stmt))
            note_loads(&run, stmt->value, length);
        goes_on = only_computes(analysis, stmt);
    }
    for (int at = 0; at < length; at++) {
        for (Load *load = run.loads; load < run.loads + run.count; load++)
            if (load->place && !load_after(&run, load->place, -1))
                lift_chunk(&run, load, at, out);
        ir_append(analysis->module, out, rest.items[at]);
    }
    return length;
}

void group_loads(Analysis *analysis, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    for (int i = 0; i < old.count;)
        i += lift_in_run(analysis, block_slice(old, i, old.count), block);
    vector_each (stmt, old)
        if (!map_get(&analysis->code->by_lane, *stmt))
            ir_each_block (nested, *stmt)
                group_loads(analysis, nested);
}

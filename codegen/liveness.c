/* Walks the statements backwards with one set of live variables. Loops and labels remember what is live where they
 * start, and the walk repeats until none of those sets grows. A last walk then records the sets, or removes dead code.
 */
#include "codegen/liveness.h"

#include "codegen/query.h"
#include "codegen/usage.h"
#include "ir/build.h"
#include "ir/walk.h"

#include <string.h>
#include <sys/param.h>

typedef uint64_t Word;
enum { WORD_BITS = 64, PAGE_WORDS = 16, PAGE_BITS = PAGE_WORDS * WORD_BITS };
/* A recorded set is an array of pages, most of which it shares with the one before. */
typedef const Word *Page;

/* A walk finds one more link of a chain of copies around a loop. After so many, all statements count as needed. */
enum { MOST_THOROUGH_WALKS = 16 };

struct Liveness {
    Map numbers;       /* IrVariable -> its bit + 1 */
    Map before, after; /* IrStmt -> its pages */
};

typedef struct {
    Liveness *liveness;
    Arena *arena;
    size_t words;
    Word *live;
    Page *snapshot; /* the last copy of `live` that was recorded */
    VECTOR(Word *) spare;
    Map starts, ends; /* a jump's target -> set */
    bool removes_dead_code, ignores_dead_code, is_last_walk, has_grown;
} Walk;

static int bit_of(const Liveness *liveness, const IrVariable *variable)
{
    return variable ? (int)(intptr_t)map_get(&liveness->numbers, variable) - 1 : -1;
}

static bool has_bit(const Word *set, int bit)
{
    return bit < 0 || (set[bit / WORD_BITS] >> bit % WORD_BITS & 1);
}

static void copy(const Walk *walk, Word *to, const Word *from)
{
    memcpy(to, from, walk->words * sizeof *to);
}

/* Returns whether `to` grew. */
static bool unite(const Walk *walk, Word *to, const Word *from)
{
    Word added = 0;
    for (size_t i = 0; i < walk->words; i++) {
        added |= from[i] & ~to[i];
        to[i] |= from[i];
    }
    return added;
}

static Word *save(Walk *walk)
{
    Word *set =
        walk->spare.count ? walk->spare.items[--walk->spare.count] : ARENA_ARRAY(walk->arena, Word, walk->words);
    copy(walk, set, walk->live);
    return set;
}

static void release(Walk *walk, Word *set)
{
    vector_push(walk->arena, &walk->spare, set);
}

static Word *start_of(Walk *walk, const IrStmt *target)
{
    if (!map_get(&walk->starts, target))
        map_put(walk->arena, &walk->starts, target, ARENA_ARRAY(walk->arena, Word, walk->words));
    return map_get(&walk->starts, target);
}

static void record(Walk *walk, Map *sets, const IrStmt *stmt)
{
    if (!walk->is_last_walk || walk->removes_dead_code)
        return;
    Page *last = walk->snapshot;
    size_t pages = (walk->words - 1) / PAGE_WORDS + 1;
    for (size_t page = 0; page < pages; page++) {
        const Word *words = walk->live + page * PAGE_WORDS;
        size_t size = MIN(walk->words - page * PAGE_WORDS, PAGE_WORDS) * sizeof(Word);
        if (last && memcmp(last[page], words, size) == 0)
            continue;
        if (walk->snapshot == last)
            walk->snapshot =
                last ? arena_copy(walk->arena, last, pages * sizeof(Page)) : ARENA_ARRAY(walk->arena, Page, pages);
        walk->snapshot[page] = arena_copy(walk->arena, words, size);
    }
    map_put(walk->arena, sets, stmt, walk->snapshot);
}

static void note_read(IrExpr *expr, void *context)
{
    Walk *walk = context;
    int bit = expr->kind == IR_VARIABLE ? bit_of(walk->liveness, expr->variable) : -1;
    if (bit >= 0)
        walk->live[bit / WORD_BITS] |= (Word)1 << bit % WORD_BITS;
}

static void note_write(Walk *walk, IrExpr *place)
{
    int bit = place->kind == IR_VARIABLE ? bit_of(walk->liveness, place->variable) : -1;
    if (bit >= 0)
        walk->live[bit / WORD_BITS] &= ~((Word)1 << bit % WORD_BITS);
    for (; place->kind == IR_MEMBER || place->kind == IR_ELEMENT; place = place->left)
        if (place->right)
            ir_visit_expr(place->right, note_read, walk);
    if (place->kind == IR_DEREFERENCE)
        ir_visit_expr(place->left, note_read, walk);
}

static void walk_block(Walk *walk, IrBlock *block);

static void walk_arms(Walk *walk, IrStmt *stmt)
{
    Word *other = save(walk), *own = walk->live;
    walk_block(walk, &stmt->body);
    walk->live = other;
    walk_block(walk, &stmt->otherwise);
    walk->live = own;
    unite(walk, own, other);
    release(walk, other);
}

static void walk_cases(Walk *walk, IrStmt *stmt)
{
    Word *entry = save(walk);
    vector_each (arm, stmt->cases)
        if (arm->is_default)
            memset(entry, 0, walk->words * sizeof *entry);
    for (int i = stmt->cases.count - 1; i >= 0; i--) {
        walk_block(walk, &stmt->cases.items[i].body);
        unite(walk, entry, walk->live);
    }
    copy(walk, walk->live, entry);
    release(walk, entry);
}

static void walk_target(Walk *walk, IrStmt *stmt)
{
    Word *end = save(walk);
    map_put(walk->arena, &walk->ends, stmt, end);
    if (stmt->kind == IR_LOOP)
        copy(walk, walk->live, start_of(walk, stmt));
    if (stmt->kind == IR_SWITCH)
        walk_cases(walk, stmt);
    else
        walk_block(walk, &stmt->body);
    release(walk, end);
}

static void walk_control(Walk *walk, IrStmt *stmt)
{
    const Word *end = stmt->kind == IR_LEAVE ? map_get(&walk->ends, stmt->target) : NULL;
    if (stmt->kind == IR_IF)
        walk_arms(walk, stmt);
    else if (stmt->kind == IR_LOOP || stmt->kind == IR_SCOPE || stmt->kind == IR_SWITCH || stmt->kind == IR_THREADS)
        walk_target(walk, stmt);
    else if (stmt->kind == IR_GOTO)
        copy(walk, walk->live, start_of(walk, stmt->target));
    else if (end)
        copy(walk, walk->live, end);
    else if (stmt->kind == IR_RETURN || stmt->kind == IR_LEAVE)
        memset(walk->live, 0, walk->words * sizeof(Word));
    if (stmt->kind == IR_LOOP || stmt->kind == IR_LABEL)
        walk->has_grown |= unite(walk, start_of(walk, stmt), walk->live);
}

/* Returns whether the statement is needed. */
static bool walk_stmt(Walk *walk, IrStmt *stmt)
{
    if (walk->ignores_dead_code && stmt->place && !stmt_is_volatile(stmt) &&
        !has_bit(walk->live, bit_of(walk->liveness, ir_place_variable(stmt->place)))) {
        if (stmt->kind != IR_CALL)
            return false;
        if (walk->is_last_walk && stmt->builtin != IR_BUILTIN_VA_ARG)
            stmt->place = NULL;
    }
    record(walk, &walk->liveness->after, stmt);
    walk_control(walk, stmt);
    if (stmt->place)
        note_write(walk, stmt->place);
    ir_each_expr (expr, stmt)
        if (expr != &stmt->place)
            ir_visit_expr(*expr, note_read, walk);
    record(walk, &walk->liveness->before, stmt);
    return true;
}

static void walk_block(Walk *walk, IrBlock *block)
{
    for (int i = block->count - 1; i >= 0; i--)
        if (!walk_stmt(walk, block->items[i]) && walk->is_last_walk)
            block->items[i] = NULL;
    int kept = 0;
    vector_each (stmt, *block)
        if (*stmt)
            block->items[kept++] = *stmt;
    block->count = kept;
}

static void number_variables(Walk *walk, const Usage *usage, IrVariableList variables)
{
    Map *numbers = &walk->liveness->numbers;
    vector_each (variable, variables)
        if (!usage_of(usage, *variable).is_addressed && !map_get(numbers, *variable))
            map_put(walk->arena, numbers, *variable, (void *)(intptr_t)(numbers->count + 1));
}

static Liveness *solve(IrModule *module, IrFunction *function, bool removes_dead_code)
{
    Arena *arena = ir_arena(module);
    Walk walk = {ARENA_NEW(arena, Liveness), arena, .removes_dead_code = removes_dead_code, .has_grown = true};
    Usage usage = usage_in(module, function->body);
    number_variables(&walk, &usage, function->parameters);
    number_variables(&walk, &usage, function->locals);
    walk.words = walk.liveness->numbers.count / WORD_BITS + 1;
    walk.live = ARENA_ARRAY(arena, Word, walk.words);
    for (int walks = 0; !walk.is_last_walk; walks++) {
        walk.is_last_walk = !walk.has_grown;
        walk.ignores_dead_code = removes_dead_code && (walks < MOST_THOROUGH_WALKS || walk.is_last_walk);
        walk.has_grown = false;
        memset(walk.live, 0, walk.words * sizeof(Word));
        walk_block(&walk, &function->body);
    }
    return walk.liveness;
}

Liveness *liveness_analyse(IrModule *module, IrFunction *function)
{
    return solve(module, function, false);
}

void remove_dead_assignments(IrModule *module, IrFunction *function)
{
    solve(module, function, true);
}

bool liveness_tracks(const Liveness *liveness, const IrVariable *variable)
{
    return bit_of(liveness, variable) >= 0;
}

static bool is_recorded(const Page *pages, int bit)
{
    return bit < 0 || has_bit(pages[bit / PAGE_BITS], bit % PAGE_BITS);
}

bool liveness_before(const Liveness *liveness, const IrStmt *stmt, const IrVariable *variable)
{
    return is_recorded(map_get(&liveness->before, stmt), bit_of(liveness, variable));
}

bool liveness_after(const Liveness *liveness, const IrStmt *stmt, const IrVariable *variable)
{
    return is_recorded(map_get(&liveness->after, stmt), bit_of(liveness, variable));
}

/* Each thread runs alone, from start to end, and notes what it touches between which barriers. Integer arithmetic is
 * real. Anything else gives a hash of what it depends on, so that equal things stay equal and others differ. Loops stop
 * after a few turns. A size that is passed to the kernel is taken to be the block's width. */
#include "codegen/rehearsal.h"

#include "codegen/query.h"
#include "ir/build.h"
#include "ir/builtin.h"

enum { OBJECT_SHIFT = 40, PITCH = 1 << 12, MOST_STEPS = 2000, OUTER_TURNS = 10, INNER_TURNS = 3, WARP = 32 };

/* An address holds its space, the number of its object, and an offset from the middle of that. */
typedef int64_t Value;
typedef enum { SPACE_GLOBAL, SPACE_SHARED, SPACE_PARAMETER, SPACE_PRIVATE, SPACES } Space;
/* A peek reads global memory ahead of an atomic, which programs do on purpose. */
typedef enum { ACCESS_READ, ACCESS_PEEK, ACCESS_WRITE, ACCESS_ATOMIC, ACCESS_KINDS } AccessKind;

static const unsigned conflicts[ACCESS_KINDS] = {
    [ACCESS_READ] = 1 << ACCESS_WRITE | 1 << ACCESS_ATOMIC,
    [ACCESS_PEEK] = 1 << ACCESS_WRITE,
    [ACCESS_WRITE] = 1 << ACCESS_READ | 1 << ACCESS_PEEK | 1 << ACCESS_ATOMIC,
    [ACCESS_ATOMIC] = 1 << ACCESS_READ | 1 << ACCESS_WRITE,
};

typedef struct {
    int number; /* from 1 */
    int warp_syncs;
} Visitor;

/* The first thread to touch an address in each way, between two barriers. */
typedef struct {
    Visitor first[ACCESS_KINDS];
    void *period; /* a hash of its object and the count of barriers */
} Cell;

typedef struct {
    Visitor visitor;
    unsigned index[3];
    int barriers, steps, depth;
    bool has_run_atomic;
    Map memory; /* a private address -> its Value */
    const IrStmt *stmt;
    const IrStmt *leaving; /* the target of a jump that is under way; a RETURN is its own */
} Thread;

struct Rehearsal {
    const Effects *effects;
    Arena *arena;
    unsigned block[3];
    Map numbers; /* IrVariable -> that of its object */
    Map cells;   /* a hash of an address and a count of barriers -> Cell */
    Map written; /* periods */
    Map targets; /* a store -> its object */
    Map racy;    /* objects */
    const IrStmt *first_race;
    Thread thread;
};

/* Values */

static void *key(Value value)
{
    return (void *)(intptr_t)value;
}

static Value start_of(Space space, Value number)
{
    return ((number * SPACES + space) * 2 + 1) << (OBJECT_SHIFT - 1);
}

static Value object_of(Value address)
{
    return (Value)((uint64_t)address >> OBJECT_SHIFT);
}

static Space space_of(Value address)
{
    return object_of(address) % SPACES;
}

static Value fit(const IrType *type, Value value)
{
    return ir_is_integer(type) ? ir_number_fit(type, (IrNumber){.integer = value}).integer : value;
}

static Value made_up(const IrType *type, Value seed)
{
    Value number = (hash_pair(seed, 1) & 0xfffff) + 1;
    return type->kind == IR_POINTER ? start_of(SPACE_GLOBAL, number)
                                    : fit(type, type->kind == IR_BOOL ? number & 1 : number);
}

/* Memory */

static Value address_of_variable(Rehearsal *rehearsal, const IrVariable *variable)
{
    if (variable->storage == IR_DYNAMIC_SHARED)
        return start_of(SPACE_SHARED, 0);
    Value number = (intptr_t)map_get(&rehearsal->numbers, variable);
    if (!number)
        map_put(rehearsal->arena, &rehearsal->numbers, variable, key(number = rehearsal->numbers.count + 1));
    switch (variable->storage) {
    case IR_LOCAL: return start_of(SPACE_PRIVATE, number);
    case IR_PARAMETER: return start_of(SPACE_PARAMETER, number);
    case IR_SHARED: return start_of(SPACE_SHARED, number);
    default: return start_of(SPACE_GLOBAL, number);
    }
}

static bool is_unordered(Visitor one, Visitor other)
{
    bool share_warp = (one.number - 1) / WARP == (other.number - 1) / WARP;
    return other.number && one.number != other.number && !(share_warp && one.warp_syncs != other.warp_syncs);
}

static void touch(Rehearsal *rehearsal, Value address, AccessKind kind)
{
    Thread *thread = &rehearsal->thread;
    void *place = key(hash_pair(address, thread->barriers) | 1), *object = key(object_of(address) + 1);
    Cell *cell = map_get(&rehearsal->cells, place);
    if (!cell)
        map_put(rehearsal->arena, &rehearsal->cells, place, cell = ARENA_NEW(rehearsal->arena, Cell));
    cell->period = key(hash_pair(object_of(address), thread->barriers) | 1);
    if (kind == ACCESS_WRITE)
        map_put(rehearsal->arena, &rehearsal->written, cell->period, cell);
    if (!cell->first[kind].number)
        cell->first[kind] = thread->visitor;
    for (AccessKind other = 0; other < ACCESS_KINDS; other++)
        if ((conflicts[kind] >> other & 1) && is_unordered(thread->visitor, cell->first[other])) {
            map_put(rehearsal->arena, &rehearsal->racy, object, object);
            rehearsal->first_race = rehearsal->first_race ?: thread->stmt;
        }
}

static Value load(Rehearsal *rehearsal, const IrType *type, Value address)
{
    Thread *thread = &rehearsal->thread;
    Space space = space_of(address);
    if (space < SPACE_PARAMETER) {
        bool may_peek = space == SPACE_GLOBAL && (thread->depth || !thread->has_run_atomic);
        if (!stmt_is_volatile(thread->stmt))
            touch(rehearsal, address, may_peek ? ACCESS_PEEK : ACCESS_READ);
        return made_up(type, address);
    }
    const Value *stored = map_get(&thread->memory, key(address));
    if (stored)
        return *stored;
    if (space == SPACE_PRIVATE)
        return made_up(type, hash_pair(address, thread->visitor.number));
    return ir_is_integer(type) ? fit(type, rehearsal->block[0]) : made_up(type, address);
}

static void note_target(Rehearsal *rehearsal, Value address)
{
    map_put(rehearsal->arena, &rehearsal->targets, rehearsal->thread.stmt, key(object_of(address) + 1));
}

static void store(Rehearsal *rehearsal, Value address, Value value)
{
    Thread *thread = &rehearsal->thread;
    if (space_of(address) >= SPACE_PARAMETER) {
        Value *stored = map_get(&thread->memory, key(address));
        if (!stored)
            map_put(rehearsal->arena, &thread->memory, key(address), stored = ARENA_NEW(rehearsal->arena, Value));
        *stored = value;
    } else if (!stmt_is_volatile(thread->stmt)) {
        touch(rehearsal, address, ACCESS_WRITE);
    }
}

/* Expressions */

static Value evaluate(Rehearsal *rehearsal, IrExpr *expr);

static Value advance(Value address, Value count, int64_t size)
{
    return (Value)((uint64_t)address + (uint64_t)count * (uint64_t)size);
}

static Value address_of(Rehearsal *rehearsal, IrExpr *place)
{
    if (place->kind == IR_VARIABLE)
        return address_of_variable(rehearsal, place->variable);
    if (place->kind == IR_DEREFERENCE)
        return evaluate(rehearsal, place->left);
    Value whole = address_of(rehearsal, place->left);
    return place->kind == IR_MEMBER ? advance(whole, 1, place->left->type->fields.items[place->field].offset)
                                    : advance(whole, evaluate(rehearsal, place->right), place->type->size);
}

/* A parameter that multiplies is a matrix's pitch, which has to keep the rows apart. */
static Value evaluate_operand(Rehearsal *rehearsal, const IrExpr *binary, IrExpr *operand)
{
    const IrExpr *plain = strip_conversions(operand);
    const IrVariable *variable = ir_is_place(plain) ? ir_place_variable(plain) : NULL;
    bool is_pitch = binary->op == IR_MULTIPLY && variable && variable->storage == IR_PARAMETER;
    return is_pitch ? PITCH : evaluate(rehearsal, operand);
}

static Value evaluate_binary(Rehearsal *rehearsal, const IrExpr *expr)
{
    IrNumber left = {.integer = evaluate_operand(rehearsal, expr, expr->left)}, result;
    IrNumber right = {.integer = evaluate_operand(rehearsal, expr, expr->right)};
    if (!ir_is_floating(expr->left->type) && ir_number_binary(expr->op, expr->left->type, left, right, &result))
        return result.integer;
    return made_up(expr->type, hash_pair(left.integer, right.integer));
}

static Value evaluate_all(Rehearsal *rehearsal, IrExprList arguments, Value seed)
{
    vector_each (argument, arguments)
        seed = hash_pair(seed, evaluate(rehearsal, *argument));
    return seed;
}

static Value evaluate_builtin(Rehearsal *rehearsal, const IrExpr *expr)
{
    if (ir_builtin_class(expr->builtin) != IR_CLASS_INDEX)
        return made_up(expr->type, evaluate_all(rehearsal, expr->arguments, expr->builtin));
    unsigned row = (expr->builtin - IR_BUILTIN_THREAD_X) / 3, axis = (expr->builtin - IR_BUILTIN_THREAD_X) % 3;
    const unsigned launch[] = {rehearsal->thread.index[axis], 0, rehearsal->block[axis], 1};
    return launch[row];
}

static Value evaluate(Rehearsal *rehearsal, IrExpr *expr)
{
    switch (expr->kind) {
    case IR_INTEGER: return expr->integer;
    case IR_FLOATING:
    case IR_FUNCTION_ADDRESS: return 0;
    case IR_VARIABLE:
    case IR_DEREFERENCE:
    case IR_MEMBER:
    case IR_ELEMENT: return load(rehearsal, expr->type, address_of(rehearsal, expr));
    case IR_ADDRESS: return address_of(rehearsal, expr->left);
    case IR_OFFSET: {
        Value pointer = evaluate(rehearsal, expr->left);
        return advance(pointer, evaluate(rehearsal, expr->right), expr->type->target->size);
    }
    case IR_UNARY: return ir_number_unary(expr->op, expr->type, (IrNumber){evaluate(rehearsal, expr->left), 0}).integer;
    case IR_BINARY: return evaluate_binary(rehearsal, expr);
    case IR_CONVERT: return fit(expr->type, evaluate(rehearsal, expr->left));
    case IR_SELECT: return evaluate(rehearsal, evaluate(rehearsal, expr->condition) ? expr->left : expr->right);
    case IR_PURE_BUILTIN: return evaluate_builtin(rehearsal, expr);
    }
    return 0;
}

/* Statements */

static void run_block(Rehearsal *rehearsal, IrBlock block);

/* A compare-and-swap expects others to change its word. */
static void run_call(Rehearsal *rehearsal, IrStmt *call)
{
    Thread *thread = &rehearsal->thread;
    if (ir_builtin_class(call->builtin) == IR_CLASS_ATOMIC) {
        Value address = evaluate(rehearsal, call->arguments.items[0]);
        note_target(rehearsal, address);
        thread->has_run_atomic = true;
        if (space_of(address) < SPACE_PARAMETER && call->builtin != IR_BUILTIN_ATOMIC_CAS)
            touch(rehearsal, address, ACCESS_ATOMIC);
    }
    Value own = hash_pair(evaluate_all(rehearsal, call->arguments, thread->steps), thread->visitor.number);
    bool is_barrier = effects_of_stmt(rehearsal->effects, call) & (EFFECT_BARRIER | EFFECT_GRID_SYNC);
    thread->barriers += is_barrier;
    if (call->place)
        store(rehearsal, address_of(rehearsal, call->place),
              made_up(call->place->type, is_barrier ? thread->barriers : own));
}

static void run_loop(Rehearsal *rehearsal, const IrStmt *loop)
{
    Thread *thread = &rehearsal->thread;
    for (int turns = thread->depth++ ? INNER_TURNS : OUTER_TURNS; turns && !thread->leaving; turns--)
        run_block(rehearsal, loop->body);
    thread->depth--;
}

static void run_switch(Rehearsal *rehearsal, const IrStmt *stmt)
{
    Value value = evaluate(rehearsal, stmt->value);
    int first = stmt->cases.count;
    for (int i = 0; i < stmt->cases.count; i++) {
        const IrCase *arm = &stmt->cases.items[i];
        if (arm->is_default ? first == stmt->cases.count : arm->low <= value && value <= arm->high)
            first = i;
    }
    for (int i = first; i < stmt->cases.count; i++)
        run_block(rehearsal, stmt->cases.items[i].body);
}

static void run_stmt(Rehearsal *rehearsal, IrStmt *stmt)
{
    Thread *thread = &rehearsal->thread;
    thread->stmt = stmt;
    switch (stmt->kind) {
    case IR_ASSIGN: {
        Value value = evaluate(rehearsal, stmt->value), address = address_of(rehearsal, stmt->place);
        if (stmt->place->kind != IR_VARIABLE || !ir_is_automatic(stmt->place->variable))
            note_target(rehearsal, address);
        store(rehearsal, address, value);
        break;
    }
    case IR_CALL: run_call(rehearsal, stmt); break;
    case IR_IF: run_block(rehearsal, evaluate(rehearsal, stmt->value) ? stmt->body : stmt->otherwise); break;
    case IR_LOOP: run_loop(rehearsal, stmt); break;
    case IR_SWITCH: run_switch(rehearsal, stmt); break;
    case IR_SCOPE: run_block(rehearsal, stmt->body); break;
    case IR_LEAVE: thread->leaving = stmt->target; return;
    case IR_RETURN: thread->leaving = stmt; return;
    default: break;
    }
    thread->visitor.warp_syncs += (effects_of_stmt(rehearsal->effects, stmt) & (EFFECT_WARP | EFFECT_LOCKSTEP)) != 0;
    if (thread->leaving == stmt)
        thread->leaving = NULL;
}

static void run_block(Rehearsal *rehearsal, IrBlock block)
{
    Thread *thread = &rehearsal->thread;
    for (int i = 0; i < block.count && !thread->leaving && thread->steps++ < MOST_STEPS; i++)
        run_stmt(rehearsal, block.items[i]);
}

/* Neighbours, and those that a reversal or a halving pairs with the first. */
static bool is_sampled(unsigned index, unsigned extent, unsigned neighbours)
{
    return index < neighbours || index == extent - 1 || (neighbours > 2 && index == extent / 2);
}

Rehearsal *rehearse(const Effects *effects, const IrFunction *kernel, BlockSize block)
{
    Arena *arena = ir_arena(effects->module);
    Rehearsal *rehearsal = ARENA_MAKE(arena, Rehearsal, effects, arena, .block = {block.x, block.y, block.z});
    for (unsigned y = 0; y < block.y; y++)
        for (unsigned x = 0; x < block.x; x++)
            if (is_sampled(x, block.x, y ? 2 : 4) && is_sampled(y, block.y, 2)) {
                rehearsal->thread = (Thread){.visitor.number = (int)(y * block.x + x + 1), .index = {x, y, 0}};
                run_block(rehearsal, kernel->body);
            }
    return rehearsal;
}

const IrStmt *rehearsal_first_race(const Rehearsal *rehearsal)
{
    return rehearsal->first_race;
}

bool rehearsal_is_suspect(const Rehearsal *rehearsal)
{
    for (int i = 0; i < rehearsal->cells.capacity; i++) {
        const Cell *cell = rehearsal->cells.entries[i].value;
        if (cell && !cell->first[ACCESS_WRITE].number && map_get(&rehearsal->written, cell->period))
            return true;
    }
    return rehearsal->first_race;
}

bool rehearsal_clears(const Rehearsal *rehearsal, const IrStmt *store)
{
    const void *object = map_get(&rehearsal->targets, store);
    return object && !map_get(&rehearsal->racy, object);
}

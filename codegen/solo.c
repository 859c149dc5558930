/* Runs a few turns from an unknown state, along every path. An unknown value is named by a hash of how it was computed,
 * so equal names are equal values. A comparison that may go either way forks the path, which remembers the answer. */
#include "codegen/solo.h"

#include "codegen/query.h"
#include "ir/build.h"
#include "ir/builtin.h"

/* Any loop's first turns may touch something new, as they replace the stale values that it started with. */
enum { SETTLING_TURNS = 2, TURNS = SETTLING_TURNS + 2, INNER_TURNS = 3, MOST_STEPS = 50000 };
enum { BELOW = 1, SAME = 2, ABOVE = 4, ANY_ORDER = BELOW | SAME | ABOVE };

typedef struct {
    int64_t name;     /* of a constant, its value */
    int64_t added_to; /* of x + step or x - step, the name of x */
    int size;         /* it fits in so many bytes */
    bool is_constant;
    bool is_found; /* it depends on what an atomic or a volatile read gave */
} Value;

typedef struct {
    int swaps, additions;
    bool swaps_elsewhere, reads_elsewhere;
} Turn;

typedef struct {
    Map memory;   /* an address -> its Value, for variables too */
    Map excluded; /* a pair of names -> the orders that they cannot have */
    Map swapped;  /* addresses */
    int forks;
    Turn turn;
    const IrStmt *leaving; /* the target of a jump that is under way; a RETURN is its own */
} Path;

typedef struct {
    const Effects *effects;
    const IrStmt *loop;
    Arena *arena;
    VECTOR(bool) answers; /* at the forks of the current path */
    int steps;
    Value skimmed; /* depends on all that the current skim has read */
    Path path;
} Solo;

/* Values */

static Value constant(int64_t value)
{
    return (Value){value, .is_constant = true};
}

static Value derived(Value one, Value other)
{
    return (Value){hash_pair(one.name, other.name), .size = sizeof(int64_t),
                   .is_found = one.is_found || other.is_found};
}

static void *key(Value value)
{
    return (void *)(intptr_t)(hash_pair(value.name, 0) | 1);
}

static bool fork_path(Solo *solo)
{
    if (solo->path.forks == solo->answers.count)
        vector_push(solo->arena, &solo->answers, false);
    return solo->answers.items[solo->path.forks++];
}

/* Whether the two are in one of the `orders`: a constant if that is known, or if the path may fork. */
static Value compare(Solo *solo, Value left, unsigned orders, Value right, bool may_fork)
{
    if (left.name > right.name)
        return compare(solo, right, (orders & SAME) | (orders & BELOW ? ABOVE : 0) | (orders & ABOVE ? BELOW : 0), left,
                       may_fork);
    if (left.name == right.name || (left.is_constant && right.is_constant))
        return constant((orders & (left.name == right.name ? SAME : BELOW)) != 0);
    Value pair = derived(left, right);
    uintptr_t excluded = (uintptr_t)map_get(&solo->path.excluded, key(pair));
    unsigned possible = ANY_ORDER & ~excluded;
    if (!(possible & orders) || !(possible & ~orders))
        return constant((possible & orders) != 0);
    if (!may_fork)
        return derived(pair, constant(orders));
    bool holds = fork_path(solo);
    map_put(solo->arena, &solo->path.excluded, key(pair), (void *)(excluded | (holds ? ANY_ORDER & ~orders : orders)));
    return constant(holds);
}

static Value truth_of(Solo *solo, Value value, bool may_fork)
{
    return compare(solo, value, BELOW | ABOVE, constant(0), may_fork);
}

/* Memory. Addresses with different names are taken to differ. */

static void store(Solo *solo, Value address, Value value)
{
    map_put(solo->arena, &solo->path.memory, key(address), arena_copy(solo->arena, &value, sizeof value));
}

static Value load(Solo *solo, const IrType *type, Value address)
{
    const Value *stored = map_get(&solo->path.memory, key(address));
    Value value = stored ? *stored : derived(address, constant(IR_DEREFERENCE));
    if (!stored) {
        solo->path.turn.reads_elsewhere = true;
        store(solo, address, value);
    }
    value.size = type->size < value.size ? (int)type->size : value.size;
    return value;
}

/* Expressions */

static Value evaluate(Solo *solo, IrExpr *expr, bool may_fork);

static Value address_of(Solo *solo, IrExpr *place)
{
    if (place->kind == IR_VARIABLE)
        return derived(constant(IR_VARIABLE), constant((intptr_t)place->variable));
    if (place->kind == IR_DEREFERENCE)
        return evaluate(solo, place->left, false);
    Value whole = address_of(solo, place->left);
    return derived(whole, place->kind == IR_MEMBER ? constant(place->field) : evaluate(solo, place->right, false));
}

static Value evaluate_binary(Solo *solo, IrExpr *expr, bool may_fork)
{
    static const unsigned orders[] = {
        [IR_EQUAL] = SAME,    [IR_NOT_EQUAL] = BELOW | ABOVE, [IR_LESS] = BELOW,
        [IR_GREATER] = ABOVE, [IR_LESS_EQUAL] = BELOW | SAME, [IR_GREATER_EQUAL] = ABOVE | SAME,
    };
    may_fork &= expr->type->kind == IR_BOOL;
    Value left = evaluate(solo, expr->left, may_fork), right = evaluate(solo, expr->right, may_fork);
    IrNumber folded;
    if (left.is_constant && right.is_constant && ir_is_integer(expr->left->type) &&
        ir_number_binary(expr->op, expr->left->type, (IrNumber){left.name, 0}, (IrNumber){right.name, 0}, &folded))
        return constant(folded.integer);
    if (ir_is_comparison(expr->op))
        return compare(solo, left, orders[expr->op], right, may_fork);
    Value result = derived(derived(left, right), constant(expr->op));
    bool is_step = (expr->op == IR_ADD || expr->op == IR_SUBTRACT) && !right.is_found && right.name;
    result.added_to = is_step ? left.name : 0;
    return result;
}

static bool keeps_bits(const IrExpr *conversion, Value operand)
{
    return ir_is_floating(conversion->type) == ir_is_floating(conversion->left->type) &&
           conversion->type->size >= operand.size;
}

static Value evaluate(Solo *solo, IrExpr *expr, bool may_fork)
{
    if (ir_is_constant(expr))
        return constant(expr->kind == IR_INTEGER ? expr->integer : (int64_t)ir_floating_bits(expr));
    if (expr->kind == IR_ADDRESS)
        return address_of(solo, expr->left);
    if (expr->kind == IR_BINARY)
        return evaluate_binary(solo, expr, may_fork);
    if (is_builtin(expr, IR_BUILTIN_BIT_CAST))
        return evaluate(solo, expr->arguments.items[0], false);
    if (is_operation(expr, IR_NOT))
        return compare(solo, evaluate(solo, expr->left, may_fork), SAME, constant(0), may_fork);
    if (ir_is_place(expr)) {
        Value value = load(solo, expr->type, address_of(solo, expr));
        return expr->type->kind == IR_BOOL ? truth_of(solo, value, may_fork) : value;
    }
    if (expr->kind == IR_SELECT) {
        may_fork &= expr->type->kind == IR_BOOL;
        Value condition = evaluate(solo, expr->condition, may_fork);
        if (condition.is_constant)
            return evaluate(solo, condition.name ? expr->left : expr->right, may_fork);
        return derived(derived(condition, evaluate(solo, expr->left, false)), evaluate(solo, expr->right, false));
    }
    Value result = derived(constant(expr->kind), constant(expr->kind == IR_UNARY ? expr->op : expr->builtin));
    if (expr->kind == IR_CONVERT) {
        Value operand = evaluate(solo, expr->left, false);
        if (expr->type->kind == IR_BOOL)
            return truth_of(solo, operand, may_fork);
        return keeps_bits(expr, operand) ? operand : derived(result, operand);
    }
    ir_each_operand (operand, expr)
        result = derived(result, evaluate(solo, *operand, false));
    return result;
}

static bool holds(Solo *solo, IrExpr *condition)
{
    return truth_of(solo, evaluate(solo, condition, true), true).name;
}

/* Statements */

/* Without regard to control flow: what is written depends on all that was read before it. */
static void skim_stmt(IrStmt *stmt, void *context)
{
    Solo *solo = context;
    solo->steps++;
    ir_each_expr (expr, stmt)
        if (expr != &stmt->place)
            solo->skimmed = derived(solo->skimmed, evaluate(solo, *expr, false));
    if (stmt->place)
        store(solo, address_of(solo, stmt->place), solo->skimmed = derived(solo->skimmed, constant((intptr_t)stmt)));
}

static void skim(Solo *solo, IrStmt *stmt)
{
    solo->skimmed = constant(0);
    ir_visit_stmts(ir_block_of(&stmt), skim_stmt, solo);
}

static bool may_be_skimmed(const Solo *solo, IrStmt *stmt)
{
    return !(effects_of_block(solo->effects, ir_block_of(&stmt)) & EFFECT_POLL) &&
           !stmt_jumps_out(solo->effects->module, stmt);
}

/* A thread that offers a value of its own, as for a maximum, stops when it finds that value, whatever the test. */
static bool finds_own_offer(Solo *solo, Value expected, Value offer)
{
    Value is_same = compare(solo, expected, SAME, offer, false);
    return expected.is_found && !offer.is_found && !offer.is_constant && is_same.is_constant && is_same.name;
}

static void run_atomic(Solo *solo, const IrStmt *call)
{
    Path *path = &solo->path;
    IrExpr **arguments = call->arguments.items;
    Value address = evaluate(solo, arguments[0], false), operand = evaluate(solo, arguments[1], false);
    Value found = load(solo, arguments[1]->type, address);
    if (call->builtin != IR_BUILTIN_ATOMIC_CAS) {
        store(solo, address, derived(found, operand));
    } else {
        path->turn.swaps++;
        path->turn.swaps_elsewhere |= !map_get(&path->swapped, key(address));
        map_put(solo->arena, &path->swapped, key(address), path);
        if (compare(solo, found, SAME, operand, true).name) {
            Value value = evaluate(solo, arguments[2], false);
            path->turn.additions += value.added_to && value.added_to == operand.name;
            if (finds_own_offer(solo, operand, value))
                path->leaving = solo->loop;
            store(solo, address, value);
            found = operand;
        }
    }
    found.is_found = true;
    if (call->place)
        store(solo, address_of(solo, call->place), found);
}

static void run_block(Solo *solo, IrBlock block);

static void run_inner_loop(Solo *solo, IrStmt *loop)
{
    int turns = may_be_skimmed(solo, loop) ? 0 : INNER_TURNS;
    for (; turns && !solo->path.leaving; turns--)
        run_block(solo, loop->body);
    if (!solo->path.leaving)
        skim(solo, loop);
}

static void run_stmt(Solo *solo, IrStmt *stmt)
{
    Path *path = &solo->path;
    if (stmt->kind == IR_ASSIGN) {
        Value value = evaluate(solo, stmt->value, true);
        value.is_found |= stmt->loads_volatile;
        store(solo, address_of(solo, stmt->place), value);
    } else if (ir_builtin_class(stmt->builtin) == IR_CLASS_ATOMIC) {
        run_atomic(solo, stmt);
    } else if (stmt->kind == IR_IF && (evaluate(solo, stmt->value, false).is_constant || !may_be_skimmed(solo, stmt))) {
        run_block(solo, holds(solo, stmt->value) ? stmt->body : stmt->otherwise);
    } else if (stmt->kind == IR_LOOP) {
        run_inner_loop(solo, stmt);
    } else if (stmt->kind == IR_SCOPE) {
        run_block(solo, stmt->body);
    } else if (stmt->kind == IR_LEAVE || stmt->kind == IR_RETURN) {
        path->leaving = stmt->target ? stmt->target : stmt;
        return;
    } else if (stmt_jumps_out(solo->effects->module, stmt)) {
        solo->steps = MOST_STEPS;
    } else {
        skim(solo, stmt);
    }
    if (path->leaving == stmt)
        path->leaving = NULL;
}

static void run_block(Solo *solo, IrBlock block)
{
    for (int i = 0; i < block.count && !solo->path.leaving && solo->steps++ < MOST_STEPS; i++)
        run_stmt(solo, block.items[i]);
}

static SoloOutcome run_path(Solo *solo)
{
    const Turn *turn = &solo->path.turn;
    solo->path = (Path){0};
    for (int number = 0; number < TURNS; number++) {
        solo->path.turn = (Turn){0};
        run_block(solo, solo->loop->body);
        if (solo->steps >= MOST_STEPS)
            break;
        if (solo->path.leaving)
            return SOLO_ENDS;
        if (number >= SETTLING_TURNS && (turn->swaps ? turn->swaps_elsewhere : turn->reads_elsewhere))
            return SOLO_MOVES_ON;
        /* A second addition may take the first back. */
        if (number >= SETTLING_TURNS && turn->additions == 1)
            return SOLO_COUNTS;
    }
    return SOLO_MAY_STALL;
}

/* Counts through the answers as through a binary number. Returns false after the last path. */
static bool choose_next_path(Solo *solo)
{
    while (solo->answers.count && vector_last(solo->answers))
        solo->answers.count--;
    if (solo->answers.count)
        vector_last(solo->answers) = true;
    return solo->answers.count;
}

SoloOutcome solo_outcome(const Effects *effects, IrStmt *loop)
{
    Solo solo = {effects, loop, .arena = ir_arena(effects->module)};
    SoloOutcome worst = SOLO_ENDS;
    do {
        SoloOutcome outcome = run_path(&solo);
        worst = outcome > worst ? outcome : worst;
    } while (worst != SOLO_MAY_STALL && choose_next_path(&solo));
    return worst;
}

/* Starts from "all is uniform" and lowers that until nothing changes. A variable has one answer for the whole kernel.
 * It is as uniform as the values that it gets, and as the branches around its assignments, but a branch counts only if
 * the threads that it leaves waiting may read the variable. So the counter of a loop in a divergent `if` is uniform.
 *
 * A plain load from a uniform address is uniform: if another thread could change it meanwhile, that would be a race. */
#include "codegen/uniformity.h"

#include <sys/param.h>

#include "codegen/query.h"
#include "ir/build.h"

enum { WARP = 32, WARP_BITS = 5 };

/* The counts are of bits, up to WARP_BITS, and a tile of k bits has 2^k lanes. They show that threadIdx.x / 8 is the
 * same in a tile of 8, and that 0xff << (lane & 24) names no more than one such tile. */
typedef struct {
    Uniform uniform;
    int zeros;       /* its lowest bits that are 0 */
    int lane_bits;   /* its lowest bits that are those of the lane, where the rest is the same in that tile */
    int narrowing;   /* as a mask, it lies in one tile of WARP_BITS less so many bits */
    bool is_natural; /* never below zero, as a signed number */
} Value;

static const Value varying = {.uniform = UNIFORM_NOWHERE};
static const Value unassigned = {UNIFORM_IN_BLOCK, WARP_BITS, WARP_BITS, WARP_BITS, true};

struct Uniformity {
    Arena *arena;
    const Liveness *liveness;
    bool whole_warps, has_gotos, has_changed;
    bool goes_backwards; /* every other round, so that a chain of copies settles at once whichever way it runs */
    Map variables;       /* IrVariable -> Value, for those that may be uniform */
    Map stmts;           /* IrStmt -> Uniform */
};

static Uniform weaker(Uniform one, Uniform other)
{
    return one > other ? one : other;
}

static Uniform in_tile(int bits)
{
    return UNIFORM_NOWHERE - bits;
}

static int tile_bits(Uniform uniform)
{
    return MIN((int)(UNIFORM_NOWHERE - uniform), WARP_BITS);
}

/* Values */

static Value value_of(const Uniformity *uniformity, const IrExpr *expr);

static int low_zeros(uint64_t number)
{
    return __builtin_ctzll(number | WARP);
}

static Value of_constant(int64_t constant)
{
    Value value = {UNIFORM_IN_BLOCK, .zeros = low_zeros(constant), .narrowing = WARP_BITS,
                   .is_natural = constant >= 0 && constant <= INT32_MAX};
    while (value.narrowing && (uint32_t)constant >> (WARP >> value.narrowing))
        value.narrowing--;
    return value;
}

static Value of_variable(const Uniformity *uniformity, const IrVariable *variable)
{
    const Value *value = map_get(&uniformity->variables, variable);
    if (value)
        return *value;
    bool is_private = ir_is_automatic(variable) || variable->storage == IR_PER_THREAD;
    return is_private ? varying : (Value){.uniform = UNIFORM_IN_BLOCK};
}

static Value of_index(const Uniformity *uniformity, IrBuiltin index)
{
    if (index > IR_BUILTIN_THREAD_Z)
        return (Value){UNIFORM_IN_BLOCK,
                       .zeros = index == IR_BUILTIN_BLOCK_DIM_X && uniformity->whole_warps ? WARP_BITS : 0};
    if (!uniformity->whole_warps)
        return varying;
    return index == IR_BUILTIN_THREAD_X ? (Value){UNIFORM_NOWHERE, .lane_bits = WARP_BITS}
                                        : (Value){.uniform = UNIFORM_IN_WARP};
}

/* The bits of the largest tile in which it is one multiple of the tile's size. */
static int alignment_of(Value value)
{
    return MIN(value.zeros, tile_bits(value.uniform));
}

/* How many of the lane's bits on its left the operation's result may be free of. */
static int ignored_lane_bits(const IrExpr *expr, Value right)
{
    uint64_t constant = expr->right->kind == IR_INTEGER ? expr->right->integer : 0;
    switch (expr->op) {
    case IR_DIVIDE:
    case IR_AND:
    case IR_LESS:
    case IR_GREATER_EQUAL: return alignment_of(right);
    case IR_SUBTRACT: return right.lane_bits;
    case IR_SHIFT_RIGHT: return (int)MIN(constant, WARP_BITS);
    case IR_LESS_EQUAL:
    case IR_GREATER: return low_zeros(constant + 1);
    default: return 0;
    }
}

/* All but `uniform`. */
static Value bits_of(const IrExpr *expr, Value left, Value right)
{
    uint64_t constant = expr->right->kind == IR_INTEGER ? expr->right->integer : 0;
    int common_zeros = MIN(left.zeros, right.zeros);
    switch (expr->op) {
    case IR_ADD:
        return (Value){.zeros = common_zeros,
                       .lane_bits =
                           MAX(MIN(left.lane_bits, alignment_of(right)), MIN(right.lane_bits, alignment_of(left)))};
    case IR_SUBTRACT: return (Value){.zeros = MAX(common_zeros, MIN(left.lane_bits, right.lane_bits))};
    case IR_MULTIPLY: return (Value){.zeros = MIN(left.zeros + right.zeros, WARP_BITS)};
    case IR_AND:
        return (Value){.zeros = MAX(left.zeros, right.zeros),
                       .lane_bits = MIN(left.lane_bits, low_zeros(constant + 1)),
                       .narrowing = MAX(left.narrowing, right.narrowing)};
    case IR_REMAINDER: return (Value){.zeros = common_zeros, .lane_bits = MIN(left.lane_bits, alignment_of(right))};
    case IR_SHIFT_LEFT:
        return (Value){.zeros = MIN(left.zeros + (int)MIN(constant, WARP_BITS), WARP_BITS),
                       .narrowing = right.zeros >= WARP_BITS - left.narrowing ? left.narrowing : 0};
    default: return (Value){0};
    }
}

static bool is_natural(const IrExpr *expr, Value left, Value right)
{
    switch (expr->op) {
    case IR_AND: return left.is_natural || right.is_natural;
    case IR_REMAINDER:
    case IR_SHIFT_RIGHT: return left.is_natural;
    case IR_ADD:
    case IR_MULTIPLY:
    case IR_DIVIDE: return left.is_natural && right.is_natural;
    default: return false;
    }
}

static Value of_binary(const Uniformity *uniformity, const IrExpr *expr)
{
    Value left = value_of(uniformity, expr->left), right = value_of(uniformity, expr->right);
    Uniform uniform = weaker(left.uniform, right.uniform);
    if (!ir_is_integer(expr->left->type))
        return (Value){.uniform = uniform};
    /* Rounding towards zero parts a tile of negative numbers. */
    if ((expr->op == IR_DIVIDE || expr->op == IR_REMAINDER) && ir_is_signed(expr->left->type) && !left.is_natural)
        left.lane_bits = 0;
    Value result = bits_of(expr, left, right);
    result.is_natural = is_natural(expr, left, right);
    result.uniform = MIN(uniform, in_tile(MIN(left.lane_bits, ignored_lane_bits(expr, right))));
    return result;
}

static Value value_of(const Uniformity *uniformity, const IrExpr *expr)
{
    switch (expr->kind) {
    case IR_INTEGER: return of_constant(expr->integer);
    case IR_VARIABLE: return of_variable(uniformity, expr->variable);
    case IR_BINARY: return of_binary(uniformity, expr);
    case IR_CONVERT:
        if (ir_is_integer(expr->type) && expr->type->kind != IR_BOOL && ir_is_integer(expr->left->type)) {
            Value value = value_of(uniformity, expr->left);
            value.narrowing = expr->left->type->size < 4 ? 0 : value.narrowing; /* a sign may spread */
            value.is_natural &= expr->type->size >= 4;
            return value;
        }
        break;
    case IR_PURE_BUILTIN:
        if (expr->builtin <= IR_BUILTIN_GRID_DIM_Z) {
            Value index = of_index(uniformity, expr->builtin);
            index.is_natural = true;
            return index;
        }
        break;
    default: break;
    }
    Value result = {.uniform = UNIFORM_IN_BLOCK};
    ir_each_operand (operand, (IrExpr *)expr)
        result.uniform = weaker(result.uniform, value_of(uniformity, *operand).uniform);
    return result;
}

static Value of_call(const Uniformity *uniformity, const IrStmt *call)
{
    IrExpr **arguments = call->arguments.items;
    switch (call->builtin) {
    case IR_BUILTIN_BARRIER_COUNT: return (Value){.uniform = UNIFORM_IN_BLOCK};
    case IR_BUILTIN_ACTIVE_BALLOT: return (Value){.uniform = UNIFORM_IN_WARP};
    case IR_BUILTIN_BALLOT: {
        Value mask = value_of(uniformity, arguments[0]);
        return (Value){weaker(UNIFORM_IN_WARP, mask.uniform), .narrowing = mask.narrowing};
    }
    case IR_BUILTIN_SHUFFLE: {
        Uniform width = in_tile(arguments[3]->kind == IR_INTEGER ? low_zeros(arguments[3]->integer) : 0);
        return (Value){.uniform = weaker(width, weaker(uniformity_of_expr(uniformity, arguments[0]),
                                                       uniformity_of_expr(uniformity, arguments[2])))};
    }
    default: return varying;
    }
}

/* One round */

static void lower_stmt(Uniformity *uniformity, const IrStmt *stmt, Uniform uniform)
{
    if (uniform > uniformity_of_stmt(uniformity, stmt)) {
        map_put(uniformity->arena, &uniformity->stmts, stmt, (void *)(intptr_t)uniform);
        uniformity->has_changed = true;
    }
}

static bool waiting_threads_read(const Liveness *liveness, IrStmt *branch, const IrVariable *variable)
{
    if (branch->kind == IR_IF || branch->kind == IR_SWITCH)
        ir_each_block (arm, branch)
            if (arm != &branch->body && arm->count && liveness_before(liveness, arm->items[0], variable))
                return true;
    return liveness_after(liveness, branch, variable);
}

static void assign(Uniformity *uniformity, const Enclosing *around, const IrVariable *variable, Value value)
{
    Value *known = map_get(&uniformity->variables, variable);
    if (!known)
        return;
    for (; around; around = around->outer) {
        Uniform branch = uniformity_of_stmt(uniformity, around->stmt);
        if (branch == UNIFORM_IN_BLOCK || !waiting_threads_read(uniformity->liveness, around->stmt, variable))
            continue;
        value.uniform = weaker(value.uniform, branch);
        value.lane_bits = MIN(value.lane_bits, tile_bits(branch));
    }
    value = (Value){weaker(value.uniform, known->uniform), MIN(value.zeros, known->zeros),
                    MIN(value.lane_bits, known->lane_bits), MIN(value.narrowing, known->narrowing),
                    value.is_natural && known->is_natural};
    uniformity->has_changed |= value.uniform != known->uniform || value.zeros != known->zeros ||
                               value.lane_bits != known->lane_bits || value.narrowing != known->narrowing ||
                               value.is_natural != known->is_natural;
    *known = value;
}

static Value result_of(const Uniformity *uniformity, const IrStmt *stmt)
{
    if (stmt->kind == IR_CALL)
        return of_call(uniformity, stmt);
    if (stmt->loads_volatile)
        return varying;
    return stmt->value ? value_of(uniformity, stmt->value) : of_constant(0);
}

static void visit_leave(Uniformity *uniformity, const Enclosing *around, const IrStmt *leave)
{
    Uniform uniform = UNIFORM_IN_BLOCK;
    for (; around->stmt != leave->target; around = around->outer)
        uniform = weaker(uniform, uniformity_of_stmt(uniformity, around->stmt));
    if (leave->target->kind == IR_SWITCH)
        uniform = weaker(uniform, uniformity_of_expr(uniformity, leave->target->value));
    lower_stmt(uniformity, leave, uniform);
    lower_stmt(uniformity, leave->target, uniform);
}

static void visit_block(Uniformity *uniformity, const Enclosing *around, IrBlock block)
{
    for (int i = 0; i < block.count; i++) {
        IrStmt *stmt = block.items[uniformity->goes_backwards ? block.count - 1 - i : i];
        if (stmt->kind == IR_IF || stmt->kind == IR_SWITCH)
            lower_stmt(uniformity, stmt, uniformity_of_expr(uniformity, stmt->value));
        else if (stmt->kind == IR_LEAVE)
            visit_leave(uniformity, around, stmt);
        else if (stmt->place && stmt->kind != IR_DECLARE && ir_place_variable(stmt->place))
            assign(uniformity, around, ir_place_variable(stmt->place),
                   ir_is_scalar(ir_place_root(stmt->place)->type) ? result_of(uniformity, stmt) : varying);
        ir_each_block (nested, stmt)
            visit_block(uniformity, &(Enclosing){around, stmt, nested}, *nested);
    }
}

Uniformity *uniformity_analyse(IrModule *module, IrFunction *kernel, const Liveness *liveness, bool whole_warps)
{
    Arena *arena = ir_arena(module);
    Uniformity *uniformity = ARENA_MAKE(arena, Uniformity, arena, liveness, whole_warps,
                                        .has_gotos = block_has(kernel->body, IR_GOTO), .has_changed = true);
    vector_each (parameter, kernel->parameters)
        if (liveness_tracks(liveness, *parameter))
            map_put(arena, &uniformity->variables, *parameter, ARENA_MAKE(arena, Value, .uniform = UNIFORM_IN_BLOCK));
    vector_each (local, kernel->locals)
        if ((*local)->storage == IR_LOCAL && liveness_tracks(liveness, *local) && ir_is_scalar((*local)->type) &&
            !uniformity->has_gotos)
            map_put(arena, &uniformity->variables, *local, arena_copy(arena, &unassigned, sizeof unassigned));
    while (uniformity->has_changed) {
        uniformity->has_changed = false;
        visit_block(uniformity, NULL, kernel->body);
        uniformity->goes_backwards = !uniformity->goes_backwards;
    }
    return uniformity;
}

Uniform uniformity_of_variable(const Uniformity *uniformity, const IrVariable *variable)
{
    return of_variable(uniformity, variable).uniform;
}

Uniform uniformity_of_expr(const Uniformity *uniformity, const IrExpr *expr)
{
    return value_of(uniformity, expr).uniform;
}

Uniform uniformity_tile_of_mask(const Uniformity *uniformity, const IrExpr *mask)
{
    return in_tile(WARP_BITS - value_of(uniformity, mask).narrowing);
}

Uniform uniformity_of_choice(const Uniformity *uniformity, const IrStmt *branch)
{
    return uniformity->has_gotos ? UNIFORM_NOWHERE : uniformity_of_expr(uniformity, branch->value);
}

Uniform uniformity_of_stmt(const Uniformity *uniformity, const IrStmt *stmt)
{
    return uniformity->has_gotos ? UNIFORM_NOWHERE : (Uniform)(intptr_t)map_get(&uniformity->stmts, stmt);
}

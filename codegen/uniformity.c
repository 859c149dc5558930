/* Starts from "all is uniform" and lowers that until nothing changes. A variable has one answer for the whole kernel.
 * It is as uniform as the values that it gets, and as the branches around its assignments, but a branch counts only if
 * the threads that it leaves waiting may read the variable. So the counter of a loop in a divergent `if` is uniform.
 *
 * A plain load from a uniform address is uniform: if another thread could change it meanwhile, that would be a race. */
#include "codegen/uniformity.h"

#include "codegen/query.h"
#include "ir/build.h"

enum { WARP = 32, WARP_BITS = 5 };

/* What is known of an integer modulo 32, to see that threadIdx.x / 32 is the same in a warp. */
typedef enum {
    RESIDUE_UNSET,
    RESIDUE_ZERO,
    RESIDUE_LANE, /* the thread's lane, and the rest of the number is the same in its warp */
    RESIDUE_ANY,
} Residue;

typedef struct {
    Uniform uniform;
    Residue residue;
} Value;

static const Value varying = {UNIFORM_NOWHERE, RESIDUE_ANY};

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

/* Values */

static Value value_of(const Uniformity *uniformity, const IrExpr *expr);

static Value of_variable(const Uniformity *uniformity, const IrVariable *variable)
{
    const Value *value = map_get(&uniformity->variables, variable);
    if (value)
        return *value;
    bool is_private = ir_is_automatic(variable) || variable->storage == IR_PER_THREAD;
    return is_private ? varying : (Value){UNIFORM_IN_BLOCK, RESIDUE_ANY};
}

static Value of_index(const Uniformity *uniformity, IrBuiltin index)
{
    if (index > IR_BUILTIN_THREAD_Z)
        return (Value){UNIFORM_IN_BLOCK,
                       index == IR_BUILTIN_BLOCK_DIM_X && uniformity->whole_warps ? RESIDUE_ZERO : RESIDUE_ANY};
    if (!uniformity->whole_warps)
        return varying;
    return index == IR_BUILTIN_THREAD_X ? (Value){UNIFORM_NOWHERE, RESIDUE_LANE}
                                        : (Value){UNIFORM_IN_WARP, RESIDUE_ANY};
}

static bool is_warp_multiple(Value value)
{
    return value.residue == RESIDUE_ZERO && value.uniform <= UNIFORM_IN_WARP;
}

/* Whether the operation gives one result for 32 numbers on its left that differ only in the lane. */
static bool ignores_lane(const IrExpr *expr, Value right)
{
    bool is_constant = expr->right->kind == IR_INTEGER;
    switch (expr->op) {
    case IR_DIVIDE:
    case IR_AND:
    case IR_LESS:
    case IR_GREATER_EQUAL: return is_warp_multiple(right);
    case IR_SHIFT_RIGHT: return is_constant && expr->right->integer >= WARP_BITS;
    case IR_LESS_EQUAL:
    case IR_GREATER: return is_constant && (expr->right->integer & (WARP - 1)) == WARP - 1;
    default: return false;
    }
}

static Residue residue_of(const IrExpr *expr, Value left, Value right)
{
    bool is_either_zero = left.residue == RESIDUE_ZERO || right.residue == RESIDUE_ZERO;
    int64_t constant = expr->right->kind == IR_INTEGER ? expr->right->integer : 0;
    switch (expr->op) {
    case IR_ADD:
        if (is_warp_multiple(left) || is_warp_multiple(right))
            return is_warp_multiple(left) ? right.residue : left.residue;
        return RESIDUE_ANY;
    case IR_MULTIPLY: return is_either_zero ? RESIDUE_ZERO : RESIDUE_ANY;
    case IR_AND:
        return is_either_zero ? RESIDUE_ZERO : (constant & (WARP - 1)) == WARP - 1 ? left.residue : RESIDUE_ANY;
    case IR_REMAINDER: return is_warp_multiple(right) ? left.residue : RESIDUE_ANY;
    case IR_SHIFT_LEFT: return constant >= WARP_BITS ? RESIDUE_ZERO : RESIDUE_ANY;
    default: return RESIDUE_ANY;
    }
}

static Value of_binary(const Uniformity *uniformity, const IrExpr *expr)
{
    Value left = value_of(uniformity, expr->left), right = value_of(uniformity, expr->right);
    Value result = {weaker(left.uniform, right.uniform), RESIDUE_ANY};
    if (!ir_is_integer(expr->left->type))
        return result;
    if (left.residue == RESIDUE_LANE && ignores_lane(expr, right))
        result.uniform = UNIFORM_IN_WARP;
    result.residue = residue_of(expr, left, right);
    return result;
}

static Value value_of(const Uniformity *uniformity, const IrExpr *expr)
{
    switch (expr->kind) {
    case IR_INTEGER: return (Value){UNIFORM_IN_BLOCK, expr->integer % WARP ? RESIDUE_ANY : RESIDUE_ZERO};
    case IR_VARIABLE: return of_variable(uniformity, expr->variable);
    case IR_BINARY: return of_binary(uniformity, expr);
    case IR_CONVERT:
        if (ir_is_integer(expr->type) && expr->type->kind != IR_BOOL && ir_is_integer(expr->left->type))
            return value_of(uniformity, expr->left);
        break;
    case IR_PURE_BUILTIN:
        if (expr->builtin <= IR_BUILTIN_GRID_DIM_Z)
            return of_index(uniformity, expr->builtin);
        break;
    default: break;
    }
    Value result = {UNIFORM_IN_BLOCK, RESIDUE_ANY};
    ir_each_operand (operand, (IrExpr *)expr)
        result.uniform = weaker(result.uniform, value_of(uniformity, *operand).uniform);
    return result;
}

static Uniform of_call(const Uniformity *uniformity, const IrStmt *call)
{
    IrExpr **arguments = call->arguments.items;
    switch (call->builtin) {
    case IR_BUILTIN_BARRIER_COUNT: return UNIFORM_IN_BLOCK;
    case IR_BUILTIN_ACTIVE_BALLOT: return UNIFORM_IN_WARP;
    case IR_BUILTIN_BALLOT: return weaker(UNIFORM_IN_WARP, uniformity_of_expr(uniformity, arguments[0]));
    case IR_BUILTIN_SHUFFLE:
        if (arguments[3]->kind != IR_INTEGER || arguments[3]->integer != WARP)
            return UNIFORM_NOWHERE;
        return weaker(UNIFORM_IN_WARP, weaker(uniformity_of_expr(uniformity, arguments[0]),
                                              uniformity_of_expr(uniformity, arguments[2])));
    default: return UNIFORM_NOWHERE;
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
        if (branch == UNIFORM_NOWHERE && value.residue == RESIDUE_LANE)
            value.residue = RESIDUE_ANY;
    }
    value.uniform = weaker(value.uniform, known->uniform);
    if (value.residue == RESIDUE_UNSET || (known->residue != RESIDUE_UNSET && known->residue != value.residue))
        value.residue = RESIDUE_ANY;
    uniformity->has_changed |= value.uniform != known->uniform || value.residue != known->residue;
    *known = value;
}

static Value result_of(const Uniformity *uniformity, const IrStmt *stmt)
{
    if (stmt->kind == IR_CALL)
        return (Value){of_call(uniformity, stmt), RESIDUE_ANY};
    if (stmt->loads_volatile)
        return varying;
    return stmt->value ? value_of(uniformity, stmt->value) : (Value){UNIFORM_IN_BLOCK, RESIDUE_ZERO};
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
            map_put(arena, &uniformity->variables, *parameter, ARENA_MAKE(arena, Value, UNIFORM_IN_BLOCK, RESIDUE_ANY));
    vector_each (local, kernel->locals)
        if ((*local)->storage == IR_LOCAL && liveness_tracks(liveness, *local) && ir_is_scalar((*local)->type) &&
            !uniformity->has_gotos)
            map_put(arena, &uniformity->variables, *local, ARENA_NEW(arena, Value));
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

Uniform uniformity_of_stmt(const Uniformity *uniformity, const IrStmt *stmt)
{
    return uniformity->has_gotos ? UNIFORM_NOWHERE : (Uniform)(intptr_t)map_get(&uniformity->stmts, stmt);
}

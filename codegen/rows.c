/* Each address in the loop is written in terms of the counter and of what does not change. It must be linear in the
 * counter but for wrapping, which shows at run time as a wrong distance between its first and last values. */
#include "codegen/rows.h"

#include "codegen/counted.h"
#include "codegen/definitions.h"
#include "codegen/query.h"
#include "ir/build.h"

enum { MAX_ACCESSES = 16, MAX_ADDRESS_SIZE = 100, MAX_FACTOR = 1 << 10, MAX_COUNT = 1 << 30 };

typedef struct {
    IrModule *module;
    const Liveness *liveness;
    RowLoop *row;
    Definitions definitions; /* of the body */
    Map settled;             /* IrVariable -> its value, for the temporaries that have one so far */
    bool is_conditional;
} Matcher;

static bool is_memory(const Matcher *matcher, const IrExpr *place)
{
    const IrVariable *variable = ir_place_variable(place);
    return !variable || !(liveness_tracks(matcher->liveness, variable) || variable->storage == IR_PARAMETER ||
                          variable->storage == IR_PER_BLOCK);
}

static IrExpr *settle_node(IrExpr *expr, void *context)
{
    Matcher *matcher = context;
    const IrExpr *value = expr->kind == IR_VARIABLE ? map_get(&matcher->settled, expr->variable) : NULL;
    return value ? ir_expr_copy(matcher->module, value) : expr;
}

static bool is_temporary(IrExpr *expr, void *context)
{
    const Matcher *matcher = context;
    return expr->kind == IR_VARIABLE && map_get(&matcher->definitions.written, expr->variable) &&
           !is_memory(matcher, expr);
}

/* A copy without temporaries, or NULL. */
static IrExpr *settle(Matcher *matcher, const IrExpr *expr)
{
    IrExpr *copy = ir_rewrite_expr(ir_expr_copy(matcher->module, expr), settle_node, matcher);
    return expr_size(copy) > MAX_ADDRESS_SIZE || ir_find_expr(copy, is_temporary, matcher) ? NULL : copy;
}

/* Adds `factor` times the change per iteration of a value, or of the address of a place. */
static bool add_stride(const IrVariable *counter, IrExpr *expr, bool is_place, int64_t factor, int64_t *stride)
{
    if (!ir_mentions(expr, counter))
        return true;
    if (factor > (int64_t)MAX_FACTOR * MAX_FACTOR)
        return false;
    if (expr->kind == (is_place ? IR_ELEMENT : IR_OFFSET))
        return add_stride(counter, expr->left, is_place, factor, stride) &&
               add_stride(counter, expr->right, false, factor * (is_place ? expr->type : expr->type->target)->size,
                          stride);
    if (is_place || expr->kind == IR_ADDRESS)
        return expr->left && add_stride(counter, expr->left, expr->kind != IR_DEREFERENCE, factor, stride);
    if (expr->kind == IR_VARIABLE) {
        *stride += factor;
        return true;
    }
    if (expr->type->size < 4 || ir_is_floating(expr->type))
        return false;
    if (expr->kind == IR_CONVERT)
        return add_stride(counter, expr->left, false, factor, stride);
    if (is_operation(expr, IR_ADD) || (is_operation(expr, IR_SUBTRACT) && !ir_mentions(expr->right, counter)))
        return add_stride(counter, expr->left, false, factor, stride) &&
               add_stride(counter, expr->right, false, factor, stride);
    if (!is_operation(expr, IR_MULTIPLY))
        return false;
    IrExpr *constant = expr->left->kind == IR_INTEGER ? expr->left : expr->right;
    return constant->kind == IR_INTEGER && constant->integer > 0 && constant->integer <= MAX_FACTOR &&
           add_stride(counter, constant == expr->left ? expr->right : expr->left, false, factor * constant->integer,
                      stride);
}

static bool add_access(Matcher *matcher, IrExpr *place, bool is_store)
{
    IrModule *module = matcher->module;
    RowLoop *row = matcher->row;
    IrExpr *address = settle(matcher, ir_address(module, ir_expr_copy(module, place)));
    RowAccess access = {place, .is_store = is_store, .is_conditional = matcher->is_conditional};
    if (!address || (matcher->is_conditional && expr_reads_memory(address)) || row->accesses.count == MAX_ACCESSES ||
        !add_stride(row->counter, address, false, 1, &access.stride) || (is_store && access.stride < place->type->size))
        return false;
    access.first = ir_convert(module, ir_type(module, IR_U64), address);
    vector_push(ir_arena(module), &row->accesses, access);
    return true;
}

/* `is_read` is false for a place of which only the address or a part is wanted. */
static bool add_loads(Matcher *matcher, IrExpr *expr, bool is_read)
{
    if (is_read && ir_is_place(expr) && is_memory(matcher, expr) && !add_access(matcher, expr, false))
        return false;
    bool has_place = expr->kind == IR_ADDRESS || expr->kind == IR_MEMBER || expr->kind == IR_ELEMENT;
    ir_each_operand (operand, expr)
        if (!add_loads(matcher, *operand, !has_place || operand != &expr->left))
            return false;
    return true;
}

static bool match_block(Matcher *matcher, IrBlock block);

static bool match_assignment(Matcher *matcher, IrStmt *stmt)
{
    if (stmt_is_volatile(stmt) || !add_loads(matcher, stmt->place, false))
        return false;
    if (is_memory(matcher, stmt->place))
        return add_access(matcher, stmt->place, true);
    IrVariable *variable = ir_place_variable(stmt->place);
    if (map_get(&matcher->definitions.sole, variable))
        map_put(ir_arena(matcher->module), &matcher->settled, variable, settle(matcher, stmt->value));
    vector_each (known, matcher->row->temporaries)
        if (*known == variable)
            return true;
    vector_push(ir_arena(matcher->module), &matcher->row->temporaries, variable);
    return variable->storage == IR_LOCAL;
}

static bool match_stmt(Matcher *matcher, IrStmt *stmt)
{
    if (stmt->value && !add_loads(matcher, stmt->value, true))
        return false;
    switch (stmt->kind) {
    case IR_ASSIGN: return match_assignment(matcher, stmt);
    case IR_DECLARE: return !stmt->value && !is_memory(matcher, stmt->place);
    case IR_LEAVE: return true;
    case IR_IF:
    case IR_SCOPE: {
        bool was_conditional = matcher->is_conditional;
        matcher->is_conditional = true;
        bool matches = match_block(matcher, stmt->body) && match_block(matcher, stmt->otherwise);
        matcher->is_conditional = was_conditional;
        return matches;
    }
    default: return false;
    }
}

static bool match_block(Matcher *matcher, IrBlock block)
{
    vector_each (stmt, block)
        if (!match_stmt(matcher, *stmt))
            return false;
    return true;
}

/* The guard. Its helpers copy their operands. */

static IrExpr *operate(IrModule *module, IrOperator op, const IrExpr *left, const IrExpr *right)
{
    return ir_binary(module, op, ir_expr_copy(module, left),
                     ir_convert(module, left->type, ir_expr_copy(module, right)));
}

static IrExpr *number(IrModule *module, int64_t value)
{
    return ir_integer(module, ir_type(module, IR_I64), value);
}

static void require(IrModule *module, RowLoop *row, IrExpr *condition)
{
    row->is_independent = ir_binary(module, IR_AND, row->is_independent, condition);
}

static void require_apart(IrModule *module, RowLoop *row, const RowAccess *one, const RowAccess *other)
{
    IrExpr *apart = ir_binary(module, IR_OR, operate(module, IR_LESS_EQUAL, one->end, other->first),
                              operate(module, IR_LESS_EQUAL, other->end, one->first));
    /* In step, each within its own iteration's stride. */
    int64_t room = one->stride - other->place->type->size, lag = one->stride - one->place->type->size;
    if (one->stride == other->stride && room >= 0 && lag >= 0) {
        IrExpr *ahead =
            operate(module, IR_ADD, operate(module, IR_SUBTRACT, other->first, one->first), number(module, lag));
        apart = ir_binary(module, IR_OR, apart, operate(module, IR_LESS_EQUAL, ahead, number(module, room + lag)));
    }
    require(module, row, apart);
}

static void build_guard(IrModule *module, RowLoop *row, const IrExpr *test)
{
    IrExpr *counter = ir_variable(module, row->counter);
    IrExpr *distance = operate(module, IR_SUBTRACT, test->right, test->left);
    row->count = operate(module, IR_ADD, ir_convert(module, ir_type(module, IR_I64), distance),
                         number(module, test->op == IR_LESS_EQUAL));
    IrExpr *steps = operate(module, IR_SUBTRACT, row->count, number(module, 1));
    IrExpr *last = operate(module, IR_ADD, counter, steps);

    row->is_independent =
        operate(module, IR_LESS, ir_convert(module, ir_type(module, IR_U64), ir_expr_copy(module, steps)),
                number(module, MAX_COUNT));
    require(module, row, operate(module, IR_LESS_EQUAL, counter, last));
    vector_each (access, row->accesses) {
        IrExpr *final = substitute(module, access->first, row->counter, last);
        access->end = operate(module, IR_ADD, final, number(module, access->place->type->size));
        if (access->stride)
            require(module, row,
                    operate(module, IR_EQUAL, operate(module, IR_SUBTRACT, final, access->first),
                            operate(module, IR_MULTIPLY, steps, number(module, access->stride))));
        for (const RowAccess *earlier = row->accesses.items; earlier < access; earlier++)
            if (access->is_store || earlier->is_store)
                require_apart(module, row, earlier, access);
    }
}

RowLoop *row_loop_match(IrModule *module, const Liveness *liveness, IrStmt *loop)
{
    CountedLoop counted;
    if (!counted_loop_match(module, loop, &counted) || counted.trailing.count || !counted.step ||
        counted.step->kind != IR_INTEGER || counted.step->integer != 1 || !liveness_tracks(liveness, counted.counter) ||
        (counted.test->op != IR_LESS && counted.test->op != IR_LESS_EQUAL) ||
        block_changes(loop->body, counted.test->right))
        return NULL;
    vector_each (stmt, counted.body)
        if (stmt_jumps_out(module, *stmt))
            return NULL;

    RowLoop *row = ARENA_MAKE(ir_arena(module), RowLoop, counted.counter, counted.body, .is_entered = counted.test);
    Matcher matcher = {module, liveness, row, .definitions = definitions_in(module, counted.body)};
    if (!add_loads(&matcher, counted.test, true) || !match_block(&matcher, counted.body))
        return NULL;
    vector_each (temporary, row->temporaries)
        if (liveness_before(liveness, loop, *temporary))
            return NULL;
    bool stores = false;
    vector_each (access, row->accesses)
        stores |= access->is_store;
    if (!stores)
        return NULL;
    build_guard(module, row, counted.test);
    return row;
}

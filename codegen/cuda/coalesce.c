/* Decides which row loops a warp takes together, and in what shape. */
#include "codegen/cuda/coalesce.h"

#include "codegen/definitions.h"
#include "codegen/passes.h"
#include "codegen/query.h"
#include "ir/build.h"
#include "ir/builtin.h"

enum {
    WIDEST_ACCESS = 16,
    WIDEST_STRIDE = 32, /* beyond it the loop goes down a column, and the lanes are likely side by side already */
    MOST_INPUT_BYTES = 64,
    MOST_BATCH = 8,
    MOST_BATCH_BYTES = 192, /* which wait in registers: the loads, and the addresses and inputs fetched early */
    FETCHED_BYTES = 8,
    MOST_BATCH_SIZE = 1000, /* of its code, in nodes */
    MATH_SIZE = 30,
    LARGEST_KERNEL = 1500,
    MOST_AGGREGATE_BYTES = 64,
};

typedef struct {
    IrModule *module;
    const Liveness *liveness;
    Definitions definitions; /* of the kernel */
    Map *loops;
    bool has_found;
    /* For the current loop: */
    Coalesced *loop;
    Map read;   /* the temporaries that needed statements read */
    Map traced; /* the pointers whose origin has been looked at */
    int64_t input_bytes;
    bool has_grown, is_unfit;
} Planner;

static const RowAccess *access_at(const RowLoop *row, const IrExpr *place)
{
    vector_each (access, row->accesses)
        if (access->place == place)
            return access;
    return NULL;
}

/* Whether it may point into memory that another lane cannot reach, or that gains nothing. This spares the code; the
 * guard asks again at run time. */
static bool is_not_global(IrExpr *expr, void *context)
{
    Planner *planner = context;
    if (expr->kind == IR_VARIABLE && expr->type->kind == IR_POINTER && !map_get(&planner->traced, expr->variable)) {
        const IrStmt *definition = map_get(&planner->definitions.sole, expr->variable);
        map_put(ir_arena(planner->module), &planner->traced, expr->variable, expr->variable);
        return definition && ir_find_expr(definition->value, is_not_global, context);
    }
    const IrVariable *variable = expr->kind == IR_ADDRESS ? ir_place_variable(expr->left) : NULL;
    return variable && variable->storage != IR_DEVICE && variable->storage != IR_MANAGED;
}

static bool is_aligned(const IrExpr *place)
{
    if (place->kind == IR_MEMBER)
        return place->left->type->alignment >= place->type->alignment &&
               place->left->type->fields.items[place->field].offset % place->type->alignment == 0 &&
               is_aligned(place->left);
    return place->kind == IR_ELEMENT ? is_aligned(place->left) : !place->is_unaligned;
}

static void need_input(Planner *planner, IrExpr *expr)
{
    vector_each (input, planner->loop->inputs)
        if (ir_expr_equal(*input, expr))
            return;
    vector_push(ir_arena(planner->module), &planner->loop->inputs, expr);
    planner->input_bytes += expr->type->size;
    planner->is_unfit |= expr->type->kind == IR_ARRAY || planner->input_bytes > MOST_INPUT_BYTES;
}

static bool is_temporary(const RowLoop *row, const IrVariable *variable)
{
    vector_each (temporary, row->temporaries)
        if (*temporary == variable)
            return true;
    return false;
}

static bool reads_temporary(IrExpr *expr, void *row)
{
    return expr->kind == IR_VARIABLE && is_temporary(row, expr->variable);
}

static void need_access(Planner *planner, const RowAccess *access)
{
    const RowLoop *row = planner->loop->row;
    const IrType *type = access->place->type;
    if (!access->stride && !access->is_conditional && !ir_find_expr(access->place, reads_temporary, (void *)row)) {
        need_input(planner, access->place);
        return;
    }
    bool is_early = !access->is_store && !access->is_conditional;
    for (const RowAccess *earlier = row->accesses.items; earlier < access; earlier++)
        is_early &= !earlier->is_store;
    vector_push(ir_arena(planner->module), &planner->loop->accesses, (CoalescedAccess){access, is_early});
    planner->is_unfit |= (access->stride > WIDEST_STRIDE && access->stride != type->size) || type->kind == IR_ARRAY ||
                         !is_aligned(access->place) || ir_find_expr(access->first, is_not_global, planner);
}

static void need_variable(Planner *planner, IrExpr *expr)
{
    IrVariable *variable = expr->variable;
    if (is_temporary(planner->loop->row, variable)) {
        map_put(ir_arena(planner->module), &planner->read, variable, variable);
    } else if (variable->storage == IR_LOCAL ||
               (variable->storage == IR_PARAMETER && map_get(&planner->definitions.written, variable))) {
        planner->is_unfit |= !liveness_tracks(planner->liveness, variable);
        need_input(planner, expr);
    }
}

static void need_expr(Planner *planner, IrExpr *expr)
{
    const RowAccess *access = access_at(planner->loop->row, expr);
    if (access)
        need_access(planner, access);
    else if (expr->kind == IR_VARIABLE)
        need_variable(planner, expr);
    else if (expr->kind == IR_PURE_BUILTIN && expr->builtin <= IR_BUILTIN_THREAD_Z)
        need_input(planner, expr);
    else
        ir_each_operand (operand, expr)
            need_expr(planner, *operand);
}

static void need_stmt(IrStmt *stmt, void *context)
{
    Planner *planner = context;
    Coalesced *loop = planner->loop;
    if (!stmt->value || map_get(&loop->needed, stmt) ||
        (stmt->place && !access_at(loop->row, stmt->place) && !map_get(&planner->read, ir_place_variable(stmt->place))))
        return;
    map_put(ir_arena(planner->module), &loop->needed, stmt, stmt);
    planner->has_grown = true;
    ir_each_expr (expr, stmt)
        need_expr(planner, *expr);
}

static void count_math(IrExpr *expr, void *size)
{
    if (expr->kind == IR_PURE_BUILTIN && ir_builtin_info(expr->builtin)->sleef)
        *(int *)size += MATH_SIZE;
}

static CoalescedShape shape_for(const Coalesced *loop, int unit)
{
    int size = block_size(loop->row->body), batch = MOST_BATCH;
    ir_visit_exprs(loop->row->body, count_math, &size);
    int64_t bytes = (int64_t)FETCHED_BYTES * loop->inputs.count;
    vector_each (use, loop->accesses)
        bytes += use->is_early ? use->access->place->type->size * unit : FETCHED_BYTES;
    while (batch > 1 && (bytes * batch > MOST_BATCH_BYTES || size * unit * batch > MOST_BATCH_SIZE))
        batch /= 2;
    return (CoalescedShape){unit, batch};
}

/* Units are loaded and stored whole, so each access must cover its row, and no load may follow a store. */
static int widest_unit(const Coalesced *loop)
{
    int64_t widest = 1;
    vector_each (use, loop->accesses) {
        const RowAccess *access = use->access;
        int64_t size = access->place->type->size;
        if (access->stride != size || !size || WIDEST_ACCESS % size ||
            (access->is_store ? access->is_conditional : !use->is_early))
            return 1;
        widest = size > widest ? size : widest;
    }
    return (int)(WIDEST_ACCESS / widest);
}

static void plan_loop(IrStmt *stmt, void *context)
{
    Planner *planner = context;
    const RowLoop *row = stmt->kind == IR_LOOP ? row_loop_match(planner->module, planner->liveness, stmt) : NULL;
    if (!row || (row->is_entered->right->kind == IR_INTEGER && row->is_entered->right->integer < COALESCE_SHORTEST_ROW))
        return;
    Coalesced *loop = ARENA_MAKE(ir_arena(planner->module), Coalesced, .row = row);
    planner->loop = loop;
    planner->read = planner->traced = (Map){0};
    planner->input_bytes = 0;
    planner->is_unfit = false;
    do {
        planner->has_grown = false;
        ir_visit_stmts(row->body, need_stmt, planner);
    } while (planner->has_grown);
    if (planner->is_unfit)
        return;
    loop->narrow = shape_for(loop, 1);
    loop->wide = shape_for(loop, widest_unit(loop));
    map_put(ir_arena(planner->module), planner->loops, stmt, loop);
    planner->has_found = true;
}

/* Coalescing bounds the registers of a kernel that has no bounds of its own, which would spill a tile kept in them. */
static bool may_need_registers(const IrFunction *kernel)
{
    int64_t bytes = 0;
    vector_each (local, kernel->locals)
        if ((*local)->type->kind == IR_ARRAY || (*local)->type->kind == IR_RECORD)
            bytes += (*local)->type->size;
    return block_size(kernel->body) > LARGEST_KERNEL || (!kernel->max_threads && bytes > MOST_AGGREGATE_BYTES);
}

IrFunction *coalesce_kernel(Effects *effects, IrFunction *kernel, Map *loops)
{
    IrModule *module = effects->module;
    IrFunction *copy = ir_clone_function(module, inlined_copy(effects, kernel, INLINE_ALL));
    if (may_need_registers(copy))
        return NULL;
    Planner planner = {module, liveness_analyse(module, copy), definitions_in(module, copy->body), .loops = loops};
    ir_visit_stmts(copy->body, plan_loop, &planner);
    return planner.has_found ? copy : NULL;
}

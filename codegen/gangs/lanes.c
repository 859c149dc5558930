/* Makes lane code. A local that cannot live in registers gets a copy for each lane. Arrays of scalars are interleaved,
 * a[i] becoming a[i * 32 + lane], so that a uniform index reads neighbours; anything else becomes a[lane]. */
#include "codegen/gangs/lanes.h"

#include "codegen/gangs/shape.h"
#include "codegen/query.h"
#include "ir/build.h"
#include "ir/builtin.h"

typedef struct {
    IrModule *module;
    LaneKernel *kernel;
    LaneCode *code;
    Map homes; /* a local -> itself if it is a register, else its array */
} Builder;

static IrType *leaf_type(IrType *type)
{
    return type->kind == IR_ARRAY ? leaf_type(type->target) : type;
}

static bool is_interleaved(const LaneKernel *kernel, const IrVariable *variable)
{
    return variable->type->kind == IR_ARRAY && ir_is_scalar(leaf_type(variable->type)) &&
           !map_get(&kernel->is_entire, variable);
}

/* The kernel */

static void note_uses(LaneKernel *kernel, IrExpr *expr)
{
    IrExpr *whole = expr->kind == IR_ADDRESS ? expr->left : ir_is_scalar(expr->type) ? NULL : expr;
    if (whole && ir_is_place(whole) && ir_place_variable(whole))
        map_put(ir_arena(kernel->module), &kernel->is_entire, ir_place_variable(whole), whole);
    for (; expr->kind == IR_ELEMENT; expr = expr->left)
        note_uses(kernel, expr->right);
    ir_each_operand (operand, expr)
        note_uses(kernel, *operand);
}

/* Of a ZERO for a whole variable, or for a fixed row of an array; else NULL. */
static IrVariable *zeroed_variable(const IrStmt *stmt)
{
    if (stmt->kind != IR_ZERO)
        return NULL;
    const IrExpr *place = stmt->place;
    while (place->kind == IR_ELEMENT && place->type->kind == IR_ARRAY && ir_is_constant(place->right))
        place = place->left;
    return place->kind == IR_VARIABLE ? place->variable : NULL;
}

static void note_stmt(IrStmt *stmt, void *kernel)
{
    if (stmt->kind == IR_DECLARE || zeroed_variable(stmt))
        return;
    ir_each_expr (expr, stmt)
        note_uses(kernel, *expr);
}

static IrVariable *constant_variable(IrModule *module, const char *name, IrType *type)
{
    return ARENA_MAKE(ir_arena(module), IrVariable, name, .type = type, .storage = IR_PARAMETER,
                      .alignment = type->alignment);
}

LaneKernel *lanes_of_kernel(IrModule *module, IrFunction *function)
{
    static const char *const names[] = {"thread_x", "thread_y", "thread_z", "thread", "lane"};
    Arena *arena = ir_arena(module);
    LaneKernel *kernel = ARENA_MAKE(arena, LaneKernel, module,
                                    .capacity = constant_variable(module, "capacity", ir_type(module, IR_I32)));
    for (int i = 0; i < LANE_PARAMETERS; i++)
        vector_push(arena, &kernel->parameters,
                    constant_variable(module, names[i], ir_type(module, i <= LANE_Z ? IR_U32 : IR_I32)));
    ir_visit_stmts(function->body, note_stmt, kernel);
    vector_each (local, function->locals) {
        if ((*local)->storage != IR_PER_THREAD)
            continue;
        IrType *element = is_interleaved(kernel, *local) ? leaf_type((*local)->type) : (*local)->type;
        View view = {*local, constant_variable(module, (*local)->name, ir_type_pointer(module, element))};
        vector_push(arena, &kernel->views, view);
        map_put(arena, &kernel->is_view, view.pointer, view.variable);
    }
    return kernel;
}

/* Variables */

static IrExpr *parameter(Builder *builder, int which)
{
    return ir_variable(builder->module, builder->kernel->parameters.items[which]);
}

static IrExpr *word(Builder *builder, int64_t value)
{
    return ir_integer(builder->module, ir_type(builder->module, IR_I32), value);
}

static IrExpr *as_word(Builder *builder, IrExpr *expr)
{
    return ir_convert(builder->module, ir_type(builder->module, IR_I32), expr);
}

static IrVariable *home_of(Builder *builder, IrVariable *local)
{
    IrModule *module = builder->module;
    IrVariable *home = map_get(&builder->homes, local);
    if (home)
        return home;
    if (ir_is_scalar(local->type) && !map_get(&builder->kernel->is_entire, local)) {
        home = local;
        vector_push(ir_arena(module), &builder->code->function->locals, home);
    } else {
        IrType *element = is_interleaved(builder->kernel, local) ? leaf_type(local->type) : local->type;
        home = arena_copy(ir_arena(module), local, sizeof *local);
        home->type =
            ir_type_array(module, element, (element->size ? local->type->size / element->size : 1) * WARP_LANES);
        home->alignment = local->alignment > 64 ? local->alignment : 64;
        vector_push(ir_arena(module), &builder->code->memory, home);
        map_put(ir_arena(module), &builder->kernel->is_entire, home, home); /* a[lane][i] is not interleaved again */
    }
    map_put(ir_arena(module), &builder->homes, local, home);
    return home;
}

/* The thread's own copy of element `index`, which is 0 unless the variable is interleaved. */
static IrExpr *own_copy(Builder *builder, IrVariable *variable, IrExpr *index)
{
    IrModule *module = builder->module;
    bool is_local = variable->storage == IR_LOCAL;
    IrExpr *stride = is_local ? word(builder, WARP_LANES) : ir_variable(module, builder->kernel->capacity);
    index = ir_binary(module, IR_ADD, ir_binary(module, IR_MULTIPLY, index, stride),
                      parameter(builder, is_local ? LANE_NUMBER : LANE_THREAD));
    vector_each (view, builder->kernel->views)
        if (view->variable == variable)
            return ir_dereference(module, ir_offset(module, ir_variable(module, view->pointer), index));
    return ir_element(module, ir_variable(module, home_of(builder, variable)), index);
}

static bool is_own(const IrVariable *variable)
{
    return variable->storage == IR_LOCAL || variable->storage == IR_PER_THREAD;
}

static IrExpr *flat_index(Builder *builder, IrExpr *place)
{
    if (place->kind == IR_VARIABLE)
        return word(builder, 0);
    IrModule *module = builder->module;
    IrExpr *outer =
        ir_binary(module, IR_MULTIPLY, flat_index(builder, place->left), word(builder, place->left->type->length));
    return ir_binary(module, IR_ADD, outer, as_word(builder, place->right));
}

static IrExpr *rewrite_expr(IrExpr *expr, void *context)
{
    Builder *builder = context;
    if (expr->kind == IR_PURE_BUILTIN && expr->builtin >= IR_BUILTIN_THREAD_X && expr->builtin <= IR_BUILTIN_THREAD_Z)
        return parameter(builder, LANE_X + (int)(expr->builtin - IR_BUILTIN_THREAD_X));
    /* An index may wrap between lanes, which the analysis sees where it is widened. */
    if ((expr->kind == IR_OFFSET || expr->kind == IR_ELEMENT) && expr->right->type->size == 4)
        expr->right = ir_convert(builder->module, ir_type(builder->module, IR_I64), expr->right);
    IrVariable *variable = ir_is_place(expr) ? ir_place_variable(expr) : NULL;
    if (!variable || !is_own(variable))
        return expr;
    if (is_interleaved(builder->kernel, variable) && ir_is_scalar(expr->type))
        return own_copy(builder, variable, flat_index(builder, expr));
    if (expr->kind != IR_VARIABLE || is_interleaved(builder->kernel, variable) ||
        (variable->storage == IR_LOCAL && home_of(builder, variable) == variable))
        return expr;
    return own_copy(builder, variable, word(builder, 0));
}

/* Statements */

static IrVariable *temporary(Builder *builder, IrType *type)
{
    return ir_local_create(builder->module, builder->code->function, NULL, type);
}

static void assign(Builder *builder, IrBlock *block, const IrStmt *origin, IrExpr *place, IrExpr *value)
{
    ir_append(builder->module, block, ir_assign(builder->module, origin->position, place, value));
}

static void zero_elements(Builder *builder, IrBlock *block, const IrStmt *zero)
{
    IrModule *module = builder->module;
    IrVariable *array = zeroed_variable(zero), *index = temporary(builder, ir_type(module, IR_I32));
    IrType *element = leaf_type(array->type);
    int64_t count = zero->place->type->size / element->size;
    IrExpr *first = ir_binary(module, IR_MULTIPLY, flat_index(builder, zero->place), word(builder, count));
    assign(builder, block, zero, ir_variable(module, index), first);
    IrStmt *loop = ir_append(module, block, ir_stmt(module, IR_LOOP, zero->position));
    IrExpr *is_done = ir_binary(module, IR_GREATER_EQUAL, ir_variable(module, index),
                                ir_binary(module, IR_ADD, ir_expr_copy(module, first), word(builder, count)));
    append_conditional_leave(module, &loop->body, zero->position, is_done, loop);
    assign(builder, &loop->body, zero, own_copy(builder, array, ir_variable(module, index)), ir_zero(module, element));
    assign(builder, &loop->body, zero, ir_variable(module, index),
           ir_binary(module, IR_ADD, ir_variable(module, index), word(builder, 1)));
}

/* `kind` is an ACTIVE shuffle, and `arguments` are its own. See <simt/builtins.h>. */
static IrExpr *source_lane(Builder *builder, IrBuiltin kind, IrExpr **arguments)
{
    IrModule *module = builder->module;
    IrExpr *operand = ir_binary(module, IR_AND, as_word(builder, arguments[1]), word(builder, WARP_LANES - 1));
    IrExpr *below = ir_binary(module, IR_SUBTRACT, as_word(builder, arguments[2]), word(builder, 1));
    below = ir_binary(module, IR_AND, below, word(builder, WARP_LANES - 1));
    IrExpr *first = ir_binary(module, IR_AND, parameter(builder, LANE_NUMBER),
                              ir_unary(module, IR_COMPLEMENT, ir_expr_copy(module, below)));
    if (kind == IR_BUILTIN_ACTIVE_SHUFFLE)
        return ir_binary(module, IR_ADD, first, ir_binary(module, IR_AND, operand, below));
    IrOperator op = kind == IR_BUILTIN_ACTIVE_SHUFFLE_UP     ? IR_SUBTRACT
                    : kind == IR_BUILTIN_ACTIVE_SHUFFLE_DOWN ? IR_ADD
                                                             : IR_XOR;
    IrExpr *source = ir_binary(module, op, parameter(builder, LANE_NUMBER), operand);
    IrExpr *exists = op == IR_SUBTRACT ? ir_binary(module, IR_GREATER_EQUAL, ir_expr_copy(module, source), first)
                                       : ir_binary(module, IR_LESS_EQUAL, ir_expr_copy(module, source),
                                                   ir_binary(module, IR_ADD, first, below));
    return ir_select(module, exists, source, parameter(builder, LANE_NUMBER));
}

/* The lanes of a call's mask are all here, or else have returned, since no two sites may meet. */
static void rewrite_warp_call(Builder *builder, IrBlock *block, IrStmt *call)
{
    IrModule *module = builder->module;
    if (!call->place)
        return;
    IrType *type = call->place->type;
    IrExpr *mask = ir_integer(module, type, -1), *place = call->place;
    if (ir_builtin_class(call->builtin) == IR_CLASS_WARP) {
        /* A constant mask has no groups to tell apart: see runtime/cpu/warp.c. */
        mask = ir_is_constant(*call->arguments.items) ? mask : *call->arguments.items;
        call->arguments.items++;
        call->arguments.count--;
        call->builtin += IR_BUILTIN_ACTIVE_BALLOT - IR_BUILTIN_BALLOT;
    }
    if (call->builtin != IR_BUILTIN_ACTIVE_BALLOT) {
        IrVariable *source = temporary(builder, ir_type(module, IR_I32));
        assign(builder, block, call, ir_variable(module, source),
               source_lane(builder, call->builtin, call->arguments.items));
        call->builtin = IR_BUILTIN_ACTIVE_SHUFFLE;
        call->arguments.items[1] = ir_variable(module, source);
        call->arguments.items[2] = ir_integer(module, type, WARP_LANES);
        if (!ir_is_constant(mask)) {
            IrExpr *bit = ir_binary(module, IR_SHIFT_RIGHT, mask, ir_variable(module, source));
            mask = ir_unary(module, IR_NEGATE, ir_binary(module, IR_AND, bit, ir_integer(module, type, 1)));
        }
    }
    call->place = ir_variable(module, temporary(builder, type));
    ir_append(module, block, call);
    assign(builder, block, call, place, ir_binary(module, IR_AND, ir_expr_copy(module, call->place), mask));
}

static void rewrite_block(Builder *builder, IrBlock *block)
{
    IrModule *module = builder->module;
    IrBlock old = *block;
    *block = (IrBlock){0};
    vector_each (slot, old) {
        IrStmt *stmt = *slot;
        const IrVariable *zeroed = zeroed_variable(stmt);
        if (zeroed && is_own(zeroed) && is_interleaved(builder->kernel, zeroed)) {
            zero_elements(builder, block, stmt);
            continue;
        }
        ir_each_expr (expr, stmt)
            *expr = ir_rewrite_expr(*expr, rewrite_expr, builder);
        ir_each_block (nested, stmt)
            rewrite_block(builder, nested);
        IrBuiltinClass class = stmt->kind == IR_CALL ? ir_builtin_class(stmt->builtin) : IR_CLASS_NONE;
        bool names_variable = stmt->place && stmt->place->kind == IR_VARIABLE;
        if (class == IR_CLASS_WARP || class == IR_CLASS_ACTIVE)
            rewrite_warp_call(builder, block, stmt);
        else if (stmt->kind == IR_ZERO && stmt->place && ir_is_scalar(stmt->place->type))
            assign(builder, block, stmt, stmt->place, ir_zero(module, stmt->place->type));
        else if (stmt->kind != IR_DECLARE || (names_variable && ir_is_scalar(stmt->place->type)))
            ir_append(module, block, stmt);
    }
}

static const char *why_by_lane(const IrStmt *stmt)
{
    if (stmt->kind == IR_ZERO || (stmt->kind == IR_ASSIGN && !ir_is_scalar(stmt->place->type)))
        return "it moves a whole object";
    if (stmt->kind != IR_CALL)
        return NULL;
    switch (ir_builtin_class(stmt->builtin)) {
    case IR_CLASS_NONE: return "the function that it calls is not inlined";
    case IR_CLASS_ATOMIC: return "it is atomic";
    case IR_CLASS_ACTIVE: return NULL;
    default:
        return stmt->builtin == IR_BUILTIN_FENCE || stmt->builtin == IR_BUILTIN_FENCE_BLOCK ? NULL
                                                                                            : "it calls the C library";
    }
}

/* Returns whether the block has a goto or a label that is not yet within a marked statement. */
static bool mark_by_lane(IrModule *module, LaneCode *code, IrBlock block)
{
    bool is_open = false;
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        bool has_goto = false;
        ir_each_block (nested, stmt)
            has_goto |= mark_by_lane(module, code, *nested);
        bool encloses = has_goto && !stmt_jumps_out(module, stmt);
        const char *reason = encloses ? "it holds a goto" : why_by_lane(stmt);
        if (reason)
            map_put(ir_arena(module), &code->by_lane, stmt, (void *)reason);
        is_open |= stmt->kind == IR_LABEL || stmt->kind == IR_GOTO || (has_goto && !encloses);
    }
    return is_open;
}

static LaneCode *empty_code(IrModule *module)
{
    IrType *type = ir_type_function(module, ir_type(module, IR_VOID), (IrTypeList){0}, false);
    IrFunction *function = ARENA_MAKE(ir_arena(module), IrFunction, "lanes", .type = type, .side = IR_SIDE_DEVICE);
    return ARENA_MAKE(ir_arena(module), LaneCode, .function = function);
}

LaneCode *lanes_of_region(LaneKernel *kernel, IrBlock body)
{
    IrModule *module = kernel->module;
    LaneCode *code = empty_code(module);
    code->kernel = kernel;
    code->function->parameters = kernel->parameters;
    body = ir_clone_block(&(IrCloner){.module = module}, body);
    if (block_has(body, IR_LABEL)) {
        IrStmt *scope = ir_stmt(module, IR_SCOPE, body.items[0]->position);
        scope->body = body;
        body = (IrBlock){0};
        ir_append(module, &body, scope);
    }
    rewrite_block(&(Builder){module, kernel, code, {0}}, &body);
    mark_by_lane(module, code, body);
    code->function->body = body;
    code->liveness = liveness_analyse(module, code->function);
    return code;
}

LaneCode *lanes_of_iterations(IrModule *module, const RowLoop *row)
{
    LaneCode *code = empty_code(module);
    vector_push(ir_arena(module), &code->function->parameters, row->counter);
    code->function->locals = row->temporaries;
    code->function->body = row->body;
    code->liveness = liveness_analyse(module, code->function);
    return code;
}

bool lanes_is_per_thread(const LaneCode *code, const IrExpr *place)
{
    const IrExpr *pointer = ir_place_root(place)->left;
    return code->kernel && pointer && pointer->kind == IR_OFFSET && pointer->left->kind == IR_VARIABLE &&
           map_get(&code->kernel->is_view, pointer->left->variable);
}

bool lanes_is_kept_scalar(const LaneCode *code, const IrExpr *place)
{
    if (!lanes_is_per_thread(code, place))
        return false;
    const IrVariable *kept = map_get(&code->kernel->is_view, ir_place_root(place)->left->left->variable);
    return ir_is_scalar(kept->type) && !map_get(&code->kernel->is_entire, kept);
}

bool lanes_is_private(const LaneCode *code, const IrExpr *place)
{
    const IrVariable *variable = ir_place_variable(place);
    if (!variable)
        return lanes_is_per_thread(code, place);
    return variable->storage == IR_SHARED || variable->storage == IR_DYNAMIC_SHARED ||
           (code->kernel && variable->storage == IR_LOCAL);
}

void lanes_declare_identity(Emitter *emitter, const LaneCode *code)
{
    static const char *const names[] = {"simt_thread_x", "simt_thread_y", "simt_thread_z", "simt_tid"};
    for (int i = 0; i < ARRAY_COUNT(names); i++)
        emit_line(emitter, "const unsigned %s = %s;", names[i],
                  emit_variable_name(emitter, code->function->parameters.items[i]));
}

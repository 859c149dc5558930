/* The expressions and statements that CUDA C spells in another way than C. NVRTC knows few of gcc's extensions. */
#include "codegen/cuda/state.h"

#include <math.h>

const char *cuda_declarator(Emitter *emitter, const IrVariable *variable, const char *name)
{
    const char *declarator = emit_declarator(emitter, variable->type, name);
    return variable->alignment > variable->type->alignment
               ? spell(emitter, "__align__(%ld) %s", variable->alignment, declarator)
               : declarator;
}

static const char *spell_unaligned(Emitter *emitter, const IrExpr *place)
{
    emit_helper(emitter, "simt_unaligned",
                "#pragma pack(push, 1)\ntemplate <class T> struct simt_unaligned { T value; };\n#pragma pack(pop)");
    return spell(emitter, "((simt_unaligned<%s> *)%s)->value", emit_type(emitter, place->type),
                 emit_expr(emitter, place->left));
}

/* A record's definition leaves out such a member. */
static const char *spell_empty_member(Emitter *emitter, const IrExpr *member)
{
    return spell(emitter, "(*(%s *)((char *)%s + %ld))", emit_type(emitter, member->type),
                 emit_address(emitter, member->left), member->left->type->fields.items[member->field].offset);
}

static const char *spell_function_address(Emitter *emitter, const IrExpr *expr)
{
    if (expr->function->side == IR_SIDE_KERNEL)
        cuda_refuse(emitter, expr->location, "device code cannot take the address of a kernel");
    return spell(emitter, "((%s)%s)", emit_type(emitter, expr->type), cuda_use_function(emitter, expr->function));
}

static const char *spell_expr(Emitter *emitter, const IrExpr *expr)
{
    const char *in_row = cuda_row_expr(emitter, expr);
    if (in_row)
        return in_row;
    switch (expr->kind) {
    case IR_FLOATING:
        if (isfinite(expr->floating))
            return NULL;
        return spell(emitter, expr->type->kind == IR_F32 ? "::__uint_as_float(%#lx)" : "::__longlong_as_double(%#lx)",
                     ir_floating_bits(expr));
    case IR_VARIABLE: return ir_is_automatic(expr->variable) ? NULL : cuda_static_place(emitter, expr->variable);
    case IR_DEREFERENCE: return expr->is_unaligned ? spell_unaligned(emitter, expr) : NULL;
    case IR_MEMBER: return expr->type->size > 0 ? NULL : spell_empty_member(emitter, expr);
    case IR_FUNCTION_ADDRESS: return spell_function_address(emitter, expr);
    case IR_PURE_BUILTIN: return cuda_pure_builtin(emitter, expr);
    default: return NULL;
    }
}

static const char *spell_call(Emitter *emitter, const IrStmt *stmt)
{
    if (stmt->builtin)
        return cuda_builtin_call(emitter, stmt);
    Text list = {.arena = emitter->arena};
    emit_arguments(emitter, &list, stmt->arguments, false);
    if (stmt->function && cuda_is_own_function(stmt->function))
        return spell(emitter, "::%s(%s)", stmt->function->native, text_string(&list));
    return spell(emitter, "%s(%s)",
                 stmt->function ? cuda_use_function(emitter, stmt->function) : emit_expr(emitter, stmt->value),
                 text_string(&list));
}

/* As a record, an array can be assigned, and keeps its alignment. */
static const char *spell_whole(Emitter *emitter, const IrExpr *place)
{
    emit_helper(emitter, "simt_whole", "template <class T> struct simt_whole { T value; };");
    return spell(emitter, "*(simt_whole<%s> *)%s", emit_type(emitter, place->type), emit_address(emitter, place));
}

static void start_loop(Emitter *emitter, const IrStmt *loop)
{
    const Coalesced *coalesced = map_get(&cuda_state(emitter)->coalesced, loop);
    if (coalesced)
        cuda_coalesced_loop(emitter, coalesced);
    if (loop->unroll > 0)
        emit_line(emitter, "#pragma unroll %d", loop->unroll);
    else if (loop->unroll)
        emit_line(emitter, "#pragma unroll");
}

static bool emit_assignment(Emitter *emitter, const IrStmt *stmt)
{
    const Coalesced *row = cuda_state(emitter)->row;
    if (row && !map_get(&row->needed, stmt))
        return true;
    const IrVariable *variable = ir_place_variable(stmt->place);
    if (variable && variable->storage == IR_CONSTANT)
        cuda_refuse(emitter, 0, "device code cannot change the __constant__ variable '%s'", variable->name);
    if (stmt->place->type->kind != IR_ARRAY)
        return false;
    if (stmt->place->type->size > 0)
        emit_line(emitter, "%s = %s;", spell_whole(emitter, stmt->place), spell_whole(emitter, stmt->value));
    return true;
}

static bool emit_statement(Emitter *emitter, IrStmt *stmt)
{
    switch (stmt->kind) {
    case IR_ASSIGN: return emit_assignment(emitter, stmt);
    case IR_ZERO:
        emit_line(emitter, "::memset(%s, 0, %ld);", emit_address(emitter, stmt->place), stmt->place->type->size);
        return true;
    case IR_DECLARE:
        if (stmt->value)
            cuda_refuse(emitter, 0, "an array in device code needs a constant size");
        return true;
    case IR_CALL: emit_result(emitter, stmt, spell_call(emitter, stmt)); return true;
    case IR_LOOP: start_loop(emitter, stmt); return false;
    default: return false;
    }
}

EmitHooks cuda_hooks(CudaState *state)
{
    return (EmitHooks){.expr = spell_expr, .stmt = emit_statement, .context = state};
}

/* "switch (x) case 1 ... 5:" becomes "switch (1 <= x && x <= 5 ? 1 : x) case 1:". */
static void narrow_case_ranges(IrStmt *stmt, void *context)
{
    IrModule *module = context;
    const IrExpr *tested = stmt->value;
    vector_each (arm, stmt->cases) {
        if (arm->is_default || arm->low == arm->high)
            continue;
        IrExpr *low = ir_integer(module, tested->type, arm->low), *high = ir_integer(module, tested->type, arm->high);
        IrExpr *is_within = ir_binary(
            module, IR_AND, ir_binary(module, IR_LESS_EQUAL, ir_expr_copy(module, low), ir_expr_copy(module, tested)),
            ir_binary(module, IR_LESS_EQUAL, ir_expr_copy(module, tested), high));
        stmt->value = ir_select(module, is_within, low, stmt->value);
        arm->high = arm->low;
    }
}

void cuda_legalise(IrModule *module, IrFunction *function)
{
    ir_visit_stmts(function->body, narrow_case_ranges, module);
}

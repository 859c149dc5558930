/* Built-ins, as one thread runs them. */
#include "codegen/emit/state.h"
#include "codegen/query.h"

#include <string.h>

static const char *spell_index(Emitter *emitter, IrBuiltin builtin)
{
    static const struct {
        const char *in_block, *in_thread;
    } groups[] = {
        {"simt_thread_", "simt_self->thread_idx."},
        {"simt_block_", "simt_self->block_idx."},
        {"simt_block_dim_", "simt_self->context->block_dim."},
        {"simt_grid_dim_", "simt_self->context->grid_dim."},
    };
    int number = (int)builtin - IR_BUILTIN_THREAD_X;
    bool in_block = emitter->state->current.runner == RUN_BY_BLOCK;
    return spell(emitter, "%s%c", in_block ? groups[number / 3].in_block : groups[number / 3].in_thread,
                 'x' + number % 3);
}

/* SLEEF's scalar forms that give the bits of its vector forms. Those with FMA need the instruction. */
static const char *sleef_symbol(Emitter *emitter, const char *row, bool is_float)
{
#ifdef __x86_64__
    bool has_fma = emitter->options->has_avx2;
#else
    bool has_fma = true;
#endif
    const char *accuracy = strchr(row, '_');
    emitter->needs_sleef = true;
    return spell(emitter, "Sleef_%s_%.*s%c1%spurec%s", has_fma ? "finz" : "cinz", (int)(accuracy - row), row,
                 is_float ? 'f' : 'd', accuracy, has_fma ? "fma" : "");
}

static const char *math_function(Emitter *emitter, const IrExpr *expr)
{
    const IrBuiltinInfo *info = ir_builtin_info(expr->builtin);
    if (expr->builtin == IR_BUILTIN_FMIN || expr->builtin == IR_BUILTIN_FMAX)
        return emit_extreme_helper(emitter, expr->type, expr->builtin == IR_BUILTIN_FMAX);
    Text parameters = {.arena = emitter->arena};
    bool is_float = false;
    vector_each (argument, expr->arguments) {
        emit_list_add(&parameters, emit_type(emitter, (*argument)->type));
        is_float |= (*argument)->type->kind == IR_F32;
    }
    bool is_elementary =
        expr->builtin == IR_BUILTIN_EXP || expr->builtin == IR_BUILTIN_LOG || expr->builtin == IR_BUILTIN_TANH;
    if (is_elementary && is_float && emit_is_device(emitter))
        return spell(emitter, "simt_%s", info->libc);
    const char *symbol = info->sleef && (emit_is_device(emitter) || !info->libc)
                             ? sleef_symbol(emitter, info->sleef, is_float)
                             : spell(emitter, "%s%s", info->libc, is_float ? "f" : "");
    bool is_exact = expr->builtin < IR_BUILTIN_EXP;
    if (is_exact && !emitter->options->for_libtcc)
        return spell(emitter, "__builtin_%s", symbol);
    return emit_library_function(emitter, symbol, emit_type(emitter, expr->type), text_string(&parameters));
}

static const char *spell_bit_operation(Emitter *emitter, const IrExpr *expr, const char *arguments)
{
    const IrType *operand = expr->arguments.items[0]->type;
    bool is_narrow = operand->size == 4;
    switch (expr->builtin) {
    case IR_BUILTIN_POPCOUNT:
        return spell(emitter, "%s(%s)", emitter->options->for_libtcc ? "simt_popcount" : "__builtin_popcountl",
                     arguments);
    case IR_BUILTIN_LEADING_ZEROS:
        return spell(emitter, is_narrow ? "(simt_leading_zeros(%s) - 32)" : "simt_leading_zeros(%s)", arguments);
    case IR_BUILTIN_REVERSE_BITS:
        return spell(emitter, is_narrow ? "((unsigned)(simt_reverse_bits(%s) >> 32))" : "simt_reverse_bits(%s)",
                     arguments);
    case IR_BUILTIN_HALF_TO_FLOAT: return spell(emitter, "simt_half_to_float(%s)", arguments);
    case IR_BUILTIN_FLOAT_TO_HALF: return spell(emitter, "((unsigned short)simt_float_to_half(%s))", arguments);
    default: return spell(emitter, "simt_%smultiply_high(%s)", ir_is_signed(operand) ? "signed_" : "", arguments);
    }
}

static const char *spell_narrow_multiply_high(Emitter *emitter, const IrExpr *expr)
{
    const char *left = emit_expr(emitter, expr->arguments.items[0]);
    return spell(emitter, "((%s)((%s)%s * %s >> 32))", emit_type(emitter, expr->type),
                 ir_is_signed(expr->type) ? "long" : "unsigned long", left,
                 emit_expr(emitter, expr->arguments.items[1]));
}

const char *emit_pure_builtin(Emitter *emitter, const IrExpr *expr)
{
    IrBuiltinClass class = ir_builtin_class(expr->builtin);
    if (class == IR_CLASS_INDEX)
        return spell_index(emitter, expr->builtin);
    if (expr->builtin == IR_BUILTIN_ON_DEVICE)
        return emit_is_device(emitter) ? "1" : "0";
    if (expr->builtin == IR_BUILTIN_MULTIPLY_HIGH && expr->type->size == 4)
        return spell_narrow_multiply_high(emitter, expr);

    Text list = {.arena = emitter->arena};
    emit_arguments(emitter, &list, expr->arguments, false);
    if (class == IR_CLASS_MATH)
        return spell(emitter, "%s(%s)", math_function(emitter, expr), text_string(&list));
    if (expr->builtin == IR_BUILTIN_BIT_CAST)
        return spell(emitter, "%s(%s)", emit_bit_cast_helper(emitter, expr->type, expr->arguments.items[0]->type),
                     text_string(&list));
    return spell_bit_operation(emitter, expr, text_string(&list));
}

WarpCall emit_warp_call(const IrStmt *stmt)
{
    static const char *const operations[] = {"SIMT_WARP_SYNC",       "SIMT_WARP_BALLOT",       "SIMT_WARP_SHUFFLE",
                                             "SIMT_WARP_SHUFFLE_UP", "SIMT_WARP_SHUFFLE_DOWN", "SIMT_WARP_SHUFFLE_XOR"};
    bool has_mask = ir_builtin_class(stmt->builtin) == IR_CLASS_WARP;
    IrExpr *roles[4] = {0};
    for (int i = 0; i < stmt->arguments.count; i++)
        roles[i + !has_mask] = stmt->arguments.items[i];
    int number = has_mask ? stmt->builtin - IR_BUILTIN_WARP_SYNC : stmt->builtin - IR_BUILTIN_ACTIVE_BALLOT + 1;
    return (WarpCall){operations[number], roles[0], roles[1], roles[2], roles[3]};
}

const char *emit_value_or(Emitter *emitter, const IrExpr *expr, const char *otherwise)
{
    return expr ? emit_value(emitter, expr) : otherwise;
}

static const char *spell_warp_call(Emitter *emitter, const IrStmt *stmt)
{
    WarpCall call = emit_warp_call(stmt);
    const char *mask = call.mask ? spell(emitter, "%s, ", emit_value(emitter, call.mask)) : "";
    const char *value = emit_value_or(emitter, call.value, "0"), *operand = emit_value_or(emitter, call.operand, "0");
    return spell(emitter, "%s(simt_self, %s, %s%s, %s, %s, %s)", call.mask ? "simt_warp" : "simt_active_warp",
                 call.operation, mask, value, operand, emit_value_or(emitter, call.width, "32"), emit_site(emitter));
}

static const struct {
    const char *name, *operation, *update;
} atomics[] = {
    {"add", "ADD", "*p = old + x"},
    {"min", "MIN", "if (x < old) *p = x"},
    {"max", "MAX", "if (x > old) *p = x"},
    {"and", "AND", "*p = old & x"},
    {"or", "OR", "*p = old | x"},
    {"xor", "XOR", "*p = old ^ x"},
    {"inc", "INC", "if (old >= x) *p = 0; else *p = old + 1"},
    {"dec", "DEC", "if (old - 1 >= x) *p = x; else *p = old - 1"},
    {"exchange", "EXCHANGE", "*p = x"},
    {"cas", NULL, "if (old == x) *p = y"},
};

static const char *spell_atomic(Emitter *emitter, const IrStmt *stmt)
{
    int row = (int)stmt->builtin - IR_BUILTIN_ATOMIC_ADD;
    IrType *type = stmt->arguments.items[1]->type;
    const char *spelling = emit_type(emitter, type), *address = emit_value(emitter, stmt->arguments.items[0]);
    Text list = {.arena = emitter->arena};
    emit_arguments(emitter, &list, (IrExprList){stmt->arguments.items + 1, stmt->arguments.count - 1, 0}, false);
    const char *operands = text_string(&list);

    /* One OS thread runs a block. */
    if (points_to_shared(stmt->arguments.items[0])) {
        const char *parameters = atomics[row].operation ? spell(emitter, "%s x", spelling)
                                                        : spell(emitter, "%s x, %s y", spelling, spelling);
        return spell(emitter, "%s(%s, %s)",
                     emit_plain_atomic_helper(emitter, atomics[row].name, type, parameters, atomics[row].update),
                     address, operands);
    }
    if (!atomics[row].operation)
        return spell(emitter, "simt_atomic_cas_%ld(%s, %s)", type->size * 8, address, operands);
    if (ir_is_floating(type))
        return spell(emitter, "simt_atomic_add_%s(%s, %s)", spelling, address, operands);
    if (stmt->builtin == IR_BUILTIN_ATOMIC_ADD && !emitter->options->for_libtcc)
        return spell(emitter, "__sync_fetch_and_add(%s, %s)", address, operands);
    bool is_ordered = stmt->builtin == IR_BUILTIN_ATOMIC_MIN || stmt->builtin == IR_BUILTIN_ATOMIC_MAX;
    if (is_ordered && !emitter->options->for_libtcc)
        return spell(emitter, "%s(%s, %s)",
                     emit_atomic_extreme_helper(emitter, type, stmt->builtin == IR_BUILTIN_ATOMIC_MAX), address,
                     operands);
    return spell(emitter, "simt_atomic_%ld(%s, SIMT_ATOMIC_%s%s, %s)", type->size * 8, address,
                 is_ordered && ir_is_signed(type) ? "SIGNED_" : "", atomics[row].operation, operands);
}

/* On the device, `name` takes the thread, the arguments and perhaps a site. The host calls the C library. */
static const struct {
    IrBuiltin builtin;
    bool has_site;
    const char *name, *result, *parameters;
} services[] = {
    {IR_BUILTIN_TRAP, true, "simt_trap", "void", "void"},
    {IR_BUILTIN_ASSERT_FAIL, false, "simt_assert_fail", "void", "char *, char *, unsigned, char *"},
    {IR_BUILTIN_PRINTF, false, "simt_printf", "int", "char *, ..."},
    {IR_BUILTIN_MALLOC, true, "simt_malloc", "void *", "unsigned long"},
    {IR_BUILTIN_FREE, true, "simt_free", "void", "void *"},
    {IR_BUILTIN_LAUNCH_CHILD, false, "simt_launch_child", NULL, NULL},
    {IR_BUILTIN_CHILD_ERROR, false, "simt_child_error", NULL, NULL},
    {IR_BUILTIN_BARRIER_COUNT, true, "simt_barrier", NULL, NULL},
    {IR_BUILTIN_GRID_SYNC, true, "simt_grid_sync", NULL, NULL},
};

static const char *spell_service(Emitter *emitter, const IrStmt *stmt)
{
    int row = 0;
    while (services[row].builtin != stmt->builtin)
        row++;
    Text list = {.arena = emitter->arena};
    const char *name = services[row].name, *libc = ir_builtin_info(stmt->builtin)->libc;
    if (emit_is_device(emitter))
        text_add(&list, emit_thread(emitter));
    else
        name = emit_library_function(emitter, libc ? libc : "abort", services[row].result, services[row].parameters);
    emit_arguments(emitter, &list, stmt->arguments, !services[row].has_site);
    if (emit_is_device(emitter) && services[row].has_site)
        text_format(&list, ", %s", emit_site(emitter));
    return spell(emitter, "%s(%s)", name, text_string(&list));
}

static const char *spell_va_start(Emitter *emitter, const IrStmt *stmt)
{
    const char *last = emitter->state->current.last_parameter;
    if (!last)
        diagnose_error(emitter->module->compilation, stmt->position.location,
                       "'va_start' is not supported after these parameters; pass the structs among them by pointer");
    return spell(emitter, "__builtin_va_start(*(__builtin_va_list *)%s, %s)",
                 emit_expr(emitter, stmt->arguments.items[0]), last ? last : "");
}

/* NULL if there is nothing to do. */
static const char *spell_call(Emitter *emitter, const IrStmt *stmt)
{
    IrBuiltinClass class = ir_builtin_class(stmt->builtin);
    if (class == IR_CLASS_WARP || class == IR_CLASS_ACTIVE)
        return spell_warp_call(emitter, stmt);
    if (class == IR_CLASS_ATOMIC)
        return spell_atomic(emitter, stmt);
    Text list = {.arena = emitter->arena};
    switch (stmt->builtin) {
    case IR_BUILTIN_BARRIER: return spell(emitter, "simt_barrier(simt_self, 0, %s)", emit_site(emitter));
    case IR_BUILTIN_STEP: return spell(emitter, "simt_step(simt_self, %s)", emit_site(emitter));
    case IR_BUILTIN_FENCE: return "simt_fence()";
    case IR_BUILTIN_FENCE_BLOCK: return NULL;
    case IR_BUILTIN_CLOCK: return "simt_clock()";
    case IR_BUILTIN_MEMCPY:
    case IR_BUILTIN_MEMSET:
        emit_arguments(emitter, &list, stmt->arguments, false);
        return spell(emitter, "__builtin_%s(%s)", ir_builtin_info(stmt->builtin)->libc, text_string(&list));
    case IR_BUILTIN_VA_START: return spell_va_start(emitter, stmt);
    case IR_BUILTIN_VA_ARG:
        if (emit_convention_va_arg(emitter, stmt))
            return NULL;
        return spell(emitter, "__builtin_va_arg(*(__builtin_va_list *)%s, %s)",
                     emit_expr(emitter, stmt->arguments.items[0]),
                     stmt->place ? emit_type(emitter, stmt->place->type) : "long");
    default: return spell_service(emitter, stmt);
    }
}

void emit_builtin_call(Emitter *emitter, IrStmt *stmt)
{
    const char *call = spell_call(emitter, stmt);
    if (call && stmt->place && stmt->place->type->kind == IR_POINTER)
        call = spell(emitter, "(%s)%s", emit_type(emitter, stmt->place->type), call);
    if (call)
        emit_result(emitter, stmt, call);
}

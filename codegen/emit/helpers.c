/* Small C functions for the operations whose C operator would not give a GPU's result, or which tcc gets wrong. */
#include "codegen/emit/state.h"

#define HELPER "static inline "

const char *emit_library_function(Emitter *emitter, const char *symbol, const char *result, const char *parameters)
{
    const char *name = spell(emitter, "simt_c_%s", symbol);
    return emit_helper(emitter, name, "%s %s(%s) __asm__(\"%s\");", result, name, parameters, symbol);
}

const char *emit_bit_cast_helper(Emitter *emitter, IrType *to, IrType *from)
{
    const char *name = spell(emitter, "simt_%s_as_%s", emit_type_suffix(from), emit_type_suffix(to));
    const char *result = emit_type(emitter, to), *operand = emit_type(emitter, from);
    return emit_helper(emitter, name, HELPER "%s %s(%s x) { union { %s x; %s y; } u; u.x = x; return u.y; }", result,
                       name, operand, operand, result);
}

static const char *unsigned_type(Emitter *emitter, const IrType *type)
{
    return emit_type(emitter, ir_type_integer(emitter->module, type->size, false));
}

static const char *binary_helper(Emitter *emitter, const char *operation, IrType *type, const char *right,
                                 const char *body)
{
    const char *name = spell(emitter, "simt_%s_%s", operation, emit_type_suffix(type));
    const char *left = emit_type(emitter, type);
    return emit_helper(emitter, name, HELPER "%s %s(%s a, %s b) { %s }", left, name, left, right ? right : left, body);
}

static const char *division_helper(Emitter *emitter, const IrExpr *expr)
{
    const IrExpr *divisor = expr->right;
    bool is_signed = ir_is_signed(expr->type), is_quotient = expr->op == IR_DIVIDE;
    if (!ir_is_integer(expr->type) ||
        (divisor->kind == IR_INTEGER && divisor->integer && !(is_signed && divisor->integer == -1)))
        return NULL;
    const char *overflow = !is_signed ? "" : is_quotient ? "if (b == -1) return -a; " : "if (b == -1) return 0; ";
    return binary_helper(emitter, is_quotient ? "divide" : "remainder", expr->type, NULL,
                         spell(emitter, "if (!b) return -1; %sreturn a %c b;", overflow, is_quotient ? '/' : '%'));
}

/* Whether `count`, taken as unsigned, is surely below `limit`. */
static bool is_below(const IrExpr *count, uint64_t limit)
{
    if (count->kind == IR_CONVERT && ir_is_integer(count->left->type))
        return is_below(count->left, limit);
    if (count->kind == IR_BINARY && count->op == IR_AND)
        return is_below(count->left, limit) || is_below(count->right, limit);
    if (count->kind == IR_BINARY && count->op == IR_REMAINDER && !ir_is_signed(count->type))
        return count->right->kind == IR_INTEGER && (uint64_t)count->right->integer - 1 < limit;
    return count->kind == IR_INTEGER && (uint64_t)count->integer < limit;
}

/* A GPU clamps the count, where x86 takes its low bits. */
static const char *shift_helper(Emitter *emitter, const IrExpr *expr)
{
    int width = (int)expr->type->size * 8;
    if (is_below(expr->right, width))
        return NULL;
    bool is_left = expr->op == IR_SHIFT_LEFT;
    const char *beyond = is_left || !ir_is_signed(expr->type) ? "0" : spell(emitter, "a >> %d", width - 1);
    return binary_helper(
        emitter, is_left ? "shift_left" : "shift_right", expr->type, "unsigned",
        spell(emitter, "if (b >= %d) return %s; return a %s b;", width, beyond, is_left ? "<<" : ">>"));
}

/* A NaN gives 0 from float to 32 bits, and otherwise the top bit. Narrower results are cut from the 32-bit one. */
static const char *saturation_helper(Emitter *emitter, IrType *to, IrType *from)
{
    const char *name = spell(emitter, "simt_%s_to_%s", emit_type_suffix(from), emit_type_suffix(to));
    bool is_signed = ir_is_signed(to);
    IrType *wide = ir_type_integer(emitter->module, to->size < 4 ? 4 : to->size, is_signed);
    int width = (int)wide->size * 8;
    uint64_t top = (uint64_t)1 << (width - 1);
    const char *suffix = from->kind == IR_F32 ? "f" : "";
    const char *low = is_signed ? spell(emitter, "-0x1p%d%s", width - 1, suffix) : "0";
    return emit_helper(
        emitter, name,
        HELPER "%s %s(%s x)\n{\n    if (x >= 0x1p%d%s) return (%s)%#lx;\n"
               "    if (x > %s) return (%s)x;\n    if (x == x) return (%s)%#lx;\n    return (%s)%#lx;\n}",
        emit_type(emitter, to), name, emit_type(emitter, from), width - is_signed, suffix, emit_type(emitter, to),
        is_signed ? top - 1 : top - 1 + top, low, emit_type(emitter, wide), emit_type(emitter, to), is_signed ? top : 0,
        emit_type(emitter, to), from->kind == IR_F32 && width == 32 ? 0 : top);
}

/* tcc subtracts from zero, which leaves the sign of a NaN alone. */
static const char *negation_helper(Emitter *emitter, IrType *type)
{
    const char *name = spell(emitter, "simt_negate_%s", emit_type_suffix(type)), *spelling = emit_type(emitter, type);
    return emit_helper(emitter, name, HELPER "%s %s(%s x) { *(%s *)&x ^= 1ul << %d; return x; }", spelling, name,
                       spelling, unsigned_type(emitter, type), (int)type->size * 8 - 1);
}

/* tcc drops the sign of a negative number, where other compilers let the result wrap. */
static const char *wrapping_helper(Emitter *emitter, IrType *from)
{
    const char *name = spell(emitter, "simt_wrap_%s", emit_type_suffix(from));
    return emit_helper(emitter, name, HELPER "unsigned long %s(%s x) { if (x < 0) return (long)x; return x; }", name,
                       emit_type(emitter, from));
}

/* gcc 12 fuses the products of a complex multiplication with its sums, whatever -ffp-contract says. */
static const char *product_helper(Emitter *emitter)
{
    return emit_helper(emitter, "SIMT_TIMES",
                       "#define SIMT_TIMES(a, b) ((a) * (b))\n"
                       "#ifdef __has_builtin\n#if __has_builtin(__builtin_assoc_barrier)\n#undef SIMT_TIMES\n"
                       "#define SIMT_TIMES(a, b) __builtin_assoc_barrier((a) * (b))\n#endif\n#endif");
}

const char *emit_operator_helper(Emitter *emitter, const IrExpr *expr)
{
    bool is_product = expr->kind == IR_BINARY && expr->op == IR_MULTIPLY && ir_is_floating(expr->type);
    if (is_product && !emitter->options->for_libtcc && !emitter->is_cuda)
        return product_helper(emitter);
    if (expr->kind == IR_UNARY && emitter->options->for_libtcc &&
        (expr->type->kind == IR_F32 || expr->type->kind == IR_F64))
        return negation_helper(emitter, expr->type);
    bool truncates = expr->kind == IR_CONVERT && ir_is_floating(expr->left->type) && ir_is_integer(expr->type) &&
                     expr->type->kind != IR_BOOL;
    if (!emit_is_device(emitter))
        return truncates && expr->type->kind == IR_U64 && emitter->options->for_libtcc
                   ? wrapping_helper(emitter, expr->left->type)
                   : NULL;
    if (truncates)
        return saturation_helper(emitter, expr->type, expr->left->type);
    if (expr->kind != IR_BINARY)
        return NULL;
    if (expr->op == IR_DIVIDE || expr->op == IR_REMAINDER)
        return division_helper(emitter, expr);
    return expr->op == IR_SHIFT_LEFT || expr->op == IR_SHIFT_RIGHT ? shift_helper(emitter, expr) : NULL;
}

const char *emit_extreme_helper(Emitter *emitter, IrType *type, bool is_maximum)
{
    IrType *bits = ir_type_integer(emitter->module, type->size, true);
    const char *as_bits = emit_bit_cast_helper(emitter, bits, type);
    char order = is_maximum ? '>' : '<';
    return binary_helper(emitter, is_maximum ? "fmax" : "fmin", type, NULL,
                         spell(emitter,
                               "if (a %c b) return a; if (b != b) return a; "
                               "if (a == b) if (%s(a) %c %s(b)) return a; return b;",
                               order, as_bits, order, as_bits));
}

/* An extreme seldom changes, and reading it leaves its cache line with every core. */
const char *emit_atomic_extreme_helper(Emitter *emitter, IrType *type, bool is_maximum)
{
    const char *name = spell(emitter, "simt_atomic_%s_%s", is_maximum ? "max" : "min", emit_type_suffix(type));
    return emit_helper(emitter, name,
                       HELPER "%1$s %2$s(%1$s *p, %1$s x)\n{\n    %1$s old = *(volatile %1$s *)p;\n"
                              "    while (x %3$c old && !__atomic_compare_exchange_n(p, &old, x, 1, __ATOMIC_SEQ_CST, "
                              "__ATOMIC_RELAXED)) {}\n    return old;\n}",
                       emit_type(emitter, type), name, is_maximum ? '>' : '<');
}

const char *emit_plain_atomic_helper(Emitter *emitter, const char *operation, IrType *type, const char *parameters,
                                     const char *update)
{
    const char *name = spell(emitter, "simt_shared_%s_%s", operation, emit_type_suffix(type));
    const char *spelling = emit_type(emitter, type);
    return emit_helper(emitter, name, HELPER "%s %s(%s *p, %s) { %s old = *p; %s; return old; }", spelling, name,
                       spelling, parameters, spelling, update);
}

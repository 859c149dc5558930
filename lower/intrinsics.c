/* The built-ins that a constant expression may use. Like g++, this takes the C library's mathematics for constant. */
#include <math.h>

#include "ir/builtin.h"
#include "lower/machine.h"

/* Computed in long double and rounded once more, which is all but always the correctly rounded result. */
static long double (*const unary[IR_BUILTIN_COUNT])(long double) = {
    [IR_BUILTIN_SQRT] = sqrtl,   [IR_BUILTIN_FABS] = fabsl,   [IR_BUILTIN_FLOOR] = floorl, [IR_BUILTIN_CEIL] = ceill,
    [IR_BUILTIN_TRUNC] = truncl, [IR_BUILTIN_RINT] = rintl,   [IR_BUILTIN_ROUND] = roundl, [IR_BUILTIN_EXP] = expl,
    [IR_BUILTIN_EXP2] = exp2l,   [IR_BUILTIN_EXPM1] = expm1l, [IR_BUILTIN_LOG] = logl,     [IR_BUILTIN_LOG2] = log2l,
    [IR_BUILTIN_LOG10] = log10l, [IR_BUILTIN_LOG1P] = log1pl, [IR_BUILTIN_CBRT] = cbrtl,   [IR_BUILTIN_SIN] = sinl,
    [IR_BUILTIN_COS] = cosl,     [IR_BUILTIN_TAN] = tanl,     [IR_BUILTIN_ASIN] = asinl,   [IR_BUILTIN_ACOS] = acosl,
    [IR_BUILTIN_ATAN] = atanl,   [IR_BUILTIN_SINH] = sinhl,   [IR_BUILTIN_COSH] = coshl,   [IR_BUILTIN_TANH] = tanhl,
    [IR_BUILTIN_ERF] = erfl,
};

static long double (*const binary[IR_BUILTIN_COUNT])(long double, long double) = {
    [IR_BUILTIN_COPYSIGN] = copysignl, [IR_BUILTIN_FMIN] = fminl, [IR_BUILTIN_FMAX] = fmaxl,
    [IR_BUILTIN_FMOD] = fmodl,         [IR_BUILTIN_POW] = powl,   [IR_BUILTIN_HYPOT] = hypotl,
    [IR_BUILTIN_ATAN2] = atan2l,
};

static IrNumber bit_count(IrBuiltin builtin, const IrType *type, uint64_t bits)
{
    int width = (int)type->size * 8;
    if (builtin == IR_BUILTIN_POPCOUNT)
        return (IrNumber){.integer = __builtin_popcountll(bits)};
    return (IrNumber){.integer = bits ? __builtin_clzll(bits) - (64 - width) : width};
}

static int64_t multiply_high(const IrType *type, int64_t a, int64_t b)
{
    unsigned __int128 product = type->kind == IR_U64 ? (unsigned __int128)(uint64_t)a * (uint64_t)b
                                                     : (unsigned __int128)a * (unsigned __int128)b;
    return (int64_t)(product >> 8 * type->size);
}

Value machine_builtin(Machine *machine, const IrExpr *call, const Value *arguments)
{
    IrBuiltin builtin = call->builtin;
    IrNumber first = arguments[0].number, second = arguments[1].number, result = {0};
    if (builtin == IR_BUILTIN_BIT_CAST) {
        unsigned char bytes[sizeof(long double)] = {0};
        ir_number_store(call->arguments.items[0]->type, first, bytes);
        result = ir_number_load(call->type, bytes);
    } else if (builtin == IR_BUILTIN_POPCOUNT || builtin == IR_BUILTIN_LEADING_ZEROS) {
        result = bit_count(builtin, call->arguments.items[0]->type, (uint64_t)first.integer);
    } else if (builtin == IR_BUILTIN_MULTIPLY_HIGH) {
        result.integer = multiply_high(call->type, first.integer, second.integer);
    } else if (builtin == IR_BUILTIN_LDEXP) {
        result.floating = ldexpl(first.floating, (int)second.integer);
    } else if (unary[builtin] || binary[builtin]) {
        result.floating =
            unary[builtin] ? unary[builtin](first.floating) : binary[builtin](first.floating, second.floating);
    } else {
        const IrBuiltinInfo *info = ir_builtin_info(builtin);
        machine_fail(machine, "it uses '%s'", info->cuda ? info->cuda : info->name);
    }
    return (Value){.number = ir_number_fit(call->type, result)};
}

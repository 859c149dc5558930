/* The IR's operators on known numbers. */
#include "ir/arithmetic.h"

#include <float.h>
#include <string.h>

#include "ir/build.h"

static IrNumber integer(const IrType *type, uint64_t value)
{
    return ir_number_fit(type, (IrNumber){.integer = (int64_t)value});
}

static IrNumber floating(const IrType *type, long double value)
{
    return ir_number_fit(type, (IrNumber){.floating = value});
}

IrNumber ir_number_fit(const IrType *type, IrNumber number)
{
    switch (type->kind) {
    case IR_BOOL: return (IrNumber){.integer = number.integer != 0};
    case IR_I8: return (IrNumber){.integer = (int8_t)number.integer};
    case IR_U8: return (IrNumber){.integer = (uint8_t)number.integer};
    case IR_I16: return (IrNumber){.integer = (int16_t)number.integer};
    case IR_U16: return (IrNumber){.integer = (uint16_t)number.integer};
    case IR_I32: return (IrNumber){.integer = (int32_t)number.integer};
    case IR_U32: return (IrNumber){.integer = (uint32_t)number.integer};
    case IR_F32: return (IrNumber){.floating = (float)number.floating};
    case IR_F64: return (IrNumber){.floating = (double)number.floating};
    default: return number;
    }
}

/* Exact, since a long double holds 64 bits. */
static long double value_of(const IrType *type, IrNumber number)
{
    if (ir_is_floating(type))
        return number.floating;
    return ir_is_signed(type) ? (long double)number.integer : (long double)(uint64_t)number.integer;
}

IrNumber ir_number_unary(IrOperator op, const IrType *type, IrNumber operand)
{
    uint64_t value = (uint64_t)operand.integer;
    if (ir_is_floating(type))
        return floating(type, -operand.floating);
    return integer(type, op == IR_NEGATE ? -value : op == IR_NOT ? !value : ~value);
}

static bool compare(IrOperator op, long double left, long double right)
{
    switch (op) {
    case IR_EQUAL: return left == right;
    case IR_NOT_EQUAL: return left != right;
    case IR_LESS: return left < right;
    case IR_GREATER: return left > right;
    case IR_LESS_EQUAL: return left <= right;
    default: return left >= right;
    }
}

#define ARITHMETIC(T, op, a, b) \
    ((op) == IR_ADD        ? (T)(a) + (T)(b) \
     : (op) == IR_SUBTRACT ? (T)(a) - (T)(b) \
     : (op) == IR_MULTIPLY ? (T)(a) * (T)(b) \
                           : (T)(a) / (T)(b))

static long double floating_binary(IrOperator op, const IrType *type, long double left, long double right)
{
    return type->kind == IR_F32   ? ARITHMETIC(float, op, left, right)
           : type->kind == IR_F64 ? ARITHMETIC(double, op, left, right)
                                  : ARITHMETIC(long double, op, left, right);
}

static bool is_defined(IrOperator op, const IrType *type, uint64_t left, uint64_t right)
{
    uint64_t width = (uint64_t)type->size * 8;
    if (op == IR_DIVIDE || op == IR_REMAINDER)
        return right != 0 && !(ir_is_signed(type) && (int64_t)right == -1 && left == ~(uint64_t)0 << (width - 1));
    return (op != IR_SHIFT_LEFT && op != IR_SHIFT_RIGHT) || right < width;
}

static uint64_t integer_binary(IrOperator op, bool is_signed, uint64_t left, uint64_t right)
{
    switch (op) {
    case IR_ADD: return left + right;
    case IR_SUBTRACT: return left - right;
    case IR_MULTIPLY: return left * right;
    case IR_DIVIDE: return is_signed ? (uint64_t)((int64_t)left / (int64_t)right) : left / right;
    case IR_REMAINDER: return is_signed ? (uint64_t)((int64_t)left % (int64_t)right) : left % right;
    case IR_AND: return left & right;
    case IR_OR: return left | right;
    case IR_XOR: return left ^ right;
    case IR_SHIFT_LEFT: return left << right;
    default: return is_signed ? (uint64_t)((int64_t)left >> right) : left >> right;
    }
}

bool ir_number_binary(IrOperator op, const IrType *type, IrNumber left, IrNumber right, IrNumber *result)
{
    if (ir_is_comparison(op))
        *result = (IrNumber){.integer = compare(op, value_of(type, left), value_of(type, right))};
    else if (ir_is_floating(type))
        *result = floating(type, floating_binary(op, type, left.floating, right.floating));
    else if (is_defined(op, type, left.integer, right.integer))
        *result = integer(type, integer_binary(op, ir_is_signed(type), left.integer, right.integer));
    else
        return false;
    return true;
}

static bool fits(const IrType *type, long double value)
{
    long double half = (long double)((uint64_t)1 << (type->size * 8 - 1));
    return ir_is_signed(type) ? value > -half - 1 && value < half : value > -1 && value < 2 * half;
}

bool ir_number_convert(const IrType *to, const IrType *from, IrNumber operand, IrNumber *result)
{
    long double value = value_of(from, operand);
    if (to->kind == IR_BOOL)
        *result = integer(to, value != 0);
    else if (ir_is_floating(to))
        *result = floating(to, value);
    else if (!ir_is_floating(from))
        *result = integer(to, operand.integer);
    else if (fits(to, value))
        *result = integer(to, ir_is_signed(to) ? (uint64_t)(int64_t)value : (uint64_t)value);
    else
        return false;
    return true;
}

/* The machine is little-endian, as every CUDA host is. */
typedef union {
    int64_t integer;
    float narrow;
    double wide;
    long double extended;
} Bytes;

IrNumber ir_number_load(const IrType *type, const void *bytes)
{
    Bytes loaded = {.integer = 0};
    memcpy(&loaded, bytes, (size_t)type->size);
    if (!ir_is_floating(type))
        return integer(type, loaded.integer);
    return (IrNumber){.floating = type->kind == IR_F32   ? loaded.narrow
                                  : type->kind == IR_F64 ? loaded.wide
                                                         : loaded.extended};
}

void ir_number_store(const IrType *type, IrNumber number, void *bytes)
{
    enum { X87_BYTES = 10 }; /* the rest is padding, which would make the output differ from run to run */
    Bytes stored = type->kind == IR_F32           ? (Bytes){.narrow = (float)number.floating}
                   : type->kind == IR_F64         ? (Bytes){.wide = (double)number.floating}
                   : type->kind == IR_LONG_DOUBLE ? (Bytes){.extended = number.floating}
                                                  : (Bytes){.integer = number.integer};
    memcpy(bytes, &stored, type->kind == IR_LONG_DOUBLE && LDBL_MANT_DIG == 64 ? X87_BYTES : (size_t)type->size);
}

/* The algebra of shapes. Sums and constant multiples act on offsets directly. Bit operations and divisions by powers of
 * two do so when the offsets fit below the base's lowest bit, which is what makes `tid / 32` uniform and `tid % 32`
 * constant. */
#include "codegen/gangs/shape.h"

#include <string.h>
#include <sys/param.h>

#include "ir/build.h"

enum { OFFSET_LIMIT = 1 << 24, ALL_ZEROS = 62 };
static const int64_t BOUND_LIMIT = (int64_t)1 << 60;

static int trailing_zeros(int64_t value)
{
    return value ? MIN(__builtin_ctzll(value), ALL_ZEROS) : ALL_ZEROS;
}

static int32_t extreme_offset(const Shape *shape, bool greatest)
{
    int32_t extreme = 0;
    for (int lane = 0; lane < WARP_LANES; lane++)
        extreme = greatest ? MAX(extreme, shape->offsets[lane]) : MIN(extreme, shape->offsets[lane]);
    return extreme;
}

static int64_t least(const Shape *shape)
{
    return shape->low + extreme_offset(shape, false);
}

static int64_t greatest(const Shape *shape)
{
    return shape->high + extreme_offset(shape, true);
}

static bool has_offsets(const Shape *shape)
{
    return extreme_offset(shape, false) != 0 || extreme_offset(shape, true) != 0;
}

static Shape unbounded(Shape shape)
{
    shape.is_bounded = false;
    shape.low = shape.high = 0;
    return shape;
}

/* Takes the bounds, if all lanes then fit the type. */
static Shape bounded(const IrType *type, Shape shape, __int128 low, __int128 high)
{
    int bits = type->kind == IR_BOOL ? 1 : (int)type->size * 8 - ir_is_signed(type);
    int64_t limit = bits < 60 ? (int64_t)1 << bits : BOUND_LIMIT;
    if (!ir_is_integer(type) || low + extreme_offset(&shape, false) < (ir_is_signed(type) ? -limit : 0) ||
        high + extreme_offset(&shape, true) >= limit)
        return unbounded(shape);
    shape.is_bounded = true;
    shape.low = (int64_t)low;
    shape.high = (int64_t)high;
    return shape;
}

Shape shape_uniform(void)
{
    return (Shape){.spread = SPREAD_GANG};
}

Shape shape_varying(bool is_data)
{
    return (Shape){.spread = SPREAD_VARYING, .is_data = is_data};
}

static Shape mixture(const Shape *left, const Shape *right)
{
    return (Shape){SPREAD_VARYING, .is_data = left->is_data || right->is_data,
                   .is_strided = left->is_strided || right->is_strided};
}

Shape shape_constant(int64_t value)
{
    Shape shape = {.zeros = trailing_zeros(value), .is_bounded = true, .low = value, .high = value};
    return value > -BOUND_LIMIT && value < BOUND_LIMIT ? shape : unbounded(shape);
}

Shape shape_counting(Widths widths, int divisor, int modulus, int multiple, int64_t high)
{
    Shape shape = {.zeros = high ? trailing_zeros(multiple) : ALL_ZEROS, .is_bounded = true, .high = high};
    for (int lane = 0; lane < widths.gang; lane++)
        shape.offsets[lane] = lane / divisor % modulus;
    return shape;
}

bool shape_is_exact(const Shape *shape)
{
    return shape->spread != SPREAD_VARYING && !shape->is_inexact;
}

bool shape_is_flat(const Shape *shape)
{
    return shape_is_exact(shape) && !has_offsets(shape);
}

bool shape_is_uniform(const Shape *shape)
{
    return shape->spread == SPREAD_GANG && shape_is_flat(shape);
}

bool shape_is_constant(const Shape *shape)
{
    return shape_is_exact(shape) && shape->is_bounded && shape->low == shape->high;
}

/* Whether the offsets and the base have no bit in common. */
static bool is_separable(const Shape *shape)
{
    return shape_is_exact(shape) && extreme_offset(shape, false) == 0 &&
           extreme_offset(shape, true) < (int64_t)1 << shape->zeros;
}

bool shape_cannot_wrap(const Shape *shape)
{
    return shape->is_bounded || is_separable(shape);
}

static bool same_lanes(const Shape *left, const Shape *right)
{
    return left->spread == right->spread && memcmp(left->offsets, right->offsets, sizeof left->offsets) == 0;
}

bool shape_equal(const Shape *left, const Shape *right)
{
    return same_lanes(left, right) && left->zeros == right->zeros && left->is_bounded == right->is_bounded &&
           left->low == right->low && left->high == right->high && left->is_inexact == right->is_inexact &&
           left->is_data == right->is_data && left->is_strided == right->is_strided;
}

int shape_first_lane(Widths widths, const Shape *shape, int lane)
{
    return shape->spread == SPREAD_GANG ? 0 : lane - lane % widths.packet;
}

static int end_lane(Widths widths, const Shape *shape, int lane)
{
    return shape->spread == SPREAD_GANG ? widths.gang : shape_first_lane(widths, shape, lane) + widths.packet;
}

int shape_extreme_lane(Widths widths, const Shape *shape, int lane, bool greatest)
{
    int best = shape_first_lane(widths, shape, lane);
    for (int other = best; other < end_lane(widths, shape, lane); other++)
        if (greatest ? shape->offsets[other] > shape->offsets[best] : shape->offsets[other] < shape->offsets[best])
            best = other;
    return best;
}

bool shape_is_linear(Widths widths, const Shape *shape, int64_t *stride)
{
    *stride = shape->offsets[1];
    for (int lane = 0; lane < widths.gang; lane++)
        if (shape->offsets[lane] != lane * *stride)
            return false;
    return shape->spread == SPREAD_GANG;
}

Shape shape_by_packet(Widths widths, Shape shape)
{
    if (shape.spread != SPREAD_GANG || widths.packet == widths.gang)
        return shape;
    Shape split = shape;
    split.spread = SPREAD_PACKET;
    for (int lane = 0; lane < widths.gang; lane++) {
        int32_t first = shape.offsets[lane - lane % widths.packet];
        split.offsets[lane] -= first;
        split.zeros = MIN(split.zeros, trailing_zeros(first));
        split.low = MIN(split.low, shape.low + first);
        split.high = MAX(split.high, shape.high + first);
    }
    return shape.is_bounded ? split : unbounded(split);
}

Shape shape_join(Widths widths, Shape left, Shape right)
{
    if (!same_lanes(&left, &right)) {
        left = shape_by_packet(widths, left);
        right = shape_by_packet(widths, right);
    }
    if (!same_lanes(&left, &right) || left.spread == SPREAD_VARYING)
        return mixture(&left, &right);
    left.zeros = MIN(left.zeros, right.zeros);
    left.is_inexact |= right.is_inexact;
    return right.is_bounded && right.low >= left.low && right.high <= left.high ? left : unbounded(left);
}

static bool set_offset(Shape *shape, int lane, __int128 offset)
{
    shape->offsets[lane] = (int32_t)offset;
    return offset > -OFFSET_LIMIT && offset < OFFSET_LIMIT;
}

Shape shape_add(Widths widths, const IrType *type, Shape left, Shape right)
{
    if (left.spread == SPREAD_VARYING || right.spread == SPREAD_VARYING)
        return mixture(&left, &right);
    if (left.spread != right.spread) {
        left = shape_by_packet(widths, left);
        right = shape_by_packet(widths, right);
    }
    Shape sum = {left.spread, .zeros = MIN(left.zeros, right.zeros), .is_inexact = left.is_inexact || right.is_inexact};
    for (int lane = 0; lane < widths.gang; lane++)
        if (!set_offset(&sum, lane, left.offsets[lane] + right.offsets[lane]))
            return shape_varying(false);
    return left.is_bounded && right.is_bounded ? bounded(type, sum, left.low + right.low, left.high + right.high) : sum;
}

Shape shape_scale(const IrType *type, Shape shape, int64_t factor)
{
    if (shape.spread == SPREAD_VARYING)
        return shape;
    for (int lane = 0; lane < WARP_LANES; lane++)
        if (!set_offset(&shape, lane, (__int128)shape.offsets[lane] * factor))
            return shape_varying(false);
    shape.zeros = MIN(shape.zeros + trailing_zeros(factor), ALL_ZEROS);
    __int128 low = (__int128)shape.low * factor, high = (__int128)shape.high * factor;
    return shape.is_bounded ? bounded(type, shape, MIN(low, high), MAX(low, high)) : shape;
}

Shape shape_counted(const IrType *type, Shape counter, const Shape *step, const Shape *end)
{
    if (counter.spread != SPREAD_GANG || !counter.is_bounded || least(&counter) < 0 || !shape_is_uniform(step) ||
        !step->is_bounded || step->low < 0 || !end->is_bounded || least(end) < 0)
        return unbounded(counter);
    counter.zeros = MIN(counter.zeros, step->zeros);
    int64_t last = greatest(end) - 1 - extreme_offset(&counter, false);
    return bounded(type, counter, counter.low, MAX(counter.high, last + step->high));
}

/* Of any function of the operands. */
static Shape shape_of_function(Widths widths, const Shape *operands, int count)
{
    Shape result = shape_uniform();
    for (const Shape *operand = operands; operand < operands + count; operand++) {
        Shape split = shape_by_packet(widths, *operand);
        Spread spread = shape_is_uniform(operand) ? SPREAD_GANG
                        : shape_is_flat(&split)   ? SPREAD_PACKET
                                                  : SPREAD_VARYING;
        result.spread = MAX(result.spread, spread);
        result.is_data |= operand->is_data;
        result.is_strided |= operand->is_strided;
    }
    return result;
}

Shape shape_of_load(Widths widths, Shape address)
{
    address.is_inexact = false;
    Shape loaded = shape_of_function(widths, &address, 1);
    loaded.is_data = loaded.spread == SPREAD_VARYING;
    return loaded;
}

/* Between integers and pointers, bools aside. */
Shape shape_convert(const IrType *type, const IrType *from, Shape shape)
{
    if (shape.spread == SPREAD_VARYING)
        return shape;
    Shape result = shape.is_bounded ? bounded(type, shape, shape.low, shape.high) : shape;
    if (result.is_bounded || shape_is_flat(&shape) || (type->size >= 4 && type->size <= from->size))
        return result;
    if (type->size < 4 || from->size < 4)
        return shape_varying(false);
    result.is_inexact |= !shape_cannot_wrap(&shape);
    return result;
}

/* The base is a multiple of a power of two that exceeds the offsets, so the operation treats each by itself. */
static Shape separately(IrOperator op, const IrType *type, Shape shape, int64_t operand)
{
    int64_t low_bits = ((int64_t)1 << shape.zeros) - 1;
    if (op == IR_SHIFT_RIGHT) {
        for (int lane = 0; lane < WARP_LANES; lane++)
            shape.offsets[lane] = (int32_t)((int64_t)shape.offsets[lane] >> operand);
        shape.zeros = MAX(shape.zeros - (int)operand, 0);
        return shape.is_bounded ? bounded(type, shape, shape.low >> operand, shape.high >> operand) : shape;
    }
    for (int lane = 0; lane < WARP_LANES; lane++) {
        int64_t offset = shape.offsets[lane];
        offset = op == IR_AND ? offset & operand : (op == IR_OR ? offset | operand : offset ^ operand) - operand;
        shape.offsets[lane] = (int32_t)offset;
    }
    if (op != IR_AND) {
        shape.zeros = MIN(shape.zeros, trailing_zeros(operand));
        return unbounded(shape);
    }
    shape.zeros = trailing_zeros(operand & ~low_bits);
    return operand >= 0 ? bounded(type, shape, 0, operand & ~low_bits) : unbounded(shape);
}

/* `shape` op `operand`, or varying if that tells nothing. */
static Shape with_constant(Widths widths, IrOperator op, const IrType *type, Shape shape, int64_t operand)
{
    bool is_shift = op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT;
    if (is_shift && (operand < 0 || operand >= type->size * 8 - 1))
        return shape_varying(false);
    if (op == IR_MULTIPLY || op == IR_SHIFT_LEFT) {
        int64_t factor = is_shift ? (int64_t)1 << operand : type->size == 4 ? (int32_t)operand : operand;
        return shape_scale(type, shape, factor);
    }
    if (op == IR_DIVIDE || op == IR_REMAINDER) {
        bool may_be_negative = ir_is_signed(type) && !(shape.is_bounded && least(&shape) >= 0);
        if (operand <= 0 || !powerof2(operand) || may_be_negative)
            return shape_varying(false);
        operand = op == IR_DIVIDE ? trailing_zeros(operand) : operand - 1;
        op = op == IR_DIVIDE ? IR_SHIFT_RIGHT : IR_AND;
    }
    if (!is_separable(&shape))
        shape = shape_by_packet(widths, shape);
    return is_separable(&shape) ? separately(op, type, shape, operand) : shape_varying(false);
}

static Shape product(const IrType *type, Shape result, const Shape *left, const Shape *right)
{
    result.is_strided |=
        result.spread == SPREAD_VARYING && left->spread != SPREAD_VARYING && right->spread != SPREAD_VARYING;
    if (result.spread == SPREAD_VARYING || has_offsets(left) || has_offsets(right))
        return result;
    result.zeros = MIN(left->zeros + right->zeros, ALL_ZEROS);
    if (!left->is_bounded || !right->is_bounded || left->low < 0 || right->low < 0)
        return result;
    return bounded(type, result, (__int128)left->low * right->low, (__int128)left->high * right->high);
}

/* A comparison that the bounds decide. */
static bool is_decided(IrOperator op, const Shape *left, const Shape *right, bool *holds)
{
    if (!left->is_bounded || !right->is_bounded)
        return false;
    bool below = greatest(left)<least(right), above = least(left)> greatest(right);
    bool at_most = greatest(left) <= least(right), at_least = least(left) >= greatest(right);
    switch (op) {
    case IR_LESS: return *holds = below, below || at_least;
    case IR_GREATER: return *holds = above, above || at_most;
    case IR_LESS_EQUAL: return *holds = at_most, at_most || above;
    case IR_GREATER_EQUAL: return *holds = at_least, at_least || below;
    default: return *holds = op == IR_NOT_EQUAL, below || above;
    }
}

/* An affine value that stays between two multiples of its alignment is wholly on one side of either. */
static bool never_straddles(IrOperator op, const Shape *left, const Shape *right)
{
    return (op == IR_LESS || op == IR_GREATER_EQUAL) && left->spread == SPREAD_GANG && is_separable(left) &&
           shape_is_uniform(right) && extreme_offset(left, true) < (int64_t)1 << right->zeros;
}

static bool is_one_constant(const Shape *shape)
{
    return shape_is_constant(shape) && shape_is_uniform(shape);
}

static Shape shape_of_binary(Widths widths, const IrExpr *expr, const Shape *operands)
{
    const Shape *left = &operands[0], *right = &operands[1];
    Shape opaque = shape_of_function(widths, operands, 2);
    IrOperator op = expr->op;
    if (ir_is_comparison(op)) {
        bool holds;
        if (is_decided(op, left, right, &holds))
            return shape_constant(holds);
        return never_straddles(op, left, right) ? shape_uniform() : opaque;
    }
    if (!ir_is_integer(expr->type) || expr->type->kind == IR_BOOL)
        return opaque;
    if (op == IR_ADD)
        return shape_add(widths, expr->type, *left, *right);
    if (op == IR_SUBTRACT) {
        static const IrType wide = {.kind = IR_I64, .size = 8};
        return shape_add(widths, expr->type, *left, shape_scale(&wide, *right, -1));
    }
    if (is_one_constant(left) && (op == IR_MULTIPLY || op == IR_AND || op == IR_OR || op == IR_XOR)) {
        right = &operands[0];
        left = &operands[1];
    }
    if (is_one_constant(right)) {
        Shape result = with_constant(widths, op, expr->type, *left, right->low);
        if (result.spread != SPREAD_VARYING)
            return result;
    }
    return op == IR_MULTIPLY ? product(expr->type, opaque, left, right) : opaque;
}

static bool fold_lane(const IrExpr *expr, const Shape *operands, int lane, IrNumber *result)
{
    IrNumber left = {.integer = operands[0].low + operands[0].offsets[lane]};
    if (expr->kind == IR_CONVERT)
        return ir_number_convert(expr->type, expr->left->type, left, result);
    if (expr->kind == IR_UNARY) {
        *result = ir_number_unary(expr->op, expr->type, left);
        return true;
    }
    if (expr->kind == IR_SELECT) {
        const Shape *arm = &operands[left.integer ? 1 : 2];
        result->integer = arm->low + arm->offsets[lane];
        return true;
    }
    IrNumber right = {.integer = operands[1].low + operands[1].offsets[lane]};
    return expr->kind == IR_BINARY && ir_number_binary(expr->op, expr->left->type, left, right, result);
}

/* Works out each lane of an operation on constants. */
static bool fold_lanes(Widths widths, const IrExpr *expr, const Shape *operands, int count, Shape *result)
{
    for (int i = 0; i < count; i++)
        if (!shape_is_constant(&operands[i]))
            return false;
    for (int lane = 0; lane < widths.gang; lane++) {
        IrNumber folded;
        if (!fold_lane(expr, operands, lane, &folded) || (folded.integer < 0 && !ir_is_signed(expr->type)))
            return false;
        if (lane == 0)
            *result = shape_constant(folded.integer);
        if (!result->is_bounded || !set_offset(result, lane, (__int128)folded.integer - result->low))
            return false;
    }
    return true;
}

static bool is_wrapping(const IrType *type)
{
    return type->kind > IR_BOOL && (type->kind <= IR_U64 || type->kind == IR_POINTER);
}

Shape shape_of_operation(Widths widths, const IrExpr *expr, const Shape *operands, int count)
{
    Shape folded;
    if (expr->kind != IR_PURE_BUILTIN && ir_is_integer(expr->type) &&
        fold_lanes(widths, expr, operands, count, &folded))
        return folded;
    if (expr->kind == IR_BINARY)
        return shape_of_binary(widths, expr, operands);
    if (expr->kind == IR_UNARY && expr->op == IR_NEGATE && is_wrapping(expr->type))
        return shape_scale(expr->type, operands[0], -1);
    if (expr->kind == IR_CONVERT && is_wrapping(expr->type) && is_wrapping(expr->left->type))
        return shape_convert(expr->type, expr->left->type, operands[0]);
    if (expr->kind == IR_SELECT && shape_is_uniform(&operands[0]))
        return shape_join(widths, operands[1], operands[2]);
    return shape_of_function(widths, operands, count);
}

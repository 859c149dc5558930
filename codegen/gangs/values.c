/* Expressions as vectors. What has no vector form goes to the scalar emitter lane by lane, and so do the rare operands
 * for which a vector instruction would give other bits. */
#include <ctype.h>

#include "codegen/gangs/gang.h"
#include "codegen/query.h"
#include "ir/build.h"
#include "ir/inspect.h"
#include "ir/walk.h"

const char *vector_type(const IrType *type)
{
    switch (type->kind) {
    case IR_U32: return "simt_u32";
    case IR_I64: return "simt_i64";
    case IR_U64:
    case IR_POINTER: return "simt_u64";
    case IR_F32: return "simt_f32";
    case IR_F64: return "simt_f64";
    default: return "simt_i32";
    }
}

Vector gang_declare(Gang *gang, const IrType *type, const char *hint, Vector vector)
{
    each_part (part, gang, type) {
        const char *name = emit_fresh_name(gang->emitter, spell(gang, "%s_%d", hint, part));
        emit_line(gang->emitter, "%s %s = %s;", vector_type(type), name, vector.parts[part]);
        vector.parts[part] = name;
    }
    return vector;
}

static bool is_identifier(const char *text)
{
    while (isalnum((unsigned char)*text) || *text == '_')
        text++;
    return !*text;
}

Vector gang_hold(Gang *gang, const IrType *type, Vector vector)
{
    each_part (part, gang, type)
        if (!is_identifier(vector.parts[part]))
            return gang_declare(gang, type, "lanes", vector);
    return vector;
}

Vector gang_pick(Gang *gang, const IrType *type, Vector mask, Vector on, Vector off)
{
    if (is_wide(type))
        mask = gang_hold(gang, mask_type(gang), mask);
    each_part (part, gang, type)
        on.parts[part] = spell(gang, "(%s)simt_pick(%s, %s, %s)", vector_type(type),
                               mask_of_part(gang, type, mask, part), on.parts[part], off.parts[part]);
    return on;
}

const char *gang_offsets(Gang *gang, const IrType *type, const int32_t *values, int32_t origin)
{
    Text text = {.arena = gang->emitter->arena};
    for (int lane = 0; lane < gang->widths.packet / (is_wide(type) ? 2 : 1); lane++)
        text_format(&text, "%s%d", lane ? ", " : "", values[lane] - origin);
    return spell(gang, "((%s){%s})", vector_type(type), text_string(&text));
}

const char *gang_permutation(Gang *gang, const char *const *sources, int count, const int *picks)
{
    int lanes = gang->widths.packet, kept = -1; /* the first source that gives any lane, while it is not yet permuted */
    const char *result = NULL;
    for (int source = 0; source < count; source++) {
        Text indices = {.arena = gang->emitter->arena};
        bool gives = false;
        for (int lane = 0; lane < lanes; lane++) {
            int from = picks[lane] / lanes, at = picks[lane] % lanes;
            gives |= from == source;
            text_format(&indices, ", %d", from == source ? lanes + at : from == kept ? at : lane);
        }
        if (!gives)
            continue;
        const char *earlier = kept >= 0 ? sources[kept] : result ? result : sources[source];
        kept = result ? -1 : source;
        result = spell(gang, "__builtin_shufflevector(%s, %s%s)", earlier, sources[source], text_string(&indices));
    }
    return result;
}

/* From a base and offsets. */
static Vector spread_out(Gang *gang, IrExpr *expr, const Shape *shape)
{
    IrType *type = expr->type;
    int lanes = gang->widths.packet / (is_wide(type) ? 2 : 1);
    const char *base = NULL;
    Vector vector;
    each_part (part, gang, type) {
        if (shape_first_lane(gang->widths, shape, part * lanes) == part * lanes) {
            const char *scalar = gang_scalar(gang, expr, part * lanes);
            base = spell(gang, "%s_splat(%s%s)", vector_type(type), type->kind == IR_POINTER ? "(unsigned long)" : "",
                         scalar);
        }
        const char *sum = base;
        if (!shape_is_flat(shape))
            sum = spell(gang, "(%s + %s)", base, gang_offsets(gang, type, &shape->offsets[part * lanes], 0));
        vector.parts[part] = type->kind == IR_BOOL ? spell(gang, "(-%s)", sum) : sum;
    }
    return vector;
}

/* Conversions */

static Vector each_as(Gang *gang, const IrType *type, const char *before, Vector vector, const char *after)
{
    each_part (part, gang, type)
        vector.parts[part] = spell(gang, "(%s)%s(%s%s)", vector_type(type), before, vector.parts[part], after);
    return vector;
}

Vector gang_cast(Gang *gang, const IrType *type, Vector vector)
{
    return each_as(gang, type, "", vector, "");
}

static Vector widen(Gang *gang, const IrType *to, const IrType *from, const char *function, Vector vector)
{
    Vector narrow = gang_hold(gang, from, vector);
    each_part (part, gang, to)
        vector.parts[part] = spell(gang, "(%s)%s(simt_%s(%s))", vector_type(to), function, part % 2 ? "high" : "low",
                                   narrow.parts[part / 2]);
    return vector;
}

static Vector narrow(Gang *gang, const IrType *to, const char *function, Vector vector)
{
    each_packet (packet, gang)
        vector.parts[packet] = spell(gang, "(%s)%s(%s, %s)", vector_type(to), function, vector.parts[2 * packet],
                                     vector.parts[2 * packet + 1]);
    return vector;
}

/* Among integers, pointers and bools, and from a floating type to bool. */
Vector gang_convert(Gang *gang, const IrType *to, const IrType *from, Vector vector)
{
    const IrType *word = ir_type(gang->module, IR_I32);
    if (to == from)
        return vector;
    if (to->kind == IR_BOOL) {
        each_part (part, gang, from)
            vector.parts[part] = spell(gang, "(%s != 0)", vector.parts[part]);
        return is_wide(from) ? narrow(gang, to, "simt_narrow", vector) : vector;
    }
    if (from->kind == IR_BOOL)
        return gang_convert(gang, to, word, each_as(gang, word, "-", vector, ""));
    if (is_wide(to) && !is_wide(from))
        return widen(gang, to, from, from->kind == IR_U32 ? "simt_widen_u32" : "simt_widen_i32", vector);
    if (is_wide(from) && !is_wide(to))
        vector = narrow(gang, to, "simt_narrow", vector);
    if (to->size >= 4)
        return gang_cast(gang, to, vector);
    return each_as(gang, to, ir_is_signed(to) ? "simt_extend" : "simt_truncate", vector,
                   spell(gang, ", %d", (int)to->size * 8));
}

/* `usual` if `is_usual` holds in all lanes that run, else the operation lane by lane. */
static Vector usually(Gang *gang, IrExpr *expr, const Vector *operands, Vector is_usual, Vector usual)
{
    Vector result = gang_declare(gang, expr->type, "lanes", usual);
    emit_open(gang->emitter, "if (simt_rarely(%s))", mask_any(gang, mask_where(gang, is_usual, false)));
    Vector rare = gang_apply_by_lane(gang, expr, operands);
    each_part (part, gang, expr->type)
        emit_line(gang->emitter, "%s = %s;", result.parts[part], rare.parts[part]);
    emit_close(gang->emitter);
    return result;
}

/* Where low <= vector < high. */
static Vector within(Gang *gang, const IrType *type, Vector vector, const char *low, const char *high)
{
    each_part (part, gang, type)
        vector.parts[part] = spell(gang, "((%s >= %s) & (%s < %s))", vector.parts[part], low, vector.parts[part], high);
    return is_wide(type) ? narrow(gang, mask_type(gang), "simt_narrow", vector) : vector;
}

static Vector to_floating(Gang *gang, IrExpr *expr, Vector operand)
{
    const IrType *to = expr->type, *from = expr->left->type, *word = ir_type(gang->module, IR_I32);
    if (from->kind == IR_F32)
        return widen(gang, to, from, "simt_f32_to_f64", operand);
    if (from->kind == IR_F64)
        return narrow(gang, to, "simt_f64_to_f32", operand);
    if (is_wide(from) && is_wide(to))
        return each_as(gang, to, ir_is_signed(from) ? "simt_i64_rounded" : "simt_u64_rounded", operand, "");
    operand = gang_hold(gang, from, operand);
    bool is_unsigned = from->kind == IR_U32;
    Vector words = is_unsigned ? operand : gang_convert(gang, word, from, operand);
    Vector result = is_wide(to) ? widen(gang, to, is_unsigned ? from : word,
                                        is_unsigned ? "simt_u32_to_f64" : "simt_i32_to_f64", words)
                                : each_as(gang, to, is_unsigned ? "simt_u32_to_f32" : "simt_i32_to_f32", words, "");
    if (!is_wide(from))
        return result;
    return usually(gang, expr, &operand,
                   within(gang, from, operand, ir_is_signed(from) ? "-0x7fffffff" : "0", "0x7fffffff"), result);
}

static Vector from_floating(Gang *gang, IrExpr *expr, Vector operand)
{
    const IrType *to = expr->type, *from = expr->left->type, *word = ir_type(gang->module, IR_I32);
    if (!is_wide(from) && !is_wide(to))
        return gang_convert(
            gang, to, word,
            each_as(gang, word, ir_is_signed(to) ? "simt_i32_saturate" : "simt_u32_saturate", operand, ""));
    operand = gang_hold(gang, from, operand);
    Vector words = is_wide(from) ? narrow(gang, word, "simt_f64_whole", operand)
                                 : each_as(gang, word, "simt_f32_whole", operand, "");
    int bits = to->size >= 4 ? 31 : (int)to->size * 8 - ir_is_signed(to);
    const char *high = spell(gang, "0x1p%df", bits), *low = ir_is_signed(to) ? spell(gang, "-%s", high) : "0";
    return usually(gang, expr, &operand, within(gang, from, operand, low, high), gang_convert(gang, to, word, words));
}

static Vector conversion(Gang *gang, IrExpr *expr, Vector operand)
{
    if (ir_is_floating(expr->type))
        return to_floating(gang, expr, operand);
    if (ir_is_floating(expr->left->type) && expr->type->kind != IR_BOOL)
        return from_floating(gang, expr, operand);
    return gang_convert(gang, expr->type, expr->left->type, operand);
}

/* Operators */

static Vector infix(Gang *gang, const IrType *type, Vector left, IrOperator op, Vector right)
{
    each_part (part, gang, type)
        left.parts[part] = spell(gang, "(%s %s %s)", left.parts[part], ir_operator_spelling(op), right.parts[part]);
    return left;
}

static Vector comparison(Gang *gang, IrExpr *expr, const Vector *operands)
{
    const IrType *type = expr->left->type;
    bool is_reversed = type->kind == IR_BOOL; /* true is -1 */
    Vector mask = infix(gang, type, operands[is_reversed], expr->op, operands[!is_reversed]);
    return is_wide(type) ? narrow(gang, expr->type, "simt_narrow", mask) : mask;
}

static Vector division(Gang *gang, IrExpr *expr, const Vector *operands)
{
    const IrType *type = expr->type, *word = is_wide(type) ? ir_type(gang->module, IR_I32) : type;
    int64_t divisor = expr->right->kind == IR_INTEGER ? expr->right->integer : 0;
    if (divisor > 0 && (!is_wide(type) || (divisor & (divisor - 1)) == 0))
        return infix(gang, type, operands[0], expr->op, operands[1]);

    Vector held[] = {gang_hold(gang, type, operands[0]), gang_hold(gang, type, operands[1])};
    Vector left = gang_convert(gang, word, type, held[0]), right = gang_convert(gang, word, type, held[1]), result;
    left = gang_hold(gang, word, left);
    bool is_by_one_number = shape_is_uniform(analysis_shape(gang->analysis, expr->right));
    each_packet (packet, gang)
        result.parts[packet] = is_by_one_number ? spell(gang, "%s_divide_all(%s, %s[0])", vector_type(word),
                                                        left.parts[packet], held[1].parts[0])
                                                : spell(gang, "%s_divide(%s, (simt_i32)%s)", vector_type(word),
                                                        left.parts[packet], right.parts[packet]);
    if (expr->op == IR_REMAINDER)
        result = infix(gang, word, left, IR_SUBTRACT, infix(gang, word, result, IR_MULTIPLY, right));
    Vector is_usual = within(gang, type, held[1], "1", "0x7fffffff");
    if (is_wide(type))
        is_usual = mask_combine(gang, is_usual, "&",
                                within(gang, type, held[0], ir_is_signed(type) ? "-0x7fffffff" : "0", "0x7fffffff"));
    return usually(gang, expr, held, is_usual, gang_convert(gang, type, word, result));
}

/* A count that is too large shifts all bits out. */
static Vector shift(Gang *gang, IrExpr *expr, const Vector *operands)
{
    const IrType *type = expr->type, *count_type = expr->right->type;
    int bits = (int)type->size * 8;
    if (expr->right->kind == IR_INTEGER && expr->right->integer >= 0 && expr->right->integer < bits)
        return each_as(gang, type, "", operands[0],
                       spell(gang, " %s %d", ir_operator_spelling(expr->op), (int)expr->right->integer));
    const IrType *word = ir_type(gang->module, IR_U32);
    Vector counts =
        gang_hold(gang, type, gang_convert(gang, type, word, gang_convert(gang, word, count_type, operands[1])));
    Vector result;
    each_part (part, gang, type)
        result.parts[part] =
            spell(gang,
                  expr->op == IR_SHIFT_RIGHT && ir_is_signed(type)
                      ? "(%1$s %2$s ((%3$s | (%5$s)((%3$s & -%4$d) != 0)) & (%4$d - 1)))"
                      : "((%1$s %2$s (%3$s & (%4$d - 1))) & (%5$s)((%3$s & -%4$d) == 0))",
                  operands[0].parts[part], ir_operator_spelling(expr->op), counts.parts[part], bits, vector_type(type));
    return result;
}

static Vector binary(Gang *gang, IrExpr *expr, const Vector *operands)
{
    IrOperator op = expr->op;
    if (ir_is_comparison(op))
        return comparison(gang, expr, operands);
    if (expr->type->kind == IR_BOOL && op != IR_AND && op != IR_OR && op != IR_XOR)
        return gang_apply_by_lane(gang, expr, operands);
    if (op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT)
        return shift(gang, expr, operands);
    if ((op == IR_DIVIDE || op == IR_REMAINDER) && ir_is_integer(expr->type))
        return division(gang, expr, operands);
    return infix(gang, expr->type, operands[0], op, operands[1]);
}

static Vector selection(Gang *gang, IrExpr *expr)
{
    IrExpr *arm = analysis_guessed_arm(gang->analysis, expr);
    if (arm)
        return gang_vector(gang, arm);
    Vector on = gang_vector(gang, expr->left), off = gang_vector(gang, expr->right);
    if (!shape_is_uniform(analysis_shape(gang->analysis, expr->condition)))
        return gang_pick(gang, expr->type, gang_vector(gang, expr->condition), on, off);
    const char *condition = gang_scalar(gang, expr->condition, 0);
    each_part (part, gang, expr->type)
        on.parts[part] = spell(gang, "(%s ? %s : %s)", condition, on.parts[part], off.parts[part]);
    return on;
}

/* Addresses */

static Vector advanced(Gang *gang, Vector pointer, IrExpr *index, int64_t size)
{
    const IrType *address = ir_type(gang->module, IR_U64);
    Vector elements = gang_convert(gang, address, index->type, gang_vector(gang, index));
    return infix(gang, address, pointer, IR_ADD,
                 each_as(gang, address, "", elements, spell(gang, " * %lld", (long long)size)));
}

Vector gang_address(Gang *gang, IrExpr *place)
{
    const IrType *address = ir_type(gang->module, IR_U64);
    if (place->kind == IR_DEREFERENCE)
        return gang_vector(gang, place->left);
    if (place->kind == IR_ELEMENT)
        return advanced(gang, gang_address(gang, place->left), place->right, place->type->size);
    if (place->kind == IR_MEMBER)
        return each_as(gang, address, "", gang_address(gang, place->left),
                       spell(gang, " + %lld", (long long)place->left->type->fields.items[place->field].offset));
    Vector same;
    each_part (part, gang, address)
        same.parts[part] =
            spell(gang, "simt_u64_splat((unsigned long)%s)", gang_scalar_address(gang, place, 0, (IrExprList){0}));
    return same;
}

Vector gang_vector(Gang *gang, IrExpr *expr)
{
    const Shape *shape = analysis_shape(gang->analysis, expr);
    if (shape_is_exact(shape))
        return spread_out(gang, expr, shape);
    if (analysis_is_register(gang->analysis, expr))
        return ((Register *)map_get(&gang->registers, expr->variable))->vector;
    if (ir_is_place(expr))
        return gang_load(gang, expr);
    if (expr->kind == IR_ADDRESS)
        return gang_address(gang, expr->left);
    if (expr->kind == IR_OFFSET)
        return advanced(gang, gang_vector(gang, expr->left), expr->right, expr->type->target->size);
    if (expr->kind == IR_SELECT)
        return selection(gang, expr);

    Vector operands[MAX_OPERANDS], result;
    int count = 0;
    ir_each_operand (operand, expr)
        operands[count++] = gang_vector(gang, *operand);
    if (expr->kind == IR_CONVERT)
        return conversion(gang, expr, operands[0]);
    if (expr->kind == IR_BINARY)
        return binary(gang, expr, operands);
    if (expr->kind == IR_UNARY && expr->type->size < 4 && expr->type->kind != IR_BOOL)
        return gang_apply_by_lane(gang, expr, operands);
    if (expr->kind == IR_UNARY)
        return each_as(gang, expr->type, expr->op == IR_NEGATE ? "-" : "~", operands[0], "");
    return gang_math(gang, expr, operands, &result) ? result : gang_apply_by_lane(gang, expr, operands);
}

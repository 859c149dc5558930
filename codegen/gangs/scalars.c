/* Values that are not varying. The scalar emitter writes them for a chosen lane, with each variable replaced by its
 * base plus that lane's offset. */
#include "codegen/gangs/gang.h"
#include "codegen/query.h"
#include "ir/build.h"
#include "ir/inspect.h"
#include "ir/walk.h"

typedef struct {
    Gang *gang;
    int lane;
    IrExprList omitted;
    const IrExpr *plain; /* left to the scalar emitter, though not its operands */
} Lane;

static const char *plus(Gang *gang, IrType *type, const char *base, int64_t offset)
{
    if (offset == 0)
        return base;
    const char *bytes = type->kind == IR_POINTER ? "(char *)" : "";
    return spell(gang, "((%s)(%s%s + %lld))", emit_type(gang->emitter, type), bytes, base, (long long)offset);
}

static const char *plainly(Lane *at, const IrExpr *expr)
{
    at->plain = expr;
    return emit_expr(at->gang->emitter, expr);
}

/* Where a 32-bit index wraps between lanes, the valid ones are the small unsigned values or the large signed ones. */
static const char *widened(Lane *at, IrExpr *conversion)
{
    Gang *gang = at->gang;
    const Shape *shape = analysis_shape(gang->analysis, conversion->left);
    int valid = shape_extreme_lane(gang->widths, shape, at->lane, !ir_is_signed(conversion->left->type));
    const char *wide =
        spell(gang, "((%s)%s)", emit_type(gang->emitter, conversion->type), gang_scalar(gang, conversion->left, valid));
    return plus(gang, conversion->type, wide, shape->offsets[at->lane] - shape->offsets[valid]);
}

static const char *in_lane(Emitter *emitter, const IrExpr *constant_expr)
{
    Lane *at = emitter->hooks.context;
    Gang *gang = at->gang;
    IrExpr *expr = (IrExpr *)constant_expr;
    if (expr == at->plain || ir_is_constant(expr) || !ir_is_scalar(expr->type))
        return NULL;
    vector_each (index, at->omitted)
        if (*index == expr)
            return "0";
    if (expr->kind == IR_ADDRESS) {
        at->plain = expr->left;
        return NULL;
    }

    const Shape *shape = analysis_shape(gang->analysis, expr);
    if (shape_is_constant(shape) && ir_is_integer(expr->type))
        return emit_expr(emitter, ir_integer(gang->module, expr->type, shape->low + shape->offsets[at->lane]));
    int packet = at->lane / gang->widths.packet;
    if (analysis_is_register(gang->analysis, expr)) {
        const Register *home = map_get(&gang->registers, expr->variable);
        return plus(gang, expr->type, home->bases[shape->spread == SPREAD_GANG ? 0 : packet], shape->offsets[at->lane]);
    }
    if (ir_is_place(expr) && shape->spread == SPREAD_PACKET && !gang->mask->is_full)
        return spell(gang, "(simt_bits(%s) ? %s : 0)", gang->mask->lanes.parts[packet], plainly(at, expr));
    if (expr->kind == IR_CONVERT && shape->is_inexact && expr->left->type->size < expr->type->size)
        return widened(at, expr);
    return NULL;
}

static const char *spell_in_lane(Lane at, IrExpr *expr)
{
    Emitter *emitter = at.gang->emitter;
    EmitHooks outer = emitter->hooks;
    emitter->hooks = (EmitHooks){.expr = in_lane, .context = &at};
    const char *spelling = emit_expr(emitter, expr);
    emitter->hooks = outer;
    return spelling;
}

const char *gang_scalar(Gang *gang, IrExpr *expr, int lane)
{
    return spell_in_lane((Lane){.gang = gang, .lane = lane}, expr);
}

const char *gang_scalar_address(Gang *gang, IrExpr *place, int lane, IrExprList omitted)
{
    IrExpr address = {.kind = IR_ADDRESS, .type = ir_type_pointer(gang->module, place->type), .left = place};
    return spell(gang, "(char *)%s", spell_in_lane((Lane){gang, lane, omitted, NULL}, &address));
}

/* Tests for the whole gang */

static const char *both(Gang *gang, const char *left, const char *right)
{
    return left && right ? spell(gang, "(%s && %s)", left, right) : NULL;
}

static const char *either(Gang *gang, const char *left, const char *right)
{
    return left && right ? spell(gang, "(%s || %s)", left, right) : left ? left : right;
}

/* `low` op `high` in all lanes that share bases with `lane`: by the greatest of one and the least of the other. */
static const char *surely_ordered(Gang *gang, IrExpr *low, IrOperator op, IrExpr *high, int lane, Spread spread)
{
    const char *ends[2], *test = "1";
    IrExpr *sides[] = {low, high};
    for (int side = 0; side < 2; side++) {
        Shape shape = *analysis_shape(gang->analysis, sides[side]);
        if (spread == SPREAD_PACKET)
            shape = shape_by_packet(gang->widths, shape);
        const char *least = gang_scalar(gang, sides[side], shape_extreme_lane(gang->widths, &shape, lane, false));
        const char *greatest = gang_scalar(gang, sides[side], shape_extreme_lane(gang->widths, &shape, lane, true));
        if (!shape_is_flat(&shape) && !shape_cannot_wrap(&shape))
            test = both(gang, test, spell(gang, "%s <= %s", least, greatest));
        ends[side] = side == 0 ? greatest : least;
    }
    return both(gang, test, spell(gang, "%s %s %s", ends[0], ir_operator_spelling(op), ends[1]));
}

static const char *surely_compares(Gang *gang, IrExpr *comparison, bool truth)
{
    const Shape *left = analysis_shape(gang->analysis, comparison->left);
    const Shape *right = analysis_shape(gang->analysis, comparison->right);
    if (!ir_is_integer(comparison->left->type) || !shape_is_exact(left) || !shape_is_exact(right) ||
        comparison->op < IR_LESS)
        return NULL;
    bool ascends = (comparison->op == IR_LESS || comparison->op == IR_LESS_EQUAL) == truth;
    bool is_strict = (comparison->op == IR_LESS || comparison->op == IR_GREATER) == truth;
    Spread spread = left->spread == SPREAD_GANG ? right->spread : left->spread;
    const char *test = "1";
    for (int lane = 0; lane < gang->widths.gang; lane += spread == SPREAD_GANG ? WARP_LANES : gang->widths.packet)
        test = both(gang, test,
                    surely_ordered(gang, ascends ? comparison->left : comparison->right,
                                   is_strict ? IR_LESS : IR_LESS_EQUAL, ascends ? comparison->right : comparison->left,
                                   lane, spread));
    return test;
}

const char *gang_surely(Gang *gang, IrExpr *condition, bool truth)
{
    if (shape_is_uniform(analysis_shape(gang->analysis, condition)))
        return spell(gang, "%s%s", truth ? "" : "!", gang_scalar(gang, condition, 0));
    if (is_operation(condition, IR_NOT))
        return gang_surely(gang, condition->left, !truth);
    if (is_operation(condition, IR_AND) || is_operation(condition, IR_OR))
        return ((condition->op == IR_AND) == truth ? both : either)(gang, gang_surely(gang, condition->left, truth),
                                                                    gang_surely(gang, condition->right, truth));
    if (condition->kind == IR_BINARY && ir_is_comparison(condition->op))
        return surely_compares(gang, condition, truth);
    return NULL;
}

/* The dividend counts up through the lanes, and stays between two multiples of the divisor. */
static const char *has_one_quotient(Gang *gang, IrExpr *division)
{
    const char *dividend = gang_scalar(gang, division->left, 0), *divisor = gang_scalar(gang, division->right, 0);
    const char *word = is_wide(division->type) ? "unsigned long" : "unsigned";
    return spell(gang, "((%s)%s <= %d && %s >= %d && %s %% %s <= %s - %d)", word, dividend, GUESSED_DIVIDEND_LIMIT,
                 divisor, gang->widths.gang, dividend, divisor, divisor, gang->widths.gang);
}

static const char *takes_one_arm(Gang *gang, IrExpr *select)
{
    bool truth = analysis_guessed_arm(gang->analysis, select) == select->left;
    const char *test = gang_surely(gang, select->condition, truth);
    return test ? test
                : spell(gang, "!%s",
                        mask_any(gang, mask_combine(gang, mask_constant(gang, true), truth ? "& ~" : "&",
                                                    gang_vector(gang, select->condition))));
}

void gang_check_guesses(Gang *gang, IrExpr *expr)
{
    ir_each_operand (operand, expr)
        gang_check_guesses(gang, *operand);
    const char *holds = analysis_guessed_arm(gang->analysis, expr)        ? takes_one_arm(gang, expr)
                        : analysis_guessed_quotient(gang->analysis, expr) ? has_one_quotient(gang, expr)
                                                                          : NULL;
    if (holds)
        emit_line(gang->emitter, "if (simt_rarely(!%s)) goto %s;", holds, gang->restart);
}

/* Constants. Operators on numbers are folded here; anything that needs objects or calls goes to the evaluator. */
#include "sema/analysis.h"

static Expr *integer_like(Sema *sema, const Expr *model, uint64_t bits)
{
    int unused = 64 - 8 * (int)type_size(model->type);
    int64_t value =
        type_is_signed(model->type) ? (int64_t)(bits << unused) >> unused : (int64_t)(bits << unused >> unused);
    return expr_integer(sema, model->type, value, model->location);
}

static Expr *floating_like(Sema *sema, const Expr *model, long double value)
{
    Expr *expr = expr_create(sema, EXPR_FLOATING, model->type, VALUE_PRVALUE, model->location);
    expr->floating = model->type->kind == TYPE_FLOAT    ? (float)value
                     : model->type->kind == TYPE_DOUBLE ? (double)value
                                                        : value;
    return expr;
}

/* Exact for every integer too. */
static long double as_real(const Expr *number)
{
    return number->kind == EXPR_FLOATING  ? number->floating
           : type_is_signed(number->type) ? (long double)number->integer
                                          : (long double)(uint64_t)number->integer;
}

static Expr *fold_conversion(Sema *sema, const Expr *cast, const Expr *operand)
{
    long double real = as_real(operand);
    if (cast->type->kind == TYPE_BOOL || (cast->type->enumeration && cast->type->target->kind == TYPE_BOOL))
        return integer_like(sema, cast, real != 0);
    if (type_is_floating(cast->type))
        return floating_like(sema, cast, real);
    if (operand->kind == EXPR_INTEGER)
        return integer_like(sema, cast, operand->integer);
    /* Out of range, host and device differ. */
    if (!(real > -0x1p63L && real < 0x1p63L))
        return NULL;
    Expr *integer = integer_like(sema, cast, (int64_t)real);
    return as_real(integer) == (int64_t)real ? integer : NULL;
}

static Expr *fold_comparison(Sema *sema, const Expr *expr, long double a, long double b)
{
    const bool outcomes[] = {[OP_EQUAL] = a == b,
                             [OP_NOT_EQUAL] = a != b,
                             [OP_LESS] = a<b, [OP_GREATER] = a> b,
                             [OP_LESS_EQUAL] = a <= b,
                             [OP_GREATER_EQUAL] = a >= b};
    return integer_like(sema, expr, outcomes[expr->op]);
}

/* Doubles are enough to round a float's operations correctly. */
static Expr *fold_floating(Sema *sema, const Expr *expr, double a, double b)
{
    double result = expr->op == OP_ADD        ? a + b
                    : expr->op == OP_SUBTRACT ? a - b
                    : expr->op == OP_MULTIPLY ? a * b
                                              : a / b;
    return expr->type->kind == TYPE_LONG_DOUBLE || result != result ? NULL : floating_like(sema, expr, result);
}

static Expr *fold_integers(Sema *sema, const Expr *expr, uint64_t a, uint64_t b)
{
    bool is_signed = type_is_signed(expr->type), fits_shift = b < 64 && b < 8 * (uint64_t)type_size(expr->type);
    bool divides = b && !(is_signed && (int64_t)a == INT64_MIN && (int64_t)b == -1);
    switch (expr->op) {
    case OP_ADD: return integer_like(sema, expr, a + b);
    case OP_SUBTRACT: return integer_like(sema, expr, a - b);
    case OP_MULTIPLY: return integer_like(sema, expr, a * b);
    case OP_DIVIDE:
        return divides ? integer_like(sema, expr, is_signed ? (uint64_t)((int64_t)a / (int64_t)b) : a / b) : NULL;
    case OP_REMAINDER:
        return divides ? integer_like(sema, expr, is_signed ? (uint64_t)((int64_t)a % (int64_t)b) : a % b) : NULL;
    case OP_BIT_AND: return integer_like(sema, expr, a & b);
    case OP_BIT_OR: return integer_like(sema, expr, a | b);
    case OP_BIT_XOR: return integer_like(sema, expr, a ^ b);
    case OP_SHIFT_LEFT: return fits_shift ? integer_like(sema, expr, a << b) : NULL;
    default: return fits_shift ? integer_like(sema, expr, is_signed ? (uint64_t)((int64_t)a >> b) : a >> b) : NULL;
    }
}

/* The address of a glvalue, or the value of a pointer, that is reached from null, as in offsetof. */
static bool fold_address(Sema *sema, Expr *expr, int64_t *address)
{
    Expr *index = expr->kind == EXPR_BINARY && expr->op == OP_ADD ? constant_fold(sema, expr->right) : NULL;
    if (index)
        *address += (int64_t)((uint64_t)index->integer * type_size(expr->type->target));
    else if (expr->kind == EXPR_MEMBER && !type_is_reference(expr->field->type))
        *address += expr->field->offset;
    else if (expr->kind == EXPR_CAST && expr->cast == CAST_TO_BASE && expr->left->type->record)
        *address += expr->left->type->record->base_offset;
    else if (expr->kind != EXPR_ADDRESS && expr->kind != EXPR_DEREFERENCE &&
             !(expr->kind == EXPR_CAST && (expr->cast == CAST_DECAY || expr->cast == CAST_BITS)))
        return expr->kind == EXPR_INTEGER && !expr->integer;
    return fold_address(sema, expr->left, address);
}

static Expr *fold_operator(Sema *sema, const Expr *expr, const Expr *left)
{
    if (expr->kind == EXPR_UNARY && left->kind == EXPR_FLOATING)
        return floating_like(sema, expr, -left->floating);
    if (expr->kind == EXPR_UNARY)
        return integer_like(sema, expr,
                            expr->op == OP_NOT      ? !left->integer
                            : expr->op == OP_NEGATE ? -(uint64_t)left->integer
                                                    : ~(uint64_t)left->integer);
    if (expr->kind != EXPR_BINARY)
        return left->integer == (expr->kind == EXPR_OR) ? integer_like(sema, expr, left->integer)
                                                        : constant_fold(sema, expr->right);
    const Expr *right = constant_fold(sema, expr->right);
    if (!right)
        return NULL;
    if (expr->op >= OP_EQUAL)
        return fold_comparison(sema, expr, as_real(left), as_real(right));
    return left->kind == EXPR_FLOATING ? fold_floating(sema, expr, (double)left->floating, (double)right->floating)
                                       : fold_integers(sema, expr, left->integer, right->integer);
}

Expr *constant_fold(Sema *sema, Expr *value)
{
    if (value->category != VALUE_PRVALUE || !(type_is_discrete(value->type) || type_is_floating(value->type)))
        return NULL;
    Expr *operand;
    int64_t address = 0;
    switch (value->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOATING: return value;
    case EXPR_CAST:
        if (value->cast == CAST_BITS)
            return fold_address(sema, value->left, &address) ? integer_like(sema, value, address) : NULL;
        operand = value->cast == CAST_ARITHMETIC ? constant_fold(sema, value->left) : NULL;
        return operand ? fold_conversion(sema, value, operand) : NULL;
    case EXPR_CONDITIONAL:
        operand = constant_fold(sema, value->condition);
        return operand ? constant_fold(sema, operand->integer ? value->left : value->right) : NULL;
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_AND:
    case EXPR_OR:
        operand = constant_fold(sema, value->left);
        return operand ? fold_operator(sema, value, operand) : NULL;
    default: return NULL;
    }
}

/* Spares the evaluator the common cases, and keeps it from classes that are still being defined. */
static const char *plainly_not_constant(Sema *sema, const Expr *expr)
{
    if (expr->kind == EXPR_THIS || expr->kind == EXPR_UNKNOWN)
        return "it reads an object that exists only when the program runs";
    const Variable *read = expr->kind == EXPR_CAST && expr->cast == CAST_LOAD ? expr->left->variable : NULL;
    if (read && expr->left->kind == EXPR_VARIABLE && read->entity.name && !expr->type->record &&
        (read->storage == STORAGE_PARAMETER || !(expr->left->type->qualifiers & QUALIFIER_CONST)))
        return arena_format(sema->arena, "'%s' is not a constant", read->entity.name->text);
    if (expr->kind == EXPR_CALL && expr->function && !expr->function->is_constexpr &&
        !expr->function->entity.is_bundled)
        return arena_format(sema->arena, "'%s' is not constexpr", expr->function->entity.name->text);
    if (expr->kind == EXPR_CONDITIONAL)
        return plainly_not_constant(sema, expr->condition);
    const char *why = expr->left && expr->kind != EXPR_FIELD_DEFAULT && expr->kind != EXPR_BLOCK
                          ? plainly_not_constant(sema, expr->left)
                          : NULL;
    return why || expr->kind != EXPR_BINARY ? why : plainly_not_constant(sema, expr->right);
}

Expr *constant_evaluate(Sema *sema, Expr *value, const char **why)
{
    const char *ignored;
    why = why ? why : &ignored;
    Expr *folded = constant_fold(sema, value);
    if (folded)
        return folded;
    *why = report_has_errors(sema) || expr_is_unknown(value) ? "it has errors" : plainly_not_constant(sema, value);
    if (*why)
        return NULL;
    Context saved = context_enter(sema, sema->context.scope);
    folded = sema->evaluator.evaluate(sema->evaluator.context, sema, value, why);
    context_leave(sema, saved);
    return folded;
}

Expr *constant_require(Sema *sema, Expr *expr, Type *type, const char *what)
{
    Expr *value =
        type ? initialise_copy(sema, type, expr) : conversion_to_scalar(sema, expr, type_basic(sema, TYPE_LONG));
    if (expr_is_unknown(value))
        return expr_unknown(sema, expr->location);
    if (!type_is_discrete(value->type))
        return report_expr(sema, expr->location, "%s must be an integer, not '%s'", what,
                           sema_type_name(sema, value->type));
    const char *why = NULL;
    Expr *constant = constant_evaluate(sema, value, &why);
    if (constant)
        return constant;
    /* After an error the evaluator stays away, so only what is plain can be said. */
    why = report_has_errors(sema) ? plainly_not_constant(sema, value) : why;
    /* Without this value a template might be passed over, which would lead to errors that are none. */
    if (!why && (sema->context.failures || sema->context.instantiation))
        diagnose_stop(sema->compilation);
    return why ? report_expr(sema, expr->location, "%s must be a constant: %s", what, why)
               : expr_unknown(sema, expr->location);
}

static Expr *value_of_variable(Sema *sema, Variable *variable, bool evaluates)
{
    struct VariableState *state = variable->state;
    if (variable->storage == STORAGE_PARAMETER || variable->type->qualifiers != QUALIFIER_CONST ||
        !(type_is_discrete(variable->type) || type_is_floating(variable->type)))
        return NULL;
    if (variable->storage == STORAGE_STATIC && !state->is_initialising)
        variable_define(sema, variable, variable->entity.location);
    if (!variable->initialiser || state->constant || (evaluates ? state->is_evaluated : state->is_folded))
        return state->constant;
    state->is_folded = true;
    state->is_evaluated = evaluates;
    Expr *constant =
        evaluates ? constant_evaluate(sema, variable->initialiser, NULL) : constant_fold(sema, variable->initialiser);
    if (constant) {
        state->constant = expr_copy(sema, constant, constant->location);
        state->constant->is_null_constant = false;
    }
    return state->constant;
}

Expr *constant_of_variable(Sema *sema, Variable *variable)
{
    return value_of_variable(sema, variable, variable->is_constexpr || variable->storage == STORAGE_STATIC);
}

Expr *constant_of_outer_local(Sema *sema, Variable *variable)
{
    return value_of_variable(sema, variable, variable->is_constexpr || type_is_discrete(variable->type));
}

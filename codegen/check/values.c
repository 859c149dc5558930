/* Every read of memory leaves the expression and goes through the checker:
 *
 *     x = in[i] + y;      if (i_taint) simt_check_use(caller, &site, i_taint);
 *                         read = *(float *)simt_check_read(caller, &site, &in[i], in_origin, &read_taint);
 *                         x_taint = read_taint ? read_taint : y_taint;
 *                         x = read + y;
 */
#include "codegen/check/values.h"

#include "ir/walk.h"

static IrExpr *copy(Rewrite *rewrite, const IrExpr *expr)
{
    return ir_expr_copy(rewrite->module, expr);
}

/* Companions */

Checked values_plain(Rewrite *rewrite, IrExpr *value)
{
    if (value->type->kind != IR_POINTER)
        return (Checked){value, NULL};
    if (!ir_is_constant(value) && value->kind != IR_FUNCTION_ADDRESS)
        value = check_hold(rewrite->builder, value);
    return (Checked){value, copy(rewrite, value)};
}

const IrExpr *values_companion_or_zero(Rewrite *rewrite, Checked checked)
{
    return checked.companion ? checked.companion : check_word(rewrite->builder, 0);
}

static IrExpr *companion_word(Rewrite *rewrite, const IrExpr *companion)
{
    if (!companion)
        return check_word(rewrite->builder, 0);
    return ir_convert(rewrite->module, rewrite->builder->word, copy(rewrite, companion));
}

static const IrExpr *select_companion(Rewrite *rewrite, const IrExpr *test, const IrExpr *left, const IrExpr *right)
{
    if (!left && !right)
        return NULL;
    IrExpr *condition = ir_convert(rewrite->module, ir_type(rewrite->module, IR_BOOL), copy(rewrite, test));
    return check_hold(rewrite->builder, ir_select(rewrite->module, condition, companion_word(rewrite, left),
                                                  companion_word(rewrite, right)));
}

const IrExpr *values_either_taint(Rewrite *rewrite, const IrExpr *first, const IrExpr *second)
{
    if (!first || !second || ir_expr_equal(first, second))
        return first ? first : second;
    return select_companion(rewrite, first, first, second);
}

void values_report_taint(Rewrite *rewrite, const IrExpr *taint, unsigned flags)
{
    CheckBuilder *builder = rewrite->builder;
    if (!taint)
        return;
    IrBlock *outer = check_open_if(builder, taint);
    check_call(builder, CHECK_USE, rewrite->caller, check_site(builder, (CheckSite){.flags = flags}), taint);
    builder->out = outer;
}

static const IrExpr *taint_of(Checked checked)
{
    return checked.value->type->kind == IR_POINTER ? NULL : checked.companion;
}

IrExpr *values_use(Rewrite *rewrite, IrExpr *expr)
{
    Checked checked = values_rewrite(rewrite, expr);
    if (ir_is_scalar(checked.value->type))
        values_report_taint(rewrite, taint_of(checked), 0);
    return checked.value;
}

/* Places */

static const IrExpr *handle_of(Rewrite *rewrite, IrVariable *variable)
{
    CheckBuilder *builder = rewrite->builder;
    IrExpr *handle = map_get(&rewrite->handles, variable);
    if (handle || (variable->storage != IR_SHARED && variable->storage != IR_DYNAMIC_SHARED))
        return handle;
    IrBlock *outer = builder->out;
    builder->out = &rewrite->prologue;
    handle = check_call(builder, CHECK_SHARED, check_site(builder, check_site_of_variable(variable)),
                        ir_address(rewrite->module, ir_variable(rewrite->module, variable)));
    builder->out = outer;
    map_put(builder->arena, &rewrite->handles, variable, handle);
    return handle;
}

static IrExpr *place_at(Rewrite *rewrite, const IrExpr *pointer, IrType *type)
{
    IrModule *module = rewrite->module;
    return ir_dereference(module, ir_convert(module, ir_type_pointer(module, type), copy(rewrite, pointer)));
}

/* The place itself, with its origin as the companion. */
static Checked rewrite_place(Rewrite *rewrite, IrExpr *place)
{
    IrModule *module = rewrite->module;
    if (place->kind == IR_VARIABLE) {
        const IrExpr *handle = handle_of(rewrite, place->variable);
        if (handle)
            return (Checked){place_at(rewrite, handle, place->type), handle};
        /* Its first byte may also be the end of the variable before. */
        IrExpr *start = companion_word(rewrite, ir_address(module, copy(rewrite, place)));
        return (Checked){place, ir_binary(module, IR_ADD, start, check_word(rewrite->builder, place->type->size > 1))};
    }
    Checked outer =
        place->kind == IR_DEREFERENCE ? values_rewrite(rewrite, place->left) : rewrite_place(rewrite, place->left);
    place->left = outer.value;
    if (place->kind == IR_ELEMENT)
        place->right = values_use(rewrite, place->right);
    return (Checked){place, outer.companion};
}

static Checked rewrite_address(Rewrite *rewrite, IrExpr *place)
{
    Checked checked = rewrite_place(rewrite, place);
    return (Checked){ir_address(rewrite->module, checked.value), checked.companion};
}

/* An array at the end of a record may be meant to go on, and the object's own end bounds it. */
static void check_member_indices(Rewrite *rewrite, const IrExpr *place)
{
    CheckBuilder *builder = rewrite->builder;
    for (; place->kind == IR_ELEMENT || place->kind == IR_MEMBER; place = place->left) {
        const IrExpr *array = place->left;
        if (place->kind != IR_ELEMENT || array->kind != IR_MEMBER || array->left->type->is_union ||
            array->field + 1 == array->left->type->fields.count)
            continue;
        IrExpr *index = ir_convert(rewrite->module, builder->word, copy(rewrite, place->right));
        IrBlock *outer = check_open_if(builder, ir_binary(rewrite->module, IR_GREATER_EQUAL, copy(rewrite, index),
                                                          check_word(builder, array->type->length)));
        CheckSite site = {.location = place->location, .name = check_pointer_name(array), .size = array->type->length};
        check_call(builder, CHECK_STRAY_INDEX, rewrite->caller, check_site(builder, site), index);
        builder->out = outer;
    }
}

Checked values_accessed(Rewrite *rewrite, IrExpr *place)
{
    Checked checked = rewrite_place(rewrite, place);
    check_member_indices(rewrite, checked.value);
    return (Checked){ir_address(rewrite->module, checked.value), checked.companion};
}

/* Registers */

/* Within its variable. Places in registers have only constant indices. */
static int64_t offset_of(const IrExpr *place)
{
    if (place->kind == IR_MEMBER)
        return offset_of(place->left) + place->left->type->fields.items[place->field].offset;
    return place->kind == IR_ELEMENT ? offset_of(place->left) + place->right->integer * place->type->size : 0;
}

static Checked load_part(Rewrite *rewrite, IrExpr *place, const IrExpr *whole)
{
    CheckBuilder *builder = rewrite->builder;
    IrExpr *part = check_hold(builder, whole), *site = check_site(builder, check_site_of_access(place, 0));
    IrBlock *outer = check_open_if(builder, whole);
    check_assign(builder, part,
                 check_call(builder, CHECK_PART, rewrite->caller, site, whole, check_word(builder, offset_of(place))));
    builder->out = outer;
    return (Checked){place, part};
}

void values_set_companion(Rewrite *rewrite, const IrExpr *place, const IrExpr *companion)
{
    CheckBuilder *builder = rewrite->builder;
    const IrExpr *whole = map_get(&rewrite->companions, ir_place_variable(place));
    if (!whole || whole == companion)
        return;
    if (place->kind == IR_VARIABLE) {
        check_assign(builder, whole, companion_word(rewrite, companion));
        return;
    }
    IrExpr *part = companion_word(rewrite, place->type->kind == IR_POINTER ? NULL : companion);
    IrExpr *site = check_site(builder, check_site_of_access(place, 0));
    IrBlock *outer =
        check_open_if(builder, ir_binary(rewrite->module, IR_OR, copy(rewrite, whole), copy(rewrite, part)));
    check_assign(builder, whole,
                 check_call(builder, CHECK_WITH_PART, site, whole, check_word(builder, offset_of(place)), part));
    builder->out = outer;
}

static Checked load_register(Rewrite *rewrite, IrExpr *place)
{
    CheckBuilder *builder = rewrite->builder;
    const IrExpr *companion = map_get(&rewrite->companions, ir_place_variable(place));
    bool is_part = place->kind != IR_VARIABLE;
    if (!companion || (is_part && place->type->kind == IR_POINTER))
        return values_plain(rewrite, place);
    if (is_part)
        return load_part(rewrite, place, companion);
    if (place->type->kind != IR_POINTER && map_get(&rewrite->survey.unset, place->variable)) {
        IrBlock *outer = check_open_if(builder, ir_binary(rewrite->module, IR_EQUAL, copy(rewrite, companion),
                                                          check_word(builder, SIMT_TAINT_UNSET)));
        IrExpr *site = check_site(builder, check_site_of_access(place, 0));
        check_assign(builder, companion, check_call(builder, CHECK_UNSET, rewrite->caller, site));
        builder->out = outer;
    }
    return (Checked){place, companion};
}

/* Reads and writes */

Checked values_load(Rewrite *rewrite, IrExpr *place, unsigned flags)
{
    CheckBuilder *builder = rewrite->builder;
    if (survey_is_register(&rewrite->survey, place))
        return load_register(rewrite, place);
    IrType *type = place->type;
    IrExpr *site = check_site(builder, check_site_of_access(place, flags));
    Checked address = values_accessed(rewrite, place);
    IrExpr *readable = check_call(builder, CHECK_READ, rewrite->caller, site, address.value, address.companion,
                                  ir_address(rewrite->module, copy(rewrite, rewrite->loaded)));
    IrExpr *source = place_at(rewrite, readable, type);
    source->is_unaligned = !ir_is_scalar(type);
    if (type->kind == IR_POINTER)
        return values_plain(rewrite, source);
    return (Checked){check_hold(builder, source), check_hold(builder, rewrite->loaded)};
}

void values_store(Rewrite *rewrite, IrExpr *place, Checked stored, unsigned flags)
{
    CheckBuilder *builder = rewrite->builder;
    if (survey_is_register(&rewrite->survey, place)) {
        check_assign(builder, place, stored.value);
        values_set_companion(rewrite, place, stored.companion);
        return;
    }
    IrExpr *site = check_site(builder, check_site_of_access(place, flags | SIMT_SITE_WRITES));
    IrExpr *value = ir_address(rewrite->module, check_hold(builder, stored.value));
    Checked address = values_accessed(rewrite, place);
    check_call(builder, CHECK_WRITE, rewrite->caller, site, address.value, address.companion, value,
               companion_word(rewrite, taint_of(stored)));
}

/* Operators */

static Checked rewrite_conversion(Rewrite *rewrite, IrExpr *expr)
{
    bool makes_pointer = expr->type->kind == IR_POINTER;
    if (makes_pointer && expr->left->type->kind != IR_POINTER) {
        expr->left = values_use(rewrite, expr->left);
        return values_plain(rewrite, expr);
    }
    Checked operand = values_rewrite(rewrite, expr->left);
    expr->left = operand.value;
    return (Checked){expr, makes_pointer ? operand.companion : taint_of(operand)};
}

static Checked rewrite_select(Rewrite *rewrite, IrExpr *expr)
{
    Checked condition = values_rewrite(rewrite, expr->condition);
    Checked left = values_rewrite(rewrite, expr->left), right = values_rewrite(rewrite, expr->right);
    expr->condition = check_hold(rewrite->builder, condition.value);
    expr->left = left.value;
    expr->right = right.value;
    const IrExpr *chosen = select_companion(rewrite, expr->condition, left.companion, right.companion);
    if (expr->type->kind == IR_POINTER)
        return (Checked){expr, chosen};
    return (Checked){expr, values_either_taint(rewrite, condition.companion, chosen)};
}

/* As in && and ||, the right operand counts only if the left one does not settle it. */
static Checked rewrite_logic(Rewrite *rewrite, IrExpr *expr)
{
    Checked left = values_rewrite(rewrite, expr->left), right = values_rewrite(rewrite, expr->right);
    expr->left = right.companion ? check_hold(rewrite->builder, left.value) : left.value;
    expr->right = right.value;
    const IrExpr *counted = expr->op == IR_AND ? select_companion(rewrite, expr->left, right.companion, NULL)
                                               : select_companion(rewrite, expr->left, NULL, right.companion);
    return (Checked){expr, values_either_taint(rewrite, left.companion, counted)};
}

static IrExpr *is_defined_zero(Rewrite *rewrite, Checked checked)
{
    IrModule *module = rewrite->module;
    IrExpr *is_zero = ir_binary(module, IR_EQUAL, copy(rewrite, checked.value), ir_zero(module, checked.value->type));
    IrExpr *taint = companion_word(rewrite, checked.companion);
    return ir_binary(module, IR_AND, is_zero, ir_binary(module, IR_EQUAL, taint, check_word(rewrite->builder, 0)));
}

/* Gives the taint of the product. Kernels discard a value without a branch by `value * wanted` or `value & mask`. */
static const IrExpr *rewrite_factors(Rewrite *rewrite, IrExpr **first, IrExpr **second)
{
    CheckBuilder *builder = rewrite->builder;
    Checked left = values_rewrite(rewrite, *first), right = values_rewrite(rewrite, *second);
    const IrExpr *taint = values_either_taint(rewrite, left.companion, right.companion);
    *first = left.value = right.companion ? check_hold(builder, left.value) : left.value;
    *second = right.value = left.companion ? check_hold(builder, right.value) : right.value;
    if (!taint)
        return NULL;
    IrExpr *kept = check_hold(builder, taint);
    IrBlock *outer = check_open_if(builder, kept);
    IrExpr *never = ir_bool(rewrite->module, false);
    check_open_if(builder, ir_binary(rewrite->module, IR_OR, right.companion ? is_defined_zero(rewrite, left) : never,
                                     left.companion ? is_defined_zero(rewrite, right) : never));
    bool is_integer = ir_is_integer(left.value->type);
    check_assign(builder, kept, is_integer ? check_word(builder, 0) : check_call(builder, CHECK_TIMES_ZERO, kept));
    builder->out = outer;
    return kept;
}

static bool starts_with_factors(const IrExpr *expr)
{
    return expr->kind == IR_BINARY ? expr->op == IR_MULTIPLY || expr->op == IR_AND
                                   : expr->kind == IR_PURE_BUILTIN && expr->builtin == IR_BUILTIN_FMA;
}

/* Gives the taint of the result. */
static const IrExpr *rewrite_operands(Rewrite *rewrite, IrExpr *expr)
{
    const IrExpr *taint = NULL;
    IrExpr **slot = NULL;
    if (starts_with_factors(expr)) {
        IrExpr **first = ir_next_operand(expr, NULL);
        slot = ir_next_operand(expr, first);
        taint = rewrite_factors(rewrite, first, slot);
    }
    while ((slot = ir_next_operand(expr, slot))) {
        Checked operand = values_rewrite(rewrite, *slot);
        *slot = operand.value;
        taint = values_either_taint(rewrite, taint, taint_of(operand));
    }
    return taint;
}

static Checked rewrite_arithmetic(Rewrite *rewrite, IrExpr *expr)
{
    if (expr->kind == IR_BINARY && expr->type->kind == IR_BOOL && (expr->op == IR_AND || expr->op == IR_OR))
        return rewrite_logic(rewrite, expr);
    const IrExpr *taint = rewrite_operands(rewrite, expr);
    /* The user's own code drops this mark when it reads the number. */
    if (taint && rewrite->builder->function->is_bundled)
        taint = check_hold(rewrite->builder, ir_binary(rewrite->module, IR_AND, companion_word(rewrite, taint),
                                                       check_word(rewrite->builder, SIMT_TAINT_COPIED - 1)));
    return expr->type->kind == IR_POINTER ? values_plain(rewrite, expr) : (Checked){expr, taint};
}

Checked values_rewrite(Rewrite *rewrite, IrExpr *expr)
{
    switch (expr->kind) {
    case IR_INTEGER:
    case IR_FLOATING:
    case IR_FUNCTION_ADDRESS: return values_plain(rewrite, expr);
    case IR_VARIABLE:
    case IR_DEREFERENCE:
    case IR_MEMBER:
    case IR_ELEMENT: return values_load(rewrite, expr, expr == rewrite->blind ? SIMT_SITE_BLIND : 0);
    case IR_ADDRESS: return rewrite_address(rewrite, expr->left);
    case IR_OFFSET: {
        Checked base = values_rewrite(rewrite, expr->left);
        expr->left = base.value;
        expr->right = values_use(rewrite, expr->right);
        return (Checked){expr, base.companion};
    }
    case IR_CONVERT: return rewrite_conversion(rewrite, expr);
    case IR_SELECT: return rewrite_select(rewrite, expr);
    case IR_UNARY:
    case IR_BINARY:
    case IR_PURE_BUILTIN: break;
    }
    return rewrite_arithmetic(rewrite, expr);
}

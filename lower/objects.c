/* Initialisation. A prvalue of class or array type builds the object that it is given, so there is no copy to elide. */
#include "lower/builder.h"

/* A local table of literals with more initialisers than this is copied from static data. */
enum { LONG_TABLE = 64 };

CountedLoop lower_open_loop(Builder *builder, int64_t first, IrExpr *end)
{
    IrModule *module = builder->module;
    IrType *i64 = ir_type(module, IR_I64);
    CountedLoop loop = {.index = lower_temporary(builder, i64)};
    loop.index->variable->name = "element";
    lower_assign(builder, lower_copy(builder, loop.index), lower_long(builder, first));
    loop.stmt = lower_emit(builder, IR_LOOP);
    loop.outside = lower_enter(builder, &loop.stmt->body);
    IrStmt *test = lower_if(builder, ir_binary(module, IR_GREATER_EQUAL, lower_copy(builder, loop.index),
                                               ir_convert(module, i64, lower_copy(builder, end))));
    ir_append(module, &test->body, ir_leave(module, test->position, loop.stmt));
    return loop;
}

void lower_close_loop(Builder *builder, CountedLoop loop)
{
    lower_assign(builder, loop.index,
                 ir_binary(builder->module, IR_ADD, lower_copy(builder, loop.index), lower_long(builder, 1)));
    lower_exit(builder, loop.outside);
}

/* Zeros */

static void fill_with_zeros(Builder *builder, IrExpr *place)
{
    if (ir_is_scalar(place->type))
        lower_assign(builder, place, ir_zero(builder->module, place->type));
    else if (place->type->size)
        lower_emit(builder, IR_ZERO)->place = place;
}

static void nullify_member_pointers(Builder *builder, IrExpr *place, Type *type)
{
    if (lower_zero_is_all_zeros(type))
        return;
    if (type->kind == TYPE_ARRAY) {
        CountedLoop loop = lower_open_loop(builder, 0, lower_long(builder, place->type->length));
        nullify_member_pointers(builder, ir_element(builder->module, place, lower_copy(builder, loop.index)),
                                type->target);
        lower_close_loop(builder, loop);
    } else if (type->kind == TYPE_CLASS) {
        const Class *record = type->record;
        if (record->base)
            nullify_member_pointers(builder, lower_base(builder, lower_copy(builder, place), record).ir,
                                    record->base->type);
        for (int i = 0; i < record->fields.count && (i == 0 || !record->is_union); i++) {
            const Field *field = record->fields.items[i];
            if (field->bit_width < 0)
                nullify_member_pointers(builder, lower_field(builder, lower_copy(builder, place), field).ir,
                                        field->type);
        }
    } else {
        lower_assign(builder, place, lower_long(builder, -1));
    }
}

void lower_zero(Builder *builder, Place place, Type *type)
{
    if (lower_shares_padding(place, type))
        for (int i = 0; i < place.ir->type->fields.count; i++)
            fill_with_zeros(builder, ir_member(builder->module, lower_copy(builder, place.ir), i));
    else
        fill_with_zeros(builder, lower_copy(builder, place.ir));
    nullify_member_pointers(builder, lower_copy(builder, place.ir), type);
}

/* Arrays */

/* The elements of an array object, or those that a pointer leads to. */
static Place element_of(Builder *builder, const IrExpr *elements, IrExpr *index)
{
    IrModule *module = builder->module;
    IrExpr *copy = lower_copy(builder, elements);
    return lower_whole(copy->type->kind == IR_ARRAY ? ir_element(module, copy, index)
                                                    : ir_dereference(module, ir_offset(module, copy, index)));
}

static void zero_elements(Builder *builder, IrExpr *elements, IrExpr *count)
{
    IrModule *module = builder->module;
    if (elements->type->kind == IR_ARRAY) {
        fill_with_zeros(builder, lower_copy(builder, elements));
        return;
    }
    IrType *u64 = ir_type(module, IR_U64), *pointer = lower_void_pointer(builder->unit);
    IrExpr *size = ir_binary(module, IR_MULTIPLY, ir_convert(module, u64, lower_copy(builder, count)),
                             ir_integer(module, u64, elements->type->target->size));
    lower_invoke_library(builder, "memset", pointer,
                         LOWER_LIST(builder, ir_convert(module, pointer, lower_copy(builder, elements)),
                                    ir_zero(module, ir_type(module, IR_I32)), size));
}

void lower_elements(Builder *builder, IrExpr *elements, IrExpr *count, Expr *expr)
{
    IrModule *module = builder->module;
    if (expr->kind == EXPR_UNINITIALISED)
        return;
    Type *type = expr->type->target;
    Expr *rest = expr->left ? expr->left : ARENA_MAKE(builder->arena, Expr, .kind = EXPR_ZERO, .type = type);
    int given = expr->arguments.count;
    bool has_rest = rest->kind != EXPR_UNINITIALISED && (count->kind != IR_INTEGER || count->integer > given);
    bool rest_is_zero = rest->kind == EXPR_ZERO && lower_zero_is_all_zeros(type);
    if (has_rest && rest_is_zero)
        zero_elements(builder, elements, count);
    if (expr->kind == EXPR_STRING) {
        IrType *array = lower_type(builder->unit, expr->type);
        lower_assign(builder,
                     lower_reinterpret(builder, element_of(builder, elements, lower_long(builder, 0)).ir, NULL, array),
                     ir_variable(module, lower_string(builder->unit, expr->bytes, array)));
    }
    for (int i = 0; i < given; i++)
        lower_into(builder, element_of(builder, elements, ir_integer(module, ir_type(module, IR_I32), i)),
                   expr->arguments.items[i]);
    if (!has_rest || rest_is_zero)
        return;

    CountedLoop loop = lower_open_loop(builder, given, count);
    if (expr->kind == EXPR_EACH_ELEMENT && expr->variable)
        map_put(builder->arena, &builder->places, expr->variable, loop.index);
    FullExpression full = lower_begin_full_expression(builder);
    lower_into(builder, element_of(builder, elements, lower_copy(builder, loop.index)), rest);
    lower_end_full_expression(builder, full, NULL);
    lower_close_loop(builder, loop);
}

static int count_initialisers(const Expr *expr)
{
    int count = 1;
    vector_each (argument, expr->arguments)
        count += *argument && (*argument)->kind == EXPR_AGGREGATE ? count_initialisers(*argument) : 1;
    return count;
}

static void initialise_array(Builder *builder, IrExpr *array, Expr *expr)
{
    Unit *unit = builder->unit;
    const unsigned char *bytes;
    if (expr->kind == EXPR_STRING && lower_type(unit, expr->type) == array->type)
        lower_assign(builder, array, ir_variable(builder->module, lower_string(unit, expr->bytes, array->type)));
    else if (count_initialisers(expr) > LONG_TABLE &&
             lower_literal_data(unit, builder->side, expr->type, expr, EFFORT_OPTIONAL, &bytes) && bytes)
        lower_assign(builder, array, ir_variable(builder->module, lower_string(unit, bytes, array->type)));
    else
        lower_elements(builder, array, lower_long(builder, array->type->length), expr);
}

/* Classes */

static void initialise_field(Builder *builder, IrExpr *object, const Field *field, Expr *expr)
{
    IrExpr *self = builder->self;
    if (expr->kind == EXPR_FIELD_DEFAULT)
        builder->self = object;
    lower_initialise(builder, lower_field(builder, lower_copy(builder, object), field), field->type, expr);
    builder->self = self;
}

static bool has_bit_fields(const Class *record)
{
    vector_each (field, record->fields)
        if ((*field)->bit_width >= 0)
            return true;
    return false;
}

static void initialise_aggregate(Builder *builder, Place place, Expr *expr)
{
    const Class *record = expr->type->record;
    bool is_partial = record->is_union && (!expr->field || type_size(expr->field->type) < record->size);
    if (is_partial || has_bit_fields(record))
        lower_zero(builder, place, expr->type);
    Expr **argument = expr->arguments.items, **end = vector_end(expr->arguments);
    if (record->is_union) {
        if (expr->field && argument < end)
            initialise_field(builder, place.ir, expr->field, *argument);
        return;
    }
    if (record->base && argument < end)
        lower_into(builder, lower_base(builder, lower_copy(builder, place.ir), record), *argument++);
    for (int i = 0; i < record->fields.count && argument < end; i++, argument++)
        if (*argument)
            initialise_field(builder, place.ir, record->fields.items[i], *argument);
}

/* Any type */

static IrExpr *arm_into(Builder *builder, Expr *arm, void *context)
{
    Place place = *(const Place *)context;
    place.ir = lower_copy(builder, place.ir);
    lower_into(builder, place, arm);
    return NULL;
}

static void build(Builder *builder, Place place, Expr *expr)
{
    bool is_object =
        expr->category == VALUE_PRVALUE && (expr->type->kind == TYPE_CLASS || expr->type->kind == TYPE_ARRAY);
    if (expr->kind == EXPR_UNINITIALISED)
        return;
    if (expr->kind == EXPR_BLOCK) {
        lower_block_expression(builder, expr, &place);
        return;
    }
    switch (is_object ? expr->kind : EXPR_CAST) {
    case EXPR_CONDITIONAL: lower_conditional(builder, expr, NULL, arm_into, &place); return;
    case EXPR_COMMA:
        lower_discard(builder, expr->left);
        lower_into(builder, place, expr->right);
        return;
    case EXPR_FIELD_DEFAULT: lower_into(builder, place, expr->left); return;
    case EXPR_ZERO: lower_zero(builder, place, expr->type); return;
    case EXPR_CONSTRUCT:
        if (expr->zero_first)
            lower_zero(builder, place, expr->type);
        lower_call(builder, expr, place.ir);
        return;
    case EXPR_STRING:
    case EXPR_EACH_ELEMENT:
    case EXPR_AGGREGATE:
        if (expr->type->kind == TYPE_ARRAY)
            initialise_array(builder, place.ir, expr);
        else
            initialise_aggregate(builder, place, expr);
        return;
    case EXPR_CALL:
        if (!lower_returns_in_place(expr->type))
            break;
        lower_call(builder, expr, place.ir);
        return;
    default:
        /* A change of qualifiers must not bring a copy. */
        if (is_object && expr->kind == EXPR_CAST && expr->cast != CAST_LOAD) {
            lower_into(builder, place, expr->left);
            return;
        }
    }
    lower_write(builder, place, expr->type->unqualified, lower_value(builder, expr));
}

void lower_into(Builder *builder, Place place, Expr *expr)
{
    Location outer = lower_descend(builder, expr->location);
    const Class *record = lower_innermost(expr->type)->record;
    if (expr->type->kind >= TYPE_UNKNOWN && expr->type->kind < TYPE_ENUM)
        lower_abandon(builder->unit);
    if (record && record->unsupported)
        lower_refuse(builder, "%s is not supported", record->unsupported);
    else
        build(builder, place, expr);
    lower_ascend(builder, outer);
}

void lower_initialise(Builder *builder, Place place, const Type *type, Expr *expr)
{
    if (!lower_is_reference(type))
        lower_into(builder, place, expr);
    else if (expr->kind != EXPR_UNINITIALISED)
        lower_write(builder, place, type, lower_reference(builder, expr));
}

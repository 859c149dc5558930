/* Glvalues, and the reading and writing of the objects that they name. */
#include <string.h>

#include "ir/builtin.h"
#include "lower/builder.h"

static Place pointed_to(Builder *builder, IrExpr *pointer, const Type *type)
{
    IrModule *module = builder->module;
    pointer = lower_coerce(builder, ir_type_pointer(module, lower_type(builder->unit, type)), pointer);
    return (Place){.ir = ir_dereference(module, pointer), .may_be_base = true};
}

/* Stands in for what has been refused. */
static Place nowhere(Builder *builder, const Type *type)
{
    return pointed_to(builder, ir_zero(builder->module, lower_void_pointer(builder->unit)), type);
}

/* The index variables */

/* The built-in that is the x of threadIdx, blockIdx, blockDim or gridDim, if `expr` names one of them. */
static IrBuiltin index_variable(const Expr *expr)
{
    while (expr->kind == EXPR_CAST && expr->cast == CAST_REINTERPRET &&
           expr->type->unqualified == expr->left->type->unqualified)
        expr = expr->left;
    if (expr->kind != EXPR_VARIABLE)
        return IR_BUILTIN_NONE;
    const Variable *variable = expr->variable;
    if (!variable->entity.is_bundled || !(variable->spaces & SPACE_DEVICE) || variable->is_defined)
        return IR_BUILTIN_NONE;
    const Name *name = variable->entity.name;
    for (IrBuiltin x = IR_BUILTIN_THREAD_X; x <= IR_BUILTIN_GRID_DIM_X; x += 3) {
        const char *spelling = ir_builtin_info(x)->cuda;
        if (strncmp(spelling, name->text, name->length) == 0 && spelling[name->length] == '.')
            return x;
    }
    return IR_BUILTIN_NONE;
}

static IrExpr *read_index(Builder *builder, IrBuiltin builtin)
{
    IrType *type = ir_type(builder->module, IR_U32);
    if (builder->side == SIDE_DEVICE || builder->unit->purpose == PURPOSE_EVALUATION)
        return lower_invoke_builtin(builder, builtin, type, (IrExprList){0});
    const char *action = arena_format(builder->arena, "using '%s'", ir_builtin_info(builtin)->cuda);
    lower_report_side(builder->unit, lower_use(builder), SIDE_HOST, action);
    lower_fail(builder, "the indices of a launch are never used on the host");
    return ir_zero(builder->module, type);
}

static Place copy_of_indices(Builder *builder, const Expr *expr)
{
    IrExpr *copy = lower_temporary(builder, lower_type(builder->unit, expr->type));
    for (int axis = 0; axis < 3; axis++)
        lower_assign(builder, ir_member(builder->module, lower_copy(builder, copy), axis),
                     read_index(builder, index_variable(expr) + axis));
    return lower_whole(copy);
}

/* Places */

static Place variable_place(Builder *builder, Expr *expr)
{
    Variable *variable = expr->variable;
    const Class *record = lower_innermost(variable->type)->record;
    if (record && record->unsupported)
        lower_refuse(builder, "%s is not supported", record->unsupported);
    IrExpr *storage = map_get(&builder->places, variable);
    if (storage) {
        storage = lower_copy(builder, storage);
    } else if (index_variable(expr)) {
        return copy_of_indices(builder, expr);
    } else {
        Use use = lower_use(builder);
        Global *global = lower_global(builder->unit, variable, builder->side, use);
        lower_check_global(builder->unit, global, builder->side, use);
        if (global->starter)
            lower_call_starter(builder, global->starter);
        storage = ir_variable(builder->module, global->ir);
    }
    if (lower_is_reference(variable->type))
        return pointed_to(builder, storage, expr->type);
    bool is_array = storage->type->kind == IR_ARRAY && expr->type->kind == TYPE_ARRAY && expr->type->length < 0;
    bool is_narrowed = storage->type->kind == IR_F64 && expr->type->kind == TYPE_LONG_DOUBLE;
    return lower_whole(is_array || is_narrowed ? storage
                                               : lower_coerce(builder, lower_type(builder->unit, expr->type), storage));
}

Place lower_field(Builder *builder, IrExpr *record, const Field *field)
{
    int number = lower_field_number(builder->unit, field);
    if (number >= record->type->fields.count)
        lower_abandon(builder->unit);
    if (field->bit_width >= 0)
        return (Place){.ir = record, .bit_field = field};
    return lower_whole(ir_member(builder->module, record, number));
}

Place lower_base(Builder *builder, IrExpr *derived, const Class *record)
{
    if (record->unsupported)
        lower_refuse(builder, "%s is not supported", record->unsupported);
    int number = lower_base_number(builder->unit, record);
    IrExpr *base = number >= 0 ? ir_member(builder->module, derived, number)
                               : lower_reinterpret(builder, derived, lower_long(builder, record->base_offset),
                                                   lower_type(builder->unit, record->base->type));
    return (Place){.ir = base, .may_be_base = true};
}

static Place member_place(Builder *builder, Expr *expr)
{
    const Class *record = expr->left->type->record;
    if (record && record->unsupported) {
        lower_refuse(builder, "%s is not supported", record->unsupported);
        return nowhere(builder, expr->type);
    }
    Place member = lower_field(builder, lower_place(builder, expr->left).ir, expr->field);
    return lower_is_reference(expr->field->type) ? pointed_to(builder, member.ir, expr->type) : member;
}

static bool is_decay(const Expr *expr)
{
    return expr->kind == EXPR_CAST && expr->cast == CAST_DECAY;
}

static Place element_place(Builder *builder, Expr *array, Expr *index, const Type *type)
{
    IrExpr *place = lower_place(builder, array).ir;
    int mark = lower_mark(builder);
    IrExpr *position = index ? lower_index(lower_value(builder, index)) : lower_long(builder, 0);
    place = ir_element(builder->module, lower_preserve_place(builder, mark, place), position);
    return lower_whole(lower_reinterpret(builder, place, NULL, lower_type(builder->unit, type)));
}

static Place dereference(Builder *builder, Expr *expr)
{
    Expr *pointer = expr->left;
    bool is_subscript = pointer->kind == EXPR_BINARY && pointer->op == OP_ADD;
    if (is_decay(pointer))
        return element_place(builder, pointer->left, NULL, expr->type);
    if (is_subscript && is_decay(pointer->left))
        return element_place(builder, pointer->left->left, pointer->right, expr->type);
    Place place = pointed_to(builder, lower_value(builder, pointer), expr->type);
    place.may_be_base = !is_subscript || (pointer->right->kind == EXPR_INTEGER && !pointer->right->integer);
    return place;
}

static Place cast_place(Builder *builder, Expr *expr)
{
    Place operand = lower_place(builder, expr->left);
    IrType *type = lower_type(builder->unit, expr->type);
    if (expr->cast == CAST_TO_BASE)
        return lower_base(builder, operand.ir, expr->left->type->record);
    if (operand.bit_field)
        return operand;
    int64_t offset = expr->cast == CAST_TO_DERIVED ? -expr->type->record->base_offset : 0;
    operand.may_be_base |= operand.ir->type != type;
    operand.ir = lower_reinterpret(builder, operand.ir, lower_long(builder, offset), type);
    return operand;
}

static Place pointed_member(Builder *builder, Expr *expr)
{
    IrExpr *object = lower_place(builder, expr->left).ir;
    int mark = lower_mark(builder);
    IrExpr *offset = lower_value(builder, expr->right);
    object = lower_preserve_place(builder, mark, object);
    return lower_whole(lower_reinterpret(builder, object, offset, lower_type(builder->unit, expr->type)));
}

static void destroy_temporary(Builder *builder, Type *type, IrExpr *place, bool is_extended)
{
    Cleanup *cleanup = lower_push_cleanup(builder, type, place);
    if (!cleanup)
        return;
    cleanup->is_extended = is_extended;
    if (!builder->unconditional)
        return;
    IrModule *module = builder->module;
    IrExpr *flag = lower_temporary(builder, ir_type(module, IR_BOOL));
    IrPosition position = {.location = builder->location};
    ir_append(module, builder->unconditional, ir_assign(module, position, flag, ir_bool(module, false)));
    lower_assign(builder, lower_copy(builder, flag), ir_bool(module, true));
    cleanup->flag = flag->variable;
}

/* The stack slot or static storage of a temporary, once built. */
static IrExpr *materialise(Builder *builder, Expr *prvalue, bool is_extended)
{
    Type *type = prvalue->type;
    if (is_extended && builder->extender) {
        Global *global = lower_static_temporary(builder->unit, builder->extender, type);
        lower_into(builder, lower_whole(ir_variable(builder->module, global->ir)), prvalue);
        lower_destroy_at_exit(builder, global);
        return ir_variable(builder->module, global->ir);
    }
    IrExpr *place = lower_temporary(builder, lower_type(builder->unit, type));
    lower_into(builder, lower_whole(lower_copy(builder, place)), prvalue);
    destroy_temporary(builder, type, place, is_extended);
    return place;
}

static IrExpr *address_of_arm(Builder *builder, Expr *arm, void *context)
{
    (void)context;
    return lower_reference(builder, arm);
}

static Place find_place(Builder *builder, Expr *expr)
{
    Unit *unit = builder->unit;
    IrModule *module = builder->module;
    if (expr->category == VALUE_PRVALUE)
        return lower_whole(materialise(builder, expr, false));
    switch (expr->kind) {
    case EXPR_STRING:
        return lower_whole(ir_variable(module, lower_string(unit, expr->bytes, lower_type(unit, expr->type))));
    case EXPR_VARIABLE: return variable_place(builder, expr);
    case EXPR_FUNCTION: return pointed_to(builder, lower_function_address(builder, expr->function), expr->type);
    case EXPR_MEMBER: return member_place(builder, expr);
    case EXPR_DEREFERENCE: return dereference(builder, expr);
    case EXPR_CONDITIONAL: {
        IrType *pointer = ir_type_pointer(module, lower_type(unit, expr->type));
        return pointed_to(builder, lower_conditional(builder, expr, pointer, address_of_arm, NULL), expr->type);
    }
    case EXPR_COMMA: lower_discard(builder, expr->left); return lower_place(builder, expr->right);
    case EXPR_ASSIGN:
    case EXPR_UPDATE: return lower_assignment(builder, expr, true);
    case EXPR_CAST: return cast_place(builder, expr);
    case EXPR_CALL: return pointed_to(builder, lower_call(builder, expr, NULL), expr->type);
    case EXPR_FIELD_DEFAULT: return lower_place(builder, expr->left);
    case EXPR_TEMPORARY: return lower_whole(materialise(builder, expr->left, expr->is_extended));
    case EXPR_POINTED_MEMBER: return pointed_member(builder, expr);
    case EXPR_UNSUPPORTED: lower_refuse(builder, "%s", expr->bytes); return nowhere(builder, expr->type);
    default: lower_abandon(unit);
    }
}

Place lower_place(Builder *builder, Expr *expr)
{
    Location outer = lower_descend(builder, expr->location);
    Place place = find_place(builder, expr);
    if (!place.ir->location || expr->kind == EXPR_MEMBER || expr->kind == EXPR_DEREFERENCE)
        place.ir->location = builder->location;
    lower_ascend(builder, outer);
    return place;
}

IrExpr *lower_reference(Builder *builder, Expr *expr)
{
    Place place = lower_place(builder, expr);
    if (place.bit_field)
        lower_refuse(builder, "a bit-field has no address, which this use of it needs");
    return lower_address(builder, place.ir);
}

/* Reading and writing */

/* The value of a constant scalar of static storage, or NULL. */
static IrExpr *known_value(Builder *builder, const IrExpr *place, const Type *type)
{
    const Global *global = place->kind == IR_VARIABLE ? map_get(&builder->unit->origins, place->variable) : NULL;
    if (!global || builder->unit->purpose == PURPOSE_EVALUATION || global->needs_construction ||
        !(type->qualifiers & QUALIFIER_CONST) || !lower_is_immutable(global->type) || !ir_is_scalar(place->type))
        return NULL;
    const IrVariable *variable = global->ir;
    const Expr *initialiser = global->variable ? global->variable->initialiser : NULL;
    if (variable->relocations.count || !initialiser || initialiser->kind == EXPR_UNINITIALISED)
        return NULL;
    IrNumber number = variable->bytes ? ir_number_load(place->type, variable->bytes) : (IrNumber){0};
    return __builtin_isnan(number.floating) ? NULL : ir_constant(builder->module, place->type, number);
}

static void refuse_long_double(Builder *builder, const IrExpr *place)
{
    if (place->type->kind == IR_LONG_DOUBLE && builder->side == SIDE_DEVICE)
        lower_refuse(builder, "variables of type 'long double' are not supported in device code; use 'double'");
}

IrExpr *lower_read(Builder *builder, Place place, const Type *type)
{
    bool is_volatile = type->qualifiers & QUALIFIER_VOLATILE;
    if (place.bit_field)
        return lower_read_bits(builder, place, is_volatile);
    IrExpr *known = known_value(builder, place.ir, type);
    if (known)
        return ir_convert(builder->module, lower_value_type(builder, type), known);
    refuse_long_double(builder, place.ir);
    if (!(type->qualifiers & QUALIFIER_CONST))
        lower_check_access(builder->unit, place.ir, builder->side, false, lower_use(builder));
    return is_volatile ? lower_load_volatile(builder, place.ir) : place.ir;
}

static IrExpr *load_arm(Builder *builder, Expr *arm, void *context)
{
    (void)context;
    return lower_load(builder, arm);
}

IrExpr *lower_load(Builder *builder, Expr *expr)
{
    if (expr->kind == EXPR_CONDITIONAL)
        return lower_conditional(builder, expr, lower_value_type(builder, expr->type), load_arm, NULL);
    if (expr->kind == EXPR_TEMPORARY && !expr->is_extended && expr->type->kind != TYPE_CLASS)
        return lower_value(builder, expr->left);
    if (expr->kind == EXPR_MEMBER && index_variable(expr->left))
        return read_index(builder, index_variable(expr->left) + (int)(expr->field->offset / type_size(expr->type)));
    if (expr->kind == EXPR_CAST && expr->cast == CAST_REINTERPRET &&
        expr->type->unqualified == expr->left->type->unqualified && !(expr->type->qualifiers & QUALIFIER_VOLATILE) &&
        !(expr->left->type->qualifiers & QUALIFIER_VOLATILE))
        return lower_load(builder, expr->left);
    return lower_read(builder, lower_place(builder, expr), expr->type);
}

/* A call may put its result straight into a local, which spares the temporary. */
static bool redirect_call(Builder *builder, IrExpr *place, const IrExpr *value)
{
    IrStmt *last = builder->block->count ? vector_last(*builder->block) : NULL;
    IrVariableList *locals = &builder->function->locals;
    if (!last || last->kind != IR_CALL || !last->place || value->kind != IR_VARIABLE || value->variable->name ||
        last->place->variable != value->variable || vector_last(*locals) != value->variable ||
        place->kind != IR_VARIABLE || place->variable->storage != IR_LOCAL || place->type != value->type)
        return false;
    locals->count--;
    last->place = place;
    return true;
}

bool lower_shares_padding(Place place, const Type *type)
{
    const Class *record = type->kind == TYPE_CLASS ? type->record : NULL;
    return record && (record->is_empty || (place.may_be_base && !record->is_union && record->data_size < record->size));
}

/* In `*p = *p->next`, the first fields may change which objects are meant. */
static void copy_fields(Builder *builder, IrExpr *place, IrExpr *value)
{
    if (place->type->fields.count > 1) {
        place = lower_pin_place(builder, place);
        value = lower_pin_place(builder, value);
    }
    for (int i = 0; i < place->type->fields.count; i++)
        lower_assign(builder, ir_member(builder->module, lower_copy(builder, place), i),
                     ir_member(builder->module, lower_copy(builder, value), i));
}

/* Nothing else may use `value` afterwards. */
void lower_write(Builder *builder, Place place, const Type *type, IrExpr *value)
{
    bool is_volatile = type->qualifiers & QUALIFIER_VOLATILE;
    if (place.bit_field) {
        lower_write_bits(builder, place, is_volatile, value);
        return;
    }
    refuse_long_double(builder, place.ir);
    lower_check_access(builder->unit, place.ir, builder->side, true, lower_use(builder));
    if (is_volatile) {
        value = lower_coerce(builder, place.ir->type, value);
        if (!ir_is_constant(value) && !(value->kind == IR_VARIABLE && ir_is_automatic(value->variable)))
            value = lower_save(builder, value);
        lower_assign(builder, place.ir, value)->stores_volatile = true;
    } else if (lower_shares_padding(place, type)) {
        copy_fields(builder, place.ir, value);
    } else if (!redirect_call(builder, place.ir, value)) {
        lower_assign(builder, place.ir, value);
    }
}

/* C++ types as the IR's, and how functions take and return them (the Itanium ABI's section 3.1.2).
 *
 * A record has a field for every byte that holds data, so that later passes may split it: the vtable pointer, the base,
 * the members, and unsigned integers that cover each run of bit-fields. */
#include <string.h>

#include "lower/unit.h"

typedef struct Layout {
    const Class *record;
    IrType *type;
    bool has_size;
    int base;
    Map names;
} Layout;

IrType *lower_void_pointer(Unit *unit)
{
    return ir_type_pointer(unit->module, ir_type(unit->module, IR_VOID));
}

static int add_field(Unit *unit, Layout *layout, IrField field)
{
    int number = layout->type->fields.count;
    const Name *unique = name_of(unit->compilation, strcmp(field.name, "this") == 0 ? "self" : field.name);
    while (map_get(&layout->names, unique))
        unique = name_of(unit->compilation, arena_format(unit->arena, "%s_%d", unique->text, number));
    map_put(unit->arena, &layout->names, unique, layout);
    field.name = unique->text;
    vector_push(unit->arena, &layout->type->fields, field);
    return number;
}

static void number_field(Unit *unit, const Field *field, int number)
{
    map_put(unit->arena, &unit->field_numbers, field, (void *)(intptr_t)number);
}

static int64_t end_of_bits(const Field *field)
{
    return field->offset + (field->bit_offset + field->bit_width + 7) / 8;
}

/* Covers the bit-fields that start at `first`, and returns the index after them. No other member shares their bytes. */
static int add_bit_fields(Unit *unit, Layout *layout, const Class *record, int first)
{
    Field *const *fields = record->fields.items;
    int64_t start = fields[first]->offset, end;
    int next = first;
    do {
        number_field(unit, fields[next], layout->type->fields.count);
        end = end_of_bits(fields[next++]);
    } while (!record->is_union && next < record->fields.count && fields[next]->bit_width > 0 &&
             fields[next]->offset <= end);

    while (start < end) {
        int64_t size = 8;
        if (record->is_union)
            while (size / 2 >= end)
                size /= 2;
        else
            while (start % size || start + size > end || size > record->alignment)
                size /= 2;
        add_field(unit, layout, (IrField){"bits", ir_type_integer(unit->module, size, false), start, true});
        start += size;
    }
    return next;
}

/* A base is one field, unless members lie in its tail padding, or those of a class derived from this one may. */
static void add_base(Unit *unit, Layout *layout, const Class *record)
{
    IrType *base = lower_type(unit, record->base->type);
    int64_t room = record->fields.count ? record->fields.items[0]->offset : record->data_size;
    if (record->base_offset + base->size <= room)
        layout->base = add_field(unit, layout, (IrField){"base", base, record->base_offset, false});
    else
        vector_each (field, base->fields)
            add_field(unit, layout,
                      (IrField){field->name, field->type, record->base_offset + field->offset, field->holds_bits});
}

static void fill_layout(Unit *unit, Layout *layout)
{
    const Class *record = layout->record;
    layout->base = -1;
    if (record->vtable.count && !(record->base && record->base->vtable.count))
        add_field(unit, layout, (IrField){"vtable", ir_type_pointer(unit->module, lower_void_pointer(unit)), 0, false});
    if (record->base && !record->base->is_empty)
        add_base(unit, layout, record);
    for (int i = 0; i < record->fields.count;) {
        const Field *field = record->fields.items[i];
        if (field->bit_width > 0) {
            i = add_bit_fields(unit, layout, record, i);
            continue;
        }
        const char *name = field->entity.name ? field->entity.name->text : "unnamed";
        if (field->bit_width < 0)
            number_field(unit, field,
                         add_field(unit, layout, (IrField){name, lower_type(unit, field->type), field->offset, false}));
        i++;
    }
}

/* Gives a record its size at once and its fields later, after those of its base, since fields may point back to it. */
static Layout *layout_of(Unit *unit, const Class *record)
{
    Layout *layout = map_get(&unit->layouts, record);
    if (!layout) {
        const char *name = record->entity.name ? record->entity.name->text : record->is_closure ? "lambda" : "unnamed";
        layout = ARENA_MAKE(unit->arena, Layout, .type = ir_type_record(unit->module, name), .record = record);
        map_put(unit->arena, &unit->layouts, record, layout);
    }
    if (layout->has_size || !record->is_complete)
        return layout;
    layout->has_size = true;
    layout->type->size = record->size;
    layout->type->alignment = record->alignment;
    layout->type->is_union = record->is_union;
    if (record->base)
        layout_of(unit, record->base);
    vector_push(unit->arena, &unit->unfilled, layout);
    return layout;
}

static Layout *filled_layout(Unit *unit, const Class *record)
{
    bool is_outermost = !unit->unfilled.count;
    Layout *layout = layout_of(unit, record);
    if (is_outermost) {
        for (int i = 0; i < unit->unfilled.count; i++)
            fill_layout(unit, unit->unfilled.items[i]);
        unit->unfilled.count = 0;
    }
    return layout;
}

static IrType *method_pointer(Unit *unit)
{
    if (!unit->method_pointer) {
        Layout layout = {.type = ir_type_record(unit->module, "method_pointer")};
        layout.type->size = 16;
        layout.type->alignment = 8;
        add_field(unit, &layout, (IrField){"function", lower_void_pointer(unit), 0, false});
        add_field(unit, &layout, (IrField){"adjustment", ir_type(unit->module, IR_I64), 8, false});
        unit->method_pointer = layout.type;
    }
    return unit->method_pointer;
}

IrType *lower_type(Unit *unit, const Type *type)
{
    IrModule *module = unit->module;
    switch (type->kind) {
    case TYPE_VOID: return ir_type(module, IR_VOID);
    case TYPE_BOOL: return ir_type(module, IR_BOOL);
    case TYPE_CHAR ... TYPE_UNSIGNED_LONG_LONG: return ir_type_integer(module, type_size(type), type_is_signed(type));
    case TYPE_FLOAT: return ir_type(module, IR_F32);
    case TYPE_DOUBLE: return ir_type(module, IR_F64);
    case TYPE_LONG_DOUBLE: return ir_type(module, IR_LONG_DOUBLE);
    case TYPE_NULLPTR: return lower_void_pointer(unit);
    case TYPE_ENUM: return lower_type(unit, type->target);
    case TYPE_CLASS: return filled_layout(unit, type->record)->type;
    case TYPE_POINTER:
    case TYPE_REFERENCE:
    case TYPE_RVALUE_REFERENCE: return ir_type_pointer(module, lower_type(unit, type->target));
    case TYPE_MEMBER_POINTER:
        return type->target->kind == TYPE_FUNCTION ? method_pointer(unit) : ir_type(module, IR_I64);
    case TYPE_ARRAY: return ir_type_array(module, lower_type(unit, type->target), type->length < 0 ? 0 : type->length);
    case TYPE_FUNCTION: return lower_signature(unit, type, NULL);
    default: return ir_type(module, IR_I32); /* of a tree with errors, which is abandoned */
    }
}

int lower_field_number(Unit *unit, const Field *field)
{
    return (int)(intptr_t)map_get(&unit->field_numbers, field);
}

int lower_base_number(Unit *unit, const Class *record)
{
    return filled_layout(unit, record)->base;
}

Passing lower_passing(const Type *type)
{
    if (type->kind != TYPE_CLASS)
        return PASS_DIRECTLY;
    if (type->record->is_passed_by_pointer)
        return PASS_BY_POINTER;
    return type->record->is_empty ? PASS_NOTHING : PASS_DIRECTLY;
}

enum { HAS_ARRAY = 1, HAS_POINTER = 2, LARGEST_IN_REGISTERS = 16 };

static unsigned kinds_of_fields(const Class *record)
{
    unsigned kinds = record->base ? kinds_of_fields(record->base) : 0;
    vector_each (field, record->fields) {
        kinds |= (*field)->type->kind == TYPE_ARRAY ? HAS_ARRAY : 0;
        kinds |= lower_innermost((*field)->type)->kind == TYPE_POINTER ? HAS_POINTER : 0;
    }
    return kinds;
}

/* C++ allows a copy of a plain class, but g++ makes none of a large one, which shows if it points into its own array.
 */
bool lower_returns_in_place(const Type *type)
{
    const Class *record = type->kind == TYPE_CLASS ? type->record : NULL;
    if (!record || record->size <= LARGEST_IN_REGISTERS)
        return lower_passing(type) == PASS_BY_POINTER;
    return record->is_passed_by_pointer || !record->is_trivially_copyable ||
           kinds_of_fields(record) == (HAS_ARRAY | HAS_POINTER);
}

IrType *lower_signature(Unit *unit, const Type *function, const Type *owner)
{
    IrModule *module = unit->module;
    IrTypeList parameters = {0};
    IrType *result = lower_type(unit, function->target);
    if (lower_returns_in_place(function->target)) {
        vector_push(unit->arena, &parameters, ir_type_pointer(module, result));
        result = ir_type(module, IR_VOID);
    }
    if (owner)
        vector_push(unit->arena, &parameters, ir_type_pointer(module, lower_type(unit, owner)));
    vector_each (parameter, function->parameters) {
        Passing passing = lower_passing(*parameter);
        IrType *type = lower_type(unit, *parameter);
        if (passing != PASS_NOTHING)
            vector_push(unit->arena, &parameters, passing == PASS_BY_POINTER ? ir_type_pointer(module, type) : type);
    }
    return ir_type_function(module, result, parameters, function->is_variadic);
}

IrType *lower_kernel_signature(Unit *unit, const Type *function)
{
    IrTypeList parameters = {0};
    vector_each (parameter, function->parameters)
        vector_push(unit->arena, &parameters, lower_type(unit, *parameter));
    return ir_type_function(unit->module, ir_type(unit->module, IR_VOID), parameters, false);
}

Type *lower_innermost(Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->target;
    return type;
}

bool lower_needs_destruction(Type *type)
{
    type = lower_innermost(type);
    return type->kind == TYPE_CLASS && type->record->is_complete && !type->record->has_trivial_destructor;
}

bool lower_zero_is_all_zeros(Type *type)
{
    type = lower_innermost(type);
    if (type->kind != TYPE_CLASS)
        return type->kind != TYPE_MEMBER_POINTER || type->target->kind == TYPE_FUNCTION;
    const Class *record = type->record;
    for (int i = 0; i < record->fields.count && (i == 0 || !record->is_union); i++)
        if (!lower_zero_is_all_zeros(record->fields.items[i]->type))
            return false;
    return !record->base || lower_zero_is_all_zeros(record->base->type);
}

bool lower_has_mutable(Type *type)
{
    const Class *record = lower_innermost(type)->kind == TYPE_CLASS ? lower_innermost(type)->record : NULL;
    for (; record; record = record->base)
        vector_each (field, record->fields)
            if ((*field)->is_mutable || lower_has_mutable((*field)->type))
                return true;
    return false;
}

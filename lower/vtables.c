/* Virtual functions and type information. A vtable is laid out as in the Itanium ABI, and each side has its own. */
#include <string.h>

#include "lower/builder.h"

/* The offset to the top and the type information come before the address that objects hold. */
enum { VTABLE_HEADER = 2 };

static int index_of_slot(const Class *record, int slot)
{
    int index = slot;
    for (int i = 0; i < slot; i++)
        index += record->vtable.items[i]->role == FUNCTION_DESTRUCTOR;
    return index;
}

int lower_vtable_index(const Function *function)
{
    return index_of_slot((const Class *)function->entity.parent, function->vtable_slot);
}

static void set_address(Unit *unit, IrVariable *table, int index, IrVariable *target)
{
    vector_push(unit->arena, &table->relocations,
                (IrRelocation){.offset = index * table->type->target->size, .variable = target});
}

/* As <simt/type_info.h> declares it. A star marks a name that another unit may use for another type. */
IrVariable *lower_type_info(Unit *unit, Type *type)
{
    enum { NAME = 1, BASE, LENGTH };
    IrModule *module = unit->module;
    IrVariable *info = map_get(&unit->type_infos, type);
    if (info)
        return info;
    Symbol symbol = mangle_type(unit->manglers[SIDE_HOST], type);
    const char *name = arena_format(unit->arena, "%s%s", symbol.is_private ? "*" : "", symbol.text);
    info = ir_global_create(module, "type_info", lower_unique_symbol(unit, "simt_type_info"),
                            ir_type_array(module, lower_void_pointer(unit), LENGTH), IR_READONLY);
    map_put(unit->arena, &unit->type_infos, type, info);
    IrType *letters = ir_type_array(module, ir_type(module, IR_I8), (int64_t)strlen(name) + 1);
    set_address(unit, info, NAME, lower_string(unit, name, letters));
    if (type->record && type->record->base)
        set_address(unit, info, BASE, lower_type_info(unit, type->record->base->type));
    return info;
}

static void set_entry(Unit *unit, IrVariable *vtable, int index, IrFunction *function)
{
    int64_t offset = (VTABLE_HEADER + index) * vtable->type->target->size;
    vector_push(unit->arena, &vtable->relocations, (IrRelocation){.offset = offset, .function = function});
}

static void fill(Unit *unit, IrVariable *vtable, const Class *record, Side side, Use use)
{
    for (int slot = 0; slot < record->vtable.count; slot++) {
        Function *function = record->vtable.items[slot];
        int index = index_of_slot(record, slot);
        if (function->is_pure) {
            set_entry(unit, vtable, index, lower_pure_virtual(unit, function, side));
            continue;
        }
        Routine *routine = lower_routine(unit, function, side, use);
        set_entry(unit, vtable, index, routine->ir);
        if (function->role == FUNCTION_DESTRUCTOR)
            set_entry(unit, vtable, index + 1, lower_deleting_destructor(unit, routine));
    }
}

IrVariable *lower_vtable(Unit *unit, Class *record, Side side, Use use)
{
    IrVariable *vtable = map_get(&unit->vtables[side], record);
    if (vtable)
        return vtable;
    int length = VTABLE_HEADER + index_of_slot(record, record->vtable.count);
    IrType *type = ir_type_array(unit->module, lower_void_pointer(unit), length);
    vtable = ir_global_create(unit->module, "vtable", NULL, type, IR_READONLY);
    vtable->location = record->entity.location;
    map_put(unit->arena, &unit->vtables[side], record, vtable);
    map_put(unit->arena, &unit->origins, vtable, ARENA_MAKE(unit->arena, Global, .vtable_of = record, .ir = vtable));
    if (unit->purpose == PURPOSE_EVALUATION)
        return vtable;

    Symbol symbol = mangle_vtable(unit->manglers[side], record);
    bool links =
        side == SIDE_HOST && !symbol.is_private && !record->entity.is_bundled && !unit->options.is_whole_program;
    vtable->symbol = lower_unique_symbol(unit, lower_sided_symbol(unit, symbol.text, side));
    vtable->linkage = links ? IR_LINK_MERGED : IR_LINK_INTERNAL;
    if (side == SIDE_HOST)
        set_address(unit, vtable, VTABLE_HEADER - 1, lower_type_info(unit, record->type));
    fill(unit, vtable, record, side, use);
    return vtable;
}

static IrExpr *vtable_pointer(Builder *builder, IrExpr *object)
{
    while (object->type->kind == IR_RECORD && object->type->fields.count)
        object = ir_member(builder->module, object, 0);
    return lower_reinterpret(builder, object, NULL,
                             ir_type_pointer(builder->module, lower_void_pointer(builder->unit)));
}

void lower_set_vtable(Builder *builder, IrExpr *object, Class *record)
{
    IrModule *module = builder->module;
    IrExpr *vtable = ir_variable(module, lower_vtable(builder->unit, record, builder->side, lower_use(builder)));
    lower_assign(builder, vtable_pointer(builder, object),
                 ir_address(module, ir_element(module, vtable, lower_long(builder, VTABLE_HEADER))));
}

IrExpr *lower_virtual_function(Builder *builder, IrExpr *object, IrExpr *index)
{
    IrModule *module = builder->module;
    IrType *pointer = ir_type_pointer(module, ir_type_pointer(module, lower_void_pointer(builder->unit)));
    return ir_dereference(module,
                          ir_offset(module, ir_dereference(module, ir_convert(module, pointer, object)), index));
}

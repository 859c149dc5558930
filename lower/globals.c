/* Objects of static storage: where they live, how they link, and whether their first value is known now. Device code
 * gets its own copy of each host constant that it uses, and of each static local. */
#include <string.h>

#include "lower/unit.h"

bool lower_is_immutable(Type *type)
{
    if (lower_is_reference(type))
        return true;
    type = lower_innermost(type);
    return (type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)) == QUALIFIER_CONST && !lower_has_mutable(type) &&
           !lower_needs_destruction(type);
}

bool lower_is_local(const Variable *variable)
{
    return !variable->entity.parent || variable->entity.parent->kind == ENTITY_FUNCTION;
}

IrVariable *lower_string(Unit *unit, const void *bytes, IrType *type)
{
    const Name *contents = name_intern(unit->compilation, bytes, (size_t)type->size);
    IrVariable *string = map_get(&unit->strings, contents);
    if (string && string->type == type)
        return string;
    const char *symbol = arena_format(unit->arena, "simt_string_%d", unit->string_count++);
    string = ir_global_create(unit->module, "string", symbol, type, IR_READONLY);
    string->bytes = (const unsigned char *)contents->text;
    string->is_string = type->target->kind == IR_I8 && type->size && !contents->text[type->size - 1];
    map_put(unit->arena, &unit->strings, contents, string);
    return string;
}

Global *lower_static_temporary(Unit *unit, Global *owner, Type *type)
{
    Global *global = ARENA_MAKE(unit->arena, Global, .owner = owner, .type = type, .side = owner->side,
                                .first_use = owner->first_use, .needs_construction = true);
    const char *symbol =
        owner->ir->symbol ? lower_unique_symbol(unit, arena_format(unit->arena, "simt_temporary_%s", owner->ir->symbol))
                          : NULL;
    global->ir = ir_global_create(unit->module, owner->ir->name, symbol, lower_type(unit, type),
                                  owner->side == SIDE_DEVICE ? IR_DEVICE : IR_HOST);
    global->ir->location = owner->ir->location;
    global->ir->is_thread_local = owner->ir->is_thread_local;
    map_put(unit->arena, &unit->origins, global->ir, global);
    return global;
}

static IrStorage storage_of(const Variable *variable, Side side)
{
    unsigned spaces = variable->spaces;
    if (spaces & SPACE_SHARED)
        return side == SIDE_HOST ? IR_HOST : variable->is_defined ? IR_SHARED : IR_DYNAMIC_SHARED;
    if (spaces & (SPACE_MANAGED | SPACE_CONSTANT))
        return spaces & SPACE_MANAGED ? IR_MANAGED : IR_CONSTANT;
    bool is_devices_own =
        side == SIDE_DEVICE && variable->storage == STORAGE_STATIC && lower_is_local(variable) && variable->is_defined;
    return (spaces & SPACE_DEVICE) || is_devices_own ? IR_DEVICE : IR_HOST;
}

static bool is_in_inline_function(const Variable *variable)
{
    const Entity *function = variable->entity.parent;
    return function && function->kind == ENTITY_FUNCTION &&
           (((const Function *)function)->is_inline || function->origin);
}

static IrLinkage linkage_of(const Unit *unit, const Global *global, Symbol symbol)
{
    const Variable *variable = global->variable;
    IrStorage storage = global->ir->storage;
    bool is_copy = (storage == IR_HOST && global->side == SIDE_DEVICE) || variable->storage != STORAGE_STATIC;
    if (is_copy || symbol.is_private || (variable->spaces & SPACE_SHARED) ||
        (storage != IR_HOST && !unit->options.is_relocatable))
        return IR_LINK_INTERNAL;
    if (!variable->is_defined)
        return variable->initialiser ? IR_LINK_INTERNAL : IR_LINK_IMPORTED;
    if (unit->options.is_whole_program)
        return IR_LINK_INTERNAL;
    if (variable->is_inline || variable->entity.origin || variable->entity.is_bundled ||
        is_in_inline_function(variable))
        return IR_LINK_MERGED;
    return lower_is_local(variable)          ? IR_LINK_INTERNAL
           : variable->entity.parent->origin ? IR_LINK_MERGED
                                             : IR_LINK_EXPORTED;
}

static void link_global(Unit *unit, Global *global)
{
    const Variable *variable = global->variable;
    IrVariable *ir = global->ir;
    Symbol symbol = mangle_variable(unit->manglers[global->side], variable);
    ir->linkage = linkage_of(unit, global, symbol);
    bool is_sided = lower_is_local(variable) || ir->storage == IR_HOST;
    const char *text = is_sided ? lower_sided_symbol(unit, symbol.text, global->side) : symbol.text;
    if (ir->linkage != IR_LINK_IMPORTED) {
        ir->symbol = lower_unique_symbol(unit, text);
        return;
    }
    ir->symbol = text;
    ir->location = lower_users_use(unit, global->first_use).location;
    if (unit->options.is_whole_program && strcmp(text, ir->name) != 0 && !variable->assembler_name &&
        !lower_attribute(variable->attributes, "simt_unsupported"))
        lower_error(unit, global->first_use, "'%s' is used but never defined",
                    sema_entity_name(lower_sema(unit, global->side), &variable->entity));
}

static void give_first_value(Unit *unit, Global *global)
{
    const Variable *variable = global->variable;
    IrVariable *ir = global->ir;
    bool has_value = variable->initialiser || (variable->is_defined && variable->storage == STORAGE_STATIC);
    if (variable->spaces & SPACE_SHARED) {
        lower_check_shared(unit, variable);
        return;
    }
    if (variable->is_thread_local && ir->linkage == IR_LINK_IMPORTED)
        lower_declare_starter(unit, global);
    if (!has_value || variable->storage == STORAGE_PARAMETER)
        return;
    const char *why = lower_constant_data(unit, global);
    global->needs_construction = why;
    if (why && ir->storage != IR_HOST)
        lower_error(unit, (Use){variable->entity.location, global->first_use.routine},
                    "the device variable '%s' needs a constant initialiser, but %s", ir->name, why);
    if (!why && lower_is_immutable(variable->type) && !lower_is_device_variable(variable) && !variable->is_thread_local)
        ir->storage = IR_READONLY;
    global->needs_start = ir->storage == IR_HOST && global->side == SIDE_HOST && variable->storage == STORAGE_STATIC &&
                          (why || lower_needs_destruction(variable->type));
    if (!global->needs_start || lower_is_local(variable))
        return;
    if (variable->is_thread_local)
        lower_declare_starter(unit, global);
    vector_push(unit->arena, &unit->unstarted, global);
}

static Global *create_global(Unit *unit, Variable *variable, Side side, Use use)
{
    Global *global = ARENA_MAKE(unit->arena, Global, .variable = variable, .type = variable->type, .side = side,
                                .first_use = use, .needs_construction = true);
    const char *name = variable->entity.name ? variable->entity.name->text : "unnamed";
    IrVariable *ir =
        ir_global_create(unit->module, name, NULL, lower_type(unit, variable->type), storage_of(variable, side));
    global->ir = ir;
    ir->location = variable->entity.location;
    ir->is_thread_local = variable->is_thread_local;
    if (variable->alignment > ir->alignment)
        ir->alignment = variable->alignment;
    map_put(unit->arena, &unit->globals[side], variable, global);
    map_put(unit->arena, &unit->origins, ir, global);
    if (unit->purpose == PURPOSE_EVALUATION)
        return global;
    if (lower_is_device_variable(variable) && unit->purpose == PURPOSE_DISCOVERY) {
        lower_note_device_entity(unit, &variable->entity);
        return global;
    }
    link_global(unit, global);
    give_first_value(unit, global);
    return global;
}

Global *lower_global(Unit *unit, Variable *variable, Side side, Use use)
{
    Global *global = map_get(&unit->globals[side], variable);
    if (global)
        return global;
    if (variable->storage == STORAGE_STATIC)
        sema_define_variable(lower_sema(unit, side), variable, use.location);
    /* Defining it may have evaluated something that uses it. */
    global = map_get(&unit->globals[side], variable);
    if (global)
        return global;
    bool crosses = side == SIDE_HOST && lower_is_device_variable(variable) && !(variable->spaces & SPACE_SHARED);
    Variable *twin = crosses ? lower_join_variable(unit, variable, use) : NULL;
    if (!twin)
        return create_global(unit, variable, side, use);
    global = lower_global(unit, twin, SIDE_DEVICE, use);
    map_put(unit->arena, &unit->globals[side], variable, global);
    return global;
}

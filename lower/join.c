/* Joining the two passes over a file that tests __CUDA_ARCH__. Host code names the host pass's kernels and device
 * variables, and gets the device pass's that have the same symbols. To learn of instances of templates, the device
 * pass's host code is lowered too, and thrown away. */
#include "lower/unit.h"

static const Name *symbol_of(Unit *unit, Mangler *mangler, const Entity *entity)
{
    Symbol symbol = entity->kind == ENTITY_FUNCTION ? mangle_function(mangler, (const Function *)entity, VARIANT_BASE)
                                                    : mangle_variable(mangler, (const Variable *)entity);
    return name_of(unit->compilation, symbol.text);
}

static void add_entity(Unit *program, Entity *entity)
{
    map_put(program->arena, &program->device_entities, symbol_of(program, program->manglers[SIDE_DEVICE], entity),
            entity);
}

void lower_note_device_entity(Unit *unit, Entity *entity)
{
    if (unit->purpose == PURPOSE_DISCOVERY)
        add_entity(unit->program, entity);
}

static void index_definitions(Unit *unit)
{
    const Definitions *definitions = sema_definitions(unit->options.device);
    vector_each (function, definitions->functions)
        if (lower_is_kernel(*function))
            add_entity(unit, &(*function)->entity);
    vector_each (variable, definitions->variables)
        if (lower_is_device_variable(*variable))
            add_entity(unit, &(*variable)->entity);
}

static void discover_instances(Unit *unit)
{
    LowerOptions options = unit->options;
    options.host = options.device;
    Unit *discovery = lower_unit_create(unit->compilation, PURPOSE_DISCOVERY, options);
    discovery->program = unit;
    discovery->manglers[SIDE_HOST] = discovery->manglers[SIDE_DEVICE] = unit->manglers[SIDE_DEVICE];
    lower_host_roots(discovery);
    lower_pending(discovery);
}

static Entity *twin_of(Unit *unit, const Entity *entity)
{
    const Name *symbol = symbol_of(unit, unit->manglers[SIDE_HOST], entity);
    if (!unit->has_indexed)
        index_definitions(unit);
    unit->has_indexed = true;
    if (!map_get(&unit->device_entities, symbol) && !unit->has_discovered) {
        unit->has_discovered = true;
        discover_instances(unit);
    }
    return map_get(&unit->device_entities, symbol);
}

static bool have_same_name(const Entity *left, const Entity *right)
{
    return left->name == right->name;
}

/* What pointers lead to is not compared: it need not be complete, nor ever cross between the sides. */
static bool have_same_layout(const Type *host, const Type *device)
{
    if (host->kind != device->kind || (host->kind == TYPE_ARRAY && host->length != device->length))
        return false;
    if (host->kind == TYPE_ARRAY || host->kind == TYPE_ENUM)
        return have_same_layout(host->target, device->target);
    if (host->kind != TYPE_CLASS)
        return true;
    const Class *left = host->record, *right = device->record;
    if (left->size != right->size || left->fields.count != right->fields.count || !left->base != !right->base)
        return false;
    for (int i = 0; i < left->fields.count; i++) {
        const Field *one = left->fields.items[i], *other = right->fields.items[i];
        if (one->offset != other->offset || one->bit_width != other->bit_width ||
            (left->is_closure
                 ? !have_same_name(&one->entity, &other->entity) || !have_same_layout(one->type, other->type)
                 : type_size(one->type) != type_size(other->type)))
            return false;
    }
    return !left->base || have_same_layout(left->base->type, right->base->type);
}

static void compare(Unit *unit, const Type *host, const Type *device, Use use)
{
    if (!have_same_layout(host, device))
        lower_error(unit, use,
                    "'%s' has one layout in host code and another in device code; it must not depend on __CUDA_ARCH__",
                    sema_type_name(unit->options.host, host));
}

static void report_missing(Unit *unit, const Entity *entity, Use use)
{
    lower_error(unit, use, "'%s' exists only where __CUDA_ARCH__ is not defined, so there is no device code for it",
                sema_entity_name(unit->options.host, entity));
}

Function *lower_join_kernel(Unit *unit, Function *kernel, Use use)
{
    if (unit->purpose != PURPOSE_PROGRAM)
        return NULL;
    if (unit->options.host == unit->options.device)
        return kernel;
    Function *twin = (Function *)twin_of(unit, &kernel->entity);
    if (!twin && sema_define_function(unit->options.host, kernel, use.location))
        report_missing(unit, &kernel->entity, use);
    if (!twin || twin->type->parameters.count != kernel->type->parameters.count)
        return NULL;
    for (int i = 0; i < kernel->type->parameters.count; i++)
        compare(unit, kernel->type->parameters.items[i], twin->type->parameters.items[i], use);
    return twin;
}

Variable *lower_join_variable(Unit *unit, Variable *variable, Use use)
{
    if (unit->purpose != PURPOSE_PROGRAM)
        return NULL;
    if (unit->options.host == unit->options.device)
        return variable;
    Variable *twin = (Variable *)twin_of(unit, &variable->entity);
    if (twin)
        compare(unit, variable->type, twin->type, use);
    else if (variable->is_defined)
        report_missing(unit, &variable->entity, use);
    return twin;
}

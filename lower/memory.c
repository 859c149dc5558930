/* The interpreter's memory. */
#include <string.h>

#include "lower/machine.h"

enum { WORD = sizeof(void *), OBJECT_LIMIT = 64 << 20 };

void machine_fail(Machine *machine, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    machine->evaluation->why = arena_vformat(machine->unit->arena, format, arguments);
    va_end(arguments);
    lower_abandon(machine->unit);
}

Object *machine_object(Machine *machine, Frame *frame, const IrVariable *variable)
{
    Arena *arena = machine->unit->arena;
    bool is_local = ir_is_automatic(variable);
    Map *objects = is_local ? &frame->objects : &machine->statics;
    Object *object = map_get(objects, variable);
    if (object)
        return object;
    Global *global = is_local ? NULL : map_get(&machine->unit->origins, variable);
    object = ARENA_MAKE(arena, Object, .size = variable->type->size, .variable = variable, .global = global,
                        .bytes = (unsigned char *)variable->bytes);
    object->state = is_local || (global && global->owner) ? OBJECT_WRITABLE : global ? OBJECT_UNKNOWN : OBJECT_CONSTANT;
    map_put(arena, objects, variable, object);
    return object;
}

Object *machine_function(Machine *machine, const IrFunction *function)
{
    Object *object = map_get(&machine->statics, function);
    if (!object) {
        Routine *routine = map_get(&machine->unit->origins, function);
        if (!routine)
            machine_fail(machine, "it calls '%s', which is not constexpr", function->name);
        object = ARENA_MAKE(machine->unit->arena, Object, .state = OBJECT_OPAQUE, .why = "it reads a function",
                            .routine = routine);
        map_put(machine->unit->arena, &machine->statics, function, object);
    }
    return object;
}

static const char *name_of_object(const Object *object)
{
    return object->variable && object->variable->name ? object->variable->name : "a temporary";
}

/* A temporary that a static variable keeps alive may change only while that is being built. */
static bool is_finished_temporary(Machine *machine, const Object *object)
{
    const Global *owner = object->global ? object->global->owner : NULL;
    return owner && machine_object(machine, NULL, owner->ir)->state != OBJECT_WRITABLE;
}

/* One that a reference is bound to has the qualifiers of that reference. */
static bool is_constant_temporary(const Global *temporary)
{
    const Type *owner = temporary->owner->type;
    return lower_is_immutable(lower_is_reference(owner) ? owner->target : temporary->type);
}

static unsigned char *access(Machine *machine, Value address, int64_t size, bool writes)
{
    Object *object = address.object;
    int64_t offset = address.number.integer;
    if (!object)
        machine_fail(machine, "it follows a null pointer");
    if (writes && (object->state != OBJECT_WRITABLE || is_finished_temporary(machine, object)))
        machine_fail(machine, "it changes '%s'", name_of_object(object));
    if (object->state == OBJECT_UNKNOWN)
        machine_discover(machine, object);
    if (object->state == OBJECT_OPAQUE)
        machine_fail(machine, "%s", object->why);
    if (is_finished_temporary(machine, object) && !is_constant_temporary(object->global))
        machine_fail(machine, "it reads a temporary that may have changed");
    if (offset < 0 || offset > object->size - size)
        machine_fail(machine, "it reaches outside '%s'", name_of_object(object));
    if (object->size > OBJECT_LIMIT)
        machine_fail(machine, "'%s' is larger than %d MiB", name_of_object(object), OBJECT_LIMIT >> 20);
    if (!object->bytes)
        object->bytes = arena_allocate(machine->unit->arena, (size_t)object->size + 1);
    return object->bytes + offset;
}

static void forget_targets(Value address, int64_t size)
{
    int64_t start = address.number.integer;
    for (int64_t word = start / WORD; address.object->targets && word * WORD < start + size; word++)
        address.object->targets[word] = NULL;
}

static void set_target(Machine *machine, Object *object, int64_t offset, Object *target)
{
    if (offset % WORD)
        machine_fail(machine, "it stores a pointer that is not aligned");
    if (!object->targets)
        object->targets = ARENA_ARRAY(machine->unit->arena, Object *, object->size / WORD + 1);
    object->targets[offset / WORD] = target;
}

Value machine_load(Machine *machine, Value address, const IrType *type)
{
    Value value = {.number = ir_number_load(type, access(machine, address, type->size, false))};
    value.object = address.object->targets ? address.object->targets[address.number.integer / WORD] : NULL;
    if (value.object && (type->size != WORD || ir_is_floating(type)))
        machine_fail(machine, "it reads the bytes of an address");
    return value;
}

void machine_store(Machine *machine, Value address, const IrType *type, Value value)
{
    ir_number_store(type, value.number, access(machine, address, type->size, true));
    forget_targets(address, type->size);
    if (value.object)
        set_target(machine, address.object, address.number.integer, value.object);
}

/* Bulk work counts as steps too, so that the limit on steps is one on time. */
static void charge(Machine *machine, int64_t bytes)
{
    enum { BYTES_PER_STEP = 256 };
    machine->evaluation->steps += bytes / BYTES_PER_STEP;
}

void machine_copy(Machine *machine, Value to, Value from, int64_t size)
{
    const unsigned char *source = access(machine, from, size, false);
    unsigned char *destination = access(machine, to, size, true);
    if (source == destination)
        return;
    memmove(destination, source, (size_t)size);
    forget_targets(to, size);
    int64_t start = from.number.integer;
    for (int64_t word = (start + WORD - 1) / WORD; from.object->targets && word * WORD < start + size; word++)
        if (from.object->targets[word])
            set_target(machine, to.object, to.number.integer + word * WORD - start, from.object->targets[word]);
    charge(machine, size);
}

void machine_clear(Machine *machine, Value address, int64_t size)
{
    memset(access(machine, address, size, true), 0, (size_t)size);
    forget_targets(address, size);
    charge(machine, size);
}

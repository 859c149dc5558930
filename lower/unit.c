/* The unit and its lists of work. */
#include "lower/unit.h"

#include <string.h>

Unit *lower_unit_create(Compilation *compilation, Purpose purpose, LowerOptions options)
{
    Arena *arena = compilation->arena;
    Unit *unit = ARENA_MAKE(arena, Unit, .compilation = compilation, .arena = arena, .purpose = purpose,
                            .options = options, .module = ir_module_create(compilation));
    unit->manglers[SIDE_HOST] = ARENA_MAKE(arena, Mangler, .compilation = compilation);
    unit->manglers[SIDE_DEVICE] = options.host == options.device
                                      ? unit->manglers[SIDE_HOST]
                                      : ARENA_MAKE(arena, Mangler, .compilation = compilation);
    return unit;
}

bool lower_attempt(Unit *unit, void (*work)(void *context), void *context)
{
    jmp_buf here, *outer = unit->abandon;
    unit->abandon = &here;
    if (setjmp(here)) {
        unit->abandon = outer;
        return false;
    }
    work(context);
    unit->abandon = outer;
    return true;
}

void lower_abandon(Unit *unit)
{
    longjmp(*unit->abandon, 1);
}

/* Depth first, so that templates that need ever more instances meet the limit on depth before they fill the memory. */
void lower_pending(Unit *unit)
{
    while (unit->unlowered.count || unit->unstarted.count) {
        if (unit->unlowered.count)
            lower_define(unit, unit->unlowered.items[--unit->unlowered.count]);
        else
            lower_start(unit, unit->unstarted.items[--unit->unstarted.count]);
    }
}

const Attribute *lower_attribute(AttributeList attributes, const char *name)
{
    vector_each (attribute, attributes)
        if (strcmp(attribute->name->text, name) == 0)
            return attribute;
    return NULL;
}

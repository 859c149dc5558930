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

bool lower_has_foreign_errors(const Unit *unit)
{
    return diagnostics_error_count(unit->compilation) > (unit->program ? unit->program : unit)->own_errors;
}

void lower_abandon(Unit *unit)
{
    if (unit->purpose == PURPOSE_PROGRAM && !diagnostics_error_count(unit->compilation))
        diagnose_error(unit->compilation, unit->location, "internal error: this cannot be translated");
    longjmp(*unit->abandon, 1);
}

/* Depth first, so that templates that need ever more instances meet the limit on depth before they fill the memory. */
void lower_pending(Unit *unit)
{
    while ((unit->unlowered.count || unit->unstarted.count) && !lower_has_foreign_errors(unit)) {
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

const char *lower_attribute_text(AttributeList attributes, const char *name)
{
    const Attribute *attribute = lower_attribute(attributes, name);
    return !attribute ? NULL : attribute->arguments.count ? attribute->arguments.items[0]->bytes : "";
}

const char *lower_sided_symbol(Unit *unit, const char *symbol, Side side)
{
    return side == SIDE_HOST ? symbol : arena_format(unit->arena, "simt_device_%s", symbol);
}

const char *lower_unique_symbol(Unit *unit, const char *symbol)
{
    const Name *name = name_of(unit->compilation, symbol);
    intptr_t count = (intptr_t)map_get(&unit->symbol_counts, name);
    map_put(unit->arena, &unit->symbol_counts, name, (void *)(count + 1));
    return count ? arena_format(unit->arena, "simt_again_%d_%s", (int)count, symbol) : name->text;
}

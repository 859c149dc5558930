/* Messages about something that lowering reached. If that lies in a bundled header, they lead with the user's line. */
#include "lower/unit.h"

Use lower_users_use(Unit *unit, Use use)
{
    Use outer = use;
    while (outer.routine && (!outer.location || source_is_bundled(unit->compilation, outer.location)))
        outer = outer.routine->first_use;
    return outer.location ? outer : use;
}

const Routine *lower_library_entry(Unit *unit, Use use)
{
    Use users = lower_users_use(unit, use);
    const Routine *entry = users.location == use.location || use.routine == users.routine ? NULL : use.routine;
    while (entry && entry->first_use.routine && entry->first_use.routine != users.routine)
        entry = entry->first_use.routine;
    return entry;
}

static bool report(Unit *unit, Use use, bool is_error, const char *message)
{
    if (unit->purpose != PURPOSE_PROGRAM)
        return false;
    Use users = lower_users_use(unit, use);
    const void *key = (const void *)(((uintptr_t)users.location + 1) * 2 + is_error);
    if (map_get(&unit->reported, key))
        return false;
    map_put(unit->arena, &unit->reported, key, unit);

    int errors = diagnostics_error_count(unit->compilation);
    (is_error ? diagnose_error : diagnose_warning)(unit->compilation, users.location, "%s", message);
    unit->own_errors += diagnostics_error_count(unit->compilation) - errors;
    const Routine *entry = lower_library_entry(unit, use);
    if (entry)
        diagnose_note(unit->compilation, use.location, "'%s' needs it here", entry->name);
    if (users.routine)
        sema_note_instantiation(lower_sema(unit, users.routine->side), users.routine->function);
    return true;
}

bool lower_error(Unit *unit, Use use, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(unit->arena, format, arguments);
    va_end(arguments);
    return report(unit, use, true, message);
}

bool lower_warning(Unit *unit, Use use, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(unit->arena, format, arguments);
    va_end(arguments);
    return report(unit, use, false, message);
}

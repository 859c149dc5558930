/* A linker names a missing or repeated symbol; the units know its name in the source, and where it is used. */
#include "driver/failure.h"

#include <string.h>

#include "support/limits.h"

typedef enum { FAULT_UNDEFINED, FAULT_REPEATED, FAULT_NO_LIBRARY } Fault;

/* How GNU ld, gold, lld and libtcc say it. */
static const struct {
    const char *before, *after;
    Fault fault;
} phrases[] = {
    {"undefined reference to `", "'", FAULT_UNDEFINED}, {"undefined reference to '", "'", FAULT_UNDEFINED},
    {"undefined symbol: ", "\n", FAULT_UNDEFINED},      {"undefined symbol '", "'", FAULT_UNDEFINED},
    {"multiple definition of `", "'", FAULT_REPEATED},  {"error: '", "' defined twice", FAULT_REPEATED},
    {"cannot find -l", ":", FAULT_NO_LIBRARY},          {"library '", "' not found", FAULT_NO_LIBRARY},
};

static void pass_on(const Build *build, const char *messages)
{
    fputs(messages, build->compilation->diagnostics->style.stream);
}

static bool blames_the_machine(const char *messages)
{
    static const char *const signs[] = {"No space left", "quota exceeded",  "File too large", "size limit exceeded",
                                        "memory",        "signal",          "cannot execute", "unrecognized command",
                                        "bad value",     "unknown argument"};
    for (int i = 0; i < ARRAY_COUNT(signs); i++)
        if (strstr(messages, signs[i]))
            return true;
    return !messages[0];
}

void failure_to_compile(Build *build, const Unit *unit, const char *messages)
{
    if (unit->input.kind == INPUT_C) {
        pass_on(build, messages);
        diagnose_stop(build->compilation);
    }
    diagnose_error(build->compilation, 0,
                   blames_the_machine(messages) ? "the C compiler could not finish '%s'"
                                                : "simtcc translated '%s' wrongly, which is a bug in simtcc",
                   unit->input.name);
    pass_on(build, messages);
    diagnose_stop(build->compilation);
}

void failure_to_find_main(Build *build)
{
    diagnose_fatal(build->compilation, 0, "the program has no function 'main'; for an object, add -c");
}

typedef struct {
    const char *name;
    IrLinkage linkage;
    Location location;
} Symbol;

static Symbol find_symbol(const IrModule *module, const char *symbol)
{
    vector_each (function, module->functions)
        if (strcmp((*function)->symbol, symbol) == 0)
            return (Symbol){(*function)->name, (*function)->linkage, (*function)->location};
    vector_each (variable, module->variables)
        if ((*variable)->symbol && strcmp((*variable)->symbol, symbol) == 0)
            return (Symbol){(*variable)->name, (*variable)->linkage, (*variable)->location};
    return (Symbol){0};
}

/* Returns whether a source could be blamed. */
static bool report_in_sources(Build *build, const char *symbol, IrLinkage linkage, const char *complaint)
{
    bool is_reported = false;
    vector_each (unit, build->units) {
        Symbol found = unit->module ? find_symbol(unit->module, symbol) : (Symbol){0};
        if (found.name && found.linkage == linkage) {
            diagnose_error(unit->compilation, found.location, "'%s' %s", found.name, complaint);
            is_reported = true;
        }
    }
    return is_reported;
}

/* Returns whether that says all that the linker did. */
static bool report(Build *build, Fault fault, const char *subject)
{
    subject = word_after(subject, "simt_thread_local_") ?: subject; /* under libtcc, a function stands for it */
    switch (fault) {
    case FAULT_UNDEFINED:
        if (strcmp(subject, "main") == 0)
            failure_to_find_main(build);
        return report_in_sources(build, subject, IR_LINK_IMPORTED, "is declared, but no file or library defines it");
    case FAULT_REPEATED: return report_in_sources(build, subject, IR_LINK_EXPORTED, "is defined in several files");
    case FAULT_NO_LIBRARY: diagnose_error(build->compilation, 0, "cannot find the library '%s'", subject); return true;
    }
    return false;
}

void failure_to_link(Build *build, const char *messages)
{
    int faults = 0, explained = 0;
    for (int i = 0; i < ARRAY_COUNT(phrases); i++) {
        for (const char *rest = messages; (rest = strstr(rest, phrases[i].before));) {
            rest += strlen(phrases[i].before);
            const char *end = strstr(rest, phrases[i].after);
            if (!end || end > strchrnul(rest, '\n'))
                continue;
            faults++;
            if (explained < LIMIT_ERRORS)
                explained +=
                    report(build, phrases[i].fault, arena_format(build->arena, "%.*s", (int)(end - rest), rest));
        }
    }
    if (faults && faults == explained)
        diagnose_stop(build->compilation);
    pass_on(build, messages);
    diagnose_fatal(build->compilation, 0, "linking failed");
}

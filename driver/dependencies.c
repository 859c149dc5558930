/* Rules for make, in gcc's form. */
#include "driver/dependencies.h"

#include <string.h>

#include "driver/cc.h"
#include "support/text.h"

const char *dependencies_quote(Arena *arena, const char *path)
{
    Text quoted = {.arena = arena};
    for (const char *c = path; *c; c++) {
        /* make halves only the backslashes that come before a blank. */
        const char *after_backslashes = c + strspn(c, "\\");
        if (*c == '#' || *after_backslashes == ' ' || *after_backslashes == '\t')
            text_add(&quoted, "\\");
        text_format(&quoted, "%s%c", *c == '$' ? "$" : "", *c);
    }
    return text_string(&quoted);
}

static Words listed_headers(Build *build, const Unit *unit)
{
    Words headers = {0};
    Map seen = {0};
    vector_each (header, unit->headers) {
        Name *path = name_of(build->compilation, header->path);
        if (!map_get(&seen, path) && (header->origin == ORIGIN_USER || !build->options.omits_system_headers))
            vector_push(build->arena, &headers, dependencies_quote(build->arena, path->text));
        map_put(build->arena, &seen, path, path);
    }
    return headers;
}

static const char *rule_by_compiler(Build *build, const Unit *unit, Words targets)
{
    Words flags = {0};
    words_add(build->arena, &flags, build->options.omits_system_headers ? "-MM" : "-M");
    if (build->options.adds_phony_targets)
        words_add(build->arena, &flags, "-MP");
    vector_each (target, targets)
        words_add(build->arena, &flags, "-MT", *target);
    return cc_inspect(build, unit, flags);
}

const char *dependencies_rule(Build *build, const Unit *unit, const char *target)
{
    Arena *arena = build->arena;
    Words targets = build->options.dependency_targets;
    if (!targets.count)
        vector_push(arena, &targets, dependencies_quote(arena, target));
    if (unit->input.kind == INPUT_C)
        return rule_by_compiler(build, unit, targets);

    Text rule = {.arena = arena};
    vector_each (name, targets)
        text_format(&rule, "%s%s", rule.length ? " " : "", *name);
    text_add(&rule, ":");
    if (strcmp(unit->input.name, "-") != 0)
        text_format(&rule, " %s", dependencies_quote(arena, unit->input.name));
    Words headers = listed_headers(build, unit);
    vector_each (header, headers)
        text_format(&rule, " \\\n %s", *header);
    text_add(&rule, "\n");
    if (build->options.adds_phony_targets)
        vector_each (header, headers)
            text_format(&rule, "%s:\n", *header);
    return text_string(&rule);
}

/* The meaning of attributes, execution spaces and alignment specifiers. */
#include <string.h>

#include "sema/analysis.h"

enum { LARGEST_ALIGNMENT = 1 << 28, DEFAULT_ALIGNMENT = 16 };

const Mark *marks_find(Marks marks, const char *name)
{
    vector_each (mark, marks)
        if (strcmp(mark->name, name) == 0)
            return mark;
    return NULL;
}

unsigned marks_spaces(Marks marks)
{
    static const struct {
        const char *name;
        unsigned space;
    } SPACES[] = {{"host", SPACE_HOST},     {"device", SPACE_DEVICE},     {"global", SPACE_GLOBAL},
                  {"shared", SPACE_SHARED}, {"constant", SPACE_CONSTANT}, {"managed", SPACE_MANAGED}};
    unsigned spaces = 0;
    for (int i = 0; marks.count && i < ARRAY_COUNT(SPACES); i++)
        if (marks_find(marks, SPACES[i].name))
            spaces |= SPACES[i].space;
    return spaces;
}

static int64_t alignment_of_argument(Sema *sema, const TemplateArgument *argument, Location location)
{
    Expr *value = argument->type ? query_alignment(sema, argument->type, location) : argument->value;
    value = value ? constant_require(sema, value, type_basic(sema, TYPE_LONG), "an alignment") : NULL;
    if (!value || expr_is_unknown(value))
        return 0;
    if (value->integer < 0 || value->integer > LARGEST_ALIGNMENT || (value->integer & (value->integer - 1))) {
        report_error(sema, location, "an alignment must be a power of two, at most %d", LARGEST_ALIGNMENT);
        return 0;
    }
    return value->integer;
}

int64_t marks_alignment(Sema *sema, Marks marks)
{
    int64_t strictest = 0;
    vector_each (mark, marks) {
        if (strcmp(mark->name, "aligned") != 0)
            continue;
        int64_t alignment = DEFAULT_ALIGNMENT;
        if (!range_is_empty(mark->arguments)) {
            TemplateArguments arguments = sema_parse(sema, GOAL_TEMPLATE_ARGUMENTS, mark->arguments).arguments;
            Location location = sema_location(sema, mark->arguments.begin);
            alignment = 0;
            vector_each (argument, arguments) {
                int64_t own = alignment_of_argument(sema, argument, location);
                alignment = own > alignment ? own : alignment;
            }
        }
        strictest = alignment > strictest ? alignment : strictest;
    }
    return strictest;
}

const char *marks_assembler_name(Sema *sema, Marks marks)
{
    const Mark *mark = marks_find(marks, "asm");
    Expr *name = mark ? sema_parse_expression(sema, mark->arguments) : NULL;
    return name && name->kind == EXPR_STRING ? name->bytes : NULL;
}

static bool keeps_arguments(const char *name)
{
    return strcmp(name, "launch_bounds") == 0 || strcmp(name, "maxnreg") == 0 || strncmp(name, "simt_", 5) == 0;
}

void marks_add_attributes(Sema *sema, Marks marks, AttributeList *attributes)
{
    vector_each (mark, marks) {
        Attribute attribute = {.name = name_of(sema->compilation, mark->name)};
        if (keeps_arguments(mark->name) && !range_is_empty(mark->arguments))
            attribute.arguments = sema_parse(sema, GOAL_ARGUMENTS, mark->arguments).exprs;
        vector_each (argument, attribute.arguments)
            if ((*argument)->kind != EXPR_STRING)
                *argument = constant_require(sema, *argument, NULL, "an attribute's argument");
        vector_push(sema->arena, attributes, attribute);
    }
}

void marks_check(Sema *sema, Marks marks)
{
    static const char *const REFUSED[] = {"vector_size", "ext_vector_type", "mode", "cleanup", "alias", "ifunc"};
    static const char *const IGNORED[] = {"init_priority", "no_unique_address"}; /* though a program could tell */
    const Mark *timed = marks_find(marks, "constructor");
    timed = timed ? timed : marks_find(marks, "destructor");
    if (timed && !range_is_empty(timed->arguments))
        report_unsupported(sema, sema_location(sema, timed->position), "a priority for this attribute");
    for (int i = 0; marks.count && i < ARRAY_COUNT(IGNORED); i++) {
        const Mark *mark = marks_find(marks, IGNORED[i]);
        if (mark)
            report_warning(sema, sema_location(sema, mark->position), "the attribute '%s' is ignored", mark->name);
    }
    for (int i = 0; marks.count && i < ARRAY_COUNT(REFUSED); i++) {
        const Mark *mark = marks_find(marks, REFUSED[i]);
        if (mark)
            report_unsupported(sema, sema_location(sema, mark->position),
                               arena_format(sema->arena, "the attribute '%s'", mark->name));
    }
}

/* Template heads, and the declaration that follows one. */
#include "parser/run.h"

static bool ends_parameter(TokenKind kind)
{
    return kind == TOKEN_COMMA || kind == TOKEN_GREATER || kind == TOKEN_ASSIGN;
}

/* Moves `*position` past one parameter. NULL after an error. */
static TemplateParameter *read_parameter(Parser *parser, int *position, int end)
{
    Sema *sema = parser->sema;
    int begin = *position;
    bool is_template = kind_at(sema, begin) == TOKEN_TEMPLATE && kind_at(sema, begin + 1) == TOKEN_LESS;
    int keyword = is_template ? skim_angles(sema, begin + 1, true) : begin;
    bool is_pack = kind_at(sema, keyword + 1) == TOKEN_ELLIPSIS;
    int name = keyword + 1 + is_pack;
    bool is_named = kind_at(sema, name) == TOKEN_IDENTIFIER;
    if ((kind_at(sema, keyword) == TOKEN_CLASS || kind_at(sema, keyword) == TOKEN_TYPENAME) &&
        ends_parameter(kind_at(sema, name + is_named))) {
        *position = name + is_named;
        return template_add_parameter(sema, is_template ? ARGUMENT_TEMPLATE : ARGUMENT_TYPE,
                                      is_named ? sema->tokens[name].spelling : NULL, name, is_pack);
    }
    Parsed parsed = parse_prefix(parser, GOAL_PARAMETER, (Range){begin, end});
    *position = parsed.end;
    return parsed.failed ? NULL : template_add_value_parameter(sema, parsed.parameter, (Range){begin, parsed.end});
}

/* Only parsing finds the end of a default argument. It is no part of what tells templates apart. */
static bool read_default(Parser *parser, TemplateParameter *parameter, int *position, int end)
{
    Form *form = parser->sema->context.head->form;
    uint64_t fingerprint = form->fingerprint;
    Parsed parsed = parse_prefix(parser, GOAL_TEMPLATE_ARGUMENT, (Range){*position + 1, end});
    form->fingerprint = fingerprint;
    parameter->fallback = (Range){*position + 1, parsed.end};
    *position = parsed.end;
    return !parsed.failed;
}

/* Returns the position after ">", or -1. */
static int read_parameters(Parser *parser, int position, int end)
{
    Sema *sema = parser->sema;
    for (;; position++) {
        TemplateParameter *parameter = read_parameter(parser, &position, end);
        if (!parameter || (kind_at(sema, position) == TOKEN_ASSIGN && !read_default(parser, parameter, &position, end)))
            return -1;
        if (kind_at(sema, position) == TOKEN_GREATER)
            return position + 1;
        if (kind_at(sema, position) != TOKEN_COMMA) {
            report_expected(sema, position, "',' or '>'");
            return -1;
        }
    }
}

static void declare_alias_template(Sema *sema, Range range)
{
    int equals = marks_read(sema, range.begin + 2, NULL);
    if (kind_at(sema, range.begin + 1) != TOKEN_IDENTIFIER || kind_at(sema, equals) != TOKEN_ASSIGN)
        report_expected(sema, range.begin + 1, "a name and '='");
    else
        template_declare_alias(sema, range.begin + 1, (Range){equals + 1, range.end - 1});
}

static Parsed parse_pattern(Parser *parser, Range range)
{
    Sema *sema = parser->sema;
    Form *form = template_begin_head(sema)->form;
    range.begin = read_parameters(parser, range.begin, range.end);
    if (range.begin < 0)
        return (Parsed){.failed = true};
    form->range = (Range){range.begin, skim_declaration(sema, range.begin, range.end)};
    if (kind_at(sema, range.begin) == TOKEN_USING) {
        declare_alias_template(sema, form->range);
        return (Parsed){.end = form->range.end};
    }
    Parsed parsed = parse_declaration(parser, form->range);
    return (Parsed){.end = parsed.failed ? form->range.end : parsed.end};
}

Parsed parse_templated(Parser *parser, Range range)
{
    Sema *sema = parser->sema;
    bool is_extern = kind_at(sema, range.begin) == TOKEN_EXTERN;
    int position = range.begin + is_extern + 1;
    Context saved = sema->context;
    Parsed parsed;
    if (kind_at(sema, position) == TOKEN_LESS && kind_at(sema, position + 1) != TOKEN_GREATER) {
        parsed = parse_pattern(parser, (Range){position + 1, range.end});
    } else {
        bool specialises = kind_at(sema, position) == TOKEN_LESS;
        sema->context.head =
            ARENA_MAKE(sema->arena, TemplateHead, .role = specialises ? HEAD_SPECIALISATION : HEAD_INSTANTIATION,
                       .is_extern = is_extern);
        parsed = parse_declaration(parser, (Range){position + 2 * specialises, range.end});
    }
    sema->context.mentions->count = 0;
    sema->context = saved;
    return parsed;
}

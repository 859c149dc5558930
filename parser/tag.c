/* Class and enum specifiers. Only their head is read here; sema decides when to have the body parsed. */
#include <string.h>

#include "parser/run.h"

static int read_name(Run *run, Tag *tag, int position)
{
    Sema *sema = run->sema;
    if (kind_at(sema, position) != TOKEN_IDENTIFIER && kind_at(sema, position) != TOKEN_SCOPE)
        return position;
    WholeName name = name_read(run, position, NAME_DECLARED);
    tag->id = name.id;
    position = name.end;
    if (!name.id->name || name.id->kind != ID_PLAIN || name.star_of)
        run_expected(run, position, "a name");
    TokenKind after = kind_at(sema, position + 1);
    if (kind_at(sema, position) == TOKEN_IDENTIFIER && strcmp(sema->tokens[position].spelling->text, "final") == 0 &&
        (after == TOKEN_LEFT_BRACE || after == TOKEN_COLON))
        vector_push(sema->arena, &tag->marks, (Mark){.name = "final", .position = position++});
    if (kind_at(sema, position) == TOKEN_LEFT_BRACE || kind_at(sema, position) == TOKEN_COLON)
        name_attach(run, &name);
    return position;
}

static int read_underlying(Run *run, Tag *tag, int colon)
{
    Parsed parsed = parse_prefix(run->parser, GOAL_TYPE, (Range){colon + 1, run->range.end});
    run->is_abandoned |= parsed.failed;
    tag->underlying = parsed.type;
    return parsed.end;
}

static int find_brace(Run *run, int position)
{
    Sema *sema = run->sema;
    while (position < run->range.end && kind_at(sema, position) != TOKEN_LEFT_BRACE &&
           kind_at(sema, position) != TOKEN_SEMICOLON)
        position = kind_at(sema, position) == TOKEN_LESS ? skim_angles(sema, position, false) : past(sema, position);
    if (position >= run->range.end || kind_at(sema, position) != TOKEN_LEFT_BRACE)
        run_expected(run, position, "'{'");
    return position;
}

Fed tag_read(Run *run)
{
    Sema *sema = run->sema;
    int position = run->position;
    Tag *tag = ARENA_MAKE(sema->arena, Tag, .key = kind_at(sema, position), .location = sema_location(sema, position),
                          .is_friend = run->is_friend);
    bool is_enum = tag->key == TOKEN_ENUM;
    tag->is_scoped =
        is_enum && (kind_at(sema, position + 1) == TOKEN_CLASS || kind_at(sema, position + 1) == TOKEN_STRUCT);
    position = read_name(run, tag, marks_read(sema, position + 1 + tag->is_scoped, &tag->marks));
    bool has_colon = kind_at(sema, position) == TOKEN_COLON && !run->is_abandoned;
    if (has_colon && is_enum && kind_at(sema, position + 1) != TOKEN_NUMBER)
        position = read_underlying(run, tag, position);
    int brace = has_colon && !is_enum ? find_brace(run, position) : position;
    if (kind_at(sema, brace) == TOKEN_LEFT_BRACE && run->goal != GOAL_NEW_TYPE && brace < run->range.end) {
        tag->body = (Range){position, past(sema, brace)};
        for (position = tag->body.end;
             kind_at(sema, position) == TOKEN_ATTRIBUTE && marks_read(sema, position, NULL) > position;)
            position = marks_read(sema, position, &tag->marks);
    } else if (!tag->id) {
        run_expected(run, position, "a name or '{'");
    }
    if (run->is_abandoned)
        return (Fed){0};
    tag->stands_alone = kind_at(sema, position) == TOKEN_SEMICOLON && CAN(G_SPECIAL_ID);
    return (Fed){G_TYPE, position, {.type = is_enum ? enum_specifier(sema, tag) : class_specifier(sema, tag)}};
}

void tag_parse_bases(Parser *parser, Range range)
{
    Sema *sema = parser->sema;
    for (int begin = range.begin; begin <= range.end;) {
        int position = marks_read(sema, begin, NULL), uses_before = sema->parameter_uses;
        while (kind_at(sema, position) == TOKEN_VIRTUAL ||
               (kind_at(sema, position) >= TOKEN_PRIVATE && kind_at(sema, position) <= TOKEN_PUBLIC))
            position++;
        Parsed parsed = parse_prefix(parser, GOAL_TEMPLATE_ARGUMENT, (Range){position, range.end});
        if (parsed.failed)
            return;
        vector_each (base, parsed.arguments)
            if (base->type)
                class_add_base(sema, base->type, (Range){begin, parsed.end}, uses_before);
            else if (!base->value || !expr_is_unknown(base->value))
                report_expected(sema, position, "a base class");
        if (parsed.end < range.end && kind_at(sema, parsed.end) != TOKEN_COMMA) {
            report_expected(sema, parsed.end, "'{'");
            return;
        }
        begin = parsed.end + 1;
    }
}

/* Sequences of declarations and of statements. Each item is a parse of its own, so one with an error is simply passed
 * over, and the library's can be left for later. */
#include <string.h>

#include "parser/run.h"

/* Each of these two returns the position after its construct, or -1 if that does not start here. */
static int parse_namespace(Parser *parser, int position)
{
    Sema *sema = parser->sema;
    bool is_inline = kind_at(sema, position) == TOKEN_INLINE;
    if (kind_at(sema, position + is_inline) != TOKEN_NAMESPACE)
        return -1;
    int first = marks_read(sema, position + is_inline + 1, NULL), last = first;
    while (kind_at(sema, last) == TOKEN_IDENTIFIER || (last > first && kind_at(sema, last) == TOKEN_SCOPE))
        last++;
    int open = marks_read(sema, last, NULL);
    if (kind_at(sema, open) != TOKEN_LEFT_BRACE)
        return -1;
    Scope *outer = sema->context.scope;
    if (first == last)
        namespace_open(sema, NULL, position, is_inline);
    for (int i = first; i < last; i++)
        if (kind_at(sema, i) == TOKEN_IDENTIFIER)
            namespace_open(sema, sema->tokens[i].spelling, i, is_inline);
    parse_declarations(parser, inside(sema, open));
    sema->context.scope = outer;
    return past(sema, open);
}

static int parse_linkage(Parser *parser, int position)
{
    Sema *sema = parser->sema;
    const Token *token = &sema->tokens[position];
    if (token->kind != TOKEN_EXTERN || token[1].kind != TOKEN_STRING || token[2].kind != TOKEN_LEFT_BRACE)
        return -1;
    bool outer = sema->context.is_extern_c;
    sema->context.is_extern_c = strcmp(token[1].spelling->text, "\"C\"") == 0;
    parse_declarations(parser, inside(sema, position + 2));
    sema->context.is_extern_c = outer;
    return past(sema, position + 2);
}

Parsed parse_declaration(Parser *parser, Range range)
{
    const Token *token = &parser->sema->tokens[range.begin];
    if (token->kind == TOKEN_EXTERN && token[1].kind == TOKEN_STRING && token[2].kind == TOKEN_TEMPLATE)
        return parse_templated(parser, (Range){range.begin + 2, range.end});
    if (token->kind == TOKEN_TEMPLATE || (token->kind == TOKEN_EXTERN && token[1].kind == TOKEN_TEMPLATE))
        return parse_templated(parser, range);
    return parse_exactly(parser, GOAL_DECLARATION, range);
}

static bool can_wait(const Sema *sema, int position)
{
    TokenKind kind = kind_at(sema, position);
    return sema_is_library(sema, position) && sema->context.scope->kind == SCOPE_NAMESPACE &&
           !(kind == TOKEN_USING && kind_at(sema, position + 1) == TOKEN_NAMESPACE) && kind != TOKEN_NAMESPACE;
}

static int parse_item(Parser *parser, Range range)
{
    Sema *sema = parser->sema;
    if (kind_at(sema, range.begin) == TOKEN_UNROLL)
        return past(sema, range.begin + 1);
    int end = parse_namespace(parser, range.begin);
    end = end < 0 ? parse_linkage(parser, range.begin) : end;
    if (end >= 0)
        return end;
    if (can_wait(sema, range.begin))
        return library_skim(sema, range.begin, range.end);
    Parsed parsed = parse_declaration(parser, range);
    return parsed.failed || parsed.end <= range.begin ? skim_declaration(sema, range.begin, range.end) : parsed.end;
}

void parse_declarations(Parser *parser, Range range)
{
    while (!range_is_empty(range))
        range.begin = parse_item(parser, range);
}

void parse_statements(Parser *parser, Range range)
{
    while (!range_is_empty(range)) {
        Parsed parsed = parse_exactly(parser, GOAL_STATEMENT, range);
        range.begin = parsed.failed ? skim_statement(parser->sema, range.begin, range.end) : parsed.end;
    }
}

void parse_block(Parser *parser, Range braces)
{
    Sema *sema = parser->sema;
    statement_open_braces(sema, sema_location(sema, braces.begin));
    parse_statements(parser, inside(sema, braces.begin));
    statement_end_block(sema);
}

/* Nothing is ever caught, so the handlers are not read. */
void parse_try(Parser *parser, Range range)
{
    statement_begin_try(parser->sema, sema_location(parser->sema, range.begin));
    parse_block(parser, (Range){range.begin + 1, past(parser->sema, range.begin + 1)});
    statement_end_block(parser->sema);
}

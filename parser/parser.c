/* The parser's two entries: the translation unit, and the callback through which sema has a range parsed. */
#include "parser/parser.h"

#include "parser/run.h"

static Parsed parse_for_sema(void *parser, Goal goal, Range range)
{
    switch (goal) {
    case GOAL_DECLARATION: return parse_declaration(parser, range);
    case GOAL_DECLARATIONS: parse_declarations(parser, range); break;
    case GOAL_BASES: tag_parse_bases(parser, range); break;
    default: return parse_exactly(parser, goal, range);
    }
    return (Parsed){.end = range.end};
}

Sema *parse_translation_unit(Compilation *compilation, const TokenArray *tokens, Evaluator evaluator)
{
    Parser *parser = ARENA_NEW(compilation->arena, Parser);
    parser->sema = sema_create(compilation, tokens, evaluator, parse_for_sema, parser);
    parse_declarations(parser, (Range){0, tokens->count});
    functions_finish(parser->sema);
    return parser->sema;
}

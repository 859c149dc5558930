/* Finds where things end from their tokens alone: for what is parsed later or never, and to recover from an error. */
#include "parser/run.h"

static bool is_closer(const Sema *sema, int position)
{
    return sema->tokens[position].partner < position || kind_at(sema, position) == TOKEN_END;
}

static bool may_open_angles(const Sema *sema, int less)
{
    TokenKind before = kind_at(sema, less - 1);
    return before == TOKEN_IDENTIFIER || before == TOKEN_TEMPLATE || before == TOKEN_STATIC_CAST ||
           before == TOKEN_REINTERPRET_CAST || before == TOKEN_CONST_CAST;
}

/* If no ">" is found to match, it was a comparison, and only the "<" is passed. */
int skim_angles(const Sema *sema, int less, bool is_head)
{
    enum { LONGEST = 4096 };
    int depth = 1;
    for (int i = less + 1; !is_closer(sema, i) && i < less + LONGEST; i = past(sema, i)) {
        const Token *token = &sema->tokens[i];
        bool is_comparison =
            token->kind == TOKEN_GREATER && token[1].kind == TOKEN_ASSIGN && (token[1].flags & TOKEN_FLAG_GLUED);
        bool is_body = token->kind == TOKEN_LEFT_BRACE && (kind_at(sema, past(sema, i)) < TOKEN_LEFT_PAREN ||
                                                           kind_at(sema, past(sema, i)) > TOKEN_DECREMENT);
        if (token->kind == TOKEN_SEMICOLON || is_body || (token->kind == TOKEN_ASSIGN && !is_head))
            break;
        i += is_comparison;
        depth +=
            (token->kind == TOKEN_LESS && may_open_angles(sema, i)) - (token->kind == TOKEN_GREATER && !is_comparison);
        if (!depth)
            return i + 1;
    }
    return less + 1;
}

static int step(const Sema *sema, int position)
{
    bool opens = kind_at(sema, position) == TOKEN_LESS && may_open_angles(sema, position);
    return opens ? skim_angles(sema, position, kind_at(sema, position - 1) == TOKEN_TEMPLATE) : past(sema, position);
}

int skim_initialiser(const Sema *sema, int position, int end)
{
    while (position < end && !is_closer(sema, position) && kind_at(sema, position) != TOKEN_COMMA &&
           kind_at(sema, position) != TOKEN_SEMICOLON)
        position = step(sema, position);
    return position;
}

int skim_body(const Sema *sema, int position, int end)
{
    bool has_handlers = kind_at(sema, position) == TOKEN_TRY;
    position += has_handlers;
    /* Among member initialisers, braces after a name are an initialiser. */
    if (kind_at(sema, position) == TOKEN_COLON)
        while (position < end && kind_at(sema, position) != TOKEN_SEMICOLON &&
               (kind_at(sema, position) != TOKEN_LEFT_BRACE || kind_at(sema, position - 1) == TOKEN_IDENTIFIER ||
                kind_at(sema, position - 1) == TOKEN_GREATER))
            position = past(sema, position);
    position = position < end ? past(sema, position) : end;
    while (has_handlers && position < end && kind_at(sema, position) == TOKEN_CATCH &&
           kind_at(sema, position + 1) == TOKEN_LEFT_PAREN &&
           kind_at(sema, past(sema, position + 1)) == TOKEN_LEFT_BRACE)
        position = past(sema, past(sema, position + 1));
    return position;
}

int skim_declaration(Sema *sema, int position, int end)
{
    bool has_parameters = false, has_initialiser = false, has_braces_of_its_own = false;
    while ((position = marks_read(sema, position, NULL)) < end) {
        TokenKind kind = kind_at(sema, position), before = position ? kind_at(sema, position - 1) : TOKEN_END;
        if (kind == TOKEN_SEMICOLON)
            return position + 1;
        if ((has_parameters && !has_initialiser &&
             (kind == TOKEN_LEFT_BRACE || kind == TOKEN_COLON || kind == TOKEN_TRY)) ||
            (has_braces_of_its_own && kind == TOKEN_LEFT_BRACE))
            return skim_body(sema, position, end);
        has_parameters |= kind == TOKEN_LEFT_PAREN && before != TOKEN_DECLTYPE && before != TOKEN_TYPEOF;
        has_initialiser |= kind == TOKEN_ASSIGN;
        has_braces_of_its_own |= kind == TOKEN_NAMESPACE;
        position = step(sema, position);
        if (kind == TOKEN_OPERATOR)
            id_read_operator(sema, &position);
    }
    return end;
}

int skim_statement(Sema *sema, int position, int end)
{
    position = marks_read(sema, position, NULL);
    if (position >= end)
        return end;
    switch (kind_at(sema, position)) {
    case TOKEN_LEFT_BRACE:
    case TOKEN_TRY: return skim_body(sema, position, end);
    case TOKEN_IF:
        position =
            skim_statement(sema, past(sema, position + 1 + (kind_at(sema, position + 1) == TOKEN_CONSTEXPR)), end);
        return position < end && kind_at(sema, position) == TOKEN_ELSE ? skim_statement(sema, position + 1, end)
                                                                       : position;
    case TOKEN_UNROLL:
    case TOKEN_FOR:
    case TOKEN_WHILE:
    case TOKEN_SWITCH: return skim_statement(sema, past(sema, position + 1), end);
    case TOKEN_DO: return skim_statement(sema, skim_statement(sema, position + 1, end), end);
    default:
        while (position < end && kind_at(sema, position) != TOKEN_SEMICOLON)
            position = past(sema, position);
        return position < end ? position + 1 : end;
    }
}

/* The scans that tell declarations from expressions: whatever can be a declaration is one ([dcl.ambig.res]). */
#include "parser/run.h"

bool shape_is_basic_type(TokenKind kind)
{
    static const bool BASIC[TOKEN_KIND_COUNT] = {
        [TOKEN_VOID] = true,     [TOKEN_BOOL] = true,     [TOKEN_CHAR] = true,     [TOKEN_WCHAR_T] = true,
        [TOKEN_CHAR16_T] = true, [TOKEN_CHAR32_T] = true, [TOKEN_SHORT] = true,    [TOKEN_INT] = true,
        [TOKEN_LONG] = true,     [TOKEN_SIGNED] = true,   [TOKEN_UNSIGNED] = true, [TOKEN_FLOAT] = true,
        [TOKEN_DOUBLE] = true,   [TOKEN_AUTO] = true,     [TOKEN_INT128] = true,
    };
    return BASIC[kind];
}

static bool only_starts_declaration(TokenKind kind)
{
    return feeder_is_modifier(kind) || kind == TOKEN_STRUCT || kind == TOKEN_CLASS || kind == TOKEN_UNION ||
           kind == TOKEN_ENUM;
}

/* The position after the type's name that starts here, or -1. */
static int type_name_end(Run *run, int position)
{
    Sema *sema = run->sema;
    if (shape_is_basic_type(kind_at(sema, position)))
        return position + 1;
    if (!name_starts_at(sema, position) || kind_at(sema, position + 1) == TOKEN_NEW)
        return -1;
    WholeName name = name_peek(run, position);
    return name.type && !name.star_of ? name.end : -1;
}

bool shape_is_type(Run *run, int position)
{
    if (only_starts_declaration(kind_at(run->sema, position)))
        return true;
    int end = type_name_end(run, position);
    TokenKind next = end < 0 ? TOKEN_LEFT_BRACE : kind_at(run->sema, end);
    return next != TOKEN_LEFT_BRACE && (next != TOKEN_LEFT_PAREN || shape_is_declarator(run, end, false));
}

static int skip_pointers(Sema *sema, int position)
{
    for (;;) {
        position = marks_read(sema, position, NULL);
        TokenKind kind = kind_at(sema, position);
        int end = position;
        while (kind_at(sema, end) == TOKEN_IDENTIFIER || kind_at(sema, end) == TOKEN_SCOPE ||
               (end > position && kind_at(sema, end) == TOKEN_LESS))
            end = kind_at(sema, end) == TOKEN_LESS ? skim_angles(sema, end, false) : end + 1;
        if (end > position && kind_at(sema, end - 1) == TOKEN_SCOPE && kind_at(sema, end) == TOKEN_STAR)
            position = end + 1;
        else if (kind == TOKEN_STAR || kind == TOKEN_AMPERSAND || kind == TOKEN_AND || kind == TOKEN_ELLIPSIS ||
                 specifier_qualifier(kind))
            position++;
        else
            return position;
    }
}

/* Whether the parentheses hold pointers, then a name or not, then suffixes. */
static bool holds_declarator(Run *run, int open, bool is_named)
{
    Sema *sema = run->sema;
    int position = skip_pointers(sema, open + 1);
    bool has_pointers = position > open + 1;
    if (kind_at(sema, position) == TOKEN_LEFT_PAREN && holds_declarator(run, position, is_named))
        position = past(sema, position);
    else if (is_named ? kind_at(sema, position++) != TOKEN_IDENTIFIER : !has_pointers)
        return false;
    while (kind_at(sema, position) == TOKEN_LEFT_BRACKET ||
           (kind_at(sema, position) == TOKEN_LEFT_PAREN && has_pointers && shape_is_parameters(run, position)))
        position = past(sema, position);
    return position == sema->tokens[open].partner;
}

bool shape_is_declarator(Run *run, int open, bool is_named)
{
    Sema *sema = run->sema;
    if (!holds_declarator(run, open, is_named))
        return false;
    int next = past(sema, open);
    while (kind_at(sema, next) == TOKEN_LEFT_BRACKET ||
           (kind_at(sema, next) == TOKEN_LEFT_PAREN && (!is_named || shape_is_parameters(run, next))))
        next = past(sema, next);
    TokenKind kind = kind_at(sema, marks_read(sema, next, NULL));
    return !is_named || kind == TOKEN_SEMICOLON || kind == TOKEN_COMMA || kind == TOKEN_ASSIGN ||
           kind == TOKEN_LEFT_BRACE || kind == TOKEN_COLON || kind == TOKEN_CONST || kind == TOKEN_NOEXCEPT;
}

/* An unknown name that only a parameter could start with, so that the message is about its type. */
static bool is_misspelt_type(Run *run, int position)
{
    if (kind_at(run->sema, position) != TOKEN_IDENTIFIER)
        return false;
    WholeName name = name_peek(run, position);
    TokenKind next = kind_at(run->sema, name.end);
    return !name.star_of &&
           (next == TOKEN_IDENTIFIER ||
            (!name.id->found.count && (next == TOKEN_STAR || next == TOKEN_AMPERSAND || next == TOKEN_LESS) &&
             !CAN('(') && !run->sema->context.body));
}

bool shape_is_parameters(Run *run, int open)
{
    Sema *sema = run->sema;
    int close = sema->tokens[open].partner;
    for (int position = open + 1; position < close; position++) {
        position = marks_read(sema, position, NULL);
        TokenKind kind = kind_at(sema, position);
        if (only_starts_declaration(kind) || (kind == TOKEN_ELLIPSIS && position + 1 == close))
            return true;
        int end = type_name_end(run, position);
        if (end < 0)
            return is_misspelt_type(run, position);
        if (kind_at(sema, end) != TOKEN_LEFT_PAREN)
            return kind_at(sema, end) != TOKEN_LEFT_BRACE;
        /* T(x) could be either, so the rest must tell. */
        if (!holds_declarator(run, end, true) && !holds_declarator(run, end, false) && !shape_is_parameters(run, end))
            return false;
        position = past(sema, end);
        while (kind_at(sema, position) == TOKEN_LEFT_PAREN || kind_at(sema, position) == TOKEN_LEFT_BRACKET)
            position = past(sema, position);
        if (kind_at(sema, position) != TOKEN_COMMA)
            return position == close || kind_at(sema, position) == TOKEN_ASSIGN ||
                   kind_at(sema, position) == TOKEN_CONST;
    }
    return true;
}

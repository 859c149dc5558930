/* A program uses little of the headers that it includes. Their declarations are only filed under the names that they
 * declare, and parsed when one of those is looked up. A name too many costs time, and nothing else. */
#include "parser/run.h"

typedef struct {
    Sema *sema;
    Skimmed *skimmed;
    const Name *first, *last; /* of the parts of the name that was read most recently */
    bool is_typedef, is_filed;
} Filing;

static void file(Filing *filing, const Name *name)
{
    if (name)
        namespace_add_skimmed(filing->sema, name, filing->skimmed);
}

/* The declarator ends here. A member that is defined outside its class is filed under the class. */
static void file_declarator(Filing *filing)
{
    if (filing->is_filed || !filing->last)
        return;
    file(filing, filing->first);
    file(filing, filing->last != filing->first ? filing->last : NULL);
    filing->is_filed = true;
}

static int read_tag(Filing *filing, int position, int end)
{
    Sema *sema = filing->sema;
    bool is_enum = kind_at(sema, position) == TOKEN_ENUM,
         is_scoped =
             is_enum && (kind_at(sema, position + 1) == TOKEN_CLASS || kind_at(sema, position + 1) == TOKEN_STRUCT);
    position = marks_read(sema, position + 1 + is_scoped, NULL);
    const Name *name = kind_at(sema, position) == TOKEN_IDENTIFIER ? sema->tokens[position++].spelling : NULL;
    TokenKind next = kind_at(sema, position);
    bool is_head = next == TOKEN_LEFT_BRACE || next == TOKEN_COLON || next == TOKEN_LESS || next == TOKEN_SCOPE ||
                   (next == TOKEN_IDENTIFIER &&
                    (kind_at(sema, position + 1) == TOKEN_LEFT_BRACE || kind_at(sema, position + 1) == TOKEN_COLON));
    if (is_head || next == TOKEN_SEMICOLON || filing->is_typedef)
        file(filing, name);
    while (is_head && position < end && kind_at(sema, position) != TOKEN_LEFT_BRACE)
        position = past(sema, position);
    if (!is_head || position >= end)
        return position;
    for (int i = position + 1; is_enum && !is_scoped && i < sema->tokens[position].partner;
         i = skim_initialiser(sema, i, end) + 1)
        file(filing, sema->tokens[i].spelling);
    return past(sema, position);
}

static int read_token(Filing *filing, int position, int end)
{
    Sema *sema = filing->sema;
    const Token *token = &sema->tokens[position];
    switch (token->kind) {
    case TOKEN_TYPEDEF: filing->is_typedef = true; break;
    case TOKEN_CLASS:
    case TOKEN_STRUCT:
    case TOKEN_UNION:
    case TOKEN_ENUM: return read_tag(filing, position, end);
    case TOKEN_DECLTYPE:
    case TOKEN_TYPEOF: return past(sema, position + 1);
    case TOKEN_LESS: return skim_angles(sema, position, token[-1].kind == TOKEN_TEMPLATE);
    case TOKEN_IDENTIFIER:
    case TOKEN_OPERATOR: {
        bool is_later_part =
            position && (token[-1].kind == TOKEN_SCOPE || token[-1].kind == TOKEN_TILDE) && filing->first;
        position++;
        const Name *name = token->kind == TOKEN_OPERATOR ? id_read_operator(sema, &position) : token->spelling;
        filing->first = is_later_part ? filing->first : name;
        filing->last = name ? name : filing->first;
        if (token->kind == TOKEN_OPERATOR)
            file_declarator(filing);
        return position;
    }
    case TOKEN_LEFT_PAREN:
        if (!filing->is_filed && (token[1].kind == TOKEN_STAR || token[1].kind == TOKEN_AMPERSAND ||
                                  kind_at(sema, past(sema, position)) == TOKEN_LEFT_PAREN)) {
            /* In `T a(&b)` the name came before, and in `T (&a)` it comes after. */
            file(filing, position && token[-1].kind == TOKEN_IDENTIFIER ? filing->last : NULL);
            return position + 1;
        }
        file_declarator(filing);
        break;
    case TOKEN_ASSIGN: file_declarator(filing); return skim_initialiser(sema, position, end);
    case TOKEN_COLON: return end;
    case TOKEN_COMMA:
        file_declarator(filing);
        filing->is_filed = false;
        filing->last = NULL;
        break;
    case TOKEN_RIGHT_PAREN:
    case TOKEN_LEFT_BRACKET:
    case TOKEN_LEFT_BRACE:
    case TOKEN_SEMICOLON: file_declarator(filing); break;
    default: break;
    }
    return past(sema, position);
}

int library_skim(Sema *sema, int position, int end)
{
    end = skim_declaration(sema, position, end);
    Filing filing = {.sema = sema,
                     .skimmed = ARENA_MAKE(sema->arena, Skimmed, .range = {position, end},
                                           .is_extern_c = sema->context.is_extern_c)};
    while ((position = marks_read(sema, position, NULL)) < end)
        position = read_token(&filing, position, end);
    return end;
}

/* Attributes, and the keywords that may stand wherever one does. The grammar never sees them: they wait as marks until
 * the declaration around them takes them. */
#include <string.h>

#include "parser/run.h"

static const char *const KEYWORDS[TOKEN_KIND_COUNT] = {
    [TOKEN_GLOBAL] = "global",
    [TOKEN_DEVICE] = "device",
    [TOKEN_HOST] = "host",
    [TOKEN_SHARED] = "shared",
    [TOKEN_CONSTANT] = "constant",
    [TOKEN_MANAGED] = "managed",
    [TOKEN_LAUNCH_BOUNDS] = "launch_bounds",
    [TOKEN_MAX_REGISTERS] = "maxnreg",
    [TOKEN_ALIGNAS] = "aligned",
};

static int add(Sema *sema, Marks *marks, const char *name, int position, bool takes_arguments)
{
    bool has_arguments = takes_arguments && kind_at(sema, position + 1) == TOKEN_LEFT_PAREN;
    if (marks)
        vector_push(sema->arena, marks,
                    (Mark){name, position, has_arguments ? inside(sema, position + 1) : (Range){0}});
    return has_arguments ? past(sema, position + 1) : position + 1;
}

static void add_list(Sema *sema, Marks *marks, Range list)
{
    for (int i = list.begin; marks && i < list.end;) {
        TokenKind kind = kind_at(sema, i);
        bool is_name = kind != TOKEN_COMMA && kind != TOKEN_SCOPE && kind_at(sema, i + 1) != TOKEN_SCOPE &&
                       sema->tokens[i].partner == i;
        i = is_name ? add(sema, marks, name_unwrapped(sema->compilation, sema->tokens[i].spelling), i, true)
                    : past(sema, i);
    }
}

static void place(Marks *marks, int first, int position)
{
    for (int i = first; marks && i < marks->count; i++)
        marks->items[i].position = position;
}

int marks_read(Sema *sema, int position, Marks *marks)
{
    for (int first = marks ? marks->count : 0;;) {
        const Token *token = &sema->tokens[position];
        if (KEYWORDS[token->kind]) {
            position = add(sema, marks, KEYWORDS[token->kind], position,
                           token->kind == TOKEN_ALIGNAS || token->kind >= TOKEN_LAUNCH_BOUNDS);
        } else if (token->kind == TOKEN_ATTRIBUTE && token[1].kind == TOKEN_LEFT_PAREN &&
                   token[2].kind == TOKEN_LEFT_PAREN) {
            add_list(sema, marks, inside(sema, position + 2));
            position = past(sema, position + 1);
        } else if (token->kind == TOKEN_LEFT_BRACKET && token[1].kind == TOKEN_LEFT_BRACKET) {
            add_list(sema, marks, inside(sema, position + 1));
            position = past(sema, position);
        } else if (token->kind == TOKEN_EXTENSION) {
            position++;
        } else {
            place(marks, first, position);
            return position;
        }
    }
}

static bool is_virtual_specifier(const Token *token)
{
    return token->kind == TOKEN_IDENTIFIER &&
           (strcmp(token->spelling->text, "override") == 0 || strcmp(token->spelling->text, "final") == 0);
}

int marks_read_trailing(Run *run, int position)
{
    Sema *sema = run->sema;
    const Token *token = &sema->tokens[position];
    if (position >= run->range.end)
        return position;
    if (token->kind == TOKEN_ELLIPSIS && CAN(G_ID))
        return add(sema, &run->marks, "...", position, false);
    if (token->kind == TOKEN_ASM && CAN(G_DECLARATOR_END))
        return add(sema, &run->marks, "asm", position, true);
    if ((token->kind == TOKEN_NOEXCEPT || token->kind == TOKEN_THROW) && CAN(G_RESULT)) {
        bool lists_types = token->kind == TOKEN_THROW && token[2].kind != TOKEN_RIGHT_PAREN;
        return add(sema, lists_types ? NULL : &run->marks, "noexcept", position, true);
    }
    bool specifies = is_virtual_specifier(token) && CAN(G_DECLARATOR_END);
    return specifies ? add(sema, &run->marks, token->spelling->text, position, false) : position;
}

/* Turns the preprocessor's tokens into the grammar's. It may ask the grammar whether a token would fit here, and that
 * stands in for nearly all the state that a C++ lexer would otherwise keep. */
#include "parser/run.h"

static const int PLAIN[TOKEN_KIND_COUNT] = {
    [TOKEN_LEFT_PAREN] = '(',
    [TOKEN_RIGHT_PAREN] = ')',
    [TOKEN_LEFT_BRACKET] = '[',
    [TOKEN_RIGHT_BRACKET] = ']',
    [TOKEN_LEFT_BRACE] = '{',
    [TOKEN_RIGHT_BRACE] = '}',
    [TOKEN_SEMICOLON] = ';',
    [TOKEN_COLON] = ':',
    [TOKEN_COMMA] = ',',
    [TOKEN_DOT] = '.',
    [TOKEN_QUESTION] = '?',
    [TOKEN_ASSIGN] = '=',
    [TOKEN_PLUS] = '+',
    [TOKEN_MINUS] = '-',
    [TOKEN_STAR] = '*',
    [TOKEN_CARET] = '^',
    [TOKEN_AMPERSAND] = '&',
    [TOKEN_BAR] = '|',
    [TOKEN_ELLIPSIS] = G_ELLIPSIS,
    [TOKEN_ARROW] = G_ARROW,
    [TOKEN_DOT_STAR] = G_THROUGH_POINTER,
    [TOKEN_ARROW_STAR] = G_THROUGH_POINTER,
    [TOKEN_SLASH] = G_DIVISION,
    [TOKEN_PERCENT] = G_DIVISION,
    [TOKEN_TILDE] = G_PREFIX,
    [TOKEN_BANG] = G_PREFIX,
    [TOKEN_INCREMENT] = G_STEP,
    [TOKEN_DECREMENT] = G_STEP,
    [TOKEN_LESS] = G_RELATION,
    [TOKEN_GREATER] = G_RELATION,
    [TOKEN_LESS_EQUAL] = G_RELATION,
    [TOKEN_GREATER_EQUAL] = G_RELATION,
    [TOKEN_EQUAL] = G_EQUALITY,
    [TOKEN_NOT_EQUAL] = G_EQUALITY,
    [TOKEN_SHIFT_LEFT] = G_SHIFT,
    [TOKEN_SHIFT_RIGHT] = G_SHIFT,
    [TOKEN_AND] = G_AND,
    [TOKEN_OR] = G_OR,
    [TOKEN_PLUS_ASSIGN] = G_UPDATE,
    [TOKEN_MINUS_ASSIGN] = G_UPDATE,
    [TOKEN_STAR_ASSIGN] = G_UPDATE,
    [TOKEN_SLASH_ASSIGN] = G_UPDATE,
    [TOKEN_PERCENT_ASSIGN] = G_UPDATE,
    [TOKEN_CARET_ASSIGN] = G_UPDATE,
    [TOKEN_AMPERSAND_ASSIGN] = G_UPDATE,
    [TOKEN_BAR_ASSIGN] = G_UPDATE,
    [TOKEN_SHIFT_LEFT_ASSIGN] = G_UPDATE,
    [TOKEN_SHIFT_RIGHT_ASSIGN] = G_UPDATE,
    [TOKEN_CONST] = G_QUALIFIER,
    [TOKEN_VOLATILE] = G_QUALIFIER,
    [TOKEN_RESTRICT] = G_QUALIFIER,
    [TOKEN_MUTABLE] = G_MUTABLE,
    [TOKEN_CONSTEXPR] = G_CONSTEXPR,
    [TOKEN_TYPEDEF] = G_MODIFIER,
    [TOKEN_STATIC] = G_MODIFIER,
    [TOKEN_EXTERN] = G_MODIFIER,
    [TOKEN_INLINE] = G_MODIFIER,
    [TOKEN_VIRTUAL] = G_MODIFIER,
    [TOKEN_EXPLICIT] = G_MODIFIER,
    [TOKEN_FRIEND] = G_MODIFIER,
    [TOKEN_REGISTER] = G_MODIFIER,
    [TOKEN_THREAD_LOCAL] = G_MODIFIER,
    [TOKEN_PUBLIC] = G_ACCESS,
    [TOKEN_PROTECTED] = G_ACCESS,
    [TOKEN_PRIVATE] = G_ACCESS,
    [TOKEN_IF] = G_IF,
    [TOKEN_ELSE] = G_ELSE,
    [TOKEN_SWITCH] = G_SWITCH,
    [TOKEN_CASE] = G_CASE,
    [TOKEN_DEFAULT] = G_DEFAULT,
    [TOKEN_BREAK] = G_BREAK,
    [TOKEN_CONTINUE] = G_CONTINUE,
    [TOKEN_RETURN] = G_RETURN,
    [TOKEN_GOTO] = G_GOTO,
    [TOKEN_FOR] = G_FOR,
    [TOKEN_WHILE] = G_WHILE,
    [TOKEN_DO] = G_DO,
    [TOKEN_USING] = G_USING,
    [TOKEN_NAMESPACE] = G_NAMESPACE,
    [TOKEN_STATIC_ASSERT] = G_STATIC_ASSERT,
    [TOKEN_SIZEOF] = G_SIZEOF,
    [TOKEN_ALIGNOF] = G_ALIGNOF,
    [TOKEN_THROW] = G_THROW,
    [TOKEN_THIS] = G_THIS,
    [TOKEN_VA_ARG] = G_VA_ARG,
    [TOKEN_VA_START] = G_VA_START,
    [TOKEN_OFFSETOF] = G_OFFSETOF,
};

bool feeder_is_modifier(TokenKind kind)
{
    return PLAIN[kind] == G_QUALIFIER || PLAIN[kind] == G_MODIFIER || PLAIN[kind] == G_CONSTEXPR ||
           PLAIN[kind] == G_MUTABLE;
}

static Fed up_to(int kind, int end)
{
    return (Fed){.kind = kind, .end = end};
}

static Fed abandon(Run *run, const char *message)
{
    report_error(run->sema, sema_location(run->sema, run->position), "%s", message);
    run->is_abandoned = true;
    return (Fed){0};
}

static Fed plain(Run *run)
{
    int end = run->position;
    TokenKind kind = id_read_punctuator(run->sema, &end);
    return (Fed){PLAIN[kind] ? PLAIN[kind] : G_GRAMMAR_UNDEF, end, {.symbol = kind}};
}

static bool closes_angles(const Run *run)
{
    const Token *token = &run->sema->tokens[run->position];
    if (!run->is_prefix || token->kind != TOKEN_GREATER || run->position < run->bracket_end)
        return false;
    if (run->goal == GOAL_ARGUMENTS)
        return token[1].kind == TOKEN_GREATER && token[2].kind == TOKEN_GREATER;
    return !(token[1].kind == TOKEN_ASSIGN && (token[1].flags & TOKEN_FLAG_GLUED));
}

static bool has_closing_angles(const Run *run)
{
    const Token *tokens = run->sema->tokens;
    for (int i = run->position; i + 2 < run->range.end && tokens[i].kind != TOKEN_SEMICOLON; i = past(run->sema, i))
        if (tokens[i].kind == TOKEN_GREATER && tokens[i + 1].kind == TOKEN_GREATER &&
            tokens[i + 2].kind == TOKEN_GREATER)
            return true;
    return false;
}

static Fed configuration(Run *run)
{
    if (!has_closing_angles(run))
        return abandon(run, "this '<<<' has no '>>>' to close it");
    Parsed parsed = parse_prefix(run->parser, GOAL_ARGUMENTS, (Range){run->position + 2, run->range.end});
    if (parsed.failed || kind_at(run->sema, parsed.end) != TOKEN_GREATER)
        run_expected(run, parsed.end, "'>>>'");
    return (Fed){G_CONFIGURATION, parsed.end + 3, {.exprs = parsed.exprs}};
}

static Fed named_cast(Run *run)
{
    TemplateArguments arguments = {0};
    int end = name_read_arguments(run, run->position + 1, &arguments);
    if (arguments.count != 1 ||
        !(arguments.items[0].type || (arguments.items[0].value && expr_is_unknown(arguments.items[0].value))))
        run_expected(run, run->position + 2, "a type");
    Type *type = arguments.count ? arguments.items[0].type : NULL;
    return (Fed){G_NAMED_CAST, end, {.type = type ? type : type_basic(run->sema, TYPE_UNKNOWN)}};
}

static Fed trailing_result(Run *run)
{
    Type *this_type = run->sema->context.this_type;
    prototype_begin_result(run->sema, run->prototype);
    Parsed parsed = parse_prefix(run->parser, GOAL_TYPE, (Range){run->position + 1, run->range.end});
    run->sema->context.this_type = this_type;
    run->is_abandoned |= parsed.failed;
    return (Fed){G_RESULT, parsed.end, {.type = parsed.type}};
}

static Fed bindings(Run *run)
{
    Sema *sema = run->sema;
    Declarator *declarator = declarator_create(sema, NULL);
    Range names = inside(sema, run->position);
    for (int i = names.begin; i <= names.end; i += 2) {
        if (kind_at(sema, i) != TOKEN_IDENTIFIER || (i + 1 < names.end && kind_at(sema, i + 1) != TOKEN_COMMA))
            run_expected(run, i, "names with commas between them");
        vector_push(sema->arena, &declarator->bindings, (Range){i, i + 1});
    }
    return (Fed){G_BINDINGS, names.end + 1, {.declarator = declarator}};
}

static Fed deletion(Run *run, int keyword)
{
    Sema *sema = run->sema;
    if (kind_at(sema, keyword + 1) == TOKEN_LEFT_BRACKET && kind_at(sema, keyword + 2) == TOKEN_RIGHT_BRACKET)
        return up_to(G_DELETE_ARRAY, keyword + 3);
    return up_to(kind_at(sema, keyword + 1) == TOKEN_SEMICOLON && CAN(G_DELETED) ? G_DELETED : G_DELETE, keyword + 1);
}

static Fed assembly(Run *run)
{
    int open = run->position + 1;
    while (feeder_is_modifier(kind_at(run->sema, open)) || kind_at(run->sema, open) == TOKEN_GOTO)
        open++;
    if (kind_at(run->sema, open) != TOKEN_LEFT_PAREN)
        run_expected(run, open, "'('");
    return up_to(G_ASSEMBLY, past(run->sema, open));
}

static Fed basic_type(Run *run)
{
    Sema *sema = run->sema;
    int position = run->position;
    if (kind_at(sema, position) == TOKEN_AUTO) {
        Id invented = {.position = position};
        if (run->goal == GOAL_LAMBDA || run->goal == GOAL_PARAMETER) {
            invented.name = lambda_parameter_name(sema, position);
            lookup_id(sema, &invented, WANT_ANYTHING);
        }
        run->follows_auto = true;
        if (invented.found.count)
            return (Fed){G_TYPE, position + 1, {.type = id_type(sema, &invented)}};
    }
    TokenKind next = kind_at(sema, position + 1);
    if ((next == TOKEN_LEFT_PAREN || next == TOKEN_LEFT_BRACE) && kind_at(sema, position) != TOKEN_AUTO &&
        CAN(G_CAST_TYPE)) {
        Fed fed = classify_type(run, NULL, position + 1);
        if (fed.kind == G_CAST_TYPE) {
            fed.value.type = specifiers_type(sema, specifiers_add(sema, specifiers_create(sema, position), position));
            return fed;
        }
    }
    return up_to(G_BASIC, position + 1);
}

static bool opens_parameters(Run *run)
{
    if (!CAN(G_PARAMETERS))
        return false;
    if (CAN('('))
        return shape_is_parameters(run, run->position);
    return !CAN(G_DECLARATOR_END) || scope_class(scope_declaring(run->scope)) ||
           shape_is_parameters(run, run->position);
}

/* For the punctuation that can follow a declarator. */
static Fed after_declarator(Run *run, TokenKind kind)
{
    Sema *sema = run->sema;
    int position = run->position;
    if (kind == TOKEN_LEFT_PAREN && opens_parameters(run))
        return up_to(G_PARAMETERS, position + 1);
    if (kind == TOKEN_COLON && CAN(G_RANGE_COLON))
        return up_to(G_RANGE_COLON, position + 1);
    if (CAN(G_DECLARATOR_END))
        return up_to(G_DECLARATOR_END, position);
    const Declared *declared = run->declared;
    bool starts_body = kind == TOKEN_LEFT_BRACE || kind == TOKEN_COLON || kind == TOKEN_TRY;
    if (starts_body && (run->goal == GOAL_LAMBDA || (declared && declarator_prototype(declared->declarator))) &&
        CAN(G_BODY))
        return up_to(G_BODY, skim_body(sema, position, run->range.end));
    if (kind == TOKEN_LEFT_BRACE && declared && declared->function && !CAN(G_BLOCK) && !CAN(G_PRIMARY) && CAN(';'))
        return abandon(run, "a function cannot be defined inside another");
    bool is_deferred = kind == TOKEN_ASSIGN ? !CAN('=') || (declared && declared->defers_initialiser)
                                            : (kind == TOKEN_LEFT_BRACE || kind == TOKEN_LEFT_PAREN) && declared &&
                                                  declared->defers_initialiser && CAN('{');
    if (is_deferred && CAN(G_DEFERRED))
        return up_to(G_DEFERRED, skim_initialiser(sema, position, run->range.end));
    if (kind == TOKEN_LEFT_BRACE && CAN(G_BLOCK))
        return up_to(G_BLOCK, past(sema, position));
    if (kind == TOKEN_TRY && kind_at(sema, position + 1) == TOKEN_LEFT_BRACE)
        return up_to(G_TRY_BLOCK, skim_body(sema, position, run->range.end));
    return plain(run);
}

static Fed read_token(Run *run)
{
    Sema *sema = run->sema;
    int position = run->position;
    TokenKind kind = kind_at(sema, position), next = kind_at(sema, position + 1);
    Fed fed;
    if (primary_read(run, &fed))
        return fed;
    if (kind == TOKEN_SCOPE && next == TOKEN_DELETE)
        return deletion(run, position + 1);
    if (name_starts_at(sema, position) || (kind == TOKEN_TEMPLATE && CAN(G_MEMBER)) ||
        (kind == TOKEN_TILDE && !CAN(G_PREFIX)))
        return classify_name(run);
    if (shape_is_basic_type(kind))
        return basic_type(run);
    switch (kind) {
    case TOKEN_LEFT_PAREN:
    case TOKEN_RIGHT_PAREN:
    case TOKEN_LEFT_BRACE:
    case TOKEN_COLON:
    case TOKEN_ASSIGN:
    case TOKEN_SEMICOLON:
    case TOKEN_COMMA:
    case TOKEN_TRY: return after_declarator(run, kind);
    case TOKEN_LEFT_BRACKET:
        if (kind_at(sema, past(sema, position)) == TOKEN_ASSIGN && CAN(G_INDEX_OPEN))
            return up_to(G_INDEX_OPEN, position + 1);
        return run->follows_auto && CAN(G_BINDINGS) && next == TOKEN_IDENTIFIER ? bindings(run) : plain(run);
    case TOKEN_ARROW: return CAN(G_RESULT) ? trailing_result(run) : plain(run);
    case TOKEN_SHIFT_LEFT: return next == TOKEN_LESS ? configuration(run) : plain(run);
    case TOKEN_CLASS:
    case TOKEN_STRUCT:
    case TOKEN_UNION:
    case TOKEN_ENUM: return CAN(G_TYPE) ? tag_read(run) : plain(run);
    case TOKEN_STATIC_CAST:
    case TOKEN_REINTERPRET_CAST:
    case TOKEN_CONST_CAST:
    case TOKEN_DYNAMIC_CAST: return named_cast(run);
    case TOKEN_DELETE: return deletion(run, position);
    case TOKEN_ASM: return assembly(run);
    case TOKEN_EXTERN: return up_to(G_MODIFIER, position + 1 + (next == TOKEN_STRING));
    case TOKEN_FRIEND: run->is_friend = true; return plain(run);
    case TOKEN_FOR:
    case TOKEN_WHILE:
    case TOKEN_DO:
        fed = (Fed){PLAIN[kind], position + 1, {.number = run->unroll}};
        run->unroll = UNROLL_UNSPECIFIED;
        return fed;
    default: return plain(run);
    }
}

/* Passes over what the grammar never sees. */
static void read_marks(Run *run)
{
    Sema *sema = run->sema;
    for (int start = -1; start != run->position && run->position < run->range.end;) {
        start = run->position;
        run->position = marks_read_trailing(run, marks_read(sema, start, &run->marks));
        if (kind_at(sema, run->position) == TOKEN_UNROLL) {
            run->unroll = statement_unroll_count(sema, inside(sema, run->position + 1));
            run->position = past(sema, run->position + 1);
        }
    }
}

static int lambda_end(Run *run)
{
    int position = run->position;
    while (position < run->range.end && kind_at(run->sema, position) != TOKEN_LEFT_BRACE &&
           kind_at(run->sema, position) != TOKEN_SEMICOLON && run->sema->tokens[position].partner >= position)
        position = past(run->sema, position);
    if (kind_at(run->sema, position) != TOKEN_LEFT_BRACE)
        run_expected(run, position, "the lambda's body");
    return past(run->sema, position);
}

Fed feeder_next(Run *run)
{
    Sema *sema = run->sema;
    Next next = run->next;
    run->next = NEXT_ANYTHING;
    sema->position = run->position;
    if (next == NEXT_LAMBDA_REST)
        return up_to(G_LAMBDA_REST, lambda_end(run));
    if (next == NEXT_SKIPPED)
        return up_to(G_SKIPPED, skim_statement(sema, run->position, run->range.end));
    if (next == NEXT_ELSE && (run->position >= run->range.end || kind_at(sema, run->position) != TOKEN_ELSE))
        return up_to(G_NO_ELSE, run->position);
    read_marks(run);
    /* A label may end its block. */
    if (run->position >= run->range.end && run->goal == GOAL_STATEMENT &&
        kind_at(sema, run->position - 1) == TOKEN_COLON && CAN(G_SKIPPED))
        return up_to(G_SKIPPED, run->position);
    if (run->position >= run->range.end || closes_angles(run))
        return up_to(G_END, run->position);
    return read_token(run);
}

/* The expressions of #if, by precedence climbing over 64-bit values. Macros expand as they are read, so `defined` also
 * works when it comes out of one. */
#include "lexer/literal.h"
#include "lexer/state.h"
#include "support/limits.h"

typedef struct {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct {
    Preprocessor *pp;
    Location location;
    Lexeme current;
    int depth;
    bool has_failed;
} Condition;

enum { LOWEST = 1, CONDITIONAL = 2 };

static const uint8_t precedences[UINT8_MAX + 1] = {
    [TOKEN_COMMA] = LOWEST,
    [TOKEN_QUESTION] = CONDITIONAL,
    [TOKEN_OR] = 3,
    [TOKEN_AND] = 4,
    [TOKEN_BAR] = 5,
    [TOKEN_CARET] = 6,
    [TOKEN_AMPERSAND] = 7,
    [TOKEN_EQUAL] = 8,
    [TOKEN_NOT_EQUAL] = 8,
    [TOKEN_LESS] = 9,
    [TOKEN_GREATER] = 9,
    [TOKEN_LESS_EQUAL] = 9,
    [TOKEN_GREATER_EQUAL] = 9,
    [TOKEN_SHIFT_LEFT] = 10,
    [TOKEN_SHIFT_RIGHT] = 10,
    [TOKEN_PLUS] = 11,
    [TOKEN_MINUS] = 11,
    [TOKEN_STAR] = 12,
    [TOKEN_SLASH] = 12,
    [TOKEN_PERCENT] = 12,
};

static Value truth(bool holds)
{
    return (Value){holds, false};
}

static Value fail(Condition *c, const char *message)
{
    if (!c->has_failed && !stray_report(c->pp, c->current))
        diagnose_error(c->pp->compilation, c->current.location ? c->current.location : c->location, "%s in #if",
                       message);
    c->has_failed = true;
    return truth(false);
}

static void advance(Condition *c)
{
    c->current = expand_next(c->pp);
    int keyword = c->current.spelling->keyword;
    if (c->current.kind == TOKEN_IDENTIFIER &&
        (precedences[keyword] || keyword == TOKEN_BANG || keyword == TOKEN_TILDE))
        c->current.kind = (uint8_t)keyword;
}

static Value read_defined(Condition *c)
{
    c->current = expand_next_raw(c->pp);
    bool in_parentheses = c->current.kind == TOKEN_LEFT_PAREN;
    if (in_parentheses)
        c->current = expand_next_raw(c->pp);
    if (c->current.kind != TOKEN_IDENTIFIER)
        return fail(c, "expected a macro's name after 'defined'");
    Value value = truth(macro_test(c->pp, c->current.spelling));
    if (in_parentheses && (c->current = expand_next_raw(c->pp)).kind != TOKEN_RIGHT_PAREN)
        return fail(c, "expected ')'");
    return value;
}

static Value read_has_include(Condition *c)
{
    Lexeme keyword = c->current;
    if ((c->current = expand_next_raw(c->pp)).kind != TOKEN_LEFT_PAREN)
        return fail(c, "expected '('");
    Lexemes operand = {0};
    for (int depth = 0;;) {
        c->current = expand_next_raw(c->pp);
        if (c->current.kind == TOKEN_END)
            return fail(c, "expected ')'");
        depth += (c->current.kind == TOKEN_LEFT_PAREN) - (c->current.kind == TOKEN_RIGHT_PAREN);
        if (depth < 0)
            break;
        vector_push(c->pp->arena, &operand, c->current);
    }
    bool is_next = keyword.spelling == c->pp->names.has_include_next;
    return truth(include_exists(c->pp, span_of(operand), keyword.location, is_next));
}

static Value read_identifier(Condition *c)
{
    const Name *name = c->current.spelling;
    if (name == c->pp->names.defined)
        return read_defined(c);
    if (name == c->pp->names.has_include || name == c->pp->names.has_include_next)
        return read_has_include(c);
    c->has_failed |= stray_report(c->pp, c->current);
    return truth(name->keyword == TOKEN_TRUE);
}

static Value read_literal(Condition *c)
{
    Token token = {.spelling = c->current.spelling, .location = c->current.location, .kind = c->current.kind};
    NumberLiteral number = {0};
    TextLiteral text = {0};
    if (token.kind == TOKEN_NUMBER ? !literal_number(c->pp->compilation, &token, &number)
                                   : !literal_text(c->pp->compilation, &token, 1, &text)) {
        c->has_failed = true;
        return truth(false);
    }
    if (number.is_floating || number.user_suffix || text.user_suffix)
        return fail(c, "expected an integer");
    if (token.kind == TOKEN_CHARACTER)
        return (Value){(uint64_t)literal_character_value(&text), false};
    return (Value){number.integer, number.is_unsigned || number.integer > INT64_MAX};
}

static Value read_binary(Condition *c, int precedence, bool is_live);

static Value read_unary(Condition *c, bool is_live)
{
    enum { ABOVE_BINARY = 13 };
    Value value;
    int kind = c->current.kind;
    switch (kind) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_TILDE:
    case TOKEN_BANG:
        advance(c);
        value = read_binary(c, ABOVE_BINARY, is_live);
        value.bits = kind == TOKEN_MINUS ? -value.bits : kind == TOKEN_TILDE ? ~value.bits : value.bits;
        return kind == TOKEN_BANG ? truth(!value.bits) : value;
    case TOKEN_LEFT_PAREN:
        advance(c);
        value = read_binary(c, LOWEST, is_live);
        if (c->current.kind != TOKEN_RIGHT_PAREN)
            return fail(c, "expected ')'");
        break;
    case TOKEN_IDENTIFIER: value = read_identifier(c); break;
    case TOKEN_NUMBER:
    case TOKEN_CHARACTER: value = read_literal(c); break;
    default: return fail(c, "expected a value");
    }
    advance(c);
    return value;
}

static Value shift(Value value, Value by, bool leftwards)
{
    if (!by.is_unsigned && (int64_t)by.bits < 0)
        return shift(value, (Value){-by.bits, true}, !leftwards);
    uint64_t fill = !leftwards && !value.is_unsigned && (int64_t)value.bits < 0 ? UINT64_MAX : 0;
    if (by.bits >= 64)
        value.bits = fill;
    else
        value.bits = leftwards ? value.bits << by.bits : ((value.bits ^ fill) >> by.bits) ^ fill;
    return value;
}

static uint64_t quotient(uint64_t a, uint64_t b, bool is_unsigned)
{
    if (b == 0)
        return 0;
    if (is_unsigned)
        return a / b;
    return (int64_t)b == -1 ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static Value apply(int kind, Value left, Value right)
{
    uint64_t a = left.bits, b = right.bits;
    bool is_unsigned = left.is_unsigned || right.is_unsigned, less = is_unsigned ? a < b : (int64_t)a < (int64_t)b;
    switch (kind) {
    case TOKEN_OR: return truth(a || b);
    case TOKEN_AND: return truth(a && b);
    case TOKEN_EQUAL: return truth(a == b);
    case TOKEN_NOT_EQUAL: return truth(a != b);
    case TOKEN_LESS: return truth(less);
    case TOKEN_GREATER: return truth(!less && a != b);
    case TOKEN_LESS_EQUAL: return truth(less || a == b);
    case TOKEN_GREATER_EQUAL: return truth(!less);
    case TOKEN_SHIFT_LEFT: return shift(left, right, true);
    case TOKEN_SHIFT_RIGHT: return shift(left, right, false);
    case TOKEN_BAR: return (Value){a | b, is_unsigned};
    case TOKEN_CARET: return (Value){a ^ b, is_unsigned};
    case TOKEN_AMPERSAND: return (Value){a & b, is_unsigned};
    case TOKEN_PLUS: return (Value){a + b, is_unsigned};
    case TOKEN_MINUS: return (Value){a - b, is_unsigned};
    case TOKEN_STAR: return (Value){a * b, is_unsigned};
    case TOKEN_SLASH: return (Value){quotient(a, b, is_unsigned), is_unsigned};
    case TOKEN_PERCENT: return (Value){a - quotient(a, b, is_unsigned) * b, is_unsigned};
    default: return right;
    }
}

static Value read_arms(Condition *c, bool holds, bool is_live)
{
    Value first = read_binary(c, LOWEST, is_live && holds);
    if (c->current.kind != TOKEN_COLON)
        return fail(c, "expected ':'");
    advance(c);
    Value second = read_binary(c, CONDITIONAL, is_live && !holds);
    return (Value){holds ? first.bits : second.bits, first.is_unsigned || second.is_unsigned};
}

/* An operand that short-circuiting skips is not live, and may divide by zero. */
static Value read_binary(Condition *c, int precedence, bool is_live)
{
    if (c->depth == LIMIT_NESTING)
        return fail(c, "the nesting passes the limit");
    c->depth++;
    Value left = read_unary(c, is_live);
    for (int kind; precedences[kind = c->current.kind] >= precedence && !c->has_failed;) {
        advance(c);
        if (kind == TOKEN_QUESTION) {
            left = read_arms(c, left.bits, is_live);
            continue;
        }
        bool is_skipped = (kind == TOKEN_AND && !left.bits) || (kind == TOKEN_OR && left.bits);
        Value right = read_binary(c, precedences[kind] + 1, is_live && !is_skipped);
        if ((kind == TOKEN_SLASH || kind == TOKEN_PERCENT) && !right.bits && is_live)
            fail(c, "division by zero");
        left = apply(kind, left, right);
    }
    c->depth--;
    return left;
}

bool condition_holds(Preprocessor *pp, Span line, Location location)
{
    Condition condition = {.pp = pp, .location = location};
    pp->in_condition = true;
    expand_push_fence(pp, line);
    advance(&condition);
    Value value = read_binary(&condition, LOWEST, true);
    if (condition.current.kind != TOKEN_END)
        fail(&condition, "expected an operator");
    expand_pop_fence(pp);
    pp->in_condition = false;
    return value.bits && !condition.has_failed;
}

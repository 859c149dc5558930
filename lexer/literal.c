/* The values of literals ([lex.literal]). */
#include "lexer/literal.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "support/unicode.h"

static int digit_value(char c)
{
    return isdigit((unsigned char)c) ? c - '0' : isxdigit((unsigned char)c) ? tolower(c) - 'a' + 10 : 16;
}

static const char *skip_digits(const char *c, int base)
{
    while (digit_value(*c) < base)
        c++;
    return c;
}

static const char *without_separators(Arena *arena, const Name *spelling)
{
    if (!strchr(spelling->text, '\''))
        return spelling->text;
    char *text = arena_allocate(arena, spelling->length + 1), *end = text;
    for (const char *c = spelling->text; *c; c++)
        if (*c != '\'')
            *end++ = *c;
    return text;
}

static bool reject(Compilation *compilation, const Token *token, const char *problem)
{
    diagnose_error(compilation, token->location, "%s in the number '%s'", problem, token->spelling->text);
    return false;
}

static bool read_user_suffix(Compilation *compilation, const Token *token, const char *suffix, NumberLiteral *number)
{
    static const char *const of_the_library[] = {"h", "min", "s", "ms", "us", "ns", "i", "if", "il"};
    bool is_known = suffix[0] == '_';
    for (int i = 0; i < ARRAY_COUNT(of_the_library); i++)
        is_known |= strcmp(suffix, of_the_library[i]) == 0;
    if (!is_known || strpbrk(suffix, ".+-"))
        return reject(compilation, token, arena_format(compilation->arena, "invalid suffix '%s'", suffix));
    number->user_suffix = suffix;
    return true;
}

static bool read_floating(Compilation *compilation, const Token *token, const char *text, NumberLiteral *number)
{
    char *suffix;
    number->floating = strtold(text, &suffix);
    if (!number->is_decimal && !memchr(text, 'p', suffix - text) && !memchr(text, 'P', suffix - text))
        return reject(compilation, token, "missing exponent");
    if (strcasecmp(suffix, "f") == 0) {
        number->is_float = true;
        number->floating = strtof(text, NULL);
    } else if (strcasecmp(suffix, "l") == 0) {
        number->longs = 1;
    } else if (!*suffix || strcasecmp(suffix, "d") == 0) {
        number->floating = strtod(text, NULL);
    } else if (!read_user_suffix(compilation, token, suffix, number)) {
        return false;
    }
    if (isinf(number->floating))
        diagnose_warning(compilation, token->location, "the number '%s' is too large for its type", text);
    return true;
}

static bool read_integer_suffix(const char *suffix, NumberLiteral *number)
{
    bool is_unsigned = tolower(*suffix) == 'u';
    suffix += is_unsigned;
    int longs = tolower(*suffix) == 'l' ? 1 + (suffix[1] == suffix[0]) : 0;
    suffix += longs;
    if (*suffix && (is_unsigned || strcasecmp(suffix, "u") != 0))
        return false;
    number->is_unsigned = is_unsigned || *suffix;
    number->longs = longs;
    return true;
}

bool literal_number(Compilation *compilation, const Token *token, NumberLiteral *number)
{
    const char *text = without_separators(compilation->arena, token->spelling);
    int base = text[0] != '0' ? 10 : tolower(text[1]) == 'x' ? 16 : tolower(text[1]) == 'b' ? 2 : 8;
    const char *digits = base == 16 || base == 2 ? text + 2 : text, *end = skip_digits(digits, base == 16 ? 16 : 10);
    *number = (NumberLiteral){.is_decimal = base == 10};
    if (base != 2 && (*end == '.' || tolower(*end) == (base == 16 ? 'p' : 'e'))) {
        *number = (NumberLiteral){.is_floating = true, .is_decimal = base != 16};
        return read_floating(compilation, token, text, number);
    }
    if (end == digits)
        return reject(compilation, token, "no digits");
    for (; digits < end; digits++) {
        if (digit_value(*digits) >= base)
            return reject(compilation, token, arena_format(compilation->arena, "invalid digit '%c'", *digits));
        if (__builtin_mul_overflow(number->integer, base, &number->integer) ||
            __builtin_add_overflow(number->integer, digit_value(*digits), &number->integer))
            return reject(compilation, token, "more than 64 bits");
    }
    return read_integer_suffix(end, number) || read_user_suffix(compilation, token, end, number);
}

typedef struct {
    Compilation *compilation;
    Location location;
    Encoding encoding;
    Text units;
} Decoder;

static size_t unit_size(Encoding encoding)
{
    return encoding == ENCODING_NARROW ? 1 : encoding == ENCODING_UTF16 ? 2 : 4;
}

static void add_unit(Decoder *decoder, uint32_t unit)
{
    uint8_t narrow = (uint8_t)unit;
    uint16_t half = (uint16_t)unit;
    size_t size = unit_size(decoder->encoding);
    text_add_bytes(&decoder->units, size == 1 ? (void *)&narrow : size == 2 ? (void *)&half : (void *)&unit, size);
}

static void add_character(Decoder *decoder, uint32_t code)
{
    if (decoder->encoding == ENCODING_NARROW) {
        unicode_add_utf8(&decoder->units, code);
    } else if (decoder->encoding == ENCODING_UTF16 && code > UINT16_MAX) {
        add_unit(decoder, UNICODE_HIGH_SURROGATE + ((code - 0x10000) >> 10));
        add_unit(decoder, UNICODE_LOW_SURROGATE + (code & 0x3FF));
    } else {
        add_unit(decoder, code);
    }
}

/* Narrow text keeps its bytes, whatever their encoding. */
static const char *decode_plain(Decoder *decoder, const char *c)
{
    uint32_t code = (unsigned char)*c;
    if (decoder->encoding == ENCODING_NARROW) {
        add_unit(decoder, code);
        return c + 1;
    }
    c += unicode_read_utf8(c, &code);
    add_character(decoder, code);
    return c;
}

static const char *read_digits(const char *c, int base, size_t most, uint64_t *value)
{
    for (*value = 0; most && digit_value(*c) < base; most--, c++)
        *value = *value > UINT32_MAX ? *value : *value * base + digit_value(*c);
    return c;
}

/* `c` follows the backslash. Returns NULL after an error. */
static const char *decode_escape(Decoder *decoder, const char *c)
{
    static const char letters[] = "abefnrtvE\\'\"?", meanings[] = "\a\b\033\f\n\r\t\v\033\\'\"?";
    const char *letter = strchr(letters, *c), *end;
    uint64_t value;
    if (letter) {
        add_unit(decoder, (uint32_t)meanings[letter - letters]);
        return c + 1;
    }
    if (*c == 'u' || *c == 'U') {
        size_t length = *c == 'u' ? 4 : 8;
        end = read_digits(c + 1, 16, length, &value);
        if (end != c + 1 + length || value > UNICODE_MAXIMUM || (value & ~0x7FFU) == UNICODE_HIGH_SURROGATE) {
            diagnose_error(decoder->compilation, decoder->location, "invalid universal character name");
            return NULL;
        }
        add_character(decoder, (uint32_t)value);
        return end;
    }
    if (*c != 'x' && digit_value(*c) >= 8) {
        diagnose_warning(decoder->compilation, decoder->location, "unknown escape sequence '\\%c'", *c);
        return decode_plain(decoder, c);
    }
    end = *c == 'x' ? read_digits(c + 1, 16, SIZE_MAX, &value) : read_digits(c, 8, 3, &value);
    if (*c == 'x' && end == c + 1) {
        diagnose_error(decoder->compilation, decoder->location, "'\\x' needs hexadecimal digits");
        return NULL;
    }
    if (value >> 8 * unit_size(decoder->encoding))
        diagnose_warning(decoder->compilation, decoder->location, "the escape sequence is out of range");
    add_unit(decoder, (uint32_t)value);
    return end;
}

static bool decode(Decoder *decoder, const Token *token, TextLiteral *text)
{
    const char *spelling = token->spelling->text, *open = strpbrk(spelling, "\"'"), *close = strrchr(spelling, *open);
    const char *c = open + 1;
    if (close[1])
        text->user_suffix = close + 1;
    bool is_raw = open > spelling && open[-1] == 'R';
    if (is_raw) {
        c = strchr(open, '(') + 1;
        close -= c - open - 1;
    }
    decoder->location = token->location;
    while (c && c < close)
        c = *c == '\\' && !is_raw ? decode_escape(decoder, c + 1) : decode_plain(decoder, c);
    return c;
}

static Encoding encoding_of(const char *spelling)
{
    switch (spelling[0]) {
    case 'L': return ENCODING_WIDE;
    case 'U': return ENCODING_UTF32;
    case 'u': return spelling[1] == '8' ? ENCODING_NARROW : ENCODING_UTF16;
    default: return ENCODING_NARROW;
    }
}

bool literal_text(Compilation *compilation, const Token *tokens, int count, TextLiteral *text)
{
    Decoder decoder = {.compilation = compilation, .units.arena = compilation->arena};
    *text = (TextLiteral){0};
    for (int i = 0; i < count; i++) {
        Encoding encoding = encoding_of(tokens[i].spelling->text);
        if (encoding != ENCODING_NARROW && decoder.encoding != ENCODING_NARROW && encoding != decoder.encoding) {
            diagnose_error(compilation, tokens[i].location, "string literals of different encodings cannot be joined");
            return false;
        }
        if (encoding != ENCODING_NARROW)
            decoder.encoding = encoding;
    }
    for (int i = 0; i < count; i++)
        if (!decode(&decoder, &tokens[i], text))
            return false;
    text->encoding = decoder.encoding;
    text->units = decoder.units.length / unit_size(decoder.encoding);
    add_unit(&decoder, 0);
    text->bytes = decoder.units.bytes;
    if (tokens->kind == TOKEN_CHARACTER && !text->units) {
        diagnose_error(compilation, tokens->location, "empty character literal");
        return false;
    }
    return true;
}

int64_t literal_character_value(const TextLiteral *text)
{
    switch (text->encoding) {
    case ENCODING_UTF16: return *(const uint16_t *)text->bytes;
    case ENCODING_UTF32: return *(const uint32_t *)text->bytes;
    case ENCODING_WIDE: return *(const int32_t *)text->bytes;
    case ENCODING_NARROW: break;
    }
    uint32_t value = 0;
    for (size_t i = 0; i < text->units; i++)
        value = value << 8 | (unsigned char)text->bytes[i];
    return text->units == 1 ? (int8_t)value : (int32_t)value;
}

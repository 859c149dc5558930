/* The scanner reads a whole file in one call. It reports nothing, since the text may lie in a skipped group. */
%top{
#include "lexer/scanner.h"
#include "support/limits.h"
#include "support/unicode.h"
}

%option reentrant full 8bit never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option prefix="scanner_" outfile="lex.yy.c" extra-type="struct Scan *"

%{
typedef struct Scan {
    Compilation *compilation;
    const File *file;
    Location blame;
    Lexemes lexemes;
    uint8_t flags; /* for the next lexeme */
    const char *raw_start, *delimiter;
    size_t delimiter_length;
} Scan;

static Lexeme *add_spelled(Scan *scan, const char *start, Name *spelling, int kind)
{
    if (scan->lexemes.count >= LIMIT_TOKENS)
        diagnose_fatal(scan->compilation, scan->blame, "the source passes the limit of %d tokens", LIMIT_TOKENS);
    vector_push_unshared(scan->compilation->arena, &scan->lexemes,
                         (Lexeme){spelling, (Location)(start - scan->file->spliced), (uint8_t)kind, scan->flags, 0});
    scan->flags = 0;
    return &vector_last(scan->lexemes);
}

static Lexeme *add(Scan *scan, const char *start, size_t length, int kind)
{
    return add_spelled(scan, start, name_intern(scan->compilation, start, length), kind);
}

static void add_punctuator(Scan *scan, const char *start, size_t length)
{
    Name *spelling = name_intern(scan->compilation, start, length);
    add_spelled(scan, start, spelling, spelling->keyword);
}

/* A universal character name means the same as the character itself. */
static void add_extended_identifier(Scan *scan, const char *start)
{
    Text text = {.arena = scan->compilation->arena};
    for (const char *c = start; *c;) {
        if (*c == '\\') {
            char digits[9] = "";
            size_t count = c[1] == 'u' ? 4 : 8;
            unsigned long code = strtoul(memcpy(digits, c + 2, count), NULL, 16);
            unicode_add_utf8(&text, code >= 0xA0 && code <= UNICODE_MAXIMUM ? (uint32_t)code : UNICODE_REPLACEMENT);
            c += 2 + count;
        } else {
            text_add_bytes(&text, c++, 1);
        }
    }
    scan->flags |= LEXEME_BEYOND_ASCII;
    add_spelled(scan, start, name_of(scan->compilation, text.bytes), TOKEN_IDENTIFIER);
}

/* As in gcc, what follows the quote is a token of its own unless it can be a literal's suffix: "%"PRId64. */
static int length_with_suffix(const char *text, int length, char quote)
{
    const char *suffix = strrchr(text, quote) + 1;
    bool is_suffix = (suffix[0] == '_' && suffix[1] != '_') || strcmp(suffix, "s") == 0 || strcmp(suffix, "sv") == 0;
    return is_suffix ? length : (int)(suffix - text);
}

static void open_raw_string(Scan *scan, const char *text, size_t length)
{
    scan->raw_start = text;
    scan->delimiter = strchr(text, '"') + 1;
    scan->delimiter_length = (size_t)(text + length - 1 - scan->delimiter);
}

static bool closes_raw_string(const Scan *scan, const char *text)
{
    return strncmp(text + 1, scan->delimiter, scan->delimiter_length) == 0 && text[1 + scan->delimiter_length] == '"';
}

/* Continued lines stay as they were written. */
static void add_raw_string(Scan *scan, const char *end)
{
    const File *file = scan->file;
    uint32_t first = file_written_offset(file, (uint32_t)(scan->raw_start - file->spliced));
    uint32_t last = file_written_offset(file, (uint32_t)(end - 1 - file->spliced));
    add_spelled(scan, scan->raw_start, name_intern(scan->compilation, file->written + first, last + 1 - first),
                TOKEN_STRING);
}
%}

%x RAW

HEX        [0-9A-Fa-f]
LETTER     [A-Za-z_$]
WORD       {LETTER}({LETTER}|[0-9])*
EXTENDED   [\x80-\xFF]|\\u{HEX}{4}|\\U{HEX}{8}
PREFIX     (u8|[uUL])?
DELIMITER  [^ ()\\\t\n"]*
STRING     {PREFIX}\"([^"\\\n]|\\.)*
CHARACTER  {PREFIX}'([^'\\\n]|\\.)*
OPERATOR   [-+*/%^&|=!<>]=?|("<<"|">>")=?|"++"|"--"|"&&"|"||"|"->"\*?|".*"|"..."|"::"|"##"
DIGRAPH    "<:"|":>"|"<%"|"%>"|"%:"|"%:%:"

%%

[ \t\f\v\x1A]+                       |
"//".*                               |
"/*"([^*]|\*+[^*/])*\*+"/"           yyextra->flags |= LEXEME_AFTER_SPACE;
\n[ \t\n]*                           yyextra->flags |= LEXEME_AFTER_SPACE | LEXEME_STARTS_LINE;
"/*"([^*]|\*+[^*/])*\**              add(yyextra, yytext, 2, LEXEME_STRAY);

{WORD}                               add(yyextra, yytext, yyleng, TOKEN_IDENTIFIER);
({LETTER}|{EXTENDED})({LETTER}|{EXTENDED}|[0-9])*  add_extended_identifier(yyextra, yytext);
\.?[0-9]([0-9A-Za-z_.]|[eEpP][-+]|'[0-9A-Za-z_])*  add(yyextra, yytext, yyleng, TOKEN_NUMBER);

{STRING}\"{WORD}? {
    int length = length_with_suffix(yytext, yyleng, '"');
    yyless(length);
    add(yyextra, yytext, yyleng, TOKEN_STRING);
}
{CHARACTER}'{WORD}? {
    int length = length_with_suffix(yytext, yyleng, '\'');
    yyless(length);
    add(yyextra, yytext, yyleng, TOKEN_CHARACTER);
}
{STRING}|{CHARACTER}                 add(yyextra, yytext, yyleng, LEXEME_STRAY);

{PREFIX}R\"{DELIMITER}\(             open_raw_string(yyextra, yytext, yyleng); BEGIN(RAW);
<RAW>\){DELIMITER}\"{WORD}? {
    int length = closes_raw_string(yyextra, yytext) ? length_with_suffix(yytext, yyleng, '"') : 1;
    yyless(length);
    if (length > 1) {
        add_raw_string(yyextra, yytext + length);
        BEGIN(INITIAL);
    }
}
<RAW>[^)]+|\)                        ;
<RAW><<EOF>> {
    add(yyextra, yyextra->raw_start, (size_t)(yyextra->delimiter - yyextra->raw_start), LEXEME_STRAY);
    return 0;
}

"<::"[^:>]                           yyless(1); add_punctuator(yyextra, yytext, 1);
[][(){};:,.?~#]|{OPERATOR}|{DIGRAPH} add_punctuator(yyextra, yytext, yyleng);
.                                    add(yyextra, yytext, 1, LEXEME_STRAY);

%%

void *yyalloc(yy_size_t size, yyscan_t scanner)
{
    return arena_allocate(yyget_extra(scanner)->compilation->arena, size);
}

/* Only a stack of several buffers would grow. */
void *yyrealloc(void *memory, yy_size_t size, yyscan_t scanner)
{
    (void)memory, (void)size, (void)scanner;
    abort();
}

void yyfree(void *memory, yyscan_t scanner)
{
    (void)memory, (void)scanner;
}

Lexemes scan_file(Compilation *compilation, File *file, Location blame)
{
    enum { TYPICAL_TOKEN_BYTES = 3 };
    Scan scan = {.compilation = compilation, .file = file, .blame = blame, .flags = LEXEME_STARTS_LINE};
    scan.lexemes.capacity = (int)(file->spliced_length / TYPICAL_TOKEN_BYTES) + 2;
    if (scan.lexemes.capacity > LIMIT_TOKENS)
        scan.lexemes.capacity = LIMIT_TOKENS;
    scan.lexemes.items = ARENA_ARRAY(compilation->arena, Lexeme, scan.lexemes.capacity);
    yyscan_t scanner;
    yylex_init_extra(&scan, &scanner);
    yy_scan_buffer(file->spliced, file->spliced_length + 2, scanner);
    yylex(scanner);
    scan.flags |= LEXEME_STARTS_LINE;
    add(&scan, file->spliced + file->spliced_length, 0, TOKEN_END);
    return scan.lexemes;
}

/* The preprocessor and the literals, through their public functions. */
#include <stdlib.h>
#include <string.h>

#include "lexer/literal.h"
#include "lexer/preprocessor.h"
#include "support/text.h"
#include "tests/unit/unit.h"

typedef struct {
    Compilation *compilation;
    const char *source;
    PreprocessOptions options;
    Preprocessed result;
    char *messages;
} Run;

static void work(Compilation *compilation, void *context)
{
    Run *run = context;
    File *file = file_from_bytes(compilation->arena, run->source, strlen(run->source));
    run->result = preprocess(compilation, &run->options, file, "t.cu");
}

static Run start(const char *source, PreprocessOptions options)
{
    Run run = {.compilation = compilation_create(), .source = source, .options = options};
    size_t length;
    FILE *stream = open_memstream(&run.messages, &length);
    run.compilation->diagnostics->style.stream = stream;
    compilation_protect(run.compilation, work, &run);
    fclose(stream);
    run.compilation->diagnostics->style.stream = stderr;
    return run;
}

static void finish(Run run)
{
    free(run.messages);
    compilation_destroy(run.compilation);
}

static void expect_tokens(const char *source, PreprocessOptions options, const char *expected)
{
    Run run = start(source, options);
    Text text = {.arena = run.compilation->arena};
    vector_each (token, run.result.tokens)
        text_format(&text, "%s%s", text.length && !(token->flags & TOKEN_FLAG_GLUED) ? " " : "", token->spelling->text);
    ck_assert_str_eq(run.messages, "");
    ck_assert_str_eq(text_string(&text), expected);
    finish(run);
}

START_TEST(expands_as_the_standard_says)
{
    static const char *const cases[][2] = {
        {"#define A A + B\n#define B A\nA B", "A + A A + B"},
        {"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"},
        {"#define I(x) x\n#define L I(L\nL)", "L"},
        {"#define F(x) [x]\nF F\n(1)", "F [ 1 ]"},
        {"#define S(x) #x\nS( a  + \"b\\n\" '\"'/**/c\nd) S()", "\"a + \\\"b\\\\n\\\" '\\\"' c d\" \"\""},
        {"#define C(a, b, c) a##b##c\nC(1,,3) C(,,) C(<,<,=) C(x y,,z) C(L,\"s\",)", "13 <<= x yz L\"s\""},
        {"#define N 4\n#define C(a) a##N a\nC(N)", "NN 4"},
        {"#define P(f, ...) p(f, ##__VA_ARGS__)\nP(1) P(1, 2, 3)", "p ( 1 ) p ( 1 , 2 , 3 )"},
        {"#define E\n#define O(a, r...) a __VA_OPT__((r))\nO(1) O(2, E) O(3, 4)", "1 2 3 ( 4 )"},
        {"#define H # ## #\n#define S(x) #x\n#define T(x) S(x)\nT(a H b)", "\"a ## b\""},
        {"#define I(x) x\nI(1\n#if 0\n2\n#else\n3\n#endif\n)", "1 3"},
        {"#define L __LINE__\n\nL __COUNTER__ __COUNTER__\n#line 70 \"z\"\n__LINE__ __FILE__", "3 0 1 70 \"z\""},
        {"#define N 8\n#pragma unroll N\n_Pragma(\"unroll\")\n#pragma omp x",
         "#pragma unroll ( 8 ) #pragma unroll ( )"},
        {"#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA", "A 1"},
        {"#define D \"d\"\n\"%\"D \"a\"_b 1'000 a<::b> x>>=1", "\"%\" \"d\" \"a\"_b 1'000 a < :: b > x >>= 1"},
        {"R\"x(a)\"\\\n)x\" a\\\r\nb \\u00e9", "R\"x(a)\"\\\n)x\" ab \xC3\xA9"},
        {"#!/usr/bin/simtcc -run\n#if 0\ndon't\n#if 1\n#else\n#endif\n#elif 1\na\n#elif 1/0\n#endif", "a"},
    };
    for (int i = 0; i < ARRAY_COUNT(cases); i++)
        expect_tokens(cases[i][0], (PreprocessOptions){0}, cases[i][1]);
}

START_TEST(evaluates_conditions)
{
    static const char *const truths[] = {
        "1 + 2 * 3 == 7",           "-1 > 0u && -1 < 0",
        "true and not false",       "0 ? 1/0 : 1 || 1%0",
        "-7 / 2 == -3 && -7 % 2",   "-8 >> 1 == -4 && 1 << 63",
        "'a' == 97 && '\\xff' < 0", "defined __FILE__ && !defined(x) && !x",
        "(1 ? -1 : 0u) > 0",        "!__has_include(<absent/x.h>)",
    };
    for (int i = 0; i < ARRAY_COUNT(truths); i++) {
        char source[128];
        snprintf(source, sizeof source, "#if %s\nyes\n#endif", truths[i]);
        expect_tokens(source, (PreprocessOptions){0}, "yes");
    }
}

START_TEST(reports_at_the_right_place)
{
    static const char *const cases[][2] = {
        {"{\nx = (1 + 2;\ny;\n}", "t.cu:2:11: error: expected ')' before ';'"},
        {"f() {\nif (x {\ny;\n}\n}", "t.cu:2:7: error: expected ')' before '{'"},
        {"f() {\n  if (x) {\n    y;\n}\n", "t.cu:2:10: note: to match this '{'"},
        {"{ f(x)); }", "t.cu:1:7: error: unexpected ')'"},
        {"p(\xE2\x80\x9Chi\xE2\x80\x9D);", "t.cu:1:3: error: stray curly quote (U+201C)"},
        {"int\xC2\xA0x;", "t.cu:1:4: error: stray no-break space"},
        {"a /* b\nc", "    1 | a /* b\n"},
        {"R\"(a", "unterminated raw string"},
        {"f(\"a);", "t.cu:1:3: error: missing terminating \" character"},
        {"#if 1\n", "t.cu:1:2: error: this #if has no #endif"},
        {"#if 1 +\n#endif", "expected a value in #if"},
        {"#define F(a) a\nF(1, 2)", "t.cu:2:1: error: macro 'F' takes 1 argument, but got 2"},
        {"#define F(a) a##+\nF(x)", "pasting 'x' and '+'"},
        {"#define A 1\n#define A 2", "t.cu:2:9: warning: macro 'A' is redefined"},
        {"#include \"absent.h\"", "t.cu:1:10: error: absent.h: no such header"},
        {"#define D(x) x x x x x x x x\nD(D(D(D(D(D(D(D(D(1)))))))))", "macro expansion passes the limit"},
    };
    for (int i = 0; i < ARRAY_COUNT(cases); i++) {
        Run run = start(cases[i][0], (PreprocessOptions){0});
        ck_assert_msg(strstr(run.messages, cases[i][1]), "wanted %s, got %s", cases[i][1], run.messages);
        finish(run);
    }
}

START_TEST(notes_what_later_stages_need)
{
    Run run = start("#include <thrust/sort.h>\n#pragma pack(push, 2)\n(and[])\n#pragma pack(pop)\nint",
                    (PreprocessOptions){0});
    const Token *tokens = run.result.tokens.items;
    ck_assert(tokens[0].partner == 4 && tokens[4].partner == 0 && tokens[1].partner == 1 && tokens[2].partner == 3);
    ck_assert(tokens[1].kind == TOKEN_AND && tokens[5].kind == TOKEN_INT && tokens[6].kind == TOKEN_END);
    ck_assert(tokens[0].packing == 2 && tokens[5].packing == 0);
    ck_assert(run.result.lacking.count == 1 && !run.result.tests_side);
    finish(run);
    run = start("#if __CUDA_ARCH__ > 700\n#endif", (PreprocessOptions){0});
    ck_assert(run.result.tests_side);
    finish(run);
}

START_TEST(prints_text)
{
    Run run = start("#define M -\n#define N 2\n\n  a = -M N;\n#pragma unroll N\nk<<<1, 1>>>(x)",
                    (PreprocessOptions){.product = PREPROCESS_TO_TEXT});
    ck_assert_str_eq(run.result.text, "# 4 \"t.cu\"\n  a = - - 2;\n#pragma unroll 2\nk<<<1, 1>>>(x)\n");
    finish(run);
}

START_TEST(reads_literals)
{
    Run run = start("0x1'Fllu 017 1e-1f 0x1.8p1 10ms '\\377' \"a\\x41\\u00e9\" R\"-(\\n)-\" u\"\xF0\x9F\x98\x80\"",
                    (PreprocessOptions){0});
    const Token *t = run.result.tokens.items;
    NumberLiteral n;
    TextLiteral text;
    ck_assert(literal_number(run.compilation, t, &n) && n.integer == 31 && n.longs == 2 && n.is_unsigned);
    ck_assert(literal_number(run.compilation, t + 1, &n) && n.integer == 15 && !n.is_decimal);
    ck_assert(literal_number(run.compilation, t + 2, &n) && n.floating == 0.1F && n.is_float);
    ck_assert(literal_number(run.compilation, t + 3, &n) && n.floating == 3);
    ck_assert(literal_number(run.compilation, t + 4, &n) && strcmp(n.user_suffix, "ms") == 0);
    ck_assert(literal_text(run.compilation, t + 5, 1, &text) && literal_character_value(&text) == -1);
    ck_assert(literal_text(run.compilation, t + 6, 2, &text) && strcmp(text.bytes, "aA\xC3\xA9\\n") == 0);
    ck_assert(literal_text(run.compilation, t + 8, 1, &text) && text.units == 2 && text.encoding == ENCODING_UTF16);
    finish(run);
}

UNIT_MAIN(expands_as_the_standard_says, evaluates_conditions, reports_at_the_right_place, notes_what_later_stages_need,
          prints_text, reads_literals)

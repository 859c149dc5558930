/* Changing bytes nearly always ends in a syntax error. Most mutations here exchange parts of a program for others of
 * their kind instead, so that the result gets as far as sema and the passes. */
#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t capacity);

typedef struct {
    char *bytes;
    size_t length, capacity;
    unsigned seed;
} Input;

typedef struct {
    size_t start, end;
} Range;

/* These find a part at or after `at`, or else return an empty range. */
typedef Range Finder(const Input *input, size_t at);

static bool is_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static Range find_word(const Input *input, size_t at)
{
    while (at < input->length && !is_word(input->bytes[at]))
        at++;
    Range word = {at, at};
    while (word.start > 0 && is_word(input->bytes[word.start - 1]))
        word.start--;
    while (word.end < input->length && is_word(input->bytes[word.end]))
        word.end++;
    return word;
}

static Range find_line(const Input *input, size_t at)
{
    Range line = {at, at};
    while (line.start > 0 && input->bytes[line.start - 1] != '\n')
        line.start--;
    while (line.end < input->length && input->bytes[line.end++] != '\n')
        continue;
    return line;
}

/* An argument, a subscript, an initialiser or the like: up to a comma, a semicolon or a bracket that closes. */
static Range find_operand(const Input *input, size_t at)
{
    while (at < input->length && !strchr("([{,=;", input->bytes[at++]))
        continue;
    Range operand = {at, at};
    for (int depth = 0; operand.end < input->length; operand.end++) {
        char c = input->bytes[operand.end];
        depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
        if (depth < 0 || (depth == 0 && (c == ',' || c == ';')))
            break;
    }
    return operand;
}

static size_t below(Input *input, size_t limit)
{
    return (size_t)rand_r(&input->seed) % limit;
}

static void replace(Input *input, Range old, const char *text, size_t length)
{
    size_t total = input->length - (old.end - old.start) + length;
    if (total > input->capacity)
        return;
    char *copy = strndup(text, length);
    if (copy && strlen(copy) == length) {
        memmove(input->bytes + old.start + length, input->bytes + old.end, input->length - old.end);
        memcpy(input->bytes + old.start, copy, length);
        input->length = total;
    }
    free(copy);
}

static void add_word(Input *input, Range old)
{
    static const char *const words[] = {"0",
                                        "-1",
                                        "1.5",
                                        "2147483648",
                                        "nullptr",
                                        "\"\"",
                                        "{}",
                                        "()",
                                        "[]",
                                        "[0]",
                                        "*",
                                        "&",
                                        "&&",
                                        "...",
                                        "::",
                                        "this",
                                        "void",
                                        "bool",
                                        "char",
                                        "double",
                                        "auto",
                                        "auto &&",
                                        "const ",
                                        "static ",
                                        "extern ",
                                        "volatile ",
                                        "constexpr ",
                                        "virtual ",
                                        "union",
                                        "template <class T> ",
                                        "template <> ",
                                        "decltype(auto)",
                                        "sizeof ",
                                        "new ",
                                        "[&] {}",
                                        "__global__ ",
                                        "__device__ ",
                                        "__shared__ ",
                                        "__constant__ ",
                                        "threadIdx.x",
                                        "__syncthreads();",
                                        "return;"};
    const char *word = words[below(input, sizeof words / sizeof *words)];
    replace(input, old, word, strlen(word));
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t capacity, unsigned seed)
{
    static Finder *const finders[] = {find_word, find_word, find_line, find_operand};
    Input input = {(char *)bytes, length, capacity, seed};
    if (!length || below(&input, 4) == 0)
        return LLVMFuzzerMutate(bytes, length, capacity);
    Finder *find = finders[below(&input, sizeof finders / sizeof *finders)];
    Range old = find(&input, below(&input, length)), other = find(&input, below(&input, length));
    if (below(&input, 4) == 0)
        old.end = old.start;
    switch (below(&input, 6)) {
    case 0: replace(&input, old, "", 0); break;
    case 1: add_word(&input, old); break;
    default: replace(&input, old, input.bytes + other.start, other.end - other.start);
    }
    return input.length;
}

/* The arena, the containers, names and source text. */
#include <stdlib.h>
#include <string.h>

#include "support/compilation.h"
#include "support/file.h"
#include "support/text.h"
#include "tests/unit/unit.h"

START_TEST(map_finds_what_was_put)
{
    static char keys[5000];
    Compilation *compilation = compilation_create();
    Map map = {0};
    ck_assert_ptr_null(map_get(&map, keys));
    for (int round = 0; round < 2; round++)
        for (int i = 0; i < ARRAY_COUNT(keys); i += 2)
            map_put(compilation->arena, &map, &keys[i], &keys[i + round]);
    ck_assert_int_eq(map.count, ARRAY_COUNT(keys) / 2);
    for (int i = 0; i < ARRAY_COUNT(keys); i++)
        ck_assert_ptr_eq(map_get(&map, &keys[i]), i % 2 ? NULL : &keys[i + 1]);
    compilation_destroy(compilation);
}

START_TEST(vector_grows_and_searches)
{
    Compilation *compilation = compilation_create();
    VECTOR(int) numbers = {0};
    ck_assert_int_eq(vector_last_at_most(numbers, , 5), -1);
    for (int i = 0; i < 100000; i++)
        vector_push(compilation->arena, &numbers, 3 * i);
    for (int key = -1; key < 300000; key += 997)
        ck_assert_int_eq(vector_last_at_most(numbers, , key), key < 0 ? -1 : key / 3);
    compilation_destroy(compilation);
}

START_TEST(names_stay_unique_as_the_table_grows)
{
    Compilation *compilation = compilation_create();
    const Name *first = name_of(compilation, "name0");
    for (int i = 1; i < 20000; i++)
        if (name_of(compilation, arena_format(compilation->arena, "name%d", i)) == first)
            ck_abort();
    ck_assert_ptr_eq(name_intern(compilation, "name0123", 5), first);
    compilation_destroy(compilation);
}

START_TEST(text_formats_and_quotes)
{
    Compilation *compilation = compilation_create();
    Text text = {.arena = compilation->arena};
    ck_assert_str_eq(text_string(&text), "");
    text_format(&text, "%1000d", 7);
    text_add_quoted(&text, "a\"\\\n\xC3\xA9");
    ck_assert_str_eq(text_string(&text) + 999, "7\"a\\\"\\\\\\012\xC3\xA9\"");
    compilation_destroy(compilation);
}

START_TEST(continued_lines_keep_their_positions)
{
    static const char saved[] = "\xEF\xBB\xBFone \\\r\n  two\r\nthree";
    Compilation *compilation = compilation_create();
    File *file = file_from_bytes(compilation->arena, saved, sizeof saved - 1);
    ck_assert_str_eq(file->spliced, "one   two\nthree");
    FileLine line = file_line(compilation->arena, file, 6);
    ck_assert(line.number == 2 && line.column == 3);
    ck_assert_int_eq(file_line(compilation->arena, file, 10).number, 3);
    compilation_destroy(compilation);
}

START_TEST(utf16_is_decoded)
{
    Compilation *compilation = compilation_create();
    ck_assert_str_eq(file_from_bytes(compilation->arena, "\xFF\xFEx\0\xE9\0\x3D\xD8\x00\xDE", 10)->spliced,
                     "x\xC3\xA9\xF0\x9F\x98\x80");
    ck_assert_str_eq(file_from_bytes(compilation->arena, "\0i\0n\0t", 6)->spliced, "int");
    compilation_destroy(compilation);
}

static void allocate_too_much(Compilation *compilation, void *context)
{
    arena_allocate(compilation->arena, (size_t)-1);
    *(bool *)context = true;
}

START_TEST(exhaustion_unwinds)
{
    Compilation *compilation = compilation_create();
    char *message = NULL;
    size_t length = 0;
    bool returned = false;
    compilation->diagnostics->style.stream = open_memstream(&message, &length);
    ck_assert(!compilation_protect(compilation, allocate_too_much, &returned) && !returned);
    fclose(compilation->diagnostics->style.stream);
    ck_assert_ptr_nonnull(strstr(message, "out of memory"));
    free(message);
    compilation_destroy(compilation);
}

UNIT_MAIN(map_finds_what_was_put, vector_grows_and_searches, names_stay_unique_as_the_table_grows,
          text_formats_and_quotes, continued_lines_keep_their_positions, utf16_is_decoded, exhaustion_unwinds)

/* The cache of compiled code. */
#include "runtime/cache.h"
#include "tests/unit/unit.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[] = "/tmp/simtcc-test-XXXXXX";
static char contents[300 << 10];

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}

static void enter_folder(void)
{
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    atexit(remove_folder);
    setenv("SIMTCC_CACHE_DIR", "new/cache", 1);
}

static SimtCacheKey key_of(const char *text)
{
    SimtCacheKey key = {0};
    simt_cache_key_add_text(&key, text);
    return key;
}

static const char *path_of(const char *text)
{
    static char path[100];
    snprintf(path, sizeof path, "new/cache/%016lx%016lx.simtcc", key_of(text).high, key_of(text).low);
    return path;
}

static void store(const char *text)
{
    memset(contents, text[0], sizeof contents);
    simt_cache_store(key_of(text), contents, sizeof contents);
}

static bool holds(const char *text)
{
    size_t size;
    char *bytes = simt_cache_load(key_of(text), &size);
    bool is_there = bytes != NULL;
    ck_assert(!bytes || (size == sizeof contents && bytes[0] == text[0] && bytes[size - 1] == text[0]));
    free(bytes);
    return is_there;
}

START_TEST(a_key_tells_its_parts_apart)
{
    SimtCacheKey first = key_of("ab"), second = key_of("a");
    simt_cache_key_add_text(&first, "c");
    simt_cache_key_add_text(&second, "bc");
    ck_assert(first.high != second.high && first.low != second.low);
}

START_TEST(a_damaged_or_foreign_entry_is_not_there)
{
    enter_folder();
    ck_assert(!holds("a"));
    store("a");
    ck_assert(holds("a"));
    int file = open(path_of("a"), O_WRONLY);
    ck_assert(pwrite(file, "x", 1, 1000) == 1 && close(file) == 0 && !holds("a"));
    store("a");
    ck_assert(holds("a") && truncate(path_of("a"), 5) == 0 && !holds("a"));
    store("a");
    ck_assert(chmod(path_of("a"), 0666) == 0 && !holds("a"));
    store("a");
    char *other = strdup(path_of("b"));
    ck_assert(rename(path_of("a"), other) == 0 && !holds("b"));
    free(other);
}

START_TEST(the_entry_that_was_used_longest_ago_goes_first)
{
    enter_folder();
    setenv("SIMTCC_CACHE_MEGABYTES", "1", 1);
    const char *names[] = {"a", "b", "c"};
    for (int i = 0; i < 3; i++) {
        store(names[i]);
        utimensat(AT_FDCWD, path_of(names[i]), (struct timespec[]){{i, 0}, {i, 0}}, 0);
    }
    int notes = creat("new/cache/notes.txt", 0600);
    ck_assert(ftruncate(notes, 2 << 20) == 0 && close(notes) == 0 && holds("a"));
    store("d");
    ck_assert(holds("a") && !holds("b") && holds("c") && holds("d"));
    ck_assert_int_eq(access("new/cache/notes.txt", F_OK), 0);
}

START_TEST(the_cache_can_be_off_or_unwritable)
{
    enter_folder();
    setenv("SIMTCC_CACHE_MEGABYTES", "0", 1);
    store("a");
    ck_assert_int_ne(access("new", F_OK), 0);
    unsetenv("SIMTCC_CACHE_MEGABYTES");
    close(creat("new", 0600));
    store("a");
    ck_assert(!holds("a"));
}

UNIT_MAIN(a_key_tells_its_parts_apart, a_damaged_or_foreign_entry_is_not_there,
          the_entry_that_was_used_longest_ago_goes_first, the_cache_can_be_off_or_unwritable)

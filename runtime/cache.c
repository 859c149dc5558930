/* An entry is a file named by its key, which starts with a hash of the key and the rest. It is written under another
 * name and renamed, so runs need no lock between them, and the hash catches what a crash or a full disk has damaged. */
#include "runtime/cache.h"

#include "runtime/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#else
#include <sys/auxv.h>
#endif

#ifndef __clang_analyzer__ /* which would report on the library's own code */
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

enum { DEFAULT_MEGABYTES = 256, NAME_BYTES = 64 };

/* The folder may be shared with other files, so only these are ever removed. The second part is of unfinished ones. */
#define ENTRY_PATTERN "+([0-9a-f]).simtcc?(.+([0-9]))"

void simt_cache_key_add(SimtCacheKey *key, const void *bytes, size_t size)
{
    XXH128_hash_t part = XXH3_128bits(bytes, size);
    const uint64_t both[] = {key->high, key->low, part.high64, part.low64};
    XXH128_hash_t whole = XXH3_128bits(both, sizeof both);
    *key = (SimtCacheKey){whole.high64, whole.low64};
}

void simt_cache_key_add_text(SimtCacheKey *key, const char *text)
{
    simt_cache_key_add(key, text, strlen(text));
}

void simt_cache_key_add_file(SimtCacheKey *key, const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    const int64_t identity[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    simt_cache_key_add(key, identity, sizeof identity);
}

void simt_cache_key_add_cpu(SimtCacheKey *key)
{
#ifdef __x86_64__
    static const unsigned feature_leaves[] = {1, 7, 0x80000001};
    for (size_t i = 0; i < SIMT_COUNT(feature_leaves); i++) {
        unsigned words[4] = {0};
        __get_cpuid_count(feature_leaves[i], 0, &words[0], &words[1], &words[2], &words[3]);
        if (feature_leaves[i] == 1)
            words[1] = 0; /* which core is asking */
        simt_cache_key_add(key, words, sizeof words);
    }
#else
    const unsigned long features[] = {getauxval(AT_HWCAP), getauxval(AT_HWCAP2)};
    simt_cache_key_add(key, features, sizeof features);
#endif
}

/* The folder */

static size_t capacity(void)
{
    return (size_t)simt_setting("SIMTCC_CACHE_MEGABYTES", DEFAULT_MEGABYTES, 0, INT_MAX) << 20;
}

static bool find_folder(char path[PATH_MAX])
{
    static const struct {
        const char *variable, *below;
    } places[] = {{"SIMTCC_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/simtcc"}, {"HOME", "/.cache/simtcc"}};
    for (size_t i = 0; i < SIMT_COUNT(places); i++) {
        const char *value = secure_getenv(places[i].variable);
        if (value && *value)
            return snprintf(path, PATH_MAX, "%s%s", value, places[i].below) < PATH_MAX;
    }
    return false;
}

static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(path, S_IRWXU);
    }
    mkdir(path, S_IRWXU);
}

/* -1 if there is none, or the cache is off. */
static int open_folder(bool creates)
{
    char path[PATH_MAX];
    if (!capacity() || !find_folder(path))
        return -1;
    if (creates && access(path, F_OK) != 0)
        make_folders(path);
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static void name_entry(char name[NAME_BYTES], SimtCacheKey key)
{
    snprintf(name, NAME_BYTES, "%016lx%016lx.simtcc", key.high, key.low);
}

/* Loading */

/* An entry is code that will run, so it must be the user's own. */
static void *read_entry(int file, SimtCacheKey key, size_t *size)
{
    struct stat status;
    SimtCacheKey seal;
    if (fstat(file, &status) != 0 || status.st_uid != geteuid() || status.st_mode & (S_IWGRP | S_IWOTH) ||
        status.st_size <= (off_t)sizeof seal || (size_t)status.st_size > capacity())
        return NULL;
    *size = status.st_size - sizeof seal;
    void *bytes = malloc(*size);
    if (bytes && readv(file, (struct iovec[]){{&seal, sizeof seal}, {bytes, *size}}, 2) == status.st_size) {
        simt_cache_key_add(&key, bytes, *size);
        if (seal.high == key.high && seal.low == key.low) {
            futimens(file, NULL);
            return bytes;
        }
    }
    free(bytes);
    return NULL;
}

void *simt_cache_load(SimtCacheKey key, size_t *size)
{
    int folder = open_folder(false);
    if (folder < 0)
        return NULL;
    char name[NAME_BYTES];
    name_entry(name, key);
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    close(folder);
    if (file < 0)
        return NULL;
    void *bytes = read_entry(file, key, size);
    close(file);
    return bytes;
}

/* Storing */

typedef struct {
    char name[NAME_BYTES];
    size_t size;
    unsigned long time;
} Entry;

static int newest_first(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    return a->time > b->time ? -1 : a->time < b->time;
}

static void evict(DIR *folder)
{
    Entry *entries = NULL;
    size_t count = 0, room = 0;
    for (const struct dirent *found; (found = readdir(folder));) {
        struct stat status;
        size_t length = strlen(found->d_name);
        if (length >= NAME_BYTES || fnmatch(ENTRY_PATTERN, found->d_name, FNM_EXTMATCH) != 0 ||
            fstatat(dirfd(folder), found->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        entries = simt_reserve(entries, &room, count + 1, sizeof *entries);
        entries[count] = (Entry){"", status.st_size, status.st_mtim.tv_sec * SIMT_SECOND + status.st_mtim.tv_nsec};
        memcpy(entries[count++].name, found->d_name, length);
    }
    if (count)
        qsort(entries, count, sizeof *entries, newest_first);
    for (size_t i = 0, total = 0, most = capacity(); i < count; i++)
        if ((total += entries[i].size) > most)
            unlinkat(dirfd(folder), entries[i].name, 0);
    free(entries);
}

static void write_entry(int folder, SimtCacheKey key, const void *bytes, size_t size)
{
    char name[NAME_BYTES], unfinished[2 * NAME_BYTES];
    name_entry(name, key);
    snprintf(unfinished, sizeof unfinished, "%s.%d", name, gettid());
    int file = openat(folder, unfinished, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return;
    SimtCacheKey seal = key;
    simt_cache_key_add(&seal, bytes, size);
    ssize_t written = writev(file, (struct iovec[]){{&seal, sizeof seal}, {(void *)bytes, size}}, 2);
    if (close(file) != 0 || written != (ssize_t)(sizeof seal + size) || renameat(folder, unfinished, folder, name) != 0)
        unlinkat(folder, unfinished, 0);
}

void simt_cache_store(SimtCacheKey key, const void *bytes, size_t size)
{
    int descriptor = size + sizeof key <= capacity() ? open_folder(true) : -1;
    if (descriptor < 0)
        return;
    write_entry(descriptor, key, bytes, size);
    DIR *folder = fdopendir(descriptor);
    if (folder) {
        evict(folder);
        closedir(folder);
    } else {
        close(descriptor);
    }
}

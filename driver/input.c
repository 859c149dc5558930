/* The files and libraries that a command names. */
#include "driver/input.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "support/limits.h"

static const struct {
    InputKind kind;
    const char *languages, *suffixes;
} kinds[] = {
    {INPUT_SOURCE, "cu cuda simt c++", ".simt .cu .cpp .cc .cxx .c++ .C .ii .cuh .hpp .h"},
    {INPUT_ASCEND, "asc", ".asc"},
    {INPUT_C, "c", ".c"},
    {INPUT_OBJECT, "", ".o .obj .a .so"},
};

InputKind input_kind_of_language(const char *language)
{
    for (int i = 0; i < ARRAY_COUNT(kinds); i++)
        if (word_is_among(language, kinds[i].languages))
            return kinds[i].kind;
    return INPUT_UNKNOWN;
}

static const char *suffix_of(const char *path)
{
    return strrchr(basename(path), '.') ?: strchr(path, 0);
}

/* Windows has names such as "KERNEL.CU". Only ".c" and ".C" differ by their case. */
static InputKind kind_of_suffix(Arena *arena, const char *suffix)
{
    char *lowered = arena_format(arena, "%s", suffix);
    for (char *c = lowered; *c && strcmp(suffix, ".C") != 0; c++)
        *c = (char)tolower((unsigned char)*c);
    for (int i = 0; i < ARRAY_COUNT(kinds); i++)
        if (word_is_among(lowered, kinds[i].suffixes))
            return kinds[i].kind;
    return INPUT_UNKNOWN;
}

InputKind input_kind_of_path(Compilation *compilation, const char *path, InputKind language)
{
    InputKind kind = strcmp(path, "-") == 0 ? INPUT_SOURCE : kind_of_suffix(compilation->arena, suffix_of(path));
    /* Makefiles also name objects "x.cu_o", and libraries "libx.so.1". */
    if (kind == INPUT_OBJECT || (!kind && fnmatch("*@(_o|.so.[0-9]*)", path, FNM_EXTMATCH) == 0))
        return INPUT_OBJECT;
    if (!kind && !language) {
        input_require(compilation, path);
        diagnose_fatal(compilation, 0, "the name of '%s' does not say what it is; for a source, add -x cu", path);
    }
    return language ?: kind;
}

bool input_library_is_built_in(const char *name)
{
    static const char pattern[] =
        "@(cuda|cudart|cudadevrt|cublas|cublasLt|curand|cufft|cusparse|cusolver|cudnn|culibos|nvrtc|nvToolsExt|"
        "nvidia-ml|ascendcl|acl_rt|tiling_api|m|c|rt|dl|pthread|stdc++)?(_static)";
    return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

static _Noreturn void report_unreadable(Compilation *compilation, const char *path, int error)
{
    if (error == EFBIG)
        diagnose_fatal(compilation, 0, "'%s' is larger than the limit of %d MiB", path, LIMIT_FILE_SIZE >> 20);
    diagnose_fatal(compilation, 0, "cannot read '%s': %s", path, strerror(error));
}

File *input_read(Compilation *compilation, const char *path)
{
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    File *file = descriptor < 0 ? NULL : file_read(compilation->arena, descriptor);
    int error = errno;
    if (descriptor >= 0)
        close(descriptor);
    if (!file)
        report_unreadable(compilation, path, error);
    return file;
}

void input_require(Compilation *compilation, const char *path)
{
    if (strcmp(path, "-") != 0 && access(path, R_OK) != 0)
        report_unreadable(compilation, path, errno);
}

const char *input_renamed(Arena *arena, const char *path, const char *suffix)
{
    const char *name = basename(path);
    return arena_format(arena, "%.*s%s", (int)(suffix_of(name) - name), name, suffix);
}

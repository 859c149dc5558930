/* Programs choose their code by the compiler's macros, so these are the ones of nvcc 13 over gcc 12. */
#include "driver/environment.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/text.h"

#define SPELL(...) #__VA_ARGS__
/* A macro that has the value that it had while simtcc was compiled. */
#define INHERIT(name) "#define " #name " " SPELL_EXPANDED(name) "\n"
#define SPELL_EXPANDED(name) SPELL(name)

// clang-format off
static const char common_macros[] =
    "#define __SIMTCC__ 1\n"
    "#define __STDC__ 1\n"
    "#define __STDC_HOSTED__ 1\n"
    "#define __GNUC__ 12\n"
    "#define __GNUG__ 12\n"
    "#define __GNUC_MINOR__ 2\n"
    "#define __GNUC_PATCHLEVEL__ 0\n"
    "#define __VERSION__ \"simtcc " PACKAGE_VERSION "\"\n"
    "#define _GNU_SOURCE 1\n"
    "#define __linux__ 1\n"
    "#define __linux 1\n"
    "#define __gnu_linux__ 1\n"
    "#define __unix__ 1\n"
    "#define __unix 1\n"
    "#define __ELF__ 1\n"
    "#define __LP64__ 1\n"
    "#define _LP64 1\n"
    "#define __USER_LABEL_PREFIX__\n"
#if defined __x86_64__
    "#define __x86_64__ 1\n"
    "#define __x86_64 1\n"
    "#define __amd64__ 1\n"
#elif defined __aarch64__
    "#define __aarch64__ 1\n"
#endif
    INHERIT(__ORDER_LITTLE_ENDIAN__) INHERIT(__ORDER_BIG_ENDIAN__) INHERIT(__BYTE_ORDER__) INHERIT(__CHAR_BIT__)
    INHERIT(__SCHAR_MAX__) INHERIT(__SHRT_MAX__) INHERIT(__INT_MAX__) INHERIT(__LONG_MAX__) INHERIT(__LONG_LONG_MAX__)
    INHERIT(__SIZE_MAX__) INHERIT(__WCHAR_MAX__) INHERIT(__SIZEOF_SHORT__) INHERIT(__SIZEOF_INT__)
    INHERIT(__SIZEOF_LONG__) INHERIT(__SIZEOF_LONG_LONG__) INHERIT(__SIZEOF_FLOAT__) INHERIT(__SIZEOF_DOUBLE__)
    INHERIT(__SIZEOF_POINTER__) INHERIT(__SIZEOF_SIZE_T__) INHERIT(__SIZE_TYPE__) INHERIT(__PTRDIFF_TYPE__)
    INHERIT(__WCHAR_TYPE__) INHERIT(__WINT_TYPE__) INHERIT(__INTPTR_TYPE__) INHERIT(__UINTPTR_TYPE__)
    "#define __FLT_MAX__ 0x1.fffffep127F\n"
    "#define __FLT_MIN__ 0x1p-126F\n"
    "#define __FLT_EPSILON__ 0x1p-23F\n"
    "#define __DBL_MAX__ 0x1.fffffffffffffp1023\n"
    "#define __DBL_MIN__ 0x1p-1022\n"
    "#define __DBL_EPSILON__ 0x1p-52\n";

static const char cuda_macros[] =
    "#define __NVCC__ 1\n"
    "#define __CUDACC__ 1\n"
    "#define __CUDACC_VER_MAJOR__ 13\n"
    "#define __CUDACC_VER_MINOR__ 0\n"
    "#define __CUDACC_VER_BUILD__ 0\n"
    "#define __CUDACC_EXTENDED_LAMBDA__ 1\n"
    "#define __CUDACC_RELAXED_CONSTEXPR__ 1\n";
// clang-format on

/* The default architecture is the one that the CPU device reports. */
enum { DEFAULT_CUDA_ARCH = 900, NPU_ARCH = 3510, OPENMP_VERSION = 201511 };

static const char *const bundled_folders[] = {"include", "include/std", "include/libc"};
static const char *const system_folders[] = {"/usr/local/include", "/usr/include/" SIMTCC_MULTIARCH, "/usr/include",
                                             "/usr/include/" SIMTCC_MULTIARCH "/mpi"};

static const char *built_in_text(Arena *arena, const Options *options, Dialect dialect)
{
    Text text = {.arena = arena};
    text_format(&text, "%s#define __cplusplus %dL\n", common_macros, options->standard);
    text_add(&text, dialect.is_ascend ? "#define __SIMT_ASCEND__ 1\n" : cuda_macros);
    if (dialect.is_device && dialect.is_ascend)
        text_format(&text, "#define __NPU_ARCH__ %d\n", NPU_ARCH);
    else if (dialect.is_device)
        text_format(&text, "#define __CUDA_ARCH__ %d\n", options->architecture ?: DEFAULT_CUDA_ARCH);
    if (options->target == CODEGEN_TARGET_CUDA)
        text_add(&text, "#define __SIMT_TARGET_CUDA__ 1\n");
    if (options->is_relocatable)
        text_add(&text, "#define __CUDACC_RDC__ 1\n");
    if (options->debug_kernels)
        text_add(&text, "#define __CUDACC_DEBUG__ 1\n");
    if (options->openmp)
        text_format(&text, "#define _OPENMP %d\n", OPENMP_VERSION);
    text_add(&text, "#include <simt/prelude.h>\n");
    return text_string(&text);
}

static const char *command_line_text(Arena *arena, const Options *options)
{
    Text text = {.arena = arena};
    vector_each (macro, options->macros) {
        int length = (int)strcspn(macro->text, "=\n");
        const char *value = macro->text[length] == '=' ? macro->text + length + 1 : "1";
        if (macro->letter == 'U')
            text_format(&text, "#undef %.*s\n", length, macro->text);
        else
            text_format(&text, "#define %.*s %.*s\n", length, macro->text, (int)strcspn(value, "\n"), value);
    }
    vector_each (path, options->forced_includes)
        text_format(&text, "#include \"%s\"\n", *path);
    return text_string(&text);
}

/* Makefiles name the CUDA toolkit's folder and the system's, whose headers must not hide the bundled ones. */
static bool holds_replaced_headers(Arena *arena, const char *folder)
{
    static const char *const signs[] = {"driver_types.h", "acl/acl_base.h", "stdc-predef.h", "gnu/stubs.h"};
    for (int i = 0; i < ARRAY_COUNT(signs); i++)
        if (access(arena_format(arena, "%s/%s", folder, signs[i]), F_OK) == 0)
            return true;
    return false;
}

static void add_folders(Arena *arena, IncludePath *path, Words folders, IncludeDirectory pattern)
{
    vector_each (folder, folders) {
        pattern.path = *folder;
        if (!holds_replaced_headers(arena, *folder))
            vector_push(arena, path, pattern);
    }
}

static IncludePath user_folders(Arena *arena, const Options *options)
{
    IncludePath path = {0};
    add_folders(arena, &path, options->quote_directories, (IncludeDirectory){.only_for_quotes = true});
    add_folders(arena, &path, options->include_directories, (IncludeDirectory){.origin = ORIGIN_USER});
    add_folders(arena, &path, words_split(arena, getenv("CPATH") ?: "", ":"), (IncludeDirectory){0});
    add_folders(arena, &path, options->system_directories, (IncludeDirectory){.origin = ORIGIN_SYSTEM});
    return path;
}

PreprocessOptions environment_for_source(Arena *arena, const Build *build, Dialect dialect)
{
    IncludePath path = user_folders(arena, &build->options);
    for (int i = 0; i < ARRAY_COUNT(bundled_folders); i++) {
        const char *folder = arena_format(arena, "%s/%s", build->home, bundled_folders[i]);
        vector_push(arena, &path, (IncludeDirectory){.path = folder, .origin = ORIGIN_BUNDLED});
    }
    for (int i = 0; i < ARRAY_COUNT(system_folders); i++)
        vector_push(arena, &path, (IncludeDirectory){.path = system_folders[i], .origin = ORIGIN_SYSTEM});
    return (PreprocessOptions){.directories = path,
                               .built_in = built_in_text(arena, &build->options, dialect),
                               .command_line = command_line_text(arena, &build->options),
                               .home = build->home};
}

Words environment_for_c(const Build *build)
{
    Arena *arena = build->arena;
    const Options *options = &build->options;
    Words flags = {0};
    IncludePath path = user_folders(arena, options);
    vector_each (folder, path)
        words_add(arena, &flags, folder->origin == ORIGIN_USER ? "-I" : "-isystem", folder->path);
    words_add(arena, &flags, "-isystem", arena_format(arena, "%s/%s", build->home, bundled_folders[0]), "-isystem",
              system_folders[ARRAY_COUNT(system_folders) - 1]);
    vector_each (macro, options->macros)
        words_add(arena, &flags, macro->letter == 'U' ? "-U" : "-D", macro->text);
    vector_each (header, options->forced_includes)
        words_add(arena, &flags, "-include", *header);
    return flags;
}

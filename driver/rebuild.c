/* A build is cached under the hash of its C and its compiler, so it survives changes to the rest of the program.
 * Writing that C takes milliseconds, so a second, tiny entry under the hash of the whole unit says when it will pay. */
#include "driver/rebuild.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/background.h"
#include "driver/cc.h"
#include "runtime/image.h"

static SimtCacheKey key_of_promise(const Rebuild *rebuild)
{
    SimtCacheKey key = {0};
    simt_cache_key_add_text(&key, rebuild->unit->generated.c);
    simt_cache_key_add_text(&key, rebuild->kernel->symbol);
    return key;
}

bool rebuild_is_promised(const Rebuild *rebuild)
{
    void *promise = simt_cache_load(key_of_promise(rebuild), &(size_t){0});
    bool is_there = promise != NULL;
    free(promise);
    return is_there;
}

static Words make_command(Arena *arena, const Rebuild *rebuild)
{
    Build build = *rebuild->build;
    build.arena = arena; /* the protected one */
    Words command = cc_command_for_generated(&build);
    words_add(arena, &command, "-fPIC", "-shared", "-Wl,-Bsymbolic", "-", "-o", BACKGROUND_RESULT, "-lm");
    if (rebuild->generated.needs_sleef)
        words_add(arena, &command, "-lsleef");
    return command;
}

static void generate(Compilation *compilation, void *context)
{
    Rebuild *rebuild = context;
    CodegenOptions options = rebuild->unit->codegen;
    options.for_libtcc = false;
    options.only_kernel = rebuild->kernel->symbol;
    rebuild->generated = codegen_module(rebuild->unit->module, &options);
    Words command = make_command(compilation->arena, rebuild);
    rebuild->command = words_terminated(compilation->arena, command);

    simt_cache_key_add_text(&rebuild->key, rebuild->generated.c);
    vector_each (word, command)
        simt_cache_key_add_text(&rebuild->key, *word);
    simt_cache_key_add_file(&rebuild->key, rebuild->build->compiler);
    simt_cache_key_add_cpu(&rebuild->key);
}

bool rebuild_prepare(Rebuild *rebuild)
{
    Compilation *compilation = rebuild->unit->compilation;
    compilation->diagnostics->style.without_warnings = true; /* the first build gave them */
    return compilation_protect(compilation, generate, rebuild);
}

static bool swap_in(const Rebuild *rebuild, const void *bytes, size_t size, const char *origin)
{
    const Options *options = &rebuild->build->options;
    void *library = simt_image_load(bytes, size);
    const simt_code *code = library ? dlsym(library, CODEGEN_SECOND_BUILD) : NULL;
    if (!code) {
        if (options->is_verbose)
            fprintf(stderr, "simtcc: cannot load kernel '%s': %s\n", rebuild->kernel->name, dlerror() ?: "no memory");
        return false;
    }
    if (options->is_verbose || options->explain)
        fprintf(stderr, "simtcc: kernel '%s' is now as %s\n%s", rebuild->kernel->name, origin,
                options->explain ? rebuild->generated.explanation : "");
    __atomic_store_n(&rebuild->kernel->code, code, __ATOMIC_RELEASE);
    if (!rebuild_is_promised(rebuild))
        simt_cache_store(key_of_promise(rebuild), "", 1);
    return true;
}

bool rebuild_from_cache(const Rebuild *rebuild)
{
    size_t size;
    void *bytes = simt_cache_load(rebuild->key, &size);
    bool succeeded = bytes && swap_in(rebuild, bytes, size, "the cache had it");
    free(bytes);
    return succeeded;
}

static bool take_result(const Rebuild *rebuild, int file)
{
    struct stat status;
    void *bytes = fstat(file, &status) == 0 ? mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    if (bytes == MAP_FAILED)
        return false;
    simt_cache_store(rebuild->key, bytes, status.st_size); /* first: with the new code, the program may end at once */
    bool succeeded = swap_in(rebuild, bytes, status.st_size, "the C compiler built it");
    munmap(bytes, status.st_size);
    return succeeded;
}

bool rebuild_by_compiler(const Rebuild *rebuild, char **environment)
{
    BackgroundCommand command = {rebuild->command, environment,
                                 .input = simt_image_file(rebuild->generated.c, strlen(rebuild->generated.c)),
                                 .result = simt_image_file("", 0), .is_heard = rebuild->build->options.is_verbose};
    bool succeeded = background_run(&command) && take_result(rebuild, command.result);
    close(command.input);
    close(command.result);
    return succeeded;
}

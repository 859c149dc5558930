/* A step of the build: prints the index of the implicit headers under the current folder. */
#include <stdlib.h>

#include "driver/environment.h"

static void print_index(Compilation *compilation, void *context)
{
    (void)context;
    Arena *arena = compilation->arena;
    Build build = {.home = ".", .options.standard = STANDARD_DEFAULT};
    PreprocessOptions options = environment_for_source(arena, &build, (Dialect){0});
    options.product = PREPROCESS_TO_INDEX;
    fputs(preprocess(compilation, &options, file_from_bytes(arena, "", 0), "").text, stdout);
}

int main(void)
{
    Compilation *compilation = compilation_create();
    if (!compilation)
        return EXIT_FAILURE;
    bool succeeded = compilation_protect(compilation, print_index, NULL) && fflush(stdout) == 0;
    compilation_destroy(compilation);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

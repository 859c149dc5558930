/* A libFuzzer target for the whole pipeline. No input may crash it, hang it, leak, or get past sema and then fail the
 * IR's verifier. tests/fuzzing.py runs it, in the build folder. */
#include "driver/translate.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "driver/input.h"
#include "driver/tcc.h"

typedef struct {
    Build build;
    const char *bytes;
    size_t length;
} Trial;

/* The length of an input chooses among these. */
static const char *const modes[] = {"--backend=tcc", "--backend=cc",  "--schedule=fibers",
                                    "--check",       "--target=cuda", "-E"};

static void run_trial(Compilation *compilation, void *context)
{
    Trial *trial = context;
    Build *build = &trial->build;
    Words arguments = {0};
    words_add(build->arena, &arguments, "--emit-c", "--verify", modes[trial->length % ARRAY_COUNT(modes)], "fuzz.cu");
    if (memmem(trial->bytes, trial->length, "#include <", strlen("#include <")))
        build->index = input_read(compilation, "implicit.index")->written;
    else
        words_add(build->arena, &arguments, "-isystem", getenv("FUZZ_PRELUDE") ?: ".");
    build->options = options_parse(compilation, arguments);
    build->home = ".";
    build->backend = build->options.backend == BACKEND_TCC ? &tcc_backend : NULL;
    vector_push(build->arena, &build->units, (Unit){.input = build->options.inputs.items[0]});
    translate(build, build->units.items, file_from_bytes(build->arena, trial->bytes, trial->length));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    Compilation *compilation = compilation_create();
    FILE *nowhere = fopen("/dev/null", "w");
    if (!compilation || !nowhere)
        abort();
    compilation->diagnostics->style.stream = nowhere;
    Trial trial = {{.compilation = compilation, .arena = compilation->arena}, (const char *)bytes, length};
    compilation_protect(compilation, run_trial, &trial);
    build_release(&trial.build);
    fclose(nowhere);
    return 0;
}

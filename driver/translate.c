/* The pipeline: preprocess, parse, lower, generate. A source that asks which side it is on goes through the first two
 * twice. */
#include "driver/translate.h"

#include <stdlib.h>
#include <string.h>

#include "driver/cc.h"
#include "driver/environment.h"
#include "driver/tcc.h"
#include "lower/lower.h"
#include "parser/parser.h"

typedef struct {
    const Build *build;
    Unit *unit;
    const char *index; /* of the implicit headers, or NULL to read them all */
    File *file;
    Dialect dialect;
    HeaderUses lacking;
} Translation;

static void stop_after_errors(Compilation *compilation)
{
    if (diagnostics_error_count(compilation))
        diagnose_stop(compilation);
}

static PreprocessProduct product_for(const Options *options)
{
    if (options->goal < GOAL_PREPROCESS)
        return PREPROCESS_TO_TOKENS;
    return options->lists_macros           ? PREPROCESS_TO_MACROS
           : options->without_line_markers ? PREPROCESS_TO_PLAIN_TEXT
                                           : PREPROCESS_TO_TEXT;
}

static Preprocessed preprocess_side(Translation *translation, bool is_device)
{
    Unit *unit = translation->unit;
    translation->dialect.is_device = is_device;
    PreprocessOptions options =
        environment_for_source(unit->compilation->arena, translation->build, translation->dialect);
    options.index = translation->index;
    options.product = product_for(&translation->build->options);
    const char *path = strcmp(unit->input.name, "-") == 0 ? "<stdin>" : unit->input.name;
    Preprocessed result = preprocess(unit->compilation, &options, translation->file, path);
    stop_after_errors(unit->compilation);
    return result;
}

static bool names_ascend_header(const char *text)
{
    return strstr(text, "acl/acl") || strstr(text, "simt_api/") || strstr(text, "kernel_operator.h");
}

static bool includes_ascend_header(const Build *build, HeaderUses headers)
{
    vector_each (header, headers)
        if (header->origin == ORIGIN_BUNDLED && names_ascend_header(word_after(header->path, build->home) ?: ""))
            return true;
    return false;
}

/* The dialect shapes the prelude, yet shows only in the headers that the source goes on to include. A glance at the
 * text nearly always spares the second attempt. */
static Preprocessed preprocess_host(Translation *translation)
{
    bool is_certain = translation->unit->input.kind == INPUT_ASCEND;
    translation->dialect.is_ascend = is_certain || names_ascend_header(translation->file->spliced);
    Preprocessed result = preprocess_side(translation, false);
    if (is_certain || translation->dialect.is_ascend == includes_ascend_header(translation->build, result.headers))
        return result;
    translation->dialect.is_ascend = !translation->dialect.is_ascend;
    return preprocess_side(translation, false);
}

static Sema *parse(Compilation *compilation, TokenArray tokens)
{
    TokenArray *kept = arena_copy(compilation->arena, &tokens, sizeof tokens);
    Sema *sema = parse_translation_unit(compilation, kept, lower_evaluator(compilation));
    stop_after_errors(compilation);
    return sema;
}

static bool is_whole_program(const Options *options)
{
    return options->goal == GOAL_EXECUTABLE && options->inputs.count == 1;
}

static bool has_c_file(const Build *build)
{
    vector_each (input, build->options.inputs)
        if (input->kind == INPUT_C)
            return true;
    return false;
}

static void generate(const Build *build, Unit *unit)
{
    const Options *options = &build->options;
    unit->codegen = (CodegenOptions){
        .schedule = options->schedule,
        .target = options->target,
        .for_libtcc = build->backend == &tcc_backend,
        .meets_libtcc_c = build->backend == &tcc_backend && has_c_file(build),
        .has_avx2 = cc_targets_avx2(build),
        .explain = options->explain,
        .check = options->check,
        .check_all = options->check_all,
        .debug = options_want_debugging(options),
        .fuses = options->fuses,
        .is_relocatable = options->is_relocatable,
        .verify = options->verify,
    };
    unit->generated = codegen_module(unit->module, &unit->codegen);
    stop_after_errors(unit->compilation);
    if (options->explain && unit->generated.explanation)
        fputs(unit->generated.explanation, unit->compilation->diagnostics->style.stream);
}

static void run_pipeline(Compilation *compilation, void *context)
{
    Translation *translation = context;
    const Options *options = &translation->build->options;
    Unit *unit = translation->unit;
    translation->file = arena_copy(compilation->arena, translation->file, sizeof(File));
    Preprocessed host = preprocess_host(translation), device = {0};
    if (host.tests_side)
        device = preprocess_side(translation, true);
    unit->preprocessed = host.text;
    unit->headers = host.headers;
    vector_each (header, device.headers)
        vector_push(compilation->arena, &unit->headers, *header);
    if (options->goal >= GOAL_PREPROCESS)
        return;

    translation->lacking = host.lacking;
    LowerOptions lowering = {.is_whole_program = is_whole_program(options), .is_relocatable = options->is_relocatable};
    lowering.host = parse(compilation, host.tokens);
    lowering.device = host.tests_side ? parse(compilation, device.tokens) : lowering.host;
    unit->module = lower_module(compilation, &lowering);
    stop_after_errors(compilation);
    translation->lacking.count = 0;

    unit->module->is_ascend = translation->dialect.is_ascend;
    if (options->goal != GOAL_SYNTAX || options->explain)
        generate(translation->build, unit);
}

static void note_lacking_headers(Compilation *compilation, void *context)
{
    const Translation *translation = context;
    compilation->diagnostics->dropping_notes = false;
    vector_each (header, translation->lacking)
        diagnose_note(compilation, header->included_at, "<%s> is not supported, so it declared nothing", header->path);
}

static bool attempt(Translation translation, FILE *messages)
{
    const Build *build = translation.build;
    Compilation *compilation = compilation_create();
    *translation.unit = (Unit){.input = translation.unit->input, .compilation = compilation};
    if (!compilation)
        diagnose_out_of_memory(build->compilation);
    compilation->diagnostics->style = build->compilation->diagnostics->style;
    compilation->diagnostics->style.stream = messages;
    bool succeeded = compilation_protect(compilation, run_pipeline, &translation);
    if (!succeeded)
        compilation_protect(compilation, note_lacking_headers, &translation);
    compilation->diagnostics->style = build->compilation->diagnostics->style;
    return succeeded;
}

/* The first attempt reads only the implicit headers that the source mentions. Errors are left to a second one that
 * reads them all, which can offer every name in place of a misspelt one. */
bool translate(const Build *build, Unit *unit, File *file)
{
    FILE *stream = build->compilation->diagnostics->style.stream;
    Translation translation = {.build = build, .unit = unit, .file = file, .index = build->index};
    char *messages;
    size_t length;
    FILE *held_back = build->index && build->options.goal < GOAL_PREPROCESS ? open_memstream(&messages, &length) : NULL;
    if (held_back) {
        bool succeeded = attempt(translation, held_back);
        bool is_final = succeeded || unit->compilation->diagnostics->was_fatal;
        if (fclose(held_back) == 0 && is_final)
            fputs(messages, stream);
        free(messages);
        if (is_final)
            return succeeded;
        compilation_destroy(unit->compilation);
    }
    translation.index = NULL;
    bool succeeded = attempt(translation, stream);
    if (succeeded && held_back && build->options.verify)
        diagnose_fatal(build->compilation, 0, "the index of the implicit headers lacks a name that '%s' needs",
                       unit->input.name);
    return succeeded;
}

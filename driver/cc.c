/* The system's C compiler as a back end. */
#include "driver/cc.h"

#include <stdlib.h>
#include <string.h>

#include "driver/environment.h"
#include "driver/failure.h"
#include "driver/input.h"
#include "driver/output.h"
#include "driver/process.h"
#include "driver/scratch.h"

const char *cc_find(Build *build)
{
    static const char *const usual[] = {"cc", "gcc", "clang"};
    Arena *arena = build->arena;
    const char *named = build->options.compiler ?: getenv("SIMTCC_CC");
    if (named && !named[0])
        named = NULL;
    const char *path = named ? process_find(arena, named) : NULL;
    for (int i = 0; i < ARRAY_COUNT(usual) && !path; i++)
        path = process_find(arena, named ? arena_format(arena, "%s/%s", named, usual[i]) : usual[i]);
    if (named && !path)
        diagnose_fatal(build->compilation, 0, "cannot find the C compiler '%s'", named);
    return path;
}

static Words start_command(const Build *build)
{
    if (!build->compiler)
        diagnose_fatal(build->compilation, 0, "this needs a C compiler; on Debian, install the package gcc");
    Words command = {0};
    words_add(build->arena, &command, build->compiler);
    return command;
}

/* The user's flags follow `defaults`, so that they win. */
static Words compile_command(const Build *build, Words defaults)
{
    const Options *options = &build->options;
    Words command = start_command(build);
    words_add_all(build->arena, &command, defaults);
    if (options->debug_information || options->debug_kernels)
        words_add(build->arena, &command, "-g");
    if (options->goal == GOAL_SHARED_LIBRARY)
        words_add(build->arena, &command, "-fPIC");
    words_add_all(build->arena, &command, options->compiler_flags);
    words_add(build->arena, &command, "-pipe", "-x", "c");
    return command;
}

/* As with nvcc, kernels are optimised whatever -O says. -O3 would only take longer, and can crash gcc 12. */
Words cc_command_for_generated(const Build *build)
{
    const Options *options = &build->options;
    Words defaults = {0};
    words_add(build->arena, &defaults, options_want_debugging(options) ? "-O0" : "-O2");
#ifdef __x86_64__
    words_add(build->arena, &defaults, "-march=native");
    if (build->static_size > 1 << 30) /* so that small variables stay within reach of 32-bit offsets */
        words_add(build->arena, &defaults, "-mcmodel=medium");
#endif
    Words command = compile_command(build, defaults);
    words_add(build->arena, &command, CODEGEN_CC_FLAGS);
    return command;
}

bool cc_targets_avx2(const Build *build)
{
#ifdef __x86_64__
    bool is_native = true, names_other_cpu = false;
    vector_each (flag, build->options.compiler_flags) {
        is_native &= strncmp(*flag, "-m", 2) != 0;
        names_other_cpu |= word_after(*flag, "-march=") && strcmp(*flag, "-march=native") != 0;
    }
    /* With no compiler to ask, another CPU is taken to be the oldest. */
    if (is_native || !build->compiler)
        return !names_other_cpu && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    Words command = cc_command_for_generated(build);
    words_add(build->arena, &command, "-dM", "-E", "/dev/null");
    const char *macros = process_run(build, command).messages;
    return strstr(macros, "__AVX2__") && strstr(macros, "__FMA__") && strstr(macros, "__F16C__");
#else
    (void)build;
    return false;
#endif
}

static Words command_for_c(const Build *build)
{
    const Options *options = &build->options;
    Words defaults = environment_for_c(build);
    if (options->optimisation > 0)
        vector_push(build->arena, &defaults, arena_format(build->arena, "-O%d", options->optimisation));
    words_add_all(build->arena, &defaults, options->flags_for_c);
    if (options->c_standard)
        words_add(build->arena, &defaults, options->c_standard);
    if (options->without_warnings)
        words_add(build->arena, &defaults, "-w");
    if (options->warnings_are_errors)
        words_add(build->arena, &defaults, "-Werror");
    return compile_command(build, defaults);
}

/* As gcc and clang say it. */
static bool has_crashed(Outcome outcome)
{
    return strstr(outcome.messages, "internal compiler error") || strstr(outcome.messages, "frontend command failed");
}

static void run_compiler(Build *build, const Unit *unit, Words command)
{
    Outcome outcome = process_run(build, command);
    if (!outcome.succeeded && unit->generated.c && has_crashed(outcome)) {
        diagnose_warning(build->compilation, 0, "the C compiler's optimiser crashed, so '%s' will run more slowly",
                         unit->input.name);
        words_add(build->arena, &command, "-Og");
        outcome = process_run(build, command);
    }
    if (!outcome.succeeded)
        failure_to_compile(build, unit, outcome.messages);
    if (unit->input.kind == INPUT_C)
        fputs(outcome.messages, stderr);
}

const char *cc_inspect(Build *build, const Unit *unit, Words flags)
{
    const char *result = scratch_path(build->compilation, "result");
    output_text(build->compilation, result, "");
    Words command = command_for_c(build);
    words_add_all(build->arena, &command, flags);
    words_add(build->arena, &command, unit->input.name, "-o", result);
    run_compiler(build, unit, command);
    return input_read(build->compilation, result)->written;
}

static void compile(Build *build, const Unit *unit, const char *path)
{
    const char *source = unit->input.name;
    if (unit->generated.c) {
        source = scratch_path(build->compilation, input_renamed(build->arena, source, ".c"));
        output_text(build->compilation, source, unit->generated.c);
    }
    Words command = unit->generated.c ? cc_command_for_generated(build) : command_for_c(build);
    words_add(build->arena, &command, "-c", source, "-o", path);
    run_compiler(build, unit, command);
}

static void link_all(Build *build, const char *path)
{
    Arena *arena = build->arena;
    Words command = start_command(build);
    words_add_all(arena, &command, build->options.compiler_flags);
    if (build->options.goal == GOAL_SHARED_LIBRARY) /* with simt.h; and it must stay, since the runtime has threads */
        words_add(arena, &command, "-shared", "-Wl,-u,simt_call,-z,nodelete");
    vector_each (folder, build->options.library_directories)
        words_add(arena, &command, "-L", *folder);
    bool has_sources = false, has_foreign_code = false, needs_sleef = false;
    Words libraries = {0}; /* nvcc links them last, wherever they are named */
    vector_each (unit, build->units) {
        const char *word = unit->input.name, *suffix = strrchr(word, '.');
        bool is_code =
            input_is_compiled(&unit->input) || (unit->input.kind == INPUT_OBJECT && suffix && !strcmp(suffix, ".o"));
        if (input_is_compiled(&unit->input)) {
            word = scratch_path(build->compilation, input_renamed(arena, word, ".o"));
            compile(build, unit, word);
        } else if (unit->input.kind != INPUT_OBJECT) {
            words_add(arena, &libraries, unit->input.kind == INPUT_LIBRARY ? "-l" : "-Xlinker");
        }
        words_add(arena, is_code ? &command : &libraries, word);
        has_sources |= unit->module != NULL;
        has_foreign_code |= !input_is_compiled(&unit->input);
        needs_sleef |= unit->generated.needs_sleef;
    }
    words_add_all(arena, &command, libraries);
    const char *runtime = arena_format(arena, "%s/libsimt.a", build->home);
    words_add(arena, &command, runtime, "-Wl,--as-needed,-z,noexecstack");
    if (has_sources) /* so that a symbol in a message can be traced to them */
        words_add(arena, &command, "-Wl,--no-demangle");
    if (needs_sleef || has_foreign_code)
        words_add(arena, &command, "-lsleef");
    if (has_foreign_code)
        words_add(arena, &command, "-l:libstdc++.so.6");
    words_add(arena, &command, "-lm", "-ldl", "-lpthread", "-o", path);
    Outcome outcome = process_run(build, command);
    if (!outcome.succeeded)
        failure_to_link(build, outcome.messages);
}

const Backend cc_backend = {compile, link_all};

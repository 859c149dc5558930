/* Chooses a back end, translates the sources, and makes of them what the goal asks for. */
#include "driver/build.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "driver/cc.h"
#include "driver/dependencies.h"
#include "driver/home.h"
#include "driver/input.h"
#include "driver/output.h"
#include "driver/process.h"
#include "driver/scratch.h"
#include "driver/tcc.h"
#include "driver/translate.h"
#include "support/text.h"

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return b && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static void check_command(Build *build)
{
    Compilation *compilation = build->compilation;
    const Options *options = &build->options;
    int files = 0, sources = 0;
    vector_each (input, options->inputs) {
        if (input->kind == INPUT_LIBRARY || input->kind == INPUT_LINKER_FLAG)
            continue;
        input_require(compilation, input->name);
        if (is_same_file(input->name, options->output) || is_same_file(input->name, options->dependency_file))
            diagnose_fatal(compilation, 0, "the input '%s' is also named as an output", input->name);
        files++;
        sources += input_is_compiled(input);
        if (input_is_translated(input))
            vector_each (flag, options->flags_for_c)
                diagnose_warning(compilation, 0, "'%s' has no effect on '%s'; only .c files obey it", *flag,
                                 input->name);
    }
    if (!(options->goal >= GOAL_OBJECT ? sources : files))
        diagnose_fatal(compilation, 0, files ? "no source among the input files" : "no input files");
    if (options->runs && options->goal != GOAL_EXECUTABLE && options->goal < GOAL_C)
        diagnose_fatal(compilation, 0, "-run needs a program, not an object or a library");
    const char *single_result = options->goal == GOAL_C                           ? "C file"
                                : options->goal == GOAL_CUDA                      ? "CUDA file"
                                : options->goal == GOAL_OBJECT && options->output ? "object"
                                                                                  : NULL;
    if (sources > 1 && single_result)
        diagnose_fatal(compilation, 0, "several sources cannot go into one %s", single_result);
    if (options->target == CODEGEN_TARGET_CUDA && options->check)
        diagnose_fatal(compilation, 0, "--check runs kernels on the CPU, so it cannot go with --target=cuda");
    if (options->goal == GOAL_SHARED_LIBRARY && options->backend == BACKEND_TCC)
        diagnose_fatal(compilation, 0, "libtcc cannot make a shared library");
}

/* libtcc starts soonest, but debuggers know little of its code, it cannot link all that gcc compiles, and a kernel that
 * calls into another unit could not be rebuilt alone. */
static bool suits_libtcc(const Options *options)
{
    vector_each (input, options->inputs)
        if (!input_is_translated(input))
            return false;
    return options->runs && !options->output && options->optimisation < 2 && !options->debug_information &&
           !options->debug_kernels && !(options->is_relocatable && options->inputs.count > 1);
}

static void choose_backend(Build *build)
{
    const Options *options = &build->options;
    if (options->backend != BACKEND_TCC)
        build->compiler = cc_find(build);
    bool needs_cc = options->backend == BACKEND_CC || options->goal == GOAL_SHARED_LIBRARY;
    build->backend = needs_cc || (build->compiler && !suits_libtcc(options)) ? &cc_backend : &tcc_backend;
}

static void release_units(Build *build)
{
    vector_each (unit, build->units)
        if (unit->compilation)
            compilation_destroy(unit->compilation);
    build->units.count = 0;
}

static void translate_sources(Build *build)
{
    vector_each (input, build->options.inputs)
        vector_push(build->arena, &build->units, (Unit){.input = *input});
    bool succeeded = true;
    vector_each (unit, build->units)
        if (input_is_translated(&unit->input))
            succeeded &= translate(build, unit, input_read(build->compilation, unit->input.name));
    if (!succeeded)
        diagnose_stop(build->compilation);
}

/* libtcc writes to every page of a program's static data, and reaches only 2 GiB of it. */
static void make_room_for_statics(Build *build)
{
    enum { SLOW_FOR_LIBTCC = 256 << 20, MOST_FOR_LIBTCC = 2000 << 20 };
    vector_each (unit, build->units) {
        if (!unit->module)
            continue;
        vector_each (variable, unit->module->variables) {
            build->static_size += MAX((*variable)->type->size, 0);
            if (build->static_size > MOST_FOR_LIBTCC && !build->compiler) {
                diagnose_error(unit->compilation, (*variable)->location,
                               "'%s' takes the static data past libtcc's limit of %d MiB; use --backend=cc",
                               (*variable)->name, MOST_FOR_LIBTCC >> 20);
                diagnose_stop(build->compilation);
            }
        }
    }
    if (build->static_size < SLOW_FOR_LIBTCC || build->backend == &cc_backend || !build->compiler)
        return;
    release_units(build);
    build->backend = &cc_backend;
    build->compilation->diagnostics->style.without_warnings = true; /* they have been given */
    translate_sources(build);
}

static const char *output_path(const Build *build, const char *usual_name)
{
    const Options *options = &build->options;
    if (options->output || !options->output_directory)
        return options->output ?: usual_name;
    return arena_format(build->arena, "%s/%s", options->output_directory, usual_name);
}

static const char *object_path(const Build *build, const Unit *unit)
{
    return output_path(build, input_renamed(build->arena, unit->input.name, ".o"));
}

static void write_dependencies(Build *build, const Unit *unit, const char *target)
{
    if (!build->options.writes_dependencies || !input_is_compiled(&unit->input))
        return;
    const char *beside = arena_format(build->arena, "%.*s%s", (int)(basename(target) - target), target,
                                      input_renamed(build->arena, target, ".d"));
    output_text(build->compilation, build->options.dependency_file ?: beside, dependencies_rule(build, unit, target));
}

/* The goals that print */

static const char *text_of_c_file(Build *build, const Unit *unit)
{
    const Options *options = &build->options;
    if (options->goal == GOAL_C)
        return input_read(build->compilation, unit->input.name)->written;
    Words flags = {0};
    words_add(build->arena, &flags, options->goal == GOAL_SYNTAX ? "-fsyntax-only" : "-E");
    if (options->without_line_markers)
        words_add(build->arena, &flags, "-P");
    if (options->lists_macros)
        words_add(build->arena, &flags, "-dM");
    return cc_inspect(build, unit, flags);
}

static const char *text_of(Build *build, const Unit *unit)
{
    Goal goal = build->options.goal;
    if (goal == GOAL_DEPENDENCIES)
        return dependencies_rule(build, unit, input_renamed(build->arena, unit->input.name, ".o"));
    if (goal == GOAL_CUDA)
        return unit->generated.cuda ?: "";
    if (unit->input.kind == INPUT_C)
        return text_of_c_file(build, unit);
    return goal == GOAL_PREPROCESS ? unit->preprocessed : goal == GOAL_C ? unit->generated.c : "";
}

static void print_texts(Build *build)
{
    const Options *options = &build->options;
    Text all = {.arena = build->arena};
    vector_each (unit, build->units)
        if (input_is_compiled(&unit->input))
            text_add(&all, text_of(build, unit));
    const char *path = options->goal == GOAL_DEPENDENCIES ? options->dependency_file : NULL;
    if (options->goal != GOAL_SYNTAX)
        output_text(build->compilation, path ?: options->output, text_string(&all));
}

/* The goals that compile */

static const char *compile(Build *build, const Unit *unit)
{
    const char *object = scratch_path(build->compilation, input_renamed(build->arena, unit->input.name, ".o"));
    build->backend->compile(build, unit, object);
    return object;
}

static void make_objects(Build *build)
{
    vector_each (unit, build->units) {
        if (!input_is_compiled(&unit->input))
            continue;
        const char *object = compile(build, unit);
        write_dependencies(build, unit, object_path(build, unit));
        output_copy(build->compilation, object_path(build, unit), object);
    }
}

static Unit unit_of_c(const char *name, const char *c)
{
    return (Unit){.input = {INPUT_SOURCE, name}, .generated.c = c};
}

static void make_device_link(Build *build)
{
    Unit empty = unit_of_c("link", "typedef int simt_nothing;\n");
    output_copy(build->compilation, output_path(build, "a_dlink.o"), compile(build, &empty));
}

static void make_archive(Build *build)
{
    const char *archive = scratch_path(build->compilation, "a.a");
    Words command = {0};
    words_add(build->arena, &command, "ar", "qcs", archive);
    vector_each (unit, build->units)
        if (input_is_compiled(&unit->input) || unit->input.kind == INPUT_OBJECT)
            vector_push(build->arena, &command,
                        unit->input.kind == INPUT_OBJECT ? unit->input.name : compile(build, unit));
    Outcome outcome = process_run(build, command);
    if (!outcome.succeeded)
        diagnose_fatal(build->compilation, 0, "cannot make the archive:\n%s", outcome.messages);
    output_copy(build->compilation, output_path(build, "a.a"), archive);
}

static Program open_executable(Build *build, const char *path)
{
    Program program = {.executable = open(path, O_RDONLY | O_CLOEXEC)};
    if (program.executable < 0)
        diagnose_fatal(build->compilation, 0, "cannot run the program: %s", strerror(errno));
    return program;
}

static void make_program(Build *build, Program *program)
{
    static const char profiler[] = "void simt_start_profile(void);\n"
                                   "__attribute__((constructor)) static void start(void) { simt_start_profile(); }\n";
    const Options *options = &build->options;
    const char *path = output_path(build, "a.out");
    vector_each (unit, build->units)
        write_dependencies(build, unit, path);
    if (options->profile)
        vector_push(build->arena, &build->units, unit_of_c("profile", profiler));
    bool is_kept = !options->runs || options->output;
    if (!is_kept && build->backend == &tcc_backend) {
        *program = tcc_load(build);
        return;
    }
    const char *linked = scratch_path(build->compilation, "program");
    build->backend->link(build, linked);
    if (is_kept)
        output_copy(build->compilation, path, linked);
    if (options->runs)
        *program = open_executable(build, linked);
}

void build_goal(Build *build, Program *program)
{
    /* Build systems look for the second line's words. */
    static const char version[] = PACKAGE_STRING "\nTakes the place of nvcc release 13.0, V13.0.0\n";
    Goal goal = build->options.goal;
    if (goal == GOAL_HELP || goal == GOAL_VERSION) {
        output_text(build->compilation, NULL, goal == GOAL_HELP ? options_help(build->arena) : version);
        return;
    }
    check_command(build);
    build->home = home_find(build->compilation);
    build->index =
        input_read(build->compilation, arena_format(build->arena, "%s/implicit.index", build->home))->written;
    choose_backend(build);
    if (goal != GOAL_DEVICE_LINK)
        translate_sources(build);
    if (goal <= GOAL_OBJECT)
        make_room_for_statics(build);
    switch (goal) {
    case GOAL_EXECUTABLE:
    case GOAL_SHARED_LIBRARY: make_program(build, program); break;
    case GOAL_ARCHIVE: make_archive(build); break;
    case GOAL_DEVICE_LINK: make_device_link(build); break;
    case GOAL_OBJECT: make_objects(build); break;
    default: print_texts(build);
    }
}

void build_release(Build *build)
{
    release_units(build);
    compilation_destroy(build->compilation);
}

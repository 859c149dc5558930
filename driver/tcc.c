/* libtcc as a back end: to memory, to an object, or to an executable. */
#include "driver/tcc.h"

#include <libtcc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/elf.h"
#include "driver/environment.h"
#include "driver/failure.h"
#include "driver/input.h"
#include "driver/scratch.h"
#include "driver/shelter.h"
#include "support/text.h"

typedef struct {
    Build *build;
    TCCState *state;
    Text messages;
} Session;

static char last_message[256];

static void collect(void *session, const char *message)
{
    snprintf(last_message, sizeof last_message, "%s", message);
    text_format(&((Session *)session)->messages, "%s\n", message);
}

/* After some errors in linking, libtcc ends the process itself. Nothing else calls exit() in the shelter. */
static void on_exit_by_libtcc(void)
{
    if (!shelter_is_occupied())
        return;
    fprintf(stderr, "%s\nsimtcc: fatal error: libtcc gave up; use --backend=cc\n", last_message);
    scratch_remove();
}

static void open_session(Session *session, Build *build, int output_type)
{
    *session = (Session){build, tcc_new(), {.arena = build->arena}};
    if (!session->state)
        diagnose_out_of_memory(build->compilation);
    static bool is_watching;
    is_watching = is_watching || atexit(on_exit_by_libtcc) == 0;
    tcc_set_error_func(session->state, session, collect);
    if (output_type != TCC_OUTPUT_MEMORY && (build->options.debug_information || build->options.debug_kernels))
        tcc_set_options(session->state, "-g");
    vector_each (folder, build->options.library_directories)
        tcc_add_library_path(session->state, *folder);
    tcc_set_output_type(session->state, output_type);
}

static void check_link(Session *session, bool succeeded)
{
    if (succeeded)
        return;
    tcc_delete(session->state);
    failure_to_link(session->build, text_string(&session->messages));
}

static void prepare_for_c(Session *session)
{
    Words flags = environment_for_c(session->build);
    Text line = {.arena = session->build->arena};
    vector_each (flag, flags) {
        text_add_quoted(&line, *flag);
        text_add(&line, " ");
    }
    tcc_set_options(session->state, text_string(&line));
}

static void add_source(Session *session, const Unit *unit)
{
    Build *build = session->build;
    const char *c = unit->generated.c;
    if (!c) {
        prepare_for_c(session);
        c = strcmp(unit->input.name, "-") == 0 ? input_read(build->compilation, "-")->written : NULL;
    }
    tcc_set_options(session->state, "-xc");
    bool failed = (c ? tcc_compile_string(session->state, c) : tcc_add_file(session->state, unit->input.name)) < 0;
    tcc_set_options(session->state, "-xn");
    const char *messages = arena_format(build->arena, "%s", text_string(&session->messages));
    check_link(session, !strstr(messages, "' defined twice"));
    if (failed || (unit->generated.c && build->options.verify && messages[0])) {
        tcc_delete(session->state);
        failure_to_compile(build, unit, messages);
    }
    if (!unit->generated.c && !build->options.without_warnings)
        fputs(messages, stderr);
    session->messages = (Text){.arena = build->arena};
}

static void add_library(Session *session, const char *name)
{
    bool found = tcc_add_library(session->state, name) >= 0;
    if (!found)
        text_format(&session->messages, "library '%s' not found\n", name);
    check_link(session, found);
}

static void warn_of_misfit(Build *build, const Unit *unit, const char *when)
{
    const IrFunction *misfit = unit->generated.misfit;
    diagnose_warning(unit->compilation, misfit->location,
                     "in C files, libtcc passes the structs of '%s' unlike other compilers; use --backend=cc if %s",
                     misfit->name, when);
    if (diagnostics_error_count(unit->compilation))
        diagnose_stop(build->compilation);
}

static void warn_of_misfits(Build *build)
{
    bool has_foreign_code = false;
    vector_each (unit, build->units)
        has_foreign_code |= unit->input.kind == INPUT_OBJECT || unit->input.kind == INPUT_LIBRARY;
    vector_each (unit, build->units)
        if (has_foreign_code && unit->codegen.meets_libtcc_c && unit->generated.misfit)
            warn_of_misfit(build, unit, "one of those built code that shares it");
}

/* libtcc links native thread-local variables wrongly, and in silence. It may not need that member of an archive. */
static void check_for_tls(Session *session, const char *path)
{
    Build *build = session->build;
    ElfTls found = elf_find_tls(path);
    if (found == ELF_TLS_NOWHERE)
        return;
    const char *message =
        arena_format(build->arena, "libtcc cannot link the thread-local variables of '%s'; use --backend=cc", path);
    if (found == ELF_TLS_IN_ARCHIVE) {
        diagnose_warning(build->compilation, 0, "%s", message);
        return;
    }
    tcc_delete(session->state);
    diagnose_fatal(build->compilation, 0, "%s", message);
}

static void check_inputs_for_tls(Session *session)
{
    const Build *build = session->build;
    vector_each (input, build->options.inputs) {
        if (input->kind == INPUT_OBJECT)
            check_for_tls(session, input->name);
        if (input->kind == INPUT_LIBRARY)
            vector_each (folder, build->options.library_directories)
                if (access(arena_format(build->arena, "%s/lib%s.so", *folder, input->name), F_OK) != 0)
                    check_for_tls(session, arena_format(build->arena, "%s/lib%s.a", *folder, input->name));
    }
}

/* Generated C comes first, since the macros that a .c file is given stay defined. */
static void add_units(Session *session)
{
    Build *build = session->build;
    bool needs_sleef = false;
    warn_of_misfits(build);
    check_inputs_for_tls(session);
    vector_each (unit, build->units)
        if (unit->generated.c)
            add_source(session, unit);
    vector_each (unit, build->units) {
        const Input *input = &unit->input;
        if (input->kind == INPUT_C)
            add_source(session, unit);
        else if (input->kind == INPUT_OBJECT)
            check_link(session, tcc_add_file(session->state, input->name) >= 0);
        else if (input->kind == INPUT_LIBRARY && strcmp(input->name, "gomp") != 0) /* gcc's; libtcc has no OpenMP */
            add_library(session, input->name);
        needs_sleef |= unit->generated.needs_sleef || input->kind == INPUT_OBJECT || input->kind == INPUT_LIBRARY;
    }
    if (needs_sleef)
        add_library(session, "sleef");
}

static void write_result(Session *session, const char *path)
{
    check_link(session, tcc_output_file(session->state, path) >= 0);
    tcc_delete(session->state);
    if (!elf_is_whole(path)) /* libtcc does not notice a full disk */
        diagnose_fatal(session->build->compilation, 0, "cannot write '%s': the disk is full", path);
}

static void compile(Build *build, const Unit *unit, const char *path)
{
    Session session;
    if (unit->generated.misfit && !unit->codegen.meets_libtcc_c)
        warn_of_misfit(build, unit, "a C file that shares it is compiled apart");
    open_session(&session, build, TCC_OUTPUT_OBJ);
    add_source(&session, unit);
    write_result(&session, path);
}

static void link_all(Build *build, const char *path)
{
    Session session;
    open_session(&session, build, TCC_OUTPUT_EXE);
    add_units(&session);
    vector_each (unit, build->units)
        if (unit->input.kind == INPUT_LINKER_FLAG)
            diagnose_warning(build->compilation, 0, "libtcc ignores the linker flag '%s'", unit->input.name);
    check_link(&session, tcc_add_file(session.state, arena_format(build->arena, "%s/libsimt.a", build->home)) >= 0);
    add_library(&session, "m");
    write_result(&session, path);
}

const Backend tcc_backend = {compile, link_all};

/* A symbol through which the unit's module, which is static, can be found. */
static const char *module_symbol(const Build *build, const Unit *unit)
{
    return arena_format(build->arena, "simt_module_%td", unit - build->units.items);
}

Program tcc_load(Build *build)
{
    static const char exporter[] = "%s\nstatic simt_module " CODEGEN_MODULE ";\nvoid *%s = &" CODEGEN_MODULE ";\n";
    vector_each (unit, build->units)
        if (unit->module)
            unit->generated.c = arena_format(build->arena, exporter, unit->generated.c, module_symbol(build, unit));
    Session session;
    open_session(&session, build, TCC_OUTPUT_MEMORY);
    add_units(&session);
#ifdef TCC_RELOCATE_AUTO
    check_link(&session, tcc_relocate(session.state, TCC_RELOCATE_AUTO) >= 0);
#else
    check_link(&session, tcc_relocate(session.state) >= 0);
#endif
    Program program = {.main = tcc_get_symbol(session.state, "main"),
                       .constructors = tcc_get_symbol(session.state, "__init_array_start"),
                       .constructors_end = tcc_get_symbol(session.state, "__init_array_end"),
                       .owner = session.state};
    if (!program.main) {
        tcc_delete(session.state);
        failure_to_find_main(build);
    }
    vector_each (unit, build->units)
        if (unit->module)
            unit->loaded_module = *(void **)tcc_get_symbol(session.state, module_symbol(build, unit));
    return program;
}

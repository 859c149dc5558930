/* What the command line asks for. */
#ifndef SIMTCC_DRIVER_OPTIONS_H
#define SIMTCC_DRIVER_OPTIONS_H

#include "codegen/codegen.h"
#include "driver/words.h"

/* When several are asked for, the last in this list wins. */
typedef enum {
    GOAL_EXECUTABLE,
    GOAL_SHARED_LIBRARY,
    GOAL_ARCHIVE,
    GOAL_DEVICE_LINK,
    GOAL_OBJECT,
    GOAL_C,
    GOAL_CUDA,
    GOAL_SYNTAX,
    GOAL_PREPROCESS,
    GOAL_DEPENDENCIES,
    GOAL_VERSION,
    GOAL_HELP,
} Goal;

typedef enum {
    INPUT_UNKNOWN,
    INPUT_SOURCE,
    INPUT_ASCEND,
    INPUT_C,
    INPUT_OBJECT, /* or an archive, or a shared library */
    INPUT_LIBRARY,
    INPUT_LINKER_FLAG,
} InputKind;

typedef struct {
    InputKind kind;
    const char *name; /* a path, "-" for standard input, the name after -l, or the flag */
} Input;

enum { STANDARD_DEFAULT = 201703 };

typedef enum { BACKEND_ANY, BACKEND_TCC, BACKEND_CC } BackendChoice;
typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

typedef struct {
    char letter; /* D or U */
    const char *text;
} MacroOption;

typedef struct {
    Goal goal;
    VECTOR(Input) inputs; /* in the order of linking */
    InputKind language;   /* from -x */
    const char *output, *output_directory;
    bool runs;
    Words program_arguments;

    Words quote_directories, include_directories, system_directories, forced_includes;
    VECTOR(MacroOption) macros;
    int standard;     /* the value of __cplusplus */
    int architecture; /* that of __CUDA_ARCH__, or 0 for the default */
    bool openmp, without_line_markers, lists_macros;

    bool writes_dependencies, omits_system_headers, adds_phony_targets;
    const char *dependency_file;
    Words dependency_targets;

    BackendChoice backend;
    Schedule schedule;
    CodegenTarget target;
    int optimisation; /* from -O, or -1 */
    bool debug_information, debug_kernels;
    bool check, check_all, explain, profile, verify, is_relocatable, fuses;

    const char *compiler;   /* from -ccbin */
    const char *c_standard; /* a -std= flag for .c files */
    Words compiler_flags, library_directories;
    Words flags_for_c; /* they change what types mean, which translated sources cannot obey */
    bool forwards_unknown;

    ColourChoice colour;
    bool without_warnings, warnings_are_errors, is_verbose;
} Options;

/* What cannot be understood is fatal. The result lives in the compilation's arena. */
Options options_parse(Compilation *compilation, Words arguments);
const char *options_help(Arena *arena);

/* Whether to give up speed so that a debugger sees the program as it is written. */
static inline bool options_want_debugging(const Options *options)
{
    return options->debug_kernels || (options->debug_information && options->optimisation <= 0);
}

static inline bool input_is_translated(const Input *input)
{
    return input->kind == INPUT_SOURCE || input->kind == INPUT_ASCEND;
}

static inline bool input_is_compiled(const Input *input)
{
    return input_is_translated(input) || input->kind == INPUT_C;
}

#endif

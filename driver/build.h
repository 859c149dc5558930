/* One command's work: its options, and what has become of each input. */
#ifndef SIMTCC_DRIVER_BUILD_H
#define SIMTCC_DRIVER_BUILD_H

#include "driver/options.h"
#include "lexer/preprocessor.h"

/* An input. All but the first member belong to sources that simtcc translates. */
typedef struct {
    Input input;
    Compilation *compilation;
    HeaderUses headers;
    const char *preprocessed;
    IrModule *module;
    CodegenOptions codegen;
    CodegenResult generated;
    const struct simt_module *loaded_module; /* once libtcc has loaded it */
} Unit;

typedef struct Backend Backend;

typedef struct {
    Compilation *compilation; /* holds the options, and takes the messages that have no place in a source */
    Arena *arena;
    Options options;
    const char *home;     /* the folder of the bundled headers and the runtime */
    const char *index;    /* of the implicit headers there, or NULL */
    const char *compiler; /* the path of the system's C compiler, or NULL if it is missing or not wanted */
    const Backend *backend;
    int64_t static_size; /* of the variables of all that has been translated */
    VECTOR(Unit) units;  /* in the order of linking */
} Build;

/* Turns C into machine code. Failing is fatal. `path` is in the scratch folder. */
struct Backend {
    void (*compile)(Build *build, const Unit *unit, const char *path);
    void (*link)(Build *build, const char *path); /* all units, with the runtime */
};

/* A program that is ready to start: in this process's memory, or else as an open executable. */
typedef struct {
    int (*main)(int argc, char **argv, char **environment);
    void (**constructors)(void), (**constructors_end)(void);
    void *owner; /* of that memory */
    int executable;
} Program;

/* Does all that the options ask, short of starting the program that -run leaves in `program`. Failing is fatal. */
void build_goal(Build *build, Program *program);
void build_release(Build *build);

#endif

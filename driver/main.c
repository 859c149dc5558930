/* The simtcc command. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/run.h"
#include "driver/shelter.h"

typedef struct {
    Words arguments;
    Build build;
    Program program;
    bool succeeded;
} Command;

static bool wants_colour(ColourChoice choice)
{
    if (choice != COLOUR_AUTO)
        return choice == COLOUR_ALWAYS;
    return isatty(STDERR_FILENO) && !(getenv("NO_COLOR") ?: "")[0] && strcmp(getenv("TERM") ?: "dumb", "dumb") != 0;
}

static void obey(Compilation *compilation, void *context)
{
    Command *command = context;
    Options *options = &command->build.options;
    *options = options_parse(compilation, command->arguments);
    compilation->diagnostics->style = (DiagnosticStyle){stderr, wants_colour(options->colour),
                                                        options->without_warnings, options->warnings_are_errors};
    build_goal(&command->build, &command->program);
}

static void obey_protected(void *context)
{
    Command *command = context;
    command->succeeded = compilation_protect(command->build.compilation, obey, command);
}

int main(int argc, char **argv)
{
    Compilation *compilation = compilation_create();
    if (!compilation) {
        fputs("simtcc: fatal error: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    Command command = {.arguments = {.items = (const char **)argv + 1, .count = argc - 1},
                       .build = {.compilation = compilation, .arena = compilation->arena}};
    shelter_call(obey_protected, &command);
    if (command.succeeded && command.build.options.runs && command.build.options.goal == GOAL_EXECUTABLE) {
        run_program(&command.build, &command.program);
        command.succeeded = false;
    }
    build_release(&command.build);
    return command.succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

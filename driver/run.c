/* The program gets its arguments, standard streams and exit status as if a shell had started it. */
#include "driver/run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/tiers.h"

/* It goes by the name of its output, or else of its last source. */
static const char *program_name(const Options *options)
{
    const char *name = options->inputs.items[0].name;
    vector_each (input, options->inputs)
        if (input_is_compiled(input))
            name = input->name;
    return options->output ?: name;
}

void run_program(Build *build, const Program *program)
{
    Words arguments = {0};
    vector_push(build->arena, &arguments, program_name(&build->options));
    words_add_all(build->arena, &arguments, build->options.program_arguments);
    char **argv = words_terminated(build->arena, arguments);
    if (!program->main) {
        fexecve(program->executable, argv, environ);
        diagnose_error(build->compilation, 0, "cannot run the program: %s", strerror(errno));
        return;
    }
    tiers_start(build);
    errno = 0;
    for (void (**constructor)(void) = program->constructors; constructor < program->constructors_end; constructor++)
        (*constructor)();
    exit(program->main(arguments.count, argv, environ));
}

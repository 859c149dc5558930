/* A child keeps its temporary files in the scratch folder, so that they go even if it is killed. */
#include "driver/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/scratch.h"
#include "support/text.h"

static bool is_executable(const char *path)
{
    struct stat status;
    return access(path, X_OK) == 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

const char *process_find(Arena *arena, const char *name)
{
    if (strchr(name, '/'))
        return is_executable(name) ? name : NULL;
    for (const char *folder = getenv("PATH") ?: ""; *(folder += strspn(folder, ":"));) {
        int length = (int)strcspn(folder, ":");
        const char *path = arena_format(arena, "%.*s/%s", length, folder, name);
        if (is_executable(path))
            return path;
        folder += length;
    }
    return NULL;
}

/* The linker's messages are read, so they must not be translated. */
char **process_environment(Arena *arena, const char *temporary)
{
    Words variables = {0};
    for (char **variable = environ; *variable; variable++)
        if (!word_after(*variable, "TMPDIR=") && !word_after(*variable, "LC_ALL="))
            words_add(arena, &variables, *variable);
    vector_push(arena, &variables, arena_format(arena, "TMPDIR=%s", temporary));
    words_add(arena, &variables, "LC_ALL=C");
    return words_terminated(arena, variables);
}

/* Returns the end of a pipe from which the child's output can be read. */
static int start(const Build *build, Words command, pid_t *child)
{
    char **argv = words_terminated(build->arena, command);
    char **environment = process_environment(build->arena, scratch_folder(build->compilation));
    int ends[2], error = pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
    if (!error) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
        error = posix_spawnp(child, argv[0], &actions, NULL, argv, environment);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        if (!error)
            return ends[0];
        close(ends[0]);
    }
    diagnose_fatal(build->compilation, 0, "cannot run '%s': %s", argv[0], strerror(error));
}

Outcome process_run(const Build *build, Words command)
{
    if (build->options.is_verbose)
        fprintf(stderr, "%s\n", words_join(build->arena, command));
    pid_t child;
    int output = start(build, command, &child), status = 0;
    scratch_watch_child(child);
    Text messages = {.arena = build->arena};
    char block[4096];
    for (ssize_t count; (count = read(output, block, sizeof block)) > 0;)
        text_add_bytes(&messages, block, (size_t)count);
    close(output);
    bool has_ended = waitpid(child, &status, 0) == child;
    scratch_watch_child(0);
    if (has_ended && WIFSIGNALED(status))
        diagnose_fatal(build->compilation, 0, "'%s' was ended by a signal: %s", command.items[0],
                       strsignal(WTERMSIG(status)));
    return (Outcome){has_ended && status == 0, text_string(&messages)};
}

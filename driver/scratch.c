/* The state is static because signal handlers must reach it. */
#include "driver/scratch.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/temporary.h"

static char folder[PATH_MAX];
static int path_count;
static const char *volatile watched_file;
static volatile pid_t watched_child;

const char *scratch_folder(Compilation *compilation)
{
    if (!folder[0] && !temporary_make(folder))
        diagnose_fatal(compilation, 0, "cannot make a temporary folder: %s", strerror(errno));
    return folder;
}

const char *scratch_path(Compilation *compilation, const char *name)
{
    return arena_format(compilation->arena, "%s/%d-%.100s", scratch_folder(compilation), ++path_count, name);
}

void scratch_watch_file(const char *path)
{
    watched_file = path;
}

void scratch_watch_child(pid_t child)
{
    watched_child = child;
}

void scratch_remove(void)
{
    if (watched_child && kill(watched_child, SIGKILL) == 0)
        waitpid(watched_child, NULL, 0);
    if (watched_file)
        unlink(watched_file);
    if (folder[0])
        temporary_remove(folder);
    folder[0] = 0;
    watched_file = NULL;
    watched_child = 0;
}

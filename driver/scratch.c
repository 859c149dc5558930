/* The state is static because signal handlers must reach it. */
#include "driver/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[PATH_MAX];
static int path_count;
static const char *volatile watched_file;
static volatile pid_t watched_child;

const char *scratch_folder(Compilation *compilation)
{
    if (folder[0])
        return folder;
    const char *parents[] = {getenv("TMPDIR"), "/tmp", "."};
    for (size_t i = 0; i < sizeof parents / sizeof *parents; i++) {
        if (!parents[i] || !parents[i][0])
            continue;
        snprintf(folder, sizeof folder, "%s/simtcc-XXXXXX", parents[i]);
        if (mkdtemp(folder))
            return folder;
    }
    folder[0] = 0;
    diagnose_fatal(compilation, 0, "cannot make a temporary folder: %s", strerror(errno));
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

/* Without readdir, which allocates. */
static void empty_folder(void)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    _Alignas(struct dirent64) char entries[4096];
    for (ssize_t size; (size = getdents64(descriptor, entries, sizeof entries)) > 0;) {
        for (ssize_t offset = 0; offset < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + offset);
            unlinkat(descriptor, entry->d_name, 0);
            offset += entry->d_reclen;
        }
    }
    close(descriptor);
}

void scratch_remove(void)
{
    enum { ATTEMPTS = 10 }; /* the compiler's own children may still be adding files */
    if (watched_child && kill(watched_child, SIGKILL) == 0)
        waitpid(watched_child, NULL, 0);
    if (watched_file)
        unlink(watched_file);
    for (int attempt = 0; folder[0] && attempt < ATTEMPTS; attempt++) {
        empty_folder();
        if (rmdir(folder) == 0)
            break;
    }
    folder[0] = 0;
    watched_file = NULL;
    watched_child = 0;
}

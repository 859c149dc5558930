/* The command is the child of a minder: a process that shares this one's memory, so that nothing is copied, and that
 * has no exit signal, so that a plain wait() passes it over. */
#include "driver/background.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/temporary.h"

enum { RESULT = 3, FOLDER = 4, MINDER_STACK = 256 << 10 };

typedef struct {
    const BackgroundCommand *command;
    pid_t program;
} Task;

/* The program's own files are let go, or whoever reads its output would wait for the command too. */
static bool arrange_files(const BackgroundCommand *command, const char *folder)
{
    int messages = command->is_heard ? STDERR_FILENO : open("/dev/null", O_WRONLY);
    int files[] = {command->input, messages, messages, [RESULT] = command->result, [FOLDER] = open(folder, O_RDONLY)};
    for (int i = 0; i <= FOLDER; i++)
        files[i] = fcntl(files[i], F_DUPFD, FOLDER + 1);
    for (int i = 0; i <= FOLDER; i++)
        if (dup2(files[i], i) != i)
            return false;
    closefrom(FOLDER + 1);
    return true;
}

/* In a group of its own, so that its children can be ended with it. Gives 0 if it cannot start. */
static pid_t start(const BackgroundCommand *command)
{
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
    pid_t child;
    int error = posix_spawn(&child, command->arguments[0], NULL, &attributes, command->arguments, command->environment);
    posix_spawnattr_destroy(&attributes);
    return error ? 0 : child;
}

static bool succeeds(pid_t child)
{
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGTERM);
    sigaddset(&awaited, SIGCHLD);
    int status = -1;
    while (waitpid(child, &status, WNOHANG) == 0)
        if (sigwaitinfo(&awaited, NULL) == SIGTERM)
            kill(-child, SIGTERM);
    if (status != 0)
        kill(-child, SIGTERM); /* a compiler that was killed leaves its children running */
    return status == 0;
}

static int mind(void *argument)
{
    const Task *task = argument;
    setpgid(0, 0); /* so that it outlives a kill of the program's group */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signal(SIGCHLD, SIG_DFL);
    char folder[PATH_MAX];
    if (getppid() != task->program || !temporary_make(folder))
        return EXIT_FAILURE;
    pid_t child = arrange_files(task->command, folder) ? start(task->command) : 0;
    bool succeeded = child && succeeds(child);
    temporary_remove(folder);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

bool background_run(const BackgroundCommand *command)
{
    _Alignas(16) char stack[MINDER_STACK];
    Task task = {command, getpid()};
    /* The minder borrows this thread's errno, which CLONE_VFORK keeps out of use. */
    pid_t minder = clone(mind, stack + sizeof stack, CLONE_VM | CLONE_VFORK, &task);
    int status;
    return minder > 0 && waitpid(minder, &status, __WCLONE) == minder && status == 0;
}

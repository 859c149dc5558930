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

enum { RESULT = 3, MINDER_STACK = 256 << 10 };

typedef struct {
    const BackgroundCommand *command;
    pid_t program;
} Task;

/* The program's own files are let go, or whoever reads its output would wait for the command too. */
static bool arrange_files(const BackgroundCommand *command)
{
    int messages = command->is_heard ? STDERR_FILENO : open("/dev/null", O_WRONLY);
    int files[] = {command->input, messages, messages, [RESULT] = command->result};
    for (int i = 0; i <= RESULT; i++)
        files[i] = fcntl(files[i], F_DUPFD, RESULT + 1);
    for (int i = 0; i <= RESULT; i++)
        if (dup2(files[i], i) != i)
            return false;
    closefrom(RESULT + 1);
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

static int mind(void *argument)
{
    const Task *task = argument;
    setpgid(0, 0); /* so that it outlives a kill of the program's group */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signal(SIGCHLD, SIG_DFL);
    pid_t child = getppid() == task->program && arrange_files(task->command) ? start(task->command) : 0;
    if (!child)
        return EXIT_FAILURE;
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGTERM);
    sigaddset(&awaited, SIGCHLD);
    int status = -1;
    while (waitpid(child, &status, WNOHANG) == 0)
        if (sigwaitinfo(&awaited, NULL) == SIGTERM)
            kill(-child, SIGTERM); /* on which a compiler removes its temporary files */
    return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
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

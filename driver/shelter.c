/* The compiler recurses over its trees, so it gets a thread with a large stack, and running off that is an error. */
#include "driver/shelter.h"

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "driver/scratch.h"
#include "support/limits.h"
#include "support/vector.h"

enum { GUARD_SIZE = 1 << 20, SMALLEST_STACK = 8 << 20, HANDLER_STACK = 64 << 10 };

typedef struct {
    void (*work)(void *context);
    void *context;
    size_t stack_size;
    sigset_t blocked; /* before the work began */
} Task;

static uintptr_t stack_end;
static bool is_occupied;

static void end_by(int number)
{
    scratch_remove();
    signal(number, SIG_DFL);
    raise(number);
}

static void say(const char *message)
{
    if (write(STDERR_FILENO, message, strlen(message)) < 0)
        return;
}

static void on_interrupt(int number, siginfo_t *details, void *machine)
{
    (void)details, (void)machine;
    end_by(number);
}

static void on_crash(int number, siginfo_t *details, void *machine)
{
    (void)machine;
    if (number == SIGSEGV && (uintptr_t)details->si_addr - (stack_end - GUARD_SIZE) < 2 * GUARD_SIZE) {
        say("simtcc: fatal error: the source nests too deeply\n");
        scratch_remove();
        _exit(1);
    }
    say("simtcc: internal error: the compiler crashed, which is a bug in simtcc\n");
    end_by(number);
}

/* Unless SIGXFSZ is ignored, a write past a limit on file sizes ends the process instead of failing. */
static const struct {
    int number;
    void (*handler)(int number, siginfo_t *details, void *machine); /* NULL to ignore it */
} handlers[] = {
    {SIGINT, on_interrupt},  {SIGTERM, on_interrupt}, {SIGHUP, on_interrupt}, {SIGQUIT, on_interrupt},
    {SIGPIPE, on_interrupt}, {SIGXCPU, on_interrupt}, {SIGXFSZ, NULL},        {SIGSEGV, on_crash},
    {SIGBUS, on_crash},      {SIGFPE, on_crash},      {SIGILL, on_crash},     {SIGABRT, on_crash},
};

static void *run_task(void *argument)
{
    const Task *task = argument;
    char handler_stack[HANDLER_STACK];
    stack_t previous;
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, &previous);
    stack_end = (uintptr_t)__builtin_frame_address(0) - task->stack_size;
    pthread_sigmask(SIG_SETMASK, &task->blocked, NULL);
    is_occupied = true;
    task->work(task->context);
    is_occupied = false;
    sigaltstack(&previous, NULL);
    return NULL;
}

/* A limit on address space may leave room only for a smaller stack, or for no thread at all. */
static void run_on_large_stack(Task task)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setguardsize(&attributes, GUARD_SIZE);
    pthread_t thread;
    for (task.stack_size = LIMIT_STACK; task.stack_size >= SMALLEST_STACK; task.stack_size /= 4) {
        pthread_attr_setstacksize(&attributes, task.stack_size);
        if (pthread_create(&thread, &attributes, run_task, &task) == 0)
            break;
    }
    pthread_attr_destroy(&attributes);
    if (task.stack_size >= SMALLEST_STACK)
        pthread_join(thread, NULL);
    else
        run_task(&task);
}

void shelter_call(void (*work)(void *context), void *context)
{
    struct sigaction saved[ARRAY_COUNT(handlers)];
    for (int i = 0; i < ARRAY_COUNT(handlers); i++) {
        struct sigaction action = {.sa_handler = SIG_IGN};
        if (handlers[i].handler)
            action = (struct sigaction){.sa_sigaction = handlers[i].handler, .sa_flags = SA_SIGINFO | SA_ONSTACK};
        sigaction(handlers[i].number, NULL, &saved[i]);
        if (saved[i].sa_handler == SIG_DFL)
            sigaction(handlers[i].number, &action, NULL);
    }
    /* If whoever started simtcc ignores its children, their status would be lost. */
    sighandler_t on_child = signal(SIGCHLD, SIG_DFL);
    /* A handler must interrupt the work. On this thread it would clear up while the other made more files. */
    Task task = {.work = work, .context = context};
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &task.blocked);
    run_on_large_stack(task);
    scratch_remove();
    pthread_sigmask(SIG_SETMASK, &task.blocked, NULL);
    signal(SIGCHLD, on_child);
    for (int i = 0; i < ARRAY_COUNT(handlers); i++)
        sigaction(handlers[i].number, &saved[i], NULL);
}

bool shelter_is_occupied(void)
{
    return is_occupied;
}

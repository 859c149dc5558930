#include "runtime/cpu/faults.h"

#include "runtime/cpu/fibers.h"

#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>

static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
static struct sigaction earlier_actions[NSIG];

void simt_report_open(SimtReport *report)
{
    report->stream = simt_require_memory(open_memstream(&report->text, &report->size));
}

void simt_report_line(SimtReport *report, const simt_context *context, const simt_site *site, const char *level,
                      const char *format, ...)
{
    if (!site || !site->file)
        site = &context->kernel->site;
    if (site->file)
        fprintf(report->stream, "%s:%u:%u: %s: ", site->file, site->line, site->column, level);
    else
        fprintf(report->stream, "simtcc: %s: ", level);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(report->stream, format, arguments);
    va_end(arguments);
    fputc('\n', report->stream);
}

void simt_report_close(SimtReport *report, const simt_context *context, cudaError_t error)
{
    SimtRun *run = context->worker->run;
    if (run->launch->config.site)
        simt_report_line(report, context, run->launch->config.site, "note", "the kernel was launched here");
    fclose(report->stream);
    simt_fail_run(run, error, report->text);
}

static void report_thread(SimtReport *report, const simt_thread *thread, const simt_site *site, const char *deed)
{
    simt_dim3 t = thread->thread_idx, b = thread->block_idx;
    simt_report_line(report, thread->context, site, "error",
                     "thread (%u, %u, %u) of block (%u, %u, %u) of kernel '%s' %s", t.x, t.y, t.z, b.x, b.y, b.z,
                     thread->context->kernel->name, deed);
}

void simt_fail_thread(const simt_thread *thread, const simt_site *site, cudaError_t error, const char *deed)
{
    SimtReport report;
    simt_report_open(&report);
    report_thread(&report, thread, site, deed);
    simt_report_close(&report, thread->context, error);
    simt_leave_kernel(thread->context->worker);
}

void simt_fail_for_memory(SimtWorker *worker)
{
    SimtReport report;
    simt_report_open(&report);
    simt_report_line(&report, &worker->context, NULL, "error", "there is no memory for the threads of kernel '%s'",
                     worker->context.kernel->name);
    simt_report_close(&report, &worker->context, cudaErrorLaunchOutOfResources);
}

/* A large frame can step over the guard. */
static bool is_below_stack(const char *address, const char *stack)
{
    return (uintptr_t)stack - (uintptr_t)address - 1 < 8 * SIMT_GUARD_BYTES;
}

void simt_fail_for_signal(SimtWorker *worker)
{
    const simt_context *context = &worker->context;
    const SimtFiberView *fiber = simt_fibers_running(worker);
    const char *address = worker->signal.address, *advice = "--check names the line";
    char access[80];
    const char *deed = access;
    cudaError_t error = cudaErrorIllegalAddress;
    if (worker->signal.number == SIGILL || worker->signal.number == SIGFPE) {
        deed = "ran an illegal instruction";
        error = cudaErrorIllegalInstruction;
    } else if (worker->signal.code == SI_KERNEL) { /* the CPU does not say which address */
        deed = "accessed an invalid or misaligned address";
    } else if (is_below_stack(address, fiber ? fiber->stack : worker->kernel.stack)) {
        deed = "overflowed its stack";
        advice = "look for endless recursion, or raise cudaLimitStackSize";
    } else {
        snprintf(access, sizeof access, "accessed the invalid address %#lx", (uintptr_t)address);
    }
    worker->signal.number = 0;

    SimtReport report;
    simt_report_open(&report);
    if (fiber)
        report_thread(&report, &fiber->thread, NULL, deed);
    else
        simt_report_line(&report, context, NULL, "error", "kernel '%s' %s", context->kernel->name, deed);
    simt_report_line(&report, context, NULL, "note", "%s", advice);
    simt_report_close(&report, context, error);
}

/* A signal that is not a kernel's goes where it would have gone without the runtime. */
static void pass_on(int number, siginfo_t *information, void *registers)
{
    const struct sigaction *action = &earlier_actions[number];
    if (action->sa_handler == SIG_DFL || action->sa_handler == SIG_IGN) {
        sigaction(number, action, NULL); /* the instruction is tried again, and faults again */
        if (information->si_code <= SI_USER)
            raise(number);
    } else if (action->sa_flags & SA_SIGINFO) {
        action->sa_sigaction(number, information, registers);
    } else {
        action->sa_handler(number);
    }
}

static void handle_signal(int number, siginfo_t *information, void *registers)
{
    const SimtHostThread *thread = simt_known_host_thread();
    if (!thread || !thread->worker || information->si_code <= SI_USER) {
        pass_on(number, information, registers);
        return;
    }
    SimtWorker *worker = thread->worker;
    worker->signal.number = number;
    worker->signal.code = information->si_code;
    worker->signal.address = information->si_addr;
    simt_leave_kernel(worker);
}

static void install_handler(void)
{
    /* The handler does not return, so it must not block its signal. */
    struct sigaction action = {.sa_sigaction = handle_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < SIMT_COUNT(fault_signals); i++)
        sigaction(fault_signals[i], &action, &earlier_actions[fault_signals[i]]);
}

void simt_catch_faults(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handler);
}

/* A thread of its own writes the line, since every worker may be deep in a long block. */
#include "runtime/cpu/progress.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum { QUIET_SECONDS = 2, TICK_MICROSECONDS = 250000 };

static enum { UNDECIDED, UNWANTED, WATCHING } mode;
static const SimtRun *watched;
static unsigned long start_time;
static bool is_on_screen;

static void draw(void)
{
    unsigned long seconds = (simt_nanoseconds() - start_time) / SIMT_SECOND;
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    if (seconds < QUIET_SECONDS || (foreground > 0 && foreground != getpgrp()))
        return;
    unsigned long started = watched->next_block;
    /* Short enough not to wrap, or it could not be erased. */
    dprintf(STDERR_FILENO, ERASE_LINE "simtcc: %.24s: block %lu of %lu (%.0f%%), %lu s", watched->launch->kernel->name,
            started, watched->block_count, 100.0 * (double)started / (double)watched->block_count, seconds);
    is_on_screen = true;
}

_Noreturn static void *watch(void *unused)
{
    (void)unused;
    for (;;) {
        usleep(TICK_MICROSECONDS);
        simt_lock(SIMT_LOCK_PROGRESS);
        if (watched)
            draw();
        simt_unlock(SIMT_LOCK_PROGRESS);
    }
}

/* A forked child has no watcher, and leaves the terminal to its parent. */
static void stop_watching(void)
{
    mode = UNWANTED;
}

void simt_progress_show(const SimtRun *run)
{
    if (mode == UNDECIDED) {
        const char *terminal = getenv("TERM");
        bool can_erase = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
        mode = can_erase && simt_start_thread(watch, NULL) ? WATCHING : UNWANTED;
        pthread_atfork(NULL, NULL, stop_watching);
    }
    if (mode == UNWANTED)
        return;
    simt_lock(SIMT_LOCK_PROGRESS);
    if (is_on_screen)
        dprintf(STDERR_FILENO, ERASE_LINE);
    is_on_screen = false;
    watched = run;
    start_time = simt_nanoseconds();
    simt_unlock(SIMT_LOCK_PROGRESS);
}

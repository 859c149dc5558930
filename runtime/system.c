#include "runtime/system.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { SIGNAL_STACK_BYTES = 64 << 10 };

static pthread_mutex_t locks[SIMT_LOCK_COUNT] = {[0 ... SIMT_LOCK_COUNT - 1] = PTHREAD_MUTEX_INITIALIZER};
static pthread_key_t thread_key;
static atomic_bool is_started;

static void lock_all(void)
{
    for (int i = 0; i < SIMT_LOCK_COUNT; i++)
        pthread_mutex_lock(&locks[i]);
}

static void unlock_all(void)
{
    for (int i = 0; i < SIMT_LOCK_COUNT; i++)
        pthread_mutex_unlock(&locks[i]);
}

static void forget_thread(void *data)
{
    SimtHostThread *thread = data;
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_sp == thread->signal_stack)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    free(thread->signal_stack);
    free(thread->report);
    free(thread);
}

static void start(void)
{
    if (pthread_key_create(&thread_key, forget_thread) || pthread_atfork(lock_all, unlock_all, unlock_all))
        simt_require_memory(NULL);
    is_started = true;
}

static void start_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!is_started)
        pthread_once(&once, start);
}

void simt_lock(SimtLock lock)
{
    start_once();
    pthread_mutex_lock(&locks[lock]);
}

void simt_unlock(SimtLock lock)
{
    pthread_mutex_unlock(&locks[lock]);
}

SimtHostThread *simt_known_host_thread(void)
{
    return is_started ? pthread_getspecific(thread_key) : NULL;
}

SimtHostThread *simt_host_thread(void)
{
    SimtHostThread *thread = simt_known_host_thread();
    if (!thread) {
        start_once();
        thread = simt_allocate_zeroed(sizeof *thread);
        pthread_setspecific(thread_key, thread);
    }
    return thread;
}

void simt_provide_signal_stack(SimtHostThread *thread)
{
    if (thread->signal_stack)
        return;
    thread->signal_stack = simt_require_memory(malloc(SIGNAL_STACK_BYTES));
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = thread->signal_stack, .ss_size = SIGNAL_STACK_BYTES}, NULL);
}

bool simt_start_thread(void *(*function)(void *), void *data)
{
    return simt_start_large_thread(function, data, 0);
}

bool simt_start_large_thread(void *(*function)(void *), void *data, size_t stack_bytes)
{
    static const int synchronous[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGPROF};
    sigset_t blocked, saved;
    sigfillset(&blocked);
    for (size_t i = 0; i < SIMT_COUNT(synchronous); i++)
        sigdelset(&blocked, synchronous[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &saved);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    if (stack_bytes)
        pthread_attr_setstacksize(&attributes, stack_bytes);
    bool has_started = pthread_create(&(pthread_t){0}, &attributes, function, data) == 0;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    return has_started;
}

void *simt_require_memory(void *memory)
{
    if (!memory) {
        fflush(NULL);
        fputs("simtcc: error: the runtime is out of memory\n", stderr);
        _exit(EXIT_FAILURE);
    }
    return memory;
}

void *simt_allocate_zeroed(size_t size)
{
    return simt_require_memory(calloc(1, size ? size : 1));
}

void *simt_reserve(void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (count <= *capacity)
        return items;
    *capacity = 2 * count;
    return simt_require_memory(realloc(items, *capacity * item_size));
}

long simt_setting(const char *name, long fallback, long least, long most)
{
    const char *text = getenv(name);
    if (!text || !*text)
        return fallback;
    char *end;
    long value = strtol(text, &end, 10);
    if (!*end && value >= least && value <= most)
        return value;
    fprintf(stderr, "simtcc: warning: %s=%s is ignored; it takes a number from %ld to %ld\n", name, text, least, most);
    return fallback;
}

unsigned long simt_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SIMT_SECOND + now.tv_nsec;
}

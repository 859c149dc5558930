/* What all parts of the runtime need from the process: locks, memory, the clock, and state for each OS thread. */
#ifndef SIMTCC_RUNTIME_SYSTEM_H
#define SIMTCC_RUNTIME_SYSTEM_H

#include "runtime/include/driver_types.h"

#include <stdbool.h>
#include <stdio.h>

#define SIMT_COUNT(array) (sizeof(array) / sizeof *(array))
#define SIMT_MILLISECOND 1000000UL
#define SIMT_SECOND 1000000000UL

/* A thread that holds one lock may take only later ones. fork takes them all, so the child finds them free. */
typedef enum {
    SIMT_LOCK_CALL,
    SIMT_LOCK_POOL,
    SIMT_LOCK_MODULES,
    SIMT_LOCK_GRID,
    SIMT_LOCK_HANDLES,
    SIMT_LOCK_REGISTRY,
    SIMT_LOCK_HEAP,
    SIMT_LOCK_OUTPUT,
    SIMT_LOCK_PROGRESS,
    SIMT_LOCK_COUNT
} SimtLock;

void simt_lock(SimtLock lock);
void simt_unlock(SimtLock lock);

/* libtcc cannot link thread-local variables, so they are gathered here. */
typedef struct {
    cudaError_t error; /* the last */
    int acl_error;
    bool has_message; /* which tells more of the last error, and has not been read */
    char message[200];
    char *report;               /* of the last simt_call that failed */
    struct simt_worker *worker; /* while the thread runs a kernel's code */
    void *signal_stack;
} SimtHostThread;

SimtHostThread *simt_host_thread(void);
/* NULL if the thread has never called the runtime. Safe in a signal handler. */
SimtHostThread *simt_known_host_thread(void);
/* Lets the calling thread handle a signal that comes from its own stack overflowing. */
void simt_provide_signal_stack(SimtHostThread *thread);
/* Starts a detached thread that leaves asynchronous signals to the program's own threads. */
bool simt_start_thread(void *(*function)(void *), void *data);
/* Likewise, with a stack of that size unless it is 0. */
bool simt_start_large_thread(void *(*function)(void *), void *data, size_t stack_bytes);

/* For the runtime's own records. These end the process if there is no memory. */
void *simt_require_memory(void *memory);
void *simt_allocate_zeroed(size_t size);
/* Gives `items`, or a larger copy, with room for `count` of them. */
void *simt_reserve(void *items, size_t *capacity, size_t count, size_t item_size);

/* The number in an environment variable, or `fallback` if it is unset or, with a warning, out of range. */
long simt_setting(const char *name, long fallback, long least, long most);

unsigned long simt_nanoseconds(void);

static inline size_t simt_round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static inline size_t simt_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t simt_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

#endif

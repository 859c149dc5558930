/* Stacks that one OS thread switches between. x86-64 has a switch of its own; other CPUs, and builds with
 * SIMT_PORTABLE, use ucontext. */
#ifndef SIMTCC_RUNTIME_CPU_COROUTINE_H
#define SIMTCC_RUNTIME_CPU_COROUTINE_H

#include <stdbool.h>
#include <stddef.h>

#if defined __x86_64__ && !defined SIMT_PORTABLE
#define SIMT_FAST_SWITCH
#else
#include <ucontext.h>
#endif

#ifdef SIMT_SANITIZE_THREAD
#include <sanitizer/tsan_interface.h>
#endif

/* libtcc does not probe large frames, so a guard is wider than a page. */
enum { SIMT_GUARD_BYTES = 64 << 10 };

/* All zeros stands for the OS thread's own stack, which can be left and come back to. */
typedef struct SimtCoroutine {
    char *stack_pointer; /* while it is suspended */
    char *stack, *stack_end;
    struct SimtCoroutine *next; /* for its owner's lists */
#ifndef SIMT_FAST_SWITCH
    ucontext_t context;
#endif
#ifdef SIMT_SANITIZE_THREAD
    void *sanitizer_fiber;
#endif
} SimtCoroutine;

/* Gives each of `count` zeroed coroutines a guarded stack of at least `bytes`. False if there is no memory. */
bool simt_coroutines_create(SimtCoroutine *coroutines, unsigned count, size_t bytes);
void simt_coroutines_destroy(SimtCoroutine *coroutines, unsigned count);

/* The next switch to it calls `function`, which never returns. Whatever it was doing is forgotten. */
void simt_coroutine_begin(SimtCoroutine *coroutine, void (*function)(void *), void *data);

/* Mixes the registers and the stack of a suspended coroutine into `digest`. */
unsigned long simt_coroutine_digest(const SimtCoroutine *coroutine, unsigned long digest);

void simt_switch_stacks(SimtCoroutine *from, SimtCoroutine *to) __attribute__((visibility("hidden")));

static inline void simt_coroutine_switch(SimtCoroutine *from, SimtCoroutine *to)
{
#ifdef SIMT_SANITIZE_THREAD
    from->sanitizer_fiber = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(to->sanitizer_fiber, 0);
#endif
    simt_switch_stacks(from, to);
}

/* For the body of a loop that spins. */
static inline void simt_relax(void)
{
#ifdef SIMT_FAST_SWITCH
    __builtin_ia32_pause();
#endif
}

#endif

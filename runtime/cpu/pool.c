/* Helpers start when a job first needs them. Between jobs they spin briefly, then sleep. A job has a door, which its
 * caller shuts when the work has run out, so it never waits for a helper that is slow to wake. */
#include "runtime/cpu/pool.h"

#include "runtime/cpu/coroutine.h"
#include "runtime/system.h"

#include <limits.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SPIN_NANOSECONDS = 100000, SPINS_PER_LOOK_AT_CLOCK = 32 };

/* The rest of the door counts the helpers that are inside. */
enum { DOOR_OPEN = 1 << 30, CALLER_SLEEPS = 1 << 29 };

static struct {
    _Alignas(64) atomic_uint door;
    atomic_uint job_number, sleepers;
    SimtJob *job;
    void *data;
    _Alignas(64) unsigned size, helper_count;
    bool fills_cpus;
    atomic_uint is_lending;
} pool;

static void futex(atomic_uint *word, int operation, unsigned value)
{
    syscall(SYS_futex, word, operation, value, NULL, NULL, 0);
}

/* False if `word` still holds `value` after a while. */
static bool spin_while_equal(atomic_uint *word, unsigned value)
{
    for (unsigned long deadline = 0;;) {
        for (int i = 0; i < SPINS_PER_LOOK_AT_CLOCK; i++) {
            if (*word != value)
                return true;
            simt_relax();
        }
        unsigned long now = simt_nanoseconds();
        if (!deadline)
            deadline = now + SPIN_NANOSECONDS;
        if (now > deadline)
            return false;
    }
}

static bool enter(void)
{
    for (unsigned door = pool.door; door & DOOR_OPEN;)
        if (atomic_compare_exchange_weak(&pool.door, &door, door + 1))
            return true;
    return false;
}

_Noreturn static void *help(void *number)
{
    pthread_setname_np(pthread_self(), "simt worker");
    for (;;) {
        while (simt_pool_is_lent((uintptr_t)number))
            futex(&pool.is_lending, FUTEX_WAIT_PRIVATE, true);
        unsigned seen = pool.job_number;
        if (enter()) {
            pool.job(pool.data, (uintptr_t)number);
            if (--pool.door == CALLER_SLEEPS)
                futex(&pool.door, FUTEX_WAKE_PRIVATE, 1);
        }
        if (!spin_while_equal(&pool.job_number, seen)) {
            pool.sleepers++;
            futex(&pool.job_number, FUTEX_WAIT_PRIVATE, seen);
            pool.sleepers--;
        }
    }
}

static void shut_door_and_wait(void)
{
    pool.door &= ~DOOR_OPEN;
    for (unsigned door = pool.door; door & ~CALLER_SLEEPS; door = pool.door)
        if (!spin_while_equal(&pool.door, door) &&
            atomic_compare_exchange_strong(&pool.door, &door, door | CALLER_SLEEPS))
            futex(&pool.door, FUTEX_WAIT_PRIVATE, door | CALLER_SLEEPS);
}

static void forget_helpers(void)
{
    pool.helper_count = 0;
    pool.sleepers = 0;
    pool.is_lending = false;
}

static void measure(void)
{
    cpu_set_t allowed;
    long cpus = sched_getaffinity(0, sizeof allowed, &allowed) ? sysconf(_SC_NPROCESSORS_ONLN) : CPU_COUNT(&allowed);
    pool.size = simt_setting("SIMT_THREADS", (long)simt_min(cpus, SIMT_MOST_THREADS), 1, SIMT_MOST_THREADS);
    pool.fills_cpus = pool.size >= cpus;
    pthread_atfork(NULL, NULL, forget_helpers);
}

unsigned simt_pool_size(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, measure);
    return pool.size;
}

void simt_pool_lend(bool is_lending)
{
    pool.is_lending = is_lending && simt_pool_size() > 1 && pool.fills_cpus;
    if (is_lending)
        return;
    pool.job_number++; /* it may have gone to sleep as if the open job had run out */
    futex(&pool.job_number, FUTEX_WAKE_PRIVATE, INT_MAX);
    futex(&pool.is_lending, FUTEX_WAKE_PRIVATE, 1);
}

bool simt_pool_is_lent(unsigned thread)
{
    return pool.is_lending && thread == pool.size - 1;
}

void simt_pool_run(SimtJob *job, void *data, unsigned long pieces)
{
    unsigned wanted = simt_min(pieces, simt_pool_size()) - 1;
    if (!wanted) {
        job(data, 0);
        return;
    }
    pool.job = job;
    pool.data = data;
    atomic_store_explicit(&pool.door, DOOR_OPEN, memory_order_release);
    pool.job_number++;
    unsigned sleepers = pool.sleepers, awake = pool.helper_count - sleepers, needed = wanted + pool.is_lending;
    if (sleepers && awake < needed)
        futex(&pool.job_number, FUTEX_WAKE_PRIVATE, needed - awake);
    /* If the system allows no more threads, the others do the work. */
    while (pool.helper_count < wanted && simt_start_thread(help, (void *)(uintptr_t)(pool.helper_count + 1)))
        pool.helper_count++;
    job(data, 0);
    shut_door_and_wait();
}

#include "runtime/cpu/coroutine.h"

#include "runtime/system.h"

#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef MADV_GUARD_INSTALL
#define MADV_GUARD_INSTALL 102 /* Linux 6.13 */
#endif

/* A guard by mprotect takes two of a process's mappings, of which vm.max_map_count allows 65530 by default. */
enum { MOST_PROTECTED_STACKS = 24000 };

static atomic_uint stack_count;

static unsigned long mix(unsigned long digest, const void *start, const void *end)
{
    for (const unsigned long *word = start; word < (const unsigned long *)end; word++)
        digest = (digest ^ digest >> 32 ^ *word) * 0x9e3779b97f4a7c15;
    return digest;
}

#ifdef SIMT_FAST_SWITCH

/* What a suspended stack ends with. */
typedef struct {
    void *r15, *r14;
    void (*r13)(void *);
    void *r12, *rbx, *rbp;
    void (*resume)(void);
} SwitchFrame;

void simt_enter_stack(void) __attribute__((visibility("hidden")));

__asm__(".pushsection .text\n"
        ".p2align 4\n"
        ".globl simt_switch_stacks, simt_enter_stack\n"
        ".hidden simt_switch_stacks, simt_enter_stack\n"
        ".type simt_switch_stacks, @function\n"
        "simt_switch_stacks:\n"
        "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "    mov %rsp, (%rdi)\n"
        "    mov (%rsi), %rsp\n"
        "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    ret\n"
        ".size simt_switch_stacks, . - simt_switch_stacks\n"
        ".type simt_enter_stack, @function\n"
        "simt_enter_stack:\n"
        "    .cfi_startproc\n"
        "    .cfi_undefined rip\n" /* a debugger's backtrace ends here */
        "    mov %r12, %rdi\n"
        "    call *%r13\n"
        "    ud2\n"
        "    .cfi_endproc\n"
        ".size simt_enter_stack, . - simt_enter_stack\n"
        ".popsection");

static void prepare(SimtCoroutine *coroutine, void (*function)(void *), void *data)
{
    SwitchFrame *frame = (SwitchFrame *)coroutine->stack_end - 1;
    *frame = (SwitchFrame){.r13 = function, .r12 = data, .resume = simt_enter_stack};
    coroutine->stack_pointer = (char *)frame;
}

#else

typedef struct {
    void (*function)(void *);
    void *data;
} Entry;

/* makecontext passes only ints. */
static void enter_stack(unsigned high, unsigned low)
{
    const Entry *entry = (const Entry *)((uintptr_t)high << 32 | low);
    entry->function(entry->data);
}

static void prepare(SimtCoroutine *coroutine, void (*function)(void *), void *data)
{
    Entry *entry = (Entry *)coroutine->stack_end - 1;
    *entry = (Entry){function, data};
    coroutine->stack_pointer = (char *)entry;
    getcontext(&coroutine->context);
    coroutine->context.uc_stack = (stack_t){.ss_sp = coroutine->stack, .ss_size = (char *)entry - coroutine->stack};
    makecontext(&coroutine->context, (void (*)(void))enter_stack, 2, (unsigned)((uintptr_t)entry >> 32),
                (unsigned)(uintptr_t)entry);
}

__attribute__((noinline)) static void suspend(SimtCoroutine *from, SimtCoroutine *to)
{
    from->stack_pointer = __builtin_frame_address(0);
    swapcontext(&from->context, &to->context);
}

/* The digest needs the live registers on the stack. A context also holds dead ones, which change by themselves. */
void simt_switch_stacks(SimtCoroutine *from, SimtCoroutine *to)
{
    __builtin_unwind_init();
    suspend(from, to);
    __asm__ volatile(""); /* a tail call would pop them first */
}

#endif

unsigned long simt_coroutine_digest(const SimtCoroutine *coroutine, unsigned long digest)
{
    return mix(digest, coroutine->stack_pointer, coroutine->stack_end);
}

static void forget_sanitizer_fiber(SimtCoroutine *coroutine)
{
#ifdef SIMT_SANITIZE_THREAD
    if (coroutine->sanitizer_fiber)
        __tsan_destroy_fiber(coroutine->sanitizer_fiber);
#endif
    (void)coroutine;
}

void simt_coroutine_begin(SimtCoroutine *coroutine, void (*function)(void *), void *data)
{
    forget_sanitizer_fiber(coroutine);
#ifdef SIMT_SANITIZE_THREAD
    coroutine->sanitizer_fiber = __tsan_create_fiber(0);
#endif
    prepare(coroutine, function, data);
}

bool simt_coroutines_create(SimtCoroutine *coroutines, unsigned count, size_t bytes)
{
    enum { COLOURS = 48, CACHE_LINE = 64 };
    /* An odd number of pages apart, the tops of the stacks spread over all sets of the TLB. */
    size_t page = sysconf(_SC_PAGESIZE), stride = SIMT_GUARD_BYTES + simt_round_up(bytes, 2 * page) + page;
    char *memory = mmap(NULL, count * stride, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED)
        return false;
    madvise(memory, count * stride, MADV_NOHUGEPAGE);
    for (unsigned i = 0; i < count; i++, memory += stride) {
        unsigned number = stack_count++;
        if (madvise(memory, SIMT_GUARD_BYTES, MADV_GUARD_INSTALL) && number < MOST_PROTECTED_STACKS)
            mprotect(memory, SIMT_GUARD_BYTES, PROT_NONE);
        coroutines[i].stack = memory + SIMT_GUARD_BYTES;
        /* Stacks that ended at one offset in their pages would compete for a few sets of the cache. */
        coroutines[i].stack_end = memory + stride - number * 5 % COLOURS * CACHE_LINE;
    }
    return true;
}

void simt_coroutines_destroy(SimtCoroutine *coroutines, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        forget_sanitizer_fiber(&coroutines[i]);
    char *memory = coroutines[0].stack - SIMT_GUARD_BYTES;
    munmap(memory, coroutines[count - 1].stack_end - memory);
    stack_count -= count;
}

/* The sync points of fibers, and what happens when threads can never go on. */
#include "runtime/cpu/cpu.h"
#include "tests/unit/kernels.h"

#include <sys/wait.h>

/* Gives the report of the last launch, which must have failed with `error`. */
static const char *failure(cudaError_t error)
{
    static char text[2048];
    ck_assert_int_eq(simt_cpu_device.synchronize(), error);
    char *report = simt_cpu_recover();
    snprintf(text, sizeof text, "%s", report);
    free(report);
    return text;
}

FIBER_KERNEL(reverse)
{
    int *shared = (int *)thread->context->shared;
    unsigned t = simt_linear_index(thread->thread_idx, thread->context->block_dim);
    unsigned block = simt_linear_index(thread->block_idx, thread->context->grid_dim);
    if (t >= 70)
        return;
    shared[t] = (int)(block * 1000 + t);
    int odd = simt_barrier(thread, (int)t % 2, AT(1));
    int value = shared[69 - t];
    data[block * 70 + t] = value + odd * 100000 + simt_barrier(thread, t < 3, AT(2)) * 10000000;
}

START_TEST(barriers_count_the_threads_that_have_not_returned)
{
    int *data = zeros(12 * 70);
    simt_launch(&reverse, &(simt_launch_config){.grid_dim = {2, 3, 2}, .block_dim = {5, 7, 3}}, &data);
    for (int i = 0; i < 12 * 70; i++)
        ck_assert_int_eq(data[i], i / 70 * 1000 + 69 - i % 70 + 35 * 100000 + 3 * 10000000);
}

FIBER_KERNEL(meet)
{
    unsigned lane = thread->thread_idx.x;
    if (lane >= 30)
        return;
    if (lane < 10) /* this half waits for lanes that first have an operation of their own */
        data[lane] = (int)simt_warp(thread, SIMT_WARP_SHUFFLE_XOR, ~0U, lane, 16, 32, AT(1));
    if (lane >= 10) {
        unsigned votes = simt_warp(thread, SIMT_WARP_BALLOT, ~0U << 10, lane % 2, 0, 32, AT(2));
        data[lane] = (int)simt_warp(thread, SIMT_WARP_SHUFFLE_XOR, ~0U, votes, 16, 32, AT(3));
    }
}

START_TEST(masked_operations_meet_across_sites)
{
    int *data = zeros(32);
    launch(&meet, 1, 32, data);
    for (int lane = 0; lane < 30; lane++)
        ck_assert_int_eq(data[lane], (lane ^ 16) < 10 ? lane ^ 16 : (lane ^ 16) >= 30 ? 0 : 0x2aaaa800);
}

static int active_mask(simt_thread *thread, const simt_site *site)
{
    return (int)simt_active_warp(thread, SIMT_WARP_BALLOT, 1, 0, 32, site);
}

FIBER_KERNEL(diverge)
{
    unsigned lane = thread->thread_idx.x;
    data += 4 * lane;
    data[0] = lane % 2 ? active_mask(thread, AT(2)) : active_mask(thread, AT(3));
    for (unsigned turn = 0; turn <= lane / 4; turn++) {
        data[1] = active_mask(thread, AT(4));
        simt_join(thread, AT(5));
    }
    if (lane >= 5) { /* a call, whose sites have an order of their own */
        simt_join(thread, AT(6));
        thread->depth++;
        data[2] = active_mask(thread, AT(90));
        thread->depth--;
        simt_join(thread, AT(7));
    }
    data[3] = active_mask(thread, AT(8));
}

START_TEST(lanes_rejoin_after_branches_loops_and_calls)
{
    int *data = zeros(4 * 12);
    launch(&diverge, 1, 12, data);
    for (int lane = 0; lane < 12; lane++, data += 4) {
        ck_assert_int_eq(data[0], lane % 2 ? 0xaaa : 0x555);
        ck_assert_int_eq(data[1], 0xfff & 0xfff << lane / 4 * 4);
        ck_assert_int_eq(data[2], lane >= 5 ? 0xfe0 : 0);
        ck_assert_int_eq(data[3], 0xfff);
    }
}

START_TEST(shuffles_keep_within_their_width)
{
    static const struct {
        int operation;
        unsigned operand, expected[8];
    } cases[] = {
        {SIMT_WARP_SHUFFLE, 6, {12, 12, 12, 12, 0, 0, 16, 0}},
        {SIMT_WARP_SHUFFLE_UP, 1, {10, 10, 11, 12, 14, 14, 16, 0}},
        {SIMT_WARP_SHUFFLE_DOWN, 33, {11, 12, 13, 13, 15, 0, 16, 17}},
        {SIMT_WARP_SHUFFLE_XOR, 4, {10, 11, 12, 13, 10, 11, 16, 13}},
    };
    const unsigned char on[8] = {1, 1, 1, 1, 1, 1, 0, 1};
    for (size_t i = 0; i < SIMT_COUNT(cases); i++) {
        simt_lane lanes[8];
        for (unsigned lane = 0; lane < 8; lane++)
            lanes[lane] = (simt_lane){10 + lane, cases[i].operand, 4, ~0U};
        simt_warp_apply(cases[i].operation, lanes, on, 8);
        for (unsigned lane = 0; lane < 8; lane++)
            ck_assert_uint_eq(lanes[lane].value, cases[i].expected[lane]);
    }
}

FIBER_KERNEL(take_lock)
{
    while (simt_atomic_cas_32(&data[0], 0, 1))
        simt_yield(thread, AT(1));
    simt_join(thread, AT(2));
    int count = data[1];
    simt_join(thread, AT(3));
    data[1] = count + 1;
    simt_atomic_32(&data[0], SIMT_ATOMIC_EXCHANGE, 0);
}

/* The turn passes from the last block to the first. */
FIBER_KERNEL(relay)
{
    int *shared = (int *)thread->context->shared, block = (int)thread->block_idx.x;
    if (thread->thread_idx.x == 0) {
        *shared = block;
        while (atomic_add(data, 0) != (int)thread->context->grid_dim.x - 1 - block)
            simt_yield(thread, AT(7));
    }
    simt_barrier(thread, 0, AT(8));
    if (thread->thread_idx.x == 1)
        atomic_add(data, *shared == block);
}

START_TEST(wait_loops_let_other_threads_and_blocks_run)
{
    setenv("SIMT_THREADS", "3", 1);
    int *data = zeros(3);
    launch(&take_lock, 5, 40, data);
    ck_assert_int_eq(data[1], 200);
    launch(&relay, 20, 2, data + 2);
    ck_assert_int_eq(data[2], 20);
}

FIBER_KERNEL(rotate)
{
    unsigned count = thread->context->grid_dim.x - 1, block = thread->block_idx.x;
    if (block == count)
        return;
    for (int round = 0; round < 3; round++) {
        int value = data[(block + 1) % count];
        simt_grid_sync(thread, AT(11));
        if (thread->thread_idx.x == 0)
            data[block] = value;
        simt_grid_sync(thread, AT(12));
    }
}

START_TEST(grid_syncs_need_a_cooperative_launch)
{
    simt_embed();
    simt_register_module(&rotate_module);
    int *data = zeros(40);
    for (int i = 0; i < 40; i++)
        data[i] = i;
    void *arguments[] = {&data};
    dim3 block = {3, 1, 1};
    ck_assert_int_eq(cudaLaunchCooperativeKernel(&rotate, (dim3){41, 1, 1}, block, arguments, 0, NULL), cudaSuccess);
    for (int i = 0; i < 40; i++)
        ck_assert_int_eq(data[i], (i + 3) % 40);
    ck_assert_int_eq(cudaLaunchCooperativeKernel(&rotate, (dim3){1 << 20, 1, 1}, block, arguments, 0, NULL),
                     cudaErrorCooperativeLaunchTooLarge);
    launch(&rotate, 2, 1, data);
    ck_assert_contains(failure(cudaErrorLaunchFailure), "test.cu:11:5: error: thread (0, 0, 0) of block (0, 0, 0)");
}

FIBER_KERNEL(cross)
{
    if (thread->thread_idx.x < 3)
        simt_warp(thread, SIMT_WARP_SYNC, 0xff, 0, 0, 32, AT(21));
    simt_barrier(thread, 0, AT(22));
}

FIBER_KERNEL(wait_for_nobody)
{
    while (!atomic_add(data, 0))
        simt_yield(thread, AT(31));
}

START_TEST(deadlocks_name_their_lines)
{
    setenv("SIMT_DEADLOCK_SECONDS", "1", 1);
    simt_embed();
    launch(&cross, 1, 40, NULL);
    ck_assert_str_eq(failure(cudaErrorLaunchTimeout),
                     "test.cu:21:5: error: deadlock in kernel 'cross'\n"
                     "test.cu:21:5: note: thread (0, 0, 0) of block (0, 0, 0) and 2 more wait at this warp operation, "
                     "with the mask 0x000000ff\n"
                     "test.cu:22:5: note: thread (3, 0, 0) of block (0, 0, 0) and 36 more wait at this barrier\n");
    int *data = zeros(2);
    launch(&wait_for_nobody, 3, 2, data);
    ck_assert_contains(failure(cudaErrorLaunchTimeout), "test.cu:31:5: error: deadlock in kernel 'wait_for_nobody'");
    launch(&take_lock, 2, 8, data);
    ck_assert_int_eq(data[1], 16);
}

/* ThreadSanitizer keeps signals to itself. */
#ifndef SIMT_SANITIZE_THREAD

static int *volatile wild = (int *)16;

static int recurse(const volatile int *depth)
{
    volatile int deeper = *depth + 1;
    return deeper ? recurse(&deeper) + deeper : 0;
}

FIBER_KERNEL(overflow)
{
    simt_barrier(thread, 0, AT(1));
    if (thread->thread_idx.x == 2)
        *data = recurse(data);
}

BLOCK_KERNEL(overflow_block)
{
    *data = recurse(data);
}

BLOCK_KERNEL(store)
{
    *data = 1;
}

START_TEST(faults_name_the_kernel)
{
    simt_embed();
    int *data = zeros(1);
    launch(&overflow, 1, 4, data);
    ck_assert_contains(failure(cudaErrorIllegalAddress),
                       "thread (2, 0, 0) of block (0, 0, 0) of kernel 'overflow' overflowed its stack");
    launch(&overflow_block, 1, 1, data);
    ck_assert_contains(failure(cudaErrorIllegalAddress), "kernel 'overflow_block' overflowed its stack");
    launch(&store, 100, 1, wild);
    ck_assert_contains(failure(cudaErrorIllegalAddress), "kernel 'store' accessed the invalid address 0x10\n");
    launch(&store, 1, 1, data);
    ck_assert_int_eq(*data, 1);
}

static int status_after(int *kernel_pointer, volatile int *host_pointer)
{
    int status;
    if (fork() == 0) {
        signal(SIGSEGV, SIG_DFL);
        launch(&store, 1, 1, kernel_pointer);
        *host_pointer = 0;
        exit(EXIT_SUCCESS);
    }
    wait(&status);
    return status;
}

START_TEST(only_a_kernels_fault_is_caught_and_it_fails_the_program)
{
    int *data = zeros(1);
    capture(STDERR_FILENO);
    int status = status_after(wild, data);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == EXIT_FAILURE);
    ck_assert_contains(captured(STDERR_FILENO), "test.cu:1:1: note: --check");
    status = status_after(data, wild);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
}

#define SIGNAL_TESTS faults_name_the_kernel, only_a_kernels_fault_is_caught_and_it_fails_the_program
#else
#define SIGNAL_TESTS
#endif

UNIT_MAIN(barriers_count_the_threads_that_have_not_returned, masked_operations_meet_across_sites,
          lanes_rejoin_after_branches_loops_and_calls, shuffles_keep_within_their_width,
          wait_loops_let_other_threads_and_blocks_run, grid_syncs_need_a_cooperative_launch, deadlocks_name_their_lines,
          SIGNAL_TESTS)

/* The pool, device memory, device printf, sticky errors, and the helpers of libtcc's code. */
#include "runtime/cpu/pool.h"
#include "tests/unit/kernels.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <sys/wait.h>

BLOCK_KERNEL(count_blocks)
{
    for (unsigned long block = context->first_block; block < context->end_block; block++)
        data[block]++;
}

static void *launch_many(void *event)
{
    enum { MOST = 300 };
    int *data = zeros(MOST);
    cudaStream_t stream;
    cudaError_t error = cudaStreamCreate(&stream);
    for (unsigned blocks = 1; blocks <= MOST; blocks++)
        simt_launch(&count_blocks, &(simt_launch_config){{blocks, 1, 1}, {1, 1, 1}, .stream = stream}, &data);
    bool is_right = !cudaEventRecord(event, stream) && !cudaStreamWaitEvent(stream, event, 0);
    for (int i = 0; i < MOST; i++)
        is_right &= data[i] == MOST - i;
    return is_right && !error && !cudaFree(data) && !cudaStreamDestroy(stream) && !cudaGetLastError() ? event : NULL;
}

START_TEST(each_block_runs_once_whichever_thread_launches)
{
    setenv("SIMT_THREADS", "4", 1);
    pthread_t threads[3];
    cudaEvent_t event;
    cudaEventCreate(&event);
    cudaSetDevice(7); /* an error that only this thread sees */
    for (size_t i = 0; i < SIMT_COUNT(threads); i++)
        pthread_create(&threads[i], NULL, launch_many, event);
    for (size_t i = 0; i < SIMT_COUNT(threads); i++) {
        void *result;
        pthread_join(threads[i], &result);
        ck_assert_ptr_nonnull(result);
    }
    ck_assert_int_eq(cudaGetLastError(), cudaErrorInvalidDevice);
}

/* Ends only if two workers run it at once. */
BLOCK_KERNEL(rendezvous)
{
    for (atomic_add(data, 1); atomic_add(data, 0) % 2;)
        usleep(100);
}

START_TEST(helpers_wake_and_a_forked_child_gets_its_own)
{
    setenv("SIMT_THREADS", "2", 1);
    int *data = zeros(1);
    launch(&rendezvous, 2, 1, data);
    usleep(5000);
    launch(&rendezvous, 2, 1, data);
    ck_assert_int_eq(*data, 4);
#ifndef SIMT_SANITIZE_THREAD /* which allows no thread after such a fork */
    if (fork() == 0) {
        launch(&rendezvous, 2, 1, data);
        _exit(*data);
    }
    int status;
    wait(&status);
    ck_assert_int_eq(WEXITSTATUS(status), 6);
#endif
}

BLOCK_KERNEL(take_back_cpu)
{
    for (unsigned long block = context->first_block; block < context->end_block; block++) {
        data[1 + block] = gettid();
        usleep(200);
        if (block == 19)
            simt_pool_lend(false);
        for (atomic_add(data, block >= 20); block >= 20 && atomic_add(data, 0) < 2;)
            usleep(100);
    }
}

START_TEST(a_lent_helper_rejoins_the_launch)
{
    cpu_set_t one = {0};
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    setenv("SIMT_THREADS", "2", 1);
    int *data = zeros(23);
    simt_pool_lend(true);
    launch(&take_back_cpu, 22, 1, data);
    for (int block = 0; block < 20; block++)
        ck_assert_int_eq(data[1 + block], gettid());
    ck_assert_int_ne(data[21], data[22]);
}

START_TEST(a_bad_thread_count_is_ignored)
{
    setenv("SIMT_THREADS", "many", 1);
    capture(STDERR_FILENO);
    ck_assert_uint_ge(simt_pool_size(), 1);
    ck_assert_contains(captured(STDERR_FILENO), "SIMT_THREADS=many is ignored");
}

static void mark_blocks(const simt_context *context, const void *arguments)
{
    for (unsigned long block = context->first_block; block < context->end_block; block++)
        (*(int *const *)arguments)[block] = -1;
}

FIBER_KERNEL(swap_own_build)
{
    static const simt_code second = {.run = mark_blocks};
    data[thread->block_idx.x] = 1;
    __atomic_store_n(&((simt_kernel *)thread->context->kernel)->code, &second, __ATOMIC_RELEASE);
}

START_TEST(a_build_is_swapped_in_the_middle_of_a_launch)
{
    setenv("SIMT_THREADS", "1", 1); /* so that block 0 is the first to run */
    int *data = zeros(5000);
    launch(&swap_own_build, 5000, 1, data);
    ck_assert_int_eq(data[0], 1);
    ck_assert_int_eq(data[4999], -1);
}

START_TEST(allocations_are_zeroed_aligned_and_padded)
{
    static const size_t sizes[] = {1, 256, 5000, (1 << 20) - 1, 1 << 20, 9 << 20};
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < SIMT_COUNT(sizes); i++) {
            char *a, *b;
            ck_assert(!cudaMalloc((void **)&a, sizes[i]) && !cudaMalloc((void **)&b, sizes[i]));
            ck_assert((uintptr_t)a % 256 == 0 && !a[0] && !a[sizes[i] - 1]);
            ck_assert_int_eq(cudaMemset(a, 7, sizes[i]), cudaSuccess);
            ck_assert_int_eq(cudaMemcpy(b, a, sizes[i], cudaMemcpyDeviceToDevice), cudaSuccess);
            memset(a + sizes[i], 9, 1024);
            memset(a - 256, 9, 256);
            ck_assert(b[0] == 7 && memcmp(a, b, sizes[i]) == 0);
            ck_assert_int_eq(cudaMemset(a + 1, 0, sizes[i]), cudaErrorInvalidValue);
            ck_assert(!cudaFree(b) && !cudaFree(a));
        }
    void *none;
    ck_assert_int_eq(cudaMalloc(&none, SIZE_MAX), cudaErrorMemoryAllocation);
    ck_assert_int_eq(cudaMallocPitch(&none, &(size_t){0}, 1UL << 40, 1UL << 40), cudaErrorMemoryAllocation);
}

FIBER_KERNEL(exhaust_heap)
{
    void *blocks[8] = {0};
    while (*data < 8 && (blocks[*data] = simt_malloc(thread, 1000, NULL)))
        ++*data;
    for (int i = 0; i < *data; i++)
        simt_free(thread, blocks[i], NULL);
    simt_free(thread, data, AT(9));
}

START_TEST(malloc_in_a_kernel_has_a_limit_and_free_is_checked)
{
    simt_embed();
    int *data = zeros(1);
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 3500);
    launch(&exhaust_heap, 1, 1, data);
    ck_assert_int_eq(*data, 3);
    ck_assert_int_eq(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
}

FIBER_KERNEL(talk)
{
    unsigned t = thread->thread_idx.x;
    if (t > 1 && t != 32)
        return;
    if (t == 1)
        simt_printf(thread, "block %u:", thread->block_idx.x);
    for (unsigned turn = 0; turn <= t % 2; turn++)
        simt_printf(thread, " a%u", t);
    simt_printf(thread, " b%u", t);
    simt_barrier(thread, 0, AT(1));
    if (t == 0)
        data[thread->block_idx.x] = simt_printf(thread, " %*d%%%s", 2, 5, "\n");
}

START_TEST(printf_is_buffered_and_in_lockstep)
{
    int *data = zeros(2);
    capture(STDOUT_FILENO);
    launch(&talk, 2, 33, data);
    printf("host\n");
    cudaDeviceSynchronize();
    ck_assert_str_eq(captured(STDOUT_FILENO), "host\n"
                                              "block 0: a0 a1 a1 b0 b1 a32 b32  5%\n"
                                              "block 1: a0 a1 a1 b0 b1 a32 b32  5%\n");
    ck_assert_int_eq(data[1], 3);
}

FIBER_KERNEL(insist)
{
    if (thread->thread_idx.x == 3)
        simt_assert_fail(thread, "n < 3", "test.cu", 7, "void insist()");
}

START_TEST(a_failure_shows_at_the_next_wait_and_sticks_until_a_reset)
{
    static int five = 5, counters[3];
    static const simt_variable variables[] = {{.size = sizeof five, .is_initialised = 1}, {.size = sizeof counters}};
    static void *addresses[] = {&five, counters};
    static simt_module module = {SIMT_ABI_VERSION, .variables = variables, .addresses = addresses, .variable_count = 2};
    simt_register_module(&module);
    five = counters[2] = 9;
    int *data = zeros(1);
    capture(STDERR_FILENO);
    launch(&insist, 1, 8, NULL);
    ck_assert_int_eq(cudaGetLastError(), cudaSuccess);
    launch(&count_blocks, 1, 1, data);
    ck_assert_int_eq(*data, 0);
    ck_assert_int_eq(cudaDeviceSynchronize(), cudaErrorAssert);
    ck_assert_str_eq(captured(STDERR_FILENO),
                     "test.cu:7: void insist(): block: [0,0,0], thread: [3,0,0] Assertion `n < 3` failed.\n");
    ck_assert(cudaGetLastError() == cudaErrorAssert && cudaGetLastError() == cudaErrorAssert);
    ck_assert_int_eq(cudaMalloc(&(void *){NULL}, 1), cudaErrorAssert);
    ck_assert(!cudaDeviceReset() && !cudaGetLastError() && !cudaDeviceSynchronize());
    ck_assert(five == 5 && counters[2] == 0);
    ck_assert_int_eq(cudaFree(data), cudaErrorInvalidValue);
}

START_TEST(atomics_respect_sign_and_width)
{
    unsigned narrow = 5;
    ck_assert_uint_eq(simt_atomic_32(&narrow, SIMT_ATOMIC_MIN, -1), 5);
    ck_assert_uint_eq(simt_atomic_32(&narrow, SIMT_ATOMIC_SIGNED_MIN, -1), 5);
    ck_assert_uint_eq(simt_atomic_32(&narrow, SIMT_ATOMIC_DEC, 1U << 31), UINT_MAX);
    ck_assert_uint_eq(simt_atomic_32(&narrow, SIMT_ATOMIC_DEC, UINT_MAX), 1U << 31);
    ck_assert_uint_eq(simt_atomic_32(&narrow, SIMT_ATOMIC_INC, 1U << 31), INT_MAX);
    ck_assert_uint_eq(simt_atomic_32(&narrow, SIMT_ATOMIC_INC, 1U << 31), 1U << 31);
    ck_assert_uint_eq(narrow, 0);
    unsigned long wide = 1UL << 63;
    simt_atomic_64(&wide, SIMT_ATOMIC_SIGNED_MAX, 1UL << 31);
    ck_assert_uint_eq(wide, 1UL << 31);
    float sum = NAN; /* which equals nothing, yet the exchange must succeed */
    ck_assert(isnan(simt_atomic_add_float(&sum, 1)));
}

START_TEST(halves_round_to_the_nearest_even)
{
    unsigned wrong = 0;
    for (unsigned bits = 0; bits < 0x7c00; bits++) {
        float value = simt_half_to_float(bits), above = bits == 0x7bff ? 65536 : simt_half_to_float(bits + 1);
        float middle = (value + above) / 2;
        wrong += value != (bits < 0x400 ? ldexpf(bits, -24) : ldexpf(bits % 0x400 + 0x400, (int)(bits >> 10) - 25));
        wrong += simt_float_to_half(-value) != (bits | 0x8000) || simt_half_to_float(bits | 0x8000) != -value;
        wrong += simt_float_to_half(middle) != bits + bits % 2;
        wrong += simt_float_to_half(nextafterf(middle, 0)) != bits;
        wrong += simt_float_to_half(nextafterf(middle, above)) != bits + 1;
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert(simt_float_to_half(-NAN) == 0x7fff && isnan(simt_half_to_float(0xfc01)));
    ck_assert(simt_half_to_float(0xfc00) == -INFINITY);
}

START_TEST(bits_are_counted_and_reversed)
{
    ck_assert(simt_popcount(~0UL) == 64 && simt_popcount(0x8000100000000301) == 5);
    ck_assert(simt_leading_zeros(0) == 64 && simt_leading_zeros(5) == 61);
    ck_assert_uint_eq(simt_reverse_bits(0x0123456789abcdef), 0xf7b3d591e6a2c480);
    ck_assert(simt_multiply_high(~0UL, 2) == 1 && simt_signed_multiply_high(-1, 2) == -1);
}

UNIT_MAIN(each_block_runs_once_whichever_thread_launches, helpers_wake_and_a_forked_child_gets_its_own,
          a_lent_helper_rejoins_the_launch, a_bad_thread_count_is_ignored, a_build_is_swapped_in_the_middle_of_a_launch,
          allocations_are_zeroed_aligned_and_padded, malloc_in_a_kernel_has_a_limit_and_free_is_checked,
          printf_is_buffered_and_in_lockstep, a_failure_shows_at_the_next_wait_and_sticks_until_a_reset,
          atomics_respect_sign_and_width, halves_round_to_the_nearest_even, bits_are_counted_and_reversed)

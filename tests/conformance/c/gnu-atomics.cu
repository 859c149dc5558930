// gcc's __sync and __atomic functions.
#include <pthread.h>
#include <stdio.h>

volatile int lock;
long guarded, counted;

void *count(void *)
{
    for (int i = 0; i < 10000; i++) {
        __sync_fetch_and_add(&counted, 2);
        while (__sync_lock_test_and_set(&lock, 1))
            sched_yield();
        guarded++;
        __sync_lock_release(&lock);
    }
    return NULL;
}

int main()
{
    pthread_t other;
    pthread_create(&other, NULL, count, NULL);
    count(NULL);
    pthread_join(other, NULL);
    printf("%ld %ld\n", guarded, __atomic_load_n(&counted, __ATOMIC_ACQUIRE));

    int n = 5, expected = 1;
    printf("%d\n", __sync_sub_and_fetch(&n, 7));
    printf("%d\n", __atomic_and_fetch(&n, 0xff, __ATOMIC_RELAXED));
    printf("%d\n", __sync_fetch_and_xor(&n, 3));
    printf("%d\n", __atomic_compare_exchange_n(&n, &expected, 9, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    printf("%d\n", __sync_bool_compare_and_swap(&n, expected, -9));
    printf("%ld\n", __sync_add_and_fetch(&counted, n));

    int *pointer = NULL;
    printf("%d\n", !__sync_val_compare_and_swap(&pointer, NULL, &n) && pointer == &n);
}

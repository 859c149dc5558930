// The types of POSIX threads. glibc's own headers, such as <signal.h>, also find them here.
#pragma once

typedef unsigned long pthread_t;
typedef unsigned pthread_key_t;
typedef int pthread_once_t;
typedef volatile int pthread_spinlock_t;

#ifndef __have_pthread_attr_t
#define __have_pthread_attr_t 1
typedef union pthread_attr_t pthread_attr_t;
#endif
union pthread_attr_t {
    long __state[7];
};
struct pthread_mutex_t {
    long __state[5];
};
struct pthread_cond_t {
    long __state[6];
};
struct pthread_rwlock_t {
    long __state[7];
};
struct pthread_barrier_t {
    long __state[4];
};
struct pthread_mutexattr_t {
    int __state;
};
struct pthread_condattr_t {
    int __state;
};
struct pthread_rwlockattr_t {
    long __state;
};
struct pthread_barrierattr_t {
    int __state;
};

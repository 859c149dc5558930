// Scheduling and processor affinity.
#pragma once
#include <time.h>

#define SCHED_OTHER 0
#define SCHED_FIFO 1
#define SCHED_RR 2
#define CPU_SETSIZE 1024

struct sched_param {
    int sched_priority;
};
struct cpu_set_t {
    unsigned long __bits[CPU_SETSIZE / 64];
};

extern "C" {
int sched_yield();
int sched_getcpu();
int sched_getaffinity(pid_t, size_t, cpu_set_t *);
int sched_setaffinity(pid_t, size_t, const cpu_set_t *);
int sched_setscheduler(pid_t, int, const sched_param *);
int sched_get_priority_max(int);
int __sched_cpucount(size_t, const cpu_set_t *);
}

#define CPU_ZERO(set) ((void)(*(set) = cpu_set_t()))
#define CPU_SET(cpu, set) ((void)((set)->__bits[(cpu) / 64] |= 1UL << (cpu) % 64))
#define CPU_CLR(cpu, set) ((void)((set)->__bits[(cpu) / 64] &= ~(1UL << (cpu) % 64)))
#define CPU_ISSET(cpu, set) (int((set)->__bits[(cpu) / 64] >> (cpu) % 64 & 1))
#define CPU_COUNT(set) __sched_cpucount(sizeof(cpu_set_t), set)

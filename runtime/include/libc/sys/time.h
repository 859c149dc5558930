// The time of day.
#pragma once
#include <sys/select.h>
#include <time.h>

struct timezone {
    int tz_minuteswest, tz_dsttime;
};

extern "C" int gettimeofday(timeval *, void *);

enum { ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF };
struct itimerval {
    timeval it_interval, it_value;
};
extern "C" int getitimer(int, itimerval *);
extern "C" int setitimer(int, const itimerval *, itimerval *);

inline timeval __simt_timeval(long microseconds)
{
    long rest = (microseconds % 1000000 + 1000000) % 1000000;
    return {(microseconds - rest) / 1000000, rest};
}
inline long __simt_microseconds(const timeval *t) { return t->tv_sec * 1000000 + t->tv_usec; }

#define timerisset(t) (__simt_microseconds(t) != 0)
#define timerclear(t) ((t)->tv_sec = (t)->tv_usec = 0)
#define timercmp(a, b, op) (__simt_microseconds(a) op __simt_microseconds(b))
#define timeradd(a, b, result) (*(result) = __simt_timeval(__simt_microseconds(a) + __simt_microseconds(b)))
#define timersub(a, b, result) (*(result) = __simt_timeval(__simt_microseconds(a) - __simt_microseconds(b)))

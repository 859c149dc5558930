// Clocks and calendar time.
#pragma once
#include <sys/types.h>

#ifndef __struct_tm_defined
#define __struct_tm_defined 1
struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
    long tm_gmtoff;
    const char *tm_zone;
};
#endif

#define CLOCKS_PER_SEC 1000000L
#define TIME_UTC 1
#define TIMER_ABSTIME 1
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4
#define CLOCK_REALTIME_COARSE 5
#define CLOCK_MONOTONIC_COARSE 6
#define CLOCK_BOOTTIME 7

extern "C" {
clock_t clock();
time_t time(time_t *);
double difftime(time_t, time_t);
int clock_gettime(clockid_t, timespec *);
int clock_getres(clockid_t, timespec *);
int timespec_get(timespec *, int);
int nanosleep(const timespec *, timespec *);
int clock_nanosleep(clockid_t, int, const timespec *, timespec *);
void tzset();
time_t mktime(tm *);
time_t timegm(tm *);
tm *gmtime(const time_t *);
tm *gmtime_r(const time_t *, tm *);
tm *localtime(const time_t *);
tm *localtime_r(const time_t *, tm *);
char *asctime(const tm *);
char *asctime_r(const tm *, char *);
char *ctime(const time_t *);
char *ctime_r(const time_t *, char *);
size_t strftime(char *, size_t, const char *, const tm *);
char *strptime(const char *, const char *, tm *);
}

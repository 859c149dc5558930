// Memory, conversions, random numbers, sorting and the process.
#pragma once
#include <sys/types.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define WIFEXITED(status) (((status)&0x7f) == 0)
#define WEXITSTATUS(status) ((status) >> 8 & 0xff)

struct div_t {
    int quot, rem;
};
struct ldiv_t {
    long quot, rem;
};
struct lldiv_t {
    long long quot, rem;
};
typedef int (*__compar_fn_t)(const void *, const void *);

extern "C" {
void *malloc(size_t);
void *calloc(size_t, size_t);
void *realloc(void *, size_t);
void *aligned_alloc(size_t, size_t);
void *valloc(size_t);
void *alloca(size_t);
int posix_memalign(void **, size_t, size_t);
void free(void *);

int atoi(const char *);
long atol(const char *);
long long atoll(const char *);
double atof(const char *);
char *gcvt(double, int, char *);
size_t mbstowcs(wchar_t *, const char *, size_t);
size_t wcstombs(char *, const wchar_t *, size_t);
long strtol(const char *, char **, int);
long long strtoll(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
float strtof(const char *, char **);
double strtod(const char *, char **);
long double strtold(const char *, char **);

int rand();
int rand_r(unsigned *);
void srand(unsigned);
long random();
void srandom(unsigned);
unsigned arc4random();
unsigned arc4random_uniform(unsigned);
double drand48();
double erand48(unsigned short *);
long lrand48();
long mrand48();
long nrand48(unsigned short *);
long jrand48(unsigned short *);
unsigned short *seed48(unsigned short *);
void srand48(long);

void qsort(void *, size_t, size_t, __compar_fn_t);
void qsort_r(void *, size_t, size_t, int (*)(const void *, const void *, void *), void *);
void *bsearch(const void *, const void *, size_t, size_t, __compar_fn_t);

[[noreturn]] void abort();
[[noreturn]] void exit(int);
[[noreturn]] void _Exit(int);
[[noreturn]] void quick_exit(int);
int __cxa_atexit(void (*)(void *), void *, void *);
int system(const char *);
char *getenv(const char *);
int putenv(char *);
int setenv(const char *, const char *, int);
int unsetenv(const char *);
int mkstemp(char *);
char *mktemp(char *);
char *mkdtemp(char *);
char *realpath(const char *, char *);
}

// glibc keeps atexit in a static library, which a program that runs in memory does not have.
inline int atexit(void (*handler)()) { return __cxa_atexit((void (*)(void *))handler, nullptr, nullptr); }

// These have bodies so that kernels can call them.
constexpr int abs(int x) { return x < 0 ? -x : x; }
constexpr long abs(long x) { return x < 0 ? -x : x; }
constexpr long long abs(long long x) { return x < 0 ? -x : x; }
constexpr long labs(long x) { return abs(x); }
constexpr long long llabs(long long x) { return abs(x); }
inline div_t div(int a, int b) { return {a / b, a % b}; }
inline ldiv_t div(long a, long b) { return {a / b, a % b}; }
inline lldiv_t div(long long a, long long b) { return {a / b, a % b}; }
inline ldiv_t ldiv(long a, long b) { return div(a, b); }
inline lldiv_t lldiv(long long a, long long b) { return div(a, b); }

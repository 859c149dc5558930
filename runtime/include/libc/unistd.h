// POSIX's calls on files and processes.
#pragma once
#include <bits/getopt_core.h>
#include <stdio.h>

typedef long intptr_t;

#define _POSIX_VERSION 200809L
#define _POSIX_TIMERS 200809L
#define _POSIX_MONOTONIC_CLOCK 0
#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define _SC_CLK_TCK 2
#define _SC_OPEN_MAX 4
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE 30
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84
#define _SC_PHYS_PAGES 85
#define _SC_AVPHYS_PAGES 86
#define _SC_LEVEL1_DCACHE_SIZE 188
#define _SC_LEVEL1_DCACHE_LINESIZE 190
#define _SC_LEVEL2_CACHE_SIZE 191
#define _SC_LEVEL3_CACHE_SIZE 194

extern "C" {
extern char **environ;

ssize_t read(int, void *, size_t);
ssize_t write(int, const void *, size_t);
ssize_t pread(int, void *, size_t, off_t);
ssize_t pwrite(int, const void *, size_t, off_t);
off_t lseek(int, off_t, int);
int close(int);
int dup(int);
int dup2(int, int);
int pipe(int *);
int fsync(int);
void sync();
int fdatasync(int);
int ftruncate(int, off_t);
int isatty(int);

int access(const char *, int);
int truncate(const char *, off_t);
int unlink(const char *);
int symlink(const char *, const char *);
int link(const char *, const char *);
ssize_t readlink(const char *, char *, size_t);
int rmdir(const char *);
int chdir(const char *);
char *getcwd(char *, size_t);
char *get_current_dir_name();

pid_t fork();
int execl(const char *, const char *, ...);
int execlp(const char *, const char *, ...);
int execv(const char *, char *const *);
int execvp(const char *, char *const *);
int execve(const char *, char *const *, char *const *);
[[noreturn]] void _exit(int);
pid_t getpid();
pid_t getppid();
pid_t gettid();
uid_t getuid();
uid_t geteuid();
gid_t getgid();
char *getlogin();
int gethostname(char *, size_t);
int getpagesize();
long sysconf(int);
long gethostid();
int getentropy(void *, size_t);
void *sbrk(intptr_t);
int nice(int);
long syscall(long, ...);
unsigned alarm(unsigned);
unsigned sleep(unsigned);
int usleep(useconds_t);
int pause();
}

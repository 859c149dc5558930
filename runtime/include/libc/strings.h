// BSD's string functions. index and rindex are left out: programs want those names for their own variables.
#pragma once
#include <stddef.h>

extern "C" {
int strcasecmp(const char *, const char *);
int strncasecmp(const char *, const char *, size_t);
int bcmp(const void *, const void *, size_t);
void bcopy(const void *, void *, size_t);
void bzero(void *, size_t);
int ffs(int);
int ffsl(long);
int ffsll(long long);
}

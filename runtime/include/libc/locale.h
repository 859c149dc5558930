// Locales.
#pragma once
#include <stddef.h>

#define LC_CTYPE 0
#define LC_NUMERIC 1
#define LC_TIME 2
#define LC_COLLATE 3
#define LC_MONETARY 4
#define LC_MESSAGES 5
#define LC_ALL 6
#define LC_NUMERIC_MASK 2
#define LC_ALL_MASK 0x1fbf

typedef struct __locale_struct *locale_t;
// Only its first members, since it is never a program's own.
struct lconv {
    char *decimal_point, *thousands_sep, *grouping, *int_curr_symbol, *currency_symbol;
};

extern "C" {
char *setlocale(int, const char *);
lconv *localeconv();
locale_t newlocale(int, const char *, locale_t);
locale_t uselocale(locale_t);
void freelocale(locale_t);
}

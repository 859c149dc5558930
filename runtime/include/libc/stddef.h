// Basic types and macros. Like every header in this folder, it declares what glibc defines on x86-64.
#pragma once

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef decltype(nullptr) nullptr_t;
struct max_align_t {
    long long __integer;
    long double __floating;
};

#undef NULL
#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)

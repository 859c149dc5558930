// Assertions in kernels. A message after the condition is printed as printf would.
#pragma once
#include <assert.h>
#include <stdio.h>

inline void __simt_explain_assertion() {}
template <class... T> void __simt_explain_assertion(const char *format, T... values) { printf(format, values...); }

#ifdef NDEBUG
#define ascendc_assert(...) ((void)0)
#else
#define ascendc_assert(condition, ...) \
    ((condition) ? (void)0 \
                 : (__simt_explain_assertion(__VA_ARGS__), \
                    __assert_fail(#condition, __FILE__, __LINE__, __PRETTY_FUNCTION__)))
#endif

// What the language itself needs from the library: variadic arguments, initialiser lists, `new` and `throw`.
// The compiler looks these names up.
#pragma once
#include <simt/builtins.h>

// Clang, which the tests use as a second reader of the library, has these built in.
#ifndef __clang__
struct __va_list_tag {
    unsigned gp_offset;
    unsigned fp_offset;
    void *overflow_arg_area;
    void *reg_save_area;
};
typedef __va_list_tag __builtin_va_list[1];
inline void __builtin_va_end(__va_list_tag *) {}
inline void __builtin_va_copy(__va_list_tag *to, __va_list_tag *from) { *to = *from; }
constexpr float __builtin_inff() { return __simt_bit_cast<float>(0x7f800000u); }
constexpr float __builtin_nanf(const char *) { return __simt_bit_cast<float>(0x7fc00000u); }
constexpr double __builtin_inf() { return __builtin_inff(); }
constexpr double __builtin_nan(const char *) { return __builtin_nanf(""); }
constexpr float __builtin_huge_valf() { return __builtin_inff(); }
constexpr double __builtin_huge_val() { return __builtin_inff(); }
#endif

#include <stdio.h>
#include <stdlib.h>

namespace std
{
using ::size_t;
enum class align_val_t : size_t {};
struct nothrow_t {
};
inline constexpr nothrow_t nothrow{};

template <class T> class initializer_list
{
    const T *items_;
    size_t size_;

  public:
    using value_type = T;
    using iterator = const T *;
    using const_iterator = const T *;
    constexpr initializer_list() : items_(nullptr), size_(0) {}
    constexpr size_t size() const { return size_; }
    constexpr const T *begin() const { return items_; }
    constexpr const T *end() const { return items_ + size_; }
};
} // namespace std

// Lives for as long as a try block runs, so that a throw can tell the user why no handler did.
struct __simt_try {
    static inline int depth = 0;
    __simt_try() { depth++; }
    ~__simt_try() { depth--; }
};

// Ends the program as an uncaught exception does. `what` may be null.
[[noreturn]] inline void __simt_terminate(const char *what)
{
    fflush(stdout);
    fputs("terminate called after throwing an exception\n", stderr);
    if (what)
        fprintf(stderr, "  what():  %s\n", what);
    if (__simt_try::depth > 0)
        fputs("simtcc: it was thrown inside a try block, but catching exceptions is not supported\n", stderr);
    abort();
}

template <class T> auto __simt_what(const T &thrown, int) -> decltype(thrown.what()) { return thrown.what(); }
template <class T> const char *__simt_what(const T &thrown, long)
{
    if constexpr (__is_convertible(const T &, const char *))
        return thrown;
    else
        return nullptr;
}
template <class T> [[noreturn]] void __simt_throw(const T &thrown) { __simt_terminate(__simt_what(thrown, 0)); }
[[noreturn]] inline void __simt_rethrow() { __simt_terminate(nullptr); }

// A failed `new` throws on the host, and gives null in a kernel.
inline void *__simt_allocated(void *memory)
{
    if (!__simt_on_device()) {
        if (!memory)
            __simt_terminate("std::bad_alloc");
    }
    return memory;
}

inline void *operator new(size_t size) { return __simt_allocated(malloc(size ? size : 1)); }
inline void *operator new[](size_t size) { return operator new(size); }
inline void *operator new(size_t size, std::align_val_t alignment)
{
    return __simt_allocated(aligned_alloc(size_t(alignment), size ? size : size_t(alignment)));
}
inline void *operator new[](size_t size, std::align_val_t alignment) { return operator new(size, alignment); }
inline void *operator new(size_t size, const std::nothrow_t &) noexcept { return malloc(size ? size : 1); }
inline void *operator new[](size_t size, const std::nothrow_t &) noexcept { return malloc(size ? size : 1); }
inline void *operator new(size_t, void *place) noexcept { return place; }
inline void *operator new[](size_t, void *place) noexcept { return place; }
inline void operator delete(void *memory) noexcept { free(memory); }
inline void operator delete[](void *memory) noexcept { operator delete(memory); }
inline void operator delete(void *memory, size_t) noexcept { operator delete(memory); }
inline void operator delete[](void *memory, size_t) noexcept { operator delete[](memory); }
inline void operator delete(void *memory, std::align_val_t) noexcept { free(memory); }
inline void operator delete[](void *memory, std::align_val_t) noexcept { free(memory); }

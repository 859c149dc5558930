// The little template machinery that the device library needs, so that the prelude can do without <type_traits>.
#pragma once

template <bool Condition, class T = void> struct __simt_enable {
};
template <class T> struct __simt_enable<true, T> {
    using type = T;
};
template <bool Condition, class T = void> using __simt_if = typename __simt_enable<Condition, T>::type;

template <bool Condition, class Then, class Else> struct __simt_choice {
    using type = Then;
};
template <class Then, class Else> struct __simt_choice<false, Then, Else> {
    using type = Else;
};
template <bool Condition, class Then, class Else>
using __simt_choose = typename __simt_choice<Condition, Then, Else>::type;

// As a parameter's type, it takes no part in deduction, so the argument converts.
template <class T> using __simt_given = typename __simt_enable<true, T>::type;

struct __half;
struct __nv_bfloat16;
template <class T> constexpr bool __simt_is_float16 = __is_same(T, __half) || __is_same(T, __nv_bfloat16);

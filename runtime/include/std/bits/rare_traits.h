// The part of <type_traits> that few programs use. As an implicit header, it is read only by those. It
// keeps out of the inline namespace, whose name every header mentions.
#pragma once
#include <utility>

namespace std
{

__SIMT_PREDICATE(is_trivially_default_constructible, __is_trivial(T));
__SIMT_PREDICATE(is_trivially_copy_constructible, __is_trivially_copyable(T) && is_copy_constructible_v<T>);
__SIMT_PREDICATE(is_trivially_move_constructible, __is_trivially_copyable(T) && is_move_constructible_v<T>);
__SIMT_PREDICATE(is_trivially_copy_assignable, __is_trivially_copyable(T) && is_copy_assignable_v<T>);
__SIMT_PREDICATE(is_trivially_move_assignable, __is_trivially_copyable(T) && is_move_assignable_v<T>);

template <class T, class From> constexpr bool __assigns_safely()
{
    if constexpr (!__is_assignable(T, From))
        return false;
    else
        return noexcept(declval<T>() = declval<From>());
}

__SIMT_PREDICATE(is_nothrow_copy_assignable, __assigns_safely<T &, const T &>());
__SIMT_PREDICATE(is_nothrow_move_assignable, __assigns_safely<T &, T &&>());
__SIMT_RELATION(is_nothrow_assignable, __assigns_safely<T, U>());

template <size_t Size, size_t Alignment = 16> struct aligned_storage {
    struct type {
        alignas(Alignment) unsigned char bytes[Size];
    };
};
template <size_t Size, size_t Alignment = 16> using aligned_storage_t = typename aligned_storage<Size, Alignment>::type;

// Whether `Attempt<T...>` is valid, and whether it is true_type too.
template <class Void, template <class...> class Attempt, class... T> struct __attempt : bool_constant<false> {
    static constexpr bool is_valid = false;
};
template <template <class...> class Attempt, class... T>
struct __attempt<void_t<Attempt<T...>>, Attempt, T...> : Attempt<T...> {
    static constexpr bool is_valid = true;
};
template <class T> using __destruction = bool_constant<noexcept(declval<T &>().~T())>;
template <class F, class... A> using __call = bool_constant<noexcept(declval<F>()(declval<A>()...))>;

__SIMT_PREDICATE(is_final, __is_final(T));
__SIMT_PREDICATE(has_virtual_destructor, __has_virtual_destructor(T));
__SIMT_PREDICATE(is_compound, !is_fundamental_v<T>);
__SIMT_PREDICATE(is_member_object_pointer, is_member_pointer_v<T> && !is_member_function_pointer_v<remove_cv_t<T>>);
__SIMT_PREDICATE(is_destructible,
                 is_reference_v<T> ||
                     (is_object_v<T> && __attempt<void, __destruction, remove_all_extents_t<T>>::is_valid));
__SIMT_PREDICATE(is_nothrow_destructible,
                 is_reference_v<T> ||
                     (is_object_v<T> && __attempt<void, __destruction, remove_all_extents_t<T>>::value));
__SIMT_PREDICATE(is_swappable,
                 is_move_constructible_v<remove_all_extents_t<T>> &&is_move_assignable_v<remove_all_extents_t<T>>);
__SIMT_PREDICATE(
    is_nothrow_swappable,
    is_nothrow_move_constructible_v<remove_all_extents_t<T>> &&is_nothrow_move_assignable_v<remove_all_extents_t<T>>);
__SIMT_VARIADIC(is_nothrow_invocable, __attempt<void, __call, T, U...>::value);

}

// The rarer traits, and the macros that portable headers test.
#include <cstdio>
#include <mutex>
#include <optional>
#include <type_traits>

struct Throwing {
    int member;
    ~Throwing() noexcept(false) {}
    void operator()(int) noexcept {}
};
struct Leaf final {
    virtual ~Leaf();
};
struct Lasting {
    ~Lasting() = delete;
};

template <class T> void show()
{
    printf("%d%d%d%d", std::is_destructible_v<T>, std::is_nothrow_destructible_v<T>, std::is_swappable_v<T>,
           std::is_compound_v<T>);
    printf("%d%d%zu ", std::is_member_object_pointer_v<T>, std::is_nothrow_invocable_v<T, int>, std::rank_v<T>);
}

int main()
{
    show<int>(), show<const int>(), show<float[2][3]>(), show<int &>(), show<int Throwing::*>(), show<std::mutex>();
    show<Throwing>();
    static_assert(!std::is_destructible_v<Lasting>);
    static_assert(std::is_final_v<Leaf> && !std::is_final_v<Throwing> && !std::is_final_v<int>);
    static_assert(std::has_virtual_destructor_v<Leaf> && !std::has_virtual_destructor_v<Throwing>);
#if __cpp_constexpr >= 201304 && defined __cpp_if_constexpr && !defined __cpp_concepts
    printf("%ld %ld\n", __cpp_fold_expressions, __cpp_lib_optional);
#endif
}

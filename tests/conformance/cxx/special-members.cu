// What a base or a member does to the members that the compiler defines.
#include <cstdio>
#include <type_traits>

struct Pinned {
    Pinned() = default;
    Pinned(const Pinned &) = delete;
    Pinned &operator=(const Pinned &) = delete;
};
struct MoveOnly {
    MoveOnly() = default;
    MoveOnly(MoveOnly &&) = default;
    MoveOnly &operator=(MoveOnly &&) = default;
};
struct Counted {
    void operator=(const Counted &) { puts("assigned"); }
};
template <class T> struct Heir : T {
};
template <class T> struct Holder {
    T part;
};

template <class T> void show()
{
    printf("%d %d %d %d\n", std::is_copy_constructible_v<T>, std::is_move_constructible_v<T>,
           std::is_copy_assignable_v<T>, std::is_move_assignable_v<T>);
}

int main()
{
    show<Heir<Pinned>>();
    show<Holder<Pinned>>();
    show<Heir<Holder<MoveOnly>>>();
    printf("%d %d\n", std::is_trivially_copyable_v<Holder<Counted>>, std::is_trivially_copyable_v<Holder<const int>>);
}

// Deduction sees through an alias whose pack is given some arguments and an expansion.
#include <cstdio>
#include <utility>

template <class Result, class... Parameters> using Callback = Result (*)(Parameters...);

void list(std::index_sequence<>)
{
    puts("end");
}

template <size_t First, size_t... Rest> void list(std::index_sequence<First, Rest...>)
{
    printf("%d, and %d more\n", int(First), int(sizeof...(Rest)));
    list(std::index_sequence<Rest...>());
}

template <class Sequence> struct Head;
template <size_t First, size_t... Rest> struct Head<std::index_sequence<First, Rest...>> {
    static const int value = First;
};

template <class First, class... Rest> int first_size(Callback<void, First, Rest...>)
{
    return sizeof(First);
}
void handle(short, int, double) {}

int main()
{
    list(std::index_sequence<4, 7>());
    printf("%d %d\n", Head<std::index_sequence<9, 1, 2>>::value, first_size(handle));
}

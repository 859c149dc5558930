// The array of a structured binding is evaluated once, however its elements are copied.
#include <cstdio>

struct Counted {
    int value;
    Counted(int value) : value(value) {}
    Counted(const Counted &other) : value(other.value + 100) {}
    Counted(Counted &&other) : value(other.value + 10) {}
};

struct Pair {
    Counted both[2];
};

int calls;

Pair make()
{
    return calls++, Pair{{1, 2}};
}

int main()
{
    auto [a, b] = make().both;
    Pair kept = make();
    auto [c, d] = kept.both;
    printf("%d %d %d %d in %d calls\n", a.value, b.value, c.value, d.value, calls);
}

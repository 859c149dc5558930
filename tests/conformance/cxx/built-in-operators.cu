// A built-in operator competes with operator functions, and a private base is no target of conversions.
#include <cstdio>
#include <type_traits>

struct Counter {
    int value;
    operator int() const { return value; }
};

struct Anything {
    template <class T> Anything(T) {}
};

enum Colour { RED, GREEN };

const char *operator+(Anything, Anything)
{
    return "function";
}
const char *operator-(Anything, Colour)
{
    return "function";
}
const char *operator*(Counter, double)
{
    return "function";
}

const char *kind(const char *name)
{
    return name;
}
const char *kind(int)
{
    return "built-in";
}

struct Base {
};
class Hidden : Base
{
    friend Base *reveal(Hidden *hidden) { return hidden; }
};

int main()
{
    Counter two = {2};
    printf("%s %s %s %s\n", kind(two + 1), kind(two - GREEN), kind(two * 1.5), kind(two + Base()));
    Hidden hidden;
    printf("%d %d\n", std::is_convertible_v<Hidden *, Base *>, reveal(&hidden) == (Base *)&hidden);
    const int values[] = {5, 7};
    for (int index = 0; int value : values)
        printf("%d: %d\n", index++, value);
}

// `using` brings in one conversion function of a private base.
#include <cstdio>

struct Base {
    operator int() const { return 7; }
    operator const char *() const { return "hidden"; }
};

struct Derived : private Base {
    using Base::operator int;
};

int main()
{
    Derived derived;
    int value = derived;
    printf("%d\n", value);
}

// A generic lambda captures `this` if any overload of a name that it calls needs an object.
#include <cstdio>

struct Scaler {
    int factor = 3;
    int scale(int value) { return value * factor; }
    static int scale(double) { return 0; }
    int run()
    {
        return [&](auto value) { return scale(value); }(2);
    }
};

int main()
{
    printf("%d\n", Scaler().run());
}

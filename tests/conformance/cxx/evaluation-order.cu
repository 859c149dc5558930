// The orders that C++17 fixes, and on the host g++'s order where it does not.
#include <cstdio>

static int next_value;
static int next()
{
    return ++next_value;
}
struct Pair {
    int a, b;
    Pair(int a, int b) : a(a), b(b) {}
    Pair &operator<<(int value) { return a = a * 100 + value, *this; }
    Pair &operator+=(int value) { return b = value, *this; }
    int operator-(int value) const { return a * 100 + value; }
    int operator[](int value) const { return a * 100 + value; }
    int with(int x, int y) const { return a * 10000 + x * 100 + y; }
};
static Pair make()
{
    return Pair(next(), 0);
}
static int operator*(const Pair &left, const Pair &right)
{
    return left.a * 100 + right.a;
}
static int change(int &value)
{
    return value += 10;
}

int main()
{
    printf("%d %d %d\n", next(), next(), next());
    Pair round(next(), next()), braced{next(), next()};
    printf("%d %d %d %d\n", round.a, round.b, braced.a, braced.b);
    printf("%d\n", (make() << next() << next()).a);
    printf("%d\n", make().with(next(), next()));
    printf("%d\n", make()[next()]);
    printf("%d\n", make() - next());
    printf("%d\n", make() * make());
    Pair assigned = (make() += next());
    printf("%d %d\n", assigned.a, assigned.b);

    int cells[40] = {}, value = 1;
    cells[next()] = next();
    printf("%d %d\n", cells[next_value], next_value);
    printf("%d %d %d\n", value, change(value), value);
    value += change(value);
    int list[] = {value, change(value), value++, value};
    printf("%d %d %d %d\n", list[0], list[1], list[2], list[3]);
    printf("%d\n", next() * 100 + next());
}

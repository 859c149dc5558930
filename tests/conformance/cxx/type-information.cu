// typeid and dynamic_cast on the host. The names are those that g++ gives.
#include <stdio.h>
#include <typeinfo>

namespace shapes
{
struct Shape {
    virtual ~Shape() {}
};
struct Box : Shape {
    int sides = 4;
};
struct Square : Box {
};
template <class T, int N> struct Star : Shape {
};
} // namespace shapes
using namespace shapes;

struct Plain {
};
enum Colour { RED };

template <class T> const char *name_of()
{
    return typeid(T).name();
}

int calls;
Shape &counted(Shape &shape)
{
    return calls++, shape;
}

int main()
{
    printf("%s %s %s %s\n", name_of<const float &>(), name_of<const char *>(), name_of<Plain[3]>(), name_of<Colour>());
    printf("%s %s\n", name_of<Star<unsigned, 5>>(), name_of<int (*)(Plain, Plain *)>());

    Square square;
    Star<int, 5> star;
    Shape *all[] = {&square, &star};
    for (const Shape *shape : all)
        printf("%s: box %d, square %d, exactly a box %d\n", typeid(*shape).name(), !!dynamic_cast<const Box *>(shape),
               !!dynamic_cast<const Square *>(shape), typeid(*shape) == typeid(Box));
    printf("%d %d %d\n", dynamic_cast<Box &>(*all[0]).sides, !dynamic_cast<Box *>((Shape *)nullptr),
           dynamic_cast<void *>(all[1]) == &star);
    printf("%d %d\n", typeid(int).hash_code() == typeid(calls).hash_code(), typeid(int) != typeid(long));

    // Only a polymorphic object is evaluated.
    printf("%s %s", typeid(calls += 10).name(), typeid(counted(square)).name());
    printf(" %d\n", calls);
}

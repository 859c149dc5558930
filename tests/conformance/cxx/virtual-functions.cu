// Virtual calls and pointers to members, on both sides, with bases that move and tail padding that is reused.
#include <cstdio>
#define BOTH __host__ __device__

struct Plain {
    int tag = 7;
    BOTH int twice() const { return tag * 2; }
};
struct Shape : Plain {
    char kind = 's';
    BOTH Shape() { printf(" built %s", name()); }
    BOTH virtual const char *name() const { return "shape"; }
    BOTH virtual ~Shape() { printf(" destroyed %s", name()); }
    BOTH virtual int area(int scale = 1) const = 0;
    BOTH virtual Shape *self() { return this; }
};
struct Square : Shape {
    char side;
    BOTH Square(char side) : side(side) { printf(" built %s", name()); }
    BOTH ~Square() override { printf(" destroyed %s", name()); }
    BOTH const char *name() const override { return "square"; }
    BOTH int area(int scale = 100) const override { return side * side * scale; }
    BOTH Square *self() override { return this; }
};
struct Cube final : Square {
    using Square::Square;
    BOTH int area(int scale) const override { return 6 * Square::area(scale); }
};

struct Padded {
    long wide = 1;
    char narrow = 2;
};
struct Tail : Padded {
    char extra = 3;
};
struct Empty {
};
struct OnEmpty : Empty {
    char value = 4;
};
struct Selector {
    int Plain::*field;
};

BOTH void run()
{
    Shape *shapes[] = {new Square(2), new Cube(3)};
    Plain *plain = shapes[1], *none = static_cast<Shape *>(nullptr);
    printf("\n%d %d %d %d %d\n", shapes[0]->area(), shapes[1]->self()->area(2), plain->twice(), !none,
           static_cast<Cube *>(plain)->side);

    int (Shape::*area)(int) const = &Shape::area;
    int (Square::*inherited)() const = &Plain::twice, (Square::*unset)() const = nullptr;
    int Square::*tag = &Plain::tag, Square::*no_tag = Selector().field;
    Square &square = *static_cast<Square *>(shapes[0]);
    square.*tag += 1;
    printf("%d %d %d %d %d %d\n", (shapes[1]->*area)(1), (square.*inherited)(), !unset, inherited == &Square::twice,
           no_tag == nullptr, inherited != unset);
    Square copy = square;
    printf("%d", static_cast<Shape &>(copy).area());
    for (Shape *shape : shapes)
        delete shape;

    Tail tail;
    OnEmpty on_empty;
    static_cast<Padded &>(tail) = Padded{5, 6};
    static_cast<Empty &>(on_empty) = Empty();
    printf("\n%d %d %d %d\n", tail.narrow, tail.extra, on_empty.value, (int)(sizeof tail + sizeof(Square)));
}

__global__ void kernel()
{
    run();
}

struct Greeter {
    virtual const char *greet() const { return "hello"; }
} constant_greeter;
struct {
    const char *(Greeter::*method)() const;
    int Plain::*field, Plain::*unset;
} table = {&Greeter::greet, &Plain::tag};

int main()
{
    run();
    printf("%s %d %d\n", (constant_greeter.*table.method)(), Plain().*table.field, !table.unset);
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

// Copy and move: which one is chosen, the implicit member-wise versions, guaranteed elision and self pointers.
#include <cstdio>
#include <utility>
#define HD __host__ __device__

struct Item {
    int v;
    HD Item(int v) : v(v) { printf(" make"); }
    HD Item(const Item &o) : v(o.v) { printf(" copy"); }
    HD Item(Item &&o) noexcept : v(o.v)
    {
        o.v = -1;
        printf(" move");
    }
    HD Item &operator=(const Item &o)
    {
        v = o.v;
        printf(" copy=");
        return *this;
    }
    HD Item &operator=(Item &&o) noexcept
    {
        v = o.v;
        o.v = -1;
        printf(" move=");
        return *this;
    }
};
struct Both {
    Item a;
    int plain[2];
    Item b[1];
};
struct CopyOnly {
    Item item;
    HD ~CopyOnly() {}
}; // a destructor suppresses the implicit move
struct MoveOnly {
    Item item;
    HD MoveOnly(int v) : item(v) {}
    MoveOnly(MoveOnly &&) = default;
    MoveOnly(const MoveOnly &) = delete;
};
struct Pinned {
    Pinned *self;
    HD Pinned() : self(this) {}
    Pinned(const Pinned &) = delete;
    HD ~Pinned() {}
};

HD Item make(int v)
{
    return v > 0 ? Item(v) : Item(-v);
}
HD Item pass(Item parameter)
{
    return parameter;
}
HD Pinned pin()
{
    return Pinned();
}
template <class T> HD Item relay(T &&source)
{
    return Item(std::forward<T>(source));
}

HD void run(const char *where)
{
    printf("%s:", where);
    Item a = make(-4), b = a, c = std::move(a);
    printf(" -> %d %d %d\n", a.v, b.v, c.v);
    a = b;
    b = Item(7);
    c = 8;
    printf(" -> %d %d %d\n", a.v, b.v, c.v);
    const Item fixed(9);
    Item d = std::move(fixed), e = pass(b), f = pass(make(3));
    printf(" -> %d %d %d\n", d.v, e.v, f.v);
    Item &&named = std::move(d);
    Item g = relay(named), h = relay(std::move(named));
    printf(" -> %d %d %d\n", d.v, g.v, h.v);
    Both one = {1, {2, 3}, {4}}, two = one, three = std::move(one);
    one = two;
    two = std::move(three);
    printf(" -> %d %d %d\n", one.a.v, two.plain[1], three.b[0].v);
    CopyOnly p = {5}, q = std::move(p);
    MoveOnly r(6), s = std::move(r);
    Pinned pinned = pin();
    printf(" -> %d %d %d %d %d\n", p.item.v, q.item.v, r.item.v, s.item.v, pinned.self == &pinned);
}

__global__ void kernel()
{
    run("device");
}

int main()
{
    run("host");
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

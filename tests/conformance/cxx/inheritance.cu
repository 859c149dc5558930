// Single inheritance: hiding, using-declarations, inherited constructors, slicing, casts, layout and member pointers.
#include <cstdio>
#define HD __host__ __device__

class Base
{
  public:
    HD explicit Base(int id, int scale = 2) : id(id), scale(scale) {}
    HD int value() const { return id * scale; }
    HD int through_base() const { return value(); }
    HD int take(int) const { return 1; }
    HD int access() { return 10; }
    HD int access() const
    {
        reads++;
        return 20;
    }
    int id;
    mutable int reads = 0;

  protected:
    int scale;
};
struct Hiding : Base {
    int id;
    HD Hiding(int n) : Base(n + 1), id(n * 100) {}
    HD int value() const { return Base::value() + id + scale; }
    HD int take(double) const { return 2; }
};
struct Merging final : public Base {
    using Base::Base;
    using Base::take;
    HD int take(double) const { return 2; }
    int extra = 9;
};
class Private : Base
{
  public:
    HD Private() : Base(6, 7) {}
    using Base::value;
};
struct Empty {
};
struct OnEmpty : Empty {
    int v;
};
struct Plain {
    int x, y;
};
struct Extended : Plain {
    int z;
};
HD int sliced(Base b)
{
    b.id++;
    return b.value();
}

HD void run(const char *where)
{
    Hiding h(3);
    Merging m(5, 3);
    Base &base = h;
    printf("%s: %d %d %d %d %d\n", where, h.value(), base.value(), h.through_base(), h.id, h.Base::id);
    printf("%d %d %d, %d %d %d\n", h.take(1), m.take(1), m.take(1.0), m.value(), m.extra, Private().value());
    printf("%d %d\n", sliced(h), static_cast<Hiding *>(&base)->id);
    const Base &fixed = m;
    int chosen = m.access() + fixed.access();
    printf("%d %d, sizes %d %d\n", chosen, m.reads, (int)sizeof(OnEmpty), (int)sizeof(Extended));
    Extended e = {{1, 2}, 3};
    static_cast<Plain &>(e) = Plain{7, 8};
    int Plain::*field = &Plain::y;
    int (Base::*method)() const = &Base::value;
    e.*field += 10;
    printf("%d %d %d %d\n", e.x, e.y, e.z, ((&h)->*method)());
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

// Rules that few programs lean on, but that change what those programs compute.
#include <cstdio>
#include <type_traits>

struct Grabby {
    int value = 1;
    Grabby() = default;
    Grabby(Grabby &other) : value(other.value++) {}
    Grabby &operator=(Grabby &other) { return value = other.value += 10, *this; }
};
struct HoldsGrabby {
    Grabby member;
};
struct Twofold {
    operator double() const { return 1.5; }
    operator const char *() const { return "text"; }
};
struct Base {
    int first = 1;
};
struct Derived : Base {
    int second = 2;
    virtual ~Derived() {}
};

struct Wrapper {
    Base base;
    operator Base &() { return base; }
};
struct Padded {
    int whole = 0;
    char part = 0;
};
struct InPadding : Padded {
    char own = 5;
};
static_assert(std::is_nothrow_default_constructible_v<Padded> && !std::is_nothrow_copy_assignable_v<Grabby>);
#pragma pack(push, 2)
struct Packed : Base {
    char tag;
    alignas(8) long value;
    virtual void act() {}
};
#pragma pack(pop)
struct Padding {
    int : 0;
};
static_assert(sizeof(Packed) == 22 && alignof(Packed) == 2 && sizeof(Padding) == 1);

constexpr struct {
    unsigned long low : 32;
    long high : 32;
} halves = {};
static_assert(halves.low - 1 == 0xffffffff && sizeof + halves.high == sizeof(int));

Base crowd[1 << 22];
int total;
int next()
{
    return ++total;
}

__attribute__((constructor)) static void before()
{
    puts("before");
}
__attribute__((destructor)) static void after()
{
    puts("after");
}

template <class T> __host__ __device__ T at(const T *pointer)
{
    return *pointer;
}

__host__ __device__ void on_either_side()
{
    const float scale = 1.5f;
    const int count = 4;
    auto by_reference = [&] { return at(&scale) * at(&count); };
    auto by_value = [=] { return [=] { return at(&scale) + count; }(); };
    struct {
        unsigned bits : 4;
    } narrow = {1};
    bool was_signed = narrow.bits++ - 2 < 0, is_signed = (narrow.bits = 17) - 2 < 0;
    const unsigned &copy = ++narrow.bits;
    long double wide = scale;
    wide *= 3;
    printf("%g %g %d %d %u %g\n", by_reference(), by_value(), was_signed, is_signed, copy, double(wide));
}

__global__ void kernel()
{
    on_either_side();
}

int main(int count, char **)
{
    HoldsGrabby a, b = a;
    b = a;
    Derived derived;
    InPadding tight;
    static_cast<Padded *>(&tight)[0] = Padded();
    derived.second += tight.own * crowd[count << 21].first;
    Wrapper wrapper;
    derived.second += Base(wrapper).first;
    int Base::*member = static_cast<int Base::*>(&Derived::second);
    int sum = total + next(), difference = total - next();
    int table[count + 1][count + 2] = {0}, (*rows)[count + 2] = table;
    rows[1][2] += 7;
    printf("%d %c %d %d %d %d\n", b.member.value, *Twofold(), static_cast<Base &>(derived).*member, sum, difference,
           table[1][2]);
    on_either_side();
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}

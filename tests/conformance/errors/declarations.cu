// Declarations that nvcc refuses, and that would otherwise mean something other than what was written.
namespace metric { int unit = 1; }
namespace imperial { int unit = 3; }
using namespace metric;
using namespace imperial;
int ambiguous() { return unit; }

void hides_parameter(int count) { int count = 2; }
void hides_counter() { for (int i = 0; i < 2; i++) { int i = 3; } }
void nests_freely(int count) { { int count = 2; } for (int i = 0; i < 2; i++) { { int i = 3; } } }

auto half_of(int n) { if (n == 0) return 0; return n / 2.0; }

struct Point {
    int x;
    Point() : x(1), x(2) {}
    Point operator+(Point, Point);
    ~Pointer();
    int Point(int);
};
int operator*(int, float);
virtual void no_object();
void no_object_either() const;
__global__ void variadic(int count, ...) {}

struct Handle { int id; };
class Owner : Handle { ~Owner() {} };
int peek(Owner &owner) { return owner.id; }
Handle *expose(Owner *owner) { return owner; }
void create() { Owner owner; }

template <class F> __global__ void apply(F f) { f(); }
void count_on_device() { int total = 0; apply<<<1, 1>>>([&] __device__() { total++; }); }

// Order of constructors and destructors: bases, members, arrays, delegation and temporaries in full expressions.
#include <cstdio>
#define HD __host__ __device__

struct Trace {
    int id;
    HD Trace(int id = 0) : id(id) { printf(" +%d", id); }
    HD ~Trace() { printf(" -%d", id); }
    HD int get() const
    {
        printf(" get%d", id);
        return id;
    }
};
struct Base {
    Trace b{1};
    HD Base() { printf(" base"); }
    HD ~Base() { printf(" ~base"); }
};
struct Whole : Base {
    Trace first, second = 3, pair[2];
    HD Whole(int n) : pair{n + 2, n + 3}, first(n) { printf(" whole"); } // declaration order wins
    HD Whole() : Whole(2) { printf(" delegated"); }
    HD ~Whole() { printf(" ~whole"); }
};
struct Implicit {
    Trace a, b;
};
HD int use(const Trace &t, const Trace &extra = Trace(99))
{
    return t.id + extra.id;
}
HD void line(const char *label)
{
    printf("\n%s:", label);
}

HD void run(const char *where)
{
    printf("%s:", where);
    {
        Whole w;
    }
    line("aggregate and array");
    {
        Implicit i = {6, 7};
        Trace row[3] = {8, 9};
    }
    line("full expression");
    int n = (Trace(1).get(), Trace(2).get());
    printf(" next");
    line("discarded");
    Trace(3), printf(" still");
    Trace{4};
    line("default argument");
    {
        Trace named(5);
        n += use(named);
        printf(" next");
    }
    for (int flag = 0; flag < 2; flag++) {
        line("conditional");
        n += flag ? Trace(10).get() : Trace(20).get();
        if (flag && Trace(30).get())
            printf(" body");
    }
    line("loop condition");
    for (int i = 2; Trace(i).id; i -= Trace(1).id)
        printf(" body");
    printf("\ntotal %d\n", n);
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

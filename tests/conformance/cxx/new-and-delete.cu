// new and delete on both sides: value initialisation, arrays of objects, placement and class allocation functions.
#include <cstdio>
#include <cstdlib>
#include <new>
#define HD __host__ __device__

struct Tracked {
    int id;
    HD Tracked(int id = 0) : id(id) { printf(" +%d", id); }
    HD ~Tracked() { printf(" -%d", id); }
};
struct Node {
    int value;
    Node *next;
    HD ~Node()
    {
        printf(" ~%d", value);
        delete next;
    }
};
struct Pooled {
    double payload[3];
    HD static void *operator new(size_t size)
    {
        printf(" allocate %d", (int)size);
        return malloc(size);
    }
    HD static void operator delete(void *p)
    {
        printf(" release");
        free(p);
    }
};
template <class T> HD void destroy(T *p)
{
    p->~T();
}

HD void run(const char *where)
{
    int n = 3;
    int *one = new int(7), *zeros = new int[n](), *some = new int[4]{1, 2};
    float(*grid)[2] = new float[n][2]{{1, 2}, {3, 4}};
    int **pointers = new int *[2] { one, some };
    printf("%s: %d %d %d %d %.0f %.0f\n", where, **pointers, zeros[2], pointers[1][1], some[3], grid[1][1], grid[2][0]);
    delete one;
    delete[] zeros, delete[] some, delete[] grid, delete[] pointers;
    Tracked *single = new Tracked(5), *many = new Tracked[n], *none = nullptr;
    for (int i = 0; i < n; i++)
        many[i].id = 10 + i;
    delete[] many;
    delete single;
    delete none;
    printf("\n");
    Node *head = nullptr;
    for (int i = 1; i <= n; i++)
        head = new Node{i, head};
    delete head;
    delete new Pooled;
    alignas(Tracked) unsigned char buffer[2 * sizeof(Tracked)];
    Tracked *placed = new (buffer + sizeof(Tracked)) Tracked(42);
    printf(" at %d", (int)((unsigned char *)placed - buffer));
    destroy(placed);
    destroy(&n);
    printf("\n");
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

// An assignment settles which objects it means before it writes any part, though the target holds the way to them.
struct Node {
    Node *next;
    int value;
    __host__ __device__ Node(Node *next, int value) : next(next), value(value) {}
};
struct Plain {
    Plain *next;
    int value;
};
struct Entry {
    long index;
    int value;
    __host__ __device__ Entry(long index, int value) : index(index), value(value) {}
};
struct Straddling {
    char before;
    unsigned index : 20;
};

template <class T> __host__ __device__ void unlink_next(T *node)
{
    *node = *node->next;
}
template <class T> __host__ __device__ void replace_next(T *node, T other)
{
    *node->next = other;
}
__host__ __device__ void follow(Entry &entry, Entry *table)
{
    entry = table[entry.index];
}

template <class T> __host__ __device__ void lists()
{
    T third{nullptr, 3}, second{&third, 2}, first{&second, 1}, ring{&ring, 4};
    unlink_next(&first);
    replace_next(&ring, T{&third, 5});
    printf("%d %d %d, ", first.value, ring.value, third.value);
}

__host__ __device__ void run()
{
    lists<Node>();
    lists<Plain>();
    Entry table[] = {{1, 10}, {2, 20}, {0, 30}};
    follow(table[0], table);
    Straddling bits[2] = {};
    bits[bits[0].index % 2].index = 0x10001;
    printf("%d, %x %x\n", table[0].value, bits[0].index, bits[1].index);
}

__global__ void kernel()
{
    run();
}

int main()
{
    run();
    kernel<<<1, 2>>>();
    cudaDeviceSynchronize();
}

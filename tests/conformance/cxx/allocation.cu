// Which operator new and operator delete run, and with what size; and objects that belong to a thread.
#include <cstdio>
#include <cstdlib>
#include <thread>

bool traces;
void *operator new(size_t size)
{
    if (traces)
        printf(" global+%zu", size);
    return malloc(size);
}
void operator delete(void *memory) noexcept
{
    if (traces)
        printf(" global-");
    free(memory);
}

struct Base {
    __host__ __device__ virtual ~Base() {}
};
struct Pooled : Base {
    long data[3];
    __host__ __device__ static void *operator new(size_t size) { return printf(" own+%d", int(size)), malloc(size); }
    __host__ __device__ static void operator delete(void *memory, size_t size)
    {
        printf(" own-%d", int(size));
        free(memory);
    }
};
struct Larger : Pooled {
    long more;
};

struct Sized {
    int value;
    static void operator delete[](void *memory, size_t size) { printf(" sized-%zu", size), free(memory); }
};

__host__ __device__ void through_bases()
{
    delete static_cast<Base *>(new Pooled);
    delete static_cast<Pooled *>(new Larger);
    printf("\n");
}

__global__ void kernel()
{
    through_bases();
}

struct Noisy {
    int id;
    Noisy(int id) : id(id) { printf(" +%d", id); }
    ~Noisy() { printf(" -%d", id); }
};
thread_local Noisy outer(1);

void work()
{
    outer.id += 10;
    thread_local Noisy inner(2);
}

int main()
{
    through_bases();
    kernel<<<1, 1>>>();
    cudaDeviceSynchronize();
    traces = true;
    delete[] new int[3];
    delete[] new Sized[3];
    delete new Base;
    ::delete static_cast<Base *>(::new Larger);
    traces = false;
    std::thread([] { work(), work(); }).join();
    work();
}

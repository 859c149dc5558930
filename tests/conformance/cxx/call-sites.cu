// A default argument may ask where its call is.
#include <cstdio>
#include <cstring>

struct Place {
    int line;
    const char *function;
    __host__ __device__ Place(int line = __builtin_LINE(), const char *function = __builtin_FUNCTION())
        : line(line), function(function)
    {
    }
};

__host__ __device__ void report(const char *what, Place place = Place())
{
    printf("%s: line %d of %s\n", what, place.line, place.function);
}

bool is_this_file(const char *file = __builtin_FILE())
{
    return strcmp(file, __FILE__) == 0;
}

__global__ void kernel()
{
    report("device");
}

int main()
{
    report("first");
    report("second");
    printf("%d %d %s\n", is_this_file(), __builtin_LINE(), __builtin_FUNCTION());
    kernel<<<1, 1>>>();
    cudaDeviceSynchronize();
}

// Each side keeps to its own functions and variables, whether or not the program reaches them.
#include <cstdio>
#include <vector>

int host_count;
const int late = std::getchar();
int on_host() { return 1; }
__device__ int on_device() { return 2; }
__host__ __device__ int on_both() { return on_host(); }
template <class T> __host__ __device__ T in_template(T) { return on_host(); }
__device__ int never_called() { return on_host() + host_count; }
int never_called_either() { return on_device(); }

__global__ void kernel(int *out)
{
    out[0] = on_both() + in_template(1);
    out[1] = host_count;
    out[2] = late;
    out[3] = [] { return on_host(); }();
    fprintf(stderr, "no files here\n");
}

int main()
{
    kernel<<<1, 1>>>(nullptr);
    int index = threadIdx.x;
    __syncthreads();
    __shared__ int tile[4];
    return index + on_device() + tile[0];
}

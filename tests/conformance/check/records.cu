// Undefined bytes are followed through records that are passed and returned, and arrays in records have bounds.
// flags: --check=all
// status: 86
// modes: tcc cc
#include <cuda_fp16.h>

struct Point {
    float x, y;
};

struct Stack {
    int items[4];
    int top;
};

__device__ float length(float3 v) { return v.x + v.y + v.z; }

__device__ Point only_x(float x)
{
    Point point;
    point.x = x;
    return point;
}

__global__ void passed(float *out, const float3 *in) { *out = length(*in); }

__global__ void returned(float *out)
{
    out[0] = only_x(1).x;
    out[1] = only_x(1).y;
}

__global__ void halves(half *out, const half *in)
{
    out[0] = in[0];
    out[1] = __hadd(in[1], __float2half(1));
}

__global__ void copied(float *out, const Point *in)
{
    Point point = *in;
    float y = point.y;
    *out = y * 2;
}

__global__ void into_the_next_member(int *out, int count)
{
    Stack stack = {};
    for (int i = 0; i < count; i++)
        stack.items[i] = i;
    *out = stack.top;
}

int main()
{
    char *out, *unwritten;
    cudaMalloc(&out, 64);
    cudaMalloc(&unwritten, 64);
    passed<<<1, 1>>>((float *)out, (float3 *)unwritten);
    returned<<<1, 1>>>((float *)out);
    halves<<<1, 1>>>((half *)out, (half *)unwritten);
    copied<<<1, 1>>>((float *)out, (Point *)unwritten);
    into_the_next_member<<<1, 1>>>((int *)out, 5);
    cudaFree(out);
    cudaFree(unwritten);
}

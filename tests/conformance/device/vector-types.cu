// Built-in vector types: sizes, alignments, constructors, user operators and wide loads.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

template <typename T> T *upload(const T *host, int n)
{
    T *device;
    cudaMalloc((void **)&device, n * sizeof(T));
    cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

#define LAYOUT(T) printf(#T " %d/%d\n", (int)sizeof(T), (int)alignof(T))
struct Particle {
    char kind;
    float4 position;
    short2 cell;
    double2 speed;
};

__host__ __device__ float3 operator+(float3 a, float3 b)
{
    return make_float3(a.x + b.x, a.y + b.y, a.z + b.z);
}
__host__ __device__ float3 operator*(float k, const float3 &a)
{
    return {k * a.x, k * a.y, k * a.z};
}

__global__ void wide(float *data, float3 shift, uchar4 *pixels)
{
    __shared__ float4 s[8];
    int t = threadIdx.x;
    s[t] = __ldg(reinterpret_cast<const float4 *>(data) + t);
    __syncthreads();
    float4 v = s[7 - t];
    float3 moved = 2.0f * make_float3(v.x, v.y, v.z) + shift;
    ((float2 *)data)[16 + t] = make_float2(moved.x + moved.y, moved.z - ((float *)&v)[3]);
    int2 pair = {t * 40, -t};
    pixels[t] = make_uchar4(pair.x, pair.y, pair.x + 200, 255);
}

// Copying a structure whole also copies its padding, which was never written.
__global__ void fill_padded(Particle *out)
{
    Particle p;
    p.kind = 'a' + threadIdx.x;
    p.position = make_float4(1, 2, 3, threadIdx.x);
    p.cell = make_short2(-1, 300 * threadIdx.x);
    p.speed = make_double2(0.5, -0.25 * threadIdx.x);
    out[threadIdx.x] = p;
}

__global__ void read_back(const Particle *in)
{
    Particle p = in[2];
    printf("particle %c %g %d %g\n", p.kind, p.position.w, p.cell.y, p.speed.y);
}

int main()
{
    LAYOUT(char2);
    LAYOUT(char3);
    LAYOUT(uchar4);
    LAYOUT(short2);
    LAYOUT(short3);
    LAYOUT(ushort4);
    LAYOUT(int1);
    LAYOUT(int2);
    LAYOUT(int3);
    LAYOUT(uint4);
    LAYOUT(longlong2);
    LAYOUT(ulonglong2);
    LAYOUT(float2);
    LAYOUT(float3);
    LAYOUT(float4);
    LAYOUT(double2);
    LAYOUT(double3);
    LAYOUT(dim3);
    LAYOUT(Particle);
    dim3 line(7), from_vector = make_uint3(2, 3, 4);
    printf("dim3 %u %u %u, %u; speed at %d\n", line.x, line.y, line.z, from_vector.z, (int)offsetof(Particle, speed));
    float host[48] = {};
    uchar4 colours[8] = {};
    for (int i = 0; i < 32; i++)
        host[i] = i * 0.5f;
    float *data = upload(host, 48);
    uchar4 *pixels = upload(colours, 8);
    wide<<<1, 8>>>(data, make_float3(1, 2, 3), pixels);
    cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost);
    cudaMemcpy(colours, pixels, sizeof colours, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 8; i++)
        printf("%g %g | %d %d %d %d\n", host[32 + 2 * i], host[33 + 2 * i], colours[i].x, colours[i].y, colours[i].z,
               colours[i].w);
    Particle *particles;
    cudaMalloc(&particles, 3 * sizeof(Particle));
    fill_padded<<<1, 3>>>(particles);
    read_back<<<1, 1>>>(particles);
    return cudaDeviceSynchronize();
}

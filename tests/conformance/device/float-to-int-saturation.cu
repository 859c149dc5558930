// Out-of-range and NaN conversions to integers give the GPU's results, which are not those of an x86 cast.
#include <cuda_runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

template <typename T> T *upload(const T *host, int n)
{
    T *device;
    cudaMalloc((void **)&device, n * sizeof(T));
    cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

struct Row {
    int cast, assigned, argument, returned, compound, rounded;
    unsigned u;
    long long ll;
    unsigned long long ull;
};

__device__ int pass(int v)
{
    return v;
}
template <typename Real> __device__ int give_back(Real v)
{
    return v;
}
__device__ int nearest(float v)
{
    return __float2int_rn(v);
}
__device__ int nearest(double v)
{
    return __double2int_rn(v);
}

template <typename Real> __global__ void convert(const Real *in, Row *out)
{
    Real x = in[threadIdx.x];
    Row r;
    r.cast = (int)x;
    r.assigned = x;
    r.argument = pass(x);
    r.returned = give_back(x);
    r.compound = 1;
    r.compound *= x;
    r.rounded = nearest(x);
    r.u = static_cast<unsigned>(x);
    r.ll = (long long)x;
    r.ull = (unsigned long long)x;
    out[threadIdx.x] = r;
}

template <typename Real> void run(const char *type)
{
    const int n = 12;
    const Real values[n] = {-0.75, -1.5,  2147483520.0, 2147483648.0, -2147483904.0, 4294967296.0,
                            1e19,  -1e19, 1e30,         INFINITY,     -INFINITY,     NAN};
    Row rows[n], *out;
    cudaMalloc(&out, sizeof rows);
    convert<<<1, n>>>(upload(values, n), out);
    cudaMemcpy(rows, out, sizeof rows, cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) {
        Row r = rows[i];
        printf("%s %g: int %d %d %d %d %d nearest %d unsigned %u long %lld unsigned long %llu\n", type, values[i],
               r.cast, r.assigned, r.argument, r.returned, r.compound, r.rounded, r.u, r.ll, r.ull);
    }
}

int main()
{
    run<float>("float");
    run<double>("double");
    return 0;
}

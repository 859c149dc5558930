// On the host, std::complex has the bits of libstdc++. In a kernel it comes close to them.
#include <complex>
#include <cstdio>

#ifndef __CUDACC__
#define __host__
#define __device__
#endif

constexpr int count = 25;

template <class T> __host__ __device__ void evaluate(std::complex<T> z, std::complex<T> *out)
{
    std::complex<T> w(1.3, -0.7);
    std::complex<T> all[count] = {
        z / w,          T(1) / z,     z * w,     exp(z),    log(z),     sqrt(z),  sin(z),          cos(z),   tan(z),
        sinh(z),        cosh(z),      tanh(z),   asin(z),   acos(z),    atan(z),  asinh(z),        acosh(z), atanh(z),
        pow(z, T(2.5)), pow(T(2), z), pow(z, w), pow(z, 3), pow(z, -2), log10(z), tanh(z + T(800))};
    for (int i = 0; i < count; i++)
        out[i] = all[i];
}

#ifdef __CUDACC__
template <class T> __global__ void kernel(std::complex<T> z, std::complex<T> *out)
{
    evaluate(z, out);
}
#endif

template <class T> void show(std::complex<T> z)
{
    std::complex<T> host[count], *device = host;
    evaluate(z, host);
#ifdef __CUDACC__
    cudaMallocManaged(&device, sizeof host);
    kernel<<<1, 1>>>(z, device);
    cudaDeviceSynchronize();
#endif
    // The last bits of glibc's float functions vary with its version.
    const char *format = sizeof(T) == sizeof(float) ? "%.4g,%.4g%s " : "%a,%a%s ";
    for (int i = 0; i < count; i++)
        printf(format, host[i].real(), host[i].imag(), abs(host[i] - device[i]) < 1e-5 * abs(host[i]) ? "" : "!");
    printf("\n");
}

int main()
{
    using namespace std::complex_literals;
    show(0.3 + 1.7i), show(-2.1 - 0.4i), show(std::complex<float>(0.8, 0.6));
    std::complex<int> whole = std::complex<int>(7, 9) / std::complex<int>(2, 1);
    printf("%d %d %g %g %g ", whole.real(), whole.imag(), (1.0 / 0.0i).real(), std::norm(3), std::arg(-1.0));
    printf("%zu %a\n", sizeof pow(std::complex<float>(), 2.0), std::hypot(1.7, 2.9, 1e-3));
}

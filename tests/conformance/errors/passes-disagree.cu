// A kernel's arguments must be laid out alike in both passes, and both must have the kernel.
struct Settings {
#ifdef __CUDA_ARCH__
    long hidden;
#endif
    int size;
};
__global__ void configure(Settings) {}
template <int N> __global__ void instance() {}

int main()
{
    configure<<<1, 1>>>(Settings());
#ifndef __CUDA_ARCH__
    instance<1><<<1, 1>>>();
#endif
}

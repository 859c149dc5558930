// The 2D ReadData and WriteData convert each element as static_cast does, once on the way in and once on the way out.
#include "arrays.h"
#include <cuda_fp16.h>
#include <simt/io.h>
#include <stdint.h>

template <typename In, typename Reg, typename Out> __global__ void convert(const In *in, Out *out)
{
    Reg reg[2];
    kps::Init<Reg, 2>(reg, static_cast<Reg>(0.0f));
    kps::ReadData<In, Reg, 2, 1, 1, true>(reg, in, 5, 1, blockDim.x, 1);
    kps::WriteData<Reg, Out, 2, 1, 1, true>(out, reg, 5, 1, blockDim.x, 1);
}

template <typename In, typename Reg, typename Out> static void run(const char *label, const In *values)
{
    In *in = upload(std::vector<In>(values, values + 5));
    Out *out = device_array<Out>(5, 0, 0);
    convert<In, Reg, Out><<<1, 3>>>(in, out);
    show(label, out, 5, 5, 12);
    cudaFree(in);
    cudaFree(out);
}

int main()
{
    const float reals[] = {1.9f, -1.9f, 0.0f, 0.1f, 2049.0f};
    const double precise[] = {0.1, 16777217.0, -1.0 / 3, 1e-50, 2.5};
    const int32_t ints[] = {255, 256, -1, 16777217, -129};
    const uint8_t bytes[] = {0, 1, 127, 128, 255};
    run<float, int, float>("float, int, float", reals);
    run<float, bool, int>("float, bool, int", reals);
    run<float, __half, float>("float, half, float", reals);
    run<float, double, int16_t>("float, double, int16", reals);
    run<double, float, double>("double, float, double", precise);
    run<double, double, float>("double, double, float", precise);
    run<int32_t, uint8_t, int32_t>("int32, uint8, int32", ints);
    run<int32_t, float, int64_t>("int32, float, int64", ints);
    run<int32_t, uint32_t, int64_t>("int32, uint32, int64", ints);
    run<uint8_t, int8_t, float>("uint8, int8, float", bytes);
    return 0;
}

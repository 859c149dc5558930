// Every bundled functor, and the initial() value of the binary ones.
#include "arrays.h"
#include <simt/compute.h>
#include <stdio.h>

template <typename T> struct Four {
    T v[4];
};

template <typename In, typename Out, typename F> __global__ void unary(Four<In> a, F f, double *out)
{
    Out reg[4];
    kps::ElementwiseUnary<In, Out, 4, 1, 1, F>(reg, a.v, f);
    kps::WriteData<Out, double, 4, 1, 1>(out, reg, 4, 1, 1, 1);
}

template <typename T, typename F> __global__ void binary(Four<T> a, Four<T> b, F f, double *out)
{
    T reg[4];
    kps::ElementwiseBinary<T, T, 4, 1, 1, F>(reg, a.v, b.v, f);
    kps::WriteData<T, double, 4, 1, 1>(out, reg, 4, 1, 1, 1);
}

static double *out;

template <typename Out, typename In, typename F>
static void run_unary(const char *label, Four<In> a, F f, int digits = 9)
{
    unary<In, Out, F><<<1, 1>>>(a, f, out);
    show(label, out, 4, 4, digits);
}

template <typename T, typename F> static void run_binary(const char *label, Four<T> a, Four<T> b, F f)
{
    binary<T, F><<<1, 1>>>(a, b, f, out);
    printf("initial %.10g, ", (double)f.initial());
    show(label, out, 4, 4, 9);
}

int main()
{
    cudaMalloc((void **)&out, 4 * sizeof(double));
    const Four<float> x = {{5.0f, -7.5f, 0.25f, 2.75f}}, y = {{2.0f, 2.0f, -0.125f, 2.75f}};
    const Four<int> m = {{7, -7, 0, 50000}}, n = {{2, 2, -3, -9}};
    const Four<bool> p = {{false, false, true, true}}, q = {{false, true, false, true}};
    run_unary<float>("exp", x, kps::ExpFunctor<float>(), 4);
    run_unary<float>("identity to int", x, kps::IdentityFunctor<float, int>(4));
    run_unary<float>("divide by 3, as a reciprocal", x, kps::DivideFunctor<float>(3));
    run_unary<float>("divide by default", x, kps::DivideFunctor<float>());
    run_unary<float>("inverse", x, kps::InverseFunctor<float>());
    run_unary<float>("square as int", x, kps::SquareFunctor<float, int>());
    run_unary<long long>("square as long long", m, kps::SquareFunctor<int, long long>(), 12);
    run_binary("min float", x, y, kps::MinFunctor<float>());
    run_binary("max float", x, y, kps::MaxFunctor<float>());
    run_binary("min int", m, n, kps::MinFunctor<int>());
    run_binary("max int", m, n, kps::MaxFunctor<int>());
    run_binary("add", x, y, kps::AddFunctor<float>());
    run_binary("sub", x, y, kps::SubFunctor<float>());
    run_binary("mul", m, n, kps::MulFunctor<int>());
    run_binary("div float", x, y, kps::DivFunctor<float>());
    run_binary("div int", m, n, kps::DivFunctor<int>());
    run_binary("floordiv truncates", x, y, kps::FloorDivFunctor<float>());
    run_binary("or", p, q, kps::LogicalOrFunctor<bool>());
    run_binary("and", p, q, kps::LogicalAndFunctor<bool>());
    run_binary("and int", m, n, kps::LogicalAndFunctor<int>());
    return 0;
}

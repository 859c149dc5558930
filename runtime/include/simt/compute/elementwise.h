// The primitives that work on one thread's NX * NY slots. `out` may be one of the inputs.
#pragma once

namespace phi::kps
{

template <typename InT, typename OutT, int NX, int NY, class OpFunc>
__device__ void ElementwiseConstant(OutT *out, OpFunc compute)
{
#pragma unroll
    for (int i = 0; i < NX * NY; i++)
        out[i] = static_cast<OutT>(compute());
}

template <typename InT, typename OutT, int NX, int NY, class OpFunc>
__device__ void ElementwiseUnary(OutT *out, const InT *in, OpFunc compute)
{
#pragma unroll
    for (int i = 0; i < NX * NY; i++)
        out[i] = static_cast<OutT>(compute(in[i]));
}

template <typename InT, typename OutT, int NX, int NY, class OpFunc>
__device__ void ElementwiseBinary(OutT *out, const InT *in1, const InT *in2, OpFunc compute, int read_lens = NX)
{
#pragma unroll
    for (int i = 0; i < NX * NY; i++)
        out[i] = static_cast<OutT>(compute(in1[i], in2[i]));
}

template <typename InT, typename OutT, int NX, int NY, class OpFunc>
__device__ void ElementwiseTernary(OutT *out, const InT *in1, const InT *in2, const InT *in3, OpFunc compute)
{
#pragma unroll
    for (int i = 0; i < NX * NY; i++)
        out[i] = static_cast<OutT>(compute(in1[i], in2[i], in3[i]));
}

// `compute` gets a pointer to Arity operands.
template <typename InT, typename OutT, int NX, int NY, int Arity, class OpFunc>
__device__ void ElementwiseAny(OutT *out, const InT (*ins)[NX * NY], OpFunc compute)
{
#pragma unroll
    for (int i = 0; i < NX * NY; i++) {
        InT operands[Arity];
#pragma unroll
        for (int j = 0; j < Arity; j++)
            operands[j] = ins[j][i];
        out[i] = static_cast<OutT>(compute(operands));
    }
}

// The one row `in1` meets each row of `in2`.
template <typename InT, typename OutT, int NX, int NY, class OpFunc>
__device__ void CycleBinary(OutT *out, const InT *in1, const InT *in2, OpFunc compute)
{
#pragma unroll
    for (int x = 0; x < NX; x++) {
        const InT shared = in1[x];
#pragma unroll
        for (int y = 0; y < NY; y++)
            out[y * NX + x] = static_cast<OutT>(compute(shared, in2[y * NX + x]));
    }
}

// The same with BlockSize.

template <typename InT, typename OutT, int NX, int NY, int BlockSize, class OpFunc>
__device__ void ElementwiseConstant(OutT *out, OpFunc compute)
{
    kps::ElementwiseConstant<InT, OutT, NX, NY, OpFunc>(out, compute);
}

template <typename InT, typename OutT, int NX, int NY, int BlockSize, class OpFunc>
__device__ void ElementwiseUnary(OutT *out, const InT *in, OpFunc compute)
{
    kps::ElementwiseUnary<InT, OutT, NX, NY, OpFunc>(out, in, compute);
}

template <typename InT, typename OutT, int NX, int NY, int BlockSize, class OpFunc>
__device__ void ElementwiseBinary(OutT *out, const InT *in1, const InT *in2, OpFunc compute, int read_lens = NX)
{
    kps::ElementwiseBinary<InT, OutT, NX, NY, OpFunc>(out, in1, in2, compute);
}

template <typename InT, typename OutT, int NX, int NY, int BlockSize, class OpFunc>
__device__ void ElementwiseTernary(OutT *out, const InT *in1, const InT *in2, const InT *in3, OpFunc compute)
{
    kps::ElementwiseTernary<InT, OutT, NX, NY, OpFunc>(out, in1, in2, in3, compute);
}

template <typename InT, typename OutT, int NX, int NY, int BlockSize, int Arity, class OpFunc>
__device__ void ElementwiseAny(OutT *out, const InT (*ins)[NX * NY], OpFunc compute)
{
    kps::ElementwiseAny<InT, OutT, NX, NY, Arity, OpFunc>(out, ins, compute);
}

template <typename InT, typename OutT, int NX, int NY, int BlockSize, class OpFunc>
__device__ void CycleBinary(OutT *out, const InT *in1, const InT *in2, OpFunc compute)
{
    kps::CycleBinary<InT, OutT, NX, NY, OpFunc>(out, in1, in2, compute);
}

} // namespace phi::kps

/* The forms of gemm in cuBLAS. */
#include "runtime/blas/routine.h"

static cudaDataType scalar_type(int compute)
{
    switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC: return CUDA_R_16F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC: return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC: return CUDA_R_32I;
    default: return compute < CUBLAS_COMPUTE_16F ? (cudaDataType)compute : CUDA_R_32F;
    }
}

/* Of the parameters that all the Ex forms share. */
#define DESCRIBE(routine) \
    SimtOperand result = simt_blas_matrix(c, c_type, CUBLAS_OP_N, m, n, ldc); \
    SimtBlasRoutine routine = {SIMT_BLAS_PRODUCT, \
                               simt_blas_matrix(a, a_type, transa, m, k, lda), \
                               simt_blas_matrix(b, b_type, transb, k, n, ldb), \
                               result, \
                               result, \
                               .alpha = {.address = alpha}, \
                               {.address = beta}, \
                               scalar_type(compute), \
                               .further_problems = count - 1}; \
    (void)algorithm

cublasStatus_t cublasGemmStridedBatchedEx(__SIMT_BLAS_SHAPE, const void *alpha, const void *a, cudaDataType a_type,
                                          int lda, long long stride_a, const void *b, cudaDataType b_type, int ldb,
                                          long long stride_b, const void *beta, void *c, cudaDataType c_type, int ldc,
                                          long long stride_c, int count, int compute, cublasGemmAlgo_t algorithm)
{
    DESCRIBE(routine);
    routine.a.stride = stride_a;
    routine.b.stride = stride_b;
    routine.c.stride = routine.result.stride = stride_c;
    return simt_blas_submit(handle, routine);
}

cublasStatus_t cublasGemmBatchedEx(__SIMT_BLAS_SHAPE, const void *alpha, const void *const a[], cudaDataType a_type,
                                   int lda, const void *const b[], cudaDataType b_type, int ldb, const void *beta,
                                   void *const c[], cudaDataType c_type, int ldc, int count, int compute,
                                   cublasGemmAlgo_t algorithm)
{
    DESCRIBE(routine);
    routine.has_address_lists = true;
    return simt_blas_submit(handle, routine);
}

#define SHAPE handle, transa, transb, m, n, k

cublasStatus_t cublasGemmEx(__SIMT_BLAS_SHAPE, const void *alpha, const void *a, cudaDataType a_type, int lda,
                            const void *b, cudaDataType b_type, int ldb, const void *beta, void *c, cudaDataType c_type,
                            int ldc, int compute, cublasGemmAlgo_t algorithm)
{
    return cublasGemmStridedBatchedEx(SHAPE, alpha, a, a_type, lda, 0, b, b_type, ldb, 0, beta, c, c_type, ldc, 0, 1,
                                      compute, algorithm);
}

cublasStatus_t cublasSgemmEx(__SIMT_BLAS_SHAPE, const float *alpha, const void *a, cudaDataType a_type, int lda,
                             const void *b, cudaDataType b_type, int ldb, const float *beta, void *c,
                             cudaDataType c_type, int ldc)
{
    return cublasGemmEx(SHAPE, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc, CUDA_R_32F,
                        CUBLAS_GEMM_DEFAULT);
}

#define PRODUCTS(S, T, type) \
    cublasStatus_t cublas##S##gemm(__SIMT_BLAS_SHAPE, const T *alpha, const T *a, int lda, const T *b, int ldb, \
                                   const T *beta, T *c, int ldc) \
    { \
        return cublas##S##gemmStridedBatched(SHAPE, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0, 1); \
    } \
    cublasStatus_t cublas##S##gemmBatched(__SIMT_BLAS_SHAPE, const T *alpha, const T *const a[], int lda, \
                                          const T *const b[], int ldb, const T *beta, T *const c[], int ldc, \
                                          int count) \
    { \
        return cublasGemmBatchedEx(SHAPE, alpha, (const void *const *)a, type, lda, (const void *const *)b, type, ldb, \
                                   beta, (void *const *)c, type, ldc, count, type, CUBLAS_GEMM_DEFAULT); \
    } \
    cublasStatus_t cublas##S##gemmStridedBatched(__SIMT_BLAS_SHAPE, const T *alpha, const T *a, int lda, \
                                                 long long stride_a, const T *b, int ldb, long long stride_b, \
                                                 const T *beta, T *c, int ldc, long long stride_c, int count) \
    { \
        return cublasGemmStridedBatchedEx(SHAPE, alpha, a, type, lda, stride_a, b, type, ldb, stride_b, beta, c, type, \
                                          ldc, stride_c, count, type, CUBLAS_GEMM_DEFAULT); \
    }

PRODUCTS(S, float, CUDA_R_32F)
PRODUCTS(D, double, CUDA_R_64F)
PRODUCTS(H, void, CUDA_R_16F)

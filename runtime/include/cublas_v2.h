/* The real-valued routines of cuBLAS that kernels are usually compared with, for C and C++. */
#ifndef CUBLAS_API_H_
#define CUBLAS_API_H_
#define CUBLAS_V2_H_

#include "cuda_runtime.h"
#include "library_types.h"

#if defined __cplusplus && (defined __SIMTCC__ || __cplusplus >= 201703L)
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#define __SIMT_HALF __half
#else
#define __SIMT_HALF void
#endif

#define CUBLAS_VERSION 130000

/* NVIDIA's names are macros for these, which is what editors complete. */
#define cublasCreate_v2 cublasCreate
#define cublasDestroy_v2 cublasDestroy
#define cublasSetStream_v2 cublasSetStream
#define cublasSaxpy_v2 cublasSaxpy
#define cublasDaxpy_v2 cublasDaxpy
#define cublasSdot_v2 cublasSdot
#define cublasDdot_v2 cublasDdot
#define cublasSscal_v2 cublasSscal
#define cublasDscal_v2 cublasDscal
#define cublasSgemv_v2 cublasSgemv
#define cublasDgemv_v2 cublasDgemv
#define cublasSgemm_v2 cublasSgemm
#define cublasDgemm_v2 cublasDgemm

typedef enum {
    CUBLAS_STATUS_SUCCESS = 0,
    CUBLAS_STATUS_NOT_INITIALIZED = 1,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH = 8,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR,
    CUBLAS_STATUS_NOT_SUPPORTED,
    CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;

typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;

/* Modes and algorithms are accepted, and products are always summed in at least single precision. */
typedef enum {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
    CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_DEFAULT = -1,
    CUBLAS_GEMM_ALGO0,
    CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    CUBLAS_GEMM_ALGO0_TENSOR_OP
} cublasGemmAlgo_t;

typedef enum {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC,
    CUBLAS_COMPUTE_64F,
    CUBLAS_COMPUTE_64F_PEDANTIC,
    CUBLAS_COMPUTE_32I,
    CUBLAS_COMPUTE_32I_PEDANTIC,
    CUBLAS_COMPUTE_32F_FAST_16F,
    CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

typedef struct cublasContext *cublasHandle_t;

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t *mode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t size);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetVector(int n, int size, const void *from, int from_step, void *to, int to_step);
cublasStatus_t cublasGetVector(int n, int size, const void *from, int from_step, void *to, int to_step);
cublasStatus_t cublasSetMatrix(int rows, int columns, int size, const void *from, int ld_from, void *to, int ld_to);
cublasStatus_t cublasGetMatrix(int rows, int columns, int size, const void *from, int ld_from, void *to, int ld_to);
cublasStatus_t cublasSetVectorAsync(int n, int size, const void *from, int from_step, void *to, int to_step,
                                    cudaStream_t stream);
cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int size, const void *from, int ld_from, void *to, int ld_to,
                                    cudaStream_t stream);
#define cublasGetVectorAsync cublasSetVectorAsync
#define cublasGetMatrixAsync cublasSetMatrixAsync

/* The routines, for the letter and the type of each precision. */
#define __SIMT_BLAS_VECTORS(S, s, T) \
    cublasStatus_t cublas##S##axpy(cublasHandle_t, int n, const T *alpha, const T *x, int incx, T *y, int incy); \
    cublasStatus_t cublas##S##scal(cublasHandle_t, int n, const T *alpha, T *x, int incx); \
    cublasStatus_t cublas##S##copy(cublasHandle_t, int n, const T *x, int incx, T *y, int incy); \
    cublasStatus_t cublas##S##dot(cublasHandle_t, int n, const T *x, int incx, const T *y, int incy, T *result); \
    cublasStatus_t cublas##S##nrm2(cublasHandle_t, int n, const T *x, int incx, T *result); \
    cublasStatus_t cublas##S##asum(cublasHandle_t, int n, const T *x, int incx, T *result); \
    cublasStatus_t cublasI##s##amax(cublasHandle_t, int n, const T *x, int incx, int *result); \
    cublasStatus_t cublasI##s##amin(cublasHandle_t, int n, const T *x, int incx, int *result); \
    cublasStatus_t cublas##S##gemv(cublasHandle_t, cublasOperation_t trans, int m, int n, const T *alpha, const T *a, \
                                   int lda, const T *x, int incx, const T *beta, T *y, int incy); \
    cublasStatus_t cublas##S##ger(cublasHandle_t, int m, int n, const T *alpha, const T *x, int incx, const T *y, \
                                  int incy, T *a, int lda); \
    cublasStatus_t cublas##S##geam(cublasHandle_t, cublasOperation_t transa, cublasOperation_t transb, int m, int n, \
                                   const T *alpha, const T *a, int lda, const T *beta, const T *b, int ldb, T *c, \
                                   int ldc)

#define __SIMT_BLAS_SHAPE cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k
#define __SIMT_BLAS_PRODUCTS(S, T) \
    cublasStatus_t cublas##S##gemm(__SIMT_BLAS_SHAPE, const T *alpha, const T *a, int lda, const T *b, int ldb, \
                                   const T *beta, T *c, int ldc); \
    cublasStatus_t cublas##S##gemmBatched(__SIMT_BLAS_SHAPE, const T *alpha, const T *const a[], int lda, \
                                          const T *const b[], int ldb, const T *beta, T *const c[], int ldc, \
                                          int count); \
    cublasStatus_t cublas##S##gemmStridedBatched(__SIMT_BLAS_SHAPE, const T *alpha, const T *a, int lda, \
                                                 long long stride_a, const T *b, int ldb, long long stride_b, \
                                                 const T *beta, T *c, int ldc, long long stride_c, int count)

__SIMT_BLAS_VECTORS(S, s, float);
__SIMT_BLAS_VECTORS(D, d, double);
__SIMT_BLAS_PRODUCTS(S, float);
__SIMT_BLAS_PRODUCTS(D, double);
__SIMT_BLAS_PRODUCTS(H, __SIMT_HALF);

cublasStatus_t cublasSgemmEx(__SIMT_BLAS_SHAPE, const float *alpha, const void *a, cudaDataType a_type, int lda,
                             const void *b, cudaDataType b_type, int ldb, const float *beta, void *c,
                             cudaDataType c_type, int ldc);
/* `compute` is a cublasComputeType_t or, as before CUDA 11, a cudaDataType. */
cublasStatus_t cublasGemmEx(__SIMT_BLAS_SHAPE, const void *alpha, const void *a, cudaDataType a_type, int lda,
                            const void *b, cudaDataType b_type, int ldb, const void *beta, void *c, cudaDataType c_type,
                            int ldc, int compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmBatchedEx(__SIMT_BLAS_SHAPE, const void *alpha, const void *const a[], cudaDataType a_type,
                                   int lda, const void *const b[], cudaDataType b_type, int ldb, const void *beta,
                                   void *const c[], cudaDataType c_type, int ldc, int count, int compute,
                                   cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmStridedBatchedEx(__SIMT_BLAS_SHAPE, const void *alpha, const void *a, cudaDataType a_type,
                                          int lda, long long stride_a, const void *b, cudaDataType b_type, int ldb,
                                          long long stride_b, const void *beta, void *c, cudaDataType c_type, int ldc,
                                          long long stride_c, int count, int compute, cublasGemmAlgo_t algorithm);

#ifdef __cplusplus
}
#endif

#endif

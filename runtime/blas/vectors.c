/* The routines of cuBLAS on vectors, and the sum of two matrices. */
#include "runtime/blas/routine.h"

/* With a negative step, a vector is walked from its end. */
static SimtOperand vector(const void *address, cudaDataType type, long n, long step)
{
    long before = step < 0 && n > 0 ? (1 - n) * step * (long)simt_element_size(type) : 0;
    return (SimtOperand){.matrix = {(char *)address + before, type, n > 0 ? n : 0, 1, step, 0}};
}

static cublasStatus_t sum(cublasHandle_t handle, SimtScalar alpha, SimtOperand a, SimtScalar beta, SimtOperand c,
                          SimtOperand result)
{
    SimtBlasRoutine routine = {SIMT_BLAS_SUM, a, .c = c, result, .alpha = alpha, beta, a.matrix.type};
    return simt_blas_submit(handle, routine);
}

static cublasStatus_t reduce(cublasHandle_t handle, SimtBlasKind kind, SimtOperand x, SimtOperand y, void *result)
{
    bool is_index = kind == SIMT_BLAS_GREATEST || kind == SIMT_BLAS_LEAST;
    if (kind != SIMT_BLAS_DOT && x.matrix.row_step <= 0)
        x.matrix.rows = 0;
    SimtBlasRoutine routine = {kind, x, y, .result = vector(result, is_index ? CUDA_R_32I : x.matrix.type, 1, 1)};
    return simt_blas_submit(handle, routine);
}

static cublasStatus_t gemv(cublasHandle_t handle, cudaDataType type, cublasOperation_t trans, int m, int n,
                           const void *alpha, const void *a, int lda, const void *x, int incx, const void *beta,
                           void *y, int incy)
{
    int rows = trans == CUBLAS_OP_N ? m : n, columns = trans == CUBLAS_OP_N ? n : m;
    SimtOperand result = vector(y, type, columns ? rows : 0, incy);
    result.is_invalid = !incx || !incy;
    SimtBlasRoutine routine = {SIMT_BLAS_PRODUCT,
                               simt_blas_matrix(a, type, trans, rows, columns, lda),
                               vector(x, type, columns, incx),
                               result,
                               result,
                               .alpha = {.address = alpha},
                               {.address = beta},
                               type};
    return simt_blas_submit(handle, routine);
}

static cublasStatus_t ger(cublasHandle_t handle, const void *alpha, SimtOperand x, SimtOperand y, SimtOperand a)
{
    a.is_invalid |= !x.matrix.row_step || !y.matrix.row_step;
    y.matrix = simt_matrix_transposed(y.matrix);
    SimtBlasRoutine routine = {SIMT_BLAS_PRODUCT, x, y, a, a, .alpha = {.address = alpha}, {.value = 1}, a.matrix.type};
    return simt_blas_submit(handle, routine);
}

static const SimtScalar zero, one = {.value = 1};
static const SimtOperand nothing;

#define AT(pointer) ((SimtScalar){.address = (pointer)})
#define TYPE_OF(pointer) _Generic(*(pointer), float : CUDA_R_32F, double : CUDA_R_64F)
#define VECTOR(x, n) vector(x, TYPE_OF(x), n, inc##x)
#define MATRIX(a, operation) simt_blas_matrix(a, TYPE_OF(a), operation, m, n, ld##a)

#define REDUCTION(name, kind, T, Result) \
    cublasStatus_t name(cublasHandle_t handle, int n, const T *x, int incx, Result *result) \
    { \
        return reduce(handle, kind, VECTOR(x, n), nothing, result); \
    }

#define ROUTINES(S, s, T) \
    cublasStatus_t cublas##S##axpy(cublasHandle_t handle, int n, const T *alpha, const T *x, int incx, T *y, int incy) \
    { \
        return sum(handle, AT(alpha), VECTOR(x, n), one, VECTOR(y, n), VECTOR(y, n)); \
    } \
    cublasStatus_t cublas##S##scal(cublasHandle_t handle, int n, const T *alpha, T *x, int incx) \
    { \
        return sum(handle, AT(alpha), VECTOR(x, n), zero, nothing, VECTOR(x, incx > 0 ? n : 0)); \
    } \
    cublasStatus_t cublas##S##copy(cublasHandle_t handle, int n, const T *x, int incx, T *y, int incy) \
    { \
        return sum(handle, one, VECTOR(x, n), zero, nothing, VECTOR(y, n)); \
    } \
    cublasStatus_t cublas##S##dot(cublasHandle_t handle, int n, const T *x, int incx, const T *y, int incy, T *result) \
    { \
        return reduce(handle, SIMT_BLAS_DOT, VECTOR(x, n), VECTOR(y, n), result); \
    } \
    cublasStatus_t cublas##S##gemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n, const T *alpha, \
                                   const T *a, int lda, const T *x, int incx, const T *beta, T *y, int incy) \
    { \
        return gemv(handle, TYPE_OF(a), trans, m, n, alpha, a, lda, x, incx, beta, y, incy); \
    } \
    cublasStatus_t cublas##S##ger(cublasHandle_t handle, int m, int n, const T *alpha, const T *x, int incx, \
                                  const T *y, int incy, T *a, int lda) \
    { \
        return ger(handle, alpha, VECTOR(x, m), VECTOR(y, n), MATRIX(a, CUBLAS_OP_N)); \
    } \
    cublasStatus_t cublas##S##geam(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, \
                                   int n, const T *alpha, const T *a, int lda, const T *beta, const T *b, int ldb, \
                                   T *c, int ldc) \
    { \
        return sum(handle, AT(alpha), MATRIX(a, transa), AT(beta), MATRIX(b, transb), MATRIX(c, CUBLAS_OP_N)); \
    } \
    REDUCTION(cublas##S##nrm2, SIMT_BLAS_NORM, T, T) \
    REDUCTION(cublas##S##asum, SIMT_BLAS_ABSOLUTE_SUM, T, T) \
    REDUCTION(cublasI##s##amax, SIMT_BLAS_GREATEST, T, int) \
    REDUCTION(cublasI##s##amin, SIMT_BLAS_LEAST, T, int)

ROUTINES(S, s, float)
ROUTINES(D, d, double)

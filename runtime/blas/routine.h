/* Every routine of cuBLAS as one record, which can wait in a graph. */
#ifndef SIMTCC_RUNTIME_BLAS_ROUTINE_H
#define SIMTCC_RUNTIME_BLAS_ROUTINE_H

#include "runtime/blas/matrix.h"
#include "runtime/include/cublasLt.h"

struct cublasContext {
    cudaStream_t stream;
    cublasMath_t math;
    cublasPointerMode_t pointer_mode; /* where alpha and beta are */
};

typedef enum {
    SIMT_BLAS_PRODUCT, /* result = epilogue(alpha a b + beta c) */
    SIMT_BLAS_SUM,     /* result = alpha a + beta c */
    /* Of the vector `a`, into one element. */
    SIMT_BLAS_DOT, /* with `b` */
    SIMT_BLAS_NORM,
    SIMT_BLAS_ABSOLUTE_SUM,
    SIMT_BLAS_GREATEST,
    SIMT_BLAS_LEAST,
} SimtBlasKind;

/* One matrix for each problem of a batch: `stride` elements apart, or else `first` is the address of their addresses.
 */
typedef struct {
    SimtMatrix matrix;
    long stride;
    bool is_invalid;
} SimtOperand;

typedef struct {
    const void *address; /* or NULL, for `value` */
    double value;
} SimtScalar;

typedef struct {
    SimtBlasKind kind;
    SimtOperand a, b, c, result, bias; /* those that it does not use are empty */
    SimtScalar alpha, beta;
    cudaDataType scalar_type;
    cublasLtEpilogue_t epilogue;
    int further_problems; /* after the first; -1 for an empty batch */
    bool has_address_lists;
} SimtBlasRoutine;

/* A column-major matrix that is `rows` by `columns` after `operation`. */
SimtOperand simt_blas_matrix(const void *address, cudaDataType type, cublasOperation_t operation, long rows,
                             long columns, long leading);

/* Checks the routine, and gives it to the handle's stream. */
cublasStatus_t simt_blas_submit(const struct cublasContext *handle, SimtBlasRoutine routine);

#endif

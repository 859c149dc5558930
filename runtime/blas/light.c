/* cuBLASLt: a product that is described piece by piece. */
#include "runtime/blas/routine.h"
#include "runtime/system.h"

#include <stdlib.h>
#include <string.h>

enum { TYPE_OF_RESULT = -1 };

struct cublasLtMatmulDesc_st {
    cudaDataType scale_type;
    cublasOperation_t transa, transb;
    cublasLtEpilogue_t epilogue;
    const void *bias;
    int bias_type;
};

struct cublasLtMatrixLayout_st {
    cudaDataType type;
    long rows, columns, leading;
    cublasLtOrder_t order;
    int count;
    long stride;
};

static cublasStatus_t destroy(void *object)
{
    free(object);
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t set(void *member, size_t member_size, const void *value, size_t size)
{
    if (size != member_size || !value)
        return CUBLAS_STATUS_INVALID_VALUE;
    memcpy(member, value, size);
    return CUBLAS_STATUS_SUCCESS;
}

#define SET(member) set(&(member), sizeof(member), value, size)

cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle)
{
    return cublasCreate(handle);
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle)
{
    return cublasDestroy(handle);
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *product, cublasComputeType_t compute,
                                        cudaDataType scale_type)
{
    (void)compute;
    *product = simt_allocate_zeroed(sizeof **product);
    **product = (struct cublasLtMatmulDesc_st){scale_type, .bias_type = TYPE_OF_RESULT};
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t product, cublasLtMatmulDescAttributes_t attribute,
                                              const void *value, size_t size)
{
    switch (attribute) {
    case CUBLASLT_MATMUL_DESC_SCALE_TYPE: return SET(product->scale_type);
    case CUBLASLT_MATMUL_DESC_TRANSA: return SET(product->transa);
    case CUBLASLT_MATMUL_DESC_TRANSB: return SET(product->transb);
    case CUBLASLT_MATMUL_DESC_EPILOGUE: return SET(product->epilogue);
    case CUBLASLT_MATMUL_DESC_BIAS_POINTER: return SET(product->bias);
    case CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE: return SET(product->bias_type);
    }
    return CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t product)
{
    return destroy(product);
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType type, uint64_t rows,
                                          uint64_t columns, int64_t leading)
{
    *layout = simt_allocate_zeroed(sizeof **layout);
    **layout = (struct cublasLtMatrixLayout_st){type, (long)rows, (long)columns, leading, .count = 1};
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t layout,
                                                cublasLtMatrixLayoutAttribute_t attribute, const void *value,
                                                size_t size)
{
    switch (attribute) {
    case CUBLASLT_MATRIX_LAYOUT_ORDER: return SET(layout->order);
    case CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT: return SET(layout->count);
    case CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET: return SET(layout->stride);
    }
    return CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t layout)
{
    return destroy(layout);
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *preference)
{
    *preference = simt_allocate_zeroed(1);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t preference,
                                                    cublasLtMatmulPreferenceAttributes_t attribute, const void *value,
                                                    size_t size)
{
    (void)attribute, (void)size;
    return preference && value ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t preference)
{
    return destroy(preference);
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                              cublasLtMatmulPreference_t preference, int room,
                                              cublasLtMatmulHeuristicResult_t results[], int *count)
{
    if (!handle || !product || !a || !b || !c || !d || !preference || room < 1)
        return CUBLAS_STATUS_INVALID_VALUE;
    results[0] = (cublasLtMatmulHeuristicResult_t){.wavesCount = 1};
    *count = 1;
    return CUBLAS_STATUS_SUCCESS;
}

static SimtOperand operand(const void *address, cublasLtMatrixLayout_t layout, cublasOperation_t operation)
{
    cublasOperation_t order = layout->order == CUBLASLT_ORDER_ROW ? CUBLAS_OP_T : CUBLAS_OP_N;
    SimtOperand result = simt_blas_matrix(address, layout->type, order, layout->rows, layout->columns, layout->leading);
    if (operation != CUBLAS_OP_N)
        result.matrix = simt_matrix_transposed(result.matrix);
    result.stride = layout->stride;
    return result;
}

static bool shapes_agree(const SimtBlasRoutine *routine)
{
    const SimtMatrix *a = &routine->a.matrix, *b = &routine->b.matrix, *c = &routine->c.matrix,
                     *d = &routine->result.matrix;
    return a->columns == b->rows && a->rows == d->rows && b->columns == d->columns && c->rows == d->rows &&
           c->columns == d->columns;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t product, const void *alpha, const void *a,
                              cublasLtMatrixLayout_t a_layout, const void *b, cublasLtMatrixLayout_t b_layout,
                              const void *beta, const void *c, cublasLtMatrixLayout_t c_layout, void *d,
                              cublasLtMatrixLayout_t d_layout, const cublasLtMatmulAlgo_t *algorithm, void *workspace,
                              size_t workspace_size, cudaStream_t stream)
{
    (void)algorithm, (void)workspace, (void)workspace_size;
    if (!handle)
        return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!product || !a_layout || !b_layout || !c_layout || !d_layout)
        return CUBLAS_STATUS_INVALID_VALUE;
    SimtBlasRoutine routine = {SIMT_BLAS_PRODUCT,
                               operand(a, a_layout, product->transa),
                               operand(b, b_layout, product->transb),
                               operand(c, c_layout, CUBLAS_OP_N),
                               operand(d, d_layout, CUBLAS_OP_N),
                               .alpha = {.address = alpha},
                               {.address = beta},
                               product->scale_type,
                               product->epilogue,
                               d_layout->count - 1};
    if (product->epilogue & CUBLASLT_EPILOGUE_BIAS) {
        cudaDataType type = product->bias_type == TYPE_OF_RESULT ? d_layout->type : (cudaDataType)product->bias_type;
        routine.bias = simt_blas_matrix(product->bias, type, CUBLAS_OP_N, d_layout->rows, 1, d_layout->rows);
    }
    return shapes_agree(&routine) ? simt_blas_submit(&(struct cublasContext){.stream = stream}, routine)
                                  : CUBLAS_STATUS_INVALID_VALUE;
}

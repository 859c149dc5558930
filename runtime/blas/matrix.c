#include "runtime/blas/matrix.h"

#include "runtime/api/api.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

typedef union {
    uint32_t bits;
    float value;
} Float;

size_t simt_element_size(cudaDataType type)
{
    switch (type) {
    case CUDA_R_8I: return 1;
    case CUDA_R_16F:
    case CUDA_R_16BF: return 2;
    case CUDA_R_32F:
    case CUDA_R_32I: return 4;
    case CUDA_R_64F: return 8;
    }
    return 0;
}

double simt_matrix_get(const SimtMatrix *matrix, long row, long column)
{
    const void *first = matrix->first;
    long i = row * matrix->row_step + column * matrix->column_step;
    switch (matrix->type) {
    case CUDA_R_8I: return ((const int8_t *)first)[i];
    case CUDA_R_32I: return ((const int32_t *)first)[i];
    case CUDA_R_16F: return simt_half_to_float(((const uint16_t *)first)[i]);
    case CUDA_R_16BF: return (Float){(uint32_t)((const uint16_t *)first)[i] << 16}.value;
    case CUDA_R_32F: return ((const float *)first)[i];
    case CUDA_R_64F: break;
    }
    return ((const double *)first)[i];
}

static uint16_t to_bfloat16(float value)
{
    uint32_t bits = (Float){.value = value}.bits;
    return isnan(value) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

void simt_matrix_set(const SimtMatrix *matrix, long row, long column, double value)
{
    void *first = matrix->first;
    long i = row * matrix->row_step + column * matrix->column_step;
    switch (matrix->type) {
    case CUDA_R_8I: ((int8_t *)first)[i] = (int8_t)fmax(INT8_MIN, fmin(rint(value), INT8_MAX)); break;
    case CUDA_R_32I: ((int32_t *)first)[i] = (int32_t)(long)value; break;
    case CUDA_R_16F: ((uint16_t *)first)[i] = simt_float_to_half((float)value); break;
    case CUDA_R_16BF: ((uint16_t *)first)[i] = to_bfloat16((float)value); break;
    case CUDA_R_32F: ((float *)first)[i] = (float)value; break;
    case CUDA_R_64F: ((double *)first)[i] = value; break;
    }
}

static bool is_within_allocation(const SimtView *view)
{
    SimtAllocation found;
    if (!simt_memory_find(view->original, &found))
        return view->original != NULL;
    return view->bytes <= (size_t)(found.address + found.size - view->original);
}

bool simt_view_open(SimtView *view, SimtMatrix matrix)
{
    *view = (SimtView){.matrix = matrix};
    if (!matrix.rows || !matrix.columns)
        return true;
    size_t size = simt_element_size(matrix.type);
    size_t down = (matrix.rows - 1) * labs(matrix.row_step) * size;
    size_t across = (matrix.columns - 1) * labs(matrix.column_step) * size;
    size_t before = (matrix.row_step < 0 ? down : 0) + (matrix.column_step < 0 ? across : 0);
    view->original = matrix.first - before;
    view->bytes = down + across + size;
    if (!is_within_allocation(view)) {
        fprintf(stderr, "simtcc: error: a %ld x %ld operand of cuBLAS at %p does not fit in its allocation\n",
                matrix.rows, matrix.columns, (void *)matrix.first);
        simt_record_error(cudaErrorIllegalAddress);
        return false;
    }
    /* A GPU's memory is out of reach, and the checker learns of writes through copies. */
    if (simt_device() == &simt_cpu_device && !simt_observer->transferring)
        return true;
    view->copy = simt_require_memory(malloc(view->bytes));
    view->matrix.first = view->copy + before;
    return !cudaMemcpy(view->copy, view->original, view->bytes, cudaMemcpyDefault);
}

void simt_view_close(SimtView *view, bool was_written)
{
    if (view->copy && was_written)
        cudaMemcpy(view->original, view->copy, view->bytes, cudaMemcpyDefault);
    free(view->copy);
}

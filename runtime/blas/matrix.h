/* The operands of cuBLAS: matrices of any element type, in memory that the host may be unable to touch. */
#ifndef SIMTCC_RUNTIME_BLAS_MATRIX_H
#define SIMTCC_RUNTIME_BLAS_MATRIX_H

#include "runtime/include/library_types.h"

#include <stdbool.h>
#include <stddef.h>

/* Element (i, j) is i * row_step + j * column_step elements from `first`. A vector is one column. */
typedef struct {
    char *first;
    cudaDataType type;
    long rows, columns;
    long row_step, column_step;
} SimtMatrix;

/* 0 for a type that is not known. */
size_t simt_element_size(cudaDataType type);
double simt_matrix_get(const SimtMatrix *matrix, long row, long column);
void simt_matrix_set(const SimtMatrix *matrix, long row, long column, double value);

static inline SimtMatrix simt_matrix_transposed(SimtMatrix matrix)
{
    return (SimtMatrix){matrix.first, matrix.type, matrix.columns, matrix.rows, matrix.column_step, matrix.row_step};
}

/* A matrix while the host works on it: the original itself, or else a copy. */
typedef struct {
    SimtMatrix matrix;
    char *copy, *original;
    size_t bytes;
} SimtView;

/* A matrix that leaves its allocation is reported as a kernel's fault would be, and gives false. */
bool simt_view_open(SimtView *view, SimtMatrix matrix);
/* A view that is all zeros, or that failed to open, may be closed too. */
void simt_view_close(SimtView *view, bool was_written);

#endif

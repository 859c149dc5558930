/* Matrix products, by OpenBLAS. It is loaded for the first one, and its absence ends the program. */
#ifndef SIMTCC_RUNTIME_BLAS_PRODUCT_H
#define SIMTCC_RUNTIME_BLAS_PRODUCT_H

#include "runtime/blas/matrix.h"

/* `matrix` itself if OpenBLAS can take it as a column-major one of `type`, else a new one with no values yet. */
SimtMatrix simt_product_space(SimtMatrix matrix, cudaDataType type);
void simt_matrix_copy(const SimtMatrix *to, const SimtMatrix *from);

/* c = alpha a b + beta c, where `c` came from simt_product_space and has floats or doubles. */
void simt_product(double alpha, SimtMatrix a, SimtMatrix b, double beta, const SimtMatrix *c);

#endif

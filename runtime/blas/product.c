#include "runtime/blas/product.h"

#include "runtime/cpu/pool.h"
#include "runtime/system.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

enum { COLUMN_MAJOR = 102, PLAIN = 111, TRANSPOSED = 112 }; /* CBLAS's */

#define GEMM(T) void (*)(int, int, int, int, int, int, T, void *, int, void *, int, T, void *, int)
#define GEMV(T) void (*)(int, int, int, int, T, void *, int, void *, int, T, void *, int)
#define CALL(routine, ROUTINE, type, ...) \
    ((type) == CUDA_R_32F ? ((ROUTINE(float))find("cblas_s" #routine))(COLUMN_MAJOR, __VA_ARGS__) \
                          : ((ROUTINE(double))find("cblas_d" #routine))(COLUMN_MAJOR, __VA_ARGS__))

static void *library;

static void load(void)
{
    library = dlopen("libopenblas.so.0", RTLD_LAZY);
    void (*set_threads)(int) = library ? dlsym(library, "openblas_set_num_threads") : NULL;
    if (set_threads)
        set_threads((int)simt_pool_size());
}

static void *find(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function) { /* few programs look at a status */
        fputs("simtcc: error: cuBLAS needs OpenBLAS; on Debian, install the package libopenblas0\n", stderr);
        exit(EXIT_FAILURE);
    }
    return function;
}

static bool is_column_major(SimtMatrix matrix)
{
    return (matrix.row_step == 1 || matrix.rows == 1) && (matrix.column_step >= matrix.rows || matrix.columns == 1);
}

static int leading(const SimtMatrix *matrix)
{
    return (int)simt_max(matrix->columns == 1 ? matrix->rows : matrix->column_step, 1);
}

SimtMatrix simt_product_space(SimtMatrix matrix, cudaDataType type)
{
    if (matrix.type == type && is_column_major(matrix))
        return matrix;
    char *first = simt_allocate_zeroed(matrix.rows * matrix.columns * simt_element_size(type));
    return (SimtMatrix){first, type, matrix.rows, matrix.columns, 1, matrix.rows};
}

void simt_matrix_copy(const SimtMatrix *to, const SimtMatrix *from)
{
    if (to->first == from->first)
        return;
    for (long j = 0; j < to->columns; j++)
        for (long i = 0; i < to->rows; i++)
            simt_matrix_set(to, i, j, simt_matrix_get(from, i, j));
}

typedef struct {
    SimtMatrix stored;
    int form;
} Factor;

static Factor prepare(SimtMatrix matrix, cudaDataType type)
{
    bool is_transposed = matrix.row_step != 1 && matrix.column_step == 1;
    if (is_transposed)
        matrix = simt_matrix_transposed(matrix);
    Factor factor = {simt_product_space(matrix, type), is_transposed ? TRANSPOSED : PLAIN};
    simt_matrix_copy(&factor.stored, &matrix);
    return factor;
}

void simt_product(double alpha, SimtMatrix a, SimtMatrix b, double beta, const SimtMatrix *c)
{
    Factor left = prepare(a, c->type), right = prepare(b, c->type);
    const SimtMatrix *l = &left.stored, *r = &right.stored;
    if (c->columns == 1 && a.columns)
        CALL(gemv, GEMV, c->type, left.form, l->rows, l->columns, alpha, l->first, leading(l), r->first,
             right.form == PLAIN ? 1 : leading(r), beta, c->first, 1);
    else
        CALL(gemm, GEMM, c->type, left.form, right.form, c->rows, c->columns, a.columns, alpha, l->first, leading(l),
             r->first, leading(r), beta, c->first, leading(c));
    if (l->first != a.first)
        free(l->first);
    if (r->first != b.first)
        free(r->first);
}

/* Routines compute on the host, whichever the device. All but products are plain loops in double precision. */
#include "runtime/blas/routine.h"

#include "runtime/api/work.h"
#include "runtime/blas/product.h"

#include <math.h>
#include <stdlib.h>

/* One problem of a batch, within the host's reach. */
typedef struct {
    const SimtBlasRoutine *routine;
    double alpha, beta;
    SimtView a, b, c, result, bias;
} Problem;

SimtOperand simt_blas_matrix(const void *address, cudaDataType type, cublasOperation_t operation, long rows,
                             long columns, long leading)
{
    bool is_plain = operation == CUBLAS_OP_N;
    SimtMatrix stored = {(char *)address, type, is_plain ? rows : columns, is_plain ? columns : rows, 1, leading};
    return (SimtOperand){is_plain ? stored : simt_matrix_transposed(stored),
                         .is_invalid = (unsigned)operation > CUBLAS_OP_C || leading < stored.rows};
}

static double activate(cublasLtEpilogue_t epilogue, double x)
{
    if (epilogue & CUBLASLT_EPILOGUE_GELU)
        return x / (1 + exp(-M_SQRT2 * M_2_SQRTPI * (x + 0.044715 * x * x * x)));
    return epilogue & CUBLASLT_EPILOGUE_RELU && x < 0 ? 0 : x;
}

static void multiply(const Problem *problem)
{
    const SimtBlasRoutine *routine = problem->routine;
    const SimtMatrix *result = &problem->result.matrix, *bias = &problem->bias.matrix;
    bool needs_double = result->type == CUDA_R_64F || result->type == CUDA_R_32I;
    SimtMatrix sums = simt_product_space(*result, needs_double ? CUDA_R_64F : CUDA_R_32F);
    if (problem->beta)
        simt_matrix_copy(&sums, &problem->c.matrix);
    simt_product(problem->alpha, problem->a.matrix, problem->b.matrix, problem->beta, &sums);
    for (long j = 0; j < sums.columns && routine->epilogue > CUBLASLT_EPILOGUE_DEFAULT; j++)
        for (long i = 0; i < sums.rows; i++) {
            double sum = simt_matrix_get(&sums, i, j) + (bias->rows ? simt_matrix_get(bias, i, 0) : 0);
            simt_matrix_set(&sums, i, j, activate(routine->epilogue, sum));
        }
    simt_matrix_copy(result, &sums);
    if (sums.first != result->first)
        free(sums.first);
}

static void add(const Problem *problem)
{
    const SimtMatrix *a = &problem->a.matrix, *c = &problem->c.matrix, *result = &problem->result.matrix;
    for (long j = 0; j < result->columns; j++)
        for (long i = 0; i < result->rows; i++) {
            double sum = problem->alpha ? problem->alpha * simt_matrix_get(a, i, j) : 0;
            simt_matrix_set(result, i, j, problem->beta ? sum + problem->beta * simt_matrix_get(c, i, j) : sum);
        }
}

/* Counting from 1; 0 if the vector is empty. */
static double find_extreme(const SimtMatrix *x, int sign)
{
    long best = 0;
    for (long i = 1; i < x->rows; i++)
        if (sign * fabs(simt_matrix_get(x, i, 0)) > sign * fabs(simt_matrix_get(x, best, 0)))
            best = i;
    return x->rows ? (double)best + 1 : 0;
}

static double reduce(const Problem *problem)
{
    SimtBlasKind kind = problem->routine->kind;
    const SimtMatrix *x = &problem->a.matrix, *y = kind == SIMT_BLAS_DOT ? &problem->b.matrix : x;
    if (kind == SIMT_BLAS_GREATEST || kind == SIMT_BLAS_LEAST)
        return find_extreme(x, kind == SIMT_BLAS_GREATEST ? 1 : -1);
    long double sum = 0; /* in which no square overflows */
    for (long i = 0; i < x->rows; i++) {
        long double element = simt_matrix_get(x, i, 0);
        sum += kind == SIMT_BLAS_ABSOLUTE_SUM ? fabsl(element) : element * simt_matrix_get(y, i, 0);
    }
    return (double)(kind == SIMT_BLAS_NORM ? sqrtl(sum) : sum);
}

static bool open_operand(SimtView *view, const SimtBlasRoutine *routine, const SimtOperand *operand, int number)
{
    SimtMatrix matrix = operand->matrix;
    if (!matrix.first || !routine->has_address_lists)
        matrix.first += number * operand->stride * (long)simt_element_size(matrix.type);
    else if (cudaMemcpy(&matrix.first, (char **)matrix.first + number, sizeof matrix.first, cudaMemcpyDefault))
        return false;
    return simt_view_open(view, matrix);
}

/* An operand whose factor is 0 is not read: it may be NULL, or hold NaNs. */
static bool solve(Problem problem, int number)
{
    const SimtBlasRoutine *routine = problem.routine;
    bool is_open = ((routine->kind == SIMT_BLAS_SUM && !problem.alpha) ||
                    open_operand(&problem.a, routine, &routine->a, number)) &&
                   (!problem.beta || open_operand(&problem.c, routine, &routine->c, number)) &&
                   open_operand(&problem.b, routine, &routine->b, number) &&
                   open_operand(&problem.bias, routine, &routine->bias, number) &&
                   open_operand(&problem.result, routine, &routine->result, number);
    if (is_open && routine->kind == SIMT_BLAS_PRODUCT)
        multiply(&problem);
    else if (is_open && routine->kind == SIMT_BLAS_SUM)
        add(&problem);
    else if (is_open)
        simt_matrix_set(&problem.result.matrix, 0, 0, reduce(&problem));
    simt_view_close(&problem.a, false);
    simt_view_close(&problem.b, false);
    simt_view_close(&problem.c, false);
    simt_view_close(&problem.bias, false);
    simt_view_close(&problem.result, is_open);
    return is_open;
}

static double read_scalar(SimtScalar scalar, cudaDataType type)
{
    SimtView view = {0};
    if (scalar.address && simt_view_open(&view, (SimtMatrix){(char *)scalar.address, type, 1, 1, 1, 1}))
        scalar.value = simt_matrix_get(&view.matrix, 0, 0);
    simt_view_close(&view, false);
    return scalar.value;
}

static void perform(void *argument)
{
    const SimtBlasRoutine *routine = argument;
    if (cudaDeviceSynchronize())
        return;
    Problem problem = {.routine = routine,
                       read_scalar(routine->alpha, routine->scalar_type),
                       read_scalar(routine->beta, routine->scalar_type)};
    for (int number = 0; number <= routine->further_problems && solve(problem, number);)
        number++;
}

static void settle(SimtScalar *scalar, cudaDataType type)
{
    if (scalar->address)
        *scalar = (SimtScalar){NULL, simt_matrix_get(&(SimtMatrix){.first = (char *)scalar->address, type}, 0, 0)};
}

cublasStatus_t simt_blas_submit(const struct cublasContext *handle, SimtBlasRoutine routine)
{
    if (!handle)
        return CUBLAS_STATUS_NOT_INITIALIZED;
    const SimtOperand *operands[] = {&routine.a, &routine.b, &routine.c, &routine.result, &routine.bias};
    for (size_t i = 0; i < SIMT_COUNT(operands); i++) {
        const SimtMatrix *matrix = &operands[i]->matrix;
        if (operands[i]->is_invalid || matrix->rows < 0 || matrix->columns < 0 || routine.further_problems < -1) {
            /* NVIDIA's library says so too. */
            fputs(
                "simtcc: warning: a call of cuBLAS does nothing, since a size, leading dimension or step is invalid\n",
                stderr);
            return CUBLAS_STATUS_INVALID_VALUE;
        }
        if (!simt_element_size(matrix->type) || !simt_element_size(routine.scalar_type))
            return CUBLAS_STATUS_NOT_SUPPORTED;
    }
    if (!routine.result.matrix.rows || !routine.result.matrix.columns)
        return CUBLAS_STATUS_SUCCESS;
    if (handle->pointer_mode == CUBLAS_POINTER_MODE_HOST) {
        settle(&routine.alpha, routine.scalar_type);
        settle(&routine.beta, routine.scalar_type);
    }
    bool failed = simt_submit_routine(perform, &routine, sizeof routine, handle->stream) || simt_sticky_error();
    return failed ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}

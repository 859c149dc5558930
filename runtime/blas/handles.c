/* cuBLAS's handles, statuses and copies. */
#include "runtime/blas/routine.h"
#include "runtime/system.h"

#include <stdlib.h>

/* Does `action`, if there is a handle. */
#define WITH_HANDLE(action) (handle ? ((action), CUBLAS_STATUS_SUCCESS) : CUBLAS_STATUS_NOT_INITIALIZED)

cublasStatus_t cublasCreate(cublasHandle_t *handle)
{
    return WITH_HANDLE(*handle = simt_allocate_zeroed(sizeof **handle));
}

cublasStatus_t cublasDestroy(cublasHandle_t handle)
{
    return WITH_HANDLE(free(handle));
}

cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version)
{
    (void)handle;
    *version = CUBLAS_VERSION;
    return CUBLAS_STATUS_SUCCESS;
}

#define SETTING(Name, Type, parameter, member) \
    cublasStatus_t cublasSet##Name(cublasHandle_t handle, Type parameter) \
    { \
        return WITH_HANDLE(handle->member = parameter); \
    } \
    cublasStatus_t cublasGet##Name(cublasHandle_t handle, Type *parameter) \
    { \
        return WITH_HANDLE(*parameter = handle->member); \
    }

SETTING(Stream, cudaStream_t, stream, stream)
SETTING(MathMode, cublasMath_t, mode, math)
SETTING(PointerMode, cublasPointerMode_t, mode, pointer_mode)

cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t size)
{
    (void)workspace, (void)size;
    return handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

#define STATUS(name, text) [CUBLAS_STATUS_##name] = {"CUBLAS_STATUS_" #name, text}

static const struct {
    const char *name, *text;
} statuses[] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "the library was not initialized"),
    STATUS(ALLOC_FAILED, "the resource allocation failed"),
    STATUS(INVALID_VALUE, "an unsupported value or parameter was passed to the function"),
    STATUS(ARCH_MISMATCH, "the function requires an architectural feature absent from the device"),
    STATUS(MAPPING_ERROR, "an access to GPU memory space failed"),
    STATUS(EXECUTION_FAILED, "the function failed to launch on the GPU"),
    STATUS(INTERNAL_ERROR, "an internal operation failed"),
    STATUS(NOT_SUPPORTED, "the requested functionality is not supported"),
    STATUS(LICENSE_ERROR, "the license check failed"),
};

const char *cublasGetStatusName(cublasStatus_t status)
{
    return status < SIMT_COUNT(statuses) && statuses[status].name ? statuses[status].name : "<unknown>";
}

const char *cublasGetStatusString(cublasStatus_t status)
{
    return status < SIMT_COUNT(statuses) && statuses[status].text ? statuses[status].text : "<unknown>";
}

cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int size, const void *from, int ld_from, void *to, int ld_to,
                                    cudaStream_t stream)
{
    if (rows < 0 || columns < 0 || size <= 0 || ld_from <= 0 || ld_to <= 0)
        return CUBLAS_STATUS_INVALID_VALUE;
    size_t bytes = size;
    bool failed = rows == ld_from && rows == ld_to
                      ? cudaMemcpyAsync(to, from, bytes * rows * columns, cudaMemcpyDefault, stream)
                      : cudaMemcpy2DAsync(to, bytes * ld_to, from, bytes * ld_from, bytes * rows, columns,
                                          cudaMemcpyDefault, stream);
    return failed ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetMatrix(int rows, int columns, int size, const void *from, int ld_from, void *to, int ld_to)
{
    cublasStatus_t status = cublasSetMatrixAsync(rows, columns, size, from, ld_from, to, ld_to, NULL);
    return !status && cudaStreamSynchronize(NULL) ? CUBLAS_STATUS_MAPPING_ERROR : status;
}

cublasStatus_t cublasSetVectorAsync(int n, int size, const void *from, int from_step, void *to, int to_step,
                                    cudaStream_t stream)
{
    return cublasSetMatrixAsync(1, n, size, from, from_step, to, to_step, stream);
}

cublasStatus_t cublasGetMatrix(int rows, int columns, int size, const void *from, int ld_from, void *to, int ld_to)
{
    return cublasSetMatrix(rows, columns, size, from, ld_from, to, ld_to);
}

cublasStatus_t cublasSetVector(int n, int size, const void *from, int from_step, void *to, int to_step)
{
    return cublasSetMatrix(1, n, size, from, from_step, to, to_step);
}

cublasStatus_t cublasGetVector(int n, int size, const void *from, int from_step, void *to, int to_step)
{
    return cublasSetVector(n, size, from, from_step, to, to_step);
}

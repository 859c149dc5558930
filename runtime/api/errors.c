/* The last error of each host thread, the sticky error of the device, and their names. */
#include "runtime/api/api.h"

#include <stdarg.h>

static const struct {
    cudaError_t code;
    const char *name, *text;
} errors[] = {
#define SIMT_ERROR(name, code, text) {name, #name, text},
#include "runtime/include/simt/cuda_errors.def"
#undef SIMT_ERROR
};

static const char unknown[] = "unrecognized error code";
static _Atomic cudaError_t sticky_error;

static bool is_sticky(cudaError_t error)
{
    return error == cudaErrorIllegalAddress || error == cudaErrorLaunchTimeout || error == cudaErrorAssert ||
           (error >= cudaErrorHardwareStackError && error <= cudaErrorLaunchFailure);
}

void simt_record_error(cudaError_t error)
{
    simt_host_thread()->error = error;
    if (is_sticky(error))
        sticky_error = error;
}

cudaError_t simt_sticky_error(void)
{
    return sticky_error;
}

void simt_clear_sticky_error(void)
{
    sticky_error = simt_host_thread()->error = cudaSuccess;
}

const char *simt_explain(const char *format, ...)
{
    SimtHostThread *thread = simt_host_thread();
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(thread->message, sizeof thread->message, format, arguments);
    va_end(arguments);
    thread->has_message = true;
    return thread->message;
}

cudaError_t cudaPeekAtLastError(void)
{
    cudaError_t error = sticky_error ? sticky_error : simt_host_thread()->error;
    SIMT_NOTIFY(error_read, error);
    return error;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = cudaPeekAtLastError();
    simt_host_thread()->error = cudaSuccess;
    return error;
}

static size_t find(cudaError_t error)
{
    size_t i = 0;
    while (i < SIMT_COUNT(errors) && errors[i].code != error)
        i++;
    return i;
}

const char *cudaGetErrorName(cudaError_t error)
{
    size_t i = find(error);
    return i < SIMT_COUNT(errors) ? errors[i].name : unknown;
}

const char *cudaGetErrorString(cudaError_t error)
{
    size_t i = find(error);
    return i < SIMT_COUNT(errors) ? errors[i].text : unknown;
}

/* Loads NVIDIA's driver, and keeps the primary context of its first GPU. */
#include "runtime/gpu/gpu.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

static const char library_name[] = "libcuda.so.1";

GpuDriver simt_driver;
static const char *driver_problem, *context_problem;
static int major, minor;
static void *context;

char *simt_gpu_text(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return simt_require_memory(length < 0 ? NULL : text);
}

char *simt_gpu_driver_problem(const char *step, cudaError_t error)
{
    const char *text = NULL;
    simt_driver.error_string(error, &text);
    return simt_gpu_text("the NVIDIA driver could not %s: %s (%d)", step, text ? text : "error", error);
}

cudaError_t simt_gpu_fail(const char *problem)
{
    static atomic_flag has_reported = ATOMIC_FLAG_INIT;
    fflush(NULL);
    if (!atomic_flag_test_and_set(&has_reported))
        fprintf(stderr, "simtcc: error: %s\n", problem);
    if (!simt_is_embedded())
        _exit(EXIT_FAILURE); /* destructors would call the device again */
    return cudaErrorInitializationError;
}

static const char *load_driver(void)
{
    void *library = dlopen(library_name, RTLD_NOW);
    if (!library)
        return simt_gpu_text("--target=cuda needs NVIDIA's driver, and %s was not found", library_name);
#define DRIVER(member, name, ...) \
    if (!(simt_driver.member = dlsym(library, name))) \
        return simt_gpu_text("the NVIDIA driver is too old: it lacks %s", name);
#include "runtime/gpu/driver.def"

    cudaError_t error = simt_driver.init(0);
    if (error == cudaErrorNoDevice || error == cudaErrorStubLibrary)
        return "--target=cuda needs an NVIDIA GPU, and the driver found none";
    if (!error)
        error = simt_driver.device_attribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
    if (!error)
        error = simt_driver.device_attribute(&minor, cudaDevAttrComputeCapabilityMinor, 0);
    return error ? simt_gpu_driver_problem("start", error) : NULL;
}

static void open_driver(void)
{
    driver_problem = load_driver();
}

const char *simt_gpu_open_driver(int *architecture)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_driver);
    *architecture = 10 * major + minor;
    return driver_problem;
}

static void open_context(void)
{
    if ((context_problem = simt_gpu_open_driver(&(int){0})))
        return;
    cudaError_t error = simt_driver.context_retain(&context, 0);
    if (error)
        context_problem = simt_gpu_driver_problem("open the GPU", error);
}

const char *simt_gpu_open_context(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_context);
    return context_problem;
}

cudaError_t simt_gpu_use_context(void)
{
    const char *problem = simt_gpu_open_context();
    return problem ? simt_gpu_fail(problem) : simt_driver.context_enter(context);
}

cudaError_t simt_gpu_renew_context(void)
{
    GPU_TRY(simt_gpu_use_context());
    GPU_TRY(simt_driver.context_reset(0));
    GPU_TRY(simt_driver.context_retain(&context, 0));
    return simt_gpu_use_context();
}

/* What the files of the GPU device share. NVIDIA's driver and compiler are loaded when a program starts, so nothing
 * here needs their headers. */
#ifndef SIMTCC_RUNTIME_GPU_GPU_H
#define SIMTCC_RUNTIME_GPU_GPU_H

#include "runtime/state.h"

/* Returns from the calling function if `call` fails. */
#define GPU_TRY(call) \
    do { \
        cudaError_t tried = (call); \
        if (tried) \
            return tried; \
    } while (0)

/* driver.c */

typedef struct {
    size_t x, y;
    int memory_type;
    const void *host, *address, *array;
    size_t pitch;
} GpuCopySide;

typedef struct {
    GpuCopySide source, destination;
    size_t width, height;
} GpuRowCopy;

#define GPU_LAUNCH_PARAMETERS \
    void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x, unsigned block_y, \
        unsigned block_z, unsigned shared_bytes, void *stream, void **arguments

typedef struct {
#define DRIVER(member, name, ...) cudaError_t (*member)(__VA_ARGS__);
#include "runtime/gpu/driver.def"
} GpuDriver;

extern GpuDriver simt_driver;

/* Steps that may run in the background give what went wrong as a text, or NULL. */
char *simt_gpu_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *simt_gpu_driver_problem(const char *step, cudaError_t error);
/* Prints the problem and ends the program. If it is embedded in another, gives an error instead. */
cudaError_t simt_gpu_fail(const char *problem);

/* Any thread may call these; the first does the work. The architecture is 90 for compute capability 9.0. */
const char *simt_gpu_open_driver(int *architecture);
const char *simt_gpu_open_context(void);
/* Makes the context current on the calling thread. */
cudaError_t simt_gpu_use_context(void);
cudaError_t simt_gpu_renew_context(void);

/* compile.c */

typedef struct {
    char *bytes;
    size_t size;
} GpuImage;

/* Gives the machine code of a module's device source, from the cache if it is there. A relocatable one has the
 * number `unit` appended to its private names. */
const char *simt_gpu_compile(const char *source, unsigned unit, GpuImage *image);
bool simt_gpu_is_relocatable(const char *source);

/* modules.c */

typedef struct {
    void *function;
    int max_threads, registers, local_bytes;
    atomic_uint dynamic_shared_limit;
} GpuKernel;

/* Every call of the device starts with this. The first waits until the GPU is ready. */
cudaError_t simt_gpu_enter(void);
cudaError_t simt_gpu_add_module(simt_module *source);
cudaError_t simt_gpu_variable_address(simt_module *module, unsigned index, void **address);
cudaError_t simt_gpu_kernel(const simt_kernel *kernel, GpuKernel **found);
/* After the context has been renewed. */
cudaError_t simt_gpu_reload_modules(void);

#endif

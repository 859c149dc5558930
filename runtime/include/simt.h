/* Lists and launches the kernels of a library that `simtcc -shared` made, on the caller's own memory. The library
 * itself exports these functions: link with it, or find them with dlsym. Any thread may call them, and a kernel's fault
 * never ends the process. */
#ifndef SIMT_H
#define SIMT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct simt_kernel simt_kernel;

/* Kernels and device variables are numbered from 0, those of the library that was loaded last first. */
size_t simt_kernel_count(void);
simt_kernel *simt_kernel_at(size_t index);
/* By a name such as "gather<float, int>", in which blanks do not count. NULL unless just one kernel has it. */
simt_kernel *simt_kernel_named(const char *name);
const char *simt_kernel_name(const simt_kernel *kernel);

size_t simt_parameter_count(const simt_kernel *kernel);
const char *simt_parameter_name(const simt_kernel *kernel, size_t index);
/* "?" for bool; i, u or f and a size in bytes for a number ("i4", "f2"); "v" for void; "V" and a size for a struct or
 * an array, and then the type of its numbers if they are all alike ("V16f4"); and "*" before any of them for a pointer.
 */
const char *simt_parameter_type(const simt_kernel *kernel, size_t index);

size_t simt_global_count(void);
/* The address of a __device__, __constant__ or __managed__ variable. */
void *simt_global_at(size_t index, const char **name, size_t *size);

typedef struct {
    unsigned grid[3], block[3];
    size_t shared_bytes; /* dynamic; up to the device's limit, without cudaFuncSetAttribute */
    int is_cooperative;
    int is_interruptible; /* a SIGINT that the caller catches also ends the launch, between two blocks, as a fault */
} simt_shape;

typedef enum { SIMT_DONE, SIMT_REFUSED, SIMT_FAULTED } simt_outcome;

/* Runs a kernel to its end. arguments[i] is the address of the value of parameter i. For a pointer, extents[i] is the
 * number of bytes that it leads to, which only a library built with --check needs; otherwise `extents` may be NULL. */
simt_outcome simt_call(simt_kernel *kernel, const simt_shape *shape, void *const *arguments, const size_t *extents);

typedef struct {
    void *start;
    size_t size;
    int is_read_only;
} simt_buffer;

/* The same, with a list of all the memory that --check is to allow, such as what pointers inside structs lead to. */
simt_outcome simt_call_on(simt_kernel *kernel, const simt_shape *shape, void *const *arguments,
                          const simt_buffer *buffers, size_t buffer_count);

/* Why this thread's last call was refused, or the report of its fault. It lasts until the thread's next call. */
const char *simt_call_report(void);

#ifdef __cplusplus
}
#endif

#endif

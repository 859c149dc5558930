/* What the files of the CUDA and ACL calls share. */
#ifndef SIMTCC_RUNTIME_API_API_H
#define SIMTCC_RUNTIME_API_API_H

#include "runtime/include/cuda_runtime_api.h"
#include "runtime/state.h"

/* errors.c */

void simt_record_error(cudaError_t error);

/* Makes a failure the thread's last error, and gives it back. */
static inline cudaError_t simt_result(cudaError_t error)
{
    if (error && error != cudaErrorNotReady)
        simt_record_error(error);
    return error;
}

/* A kernel's fault, once a call has seen it. Until a reset, it fails every call that needs the device. */
cudaError_t simt_sticky_error(void);
void simt_clear_sticky_error(void);
/* Keeps a text for aclGetRecentErrMsg, and gives it. */
const char *simt_explain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* These return from an API call if it has failed. */
#define SIMT_TRY(call) \
    do { \
        cudaError_t tried = (call); \
        if (tried) \
            return simt_result(tried); \
    } while (0)
#define SIMT_REQUIRE(condition, error) SIMT_TRY((condition) ? cudaSuccess : (error))
#define SIMT_REQUIRE_VALUE(condition) SIMT_REQUIRE(condition, cudaErrorInvalidValue)
#define SIMT_REQUIRE_DEVICE(number) SIMT_REQUIRE((number) == 0, cudaErrorInvalidDevice)

/* devices.c */

const struct cudaDeviceProp *simt_properties(void);

/* streams.c */

/* The device's own handle for `stream`. It also fails with the sticky error. */
cudaError_t simt_resolve_stream(cudaStream_t stream, void **handle);
void simt_destroy_streams_and_events(void);

/* memory.c */

cudaError_t simt_allocate_for_program(SimtMemoryKind kind, void **pointer, size_t size, unsigned flags);

/* pools.c */

/* Takes an allocation that is being freed off its pool's count. */
void simt_pool_forget(const SimtAllocation *allocation);
void simt_reset_pools(void);

/* textures.c */

cudaError_t simt_array_volume(cudaArray_t array, struct cudaPitchedPtr *volume, size_t *element_bytes);

/* modules.c */

/* The newest module; the others follow by `next`. */
simt_module *simt_modules(void);
/* NULL if `address` is no kernel's. */
simt_kernel *simt_find_kernel(const void *address);
cudaError_t simt_find_variable(const void *symbol, void **address, size_t *size);

/* launch.c */

/* Launches with an address for each argument. A refusal leaves its reason in the thread's message. */
cudaError_t simt_launch_with(simt_kernel *kernel, const simt_launch_config *config, void *const *arguments,
                             bool is_cooperative);

cudaError_t simt_check_window(const struct cudaAccessPolicyWindow *window);

enum { SIMT_ASCEND_THREADS = 2048, SIMT_ASCEND_BLOCKS = 65535, SIMT_ASCEND_SHARED_BYTES = 216 << 10 };

/* profile.c */

/* Has the device launch, and times it if there is to be a profile. */
cudaError_t simt_profile_launch(const SimtLaunch *launch);

#endif

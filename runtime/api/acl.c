/* AscendCL, on top of the CUDA calls. A context is only a token: everything belongs to the one device. */
#include "runtime/include/acl/acl.h"
#include "runtime/api/api.h"

static atomic_bool is_initialised;
static char the_context;

static aclError translate(cudaError_t error)
{
    switch (error) {
    case cudaSuccess: return ACL_SUCCESS;
    case cudaErrorMemoryAllocation: return ACL_ERROR_RT_MEMORY_ALLOCATION;
    case cudaErrorInvalidDevice: return ACL_ERROR_RT_INVALID_DEVICEID;
    default: return error >= cudaErrorIllegalAddress ? ACL_ERROR_RT_VECTOR_CORE_EXCEPTION : ACL_ERROR_RT_PARAM_INVALID;
    }
}

static aclError fail(aclError error, const char *call, const char *reason)
{
    SimtHostThread *thread = simt_host_thread();
    thread->acl_error = error;
    thread->error = cudaSuccess;
    simt_explain("%s failed: %s", call, reason);
    return error;
}

static aclError forward(cudaError_t error, const char *call)
{
    return error ? fail(translate(error), call, cudaGetErrorString(error)) : ACL_SUCCESS;
}

#define FORWARD(call) forward(call, __func__)
#define REQUIRE(condition, error, reason) \
    do { \
        if (!(condition)) \
            return fail(error, __func__, reason); \
    } while (0)
#define REQUIRE_POINTER(condition) REQUIRE(condition, ACL_ERROR_INVALID_PARAM, "a pointer is null")
#define REQUIRE_ROOM(size, room) REQUIRE((size) <= (room), ACL_ERROR_RT_PARAM_INVALID, "the count is above the maximum")

/* Errors. A launch leaves a CUDA code, which is then newer than any code of these calls. */

aclError aclrtPeekAtLastError(aclrtLastErrLevel level)
{
    (void)level;
    cudaError_t error = cudaPeekAtLastError();
    return error ? translate(error) : simt_host_thread()->acl_error;
}

aclError aclrtGetLastError(aclrtLastErrLevel level)
{
    aclError error = aclrtPeekAtLastError(level);
    SimtHostThread *thread = simt_host_thread();
    thread->error = cudaSuccess;
    thread->acl_error = ACL_SUCCESS;
    return error;
}

const char *aclGetRecentErrMsg(void)
{
    SimtHostThread *thread = simt_host_thread();
    if (!thread->has_message)
        return NULL;
    SIMT_NOTIFY(error_read, thread->error);
    thread->has_message = false;
    return thread->message;
}

/* The device */

aclError aclInit(const char *configuration_path)
{
    (void)configuration_path;
    REQUIRE(!atomic_exchange(&is_initialised, true), ACL_ERROR_REPEAT_INITIALIZE, "it was called before");
    return ACL_SUCCESS;
}

aclError aclFinalize(void)
{
    simt_device()->synchronize();
    is_initialised = false;
    return ACL_SUCCESS;
}

const char *aclrtGetSocName(void)
{
    return simt_properties()->name;
}

aclError aclrtGetDeviceCount(uint32_t *count)
{
    REQUIRE_POINTER(count);
    return FORWARD(cudaGetDeviceCount((int *)count));
}

aclError aclrtGetDevice(int32_t *device)
{
    REQUIRE_POINTER(device);
    return FORWARD(cudaGetDevice(device));
}

aclError aclrtSetDevice(int32_t device)
{
    return FORWARD(cudaSetDevice(device));
}

/* Unlike CUDA's reset, this leaves memory alone: programs free their host buffers after it. */
aclError aclrtResetDevice(int32_t device)
{
    if (device)
        return FORWARD(cudaErrorInvalidDevice);
    simt_device()->synchronize();
    simt_destroy_streams_and_events();
    simt_clear_sticky_error();
    return FORWARD(simt_device()->reset(true));
}

aclError aclrtSynchronizeDevice(void)
{
    return FORWARD(cudaDeviceSynchronize());
}

aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t *value)
{
    REQUIRE_POINTER(value);
    if (device)
        return FORWARD(cudaErrorInvalidDevice);
    switch (attribute) {
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_VECTOR_CORE_NUM: *value = simt_properties()->multiProcessorCount; return ACL_SUCCESS;
    case ACL_DEV_ATTR_WARP_SIZE: *value = SIMT_WARP_SIZE; return ACL_SUCCESS;
    case ACL_DEV_ATTR_MAX_THREAD_PER_VECTOR_CORE:
    case ACL_DEV_ATTR_MAX_THREADS_PER_BLOCK: *value = SIMT_ASCEND_THREADS; return ACL_SUCCESS;
    case ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE: *value = SIMT_ASCEND_SHARED_BYTES; return ACL_SUCCESS;
    case ACL_DEV_ATTR_MAX_BLOCK_PER_GRID: *value = SIMT_ASCEND_BLOCKS; return ACL_SUCCESS;
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE: *value = (int64_t)simt_properties()->totalGlobalMem; return ACL_SUCCESS;
    }
    return fail(ACL_ERROR_INVALID_PARAM, __func__, "there is no such attribute");
}

aclError aclrtCreateContext(aclrtContext *context, int32_t device)
{
    return device ? FORWARD(cudaErrorInvalidDevice) : aclrtGetCurrentContext(context);
}

aclError aclrtGetCurrentContext(aclrtContext *context)
{
    REQUIRE_POINTER(context);
    *context = &the_context;
    return ACL_SUCCESS;
}

aclError aclrtSetCurrentContext(aclrtContext context)
{
    REQUIRE(context == &the_context, context ? ACL_ERROR_RT_CONTEXT_NULL : ACL_ERROR_INVALID_PARAM,
            "there is no such context");
    return ACL_SUCCESS;
}

aclError aclrtDestroyContext(aclrtContext context)
{
    return aclrtSetCurrentContext(context);
}

/* Memory */

aclError aclrtMalloc(void **pointer, size_t size, aclrtMemMallocPolicy policy)
{
    (void)policy;
    REQUIRE_POINTER(pointer);
    REQUIRE(size, ACL_ERROR_INVALID_PARAM, "the size is 0");
    return FORWARD(cudaMalloc(pointer, size));
}

aclError aclrtMallocHost(void **pointer, size_t size)
{
    REQUIRE_POINTER(pointer);
    REQUIRE(size, ACL_ERROR_INVALID_PARAM, "the size is 0");
    return FORWARD(cudaMallocHost(pointer, size));
}

aclError aclrtFree(void *pointer)
{
    REQUIRE_POINTER(pointer);
    return FORWARD(cudaFree(pointer));
}

aclError aclrtFreeHost(void *pointer)
{
    REQUIRE_POINTER(pointer);
    return FORWARD(cudaFreeHost(pointer));
}

/* The direction of a copy comes from its pointers, whatever its kind says. */

aclError aclrtMemcpy(void *to, size_t room, const void *from, size_t size, aclrtMemcpyKind kind)
{
    (void)kind;
    REQUIRE_POINTER(!size || (to && from));
    REQUIRE_ROOM(size, room);
    return FORWARD(cudaMemcpy(to, from, size, cudaMemcpyDefault));
}

aclError aclrtMemcpyAsync(void *to, size_t room, const void *from, size_t size, aclrtMemcpyKind kind,
                          aclrtStream stream)
{
    (void)kind;
    REQUIRE_POINTER(!size || (to && from));
    REQUIRE_ROOM(size, room);
    return FORWARD(cudaMemcpyAsync(to, from, size, cudaMemcpyDefault, stream));
}

aclError aclrtMemcpy2d(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                       aclrtMemcpyKind kind)
{
    (void)kind;
    REQUIRE_POINTER(!width || !height || (to && from));
    return FORWARD(cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, cudaMemcpyDefault));
}

aclError aclrtMemsetAsync(void *to, size_t room, int32_t byte, size_t size, aclrtStream stream)
{
    REQUIRE_POINTER(!size || to);
    REQUIRE_ROOM(size, room);
    return FORWARD(cudaMemsetAsync(to, byte, size, stream));
}

aclError aclrtMemset(void *to, size_t room, int32_t byte, size_t size)
{
    aclError error = aclrtMemsetAsync(to, room, byte, size, NULL);
    return error ? error : aclrtSynchronizeStream(NULL);
}

/* Streams and events */

aclError aclrtCreateStream(aclrtStream *stream)
{
    REQUIRE_POINTER(stream);
    return FORWARD(cudaStreamCreate((cudaStream_t *)stream));
}

aclError aclrtDestroyStream(aclrtStream stream)
{
    REQUIRE_POINTER(stream);
    return FORWARD(cudaStreamDestroy(stream));
}

aclError aclrtSynchronizeStream(aclrtStream stream)
{
    return FORWARD(cudaStreamSynchronize(stream));
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event)
{
    REQUIRE_POINTER(event);
    return FORWARD(cudaStreamWaitEvent(stream, event, cudaEventWaitDefault));
}

aclError aclrtCreateEvent(aclrtEvent *event)
{
    REQUIRE_POINTER(event);
    return FORWARD(cudaEventCreate((cudaEvent_t *)event));
}

aclError aclrtDestroyEvent(aclrtEvent event)
{
    REQUIRE_POINTER(event);
    return FORWARD(cudaEventDestroy(event));
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream)
{
    REQUIRE_POINTER(event);
    return FORWARD(cudaEventRecord(event, stream));
}

aclError aclrtSynchronizeEvent(aclrtEvent event)
{
    REQUIRE_POINTER(event);
    return FORWARD(cudaEventSynchronize(event));
}

aclError aclrtEventElapsedTime(float *milliseconds, aclrtEvent start, aclrtEvent end)
{
    REQUIRE_POINTER(milliseconds && start && end);
    return FORWARD(cudaEventElapsedTime(milliseconds, start, end));
}

aclFloat16 aclFloatToFloat16(float value)
{
    return simt_float_to_half(value);
}

float aclFloat16ToFloat(aclFloat16 value)
{
    return simt_half_to_float(value);
}

/* Streams and events. The live ones are kept in a set, so that a stale or wild handle is an error and not a crash. */
#include "runtime/api/work.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>

enum { LEAST_PRIORITY = 0, GREATEST_PRIORITY = -5 };

typedef enum { STREAM, EVENT } HandleKind;

typedef struct {
    SimtRecording recording;
    const void *origin; /* the handle of the stream on which it began */
    bool is_invalid;
} Capture;

typedef struct {
    HandleKind kind;
    void *own; /* the device's */
    unsigned flags;
    int priority;
    unsigned long long id;
    struct cudaAccessPolicyWindow window;
    atomic_bool is_recorded;
    Capture *_Atomic capture; /* that the stream takes part in, or within which the event was recorded */
} Handle;

static void *handles;
static Handle default_stream;
static unsigned long long last_id;
static atomic_int capture_count;

static int compare_addresses(const void *a, const void *b)
{
    return (uintptr_t)a < (uintptr_t)b ? -1 : a != b;
}

static void *add_handle(HandleKind kind, void *own, unsigned flags, int priority)
{
    Handle *handle = simt_allocate_zeroed(sizeof *handle);
    simt_lock(SIMT_LOCK_HANDLES);
    *handle = (Handle){kind, own, flags, priority, .id = ++last_id};
    simt_require_memory(tsearch(handle, &handles, compare_addresses));
    simt_unlock(SIMT_LOCK_HANDLES);
    return handle;
}

static bool is_default_stream(const void *stream)
{
    return !stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

static cudaError_t find_handle(HandleKind kind, void *address, Handle **found)
{
    SIMT_TRY(simt_sticky_error());
    if (kind == STREAM && is_default_stream(address)) {
        *found = &default_stream;
        return cudaSuccess;
    }
    *found = address;
    simt_lock(SIMT_LOCK_HANDLES);
    bool is_live = tfind(address, &handles, compare_addresses) && (*found)->kind == kind;
    simt_unlock(SIMT_LOCK_HANDLES);
    return is_live ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static void destroy_handle(void *data)
{
    Handle *handle = data;
    (handle->kind == STREAM ? simt_device()->stream_destroy : simt_device()->event_destroy)(handle->own);
    free(handle);
}

static cudaError_t remove_handle(HandleKind kind, void *address)
{
    Handle *handle;
    SIMT_TRY(find_handle(kind, address, &handle));
    simt_lock(SIMT_LOCK_HANDLES);
    bool was_there = tdelete(handle, &handles, compare_addresses) != NULL;
    simt_unlock(SIMT_LOCK_HANDLES);
    SIMT_REQUIRE(was_there, cudaErrorInvalidResourceHandle);
    destroy_handle(handle);
    return cudaSuccess;
}

void simt_destroy_streams_and_events(void)
{
    simt_lock(SIMT_LOCK_HANDLES);
    void *all = handles;
    handles = NULL;
    simt_unlock(SIMT_LOCK_HANDLES);
    tdestroy(all, destroy_handle);
}

cudaError_t simt_resolve_stream(cudaStream_t stream, void **handle)
{
    Handle *found;
    SIMT_TRY(find_handle(STREAM, stream, &found));
    *handle = found->own;
    return cudaSuccess;
}

/* Capture */

cudaError_t simt_capture_begin(cudaStream_t stream)
{
    Handle *handle;
    SIMT_TRY(find_handle(STREAM, stream, &handle));
    SIMT_REQUIRE(stream && stream != cudaStreamLegacy, cudaErrorStreamCaptureUnsupported);
    SIMT_REQUIRE(!handle->capture, cudaErrorIllegalState);
    handle->capture = simt_allocate_zeroed(sizeof *handle->capture);
    handle->capture->origin = handle;
    capture_count++;
    return cudaSuccess;
}

static void leave_capture(const void *node, VISIT order, void *capture)
{
    Handle *handle = *(Handle *const *)node;
    (void)order;
    if (handle->capture == capture)
        handle->capture = NULL;
}

cudaError_t simt_capture_end(cudaStream_t stream, SimtRecording *recording)
{
    Handle *handle;
    SIMT_TRY(find_handle(STREAM, stream, &handle));
    Capture *capture = handle->capture;
    SIMT_REQUIRE(capture, cudaErrorIllegalState);
    SIMT_REQUIRE(capture->origin == handle, cudaErrorStreamCaptureUnmatched);
    simt_lock(SIMT_LOCK_HANDLES);
    twalk_r(handles, leave_capture, capture);
    leave_capture(&(Handle *){&default_stream}, leaf, capture);
    simt_unlock(SIMT_LOCK_HANDLES);
    capture_count--;
    bool is_invalid = capture->is_invalid;
    if (is_invalid)
        simt_recording_clear(&capture->recording);
    *recording = capture->recording;
    free(capture);
    return simt_result(is_invalid ? cudaErrorStreamCaptureInvalidated : cudaSuccess);
}

bool simt_captures(cudaStream_t stream, const SimtWork *work)
{
    Handle *handle;
    if (!capture_count || find_handle(STREAM, stream, &handle) || !handle->capture)
        return false;
    simt_lock(SIMT_LOCK_HANDLES);
    simt_recording_add(&handle->capture->recording, work, work != NULL);
    simt_unlock(SIMT_LOCK_HANDLES);
    return true;
}

/* Streams */

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority)
{
    void *own;
    SIMT_TRY(simt_sticky_error());
    SIMT_REQUIRE_VALUE(stream && flags <= cudaStreamNonBlocking);
    priority = priority > LEAST_PRIORITY ? LEAST_PRIORITY : priority < GREATEST_PRIORITY ? GREATEST_PRIORITY : priority;
    SIMT_TRY(simt_device()->stream_create(flags, priority, &own));
    *stream = add_handle(STREAM, own, flags, priority);
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    return cudaStreamCreateWithPriority(stream, flags, LEAST_PRIORITY);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    return remove_handle(STREAM, stream);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = LEAST_PRIORITY;
    if (greatest)
        *greatest = GREATEST_PRIORITY;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
{
    Handle *handle;
    SIMT_TRY(find_handle(STREAM, stream, &handle));
    SIMT_REQUIRE_VALUE(flags);
    *flags = handle->flags;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    Handle *handle;
    SIMT_TRY(find_handle(STREAM, stream, &handle));
    SIMT_REQUIRE_VALUE(priority);
    *priority = handle->priority;
    return cudaSuccess;
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id)
{
    Handle *handle;
    SIMT_TRY(find_handle(STREAM, stream, &handle));
    SIMT_REQUIRE_VALUE(id);
    *id = handle->id;
    return cudaSuccess;
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device)
{
    SIMT_TRY(find_handle(STREAM, stream, &(Handle *){NULL}));
    return cudaGetDevice(device);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, const cudaStreamAttrValue *value)
{
    Handle *handle;
    SIMT_TRY(find_handle(STREAM, stream, &handle));
    SIMT_REQUIRE_VALUE(attribute == cudaStreamAttributeAccessPolicyWindow && value);
    SIMT_TRY(simt_check_window(&value->accessPolicyWindow));
    handle->window = value->accessPolicyWindow;
    return cudaSuccess;
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, cudaStreamAttrValue *value)
{
    Handle *handle;
    SIMT_TRY(find_handle(STREAM, stream, &handle));
    SIMT_REQUIRE_VALUE(attribute == cudaStreamAttributeAccessPolicyWindow && value);
    value->accessPolicyWindow = handle->window;
    return cudaSuccess;
}

static cudaError_t finish(HandleKind kind, void *address, bool waits)
{
    Handle *handle;
    SIMT_TRY(find_handle(kind, address, &handle));
    if (handle->capture) {
        handle->capture->is_invalid = true;
        return simt_result(kind == STREAM ? cudaErrorStreamCaptureUnsupported : cudaErrorCapturedEvent);
    }
    const SimtDevice *device = simt_device();
    return simt_result((kind == STREAM ? device->stream_finish : device->event_finish)(handle->own, waits));
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    return finish(STREAM, stream, true);
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    return finish(STREAM, stream, false);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    Handle *waiter, *awaited;
    SIMT_TRY(find_handle(STREAM, stream, &waiter));
    SIMT_TRY(find_handle(EVENT, event, &awaited));
    SIMT_REQUIRE_VALUE(flags == cudaEventWaitDefault);
    if (awaited->capture) {
        SIMT_REQUIRE(!waiter->capture || waiter->capture == awaited->capture, cudaErrorStreamCaptureMerge);
        waiter->capture = awaited->capture;
        return cudaSuccess;
    }
    return simt_result(simt_device()->stream_wait_event(waiter->own, awaited->own));
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    void *own;
    SIMT_TRY(simt_resolve_stream(stream, &own));
    SIMT_REQUIRE_VALUE(function);
    if (simt_captures(stream, &(SimtWork){SIMT_WORK_HOST_FUNCTION, .function = function, .arguments = data}))
        return cudaSuccess;
    return simt_result(simt_device()->stream_call(own, function, data));
}

typedef struct {
    cudaStreamCallback_t function;
    cudaStream_t stream;
    void *data;
} Callback;

static void call_back(void *data)
{
    Callback *callback = data;
    callback->function(callback->stream, cudaSuccess, callback->data);
    free(callback);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned flags)
{
    SIMT_REQUIRE_VALUE(callback && !flags);
    SIMT_REQUIRE(!simt_captures(stream, NULL), cudaErrorStreamCaptureUnsupported);
    Callback *kept = simt_allocate_zeroed(sizeof *kept);
    *kept = (Callback){callback, stream, data};
    cudaError_t error = cudaLaunchHostFunc(stream, call_back, kept);
    if (error)
        free(kept);
    return error;
}

/* Events */

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    void *own;
    SIMT_TRY(simt_sticky_error());
    SIMT_REQUIRE_VALUE(event && flags < 2 * cudaEventInterprocess);
    SIMT_TRY(simt_device()->event_create(flags, &own));
    *event = add_handle(EVENT, own, flags, 0);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    return remove_handle(EVENT, event);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    Handle *recorded, *within;
    SIMT_TRY(find_handle(EVENT, event, &recorded));
    SIMT_TRY(find_handle(STREAM, stream, &within));
    recorded->capture = within->capture;
    if (recorded->capture)
        return cudaSuccess;
    SIMT_TRY(simt_device()->event_record(recorded->own, within->own));
    recorded->is_recorded = true;
    return cudaSuccess;
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags)
{
    SIMT_REQUIRE_VALUE(flags == cudaEventRecordDefault);
    return cudaEventRecord(event, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    return finish(EVENT, event, true);
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    return finish(EVENT, event, false);
}

static bool has_time(const Handle *event)
{
    return event->is_recorded && !(event->flags & cudaEventDisableTiming);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    Handle *first, *last;
    SIMT_REQUIRE_VALUE(milliseconds);
    SIMT_TRY(find_handle(EVENT, start, &first));
    SIMT_TRY(find_handle(EVENT, end, &last));
    SIMT_REQUIRE(has_time(first) && has_time(last), cudaErrorInvalidResourceHandle);
    return simt_result(simt_device()->event_elapsed(first->own, last->own, milliseconds));
}

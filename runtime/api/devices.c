/* The calls that choose, describe, configure and reset the one device. */
#include "runtime/api/api.h"
#include "runtime/include/cuda_profiler_api.h"

#include <limits.h>
#include <pthread.h>

static const size_t default_limits[] = {
    [cudaLimitStackSize] = 1024,
    [cudaLimitPrintfFifoSize] = 1 << 20,
    [cudaLimitMallocHeapSize] = 8 << 20,
    [cudaLimitDevRuntimeSyncDepth] = 2,
    [cudaLimitDevRuntimePendingLaunchCount] = 2048,
    [cudaLimitMaxL2FetchGranularity] = 64,
    [cudaLimitPersistingL2CacheSize] = 0,
};

static struct cudaDeviceProp description;
static atomic_size_t limits[SIMT_COUNT(default_limits)]; /* 0 stands for the default */
static atomic_uint device_flags, cache_preference;

static void describe(void)
{
    simt_device()->describe(&description);
}

const struct cudaDeviceProp *simt_properties(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, describe);
    return &description;
}

/* Returns from a call that only gives a value. */
#define ANSWER(pointer, value) \
    SIMT_REQUIRE_VALUE(pointer); \
    *(pointer) = (value); \
    return cudaSuccess

cudaError_t cudaGetDeviceCount(int *count)
{
    ANSWER(count, 1);
}

cudaError_t cudaGetDevice(int *device)
{
    ANSWER(device, 0);
}

cudaError_t cudaSetDevice(int device)
{
    SIMT_REQUIRE_DEVICE(device);
    return cudaSuccess;
}

cudaError_t cudaInitDevice(int device, unsigned wanted_flags, unsigned flags)
{
    SIMT_REQUIRE_DEVICE(device);
    SIMT_REQUIRE_VALUE(flags <= cudaInitDeviceFlagsAreValid);
    return flags ? cudaSetDeviceFlags(wanted_flags) : cudaSuccess;
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted)
{
    SIMT_REQUIRE_VALUE(wanted);
    return cudaGetDevice(device);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    SIMT_REQUIRE_DEVICE(device);
    ANSWER(properties, *simt_properties());
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    SIMT_REQUIRE_DEVICE(device);
    SIMT_REQUIRE_VALUE(value);
    const struct cudaDeviceProp *properties = simt_properties();
    switch (attribute) {
#define SIMT_ATTRIBUTE(name, code, member) \
    case name: \
        *value = (int)simt_min(properties->member, INT_MAX); \
        return cudaSuccess;
#include "runtime/include/simt/cuda_attributes.def"
#undef SIMT_ATTRIBUTE
    }
    return simt_result(cudaErrorInvalidValue);
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int size, int device)
{
    SIMT_REQUIRE_DEVICE(device);
    SIMT_REQUIRE_VALUE(text && size > 0);
    const struct cudaDeviceProp *properties = simt_properties();
    snprintf(text, size, "%04X:%02X:%02X.0", properties->pciDomainID, properties->pciBusID, properties->pciDeviceID);
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version)
{
    ANSWER(version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int *version)
{
    ANSWER(version, CUDART_VERSION);
}

/* Settings */

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    SIMT_REQUIRE_VALUE(!(flags & ~(cudaDeviceScheduleMask | cudaDeviceMapHost | cudaDeviceLmemResizeToMax)));
    device_flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    ANSWER(flags, device_flags | cudaDeviceMapHost);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    SIMT_TRY(simt_sticky_error());
    SIMT_REQUIRE((size_t)limit < SIMT_COUNT(limits), cudaErrorUnsupportedLimit);
    SIMT_TRY(simt_device()->set_limit(limit, value));
    limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    SIMT_REQUIRE((size_t)limit < SIMT_COUNT(limits), cudaErrorUnsupportedLimit);
    ANSWER(value, limits[limit] ? limits[limit] : default_limits[limit]);
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference)
{
    SIMT_REQUIRE_VALUE((unsigned)preference <= cudaFuncCachePreferEqual);
    cache_preference = preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference)
{
    ANSWER(preference, cache_preference);
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks)
{
    SIMT_REQUIRE_VALUE((unsigned)banks <= cudaSharedMemBankSizeEightByte);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks)
{
    ANSWER(banks, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaProfilerStart(void)
{
    return cudaSuccess;
}

cudaError_t cudaProfilerStop(void)
{
    return cudaSuccess;
}

/* Peers, of which there are none */

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    SIMT_REQUIRE_DEVICE(device | peer);
    ANSWER(can, 0);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    (void)peer, (void)flags;
    return simt_result(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    return simt_result(peer ? cudaErrorInvalidDevice : cudaErrorPeerAccessNotEnabled);
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device, int peer)
{
    (void)attribute, (void)device, (void)peer;
    return simt_result(value ? cudaErrorInvalidDevice : cudaErrorInvalidValue);
}

/* Waiting and resetting */

cudaError_t cudaDeviceSynchronize(void)
{
    return simt_result(simt_device()->synchronize());
}

cudaError_t cudaDeviceReset(void)
{
    simt_device()->synchronize();
    simt_destroy_streams_and_events();
    simt_memory_release_all();
    simt_reset_pools();
    simt_clear_sticky_error();
    SIMT_TRY(simt_device()->reset(false));
    for (size_t limit = 0; limit < SIMT_COUNT(limits); limit++)
        if (atomic_exchange(&limits[limit], 0))
            simt_device()->set_limit(limit, default_limits[limit]);
    SIMT_NOTIFY(device_reset);
    return cudaSuccess;
}

cudaError_t cudaThreadSynchronize(void)
{
    return cudaDeviceSynchronize();
}

cudaError_t cudaThreadExit(void)
{
    return cudaDeviceReset();
}

/* The CPU, described as a GPU of compute capability 9.0. Its limits are that GPU's. */
#include "runtime/cpu/cpu.h"

#include "runtime/cpu/heap.h"
#include "runtime/cpu/pool.h"
#include "runtime/system.h"

#include <limits.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>
#if defined __x86_64__ && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#endif

/* Enough that a cooperative launch of the usual size fits. */
enum { LEAST_MULTIPROCESSORS = 16 };

static struct cudaDeviceProp properties = {
    .name = "simtcc CPU",
    .major = 9,
    .warpSize = SIMT_WARP_SIZE,
    .maxThreadsPerBlock = 1024,
    .maxThreadsDim = {1024, 1024, 64},
    .maxGridSize = {INT_MAX, 65535, 65535},
    .maxThreadsPerMultiProcessor = 2048,
    .maxBlocksPerMultiProcessor = 32,
    .regsPerBlock = 65536,
    .regsPerMultiprocessor = 65536,
    .sharedMemPerBlock = 48 << 10,
    .sharedMemPerBlockOptin = 227 << 10,
    .sharedMemPerMultiprocessor = 228 << 10,
    .reservedSharedMemPerBlock = 1 << 10,
    .totalConstMem = 64 << 10,
    .memPitch = INT_MAX,
    .textureAlignment = 512,
    .texturePitchAlignment = 32,
    .maxTexture1D = 1 << 17,
    .maxTexture1DLinear = 1 << 28,
    .maxTexture2D = {1 << 17, 1 << 16},
    .maxTexture3D = {1 << 14, 1 << 14, 1 << 14},
    .l2CacheSize = 4 << 20,
    .clockRate = 1000000, /* in kHz: clock() counts nanoseconds */
    .memoryClockRate = 1600000,
    .memoryBusWidth = 128,
    .singleToDoublePrecisionPerfRatio = 2,
    .asyncEngineCount = 1,
    .deviceOverlap = 1,
    .concurrentKernels = 1,
    .canMapHostMemory = 1,
    .unifiedAddressing = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .hostRegisterSupported = 1,
    .canUseHostPointerForRegisteredMem = 1,
    .hostNativeAtomicSupported = 1,
    .persistingL2CacheMaxSize = 1 << 20,
    .accessPolicyMaxWindowSize = (128 << 20) - 4096,
    .memoryPoolsSupported = 1,
    .streamPrioritiesSupported = 1,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
    .computePreemptionSupported = 1,
    .cooperativeLaunch = 1,
};

static void measure(void)
{
    properties.totalGlobalMem = simt_heap_capacity();
    /* A grid of one block for each then divides evenly among the workers. */
    properties.multiProcessorCount = (int)simt_round_up(LEAST_MULTIPROCESSORS, simt_pool_size());
}

const struct cudaDeviceProp *simt_cpu_properties(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, measure);
    return &properties;
}

/* __builtin_cpu_supports would need libgcc, which libtcc does not link. */
void simt_require_instructions(const char *name)
{
#ifdef CPU_FEATURE_ACTIVE
#define REQUIRE(extension) (strcmp(name, #extension) != 0 || CPU_FEATURE_ACTIVE(extension))
    if (REQUIRE(SSE4_2) && REQUIRE(AVX) && REQUIRE(AVX2) && REQUIRE(FMA) && REQUIRE(BMI2) && REQUIRE(AVX512F) &&
        REQUIRE(AVX512VL) && REQUIRE(AVX512_VBMI))
        return;
    fprintf(stderr, "simtcc: error: this program needs a CPU with %s; build it again here, or with an older -march=\n",
            name);
    _exit(1);
#else
    (void)name;
#endif
}

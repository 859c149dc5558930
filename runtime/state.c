#include "runtime/state.h"

static const SimtObserver nobody;
const SimtObserver *simt_observer = &nobody;
static const SimtDevice *chosen_device = &simt_cpu_device;
static atomic_bool is_embedded;

void simt_observe(const SimtObserver *observer)
{
    simt_observer = observer;
}

const SimtDevice *simt_device(void)
{
    return chosen_device;
}

void simt_use_device(const SimtDevice *device)
{
    chosen_device = device;
}

void simt_embed(void)
{
    is_embedded = true;
}

bool simt_is_embedded(void)
{
    return is_embedded;
}

unsigned simt_occupancy(const struct cudaDeviceProp *properties, size_t thread_count, size_t shared_bytes)
{
    size_t by_threads = properties->maxThreadsPerMultiProcessor / simt_round_up(thread_count, SIMT_WARP_SIZE);
    size_t by_memory = properties->sharedMemPerMultiprocessor / (shared_bytes + properties->reservedSharedMemPerBlock);
    return simt_min(simt_min(by_threads, by_memory), properties->maxBlocksPerMultiProcessor);
}

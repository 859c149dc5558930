/* Launches and their limits, and the calls that describe a kernel. */
#include "runtime/api/work.h"

#include <stdlib.h>
#include <string.h>

enum { TYPICAL_REGISTERS = 32 };

static unsigned thread_limit(const simt_kernel *kernel)
{
    const struct cudaDeviceProp *properties = simt_properties();
    unsigned most = kernel->module->is_ascend ? SIMT_ASCEND_THREADS : properties->maxThreadsPerBlock;
    if (kernel->max_threads)
        return simt_min(kernel->max_threads, most);
    if (!kernel->module->is_ascend || !kernel->max_registers)
        return properties->maxThreadsPerBlock;
    /* Ascend's largest blocks have 16 registers a thread, and each doubling halves them. */
    for (unsigned registers = 16; registers < kernel->max_registers; registers *= 2)
        most /= 2;
    return most;
}

static size_t dynamic_shared_limit(const simt_kernel *kernel)
{
    if (kernel->state->dynamic_shared_limit >= 0)
        return kernel->state->dynamic_shared_limit;
    size_t total = kernel->module->is_ascend ? SIMT_ASCEND_SHARED_BYTES : simt_properties()->sharedMemPerBlock;
    return total - simt_min(kernel->shared_bytes, total);
}

static bool fits(simt_dim3 size, const int most[3])
{
    return size.x <= (unsigned)most[0] && size.y <= (unsigned)most[1] && size.z <= (unsigned)most[2];
}

/* Why the launch is beyond the limits, or NULL. */
static const char *find_excess(const simt_kernel *kernel, const simt_launch_config *config)
{
    static const int ascend_block[3] = {SIMT_ASCEND_THREADS, SIMT_ASCEND_THREADS, SIMT_ASCEND_THREADS};
    const struct cudaDeviceProp *properties = simt_properties();
    bool is_ascend = kernel->module->is_ascend;
    const int *most_block = is_ascend ? ascend_block : properties->maxThreadsDim, *most_grid = properties->maxGridSize;
    simt_dim3 grid = config->grid_dim, block = config->block_dim;
    if (!grid.x || !grid.y || !grid.z)
        return simt_explain("its grid of %u x %u x %u has no blocks", grid.x, grid.y, grid.z);
    if (!block.x || !block.y || !block.z)
        return simt_explain("its block of %u x %u x %u has no threads", block.x, block.y, block.z);
    if (!fits(grid, most_grid))
        return simt_explain("its grid of %u x %u x %u is beyond the limit of %d x %d x %d", grid.x, grid.y, grid.z,
                            most_grid[0], most_grid[1], most_grid[2]);
    if (is_ascend && simt_volume(grid) > SIMT_ASCEND_BLOCKS)
        return simt_explain("its grid has %lu blocks, and the limit is %d", simt_volume(grid), SIMT_ASCEND_BLOCKS);
    if (!fits(block, most_block))
        return simt_explain("its block of %u x %u x %u is beyond the limit of %d x %d x %d", block.x, block.y, block.z,
                            most_block[0], most_block[1], most_block[2]);
    if (simt_volume(block) > thread_limit(kernel))
        return simt_explain("its block has %lu threads, and the limit is %u", simt_volume(block), thread_limit(kernel));
    if (config->dynamic_shared_bytes > dynamic_shared_limit(kernel))
        return simt_explain("it asks for %lu bytes of dynamic shared memory, and the limit is %zu",
                            config->dynamic_shared_bytes, dynamic_shared_limit(kernel));
    return NULL;
}

bool simt_launch_fits(simt_kernel *kernel, const simt_launch_config *config)
{
    if (!__atomic_load_n(&kernel->state, __ATOMIC_ACQUIRE))
        simt_register_module(kernel->module);
    return !find_excess(kernel, config);
}

static unsigned occupancy(const simt_kernel *kernel, size_t thread_count, size_t dynamic_shared_bytes)
{
    if (thread_count > thread_limit(kernel) || dynamic_shared_bytes > dynamic_shared_limit(kernel))
        return 0;
    if (simt_device()->occupancy)
        return simt_device()->occupancy(kernel, thread_count, dynamic_shared_bytes);
    return simt_occupancy(simt_properties(), thread_count, kernel->shared_bytes + dynamic_shared_bytes);
}

static cudaError_t refuse(const SimtLaunch *launch, cudaError_t error, const char *reason)
{
    SIMT_NOTIFY(launch_refused, launch, error, reason);
    return simt_result(error);
}

cudaError_t simt_submit_launch(SimtLaunch launch)
{
    simt_kernel *kernel = launch.kernel;
    simt_launch_config *config = &launch.config;
    cudaStream_t stream = config->stream;
    if (!__atomic_load_n(&kernel->state, __ATOMIC_ACQUIRE))
        simt_register_module(kernel->module);
    SIMT_TRY(simt_sticky_error());
    if (simt_resolve_stream(stream, &config->stream))
        return refuse(&launch, cudaErrorInvalidResourceHandle, simt_explain("its stream does not exist"));
    const char *excess = find_excess(kernel, config);
    if (excess)
        return refuse(&launch, cudaErrorInvalidValue, excess);
    if (launch.is_cooperative) {
        unsigned most = occupancy(kernel, simt_volume(config->block_dim), config->dynamic_shared_bytes) *
                        simt_properties()->multiProcessorCount;
        if (simt_volume(config->grid_dim) > most)
            return refuse(&launch, cudaErrorCooperativeLaunchTooLarge,
                          simt_explain("only %u of its blocks can be resident at once", most));
    }
    SimtWork work = {SIMT_WORK_LAUNCH, launch, .arguments = (void *)launch.arguments,
                     .argument_bytes = kernel->argument_bytes};
    return simt_captures(stream, &work) ? cudaSuccess : simt_result(simt_profile_launch(&launch));
}

void simt_launch(simt_kernel *kernel, const simt_launch_config *config, const void *arguments)
{
    if (kernel)
        simt_submit_launch((SimtLaunch){kernel, *config, arguments, false});
    else
        simt_result(cudaErrorInvalidDeviceFunction);
}

int simt_may_call(const void *function)
{
    if (!simt_find_kernel(function))
        return true;
    simt_result(cudaErrorMissingConfiguration);
    return false;
}

void *simt_pack_arguments(const simt_kernel *kernel, void *const *arguments)
{
    size_t size = simt_round_up(kernel->argument_bytes + 1, SIMT_ARGUMENT_ALIGNMENT);
    char *packed = simt_require_memory(aligned_alloc(SIMT_ARGUMENT_ALIGNMENT, size));
    for (unsigned i = 0; i < kernel->parameter_count; i++)
        memcpy(packed + kernel->parameters[i].offset, arguments[i], kernel->parameters[i].size);
    return packed;
}

cudaError_t simt_launch_with(simt_kernel *kernel, const simt_launch_config *config, void *const *arguments,
                             bool is_cooperative)
{
    SIMT_REQUIRE(kernel, cudaErrorInvalidDeviceFunction);
    SIMT_REQUIRE_VALUE(arguments || !kernel->parameter_count);
    void *packed = simt_pack_arguments(kernel, arguments);
    cudaError_t error = simt_submit_launch((SimtLaunch){kernel, *config, packed, is_cooperative});
    free(packed);
    return error;
}

static simt_launch_config configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
{
    return (simt_launch_config){{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes, stream, NULL};
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                             cudaStream_t stream)
{
    simt_launch_config config = configure(grid, block, shared_bytes, stream);
    return simt_launch_with(simt_find_kernel(kernel), &config, arguments, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream)
{
    simt_launch_config config = configure(grid, block, shared_bytes, stream);
    return simt_launch_with(simt_find_kernel(kernel), &config, arguments, true);
}

cudaError_t simt_check_window(const struct cudaAccessPolicyWindow *window)
{
    SIMT_REQUIRE_VALUE(window->num_bytes <= (size_t)simt_properties()->accessPolicyMaxWindowSize);
    return cudaSuccess;
}

/* The other attributes only tune a GPU. That goes for clusters too, since no kernel can ask about its own. */
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel, void **arguments)
{
    SIMT_REQUIRE_VALUE(config && (config->attrs || !config->numAttrs));
    dim3 grid = config->gridDim;
    bool is_cooperative = false;
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttributeValue *value = &config->attrs[i].val;
        cudaLaunchAttributeID id = config->attrs[i].id;
        if (id == cudaLaunchAttributeCooperative) {
            is_cooperative = value->cooperative;
        } else if (id == cudaLaunchAttributeAccessPolicyWindow) {
            SIMT_TRY(simt_check_window(&value->accessPolicyWindow));
        } else if (id == cudaLaunchAttributeClusterDimension) {
            unsigned x = value->clusterDim.x, y = value->clusterDim.y, z = value->clusterDim.z;
            SIMT_REQUIRE(x && y && z && !(grid.x % x || grid.y % y || grid.z % z), cudaErrorInvalidClusterSize);
        }
    }
    simt_launch_config plain = configure(grid, config->blockDim, config->dynamicSmemBytes, config->stream);
    return simt_launch_with(simt_find_kernel(kernel), &plain, arguments, is_cooperative);
}

/* Describing a kernel */

#define FIND_KERNEL(found, address) \
    const simt_kernel *found = simt_find_kernel(address); \
    SIMT_REQUIRE(found, cudaErrorInvalidDeviceFunction)

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    FIND_KERNEL(found, kernel);
    SIMT_REQUIRE_VALUE(attributes);
    int version = 10 * simt_properties()->major + simt_properties()->minor;
    *attributes = (struct cudaFuncAttributes){.sharedSizeBytes = found->shared_bytes,
                                              .maxThreadsPerBlock = (int)thread_limit(found),
                                              .numRegs = TYPICAL_REGISTERS,
                                              .ptxVersion = version,
                                              .binaryVersion = version,
                                              .maxDynamicSharedSizeBytes = (int)dynamic_shared_limit(found),
                                              .preferredShmemCarveout = found->state->carveout};
    return simt_device()->inspect ? simt_result(simt_device()->inspect(found, attributes)) : cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value)
{
    FIND_KERNEL(found, kernel);
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
        SIMT_REQUIRE_VALUE(value >= 0 && found->shared_bytes + value <= simt_properties()->sharedMemPerBlockOptin);
        found->state->dynamic_shared_limit = value;
        return cudaSuccess;
    }
    SIMT_REQUIRE_VALUE(attribute == cudaFuncAttributePreferredSharedMemoryCarveout);
    SIMT_REQUIRE_VALUE(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
    found->state->carveout = value;
    return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference)
{
    FIND_KERNEL(found, kernel);
    SIMT_REQUIRE_VALUE((unsigned)preference <= cudaFuncCachePreferEqual);
    return cudaSuccess;
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig banks)
{
    FIND_KERNEL(found, kernel);
    return cudaDeviceSetSharedMemConfig(banks);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int block_size,
                                                          size_t shared_bytes)
{
    FIND_KERNEL(found, kernel);
    SIMT_REQUIRE_VALUE(blocks && block_size > 0);
    *blocks = (int)occupancy(found, block_size, shared_bytes);
    return cudaSuccess;
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, const void *kernel, int blocks, int block_size)
{
    FIND_KERNEL(found, kernel);
    SIMT_REQUIRE_VALUE(bytes && blocks > 0 && block_size > 0 && occupancy(found, block_size, 0) >= (unsigned)blocks);
    size_t most = 0;
    for (size_t step = 1 << 20; step; step /= 2)
        if (occupancy(found, block_size, most + step) >= (unsigned)blocks)
            most += step;
    *bytes = most;
    return cudaSuccess;
}

/* The largest block size among those that keep the most threads resident. */
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, const void *kernel, size_t shared_bytes,
                                               int limit)
{
    FIND_KERNEL(found, kernel);
    SIMT_REQUIRE_VALUE(grid_size && block_size && limit >= 0);
    unsigned most = limit ? simt_min(limit, thread_limit(found)) : thread_limit(found);
    unsigned best_size = 0, best_blocks = 0;
    for (unsigned size = most; size; size = (size - 1) / SIMT_WARP_SIZE * SIMT_WARP_SIZE) {
        unsigned blocks = occupancy(found, size, shared_bytes);
        if (blocks * size > best_blocks * best_size) {
            best_size = size;
            best_blocks = blocks;
        }
    }
    *block_size = (int)best_size;
    *grid_size = (int)best_blocks * simt_properties()->multiProcessorCount;
    return cudaSuccess;
}

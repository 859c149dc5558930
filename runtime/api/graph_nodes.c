/* Adding and changing nodes. Each records the ordinary call that its parameters describe. */
#include <stdlib.h>

#include "runtime/api/graphs.h"

/* What nodes stand for */

typedef cudaError_t Submission(const void *parameters, cudaStream_t stream);

static cudaError_t submit_nothing(const void *parameters, cudaStream_t stream)
{
    (void)parameters;
    (void)stream;
    return cudaSuccess;
}

static cudaError_t submit_kernel(const void *parameters, cudaStream_t stream)
{
    const struct cudaKernelNodeParams *kernel = parameters;
    SIMT_REQUIRE(!kernel->extra, cudaErrorNotSupported);
    return cudaLaunchKernel(kernel->func, kernel->gridDim, kernel->blockDim, kernel->kernelParams,
                            kernel->sharedMemBytes, stream);
}

static cudaError_t submit_copy(const void *parameters, cudaStream_t stream)
{
    return cudaMemcpy3DAsync(parameters, stream);
}

/* An element whose bytes differ takes a fill for each of them. */
static cudaError_t submit_fill(const void *parameters, cudaStream_t stream)
{
    const struct cudaMemsetParams *fill = parameters;
    size_t size = fill->elementSize;
    SIMT_REQUIRE_VALUE(size == 1 || size == 2 || size == 4);
    unsigned char low = fill->value;
    if (!((fill->value ^ low * 0x01010101U) << (32 - 8 * size)))
        return cudaMemset2DAsync(fill->dst, fill->pitch, low, fill->width * size, fill->height, stream);
    for (size_t row = 0; row < fill->height; row++)
        for (size_t byte = 0; byte < size; byte++)
            SIMT_TRY(cudaMemset2DAsync((char *)fill->dst + row * fill->pitch + byte, size,
                                       fill->value >> 8 * byte & 0xff, 1, fill->width, stream));
    return cudaSuccess;
}

static cudaError_t submit_host_function(const void *parameters, cudaStream_t stream)
{
    const struct cudaHostNodeParams *host = parameters;
    return cudaLaunchHostFunc(stream, host->fn, host->userData);
}

static cudaError_t submit_child(const void *graph, cudaStream_t stream)
{
    Graph ordered = {0};
    SIMT_TRY(simt_graph_order(&ordered, graph));
    cudaError_t error = simt_graph_submit(&ordered, stream);
    simt_graph_clear(&ordered);
    return error;
}

static Submission *const submissions[] = {
    [cudaGraphNodeTypeKernel] = submit_kernel, [cudaGraphNodeTypeMemcpy] = submit_copy,
    [cudaGraphNodeTypeMemset] = submit_fill,   [cudaGraphNodeTypeHost] = submit_host_function,
    [cudaGraphNodeTypeGraph] = submit_child,   [cudaGraphNodeTypeEmpty] = submit_nothing,
};

static struct cudaMemcpy3DParms copy_of_row(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    return (struct cudaMemcpy3DParms){.srcPtr = make_cudaPitchedPtr((void *)from, size, size, 1),
                                      .dstPtr = make_cudaPitchedPtr(to, size, size, 1),
                                      .extent = make_cudaExtent(size, 1, 1),
                                      .kind = kind};
}

/* Replaces the recording, unless the parameters are wrong. */
static cudaError_t record(SimtRecording *recording, enum cudaGraphNodeType type, const void *parameters)
{
    cudaStream_t stream;
    SimtRecording captured = {0};
    SIMT_REQUIRE_VALUE(parameters);
    SIMT_TRY(cudaStreamCreate(&stream));
    simt_capture_begin(stream);
    cudaError_t error = submissions[type](parameters, stream);
    simt_capture_end(stream, &captured);
    cudaStreamDestroy(stream);
    simt_recording_clear(error ? &captured : recording);
    if (!error)
        *recording = captured;
    return error;
}

/* Nodes */

static cudaError_t add_node(cudaGraphNode_t *node, Graph *graph, const cudaGraphNode_t *dependencies, size_t count,
                            enum cudaGraphNodeType type, const void *parameters)
{
    SimtRecording recording = {0};
    SIMT_REQUIRE_VALUE(node && simt_graph_has(graph, dependencies, count));
    SIMT_TRY(record(&recording, type, parameters));
    Node *added = simt_graph_append(graph, type, recording.items, recording.count);
    simt_recording_clear(&recording);
    for (size_t i = 0; i < count; i++)
        simt_nodes_push(&added->dependencies, dependencies[i]);
    *node = added;
    return cudaSuccess;
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                                  size_t count)
{
    return add_node(node, graph, dependencies, count, cudaGraphNodeTypeEmpty, graph);
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                                   size_t count, const struct cudaKernelNodeParams *kernel)
{
    return add_node(node, graph, dependencies, count, cudaGraphNodeTypeKernel, kernel);
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                                   size_t count, const struct cudaMemcpy3DParms *copy)
{
    return add_node(node, graph, dependencies, count, cudaGraphNodeTypeMemcpy, copy);
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                                     size_t count, void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    struct cudaMemcpy3DParms copy = copy_of_row(to, from, size, kind);
    return cudaGraphAddMemcpyNode(node, graph, dependencies, count, &copy);
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                                   size_t count, const struct cudaMemsetParams *fill)
{
    return add_node(node, graph, dependencies, count, cudaGraphNodeTypeMemset, fill);
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                                 size_t count, const struct cudaHostNodeParams *host)
{
    return add_node(node, graph, dependencies, count, cudaGraphNodeTypeHost, host);
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                                       size_t count, cudaGraph_t child)
{
    return add_node(node, graph, dependencies, count, cudaGraphNodeTypeGraph, child);
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type)
{
    SIMT_REQUIRE_VALUE(node && type);
    *type = node->type;
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, struct cudaKernelNodeParams *kernel)
{
    SIMT_REQUIRE_VALUE(node && node->type == cudaGraphNodeTypeKernel && kernel);
    const SimtWork *work = node->recording.items;
    simt_kernel *launched = work->launch.kernel;
    size_t size = (launched->parameter_count + 1) * sizeof(void *);
    node->arguments = simt_require_memory(realloc(node->arguments, size));
    for (unsigned i = 0; i < launched->parameter_count; i++)
        node->arguments[i] = (char *)work->arguments + launched->parameters[i].offset;
    simt_dim3 grid = work->launch.config.grid_dim, block = work->launch.config.block_dim;
    *kernel = (struct cudaKernelNodeParams){launched,
                                            {grid.x, grid.y, grid.z},
                                            {block.x, block.y, block.z},
                                            work->launch.config.dynamic_shared_bytes,
                                            node->arguments,
                                            NULL};
    return cudaSuccess;
}

static cudaError_t change(Node *node, enum cudaGraphNodeType type, const void *parameters)
{
    SIMT_REQUIRE_VALUE(node && node->type == type);
    return record(&node->recording, type, parameters);
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const struct cudaKernelNodeParams *kernel)
{
    return change(node, cudaGraphNodeTypeKernel, kernel);
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const struct cudaMemcpy3DParms *copy)
{
    return change(node, cudaGraphNodeTypeMemcpy, copy);
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const struct cudaMemsetParams *fill)
{
    return change(node, cudaGraphNodeTypeMemset, fill);
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const struct cudaHostNodeParams *host)
{
    return change(node, cudaGraphNodeTypeHost, host);
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *to, const void *from, size_t size,
                                           enum cudaMemcpyKind kind)
{
    struct cudaMemcpy3DParms copy = copy_of_row(to, from, size, kind);
    return cudaGraphMemcpyNodeSetParams(node, &copy);
}

/* Graphs. A node is a recording of the calls that it stands for, and an executable graph holds copies of the nodes in
 * an order that respects their dependencies. A launch plays them one after another. */
#include <stdlib.h>

#include "runtime/api/work.h"

typedef struct CUgraphNode_st Node;
typedef struct CUgraph_st Graph;

typedef struct {
    Node **items;
    size_t count, capacity;
} Nodes;

struct CUgraphNode_st {
    const void *identity; /* its graph; in an executable graph, the node that it is a copy of */
    size_t index;
    enum cudaGraphNodeType type;
    SimtRecording recording;
    Nodes dependencies;
    void **arguments; /* what cudaGraphKernelNodeGetParams has lent out */
    bool is_disabled;
};

struct CUgraph_st {
    Nodes nodes;
};

struct CUgraphExec_st {
    Graph ordered;
};

static void push(Nodes *nodes, Node *node)
{
    nodes->items = simt_reserve(nodes->items, &nodes->capacity, nodes->count + 1, sizeof(Node *));
    nodes->items[nodes->count++] = node;
}

static Node *append(Graph *graph, enum cudaGraphNodeType type, const SimtWork *items, size_t count)
{
    Node *node = simt_allocate_zeroed(sizeof *node);
    *node = (Node){.identity = graph, .index = graph->nodes.count, .type = type};
    simt_recording_add(&node->recording, items, count);
    push(&graph->nodes, node);
    return node;
}

static Node *append_copy(Graph *graph, const Node *node)
{
    return append(graph, node->type, node->recording.items, node->recording.count);
}

static void clear(Graph *graph)
{
    for (size_t i = 0; i < graph->nodes.count; i++) {
        Node *node = graph->nodes.items[i];
        simt_recording_clear(&node->recording);
        free(node->dependencies.items);
        free(node->arguments);
        free(node);
    }
    free(graph->nodes.items);
    *graph = (Graph){0};
}

static bool belong_to(const Graph *graph, const cudaGraphNode_t *nodes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!nodes || !nodes[i] || nodes[i]->identity != graph)
            return false;
    return graph != NULL;
}

/* Ordering */

typedef enum { UNSEEN, WAITING, PLACED } Mark;

static bool place(Graph *ordered, const Node *node, Mark *marks)
{
    if (marks[node->index] != UNSEEN)
        return marks[node->index] == PLACED;
    marks[node->index] = WAITING;
    for (size_t i = 0; i < node->dependencies.count; i++)
        if (!place(ordered, node->dependencies.items[i], marks))
            return false;
    append_copy(ordered, node)->identity = node;
    marks[node->index] = PLACED;
    return true;
}

/* Fails if there is a cycle. */
static cudaError_t order(Graph *ordered, const Graph *graph)
{
    SIMT_REQUIRE_VALUE(graph);
    Mark *marks = simt_allocate_zeroed((graph->nodes.count + 1) * sizeof *marks);
    size_t placed = 0;
    while (placed < graph->nodes.count && place(ordered, graph->nodes.items[placed], marks))
        placed++;
    free(marks);
    if (placed == graph->nodes.count)
        return cudaSuccess;
    clear(ordered);
    return simt_result(cudaErrorInvalidValue);
}

/* Graphs */

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags)
{
    SIMT_REQUIRE_VALUE(graph && !flags);
    *graph = simt_allocate_zeroed(sizeof **graph);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    SIMT_REQUIRE_VALUE(graph);
    clear(graph);
    free(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph)
{
    SIMT_REQUIRE_VALUE(graph);
    SIMT_TRY(cudaGraphCreate(clone, 0));
    Node **originals = graph->nodes.items;
    for (size_t i = 0; i < graph->nodes.count; i++)
        append_copy(*clone, originals[i]);
    Node **copies = (*clone)->nodes.items;
    for (size_t i = 0; i < graph->nodes.count; i++)
        for (size_t j = 0; j < originals[i]->dependencies.count; j++)
            push(&copies[i]->dependencies, copies[originals[i]->dependencies.items[j]->index]);
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count)
{
    SIMT_REQUIRE_VALUE(graph && count);
    for (size_t i = 0; nodes && i < *count; i++)
        nodes[i] = i < graph->nodes.count ? graph->nodes.items[i] : NULL;
    *count = nodes ? simt_min(*count, graph->nodes.count) : graph->nodes.count;
    return cudaSuccess;
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                                     const cudaGraphEdgeData *edges, size_t count)
{
    SIMT_REQUIRE_VALUE(belong_to(graph, from, count) && belong_to(graph, to, count) && !edges);
    for (size_t i = 0; i < count; i++)
        push(&to[i]->dependencies, from[i]);
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
{
    SIMT_REQUIRE_VALUE((unsigned)mode <= cudaStreamCaptureModeRelaxed);
    return simt_capture_begin(stream);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status)
{
    SIMT_TRY(simt_resolve_stream(stream, &(void *){NULL}));
    SIMT_REQUIRE_VALUE(status);
    *status = simt_captures(stream, NULL) ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone;
    return cudaSuccess;
}

static enum cudaGraphNodeType type_of(const SimtWork *work)
{
    switch (work->kind) {
    case SIMT_WORK_LAUNCH: return cudaGraphNodeTypeKernel;
    case SIMT_WORK_TRANSFER: return work->transfer.source ? cudaGraphNodeTypeMemcpy : cudaGraphNodeTypeMemset;
    case SIMT_WORK_HOST_FUNCTION:
    case SIMT_WORK_ROUTINE: break;
    }
    return cudaGraphNodeTypeHost;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    SimtRecording recording;
    SIMT_REQUIRE_VALUE(graph);
    *graph = NULL;
    SIMT_TRY(simt_capture_end(stream, &recording));
    *graph = simt_allocate_zeroed(sizeof **graph);
    for (size_t i = 0; i < recording.count; i++) {
        Node *node = append(*graph, type_of(&recording.items[i]), &recording.items[i], 1);
        if (i)
            push(&node->dependencies, (*graph)->nodes.items[i - 1]);
    }
    simt_recording_clear(&recording);
    return cudaSuccess;
}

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

static cudaError_t submit_ordered(const Graph *ordered, cudaStream_t stream)
{
    for (size_t i = 0; i < ordered->nodes.count; i++)
        if (!ordered->nodes.items[i]->is_disabled)
            SIMT_TRY(simt_recording_play(&ordered->nodes.items[i]->recording, stream));
    return cudaSuccess;
}

static cudaError_t submit_child(const void *graph, cudaStream_t stream)
{
    Graph ordered = {0};
    SIMT_TRY(order(&ordered, graph));
    cudaError_t error = submit_ordered(&ordered, stream);
    clear(&ordered);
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
    SIMT_REQUIRE_VALUE(node && belong_to(graph, dependencies, count));
    SIMT_TRY(record(&recording, type, parameters));
    Node *added = append(graph, type, recording.items, recording.count);
    simt_recording_clear(&recording);
    for (size_t i = 0; i < count; i++)
        push(&added->dependencies, dependencies[i]);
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

/* Executable graphs */

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags)
{
    Graph ordered = {0};
    (void)flags;
    SIMT_REQUIRE_VALUE(executable);
    SIMT_TRY(order(&ordered, graph));
    *executable = simt_allocate_zeroed(sizeof **executable);
    (*executable)->ordered = ordered;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags)
{
    return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable)
{
    SIMT_REQUIRE_VALUE(executable);
    clear(&executable->ordered);
    free(executable);
    return cudaSuccess;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream)
{
    SIMT_REQUIRE_VALUE(executable);
    return simt_resolve_stream(stream, &(void *){NULL});
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream)
{
    SIMT_TRY(cudaGraphUpload(executable, stream));
    return submit_ordered(&executable->ordered, stream);
}

static Node *find_copy(cudaGraphExec_t executable, const Node *node)
{
    for (size_t i = 0; executable && i < executable->ordered.nodes.count; i++)
        if (executable->ordered.nodes.items[i]->identity == node)
            return executable->ordered.nodes.items[i];
    return NULL;
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *kernel)
{
    return cudaGraphKernelNodeSetParams(find_copy(executable, node), kernel);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaMemcpy3DParms *copy)
{
    return cudaGraphMemcpyNodeSetParams(find_copy(executable, node), copy);
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaMemsetParams *fill)
{
    return cudaGraphMemsetNodeSetParams(find_copy(executable, node), fill);
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                           const struct cudaHostNodeParams *host)
{
    return cudaGraphHostNodeSetParams(find_copy(executable, node), host);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node, void *to,
                                               const void *from, size_t size, enum cudaMemcpyKind kind)
{
    return cudaGraphMemcpyNodeSetParams1D(find_copy(executable, node), to, from, size, kind);
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned is_enabled)
{
    Node *copy = find_copy(executable, node);
    SIMT_REQUIRE_VALUE(copy && copy->type <= cudaGraphNodeTypeMemset);
    copy->is_disabled = !is_enabled;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned *is_enabled)
{
    const Node *copy = find_copy(executable, node);
    SIMT_REQUIRE_VALUE(copy && copy->type <= cudaGraphNodeTypeMemset && is_enabled);
    *is_enabled = !copy->is_disabled;
    return cudaSuccess;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo *outcome)
{
    Graph ordered = {0};
    SIMT_REQUIRE_VALUE(executable && graph && outcome);
    *outcome = (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateErrorTopologyChanged};
    SIMT_REQUIRE(graph->nodes.count == executable->ordered.nodes.count, cudaErrorGraphExecUpdateFailure);
    SIMT_TRY(order(&ordered, graph));
    for (size_t i = 0; i < ordered.nodes.count; i++) {
        ordered.nodes.items[i]->identity = executable->ordered.nodes.items[i]->identity;
        ordered.nodes.items[i]->is_disabled = executable->ordered.nodes.items[i]->is_disabled;
    }
    clear(&executable->ordered);
    executable->ordered = ordered;
    outcome->result = cudaGraphExecUpdateSuccess;
    return cudaSuccess;
}

/* Whole graphs: their order, their copies, and their capture from a stream. */
#include "runtime/api/graphs.h"

#include <stdlib.h>

void simt_nodes_push(Nodes *nodes, Node *node)
{
    nodes->items = simt_reserve(nodes->items, &nodes->capacity, nodes->count + 1, sizeof(Node *));
    nodes->items[nodes->count++] = node;
}

Node *simt_graph_append(Graph *graph, enum cudaGraphNodeType type, const SimtWork *items, size_t count)
{
    Node *node = simt_allocate_zeroed(sizeof *node);
    *node = (Node){.identity = graph, .index = graph->nodes.count, .type = type};
    simt_recording_add(&node->recording, items, count);
    simt_nodes_push(&graph->nodes, node);
    return node;
}

static Node *append_copy(Graph *graph, const Node *node)
{
    return simt_graph_append(graph, node->type, node->recording.items, node->recording.count);
}

void simt_graph_clear(Graph *graph)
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

bool simt_graph_has(const Graph *graph, const cudaGraphNode_t *nodes, size_t count)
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

cudaError_t simt_graph_order(Graph *ordered, const Graph *graph)
{
    SIMT_REQUIRE_VALUE(graph);
    Mark *marks = simt_allocate_zeroed((graph->nodes.count + 1) * sizeof *marks);
    size_t placed = 0;
    while (placed < graph->nodes.count && place(ordered, graph->nodes.items[placed], marks))
        placed++;
    free(marks);
    if (placed == graph->nodes.count)
        return cudaSuccess;
    simt_graph_clear(ordered);
    return simt_result(cudaErrorInvalidValue);
}

cudaError_t simt_graph_submit(const Graph *ordered, cudaStream_t stream)
{
    for (size_t i = 0; i < ordered->nodes.count; i++)
        if (!ordered->nodes.items[i]->is_disabled)
            SIMT_TRY(simt_recording_play(&ordered->nodes.items[i]->recording, stream));
    return cudaSuccess;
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
    simt_graph_clear(graph);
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
            simt_nodes_push(&copies[i]->dependencies, copies[originals[i]->dependencies.items[j]->index]);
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
    SIMT_REQUIRE_VALUE(simt_graph_has(graph, from, count) && simt_graph_has(graph, to, count) && !edges);
    for (size_t i = 0; i < count; i++)
        simt_nodes_push(&to[i]->dependencies, from[i]);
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
        Node *node = simt_graph_append(*graph, type_of(&recording.items[i]), &recording.items[i], 1);
        if (i)
            simt_nodes_push(&node->dependencies, (*graph)->nodes.items[i - 1]);
    }
    simt_recording_clear(&recording);
    return cudaSuccess;
}

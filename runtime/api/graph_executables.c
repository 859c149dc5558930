/* Executable graphs: making, launching and updating them. */
#include <stdlib.h>

#include "runtime/api/graphs.h"

struct CUgraphExec_st {
    Graph ordered;
};

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags)
{
    Graph ordered = {0};
    (void)flags;
    SIMT_REQUIRE_VALUE(executable);
    SIMT_TRY(simt_graph_order(&ordered, graph));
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
    simt_graph_clear(&executable->ordered);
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
    return simt_graph_submit(&executable->ordered, stream);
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
    SIMT_TRY(simt_graph_order(&ordered, graph));
    for (size_t i = 0; i < ordered.nodes.count; i++) {
        ordered.nodes.items[i]->identity = executable->ordered.nodes.items[i]->identity;
        ordered.nodes.items[i]->is_disabled = executable->ordered.nodes.items[i]->is_disabled;
    }
    simt_graph_clear(&executable->ordered);
    executable->ordered = ordered;
    outcome->result = cudaGraphExecUpdateSuccess;
    return cudaSuccess;
}

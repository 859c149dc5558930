/* Graphs. A node is a recording of the calls that it stands for, and an executable graph holds copies of the nodes in
 * an order that respects their dependencies. A launch plays them one after another. */
#ifndef SIMTCC_RUNTIME_API_GRAPHS_H
#define SIMTCC_RUNTIME_API_GRAPHS_H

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

void simt_nodes_push(Nodes *nodes, Node *node);
Node *simt_graph_append(Graph *graph, enum cudaGraphNodeType type, const SimtWork *items, size_t count);
void simt_graph_clear(Graph *graph);
bool simt_graph_has(const Graph *graph, const cudaGraphNode_t *nodes, size_t count);
/* Copies the nodes into `ordered`, each after those that it depends on. Fails if there is a cycle. */
cudaError_t simt_graph_order(Graph *ordered, const Graph *graph);
cudaError_t simt_graph_submit(const Graph *ordered, cudaStream_t stream);

#endif

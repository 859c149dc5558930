// The nodes of a captured graph can be told apart, read, changed and switched off.
#include <stdio.h>

__global__ void add(int *values, int amount)
{
    values[threadIdx.x] += amount;
}

int main()
{
    int *values, *results;
    cudaMalloc(&values, 2 * sizeof(int));
    cudaMallocHost(&results, 2 * sizeof(int));
    results[1] = -1;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMemsetAsync(values, 0, 2 * sizeof(int), stream);
    add<<<1, 2, 0, stream>>>(values, 3);
    cudaMemcpyAsync(results, values, sizeof(int), cudaMemcpyDeviceToHost, stream);
    cudaStreamEndCapture(stream, &graph);

    cudaGraphNode_t nodes[3], by_type[3];
    size_t count = 3;
    cudaGraphGetNodes(graph, nodes, &count);
    for (cudaGraphNode_t node : nodes) {
        cudaGraphNodeType type;
        cudaGraphNodeGetType(node, &type);
        by_type[type] = node;
    }
    cudaGraphNode_t launch = by_type[cudaGraphNodeTypeKernel], copy = by_type[cudaGraphNodeTypeMemcpy];
    cudaGraphExec_t executable;
    cudaGraphInstantiateWithFlags(&executable, graph, cudaGraphInstantiateFlagAutoFreeOnLaunch);
    auto show = [&](const char *title, cudaError_t error) {
        cudaGraphLaunch(executable, stream);
        cudaStreamSynchronize(stream);
        printf("%s: %d, %d %d\n", title, error, results[0], results[1]);
    };

    cudaKernelNodeParams kernel;
    show("read", cudaGraphKernelNodeGetParams(launch, &kernel));
    printf("%d %u %d\n", kernel.func == (void *)add, kernel.blockDim.x, *(int *)kernel.kernelParams[1]);
    int amount = 5;
    void *arguments[] = {kernel.kernelParams[0], &amount};
    kernel.kernelParams = arguments;
    show("kernel", cudaGraphExecKernelNodeSetParams(executable, launch, &kernel));
    show("wrong type", cudaGraphExecKernelNodeSetParams(executable, copy, &kernel));
    cudaMemsetParams fill = {values, 0, 1, 1, 2 * sizeof(int), 1};
    show("fill", cudaGraphExecMemsetNodeSetParams(executable, by_type[cudaGraphNodeTypeMemset], &fill));
    show("copy", cudaGraphExecMemcpyNodeSetParams1D(executable, copy, results + 1, values, sizeof(int),
                                                    cudaMemcpyDeviceToHost));
    show("disabled", cudaGraphNodeSetEnabled(executable, launch, 0));
    unsigned is_enabled = 1;
    cudaGraphNodeGetEnabled(executable, launch, &is_enabled);
    printf("%u\n", is_enabled);
}

// Graphs, built node by node or captured from streams, do nothing until they are launched.
#include <stdio.h>

__global__ void scale_and_add(int *values, int factor, int term)
{
    values[threadIdx.x] = values[threadIdx.x] * factor + term;
}

static void show(void *values)
{
    printf("%d %d\n", ((int *)values)[0], ((int *)values)[3]);
}

static void status(const char *what, cudaError_t error)
{
    printf("%s: %s\n", what, cudaGetErrorName(error));
}

static cudaGraph_t capture(int *device, int *host, int term, cudaStream_t first, cudaStream_t second)
{
    cudaGraph_t graph;
    cudaEvent_t forked, joined;
    cudaEventCreate(&forked);
    cudaEventCreate(&joined);
    cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
    scale_and_add<<<1, 4, 0, first>>>(device, 2, 0);
    cudaEventRecord(forked, first);
    cudaStreamWaitEvent(second, forked);
    scale_and_add<<<1, 1, 0, second>>>(device, 1, term);
    cudaEventRecord(joined, second);
    cudaStreamWaitEvent(first, joined);
    cudaMemcpyAsync(host, device, 4 * sizeof(int), cudaMemcpyDeviceToHost, first);
    cudaLaunchHostFunc(first, show, host);
    cudaStreamEndCapture(first, &graph);
    return graph;
}

int main()
{
    int *device, *host;
    cudaStream_t first, second;
    cudaMalloc(&device, 4 * sizeof(int));
    cudaMallocHost(&host, 4 * sizeof(int));
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaGraph_t captured = capture(device, host, 1, first, second), built, clone;
    size_t count;
    cudaGraphGetNodes(captured, NULL, &count);
    printf("%zu nodes\n", count);

    // The nodes are added in another order than they run in.
    int factor = 1, term = 42;
    void *arguments[] = {&device, &factor, &term};
    cudaKernelNodeParams kernel = {(void *)scale_and_add, dim3(1), dim3(4), 0, arguments};
    cudaMemsetParams fill = {device, 0, 258, sizeof(int), 4, 1};
    cudaGraphNode_t adds, fills, child;
    cudaGraphCreate(&built, 0);
    cudaGraphAddKernelNode(&adds, built, NULL, 0, &kernel);
    cudaGraphAddChildGraphNode(&child, built, &adds, 1, captured);
    cudaGraphAddMemsetNode(&fills, built, NULL, 0, &fill);
    cudaGraphAddDependencies(built, &fills, &adds, NULL, 1);
    cudaGraphClone(&clone, built);
    term = 742;

    cudaGraphExec_t whole, part, cloned;
    cudaGraphInstantiate(&whole, built);
    cudaGraphInstantiate(&cloned, clone);
    cudaGraphInstantiate(&part, captured, NULL, NULL, 0);
    cudaGraphDestroy(captured);
    cudaGraphLaunch(whole, first);
    cudaGraphLaunch(part, first);
    cudaGraphExecKernelNodeSetParams(whole, adds, &kernel);
    cudaGraphLaunch(whole, first);
    cudaGraphLaunch(cloned, first);
    cudaStreamSynchronize(first);

    cudaGraphExecUpdateResultInfo outcome;
    status("same shape", cudaGraphExecUpdate(part, capture(device, host, 9, first, second), &outcome));
    cudaGraphLaunch(part, second);
    cudaStreamSynchronize(second);
    status("another shape", cudaGraphExecUpdate(part, built, &outcome));
    cudaGraphAddDependencies(built, &child, &fills, NULL, 1);
    status("cycle", cudaGraphInstantiate(&cloned, built));

    status("default stream", cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    status("not capturing", cudaStreamEndCapture(first, &captured));
    cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
    status("waiting", cudaStreamSynchronize(first));
    status("after waiting", cudaStreamEndCapture(first, &captured));
}

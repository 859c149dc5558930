// OpenMP, NVTX and the profiler's calls change nothing.
// flags: -Xcompiler -fopenmp -lgomp -lnvToolsExt
#include <cuda_profiler_api.h>
#include <nvToolsExt.h>
#include <nvtx3/nvToolsExt.h>
#include <omp.h>
#include <stdio.h>

int main()
{
    double start = omp_get_wtime();
    nvtxEventAttributes_t event = {0};
    event.version = NVTX_VERSION;
    event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
    event.messageType = NVTX_MESSAGE_TYPE_ASCII;
    event.message.ascii = "outer";
    nvtxRangePushEx(&event);
    nvtxRangePush("inner");
    omp_set_num_threads(4);
    int sum = cudaProfilerStart();
#pragma omp parallel reduction(+ : sum)
    for (int i = omp_get_thread_num(); i < 100; i += omp_get_num_threads())
        sum += i;
    nvtxRangePop();
    nvtxRangePop();
    printf("%d %d %d\n", sum, event.size, omp_get_wtime() >= start);
    return cudaProfilerStop();
}

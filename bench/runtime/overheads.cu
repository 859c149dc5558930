// The runtime's own costs, each the least of many tries. runtime.py builds this as it is and with --schedule=fibers.
#include <chrono>
#include <stdio.h>
#include <sys/resource.h>

enum { THREADS = 256, BARRIERS = 200, LAUNCHES = 200 };

__global__ void empty() {}

__global__ void mark(int *last)
{
    if (blockIdx.x == gridDim.x - 1)
        *last = blockIdx.x;
}

__global__ void meet(int count)
{
    for (int i = 0; i < count; i++)
        __syncthreads();
}

template <class Work> double least_nanoseconds(Work work)
{
    double least = 1e18;
    for (int attempt = 0; attempt < 300; attempt++) {
        auto start = std::chrono::steady_clock::now();
        work();
        least = fmin(least, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
    }
    return least;
}

double launch_nanoseconds(int blocks)
{
    auto launch = [=] {
        for (int i = 0; i < LAUNCHES; i++)
            empty<<<blocks, 32>>>();
    };
    return least_nanoseconds(launch) / LAUNCHES;
}

long peak_kilobytes_after(int blocks, int *last)
{
    mark<<<blocks, 1>>>(last);
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

int main()
{
    int *last;
    cudaMallocManaged(&last, sizeof *last);
    printf("one_block %g\n", launch_nanoseconds(1));
    printf("many_blocks %g\n", launch_nanoseconds(16));
    long before = peak_kilobytes_after(10, last);
    printf("growth %ld\n", peak_kilobytes_after(10000000, last) - before);
    printf("barrier %g\n", least_nanoseconds([] { meet<<<1, THREADS>>>(BARRIERS); }) / (THREADS * BARRIERS));
    return cudaDeviceSynchronize();
}

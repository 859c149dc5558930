// std::unique_ptr owning host and device memory, and std::chrono durations around a launch (no times are printed).
#include <chrono>
#include <cstdio>
#include <memory>
#include <utility>
#include <vector>

struct Job {
    int id;
    explicit Job(int id) : id(id) {}
    ~Job() { printf("job %d ends\n", id); }
};
struct DeviceFree {
    void operator()(void *p) const { printf("device free %d\n", (int)cudaFree(p)); }
};
template <class T> std::unique_ptr<T[], DeviceFree> device_array(size_t n)
{
    T *p = nullptr;
    cudaMalloc(&p, n * sizeof(T));
    return std::unique_ptr<T[], DeviceFree>(p);
}
static int consume(std::unique_ptr<Job> job)
{
    return job->id;
}

__global__ void cubes(int *out)
{
    out[threadIdx.x] = threadIdx.x * threadIdx.x * threadIdx.x;
}

int main()
{
    namespace chrono = std::chrono;
    auto device = device_array<int>(8);
    auto host = std::make_unique<int[]>(9);
    auto start = chrono::steady_clock::now();
    chrono::high_resolution_clock::time_point other = chrono::high_resolution_clock::now();
    cubes<<<1, 8>>>(device.get());
    cudaMemcpy(host.get(), device.get(), 8 * sizeof(int), cudaMemcpyDeviceToHost);
    auto stop = chrono::steady_clock::now();
    chrono::duration<double, std::milli> elapsed = stop - start;
    printf("%d %d, forward %d %d %d\n", host[7], host[8], stop >= start, elapsed.count() >= 0,
           other - other == chrono::seconds(0));
    chrono::microseconds span = chrono::seconds(2) + chrono::milliseconds(750) - chrono::microseconds(1);
    printf("%lld %lld %.6f %.1f\n", (long long)span.count(),
           (long long)chrono::duration_cast<chrono::milliseconds>(span).count(), chrono::duration<double>(span).count(),
           chrono::duration<float, std::micro>(chrono::nanoseconds(1500)).count());
    printf("%lld\n", (long long)chrono::duration_cast<chrono::nanoseconds>((start + span) - start).count());

    std::unique_ptr<Job> a(new Job(1)), b = std::make_unique<Job>(2), c;
    c = std::move(a);
    printf("%d %d %d\n", a == nullptr, bool(b), (*c).id);
    b.reset(new Job(3));
    int id = consume(std::move(b));
    printf("consumed %d\n", id);
    delete c.release();
    std::vector<std::unique_ptr<Job>> queue;
    for (int i = 4; i < 7; i++)
        queue.push_back(std::make_unique<Job>(i));
    while (queue.size() > 1)
        queue.pop_back();
    std::unique_ptr<void, decltype(&cudaFree)> raw(device_array<char>(4).release(), &cudaFree);
    printf("leaving with %d\n", raw != nullptr);
    return 0;
}

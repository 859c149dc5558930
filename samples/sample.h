// What the samples share: a check for CUDA calls, device arrays and a timer.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <vector>

#define CHECK(call) check(call, __FILE__, __LINE__)

inline void check(cudaError_t error, const char *file, int line)
{
    if (error != cudaSuccess) {
        fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(error));
        exit(1);
    }
}

// An array on the device, for as long as the object lives.
template <typename T> class DeviceArray
{
  public:
    explicit DeviceArray(size_t count) : count_(count) { CHECK(cudaMalloc(&data_, count * sizeof(T))); }
    explicit DeviceArray(const std::vector<T> &values) : DeviceArray(values.size())
    {
        CHECK(cudaMemcpy(data_, values.data(), count_ * sizeof(T), cudaMemcpyHostToDevice));
    }
    DeviceArray(const DeviceArray &) = delete;
    DeviceArray &operator=(const DeviceArray &) = delete;
    ~DeviceArray() { cudaFree(data_); }

    T *data() const { return data_; }
    std::vector<T> download() const
    {
        std::vector<T> values(count_);
        CHECK(cudaMemcpy(values.data(), data_, count_ * sizeof(T), cudaMemcpyDeviceToHost));
        return values;
    }

  private:
    T *data_;
    size_t count_;
};

// The least time that `work` takes in some runs, in milliseconds.
template <typename Work> double best_milliseconds(int runs, Work work)
{
    double best = INFINITY;
    for (int run = 0; run < runs; run++) {
        timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        work();
        CHECK(cudaDeviceSynchronize());
        clock_gettime(CLOCK_MONOTONIC, &end);
        best = min(best, (end.tv_sec - start.tv_sec) * 1e3 + (end.tv_nsec - start.tv_nsec) * 1e-6);
    }
    return best;
}

// Prints the verdict, and gives the exit status.
inline int verdict(const char *what, size_t wrong, size_t count)
{
    if (wrong)
        printf("%s: %zu of %zu are WRONG\n", what, wrong, count);
    else
        printf("%s: all %zu are correct\n", what, count);
    return wrong != 0;
}

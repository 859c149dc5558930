// Device arrays for the cases of this folder: making them, and printing them.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <vector>

template <typename T> T *upload(const std::vector<T> &host)
{
    T *device;
    cudaMalloc(&device, host.size() * sizeof(T));
    cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

template <typename T> std::vector<T> download(const T *device, int n)
{
    std::vector<T> host(n);
    if (cudaMemcpy(host.data(), device, n * sizeof(T), cudaMemcpyDeviceToHost) != cudaSuccess)
        exit(1);
    return host;
}

// Element i holds first + i * step.
template <typename T> T *device_array(int n, int first, int step)
{
    std::vector<T> host(n);
    for (int i = 0; i < n; i++)
        host[i] = T(first + i * step);
    return upload(host);
}

// Prints n values, with a bar between groups.
template <typename T> void show(const char *label, const T *device, int n, int group, int digits = 6)
{
    std::vector<T> host = download(device, n);
    printf("%s:", label);
    for (int i = 0; i < n; i++)
        printf("%s %.*g", i && i % group == 0 ? " |" : "", digits, (double)host[i]);
    printf("\n");
}

#!/usr/bin/env python3
"""Measures the time from source to result, against nvcc's to build, and how compiling scales with the source."""
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

TEN_LINES = """#include <stdio.h>
__global__ void add(int *a) { a[threadIdx.x] += threadIdx.x; }
int main() {
    int *a;
    cudaMallocManaged(&a, 32 * sizeof(int));
    for (int i = 0; i < 32; i++) a[i] = i;
    add<<<1, 32>>>(a);
    cudaDeviceSynchronize();
    return printf("%d\\n", a[31]) != 3;
}
"""

WITH_LIBRARIES = """#include <iostream>
#include <vector>
#include <simt/io.h>
__global__ void copy(float *out, const float *in) {
    float values[4];
    kps::ReadData<float, 4, 1, false>(values, in, 128);
    kps::WriteData<float, 4, 1, false>(out, values, 128);
}
int main() {
    std::vector<float> host(256, 2);
    float *data;
    cudaMalloc(&data, 256 * sizeof(float));
    cudaMemcpy(data, host.data(), 128 * sizeof(float), cudaMemcpyHostToDevice);
    copy<<<1, 32>>>(data + 128, data);
    cudaMemcpy(host.data(), data + 128, 128 * sizeof(float), cudaMemcpyDeviceToHost);
    std::cout << host[127] << std::endl;
}
"""

# Fifty lines, all of them reachable. "@" becomes a number.
SECTION = """template <class T, int N> struct Window@ {
    T items[N];
    __host__ __device__ T total() const
    {
        T sum = 0;
        for (int i = 0; i < N; i++)
            sum += items[i];
        return sum;
    }
};

__device__ float smooth@(const float *in, int i, int count)
{
    Window@<float, 3> window;
    for (int k = 0; k < 3; k++)
        window.items[k] = in[min(max(i + k - 1, 0), count - 1)];
    return sqrtf(window.total()) + @;
}

__global__ void reduce@(const float *in, float *out, int count)
{
    __shared__ float partial[128];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    partial[threadIdx.x] = i < count ? smooth@(in, i, count) : 0;
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        if (threadIdx.x < step)
            partial[threadIdx.x] += partial[threadIdx.x + step];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        atomicAdd(out, partial[0]);
}

static float run@(int count)
{
    float *in, *out, result = 0;
    if (cudaMalloc(&in, count * sizeof(float)) != cudaSuccess || cudaMalloc(&out, sizeof(float)) != cudaSuccess) {
        fprintf(stderr, "no memory in %s\\n", __func__);
        exit(1);
    }
    cudaMemset(in, 0, count * sizeof(float));
    cudaMemset(out, 0, sizeof(float));
    reduce@<<<(count + 127) / 128, 128>>>(in, out, count);
    cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
    cudaFree(in);
    cudaFree(out);
    return result;
}

"""


class Cost(NamedTuple):
    ms: float
    megabytes: float


def program_of(lines: int) -> str:
    numbers = [str(number) for number in range(lines // SECTION.count("\n"))]
    calls = "".join(f"total += run{number}(1000);" for number in numbers)
    return "".join(SECTION.replace("@", number) for number in numbers) + \
        f'int main() {{ float total = 0; {calls} printf("%g\\n", total); }}\n'


def run_once(command: list[str]) -> float:
    silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    if os.waitpid(os.posix_spawnp(command[0], command, os.environ, file_actions=silence), 0)[1]:
        sys.exit(f"failed: {' '.join(command)}")
    return (time.perf_counter() - start) * 1000


def measure(label: str, runs: int, *command: str) -> Cost:
    """The median time. GNU time takes the peak of memory, since a child of Python's starts with Python's."""
    run_once(["time", "-f", "%M", "-o", "peak", *command])
    cost = Cost(statistics.median(run_once(list(command)) for _ in range(runs)), int(Path("peak").read_text()) / 1024)
    print(f"{label:<30}{cost.ms:>9.1f} ms{cost.megabytes:>7.0f} MB", flush=True)
    return cost


def main(simtcc: str) -> None:
    Path("ten.cu").write_text(TEN_LINES)
    ours = measure("ten lines, run", 101, simtcc, "--backend=tcc", "-run", "ten.cu")
    if shutil.which("nvcc"):
        theirs = measure("ten lines, built by nvcc", 3, "nvcc", "ten.cu")
        print(f"{theirs.ms / ours.ms:.0f} times quicker than nvcc")
    Path("libraries.cu").write_text(WITH_LIBRARIES)
    measure("iostream, vector and IO, run", 51, simtcc, "--backend=tcc", "-run", "libraries.cu")
    costs = []
    for lines in (5000, 50000):
        Path("long.cu").write_text(program_of(lines))
        costs.append(measure(f"{lines:,} lines, built", 5, simtcc, "--backend=tcc", "long.cu"))
    short, long = costs
    print(f"ten times the source: {long.ms / short.ms:.1f} times the time, "
          f"{long.megabytes / short.megabytes:.1f} times the memory")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(f"usage: {sys.argv[0]} PATH/simtcc")
    path = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        main(path)

// The calls of CUDA's runtime that device code may make: there, __simt_device_NAME stands in for NAME. Launches from
// a kernel run in the order in which they were made, which is all that streams and events can ask for.
#pragma once
#include <cuda_runtime.h>

#define __SIMT_DEVICE_CALL(name) __device__ inline cudaError_t __simt_device_##name

__SIMT_DEVICE_CALL(cudaGetLastError)() { return cudaError_t(__simt_child_error(true)); }
__SIMT_DEVICE_CALL(cudaPeekAtLastError)() { return cudaError_t(__simt_child_error(false)); }

__device__ inline const char *__simt_device_cudaGetErrorString(cudaError_t error)
{
#define SIMT_ERROR(name, number, text) error == number ? text:
    return
#include <simt/cuda_errors.def>
        "unrecognized error code";
#undef SIMT_ERROR
}

__SIMT_DEVICE_CALL(cudaMalloc)(void **pointer, size_t size)
{
    return (*pointer = __simt_malloc(size)) ? cudaSuccess : cudaErrorMemoryAllocation;
}
__SIMT_DEVICE_CALL(cudaFree)(void *pointer) { return __simt_free(pointer), cudaSuccess; }

// A null `source` fills.
template <class = void> __global__ void __simt_transfer(void *destination, const void *source, int byte, size_t size)
{
    source ? __simt_memcpy(destination, source, size) : __simt_memset(destination, byte, size);
}
__SIMT_DEVICE_CALL(cudaMemcpyAsync)
(void *destination, const void *source, size_t size, cudaMemcpyKind, cudaStream_t stream)
{
    __simt_transfer<><<<1, 1, 0, stream>>>(destination, source, 0, size);
    return cudaSuccess;
}
__SIMT_DEVICE_CALL(cudaMemsetAsync)(void *destination, int byte, size_t size, cudaStream_t stream)
{
    __simt_transfer<><<<1, 1, 0, stream>>>(destination, nullptr, byte, size);
    return cudaSuccess;
}

__SIMT_DEVICE_CALL(cudaStreamCreateWithFlags)(cudaStream_t *stream, unsigned) { return *stream = nullptr, cudaSuccess; }
__SIMT_DEVICE_CALL(cudaStreamDestroy)(cudaStream_t) { return cudaSuccess; }
__SIMT_DEVICE_CALL(cudaStreamWaitEvent)(cudaStream_t, cudaEvent_t, unsigned) { return cudaSuccess; }
__SIMT_DEVICE_CALL(cudaEventCreateWithFlags)(cudaEvent_t *event, unsigned) { return *event = nullptr, cudaSuccess; }
__SIMT_DEVICE_CALL(cudaEventRecord)(cudaEvent_t, cudaStream_t) { return cudaSuccess; }
__SIMT_DEVICE_CALL(cudaEventDestroy)(cudaEvent_t) { return cudaSuccess; }

#undef __SIMT_DEVICE_CALL

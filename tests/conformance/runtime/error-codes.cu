// The codes, names and strings that bad frees, allocations, copies and device numbers return.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

static void say(const char *what, cudaError_t error)
{
    printf("%s: %d %s (%s)\n", what, error, cudaGetErrorName(error), cudaGetErrorString(error));
}

int main()
{
    char *device, *other, *pinned, *plain = (char *)calloc(256, 1);
    say("allocate", cudaMalloc(&device, 256));
    say("allocate nothing", cudaMalloc(&other, 0));
    printf("which gives null %d\n", other == NULL);
    say("allocate a petabyte", cudaMalloc(&other, (size_t)1 << 50));
    say("allocate into null", cudaMalloc((void **)NULL, 16));
    say("copy nothing", cudaMemcpy(device, plain, 0, cudaMemcpyHostToDevice));
    say("copy to null", cudaMemcpy(NULL, plain, 16, cudaMemcpyHostToDevice));
    say("copy in no direction", cudaMemcpy(device, plain, 16, (cudaMemcpyKind)7));
    say("set null", cudaMemset(NULL, 0, 16));
    say("device 99", cudaSetDevice(99));
    say("device 0", cudaSetDevice(0));
    say("free null", cudaFree(NULL));
    say("free host memory", cudaFree(plain));
    say("free from the middle", cudaFree(device + 16));
    say("free as pinned", cudaFreeHost(device));
    say("free", cudaFree(device));
    say("free again", cudaFree(device));
    cudaMallocHost(&pinned, 64);
    say("free pinned", cudaFreeHost(pinned));
    say("still usable", cudaDeviceSynchronize());

    const cudaError_t others[] = {cudaErrorInvalidConfiguration,  cudaErrorInvalidSymbol, cudaErrorNoDevice,
                                  cudaErrorInvalidResourceHandle, cudaErrorNotReady,      cudaErrorIllegalAddress,
                                  cudaErrorLaunchOutOfResources,  cudaErrorAssert,        cudaErrorMisalignedAddress,
                                  cudaErrorLaunchFailure,         cudaErrorNotSupported,  cudaErrorUnknown};
    for (int i = 0; i < 12; i++)
        say("code", others[i]);
    free(plain);
    return 0;
}

/* Most programs include this header out of habit. It has the driver API's basic types, and its simplest questions. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000

enum cudaError_enum { CUDA_SUCCESS = 0, CUDA_ERROR_INVALID_VALUE = 1, CUDA_ERROR_UNKNOWN = 999 };
typedef enum cudaError_enum CUresult;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;

/* The two APIs number their errors alike. */
#ifdef __SIMTCC__
inline CUresult cuInit(unsigned) { return CUDA_SUCCESS; }
inline CUresult cuDriverGetVersion(int *version) { return CUresult(cudaDriverGetVersion(version)); }
inline CUresult cuDeviceGetCount(int *count) { return CUresult(cudaGetDeviceCount(count)); }
inline CUresult cuMemGetInfo(size_t *free, size_t *total) { return CUresult(cudaMemGetInfo(free, total)); }
#endif

#endif

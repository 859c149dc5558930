/* The element types that CUDA's libraries name. */
#ifndef __LIBRARY_TYPES_H__
#define __LIBRARY_TYPES_H__

typedef enum cudaDataType_t {
    CUDA_R_32F,
    CUDA_R_64F,
    CUDA_R_16F,
    CUDA_R_8I,
    CUDA_R_32I = 10,
    CUDA_R_16BF = 14
} cudaDataType_t,
    cudaDataType;

#endif

// Texture references, which CUDA 12 dropped. The host sets their members and kernels read them, so they are managed.
#pragma once
#include <simt/device/texture.h>
#include <simt/device/traits.h>

enum {
    cudaTextureType1D = 1,
    cudaTextureType2D,
    cudaTextureType3D,
    cudaTextureType1DLayered = 0xf1,
    cudaTextureType2DLayered
};

struct textureReference {
    int normalized;
    cudaTextureFilterMode filterMode;
    cudaTextureAddressMode addressMode[3];
    cudaChannelFormatDesc channelDesc;
    __simt_image __image;
};

template <class T, int Shape = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct [[simt_managed]] texture : textureReference {
    static constexpr int __channels = sizeof(T) / sizeof(typename __simt_channel<T>::type);
    using __floats = __simt_choose<__channels == 4, float4, __simt_choose<__channels == 2, float2, float>>;
    using __result = __simt_choose<Mode == cudaReadModeElementType, T, __floats>;

    constexpr texture(int normalized = false, cudaTextureFilterMode filter = cudaFilterModePoint,
                      cudaTextureAddressMode address = cudaAddressModeClamp)
        : textureReference{normalized, filter, {address, address, address}, cudaCreateChannelDesc<T>()}
    {
    }
    __device__ __simt_texture __described() const
    {
        return {__image, {{addressMode[0], addressMode[1], addressMode[2]}, filterMode, Mode, false, {}, normalized}};
    }
};

template <class T, int Shape, cudaTextureReadMode Mode>
__device__ auto tex1Dfetch(const texture<T, Shape, Mode> &reference, int x)
{
    return __simt_fetch_element<typename texture<T, Shape, Mode>::__result>(reference.__described(), x);
}

#define __SIMT_REFERENCE_FETCH(name, rank, parameters, ...) \
    template <class T, int Shape, cudaTextureReadMode Mode> \
    __device__ auto name(const texture<T, Shape, Mode> &reference, __SIMT_UNPACK parameters) \
    { \
        return __simt_fetch<typename texture<T, Shape, Mode>::__result, rank>(reference.__described(), __VA_ARGS__); \
    }
__SIMT_EACH_FETCH(__SIMT_REFERENCE_FETCH)

// Binding waits for kernels that may still read the reference.
__host__ inline cudaError_t __simt_bind(size_t *offset, const textureReference *reference, cudaResourceDesc resource)
{
    if (offset)
        *offset = 0;
    cudaError_t error = cudaDeviceSynchronize();
    return error ? error : simt_describe_image(&const_cast<textureReference *>(reference)->__image, &resource);
}

__host__ inline cudaError_t cudaBindTexture(size_t *offset, const textureReference *reference, const void *data,
                                            const cudaChannelFormatDesc *format, size_t bytes = ~0u)
{
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {(void *)data, *format, bytes};
    return __simt_bind(offset, reference, resource);
}
__host__ inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference, const void *data,
                                            const cudaChannelFormatDesc &format, size_t bytes = ~0u)
{
    return cudaBindTexture(offset, &reference, data, &format, bytes);
}
template <class T, int Shape, cudaTextureReadMode Mode>
__host__ cudaError_t cudaBindTexture(size_t *offset, const texture<T, Shape, Mode> &reference, const void *data,
                                     size_t bytes = ~0u)
{
    return cudaBindTexture(offset, reference, data, cudaCreateChannelDesc<T>(), bytes);
}

__host__ inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference *reference, const void *data,
                                              const cudaChannelFormatDesc *format, size_t width, size_t height,
                                              size_t pitch)
{
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {(void *)data, *format, width, height, pitch};
    return __simt_bind(offset, reference, resource);
}
__host__ inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference, const void *data,
                                              const cudaChannelFormatDesc &format, size_t width, size_t height,
                                              size_t pitch)
{
    return cudaBindTexture2D(offset, &reference, data, &format, width, height, pitch);
}
template <class T, int Shape, cudaTextureReadMode Mode>
__host__ cudaError_t cudaBindTexture2D(size_t *offset, const texture<T, Shape, Mode> &reference, const void *data,
                                       size_t width, size_t height, size_t pitch)
{
    return cudaBindTexture2D(offset, reference, data, cudaCreateChannelDesc<T>(), width, height, pitch);
}

// An array knows its own format.
__host__ inline cudaError_t cudaBindTextureToArray(const textureReference *reference, cudaArray_const_t array,
                                                   const cudaChannelFormatDesc *)
{
    return __simt_bind(nullptr, reference, {cudaResourceTypeArray, {{(cudaArray_t)array}}});
}
__host__ inline cudaError_t cudaBindTextureToArray(const textureReference &reference, cudaArray_const_t array,
                                                   const cudaChannelFormatDesc &format = {})
{
    return cudaBindTextureToArray(&reference, array, &format);
}

__host__ inline cudaError_t cudaUnbindTexture(const textureReference *) { return cudaDeviceSynchronize(); }
__host__ inline cudaError_t cudaUnbindTexture(const textureReference &) { return cudaDeviceSynchronize(); }

/* CUDA arrays, textures and surfaces. An array is plain device memory, and kernels fetch from it in software. */
#include "runtime/api/api.h"
#include "runtime/include/texture_types.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct __simt_image Image;

enum { CUBE_FACES = 6 };

struct cudaArray {
    Image image;
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent;
    unsigned flags;
    struct cudaArray *next;
};

static struct cudaArray *arrays;

/* Formats */

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

static size_t texel_bytes(const Image *image)
{
    return (size_t)image->channels * image->channel_bytes;
}

/* One, two or four channels of the same size. */
static cudaError_t set_format(Image *image, struct cudaChannelFormatDesc format)
{
    bool is_even = (!format.y || format.y == format.x) && (!format.z || format.z == format.y) && format.w == format.z;
    bool is_known = format.x == 32 || format.x == 16 || (format.x == 8 && format.f != cudaChannelFormatKindFloat);
    SIMT_REQUIRE(is_even && is_known && format.f < cudaChannelFormatKindNone, cudaErrorInvalidChannelDescriptor);
    *image = (Image){.channels = format.z ? 4 : format.y ? 2 : 1, .channel_bytes = format.x / 8, .kind = format.f};
    return cudaSuccess;
}

/* A height or depth of 0 stands for 1. */
static cudaError_t set_size(Image *image, struct cudaExtent extent)
{
    SIMT_REQUIRE_VALUE(extent.width && (extent.width | extent.height | extent.depth) <= INT_MAX / 2);
    image->size[0] = (int)extent.width;
    image->size[1] = extent.height ? (int)extent.height : 1;
    image->size[2] = extent.depth ? (int)extent.depth : 1;
    image->pitch = extent.width * texel_bytes(image);
    return cudaSuccess;
}

/* Arrays */

static cudaError_t check_array(cudaArray_const_t array, bool unlinks)
{
    simt_lock(SIMT_LOCK_HANDLES);
    struct cudaArray **link = &arrays;
    while (*link && *link != array)
        link = &(*link)->next;
    bool is_live = *link;
    if (is_live && unlinks)
        *link = array->next;
    simt_unlock(SIMT_LOCK_HANDLES);
    return is_live ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format, struct cudaExtent extent,
                              unsigned flags)
{
    SIMT_REQUIRE_VALUE(array && format && flags < 2 * cudaArrayTextureGather);
    bool is_cubic = extent.width == extent.height && extent.depth && extent.depth % CUBE_FACES == 0;
    SIMT_REQUIRE_VALUE(is_cubic || !(flags & cudaArrayCubemap));
    Image image;
    size_t bytes;
    SIMT_TRY(set_format(&image, *format));
    SIMT_TRY(set_size(&image, extent));
    SIMT_REQUIRE(!__builtin_mul_overflow(image.pitch, (size_t)image.size[1] * image.size[2], &bytes),
                 cudaErrorMemoryAllocation);
    SIMT_TRY(cudaMalloc((void **)&image.data, bytes));
    *array = simt_allocate_zeroed(sizeof **array);
    simt_lock(SIMT_LOCK_HANDLES);
    **array = (struct cudaArray){image, *format, extent, flags, arrays};
    arrays = *array;
    simt_unlock(SIMT_LOCK_HANDLES);
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format, size_t width, size_t height,
                            unsigned flags)
{
    return cudaMalloc3DArray(array, format, make_cudaExtent(width, height, 0), flags);
}

cudaError_t cudaFreeArray(cudaArray_t array)
{
    if (!array)
        return cudaSuccess;
    SIMT_TRY(check_array(array, true));
    void *data = array->image.data;
    free(array);
    return cudaFree(data);
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent, unsigned *flags,
                             cudaArray_t array)
{
    SIMT_TRY(check_array(array, false));
    if (format)
        *format = array->format;
    if (extent)
        *extent = array->extent;
    if (flags)
        *flags = array->flags;
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array)
{
    return cudaArrayGetInfo(format, NULL, NULL, (cudaArray_t)array);
}

/* Copies */

cudaError_t simt_array_volume(cudaArray_t array, struct cudaPitchedPtr *volume, size_t *element_bytes)
{
    SIMT_TRY(check_array(array, false));
    const Image *image = &array->image;
    *volume = make_cudaPitchedPtr(image->data, image->pitch, image->pitch, image->size[1]);
    *element_bytes = texel_bytes(image);
    return cudaSuccess;
}

/* The copy that follows checks the last row against the allocation. */
static cudaError_t find_corner(cudaArray_const_t array, size_t x, size_t y, size_t width, char **corner)
{
    SIMT_TRY(check_array(array, false));
    const Image *image = &array->image;
    SIMT_REQUIRE_VALUE(x < image->pitch && width <= image->pitch - x && y < (size_t)image->size[1]);
    *corner = image->data + y * image->pitch + x;
    return cudaSuccess;
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                              enum cudaMemcpyKind kind)
{
    char *corner;
    SIMT_TRY(find_corner(to, x, y, 0, &corner));
    return cudaMemcpy(corner, from, size, kind);
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                enum cudaMemcpyKind kind)
{
    char *corner;
    SIMT_TRY(find_corner(from, x, y, 0, &corner));
    return cudaMemcpy(to, corner, size, kind);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width,
                                size_t height, enum cudaMemcpyKind kind)
{
    char *corner;
    SIMT_TRY(find_corner(to, x, y, width, &corner));
    return cudaMemcpy2D(corner, to->image.pitch, from, pitch, width, height, kind);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width,
                                     size_t height, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    char *corner;
    SIMT_TRY(find_corner(to, x, y, width, &corner));
    return cudaMemcpy2DAsync(corner, to->image.pitch, from, pitch, width, height, kind, stream);
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                  size_t height, enum cudaMemcpyKind kind)
{
    char *corner;
    SIMT_TRY(find_corner(from, x, y, width, &corner));
    return cudaMemcpy2D(to, pitch, corner, from->image.pitch, width, height, kind);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                       size_t height, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    char *corner;
    SIMT_TRY(find_corner(from, x, y, width, &corner));
    return cudaMemcpy2DAsync(to, pitch, corner, from->image.pitch, width, height, kind, stream);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from, size_t x,
                                     size_t y, size_t width, size_t height, enum cudaMemcpyKind kind)
{
    char *corner;
    SIMT_TRY(find_corner(from, x, y, width, &corner));
    return cudaMemcpy2DToArray(to, to_x, to_y, corner, from->image.pitch, width, height, kind);
}

/* Textures and surfaces */

/* Linear memory ends with its allocation at the latest. */
static cudaError_t describe_linear(Image *image, char *data, struct cudaChannelFormatDesc format, size_t bytes)
{
    SimtAllocation found;
    SIMT_TRY(set_format(image, format));
    SIMT_REQUIRE_VALUE(simt_memory_find(data, &found));
    image->data = data;
    bytes = simt_min(bytes, (size_t)(found.address + found.size - data));
    return set_size(image, make_cudaExtent(bytes / texel_bytes(image), 0, 0));
}

cudaError_t simt_describe_image(Image *image, const struct cudaResourceDesc *resource)
{
    SIMT_REQUIRE_VALUE(resource);
    switch (resource->resType) {
    case cudaResourceTypeArray:
        SIMT_TRY(check_array(resource->res.array.array, false));
        *image = resource->res.array.array->image;
        return cudaSuccess;
    case cudaResourceTypeLinear:
        return describe_linear(image, resource->res.linear.devPtr, resource->res.linear.desc,
                               resource->res.linear.sizeInBytes);
    case cudaResourceTypePitch2D:
        SIMT_TRY(set_format(image, resource->res.pitch2D.desc));
        SIMT_TRY(set_size(image, make_cudaExtent(resource->res.pitch2D.width, resource->res.pitch2D.height, 0)));
        SIMT_REQUIRE_VALUE(resource->res.pitch2D.devPtr && image->pitch <= resource->res.pitch2D.pitchInBytes);
        image->data = resource->res.pitch2D.devPtr;
        image->pitch = resource->res.pitch2D.pitchInBytes;
        return cudaSuccess;
    }
    return simt_result(cudaErrorInvalidValue);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *modes, const struct cudaResourceViewDesc *view)
{
    SIMT_REQUIRE_VALUE(texture && modes);
    SIMT_REQUIRE(!view && !modes->sRGB && !modes->seamlessCubemap, cudaErrorNotSupported);
    struct __simt_texture described = {.modes = *modes};
    SIMT_TRY(simt_describe_image(&described.image, resource));
    bool is_float = described.image.kind == cudaChannelFormatKindFloat;
    bool is_normalised = modes->readMode == cudaReadModeNormalizedFloat;
    SIMT_REQUIRE(!is_normalised || (!is_float && described.image.channel_bytes < 4), cudaErrorInvalidNormSetting);
    SIMT_REQUIRE(is_float || is_normalised || modes->filterMode == cudaFilterModePoint, cudaErrorInvalidFilterSetting);
    void *address;
    SIMT_TRY(cudaMalloc(&address, sizeof described));
    *texture = (uintptr_t)address;
    return cudaMemcpy(address, &described, sizeof described, cudaMemcpyHostToDevice);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture)
{
    return cudaFree((void *)(uintptr_t)texture);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface, const struct cudaResourceDesc *resource)
{
    SIMT_REQUIRE_VALUE(resource && resource->resType == cudaResourceTypeArray);
    return cudaCreateTextureObject(surface, resource, &(struct cudaTextureDesc){0}, NULL);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface)
{
    return cudaDestroyTextureObject(surface);
}

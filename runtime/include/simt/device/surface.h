// Reads and writes of a CUDA array through a surface. `x` counts bytes.
#pragma once
#include <simt/device/texture.h>

// Null where the access is to be skipped.
template <class T>
__device__ T *__simt_surface_element(cudaSurfaceObject_t object, int x, int y, int z, cudaSurfaceBoundaryMode mode)
{
    const __simt_image &image = __simt_texture_of(object).image;
    int3 inside = {max(min(x, int(image.pitch - sizeof(T))), 0), max(min(y, image.size[1] - 1), 0),
                   max(min(z, image.size[2] - 1), 0)};
    if (mode != cudaBoundaryModeClamp && (inside.x != x || inside.y != y || inside.z != z)) {
        if (mode == cudaBoundaryModeTrap)
            __trap();
        return nullptr;
    }
    return (T *)(__simt_row(image, inside.y, inside.z) + inside.x);
}

#define __SIMT_SURFACE_AT(parameters) \
    cudaSurfaceObject_t object, __SIMT_UNPACK parameters, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap
#define __SIMT_SURFACE(name, parameters, ...) \
    template <class T> __device__ void name##read(T *result, __SIMT_SURFACE_AT(parameters)) \
    { \
        T *element = __simt_surface_element<T>(object, __VA_ARGS__, mode); \
        *result = element ? *element : T{}; \
    } \
    template <class T> __device__ T name##read(__SIMT_SURFACE_AT(parameters)) \
    { \
        T *element = __simt_surface_element<T>(object, __VA_ARGS__, mode); \
        return element ? *element : T{}; \
    } \
    template <class T> __device__ void name##write(T value, __SIMT_SURFACE_AT(parameters)) \
    { \
        if (T *element = __simt_surface_element<T>(object, __VA_ARGS__, mode)) \
            *element = value; \
    }
__SIMT_SURFACE(surf1D, (int x), x, 0, 0)
__SIMT_SURFACE(surf2D, (int x, int y), x, y, 0)
__SIMT_SURFACE(surf3D, (int x, int y, int z), x, y, z)
__SIMT_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
__SIMT_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)

/* Copies and fills. All come down to rows of bytes, which must stay within any allocation that they start in. */
#include "runtime/api/work.h"

static cudaError_t check_side(const void *pointer, size_t pitch, const SimtTransfer *transfer, bool is_on_device)
{
    SimtAllocation found;
    if (!simt_memory_find(pointer, &found) || found.kind == SIMT_MEMORY_HEAP)
        return pointer && !is_on_device ? cudaSuccess : cudaErrorInvalidValue;
    size_t room = found.address + found.size - (const char *)pointer, last_row;
    bool fits = !__builtin_mul_overflow(transfer->height - 1, pitch, &last_row) && last_row <= room &&
                transfer->width <= room - last_row;
    return fits ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t simt_submit_transfer(const SimtTransfer *transfer, cudaStream_t stream)
{
    void *handle;
    SIMT_TRY(simt_resolve_stream(stream, &handle));
    if (simt_captures(stream, &(SimtWork){SIMT_WORK_TRANSFER, .transfer = *transfer}))
        return cudaSuccess;
    SIMT_NOTIFY(transferring, transfer);
    return simt_result(simt_device()->transfer(transfer, handle));
}

static cudaError_t copy(SimtTransfer transfer, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    SIMT_TRY(simt_resolve_stream(stream, &(void *){NULL}));
    SIMT_REQUIRE((unsigned)kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    if (!transfer.width || !transfer.height)
        return cudaSuccess;
    SIMT_REQUIRE(transfer.width <= transfer.destination_pitch && transfer.width <= transfer.source_pitch,
                 cudaErrorInvalidPitchValue);
    SIMT_TRY(check_side(transfer.destination, transfer.destination_pitch, &transfer,
                        kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice));
    SIMT_TRY(check_side(transfer.source, transfer.source_pitch, &transfer,
                        kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice));
    return simt_submit_transfer(&transfer, stream);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    return cudaMemcpy2D(to, size, from, size, size, 1, kind);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return cudaMemcpy2DAsync(to, size, from, size, size, 1, kind, stream);
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size)
{
    SIMT_REQUIRE_DEVICE(to_device | from_device);
    return cudaMemcpy(to, from, size, cudaMemcpyDeviceToDevice);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t size,
                                cudaStream_t stream)
{
    SIMT_REQUIRE_DEVICE(to_device | from_device);
    return cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                         enum cudaMemcpyKind kind)
{
    return copy((SimtTransfer){to, from, to_pitch, from_pitch, width, height, .waits = true}, kind, NULL);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy((SimtTransfer){to, from, to_pitch, from_pitch, width, height, .waits = false}, kind, stream);
}

static char *element(struct cudaPitchedPtr volume, struct cudaPos corner, size_t slice)
{
    return (char *)volume.ptr + ((corner.z + slice) * volume.ysize + corner.y) * volume.pitch + corner.x;
}

static bool holds_rows(struct cudaPitchedPtr volume, struct cudaPos corner, struct cudaExtent extent)
{
    return volume.ptr && (extent.depth <= 1 || corner.y + extent.height <= volume.ysize);
}

/* With an array, its position and the extent count its elements, and not bytes. */
static cudaError_t replace_arrays(struct cudaMemcpy3DParms *volume)
{
    size_t element_bytes = 1;
    if (volume->srcArray) {
        SIMT_TRY(simt_array_volume(volume->srcArray, &volume->srcPtr, &element_bytes));
        volume->srcPos.x *= element_bytes;
    }
    if (volume->dstArray) {
        SIMT_TRY(simt_array_volume(volume->dstArray, &volume->dstPtr, &element_bytes));
        volume->dstPos.x *= element_bytes;
    }
    volume->extent.width *= element_bytes;
    return cudaSuccess;
}

static cudaError_t copy_volume(const struct cudaMemcpy3DParms *given, bool waits, cudaStream_t stream)
{
    SIMT_REQUIRE_VALUE(given);
    struct cudaMemcpy3DParms plain = *given, *volume = &plain;
    SIMT_TRY(replace_arrays(volume));
    struct cudaExtent extent = volume->extent;
    SIMT_REQUIRE_VALUE(holds_rows(volume->dstPtr, volume->dstPos, extent));
    SIMT_REQUIRE_VALUE(holds_rows(volume->srcPtr, volume->srcPos, extent));
    for (size_t slice = 0; slice < extent.depth; slice++) {
        SimtTransfer rows = {element(volume->dstPtr, volume->dstPos, slice),
                             element(volume->srcPtr, volume->srcPos, slice),
                             volume->dstPtr.pitch,
                             volume->srcPtr.pitch,
                             extent.width,
                             extent.height,
                             .waits = waits};
        SIMT_TRY(copy(rows, volume->kind, stream));
    }
    return cudaSuccess;
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy)
{
    return copy_volume(copy, true, NULL);
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream)
{
    return copy_volume(copy, false, stream);
}

/* Fills. None of them waits for the device. */

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height, cudaStream_t stream)
{
    SIMT_TRY(simt_resolve_stream(stream, &(void *){NULL}));
    if (!width || !height)
        return cudaSuccess;
    SimtTransfer fill = {to, NULL, pitch, 0, width, height, .byte = byte};
    SIMT_REQUIRE_VALUE(width <= pitch || height == 1);
    SIMT_TRY(check_side(to, pitch, &fill, true));
    return simt_submit_transfer(&fill, stream);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height)
{
    return cudaMemset2DAsync(to, pitch, byte, width, height, NULL);
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream)
{
    return cudaMemset2DAsync(to, size, byte, size, 1, stream);
}

cudaError_t cudaMemset(void *to, int byte, size_t size)
{
    return cudaMemsetAsync(to, byte, size, NULL);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int byte, struct cudaExtent extent, cudaStream_t stream)
{
    struct cudaPos origin = {0};
    SIMT_REQUIRE_VALUE(holds_rows(to, origin, extent));
    for (size_t slice = 0; slice < extent.depth; slice++)
        SIMT_TRY(cudaMemset2DAsync(element(to, origin, slice), to.pitch, byte, extent.width, extent.height, stream));
    return cudaSuccess;
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int byte, struct cudaExtent extent)
{
    return cudaMemset3DAsync(to, byte, extent, NULL);
}

/* Device variables */

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    SIMT_REQUIRE_VALUE(pointer);
    return simt_result(simt_find_variable(symbol, pointer, &(size_t){0}));
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol)
{
    SIMT_REQUIRE_VALUE(size);
    return simt_result(simt_find_variable(symbol, &(void *){NULL}, size));
}

/* Fills in the side of `transfer` that is the variable. `with_host` is the kind if the other side is the host. */
static cudaError_t copy_symbol(SimtTransfer transfer, const void *symbol, size_t offset, enum cudaMemcpyKind kind,
                               enum cudaMemcpyKind with_host, cudaStream_t stream)
{
    void *address;
    size_t size;
    SIMT_TRY(simt_find_variable(symbol, &address, &size));
    SIMT_REQUIRE_VALUE(offset <= size && transfer.width <= size - offset);
    SIMT_REQUIRE(kind == with_host || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
                 cudaErrorInvalidMemcpyDirection);
    if (with_host == cudaMemcpyHostToDevice)
        transfer.destination = (char *)address + offset;
    else
        transfer.source = (char *)address + offset;
    transfer.destination_pitch = transfer.source_pitch = transfer.width;
    transfer.height = 1;
    return copy(transfer, kind, stream);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind)
{
    SimtTransfer transfer = {.source = from, .width = size, .waits = true};
    return copy_symbol(transfer, symbol, offset, kind, cudaMemcpyHostToDevice, NULL);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream)
{
    SimtTransfer transfer = {.source = from, .width = size};
    return copy_symbol(transfer, symbol, offset, kind, cudaMemcpyHostToDevice, stream);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset, enum cudaMemcpyKind kind)
{
    SimtTransfer transfer = {.destination = to, .width = size, .waits = true};
    return copy_symbol(transfer, symbol, offset, kind, cudaMemcpyDeviceToHost, NULL);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    SimtTransfer transfer = {.destination = to, .width = size};
    return copy_symbol(transfer, symbol, offset, kind, cudaMemcpyDeviceToHost, stream);
}

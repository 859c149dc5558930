// Fetches from textures, in software. A channel travels as a word: an integer, or the bits of a float.
#pragma once
#include <simt/device/convert.h>
#include <simt/device/min_max.h>
#include <texture_types.h>

__device__ inline const __simt_texture &__simt_texture_of(__simt_u64 object) { return *(const __simt_texture *)object; }

__device__ inline char *__simt_row(const __simt_image &image, int y, int z)
{
    return image.data + ((size_t)z * image.size[1] + y) * image.pitch;
}

__device__ inline unsigned __simt_channel_word(const __simt_texture &texture, const char *row, int x, int channel)
{
    const __simt_image &image = texture.image;
    size_t index = (size_t)x * image.channels + channel;
    if (channel >= image.channels)
        return 0;
    if (image.channel_bytes == 4)
        return ((const unsigned *)row)[index];
    int word = image.channel_bytes == 2 ? ((const __simt_u16 *)row)[index] : ((const __simt_u8 *)row)[index];
    if (image.kind == cudaChannelFormatKindFloat)
        return __float_as_uint(__simt_half_to_float(word));
    int largest = (1 << 8 * image.channel_bytes) - 1;
    if (image.kind == cudaChannelFormatKindSigned) {
        word -= word > largest / 2 ? largest + 1 : 0;
        largest /= 2;
    }
    bool is_normalised = texture.modes.readMode == cudaReadModeNormalizedFloat;
    return is_normalised ? __float_as_uint(float(max(word, -largest)) / largest) : word;
}

// The T whose channels are word(0), word(1) and so on.
template <class T, class Word> __device__ T __simt_from_channels(Word word)
{
    using Channel = typename __simt_channel<T>::type;
    if constexpr (!__is_class(T))
        return __simt_from_bits<T>(word(0));
    else if constexpr (sizeof(T) == sizeof(Channel))
        return {__simt_from_bits<Channel>(word(0))};
    else if constexpr (sizeof(T) == 2 * sizeof(Channel))
        return {__simt_from_bits<Channel>(word(0)), __simt_from_bits<Channel>(word(1))};
    else
        return {__simt_from_bits<Channel>(word(0)), __simt_from_bits<Channel>(word(1)),
                __simt_from_bits<Channel>(word(2)), __simt_from_bits<Channel>(word(3))};
}

// The texels on both sides of a coordinate, with -1 for the border, and the weight of the second in 256ths.
struct __simt_span {
    int first, second, weight;
};

// Only normalised coordinates wrap or mirror.
__device__ inline int __simt_address_mode(const __simt_texture &texture, int axis)
{
    int mode = texture.modes.addressMode[axis];
    return texture.modes.normalizedCoords || mode == cudaAddressModeBorder ? mode : cudaAddressModeClamp;
}

__device__ inline int __simt_address(const __simt_texture &texture, int axis, int index)
{
    int size = texture.image.size[axis], mode = __simt_address_mode(texture, axis);
    if (index >= 0 && index < size)
        return index;
    if (mode == cudaAddressModeBorder)
        return -1;
    if (mode == cudaAddressModeClamp)
        return index < 0 ? 0 : size - 1;
    index = index % (2 * size) + (index % (2 * size) < 0 ? 2 * size : 0);
    return index < size ? index : mode == cudaAddressModeWrap ? index - size : 2 * size - 1 - index;
}

__device__ inline __simt_span __simt_locate(const __simt_texture &texture, int axis, float coordinate, bool filters)
{
    double place = texture.modes.normalizedCoords ? (double)coordinate * texture.image.size[axis] : coordinate;
    place = place != place ? 0 : __simt_fmin(__simt_fmax(place, -1e9), 1e9);
    if (!filters)
        return {__simt_address(texture, axis, (int)__simt_floor(place)), 0, 0};
    long fixed = (long)__simt_floor(256 * place + 0.5) - 128;
    int first = __simt_address(texture, axis, fixed >> 8), second = __simt_address(texture, axis, (fixed >> 8) + 1);
    bool is_clamped = first == second && __simt_address_mode(texture, axis) == cudaAddressModeClamp;
    return {first, second, is_clamped ? 0 : int(fixed & 255)};
}

__device__ inline unsigned __simt_texel(const __simt_texture &texture, int x, int y, int z, int channel)
{
    if ((x | y | z) < 0)
        return __float_as_uint(texture.modes.borderColor[channel]);
    return __simt_channel_word(texture, __simt_row(texture.image, y, z), x, channel);
}

// A GPU's weights are whole 256ths, also where they are products.
__device__ inline int __simt_share(int weight, int fraction) { return (weight * fraction + 128) >> 8; }

// Integers are filtered as 16-bit fractions, which count these steps. Floats have none.
__device__ inline int __simt_steps(const __simt_image &image)
{
    return image.kind == cudaChannelFormatKindFloat ? 0 : image.kind == cudaChannelFormatKindSigned ? 32767 : 65535;
}

// Four texels of a slice, whose weights add up to `weight`.
__device__ inline double __simt_blend(const __simt_texture &texture, __simt_span x, __simt_span y, int z, int weight,
                                      int channel)
{
    int right = __simt_share(weight, x.weight), left = weight - right, steps = __simt_steps(texture.image);
    int near_left = __simt_share(left, 256 - y.weight), far_right = __simt_share(right, y.weight);
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        bool is_right = corner & 1, is_far = corner & 2;
        int share = is_right ? is_far ? far_right : right - far_right : is_far ? left - near_left : near_left;
        double texel = __uint_as_float(
            __simt_texel(texture, is_right ? x.second : x.first, is_far ? y.second : y.first, z, channel));
        sum += share ? share * (steps ? __simt_rint(texel * steps) : texel) : 0;
    }
    return sum;
}

// Inlined at each fetch, this would make gcc take many seconds over an image kernel.
template <class T, int Rank>
__device__ __noinline__ T __simt_filter(const __simt_texture &texture, float u, float v, float w, int layer)
{
    __simt_span x = __simt_locate(texture, 0, u, true), y = __simt_locate(texture, 1, v, true);
    __simt_span z = Rank == 3 ? __simt_locate(texture, 2, w, true) : __simt_span{layer};
    return __simt_from_channels<T>([&](int channel) {
        double sum = __simt_blend(texture, x, y, z.first, 256 - z.weight, channel);
        if constexpr (Rank == 3)
            sum += __simt_blend(texture, x, y, z.second, z.weight, channel);
        int steps = __simt_steps(texture.image);
        return __float_as_uint(steps ? __simt_floor(sum / 256 + 0.5) / steps : sum / 256);
    });
}

// A fetch from a volume, or from a plane in one layer. A line is a plane whose y is 0.
template <class T, int Rank>
__device__ T __simt_fetch(const __simt_texture &texture, float u, float v, float w, unsigned layer = 0)
{
    int z = min(layer, texture.image.size[2] - 1);
    if constexpr (__is_same(typename __simt_channel<T>::type, float))
        if (texture.modes.filterMode == cudaFilterModeLinear)
            return __simt_filter<T, Rank>(texture, u, v, w, z);
    int x = __simt_locate(texture, 0, u, false).first, y = __simt_locate(texture, 1, v, false).first;
    if constexpr (Rank == 3)
        z = __simt_locate(texture, 2, w, false).first;
    return __simt_from_channels<T>([&](int channel) { return __simt_texel(texture, x, y, z, channel); });
}

// Zero beyond the ends.
template <class T> __device__ T __simt_fetch_element(const __simt_texture &texture, int x)
{
    return __simt_from_channels<T>([&](int channel) {
        return x >= 0 && x < texture.image.size[0] ? __simt_channel_word(texture, texture.image.data, x, channel) : 0;
    });
}

template <class T> __device__ T tex1Dfetch(cudaTextureObject_t object, int x)
{
    return __simt_fetch_element<T>(__simt_texture_of(object), x);
}

template <class T> __device__ T texCubemapLayered(cudaTextureObject_t object, float x, float y, float z, int layer)
{
    float across = __simt_fabs(x), up = __simt_fabs(y), deep = __simt_fabs(z);
    int axis = deep >= across && deep >= up ? 2 : up >= across ? 1 : 0;
    float major = axis == 0 ? x : axis == 1 ? y : z, sign = major < 0 ? -1 : 1;
    float s = axis == 0 ? -sign * z : axis == 1 ? x : sign * x, t = axis == 1 ? sign * z : -y;
    __simt_texture face = __simt_texture_of(object);
    face.modes.normalizedCoords = true;
    return __simt_fetch<T, 2>(face, (s / (sign * major) + 1) / 2, (t / (sign * major) + 1) / 2, 0,
                              6 * layer + 2 * axis + (major < 0));
}
template <class T> __device__ T texCubemap(cudaTextureObject_t object, float x, float y, float z)
{
    return texCubemapLayered<T>(object, x, y, z, 0);
}

// One channel of the four texels that filtering would blend.
template <class T> __device__ T tex2Dgather(cudaTextureObject_t object, float u, float v, int channel = 0)
{
    const __simt_texture &texture = __simt_texture_of(object);
    __simt_span x = __simt_locate(texture, 0, u, true), y = __simt_locate(texture, 1, v, true);
    return __simt_from_channels<T>([&](int i) {
        return __simt_texel(texture, i == 1 || i == 2 ? x.second : x.first, i < 2 ? y.second : y.first, 0, channel);
    });
}

#define __SIMT_UNPACK(...) __VA_ARGS__
// Calls `define(name, rank, (parameters), the arguments of __simt_fetch)` for each shape.
// clang-format off
#define __SIMT_EACH_FETCH(define) \
    define(tex1D, 2, (float x), x, 0, 0) \
    define(tex2D, 2, (float x, float y), x, y, 0) \
    define(tex3D, 3, (float x, float y, float z), x, y, z) \
    define(tex1DLayered, 2, (float x, int layer), x, 0, 0, layer) \
    define(tex2DLayered, 2, (float x, float y, int layer), x, y, 0, layer)
// clang-format on
#define __SIMT_OBJECT_FETCH(name, rank, parameters, ...) \
    template <class T> __device__ T name(cudaTextureObject_t object, __SIMT_UNPACK parameters) \
    { \
        return __simt_fetch<T, rank>(__simt_texture_of(object), __VA_ARGS__); \
    } \
    template <class T> __device__ void name(T *result, cudaTextureObject_t object, __SIMT_UNPACK parameters) \
    { \
        *result = __simt_fetch<T, rank>(__simt_texture_of(object), __VA_ARGS__); \
    }
__SIMT_EACH_FETCH(__SIMT_OBJECT_FETCH)

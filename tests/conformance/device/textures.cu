// Texture and surface objects in each shape and mode. The expected hashes come from an NVIDIA GPU.
#include <stdio.h>
#include <string.h>
#include <vector>

enum { WIDTH = 12, HEIGHT = 10, DEPTH = 6, FETCHES = 512 };
enum Shape { LINE, PLANE, VOLUME, LAYERS, CUBE, GATHER };

__host__ __device__ unsigned mix(unsigned n)
{
    n = (n ^ n >> 15) * 0x2c1b3c6d + 1;
    n = (n ^ n >> 12) * 0x297a2d39;
    return n ^ n >> 15;
}

// From half a size before the texture to half a size behind it.
__device__ float coordinate(unsigned n, float size)
{
    return ((int)(mix(n) % 8192) - 2048) / 4096.0f * size;
}

__global__ void fetch(float *out, cudaTextureObject_t texture, Shape shape, bool is_normalised)
{
    int i = threadIdx.x;
    float x = coordinate(3 * i, is_normalised ? 1 : WIDTH), y = coordinate(3 * i + 1, is_normalised ? 1 : HEIGHT),
          z = coordinate(3 * i + 2, is_normalised ? 1 : DEPTH);
    switch (shape) {
    case LINE: out[i] = tex1D<float>(texture, x); break;
    case PLANE: out[i] = tex2D<float>(texture, x, y); break;
    case VOLUME: out[i] = tex3D<float>(texture, x, y, z); break;
    case LAYERS: out[i] = tex2DLayered<float>(texture, x, y, i % DEPTH); break;
    case CUBE: out[i] = texCubemap<float>(texture, x - 0.4993f, y - 0.4987f, z - 0.4979f); break;
    case GATHER:
        float4 four = tex2Dgather<float4>(texture, x, y);
        out[i] = four.x + 2 * four.y + 4 * four.z + 8 * four.w;
    }
}

template <class T> cudaArray_t filled_array(Shape shape, unsigned flags = 0)
{
    cudaExtent extent = {WIDTH,
                         size_t(shape == LINE   ? 0
                                : shape == CUBE ? WIDTH
                                                : HEIGHT),
                         size_t(shape >= VOLUME && shape <= CUBE ? DEPTH : 0)};
    flags |= shape == LAYERS ? cudaArrayLayered : shape == CUBE ? cudaArrayCubemap : 0;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaMemcpy3DParms copy = {};
    cudaMalloc3DArray(&copy.dstArray, &format, extent, shape == GATHER ? cudaArrayTextureGather : flags);
    std::vector<T> texels(WIDTH * WIDTH * DEPTH);
    for (unsigned i = 0; i < texels.size(); i++)
        texels[i] = T((int)(mix(i) % 4096) - 2048);
    copy.extent = {WIDTH, extent.height + !extent.height, extent.depth + !extent.depth};
    copy.srcPtr = make_cudaPitchedPtr(texels.data(), WIDTH * sizeof(T), WIDTH, copy.extent.height);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    return copy.dstArray;
}

cudaResourceDesc resource_of(cudaArray_t array)
{
    cudaResourceDesc resource = {};
    resource.res.array.array = array;
    return resource;
}

float *out;

void print_hash()
{
    cudaDeviceSynchronize();
    unsigned hash = 0, word;
    for (int i = 0; i < FETCHES; i++) {
        memcpy(&word, &out[i], sizeof word);
        hash = mix(hash + word);
    }
    printf(" %08x", hash);
}

// A hash for each address mode with normalised coordinates, and then without.
template <class T> void test(const char *name, Shape shape, cudaTextureFilterMode filter)
{
    cudaResourceDesc resource = resource_of(filled_array<T>(shape));
    printf("%s:", name);
    for (int variant = 0; variant < (shape == CUBE ? 4 : 8); variant++) {
        cudaTextureDesc modes = {};
        for (cudaTextureAddressMode &mode : modes.addressMode)
            mode = cudaTextureAddressMode(variant % 4);
        modes.normalizedCoords = variant < 4;
        modes.filterMode = filter;
        modes.readMode = sizeof(T) < 4 ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
        cudaTextureObject_t texture;
        cudaCreateTextureObject(&texture, &resource, &modes, nullptr);
        fetch<<<1, FETCHES>>>(out, texture, shape, modes.normalizedCoords);
        print_hash();
        cudaDestroyTextureObject(texture);
    }
    cudaFreeArray(resource.res.array.array);
    printf(" %s\n", cudaGetErrorName(cudaGetLastError()));
}

__global__ void fetch_elements(cudaTextureObject_t texture)
{
    for (int i = -1; i < 3; i++) {
        short2 pair = tex1Dfetch<short2>(texture, i);
        printf("element %d: %d %d\n", i, pair.x, pair.y);
    }
}

__global__ void use_surface(cudaSurfaceObject_t surface)
{
    surf2Dwrite(7.5f, surface, 4 * (WIDTH - 1), 2);
    surf2Dwrite(9.5f, surface, 4 * WIDTH, 2, cudaBoundaryModeZero);
    printf("surface: %g %g %g\n", surf2Dread<float>(surface, 8, 3),
           surf2Dread<float>(surface, 4 * WIDTH, 3, cudaBoundaryModeClamp),
           surf2Dread<float>(surface, 0, HEIGHT, cudaBoundaryModeZero));
}

int main()
{
    cudaMallocManaged(&out, FETCHES * sizeof *out);
    const char *names[] = {"line", "plane", "volume", "layers", "cube", "gather"};
    for (int shape = LINE; shape <= GATHER; shape++)
        test<float>(names[shape], Shape(shape), cudaFilterModePoint);
    for (int shape = LINE; shape <= CUBE; shape++)
        test<float>("filtered", Shape(shape), cudaFilterModeLinear);
    test<unsigned char>("unsigned bytes", PLANE, cudaFilterModePoint);
    test<signed char>("signed bytes", PLANE, cudaFilterModePoint);
    test<unsigned short>("unsigned shorts", PLANE, cudaFilterModePoint);
    test<short>("signed shorts", PLANE, cudaFilterModePoint);
    test<unsigned char>("filtered bytes", PLANE, cudaFilterModeLinear);
    test<unsigned short>("filtered shorts", PLANE, cudaFilterModeLinear);

    short shorts[] = {1, -2, 3, -4};
    cudaResourceDesc linear = {cudaResourceTypeLinear};
    linear.res.linear = {nullptr, cudaCreateChannelDesc<short2>(), sizeof shorts};
    cudaMalloc(&linear.res.linear.devPtr, sizeof shorts);
    cudaMemcpy(linear.res.linear.devPtr, shorts, sizeof shorts, cudaMemcpyHostToDevice);
    cudaTextureDesc modes = {};
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &linear, &modes, nullptr);
    fetch_elements<<<1, 1>>>(texture);

    cudaResourceDesc plane = resource_of(filled_array<float>(PLANE, cudaArraySurfaceLoadStore));
    cudaSurfaceObject_t surface;
    cudaCreateSurfaceObject(&surface, &plane);
    use_surface<<<1, 1>>>(surface);
    float written[2];
    cudaMemcpy2DFromArray(written, 4, plane.res.array.array, 4 * (WIDTH - 1), 2, 4, 2, cudaMemcpyDeviceToHost);
    printf("written: %g %g\n", written[0], written[1]);

    cudaResourceDesc integers = resource_of(filled_array<int>(PLANE));
    modes.filterMode = cudaFilterModeLinear;
    puts(cudaGetErrorName(cudaCreateTextureObject(&texture, &integers, &modes, nullptr)));
}

// cuRAND's device and host APIs give NVIDIA's numbers, for far subsequences and offsets too.
#include <curand_kernel.h>
#include <initializer_list>
#include <stdio.h>

template <class State> __device__ void draw(const char *name)
{
    State state;
    unsigned hash = 0;
    for (int bit = 0; bit < 64; bit++) {
        curand_init(0x123456789abcULL + bit, 1ULL << bit, 1ULL << (63 - bit), &state);
        hash = hash * 31 + curand(&state);
    }
    curand_init(42, 1000003, 77, &state);
    unsigned first = curand(&state);
    skipahead(~0ULL, &state);
    skipahead_sequence(5, &state);
    printf("%s: %u %u %u\n", name, hash, first, curand(&state));
    printf("uniform %.9g\n", curand_uniform(&state));
    printf("double %.17g\n", curand_uniform_double(&state));
    for (int i = 0; i < 3; i++) {
        printf("normal %.4f\n", curand_normal(&state));
        printf("double %.10f\n", curand_normal_double(&state));
    }
    for (int i = 0; i < 2; i++) {
        printf("log normal %.4f\n", curand_log_normal(&state, 0.5f, 0.25f));
        printf("double %.10f\n", curand_log_normal_double(&state, 0.5, 0.25));
    }
    float2 pair = curand_normal2(&state);
    printf("pair %.4f %.4f\n", pair.x, pair.y);
}

__global__ void on_device()
{
    draw<curandState>("XORWOW");
    draw<curandStatePhilox4_32_10_t>("Philox");
    curandStatePhilox4_32_10_t state;
    curand_init(1, 2, 3, &state);
    uint4 words = curand4(&state);
    float4 uniform = curand_uniform4(&state), normal = curand_normal4(&state);
    double2 wide = curand_uniform2_double(&state);
    printf("fours %u %u %.9g %.9g %.4f %.4f %.17g\n", words.x, words.w, uniform.x, uniform.w, normal.x, normal.w,
           wide.y);
}

template <class T> void show(const char *format, const T *numbers, int count)
{
    for (int i : {0, 1, count / 2, count - 1})
        printf(format, numbers[i]);
    printf("\n");
}

int main()
{
    on_device<<<1, 1>>>();
    cudaDeviceSynchronize();

    const int count = 10002;
    static unsigned words[count];
    static float floats[count];
    static double doubles[count];
    curandGenerator_t generator;
    curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerate(generator, words, count);
    show(" %u", words, count);
    curandSetPseudoRandomGeneratorSeed(generator, 1234);
    curandGenerateUniform(generator, floats, count);
    show(" %.9g", floats, count);
    curandGenerateUniformDouble(generator, doubles, count);
    show(" %.17g", doubles, count);
    curandSetGeneratorOffset(generator, 5000);
    curandGenerateNormal(generator, floats, count, 1, 2);
    show(" %.4f", floats, count);
    curandGenerateLogNormalDouble(generator, doubles, count, 0, 0.5);
    show(" %.10f", doubles, count);
    printf("odd count: %d\n", curandGenerateNormal(generator, floats, 3, 0, 1));
    curandDestroyGenerator(generator);

    unsigned *device_words;
    cudaMalloc(&device_words, sizeof words);
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_XORWOW);
    curandGenerate(generator, device_words, count);
    static unsigned copied[count];
    cudaMemcpy(copied, device_words, sizeof copied, cudaMemcpyDeviceToHost);
    printf("device output differs from the host's: %d\n", memcmp(copied, words, sizeof words) != 0);
    return curandDestroyGenerator(generator);
}

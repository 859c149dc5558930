/* Compiles device source with NVRTC. The first line of the source is a comment with the options that it asks for. */
#include "runtime/cache.h"
#include "runtime/gpu/gpu.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 16, FIRST_WITH_MINIMAL = 1204 };

/* NVRTC(member, exported name, parameters) */
#define NVRTC_CALLS(NVRTC) \
    NVRTC(version, "nvrtcVersion", int *major, int *minor) \
    NVRTC(create, "nvrtcCreateProgram", void **program, const char *source, const char *name, int header_count, \
          const char *const *headers, const char *const *header_names) \
    NVRTC(compile, "nvrtcCompileProgram", void *program, int count, const char *const *options) \
    NVRTC(log_size, "nvrtcGetProgramLogSize", void *program, size_t *size) \
    NVRTC(log, "nvrtcGetProgramLog", void *program, char *log) \
    NVRTC(image_size, "nvrtcGetCUBINSize", void *program, size_t *size) \
    NVRTC(image, "nvrtcGetCUBIN", void *program, char *image) \
    NVRTC(destroy, "nvrtcDestroyProgram", void **program)

static struct {
#define DECLARE(member, name, ...) int (*member)(__VA_ARGS__);
    NVRTC_CALLS(DECLARE)
} nvrtc;

static const char *nvrtc_problem;

/* The newest that the driver can run, on the library path or in a toolkit's folder. */
static void *find_library(void)
{
    enum { OLDEST_MAJOR = 12 };
    int version = 0;
    simt_driver.version(&version);
    const char *const toolkits[] = {getenv("CUDA_PATH"), getenv("CUDA_HOME"), "/usr/local/cuda"};
    void *library = NULL;
    for (int major = version / 1000; major >= OLDEST_MAJOR && !library; major--) {
        char *name = simt_gpu_text("libnvrtc.so.%d", major);
        library = dlopen(name, RTLD_LAZY);
        for (size_t i = 0; i < SIMT_COUNT(toolkits) && !library; i++) {
            char *path = simt_gpu_text("%s/lib64/%s", toolkits[i] ? toolkits[i] : "/usr", name);
            library = dlopen(path, RTLD_LAZY);
            free(path);
        }
        free(name);
    }
    return library;
}

static void open_nvrtc(void)
{
    const char *chosen = getenv("SIMTCC_NVRTC");
    void *library = chosen ? dlopen(chosen, RTLD_LAZY) : find_library();
    bool is_whole = library != NULL;
#define RESOLVE(member, name, ...) is_whole = is_whole && (nvrtc.member = dlsym(library, name));
    NVRTC_CALLS(RESOLVE)
    if (!is_whole)
        nvrtc_problem = "--target=cuda needs NVRTC 12 or later, no newer than the driver, and none was found; "
                        "set SIMTCC_NVRTC to the path of libnvrtc.so";
}

static GpuImage fetch(void *program, int (*measure)(void *, size_t *), int (*copy)(void *, char *))
{
    GpuImage image = {0};
    measure(program, &image.size);
    image.bytes = simt_allocate_zeroed(image.size);
    copy(program, image.bytes);
    return image;
}

/* `options` are separated by spaces, and are spoilt. */
static const char *run_nvrtc(const char *source, char *options, GpuImage *image)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_nvrtc);
    if (nvrtc_problem)
        return nvrtc_problem;

    const char *words[MAX_OPTIONS], *problem = NULL;
    int count = 0, major = 0, minor = 0;
    nvrtc.version(&major, &minor);
    if (100 * major + minor >= FIRST_WITH_MINIMAL)
        words[count++] = "-minimal"; /* leaves out textures and launches, and so starts sooner */
    while (options && count < MAX_OPTIONS)
        words[count++] = strsep(&options, " ");
    void *program;
    if (nvrtc.create(&program, source, "<device code>", 0, NULL, NULL) != 0)
        return "NVRTC could not start";
    if (nvrtc.compile(program, count, words) == 0) {
        *image = fetch(program, nvrtc.image_size, nvrtc.image);
    } else {
        char *log = fetch(program, nvrtc.log_size, nvrtc.log).bytes;
        problem = simt_gpu_text("the kernels cannot be compiled for this GPU. NVRTC says:\n%s", log);
        free(log);
    }
    nvrtc.destroy(&program);
    return problem;
}

static int first_line_length(const char *source)
{
    return (int)strcspn(source, "\n");
}

bool simt_gpu_is_relocatable(const char *source)
{
    static const char option[] = "-rdc=true";
    return memmem(source, first_line_length(source), option, strlen(option)) != NULL;
}

const char *simt_gpu_compile(const char *source, unsigned unit, GpuImage *image)
{
    int architecture, version = 0, comment = strlen("//");
    const char *problem = simt_gpu_open_driver(&architecture);
    if (problem)
        return problem;
    simt_driver.version(&version);
    char *options = simt_gpu_text("-arch=sm_%d -DSIMT_UNIT=%u%.*s", architecture, unit,
                                  first_line_length(source) - comment, source + comment);
    SimtCacheKey key = {0};
    simt_cache_key_add(&key, &version, sizeof version);
    simt_cache_key_add_text(&key, getenv("SIMTCC_NVRTC") ?: "");
    simt_cache_key_add_text(&key, options);
    simt_cache_key_add_text(&key, source);
    if (!(image->bytes = simt_cache_load(key, &image->size)) && !(problem = run_nvrtc(source, options, image)))
        simt_cache_store(key, image->bytes, image->size);
    free(options);
    return problem;
}

/* The headers that come with nvcc and its host compiler. Programs include many that they never use, so one that simtcc
 * does not bundle counts as empty, and a use of its contents is the error. */
#include <fnmatch.h>

#include "lexer/state.h"

static const char *const patterns[] = {
    /* C++ */
    "@(algorithm|any|array|atomic|barrier|bit|bitset|charconv|chrono|codecvt|compare|complex|concepts)",
    "@(condition_variable|coroutine|deque|exception|execution|filesystem|format|forward_list|fstream|functional)",
    "@(future|initializer_list|iomanip|ios|iosfwd|iostream|istream|iterator|latch|limits|list|locale|map|memory)",
    "@(memory_resource|mutex|new|numbers|numeric|optional|ostream|queue|random|ranges|ratio|regex|scoped_allocator)",
    "@(semaphore|set|shared_mutex|source_location|span|sstream|stack|stdexcept|streambuf|string|string_view|strstream)",
    "@(system_error|thread|tuple|type_traits|typeindex|typeinfo|unordered_map|unordered_set|utility|valarray|variant)",
    "@(vector|version|cxxabi.h)",
    "c@(assert|complex|ctype|errno|fenv|float|inttypes|iso646|limits|locale|math|setjmp|signal|stdalign|stdarg)",
    "c@(stdbool|stddef|stdint|stdio|stdlib|string|tgmath|time|uchar|wchar|wctype)",
    "@(experimental|ext|tr1|parallel)/*",
    /* gcc */
    "@(*mmintrin|cpuid|iso646|stdalign|stdnoreturn|openacc|quadmath).h",
    /* The CUDA toolkit */
    "@(thrust|cub|cuda|nv|nvtx3|cooperative_groups|crt)/*",
    "cuda_@(awbarrier*|pipeline*|fp[468]|gl_interop|egl_interop|vdpau_interop|occupancy|device_runtime_api).h",
    "cuda_@(texture_types|surface_types).h",
    "@(cublas|cublasLt|cublasXt|cublas_api|cufft*|cusparse*|cusolver*|curand_*|cufile|cupti*|cudnn*|nccl).h",
    "@(npp*|nvToolsExt*|nvrtc|nvml|nvjpeg|nvblas|nvfunctional|mma|cudaGL|cudaProfiler|cudaTypedefs).h",
    "@(texture|surface|sm_[0-9][0-9]|device|math|driver|common|library|host|builtin|vector)_@(types|*functions).h",
    "@(sm_[0-9][0-9]_intrinsics|channel_descriptor|host_config|host_defines).h",
    "@(nvfunctional|device_launch_parameters.h)",
};

bool lacking_header_is_known(const char *name)
{
    for (int i = 0; i < ARRAY_COUNT(patterns); i++)
        if (fnmatch(patterns[i], name, FNM_EXTMATCH) == 0)
            return true;
    return false;
}

/* Times a kernel called `run` in OpenCL, on the launch that a benchmark describes:
 *
 *     BENCH_DESCRIBE=1 ./saxpy | ./twin opencl/saxpy.cl "Portable Computing Language"
 */
#include "../timing.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <string.h>

enum { MAX_PLATFORMS = 16, MAX_TEXT = 1 << 16 };

typedef struct {
    Argument argument;
    cl_mem buffer;
} Result;

static void require(int holds, const char *message)
{
    if (holds)
        return;
    fprintf(stderr, "twin: %s\n", message);
    exit(1);
}

static cl_device_id find_device(const char *platform_name)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    clGetPlatformIDs(MAX_PLATFORMS, platforms, &count);
    cl_device_id device = NULL;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS && !device; i++) {
        char name[256] = "";
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (strstr(name, platform_name))
            clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &device, NULL);
    }
    require(device != NULL, "that OpenCL platform is not installed, or has no CPU device");
    return device;
}

static cl_kernel build_kernel(cl_context context, cl_device_id device, const char *path)
{
    static char text[MAX_TEXT];
    FILE *file = fopen(path, "r");
    require(file && fread(text, 1, sizeof text - 1, file), "cannot read the kernel");
    fclose(file);
    cl_program program = clCreateProgramWithSource(context, 1, &(const char *){text}, NULL, NULL);
    if (clBuildProgram(program, 1, &device, "-w", NULL, NULL) != CL_SUCCESS) {
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL);
        require(0, text);
    }
    return clCreateKernel(program, "run", NULL);
}

static Result read_arguments(cl_context context, cl_kernel kernel)
{
    Result result = {0};
    Argument argument;
    for (cl_uint i = 0; fread(&argument, sizeof argument, 1, stdin); i++) {
        void *bytes = malloc(argument.bytes);
        require(bytes && fread(bytes, argument.bytes, 1, stdin), "the description is cut short");
        cl_mem buffer =
            argument.role == SCALAR ? NULL : clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, argument.bytes, bytes, NULL);
        cl_int status = buffer ? clSetKernelArg(kernel, i, sizeof(cl_mem), (void *)&buffer)
                               : clSetKernelArg(kernel, i, argument.bytes, bytes);
        require(status == CL_SUCCESS, "the kernel has other parameters than the benchmark's");
        if (argument.role > BUFFER)
            result = (Result){argument, buffer};
        free(bytes);
    }
    require(result.buffer != NULL, "the description has no result");
    return result;
}

int main(int argc, char **argv)
{
    Geometry geometry = {0};
    require(argc == 3 && fread(&geometry, sizeof geometry, 1, stdin), "usage: twin KERNEL.cl PLATFORM <DESCRIPTION");
    size_t threads[3];
    for (int axis = 0; axis < 3; axis++)
        threads[axis] = geometry.grid[axis] * geometry.block[axis];
    cl_device_id device = find_device(argv[2]);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_kernel kernel = build_kernel(context, device, argv[1]);
    Result result = read_arguments(context, kernel);

    void *values = malloc(result.argument.bytes);
    Timing timing = {0};
    while (timing_start(&timing)) {
        cl_int status = clEnqueueNDRangeKernel(queue, kernel, 3, NULL, threads, geometry.block, 0, NULL, NULL);
        require(status == CL_SUCCESS && clFinish(queue) == CL_SUCCESS, "the launch failed");
        timing_stop(&timing);
        if (timing.launches > 1)
            continue;
        clEnqueueReadBuffer(queue, result.buffer, CL_TRUE, 0, result.argument.bytes, values, 0, NULL, NULL);
        timing_take_checksum(&timing, result.argument, values);
    }
    free(values);
    timing_report(&timing);
    return 0;
}

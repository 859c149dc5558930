/* Brings the program's modules onto the GPU. Opening the GPU and compiling each module start in the background when the
 * module registers, beside the program's own start. The first call of the device waits for them, so that no launch
 * that the program times includes them. Relocatable modules are linked into one when any of them is first needed. */
#include "runtime/gpu/gpu.h"

#include <pthread.h>
#include <stdlib.h>

enum { FUNCTION_MAX_THREADS = 0, FUNCTION_LOCAL_BYTES = 3, FUNCTION_REGISTERS = 4 };
enum { JIT_ERROR_LOG = 5, JIT_ERROR_LOG_SIZE = 6, LINK_INPUT_CUBIN = 0 };

typedef struct Module {
    simt_module *source;
    unsigned unit; /* from 1 if it is relocatable, else 0 */
    pthread_mutex_t compiling;
    GpuImage image;
    const char *problem;
    void *loaded;
    void **variables; /* their addresses on the GPU */
    GpuKernel *kernels;
    struct Module *next;
} Module;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Module *modules;
static atomic_bool awaits_loading, awaits_linking;

/* Runs `function` when the calling thread ends. For `exit`, that is before the handlers that libraries have set. */
int __cxa_thread_atexit_impl(void (*function)(void *), void *data, void *inside_caller);

static void *compile(void *data)
{
    Module *module = data;
    pthread_mutex_lock(&module->compiling);
    if (!module->image.bytes && !module->problem)
        module->problem = simt_gpu_compile(module->source->device_source, module->unit, &module->image);
    pthread_mutex_unlock(&module->compiling);
    return NULL;
}

static void *open_context(void *unused)
{
    simt_gpu_open_context();
    return unused;
}

static void finish_background(void)
{
    simt_gpu_open_context();
    for (Module *module = modules; module; module = module->next)
        compile(module);
}

/* What kernels have printed comes out too. */
static void end_program(void *unused)
{
    (void)unused;
    finish_background();
    if (!simt_gpu_open_context() && !simt_gpu_use_context())
        simt_driver.context_synchronize();
}

/* Looks up a kernel, or with `size` a variable. A private name of a relocatable module ends in its unit. */
static cudaError_t find_symbol(const Module *module, const char *symbol, void **found, size_t *size)
{
    cudaError_t error = cudaErrorSymbolNotFound;
    char *private = simt_gpu_text("%s_%u", symbol, module->unit);
    const char *const names[] = {symbol, private};
    for (int i = module->unit ? 1 : 0; i >= 0 && error == cudaErrorSymbolNotFound; i--)
        error = size ? simt_driver.module_variable(found, size, module->loaded, names[i])
                     : simt_driver.module_function(found, module->loaded, names[i]);
    free(private);
    return error;
}

static cudaError_t bind_variables(Module *module)
{
    for (unsigned i = 0; i < module->source->variable_count; i++) {
        const simt_variable *variable = &module->source->variables[i];
        if (variable->space == SIMT_SPACE_SHARED)
            continue;
        cudaError_t error = find_symbol(module, variable->symbol, &module->variables[i], &(size_t){0});
        if (error)
            return simt_gpu_fail(simt_gpu_driver_problem(simt_gpu_text("find '%s'", variable->name), error));
        if (variable->space == SIMT_SPACE_MANAGED)
            module->source->addresses[i] = module->variables[i];
        simt_memory_add_variable(variable, module->variables[i]);
    }
    return cudaSuccess;
}

static cudaError_t bind(Module *module, void *loaded)
{
    module->loaded = loaded;
    for (unsigned i = 0; i < module->source->kernel_count; i++) {
        simt_kernel *source = module->source->kernels[i];
        GpuKernel *kernel = &module->kernels[i];
        if (source->module != module->source) /* another module has the same instance of a template */
            continue;
        cudaError_t error = find_symbol(module, source->symbol, &kernel->function, NULL);
        if (error)
            return simt_gpu_fail(simt_gpu_driver_problem(simt_gpu_text("load '%s'", source->name), error));
        simt_driver.function_attribute(&kernel->max_threads, FUNCTION_MAX_THREADS, kernel->function);
        simt_driver.function_attribute(&kernel->registers, FUNCTION_REGISTERS, kernel->function);
        simt_driver.function_attribute(&kernel->local_bytes, FUNCTION_LOCAL_BYTES, kernel->function);
        kernel->dynamic_shared_limit = 0;
    }
    return bind_variables(module);
}

static cudaError_t load_image(const void *image, void **loaded)
{
    cudaError_t error = simt_driver.module_load(loaded, image);
    return error ? simt_gpu_fail(simt_gpu_driver_problem("load the kernels", error)) : cudaSuccess;
}

static cudaError_t load_whole_modules(void)
{
    for (Module *module = modules; module; module = module->next) {
        compile(module);
        if (module->problem)
            return simt_gpu_fail(module->problem);
        if (!module->loaded && !module->unit) {
            GPU_TRY(load_image(module->image.bytes, &module->loaded));
            GPU_TRY(bind(module, module->loaded));
        }
    }
    return cudaSuccess;
}

static cudaError_t link_relocatable_modules(void)
{
    char log[2048] = "";
    int options[] = {JIT_ERROR_LOG, JIT_ERROR_LOG_SIZE};
    void *values[] = {log, (void *)sizeof log}, *link, *image, *loaded = NULL;
    GPU_TRY(simt_driver.link_create(SIMT_COUNT(options), options, values, &link));
    cudaError_t error = cudaSuccess;
    for (Module *module = modules; module && !error; module = module->next)
        if (!module->loaded)
            error = simt_driver.link_add(link, LINK_INPUT_CUBIN, module->image.bytes, module->image.size, "unit", 0,
                                         NULL, NULL);
    if (error || simt_driver.link_complete(link, &image, &(size_t){0}))
        error = simt_gpu_fail(simt_gpu_text("the device code cannot be linked:\n%s", log));
    else
        error = load_image(image, &loaded);
    simt_driver.link_destroy(link);
    for (Module *module = modules; module && !error; module = module->next)
        if (!module->loaded)
            error = bind(module, loaded);
    return error;
}

static cudaError_t settle(atomic_bool *is_due, cudaError_t (*step)(void))
{
    if (!*is_due)
        return cudaSuccess;
    pthread_mutex_lock(&lock);
    cudaError_t error = *is_due ? step() : cudaSuccess;
    *is_due = error != cudaSuccess;
    pthread_mutex_unlock(&lock);
    return error;
}

cudaError_t simt_gpu_enter(void)
{
    GPU_TRY(simt_gpu_use_context());
    return settle(&awaits_loading, load_whole_modules);
}

static cudaError_t enter_module(const simt_module *module)
{
    if (!module->device_source)
        return simt_gpu_fail("a file with device code was compiled without --target=cuda, and others with it");
    GPU_TRY(simt_gpu_enter());
    return ((const Module *)module->device_state)->unit ? settle(&awaits_linking, link_relocatable_modules)
                                                        : cudaSuccess;
}

/* Host code reads a managed variable without any call, so that has to be in its place from the start. */
static cudaError_t place_managed_variables(const simt_module *module)
{
    for (unsigned i = 0; i < module->variable_count; i++)
        if (module->variables[i].space == SIMT_SPACE_MANAGED)
            return enter_module(module);
    return cudaSuccess;
}

cudaError_t simt_gpu_add_module(simt_module *source)
{
    static unsigned unit_count;
    if (!source->device_source)
        return cudaSuccess;
    Module *module = simt_allocate_zeroed(sizeof *module);
    *module = (Module){.source = source,
                       .unit = simt_gpu_is_relocatable(source->device_source) ? ++unit_count : 0,
                       .compiling = PTHREAD_MUTEX_INITIALIZER,
                       .variables = simt_allocate_zeroed(source->variable_count * sizeof(void *)),
                       .kernels = simt_allocate_zeroed(source->kernel_count * sizeof(GpuKernel)),
                       .next = modules};
    source->device_state = module;
    if (!modules) {
        simt_start_thread(open_context, NULL);
        __cxa_thread_atexit_impl(end_program, NULL, &modules);
        pthread_atfork(finish_background, NULL, NULL);
    }
    simt_start_thread(compile, module);
    pthread_mutex_lock(&lock);
    modules = module;
    awaits_loading = true;
    if (module->unit)
        awaits_linking = true;
    pthread_mutex_unlock(&lock);
    return place_managed_variables(source);
}

cudaError_t simt_gpu_variable_address(simt_module *module, unsigned index, void **address)
{
    GPU_TRY(enter_module(module));
    *address = ((const Module *)module->device_state)->variables[index];
    return cudaSuccess;
}

cudaError_t simt_gpu_kernel(const simt_kernel *kernel, GpuKernel **found)
{
    GPU_TRY(enter_module(kernel->module));
    for (unsigned i = 0; !(*found = __atomic_load_n(&kernel->state->device_state, __ATOMIC_ACQUIRE)); i++)
        if (kernel->module->kernels[i] == kernel)
            __atomic_store_n(&kernel->state->device_state, &((Module *)kernel->module->device_state)->kernels[i],
                             __ATOMIC_RELEASE);
    return cudaSuccess;
}

cudaError_t simt_gpu_reload_modules(void)
{
    for (Module *module = modules; module; module = module->next) {
        for (unsigned i = 0; i < module->source->variable_count; i++)
            simt_memory_release(1U << SIMT_MEMORY_VARIABLE, module->variables[i]);
        module->loaded = NULL;
        if (module->unit)
            awaits_linking = true;
    }
    awaits_loading = true;
    for (Module *module = modules; module; module = module->next)
        GPU_TRY(place_managed_variables(module->source));
    return cudaSuccess;
}

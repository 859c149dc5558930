/* The translation units of the program, with their kernels and device variables. The list only grows, so it is read
 * without a lock. */
#include "runtime/api/api.h"

#include <stdlib.h>

static simt_module *_Atomic newest;

simt_module *simt_modules(void)
{
    return newest;
}

static bool is_registered(const simt_module *module)
{
    for (const simt_module *known = newest; known; known = known->next)
        if (known == module)
            return true;
    return false;
}

static void add_kernel(simt_kernel *kernel)
{
    if (kernel->state) /* several modules may list one instance of a template */
        return;
    struct simt_kernel_state *state = simt_allocate_zeroed(sizeof *state);
    state->dynamic_shared_limit = -1;
    state->carveout = cudaSharedmemCarveoutDefault;
    __atomic_store_n(&kernel->state, state, __ATOMIC_RELEASE);
}

static void add_variables(simt_module *module)
{
    for (unsigned i = 0; i < module->variable_count; i++) {
        void *address;
        if (module->variables[i].space != SIMT_SPACE_SHARED && !simt_device()->variable_address(module, i, &address))
            simt_memory_add_variable(&module->variables[i], address);
    }
}

void simt_register_module(simt_module *module)
{
    if (is_registered(module))
        return;
    if (module->abi_version != SIMT_ABI_VERSION) {
        fputs("simtcc: error: an object file was compiled by another version of simtcc; compile it again\n", stderr);
        exit(EXIT_FAILURE);
    }
    simt_lock(SIMT_LOCK_MODULES);
    bool is_new = !is_registered(module);
    if (is_new) {
        simt_result(simt_device()->load_module(module));
        for (unsigned i = 0; i < module->kernel_count; i++)
            add_kernel(module->kernels[i]);
        module->next = newest;
        newest = module;
    }
    simt_unlock(SIMT_LOCK_MODULES);
    if (is_new && simt_device() == &simt_cpu_device)
        add_variables(module);
}

simt_kernel *simt_find_kernel(const void *address)
{
    for (const simt_module *module = newest; module; module = module->next)
        for (unsigned i = 0; i < module->kernel_count; i++)
            if (module->kernels[i] == address)
                return module->kernels[i];
    return NULL;
}

cudaError_t simt_find_variable(const void *symbol, void **address, size_t *size)
{
    for (simt_module *module = newest; module; module = module->next)
        for (unsigned i = 0; i < module->variable_count; i++)
            if (module->addresses[i] == symbol && module->variables[i].space != SIMT_SPACE_SHARED) {
                *size = module->variables[i].size;
                return simt_device()->variable_address(module, i, address);
            }
    return cudaErrorInvalidSymbol;
}

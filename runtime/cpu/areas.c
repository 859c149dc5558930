/* The memory of a block: the shared variables of functions that any kernel may call, the kernel's own, its dynamic
 * shared memory, and scratch. Margins keep a small overrun of shared memory harmless, as it is on a GPU. */
#include "runtime/cpu/run.h"

#include <sys/mman.h>

enum { ALIGNMENT = 128, MARGIN = 64 << 10 };

/* About as many threads start at once on a large GPU, and find zeros in shared memory that no block has used. */
enum { FIRST_WAVE = 1 << 18 };

static atomic_size_t common_bytes;

long simt_areas_add_variable(size_t size)
{
    size = simt_round_up(size, ALIGNMENT);
    return -(long)(atomic_fetch_add(&common_bytes, size) + size);
}

bool simt_areas_assign(SimtAreas *areas, simt_context *context, size_t scratch_bytes)
{
    size_t shared = MARGIN + common_bytes;
    size_t dynamic_shared = shared + simt_round_up(context->kernel->shared_bytes, ALIGNMENT);
    size_t scratch = dynamic_shared + simt_round_up(context->dynamic_shared_bytes, ALIGNMENT) + MARGIN;
    size_t size = simt_round_up(scratch + scratch_bytes + MARGIN, MARGIN);
    if (size > areas->size) {
        char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED)
            return false;
        if (areas->memory)
            munmap(areas->memory, areas->size);
        *areas = (SimtAreas){memory, size};
    }
    /* A masked load that reaches into an absent page takes hundreds of cycles, and does not bring the page in. */
    areas->memory[MARGIN - 1] = areas->memory[scratch - MARGIN + ALIGNMENT] = 0;
    context->shared = areas->memory + shared;
    context->dynamic_shared = areas->memory + dynamic_shared;
    context->scratch = areas->memory + scratch;
    bool is_first_wave = simt_volume(context->grid_dim) <= FIRST_WAVE / context->thread_count;
    context->cleared_bytes = is_first_wave ? dynamic_shared - shared + context->dynamic_shared_bytes : 0;
    return true;
}

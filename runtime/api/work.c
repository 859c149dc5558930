#include "runtime/api/work.h"

#include <stdlib.h>
#include <string.h>

static bool owns_arguments(const SimtWork *work)
{
    return work->kind == SIMT_WORK_LAUNCH || work->kind == SIMT_WORK_ROUTINE;
}

static SimtWork copy_of(SimtWork work)
{
    if (!owns_arguments(&work))
        return work;
    size_t size = simt_round_up(work.argument_bytes + 1, SIMT_ARGUMENT_ALIGNMENT);
    void *arguments = simt_require_memory(aligned_alloc(SIMT_ARGUMENT_ALIGNMENT, size));
    if (work.argument_bytes)
        memcpy(arguments, work.arguments, work.argument_bytes);
    work.launch.arguments = work.arguments = arguments;
    return work;
}

void simt_recording_add(SimtRecording *recording, const SimtWork *items, size_t count)
{
    recording->items = simt_reserve(recording->items, &recording->capacity, recording->count + count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        recording->items[recording->count++] = copy_of(items[i]);
}

void simt_recording_clear(SimtRecording *recording)
{
    for (size_t i = 0; i < recording->count; i++)
        if (owns_arguments(&recording->items[i]))
            free(recording->items[i].arguments);
    free(recording->items);
    *recording = (SimtRecording){0};
}

cudaError_t simt_submit_routine(cudaHostFn_t routine, void *arguments, size_t size, cudaStream_t stream)
{
    SimtWork work = {SIMT_WORK_ROUTINE, .function = routine, .arguments = arguments, .argument_bytes = size};
    if (!simt_captures(stream, &work))
        routine(arguments);
    return cudaSuccess;
}

static cudaError_t play(SimtWork work, cudaStream_t stream)
{
    work.launch.config.stream = stream;
    switch (work.kind) {
    case SIMT_WORK_LAUNCH: return simt_submit_launch(work.launch);
    case SIMT_WORK_TRANSFER: return simt_submit_transfer(&work.transfer, stream);
    case SIMT_WORK_HOST_FUNCTION: return cudaLaunchHostFunc(stream, work.function, work.arguments);
    case SIMT_WORK_ROUTINE: break;
    }
    return simt_submit_routine(work.function, work.arguments, work.argument_bytes, stream);
}

cudaError_t simt_recording_play(const SimtRecording *recording, cudaStream_t stream)
{
    for (size_t i = 0; i < recording->count; i++)
        SIMT_TRY(play(recording->items[i], stream));
    return cudaSuccess;
}

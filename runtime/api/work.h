/* What a stream can be given to do, and recordings of it for graphs. */
#ifndef SIMTCC_RUNTIME_API_WORK_H
#define SIMTCC_RUNTIME_API_WORK_H

#include "runtime/api/api.h"

enum { SIMT_ARGUMENT_ALIGNMENT = 256 };

typedef struct {
    enum { SIMT_WORK_LAUNCH, SIMT_WORK_TRANSFER, SIMT_WORK_HOST_FUNCTION, SIMT_WORK_ROUTINE } kind;
    SimtLaunch launch;
    SimtTransfer transfer;
    cudaHostFn_t function;
    /* A recording owns a copy of those of a launch or a routine. A host function's belong to the program. */
    void *arguments;
    size_t argument_bytes;
} SimtWork;

typedef struct {
    SimtWork *items;
    size_t count, capacity;
} SimtRecording;

void simt_recording_add(SimtRecording *recording, const SimtWork *items, size_t count);
void simt_recording_clear(SimtRecording *recording);
cudaError_t simt_recording_play(const SimtRecording *recording, cudaStream_t stream);

/* Each records the work if the stream is capturing, and otherwise has it done. */
cudaError_t simt_submit_launch(SimtLaunch launch);
cudaError_t simt_submit_transfer(const SimtTransfer *transfer, cudaStream_t stream);
/* For a library that computes on the calling thread. */
cudaError_t simt_submit_routine(cudaHostFn_t routine, void *arguments, size_t size, cudaStream_t stream);

/* Capture. Streams that wait for an event of a capturing stream add to the same recording, in the order of the calls.
 */
cudaError_t simt_capture_begin(cudaStream_t stream);
cudaError_t simt_capture_end(cudaStream_t stream, SimtRecording *recording);
/* Whether the stream is capturing. If so it keeps `work`, unless that is NULL. */
bool simt_captures(cudaStream_t stream, const SimtWork *work);

#endif

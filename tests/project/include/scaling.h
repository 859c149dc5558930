// What the host's files and the kernels' share.
#pragma once

#include <cuda_runtime.h>

namespace scaling
{
struct Range {
    float *data;
    int count;
};

void scale(const Range &range, dim3 block, float factor);
int launches();
int architecture();
} // namespace scaling

extern "C" double checksum(const float *values, int count);

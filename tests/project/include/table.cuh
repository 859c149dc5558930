// Device code that one file defines and another uses.
#pragma once

extern __device__ int launch_count;
extern __constant__ float weights[4];
__device__ float weigh(float value, int index);

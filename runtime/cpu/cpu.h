/* The parts of the CPU device, beyond its table. */
#ifndef SIMTCC_RUNTIME_CPU_CPU_H
#define SIMTCC_RUNTIME_CPU_CPU_H

#include "runtime/device.h"

const struct cudaDeviceProp *simt_cpu_properties(void);
void simt_cpu_transfer(const SimtTransfer *transfer);

/* Forgets the failure of a launch, and gives its report for the caller to free, or NULL. */
char *simt_cpu_recover(void);

#endif

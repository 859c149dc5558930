/* The parts of the CPU device, beyond its table. */
#ifndef SIMTCC_RUNTIME_CPU_CPU_H
#define SIMTCC_RUNTIME_CPU_CPU_H

#include "runtime/device.h"

#include <stdatomic.h>

const struct cudaDeviceProp *simt_cpu_properties(void);
void simt_cpu_transfer(const SimtTransfer *transfer);

/* Forgets the failure of a launch, and gives its report for the caller to free, or NULL. */
char *simt_cpu_recover(void);

/* While it is set, a launch fails as soon as a range of its blocks ends. A signal handler may set it. */
extern atomic_bool simt_cpu_is_interrupted;

#endif

/* What the host does to memory that kernels use. */
#ifndef SIMTCC_RUNTIME_CHECK_HOST_H
#define SIMTCC_RUNTIME_CHECK_HOST_H

#include "runtime/hooks.h"

/* A member of the runtime's observer: carries along which bytes have been written. */
void simt_host_transferring(const SimtTransfer *transfer);

#endif

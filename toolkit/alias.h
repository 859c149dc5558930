/* Stands in for one of the CUDA toolkit's lesser headers when another compiler reads it. */
#include "cuda_runtime_api.h"

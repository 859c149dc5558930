// Ascend C's device API for pure SIMT, but for the 16-bit floats and cooperative groups.
#pragma once
#include <simt_api/common_functions.h>
#include <simt_api/device_atomic_functions.h>
#include <simt_api/device_functions.h>
#include <simt_api/device_sync_functions.h>
#include <simt_api/device_types.h>
#include <simt_api/device_warp_functions.h>
#include <simt_api/math_constants.h>
#include <simt_api/math_functions.h>
#include <simt_api/vector_functions.h>

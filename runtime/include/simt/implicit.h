// The part of the prelude that is read only as far as a program mentions its names. So nothing belongs here that the
// compiler looks up by itself, or that works without a name, as an operator on another header's type does.
#pragma once

// clang-format off
#include <bits/pthreadtypes.h>
#include <limits.h>
#include <string.h>
#include <time.h>
#include <cmath>
// clang-format on

#include <bits/rare_traits.h>
#include <simt/features.h>
#include <simt/gnu.h>
#include <simt/gnu_atomics.h>
#include <simt/int128.h>

#include <simt/api/attributes.h>
#include <simt/api/graphs.h>
#include <simt/api/pools.h>
#include <simt/device/atomic.h>
#include <simt/device/convert.h>
#include <simt/device/directed.h>
#include <simt/device/dpx.h>
#include <simt/device/integer.h>
#include <simt/device/math.h>
#include <simt/device/memory.h>
#include <simt/device/min_max.h>
#include <simt/device/packed.h>
#include <simt/device/ptx.h>
#include <simt/device/special.h>
#include <simt/device/surface.h>
#include <simt/device/texture.h>
#include <simt/device/texture_reference.h>
#include <simt/device/warp.h>
#include <texture_types.h>

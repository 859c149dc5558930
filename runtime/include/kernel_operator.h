// The header of Ascend C's SIMD and cube programs, which are refused.
#include <simt/ascend/language.h>

__SIMT_NOT_PURE_SIMT

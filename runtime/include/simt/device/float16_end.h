// Ends the definition of one 16-bit floating type. Ascend's names for it come here, whichever header asked for it.
#ifdef __SIMT_ASCEND__
#include <simt/ascend/float16.h>
#endif

#undef __SIMT_H
#undef __SIMT_H2
#undef __SIMT_H_RAW
#undef __SIMT_H2_RAW
#undef __SIMT_NAME
#undef __SIMT_PACKED
#undef __SIMT_PTX
#undef __SIMT_WIDE

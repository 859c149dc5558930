// 8-bit floats are refused.
#pragma simt refuse "Ascend C's 8-bit floating types are not supported"

/* AscendCL's allocators for typed pointers. */
#ifndef SIMT_ACL_ACL_RT_API_H
#define SIMT_ACL_ACL_RT_API_H

#include "acl_rt.h"

#ifdef __cplusplus

template <class T>
aclError aclrtMalloc(T **pointer, size_t size, aclrtMemMallocPolicy policy = ACL_MEM_MALLOC_HUGE_FIRST)
{
    return aclrtMalloc((void **)pointer, size, policy);
}

template <class T> aclError aclrtMallocHost(T **pointer, size_t size)
{
    return aclrtMallocHost((void **)pointer, size);
}

#endif
#endif

/* AscendCL, the host API of Ascend C. */
#ifndef SIMT_ACL_ACL_H
#define SIMT_ACL_ACL_H

#include "acl_rt.h"

#ifdef __cplusplus
extern "C" {
#endif

aclError aclInit(const char *configuration_path); /* the file is not read */
aclError aclFinalize(void);
/* Describes the calling thread's last failure, once. Null if there was none. */
const char *aclGetRecentErrMsg(void);

#ifdef __cplusplus
}
#endif
#endif

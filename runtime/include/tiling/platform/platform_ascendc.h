/* The core counts by which Ascend programs size their grids. */
#pragma once

#include <acl/acl_rt.h>

namespace platform_ascendc
{

class PlatformAscendC
{
  public:
    uint32_t GetCoreNumAiv() const { return count(ACL_DEV_ATTR_VECTOR_CORE_NUM); }
    uint32_t GetCoreNumAic() const { return count(ACL_DEV_ATTR_AICORE_CORE_NUM); }
    uint32_t GetCoreNum() const { return GetCoreNumAiv(); }

  private:
    static uint32_t count(aclrtDevAttr attribute)
    {
        int64_t value = 0;
        aclrtGetDeviceInfo(0, attribute, &value);
        return (uint32_t)value;
    }
};

class PlatformAscendCManager
{
  public:
    static PlatformAscendC *GetInstance(const char *soc_name = nullptr)
    {
        static PlatformAscendC platform;
        return &platform;
    }
};

} // namespace platform_ascendc

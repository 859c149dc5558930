/* NVTX as it behaves with no profiler attached: the calls do nothing. */
#ifndef NVTX_VERSION
#define NVTX_VERSION 3

#include <stddef.h>
#include <stdint.h>

#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;

typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    union {
        const char *ascii;
        const wchar_t *unicode;
        nvtxStringHandle_t registered;
    } message;
} nvtxEventAttributes_t;

#define __SIMT_UNUSED(name) name __attribute__((unused))
#define __SIMT_TEXT const char *__SIMT_UNUSED(text)
#define __SIMT_EVENT const nvtxEventAttributes_t *__SIMT_UNUSED(event)
#define __SIMT_DOMAIN nvtxDomainHandle_t __SIMT_UNUSED(domain)

// clang-format off
static inline void nvtxInitialize(const void *__SIMT_UNUSED(reserved)) {}
static inline void nvtxMarkA(__SIMT_TEXT) {}
static inline void nvtxMarkEx(__SIMT_EVENT) {}
static inline int nvtxRangePushA(__SIMT_TEXT) { return NVTX_NO_PUSH_POP_TRACKING; }
static inline int nvtxRangePushEx(__SIMT_EVENT) { return NVTX_NO_PUSH_POP_TRACKING; }
static inline int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }
static inline nvtxRangeId_t nvtxRangeStartA(__SIMT_TEXT) { return 0; }
static inline nvtxRangeId_t nvtxRangeStartEx(__SIMT_EVENT) { return 0; }
static inline void nvtxRangeEnd(nvtxRangeId_t __SIMT_UNUSED(range)) {}

static inline nvtxDomainHandle_t nvtxDomainCreateA(__SIMT_TEXT) { return 0; }
static inline void nvtxDomainDestroy(__SIMT_DOMAIN) {}
static inline nvtxStringHandle_t nvtxDomainRegisterStringA(__SIMT_DOMAIN, __SIMT_TEXT) { return 0; }
static inline void nvtxDomainMarkEx(__SIMT_DOMAIN, __SIMT_EVENT) {}
static inline int nvtxDomainRangePushEx(__SIMT_DOMAIN, __SIMT_EVENT) { return NVTX_NO_PUSH_POP_TRACKING; }
static inline int nvtxDomainRangePop(__SIMT_DOMAIN) { return NVTX_NO_PUSH_POP_TRACKING; }

static inline void nvtxNameCategoryA(uint32_t __SIMT_UNUSED(category), __SIMT_TEXT) {}
static inline void nvtxNameOsThreadA(uint32_t __SIMT_UNUSED(thread), __SIMT_TEXT) {}
static inline void nvtxNameCudaDeviceA(int __SIMT_UNUSED(device), __SIMT_TEXT) {}
static inline void nvtxNameCudaStreamA(const void *__SIMT_UNUSED(stream), __SIMT_TEXT) {}
static inline void nvtxNameCudaEventA(const void *__SIMT_UNUSED(event), __SIMT_TEXT) {}
// clang-format on

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA

#undef __SIMT_UNUSED
#undef __SIMT_TEXT
#undef __SIMT_EVENT
#undef __SIMT_DOMAIN

#endif

libsimt_a_SOURCES += \
    runtime/abi.h \
    runtime/curand.c \
    runtime/device.h \
    runtime/hooks.h

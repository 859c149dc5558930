libsimt_a_SOURCES += \
    runtime/abi.h \
    runtime/device.h \
    runtime/hooks.h

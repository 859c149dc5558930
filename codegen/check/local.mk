libcompiler_a_SOURCES += \
    codegen/check/builder.c \
    codegen/check/builder.h \
    codegen/check/calls.c \
    codegen/check/calls.h \
    codegen/check/check.c \
    codegen/check/check.h \
    codegen/check/device.c \
    codegen/check/formats.c \
    codegen/check/formats.h \
    codegen/check/host.c \
    codegen/check/survey.c \
    codegen/check/survey.h \
    codegen/check/values.c \
    codegen/check/values.h

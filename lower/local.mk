libcompiler_a_SOURCES += \
    lower/lower.h

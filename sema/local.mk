libcompiler_a_SOURCES += \
    sema/sema.h \
    sema/tree.h

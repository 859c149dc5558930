libcompiler_a_SOURCES += \
    ir/build.h \
    ir/builtins.def \
    ir/inspect.h \
    ir/ir.h \
    ir/walk.h

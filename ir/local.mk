libcompiler_a_SOURCES += \
    ir/arithmetic.c \
    ir/arithmetic.h \
    ir/build.c \
    ir/build.h \
    ir/builtin.c \
    ir/builtin.h \
    ir/builtins.def \
    ir/clone.c \
    ir/dump.c \
    ir/fold.c \
    ir/inspect.h \
    ir/ir.h \
    ir/type.c \
    ir/verify.c \
    ir/walk.c \
    ir/walk.h

libcompiler_a_SOURCES += \
    support/arena.c \
    support/arena.h \
    support/compilation.c \
    support/compilation.h \
    support/diagnostics.c \
    support/diagnostics.h \
    support/file.c \
    support/file.h \
    support/inclusion.c \
    support/inclusion.h \
    support/limits.h \
    support/map.c \
    support/map.h \
    support/name.c \
    support/name.h \
    support/source.h \
    support/text.c \
    support/text.h \
    support/unicode.c \
    support/unicode.h \
    support/vector.c \
    support/vector.h

check_PROGRAMS += tests/unit/support

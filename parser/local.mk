BUILT_SOURCES += parser/grammar.h

libcompiler_a_SOURCES += \
    parser/classify.c \
    parser/feeder.c \
    parser/grammar.y \
    parser/head.c \
    parser/library.c \
    parser/marks.c \
    parser/name.c \
    parser/parser.c \
    parser/parser.h \
    parser/primary.c \
    parser/run.c \
    parser/run.h \
    parser/sequence.c \
    parser/shape.c \
    parser/skim.c \
    parser/tag.c

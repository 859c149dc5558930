libcompiler_a_SOURCES += \
    parser/parser.h

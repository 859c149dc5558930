libcompiler_a_SOURCES += \
    lexer/literal.h \
    lexer/token.h \
    lexer/tokens.def

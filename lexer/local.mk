libcompiler_a_SOURCES += \
    lexer/computed.c \
    lexer/condition.c \
    lexer/demand.c \
    lexer/directive.c \
    lexer/expand.c \
    lexer/features.c \
    lexer/include.c \
    lexer/index.c \
    lexer/lacking.c \
    lexer/lexeme.c \
    lexer/literal.c \
    lexer/literal.h \
    lexer/macro.c \
    lexer/output.c \
    lexer/pragma.c \
    lexer/preprocessor.c \
    lexer/preprocessor.h \
    lexer/print.c \
    lexer/scanner.h \
    lexer/scanner.l \
    lexer/state.h \
    lexer/stray.c \
    lexer/substitute.c \
    lexer/token.c \
    lexer/token.h \
    lexer/tokens.def

check_PROGRAMS += tests/unit/lexer

/* Bounds that keep a runaway input from taking the machine. All lie far above real code; docs/command.md lists them. */
#ifndef SIMTCC_SUPPORT_LIMITS_H
#define SIMTCC_SUPPORT_LIMITS_H

enum {
    LIMIT_MEMORY = 960 << 20,      /* bytes in one arena */
    LIMIT_STACK = 256 << 20,       /* bytes of the compiler's own stack */
    LIMIT_FILE_SIZE = 64 << 20,    /* bytes in one source file */
    LIMIT_SOURCE_SIZE = 128 << 20, /* bytes read for one compilation, counting each inclusion */
    LIMIT_INCLUDE_DEPTH = 200,
    LIMIT_INCLUSIONS = 100000,
    LIMIT_TOKENS = 8 << 20,       /* in a translation unit */
    LIMIT_EXPANSION = 8 << 20,    /* tokens that macros produce or take as arguments, intermediate ones included */
    LIMIT_NESTING = 1024,         /* of brackets, of declarators, of macro arguments, and of operators in #if */
    LIMIT_PARSER_DEPTH = 1 << 13, /* symbols that one parse has pending */
    LIMIT_NESTED_PARSES = 1 << 14,
    LIMIT_MACRO_PARAMETERS = 1024,
    LIMIT_INSTANTIATION_DEPTH = 900,
    LIMIT_INSTANTIATION_WEIGHT = 1 << 17, /* template arguments, nested ones too, along one chain of instantiations */
    LIMIT_INSTANTIATIONS = 200000,
    LIMIT_ERRORS = 20,
};

#endif

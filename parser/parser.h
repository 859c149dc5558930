/* Parses a translation unit, analysing it on the way. */
#ifndef SIMTCC_PARSER_PARSER_H
#define SIMTCC_PARSER_PARSER_H

#include "sema/sema.h"

/* Errors go to the compilation's diagnostics. The result lives in its arena, and keeps using `tokens`. */
Sema *parse_translation_unit(Compilation *compilation, const TokenArray *tokens, Evaluator evaluator);

#endif

/* How the host's calling convention (x86-64 System V, section 3.2.3) passes records by value, and where a C compiler
 * that is given the emitted struct would do otherwise. */
#ifndef SIMTCC_CODEGEN_PASSING_H
#define SIMTCC_CODEGEN_PASSING_H

#include "ir/ir.h"

enum { PASSING_WORD = 8, PASSING_WORDS = 2, SMALL_RECORD = PASSING_WORDS * PASSING_WORD };
enum { PASSING_INTEGER_REGISTERS = 6, PASSING_FLOATING_REGISTERS = 8 };

typedef enum { WORD_UNUSED, WORD_INTEGER, WORD_FLOATING, WORD_X87, WORD_X87_TOP, WORD_IN_MEMORY } WordClass;

typedef struct {
    WordClass words[PASSING_WORDS]; /* both are IN_MEMORY, or neither; a record without data uses none */
    int integers, floats;           /* the registers that an argument needs */
    bool is_misfit;
} Classification;

Classification passing_classify(const IrType *type, bool for_libtcc);
Classification passing_classify_result(const IrType *function, bool for_libtcc);
/* Whether the result or a parameter of this type of function is a misfit. */
bool passing_has_misfit(const IrType *function, bool for_libtcc);
/* A function that other units may call or define, and through which a misfit of libtcc's may travel; or NULL. */
const IrFunction *passing_find_misfit(const IrModule *module, bool only_of_c);

#endif

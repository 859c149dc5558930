/* The IR's operators on known numbers, for constant folding and for the interpreter. Nothing here allocates. Those that
 * return a bool give false where host and device differ: division by zero, shifts by the width or more, and
 * conversions out of range. */
#ifndef SIMTCC_IR_ARITHMETIC_H
#define SIMTCC_IR_ARITHMETIC_H

#include "ir/ir.h"

/* Of a scalar type, which says the member that counts. */
typedef struct {
    int64_t integer;
    long double floating;
} IrNumber;

/* Wraps an integer to `type`, or rounds a floating number. */
IrNumber ir_number_fit(const IrType *type, IrNumber number);
IrNumber ir_number_unary(IrOperator op, const IrType *type, IrNumber operand);
/* `type` is that of `left`. */
bool ir_number_binary(IrOperator op, const IrType *type, IrNumber left, IrNumber right, IrNumber *result);
bool ir_number_convert(const IrType *to, const IrType *from, IrNumber operand, IrNumber *result);

/* A number as it lies in memory. */
IrNumber ir_number_load(const IrType *type, const void *bytes);
void ir_number_store(const IrType *type, IrNumber number, void *bytes);

#endif

/* Where the variables of device code lie. It depends only on the module as lowering made it, so that every build of a
 * kernel agrees. */
#ifndef SIMTCC_CODEGEN_LAYOUT_H
#define SIMTCC_CODEGEN_LAYOUT_H

#include "ir/ir.h"

/* An entry of the module's table of addresses. */
typedef struct {
    IrVariable *variable; /* or */
    IrFunction *function;
} Slot;

typedef struct {
    /* The first `registered` are the variables that the runtime knows. The others are what else a second build of a
     * kernel must share with the first. */
    VECTOR(Slot) slots;
    int registered;
    Map slot_numbers;   /* IrVariable or IrFunction -> its index + 1 */
    Map shared_offsets; /* IrVariable -> its offset + 1; or kernel -> the bytes that it needs + 1 */
} Layout;

Layout *layout_plan(IrModule *module);

/* These give -1 if there is none. A shared variable has either a slot or an offset. */
static inline int layout_slot(const Layout *layout, const void *variable_or_function)
{
    return (int)(intptr_t)map_get(&layout->slot_numbers, variable_or_function) - 1;
}

static inline int64_t layout_shared_offset(const Layout *layout, const IrVariable *variable)
{
    return (intptr_t)map_get(&layout->shared_offsets, variable) - 1;
}

int64_t layout_shared_bytes(const Layout *layout, const IrFunction *kernel);
/* The size of the locals on the deepest chain of direct calls from `function`, counting recursion once. */
int64_t layout_frame_bytes(IrModule *module, IrFunction *function);

static inline int64_t round_up(int64_t value, int64_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

#endif

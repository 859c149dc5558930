/* The order of the simplifying passes. */
#include "codegen/liveness.h"
#include "codegen/passes.h"
#include "codegen/usage.h"
#include "ir/walk.h"

/* Each round sees through one more level of pointers that are kept in objects. */
enum { MOST_ROUNDS = 12 };

static void drop_unused_declarations(const Usage *usage, IrBlock *block)
{
    int kept = 0;
    vector_each (stmt, *block) {
        ir_each_block (nested, *stmt)
            drop_unused_declarations(usage, nested);
        if ((*stmt)->kind != IR_DECLARE || usage_of(usage, (*stmt)->place->variable).mentions)
            block->items[kept++] = *stmt;
    }
    block->count = kept;
}

static void remove_unused_locals(IrModule *module, IrFunction *function)
{
    Usage usage = usage_in(module, function->body);
    drop_unused_declarations(&usage, &function->body);
    int kept = 0;
    vector_each (local, function->locals)
        if (usage_of(&usage, *local).mentions)
            function->locals.items[kept++] = *local;
    function->locals.count = kept;
}

void simplify_function(IrModule *module, IrFunction *function)
{
    tidy_control(module, function);
    propagate_values(module, function);
    remove_dead_assignments(module, function);
    tidy_control(module, function);
    merge_statements(module, function);
    remove_unused_locals(module, function);
}

void optimise_function(IrModule *module, IrFunction *function)
{
    forward_pointers(module, function);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        simplify_function(module, function);
        bool has_split = scalarise_locals(module, function);
        if (!forward_pointers(module, function) && !has_split)
            return;
    }
    simplify_function(module, function);
}

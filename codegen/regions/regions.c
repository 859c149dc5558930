/* The order of the steps. */
#include "codegen/regions.h"

#include "codegen/passes.h"
#include "codegen/regions/former.h"

void regions_form(const Effects *effects, IrFunction *kernel, unsigned cut_at)
{
    IrModule *module = effects->module;
    Former former = {module, ir_arena(module), effects,
                     kernel, cut_at,           .prints = effects_of_block(effects, kernel->body) & EFFECT_PRINT};
    replace_returns(module, kernel);
    copy_changed_parameters(module, kernel);
    if (!former_cuts(&former, kernel->body)) {
        IrStmt *region = ir_stmt(module, IR_THREADS, (IrPosition){.location = kernel->location});
        region->body = kernel->body;
        kernel->body = (IrBlock){0};
        if (region->body.count)
            ir_append(module, &kernel->body, region);
        return;
    }
    former_flatten_branches(&former);
    former_find_recipes(&former);
    former_cut(&former);
    former_assign_storage(&former);
    former_add_masks(&former);
}

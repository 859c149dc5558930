/* Summaries of the device functions, grown along the call graph until they settle. */
#include "codegen/effects.h"

#include "ir/build.h"
#include "ir/builtin.h"
#include "ir/walk.h"

static unsigned effects_of_builtin(IrBuiltin builtin)
{
    if (builtin == IR_BUILTIN_FENCE || builtin == IR_BUILTIN_FENCE_BLOCK)
        return EFFECT_FENCE | EFFECT_POLL;
    switch (ir_builtin_class(builtin)) {
    case IR_CLASS_BARRIER: return builtin == IR_BUILTIN_GRID_SYNC ? EFFECT_GRID_SYNC : EFFECT_BARRIER;
    case IR_CLASS_WARP: return EFFECT_WARP;
    case IR_CLASS_ACTIVE: return EFFECT_LOCKSTEP;
    case IR_CLASS_ATOMIC: return EFFECT_POLL;
    default: return builtin == IR_BUILTIN_PRINTF ? EFFECT_PRINT : 0;
    }
}

static bool is_private(const IrExpr *place)
{
    const IrVariable *variable = ir_place_variable(place);
    return variable && (ir_is_automatic(variable) || variable->storage == IR_PER_THREAD);
}

unsigned effects_of_function(const Effects *effects, const IrFunction *function)
{
    if (function->side == IR_SIDE_DEVICE && function->linkage == IR_LINK_IMPORTED)
        return function->is_bundled ? 0 : EFFECT_UNKNOWN;
    return (uintptr_t)map_get(&effects->functions, function);
}

unsigned effects_of_stmt(const Effects *effects, const IrStmt *stmt)
{
    if (stmt->loads_volatile && !is_private(stmt->value))
        return EFFECT_LOCKSTEP | EFFECT_POLL;
    if (stmt->stores_volatile && !is_private(stmt->place))
        return EFFECT_LOCKSTEP;
    if (stmt->kind != IR_CALL)
        return 0;
    if (stmt->builtin)
        return effects_of_builtin(stmt->builtin);
    return stmt->function ? effects_of_function(effects, stmt->function) : effects->indirect;
}

unsigned effects_of_block(const Effects *effects, IrBlock block)
{
    unsigned all = 0;
    vector_each (stmt, block) {
        all |= effects_of_stmt(effects, *stmt);
        ir_each_block (nested, *stmt)
            all |= effects_of_block(effects, *nested);
    }
    return all;
}

/* Returns whether the summary grew. */
static bool summarise(Effects *effects, IrFunction *function)
{
    unsigned known = effects_of_function(effects, function);
    unsigned found = known | effects_of_block(effects, function->body);
    if (!(found & EFFECT_WAIT) && effects_find_wait(effects, function))
        found |= EFFECT_WAIT;
    map_put(ir_arena(effects->module), &effects->functions, function, (void *)(uintptr_t)found);
    return found != known;
}

Effects *effects_analyse(IrModule *module)
{
    Effects *effects = ARENA_MAKE(ir_arena(module), Effects, .module = module);
    IrFunctionList pointees = ir_device_pointees(module);
    /* Without any, a pointer that is called comes from another unit. */
    effects->indirect = pointees.count ? 0 : EFFECT_UNKNOWN;
    for (bool grew = true; grew;) {
        grew = false;
        /* Callees tend to follow their callers. */
        for (int i = module->functions.count - 1; i >= 0; i--)
            if (module->functions.items[i]->side != IR_SIDE_HOST)
                grew |= summarise(effects, module->functions.items[i]);
        vector_each (pointee, pointees) {
            unsigned added = effects_of_function(effects, *pointee) & ~effects->indirect;
            effects->indirect |= added;
            grew |= added != 0;
        }
    }
    return effects;
}

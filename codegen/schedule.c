/* Simplifies a kernel, and looks for what only fibers can run. */
#include "codegen/schedule.h"

#include "codegen/meetings.h"
#include "codegen/passes.h"
#include "codegen/query.h"
#include "ir/build.h"
#include "ir/builtin.h"

static InlinePolicy policy_for(const CodegenOptions *options)
{
    if (options->schedule == SCHEDULE_FIBERS)
        return INLINE_SYNC_POINTS;
    return options->for_libtcc ? INLINE_SMALL : INLINE_ALL;
}

IrFunction *codegen_prepare(Effects *effects, IrFunction *function, const CodegenOptions *options)
{
    if (options->check || options->debug)
        return function;
    /* The system compiler inlines host code by itself. */
    IrFunction *copy = function->side != IR_SIDE_HOST ? inlined_copy(effects, function, policy_for(options))
                       : options->for_libtcc          ? inlined_in_loops(effects, function)
                                                      : function;
    codegen_verify(effects->module, copy, options, "inlining");
    return copy;
}

static IrFunction *prepare_kernel(Effects *effects, IrFunction *original, const CodegenOptions *options)
{
    IrModule *module = effects->module;
    IrFunction *kernel = ir_clone_function(module, codegen_prepare(effects, original, options));
    replace_returns(module, kernel);
    if (copy_changed_parameters(module, kernel))
        optimise_function(module, kernel);
    else
        tidy_control(module, kernel);
    codegen_verify(module, kernel, options, "simplification");
    return kernel;
}

static bool is_hidden_or_grid_wide(IrStmt *stmt, void *effects)
{
    unsigned unfit = stmt->kind == IR_CALL && !stmt->builtin ? EFFECT_SYNC | EFFECT_WAIT : EFFECT_GRID_SYNC;
    return effects_of_stmt(effects, stmt) & unfit;
}

static const char *describe_call(Arena *arena, const IrStmt *call)
{
    if (call->builtin)
        return "it waits for the whole grid";
    if (!call->function)
        return "a function that is called through a pointer may wait for other threads";
    return arena_format(arena, "'%s' may wait for other threads, and is %s", call->function->name,
                        call->function->linkage == IR_LINK_IMPORTED ? "defined in another file"
                                                                    : "recursive or too large to inline");
}

static bool is_goto(IrStmt *jump, void *context)
{
    (void)context;
    return jump->kind == IR_GOTO;
}

static IrStmt *find_goto_across_sync(const Effects *effects, IrBlock block)
{
    IrStmt *found = NULL;
    for (int start = 0, end = 0; end <= block.count && !found; end++) {
        if (end < block.count && !(effects_of_block(effects, block_slice(block, end, end + 1)) & EFFECT_SYNC))
            continue;
        found = block_find_exit(effects->module, block_slice(block, start, end), is_goto, NULL);
        start = end + 1;
        if (end < block.count)
            ir_each_block (nested, block.items[end])
                found = found ? found : find_goto_across_sync(effects, *nested);
    }
    return found;
}

static KernelPlan obstructed(IrFunction *kernel, const IrStmt *stmt, const char *obstacle)
{
    return (KernelPlan){kernel, obstacle, .position = stmt->position};
}

static KernelPlan plan_for_meetings(IrModule *module, IrFunction *kernel)
{
    Liveness *liveness = liveness_analyse(module, kernel);
    const IrStmt *anywhere = find_meeting(module, kernel, liveness, false);
    if (!anywhere)
        return (KernelPlan){.kernel = kernel};
    const IrStmt *in_whole_warps = find_meeting(module, kernel, liveness, true);
    const IrStmt *call = in_whole_warps ? in_whole_warps : anywhere;
    KernelPlan plan = obstructed(kernel, call,
                                 ir_builtin_class(call->builtin) == IR_CLASS_BARRIER
                                     ? "threads that miss this barrier may reach another"
                                     : "lanes that miss this warp operation may reach another of its kind");
    plan.fits_whole_warps = !in_whole_warps;
    return plan;
}

KernelPlan schedule_kernel(Effects *effects, IrFunction *original, const CodegenOptions *options)
{
    IrModule *module = effects->module;
    const char *request = options->check                         ? "--check needs them"
                          : options->debug                       ? "-g needs them"
                          : options->schedule == SCHEDULE_FIBERS ? "--schedule allows no other"
                                                                 : NULL;
    if (request)
        return (KernelPlan){codegen_prepare(effects, original, options), request,
                            .position = {.location = original->location}};
    IrFunction *kernel = prepare_kernel(effects, original, options);
    IrStmt *stmt = ir_find_in_block(kernel->body, is_hidden_or_grid_wide, effects);
    if (stmt)
        return obstructed(kernel, stmt, describe_call(ir_arena(module), stmt));
    if ((stmt = effects_find_wait(effects, kernel)))
        return obstructed(kernel, stmt, "this loop may wait for another thread");
    if (!(effects_of_block(effects, kernel->body) & EFFECT_SYNC))
        return (KernelPlan){.kernel = kernel};
    if ((stmt = find_goto_across_sync(effects, kernel->body)))
        return obstructed(kernel, stmt, "this goto crosses a sync point");
    KernelPlan plan = plan_for_meetings(module, kernel);
    if (!plan.obstacle)
        return plan;
    /* A counter that all threads share may have served one of each thread's own before. */
    split_webs(module, kernel);
    return plan_for_meetings(module, kernel);
}

static int count_sync_points(const Effects *effects, IrBlock block)
{
    int count = 0;
    vector_each (stmt, block) {
        count += (effects_of_stmt(effects, *stmt) & EFFECT_SYNC) != 0;
        ir_each_block (nested, *stmt)
            count += count_sync_points(effects, *nested);
    }
    return count;
}

bool kernel_is_enormous(const Effects *effects, const IrFunction *kernel)
{
    enum { SYNC_POINT_SIZE = 200, ENORMOUS = 400000 }; /* as block_size has them */
    return block_size(kernel->body) + (int64_t)count_sync_points(effects, kernel->body) * SYNC_POINT_SIZE > ENORMOUS;
}

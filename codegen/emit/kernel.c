/* Kernels: the builds that run them, and the descriptor through which the runtime finds those. */
#include "codegen/emit/state.h"
#include "codegen/query.h"
#include "codegen/races.h"
#include "codegen/regions.h"
#include "codegen/schedule.h"

#include <string.h>

IrType *emit_arguments_record(Emitter *emitter, IrType *kernel_type)
{
    IrType *record = map_get(&emitter->state->records, kernel_type);
    if (record)
        return record;
    record = ir_type_record(emitter->module, "parameters");
    vector_each (parameter, kernel_type->parameters) {
        int64_t offset = round_up(record->size, (*parameter)->alignment);
        vector_push(emitter->arena, &record->fields,
                    (IrField){spell(emitter, "p%d", record->fields.count), *parameter, offset, false});
        record->size = offset + (*parameter)->size;
        if ((*parameter)->alignment > record->alignment)
            record->alignment = (*parameter)->alignment;
    }
    record->size = round_up(record->size ? record->size : 1, record->alignment);
    map_put(emitter->arena, &emitter->state->records, kernel_type, record);
    return record;
}

void emit_kernel_parameters(Emitter *emitter)
{
    const IrFunction *kernel = emitter->function;
    const char *record = emit_type(emitter, emit_arguments_record(emitter, kernel->type));
    for (int i = 0; i < kernel->parameters.count; i++) {
        const IrVariable *parameter = kernel->parameters.items[i];
        const char *field = spell(emitter, "((%s *)simt_arguments)->p%d", record, i);
        if (emit_is_indirect(emitter, parameter))
            emit_pointer_to(emitter, parameter, spell(emitter, "&%s", field));
        else
            emit_line(emitter, "%s = %s;",
                      emit_declarator(emitter, parameter->type, emit_variable_name(emitter, parameter)), field);
    }
}

const char *emit_kernel_part_name(Emitter *emitter, const IrFunction *kernel, const char *suffix)
{
    return emit_global_name(emitter, spell(emitter, "%s %s", kernel->name, suffix));
}

/* Precedes a build. One that is made in the background may take its time. */
static void limit_optimisation(Emitter *emitter, const IrFunction *kernel)
{
    if (emitter->options->for_libtcc || emitter->options->only_kernel ||
        !kernel_is_enormous(emitter->state->effects, kernel))
        return;
    emit_explain(emitter, (IrPosition){.location = kernel->location}, "is not optimised: that would take minutes");
    emit_line(emitter, "__attribute__((optimize(\"O0\", \"wrapv\"), optnone))");
}

static void emit_fibers(Emitter *emitter, KernelBuild *build, IrFunction *kernel, unsigned effects)
{
    const char *thread = emit_kernel_part_name(emitter, kernel, emitter->options->debug ? "" : "thread");
    build->name = emit_kernel_part_name(emitter, kernel, "fibers");
    limit_optimisation(emitter, kernel);
    emit_begin(emitter, kernel, RUN_BY_THREAD);
    emit_open(emitter, "static void %s(simt_thread *simt_self, const void *simt_arguments)", thread);
    emit_kernel_parameters(emitter);
    emit_function_body(emitter, effects);
    emit_close(emitter);

    emit_open(emitter, "static void %s(const simt_context *simt_launch, const void *simt_arguments)", build->name);
    emit_line(emitter, "simt_run_fibers(simt_launch, simt_arguments, %s, %ld);", thread,
              layout_frame_bytes(emitter->module, kernel));
    emit_close(emitter);
}

static IrExpr *has_whole_warps(IrModule *module)
{
    IrType *type = ir_type(module, IR_U32);
    IrExpr *width = ir_pure_builtin(module, IR_BUILTIN_BLOCK_DIM_X, type, (IrExprList){0});
    return ir_binary(module, IR_EQUAL, ir_binary(module, IR_AND, width, ir_integer(module, type, 31)),
                     ir_zero(module, type));
}

static void emit_loops(Emitter *emitter, KernelBuild *build, const KernelPlan *plan)
{
    IrFunction *kernel = ir_clone_function(emitter->module, plan->kernel);
    regions_form(emitter->state->effects, kernel, EFFECT_SYNC);
    codegen_verify(emitter->module, kernel, emitter->options, "region formation");
    limit_optimisation(emitter, plan->kernel);
    emit_build_open(emitter, build, kernel, "loops", plan->obstacle ? has_whole_warps(emitter->module) : NULL);
    emit_blocks_open(emitter);
    emit_block(emitter, kernel->body);
    emit_blocks_close(emitter);
    emit_close(emitter);
}

static void emit_gangs(Emitter *emitter, KernelBuild *build, const KernelPlan *plan, GangBuildList gangs)
{
    for (int i = gangs.count - 1; i >= 0; i--) {
        IrExpr *guard = gangs.items[i].guard;
        codegen_verify(emitter->module, gangs.items[i].kernel, emitter->options, "the rewrites for gangs");
        if (plan->obstacle)
            guard = ir_binary(emitter->module, IR_AND, guard, has_whole_warps(emitter->module));
        emit_build_open(emitter, build, gangs.items[i].kernel, "gangs", guard);
        gangs_emit(emitter, &gangs.items[i]);
        emit_close(emitter);
    }
}

static void explain(Emitter *emitter, const KernelPlan *plan, Schedule schedule)
{
    static const char *const names[] = {"fibers", "loops", "gangs"};
    const IrFunction *kernel = plan->kernel;
    emit_explain(emitter, (IrPosition){.location = kernel->location}, "kernel '%s' runs as %s", kernel->name,
                 names[schedule]);
    if (plan->obstacle)
        emit_explain(emitter, plan->position, "%s: %s",
                     plan->fits_whole_warps ? "as fibers if blockDim.x is not a multiple of 32" : "why",
                     plan->obstacle);
    if (plan->race.location)
        emit_explain(emitter, plan->race,
                     "keeps its threads in step: a barrier may be missing, which --check can tell");
}

static GangAllowance *gang_allowance(Emitter *emitter)
{
    EmitState *state = emitter->state;
    if (!state->gang_allowance.kernels_size && !emitter->options->only_kernel)
        vector_each (function, emitter->module->functions)
            if ((*function)->side == IR_SIDE_KERNEL && (*function)->body.count)
                state->gang_allowance.kernels_size +=
                    block_size(codegen_prepare(state->effects, *function, emitter->options)->body);
    return &state->gang_allowance;
}

/* Each build falls back on the one before it. Gives the initialiser of the simt_code. */
static const char *emit_builds(Emitter *emitter, IrFunction *kernel)
{
    static const char *const constants[] = {"SIMT_SCHEDULE_FIBERS", "SIMT_SCHEDULE_LOOPS", "SIMT_SCHEDULE_GANGS"};
    Effects *effects = emitter->state->effects;
    KernelPlan plan = schedule_kernel(effects, kernel, emitter->options);
    if (!emitter->options->check)
        keep_in_step(effects, &plan);
    KernelBuild build = {0};
    Schedule schedule = SCHEDULE_FIBERS;
    if (plan.obstacle)
        emit_fibers(emitter, &build, plan.kernel, effects_of_function(effects, kernel));
    if (!plan.obstacle || plan.fits_whole_warps)
        schedule = SCHEDULE_LOOPS;
    const CodegenOptions *options = emitter->options;
    GangBuildList gangs = {0};
    if (schedule == SCHEDULE_LOOPS && options->schedule == SCHEDULE_GANGS && !options->for_libtcc && !options->debug)
        gangs = gangs_plan(emitter, effects, plan.kernel, gang_allowance(emitter));
    if (gangs.count) /* the loops are then seldom run, and the C compiler should be brief with them */
        emit_line(emitter, "__attribute__((cold, noinline))");
    if (schedule == SCHEDULE_LOOPS)
        emit_loops(emitter, &build, &plan);
    if (gangs.count)
        schedule = SCHEDULE_GANGS;
    explain(emitter, &plan, schedule);
    emit_gangs(emitter, &build, &plan, gangs);
    return spell(emitter, "{%s, %s, %ld, %ld}", build.name, constants[schedule], build.scratch_per_block,
                 build.scratch_per_thread);
}

static const char *describe_type(Emitter *emitter, const IrType *type);

static bool is_half(const IrType *type)
{
    return type->kind == IR_RECORD && !strcmp(type->name, "__half");
}

/* The type of all the numbers in `type`, or "" if they differ, or if it holds anything else. */
static const char *describe_numbers(Emitter *emitter, const IrType *type)
{
    if (type->kind == IR_ARRAY)
        return describe_numbers(emitter, type->target);
    if (type->kind != IR_RECORD || is_half(type))
        return type->kind == IR_POINTER ? "" : describe_type(emitter, type);
    const char *common = NULL;
    vector_each (field, type->fields) {
        const char *own = describe_numbers(emitter, field->type);
        common = !common || !strcmp(common, own) ? own : "";
    }
    return common ? common : "";
}

static const char *describe_type(Emitter *emitter, const IrType *type)
{
    if (is_half(type))
        return "f2";
    if (type->kind == IR_POINTER)
        return spell(emitter, "*%s", describe_type(emitter, type->target));
    if (type->kind == IR_BOOL)
        return "?";
    if (type->kind == IR_VOID || type->kind == IR_FUNCTION)
        return "v";
    if (!ir_is_scalar(type))
        return spell(emitter, "V%ld%s", type->size, describe_numbers(emitter, type));
    return spell(emitter, "%s%ld", ir_is_floating(type) ? "f" : ir_is_signed(type) ? "i" : "u", type->size);
}

static const char *emit_parameter_table(Emitter *emitter, const IrFunction *kernel, const IrType *record)
{
    if (!record->fields.count)
        return "0";
    const char *table = emit_kernel_part_name(emitter, kernel, "parameters");
    emit_open(emitter, "static const simt_parameter %s[] =", table);
    for (int i = 0; i < record->fields.count; i++) {
        const IrField *field = &record->fields.items[i];
        const char *name = kernel->parameters.items[i]->name;
        emit_line(emitter, "{%s, \"%s\", %ld, %ld},", emit_quoted(emitter, name ? name : ""),
                  describe_type(emitter, field->type), field->offset, field->type->size);
    }
    emitter->indent--;
    emit_line(emitter, "};");
    return table;
}

void emit_kernel(Emitter *emitter, IrFunction *kernel)
{
    const char *code = emit_is_for_gpu(emitter) ? "{0}" : emit_builds(emitter, kernel);
    emit_begin(emitter, NULL, RUN_BY_HOST);
    if (emitter->options->only_kernel) {
        emit_line(emitter, "const simt_code " CODEGEN_SECOND_BUILD " = %s;", code);
        return;
    }
    const IrType *record = emit_arguments_record(emitter, kernel->type);
    const char *code_name = emit_kernel_part_name(emitter, kernel, "code");
    emit_line(emitter, "static const simt_code %s = %s;", code_name, code);
    const char *parameters = emit_parameter_table(emitter, kernel, record);
    emit_line(emitter, "%ssimt_kernel %s = {%s, %s, &%s, &simt_unit, %s, %d, %ld, %ld, %d, %d, %s};",
              emit_specifiers(kernel->linkage), emit_use_function(emitter, kernel), emit_quoted(emitter, kernel->name),
              emit_device_symbol(emitter, kernel->symbol), code_name, parameters, record->fields.count,
              record->fields.count ? record->size : 0, layout_shared_bytes(emitter->state->layout, kernel),
              kernel->max_threads, kernel->max_registers, emit_site_value(emitter, kernel->location, 0));
}

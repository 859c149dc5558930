/* A translation unit: the runtime's contract, the preamble, the functions and data that are used, and the module that
 * tells the runtime of them. */
#include "codegen/cuda/cuda.h"
#include "codegen/emit/state.h"
#include "codegen/limits.h"
#include "codegen/passing.h"
#include "codegen/schedule.h"

#include <string.h>

static const char contract[] =
#include "runtime/abi.inc"
    ;

const char *emit_slot(Emitter *emitter, int slot)
{
    if (emitter->options->only_kernel)
        return spell(emitter, "%s->variables[%d]", emit_context(emitter), slot);
    return spell(emitter, "simt_addresses[%d]", slot);
}

const char *emit_device_symbol(Emitter *emitter, const char *symbol)
{
    return emit_quoted(emitter, emit_is_for_gpu(emitter) ? cuda_symbol(emitter->arena, symbol) : symbol);
}

static bool is_defined_kernel(const IrFunction *function)
{
    return function->side == IR_SIDE_KERNEL && function->linkage != IR_LINK_IMPORTED;
}

static void start_table(Emitter *emitter, const char *declaration)
{
    emit_open(emitter, "static %s =", declaration);
}

static void end_table(Emitter *emitter)
{
    emit_line(emitter, "0"); /* C has no empty arrays */
    emitter->indent--;
    emit_line(emitter, "};");
}

static void emit_variable_table(Emitter *emitter)
{
    static const char *const spaces[] = {
        [IR_DEVICE] = "DEVICE", [IR_CONSTANT] = "CONSTANT", [IR_MANAGED] = "MANAGED", [IR_SHARED] = "SHARED"};
    const Layout *layout = emitter->state->layout;
    start_table(emitter, "const simt_variable simt_variables[]");
    for (int i = 0; i < layout->registered; i++) {
        const IrVariable *variable = layout->slots.items[i].variable;
        emit_line(emitter, "{%s, %s, %ld, SIMT_SPACE_%s, %d, %s},",
                  emit_quoted(emitter, variable->name ? variable->name : variable->symbol),
                  emit_device_symbol(emitter, variable->symbol), variable->type->size, spaces[variable->storage],
                  variable->bytes || variable->relocations.count, emit_site_value(emitter, variable->location, 0));
    }
    end_table(emitter);

    start_table(emitter, spell(emitter, "void *simt_addresses[%d]", layout->slots.count + 1));
    vector_each (slot, layout->slots)
        if (slot->function)
            emit_line(emitter, "%s,", emit_function_pointer(emitter, slot->function));
        else if (slot->variable->storage == IR_SHARED || slot->variable->is_thread_local)
            emit_line(emitter, "0,");
        else
            emit_line(emitter, "(void *)&%s,", emit_use_variable(emitter, slot->variable));
    end_table(emitter);
}

/* Returns whether the unit has anything to register. */
static bool emit_module(Emitter *emitter)
{
    const Layout *layout = emitter->state->layout;
    int kernels = 0;
    vector_each (function, emitter->module->functions)
        kernels += is_defined_kernel(*function);
    if (!kernels && !layout->slots.count)
        return false;
    text_format(&emitter->preamble, "static simt_module simt_unit;\nstatic void *simt_addresses[%d];\n",
                layout->slots.count + 1);
    start_table(emitter, "simt_kernel *const simt_kernels[]");
    vector_each (function, emitter->module->functions)
        if (is_defined_kernel(*function))
            emit_line(emitter, "&%s,", emit_use_function(emitter, *function));
    end_table(emitter);
    emit_variable_table(emitter);
    emit_line(emitter,
              "static simt_module simt_unit = {SIMT_ABI_VERSION, %d, simt_kernels, simt_variables, simt_addresses, "
              "%d, %d, %s};",
              emitter->module->is_ascend, kernels, layout->registered,
              emitter->state->cuda ? emit_quoted(emitter, emitter->state->cuda) : "0");
    return true;
}

/* The C compiler's flags may allow instructions that the CPU at run time does not have. */
static void emit_processor_check(Emitter *emitter)
{
    static const char *const extensions[][2] = {{"SSE4_2"}, {"AVX"},     {"AVX2"},     {"FMA"},
                                                {"BMI2"},   {"AVX512F"}, {"AVX512VL"}, {"AVX512VBMI", "AVX512_VBMI"}};
    for (int i = 0; i < ARRAY_COUNT(extensions); i++)
        text_format(emitter->out, "#ifdef __%s__\n    simt_require_instructions(\"%s\");\n#endif\n", extensions[i][0],
                    extensions[i][1] ?: extensions[i][0]);
}

/* Code in memory has no loader to run constructors, so `main` calls it too. */
static void emit_initialiser(Emitter *emitter)
{
    text_add(&emitter->preamble, "static void simt_initialise(void);\n");
    bool has_module = emit_module(emitter);
    emit_open(emitter, "__attribute__((constructor)) static void simt_initialise(void)");
    emit_line(emitter, "static int is_done;");
    emit_line(emitter, "if (is_done) return;");
    emit_line(emitter, "is_done = 1;");
    if (!emitter->options->for_libtcc)
        emit_processor_check(emitter);
    if (emitter->module->checker)
        emit_line(emitter, "%s();", emit_use_function(emitter, emitter->module->checker));
    if (emit_is_for_gpu(emitter))
        emit_line(emitter, "simt_use_gpu();");
    if (has_module)
        emit_line(emitter, "simt_register_module(&simt_unit);");
    if (emitter->module->initialiser)
        emit_line(emitter, "%s();", emit_use_function(emitter, emitter->module->initialiser));
    emit_close(emitter);
}

static void use_exports(Emitter *emitter)
{
    vector_each (function, emitter->module->functions)
        if ((*function)->linkage == IR_LINK_EXPORTED) {
            emit_begin(emitter, *function, RUN_BY_HOST);
            emit_function_pointer(emitter, *function);
        }
    emit_begin(emitter, NULL, RUN_BY_HOST);
    vector_each (variable, emitter->module->variables)
        if ((*variable)->linkage == IR_LINK_EXPORTED && (*variable)->storage < IR_SHARED)
            emit_use_variable(emitter, *variable);
}

static void use_only_kernel(Emitter *emitter)
{
    vector_each (function, emitter->module->functions)
        if (is_defined_kernel(*function) && !strcmp((*function)->symbol, emitter->options->only_kernel))
            vector_push(emitter->arena, &emitter->state->functions, *function);
}

/* Writing a definition may ask for more of them. */
static void emit_definitions(Emitter *emitter, Text *code, Text *data)
{
    EmitState *state = emitter->state;
    for (int functions = 0, variables = 0; functions < state->functions.count || variables < state->variables.count;) {
        if (variables < state->variables.count) {
            emitter->out = data;
            emit_begin(emitter, NULL, RUN_BY_HOST);
            emit_variable_definition(emitter, state->variables.items[variables++]);
            continue;
        }
        IrFunction *function = state->functions.items[functions++];
        emitter->module->compilation->diagnostics->progress = function->location;
        emitter->out = code;
        text_add(code, "\n");
        if (function->side == IR_SIDE_KERNEL)
            emit_kernel(emitter, function);
        else
            emit_function_definition(emitter, function, codegen_prepare(state->effects, function, emitter->options));
    }
}

CodegenResult emit_unit(IrModule *module, const CodegenOptions *options)
{
    Arena *arena = ir_arena(module);
    Text data = {.arena = arena}, code = data, tables = data;
    EmitState state = {.effects = effects_analyse(module), .layout = layout_plan(module)};
    Emitter emitter = {module, arena, options, &tables, .preamble = data, .explanation = data, .state = &state};
    if (!module->is_ascend || emit_is_for_gpu(&emitter))
        limits_check(module, state.layout);
    text_add(&emitter.preamble, contract);
    emit_name_globals(&emitter);
    if (emit_is_for_gpu(&emitter))
        state.cuda = cuda_source(module, options, &emitter.explanation);
    if (options->only_kernel) {
        use_only_kernel(&emitter);
    } else {
        use_exports(&emitter);
        emit_initialiser(&emitter);
    }
    emit_definitions(&emitter, &code, &data);
    for (const Text *const *part = (const Text *const[]){&data, &tables, &code, NULL}; *part; part++) {
        text_add(&emitter.preamble, "\n");
        text_add(&emitter.preamble, text_string(*part));
    }
    return (CodegenResult){text_string(&emitter.preamble), text_string(&emitter.explanation), state.cuda,
                           emitter.needs_sleef,
                           options->for_libtcc ? passing_find_misfit(module, !options->meets_libtcc_c) : NULL};
}

/* The device code of a module: its kernels and device variables, and what they reach. All of it stands in a namespace,
 * so that the program's names hide CUDA's own, which are therefore written with "::". */
#include "codegen/cuda/state.h"
#include "codegen/schedule.h"

#include <ctype.h>
#include <string.h>

enum { MAX_THREADS = 1024 };

static const char reserved_words[] = "operator this threadIdx blockIdx blockDim gridDim ";

/* The runtime numbers the units that it links. */
static const char private_names[] = "#define SIMT_JOIN(name, unit) name##_##unit\n"
                                    "#define SIMT_IN_UNIT(name, unit) SIMT_JOIN(name, unit)\n"
                                    "#define SIMT_PRIVATE(name) SIMT_IN_UNIT(name, SIMT_UNIT)\n";

void cuda_refuse(Emitter *emitter, Location location, const char *format, ...)
{
    Text text = {.arena = emitter->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    diagnose_error(emitter->module->compilation, location ?: emitter->state->current.position.location,
                   "with --target=cuda, %s", text_string(&text));
}

/* A mangled name stays as it is, for profilers to read. A plain one might be that of a function of CUDA's. */
const char *cuda_symbol(Arena *arena, const char *symbol)
{
    Text text = {.arena = arena};
    text_add(&text, strncmp(symbol, "_Z", 2) == 0 ? "" : "simt_c_");
    for (const unsigned char *c = (const unsigned char *)symbol; *c; c++)
        text_format(&text, *c == '_' || (isascii(*c) && isalnum(*c)) ? "%c" : "_%02x", *c);
    return text_string(&text);
}

const char *cuda_link_name(Emitter *emitter, const char *symbol, bool is_private)
{
    const char *name = cuda_symbol(emitter->arena, symbol);
    if (is_private && emitter->options->is_relocatable) {
        emit_helper(emitter, "SIMT_PRIVATE", "%s", private_names);
        text_format(&emitter->preamble, "#define %s SIMT_PRIVATE(%s)\n", name, name);
    }
    return name;
}

static bool links(const IrFunction *function)
{
    return function->linkage == IR_LINK_EXPORTED || function->linkage == IR_LINK_IMPORTED;
}

static const char *specifiers(const IrFunction *function)
{
    if (function->side == IR_SIDE_KERNEL)
        return "extern \"C\" __global__";
    if (cuda_has_native_form(function))
        return "static __device__ __forceinline__";
    if (links(function))
        return function->never_inline ? "extern \"C\" __device__ __noinline__" : "extern \"C\" __device__";
    return function->never_inline ? "static __device__ __noinline__" : "static __device__ inline";
}

const char *cuda_use_function(Emitter *emitter, IrFunction *function)
{
    EmitState *state = emitter->state;
    const char *name = map_get(&state->names, function);
    if (name)
        return name;
    if (function->side == IR_SIDE_HOST)
        cuda_refuse(emitter, 0, "device code cannot use the host function '%s'", function->name);
    name = links(function) || function->side == IR_SIDE_KERNEL
               ? cuda_link_name(emitter, function->symbol, !links(function))
               : emit_global_name(emitter, spell(emitter, "%s_", function->name));
    map_put(emitter->arena, &state->names, function, (void *)name);
    if (function->side == IR_SIDE_DEVICE) {
        const char *signature = emit_signature(emitter, function->type, false, name, NULL);
        text_format(&emitter->preamble, "%s %s;\n", specifiers(function), signature);
    }
    if (function->linkage != IR_LINK_IMPORTED && function->side != IR_SIDE_HOST)
        vector_push(emitter->arena, &state->functions, function);
    return name;
}

/* Ascend promises that a block of 1024 threads fits, and a coalesced loop must not take that away from a kernel. */
static const char *spell_bounds(Emitter *emitter, const IrFunction *kernel, bool is_coalesced)
{
    int threads = kernel->max_threads < MAX_THREADS ? kernel->max_threads : MAX_THREADS;
    if (threads && kernel->min_blocks)
        return spell(emitter, " __launch_bounds__(%d, %d)", threads, kernel->min_blocks);
    if (!threads && kernel->max_registers)
        return spell(emitter, " __maxnreg__(%d)", kernel->max_registers);
    if (threads || is_coalesced || emitter->module->is_ascend)
        return spell(emitter, " __launch_bounds__(%d)", threads ?: MAX_THREADS);
    return "";
}

static const char *spell_restrict(Emitter *emitter, const IrVariable *variable)
{
    const char *name = emit_variable_name(emitter, variable);
    return variable->is_restrict && variable->type->kind == IR_POINTER ? spell(emitter, "__restrict__ %s", name) : name;
}

static void define(Emitter *emitter, IrFunction *function, IrFunction *code, const char *bounds)
{
    cuda_legalise(emitter->module, code);
    emit_begin(emitter, code, RUN_BY_HOST);
    const char **names = ARENA_ARRAY(emitter->arena, const char *, code->parameters.count + 1);
    for (int i = 0; i < code->parameters.count; i++)
        names[i] = spell_restrict(emitter, code->parameters.items[i]);
    emit_open(emitter, "%s%s %s", specifiers(function), bounds,
              emit_signature(emitter, code->type, false, cuda_use_function(emitter, function), names));
    bool is_native = cuda_has_native_form(function);
    if (!is_native || cuda_native_body(emitter)) {
        vector_each (local, code->locals)
            emit_line(emitter, "%s;", cuda_declarator(emitter, *local, spell_restrict(emitter, *local)));
        emit_block(emitter, code->body);
        if (emitter->state->current.needs_end)
            emit_line(emitter, "simt_end:;");
        if (is_native)
            emit_line(emitter, "#endif");
    }
    emit_close(emitter);
}

static void define_kernel(Emitter *emitter, IrFunction *kernel)
{
    emit_explain(emitter, (IrPosition){.location = kernel->location}, "kernel '%s' runs on the GPU", kernel->name);
    IrFunction *coalesced = emitter->options->debug
                                ? NULL
                                : coalesce_kernel(emitter->state->effects, kernel, &cuda_state(emitter)->coalesced);
    if (coalesced)
        codegen_verify(emitter->module, coalesced, emitter->options, "coalescing");
    define(emitter, kernel, coalesced ?: ir_clone_function(emitter->module, kernel),
           spell_bounds(emitter, kernel, coalesced));
}

/* Returns whether there are any. */
static bool use_roots(Emitter *emitter)
{
    const Layout *layout = emitter->state->layout;
    for (int i = 0; i < layout->registered; i++)
        cuda_static_place(emitter, layout->slots.items[i].variable);
    vector_each (slot, emitter->module->functions) {
        IrFunction *function = *slot;
        if (cuda_has_native_form(function))
            function->never_inline = true; /* by our own passes, which would take its body */
        if (function->side == IR_SIDE_KERNEL
                ? function->linkage != IR_LINK_IMPORTED
                : function->side == IR_SIDE_DEVICE && function->linkage == IR_LINK_EXPORTED)
            cuda_use_function(emitter, function);
    }
    return layout->registered || emitter->state->functions.count;
}

const char *cuda_source(IrModule *module, const CodegenOptions *options, Text *explanation)
{
    Arena *arena = ir_arena(module);
    Text code = {.arena = arena};
    CodegenOptions own = *options;
    own.for_libtcc = false;
    EmitState state = {.effects = effects_analyse(module), .layout = layout_plan(module)};
    CudaState cuda = {0};
    Emitter emitter = {module, arena, &own, &code, code, code, .hooks = cuda_hooks(&cuda), .state = &state};
    emitter.is_cuda = true;
    emit_reserve_words(&emitter, reserved_words);
    text_format(&emitter.preamble, "// -std=c++17 -w -fmad=%s%s%s\nnamespace simt_program {\ntypedef bool _Bool;\n",
                options->fuses ? "true" : "false", options->is_relocatable ? " -rdc=true" : "",
                options->debug ? " -lineinfo" : "");
    if (!use_roots(&emitter))
        return NULL;
    for (int i = 0; i < state.functions.count; i++) {
        IrFunction *function = state.functions.items[i];
        text_add(&code, "\n");
        if (function->side == IR_SIDE_KERNEL)
            define_kernel(&emitter, function);
        else
            define(&emitter, function, ir_clone_function(module, function), "");
    }
    text_format(&emitter.preamble, "%s}\n", text_string(&code));
    text_add(explanation, text_string(&emitter.explanation));
    return text_string(&emitter.preamble);
}

/* The declarations and definitions of functions, and the variables that they start with. */
#include "codegen/emit/state.h"
#include "codegen/query.h"

#include <string.h>

IrLinkage emit_linkage(const Emitter *emitter, const IrFunction *function)
{
    bool is_copy =
        function->linkage == IR_LINK_MERGED &&
        (function->side == IR_SIDE_DEVICE || (function->side == IR_SIDE_HOST && !function->is_address_taken));
    bool is_private = emitter->options->only_kernel && function->linkage != IR_LINK_IMPORTED;
    return is_copy || is_private ? IR_LINK_INTERNAL : function->linkage;
}

static const Convention *convention_of(Emitter *emitter, const IrFunction *function)
{
    return function->side == IR_SIDE_HOST ? emit_convention(emitter, function->type) : NULL;
}

static bool returns_twice(const IrFunction *function)
{
    return function->linkage == IR_LINK_IMPORTED && strstr(function->symbol, "setjmp");
}

/* gcc knows by their names that setjmp and its kin return twice, but the C may have another name for them. */
static const char *declaration_attributes(const Emitter *emitter, const IrFunction *function)
{
    if (function->is_optional)
        return "__attribute__((weak)) ";
    return returns_twice(function) && !emitter->options->for_libtcc ? "__attribute__((returns_twice)) " : "";
}

const char *emit_use_function(Emitter *emitter, IrFunction *function)
{
    EmitState *state = emitter->state;
    const char *name = map_get(&state->names, function);
    if (map_get(&state->declared, function))
        return name;
    map_put(emitter->arena, &state->declared, function, function);
    IrLinkage linkage = emit_linkage(emitter, function);
    const Convention *convention = convention_of(emitter, function);
    const char *declaration = function->side == IR_SIDE_KERNEL ? spell(emitter, "simt_kernel %s", name)
                              : convention
                                  ? emit_convention_signature(emitter, convention, name)
                                  : emit_signature(emitter, function->type, function->side != IR_SIDE_HOST, name, NULL);
    text_format(&emitter->preamble, "%s %s%s%s;\n", linkage == IR_LINK_INTERNAL ? "static" : "extern",
                declaration_attributes(emitter, function), declaration,
                emit_link_name(emitter, name, function->symbol, linkage));
    if (linkage != IR_LINK_IMPORTED)
        vector_push(emitter->arena, &state->functions, function);
    return name;
}

const char *emit_function_pointer(Emitter *emitter, IrFunction *function)
{
    if (function->side == IR_SIDE_DEVICE && emit_is_for_gpu(emitter))
        return "0";
    return spell(emitter, "(void *)&%s", emit_use_function(emitter, function));
}

bool emit_is_indirect(const Emitter *emitter, const IrVariable *variable)
{
    const FunctionState *current = &emitter->state->current;
    switch (variable->storage) {
    case IR_LOCAL:
        return map_get(&current->vlas, variable) ||
               (emitter->options->for_libtcc && variable->alignment > STACK_ALIGNMENT);
    case IR_PARAMETER: return current->runner == RUN_BY_BLOCK && !ir_is_scalar(variable->type);
    case IR_SHARED:
    case IR_DYNAMIC_SHARED: return true;
    default: return emitter->options->only_kernel && layout_slot(emitter->state->layout, variable) >= 0;
    }
}

void emit_pointer_to(Emitter *emitter, const IrVariable *variable, const char *address)
{
    bool is_array = variable->type->kind == IR_ARRAY && variable->storage != IR_PER_THREAD;
    IrType *pointer = ir_type_pointer(emitter->module, is_array ? variable->type->target : variable->type);
    emit_line(emitter, "%s = (void *)(%s);", emit_declarator(emitter, pointer, emit_variable_name(emitter, variable)),
              address);
}

void emit_local(Emitter *emitter, const IrVariable *variable)
{
    const char *name = emit_variable_name(emitter, variable);
    const char *capacity = map_get(&emitter->state->current.vlas, variable);
    int64_t alignment = variable->alignment;
    /* Programs read arrays as vectors without asking for the alignment, and get away with it on a GPU. */
    if (emit_is_device(emitter) && variable->type->size >= STACK_ALIGNMENT && alignment < STACK_ALIGNMENT)
        alignment = STACK_ALIGNMENT;
    if (capacity) {
        emit_line(emitter, "unsigned long %s = 0;", capacity);
        emit_pointer_to(emitter, variable, "0");
    } else if (emit_is_indirect(emitter, variable)) {
        const char *storage = emit_fresh_name(emitter, "storage");
        emit_line(emitter, "char %s[%ld];", storage, variable->type->size + alignment);
        emit_pointer_to(emitter, variable,
                        spell(emitter, "(unsigned long)(%s + %ld) & -%ldl", storage, alignment - 1, alignment));
    } else if (alignment > variable->type->alignment) {
        emit_line(emitter, "%s __attribute__((aligned(%ld)));", emit_declarator(emitter, variable->type, name),
                  alignment);
    } else {
        emit_line(emitter, "%s;", emit_declarator(emitter, variable->type, name));
    }
}

static const char *spell_static_address(Emitter *emitter, const IrVariable *variable)
{
    const Layout *layout = emitter->state->layout;
    int slot = layout_slot(layout, variable);
    if (variable->storage == IR_DYNAMIC_SHARED)
        return spell(emitter, "%s->dynamic_shared", emit_context(emitter));
    if (variable->storage != IR_SHARED)
        return emit_slot(emitter, slot);
    if (slot >= 0)
        return spell(emitter, "%s->shared + (long)%s", emit_context(emitter), emit_slot(emitter, slot));
    return spell(emitter, "%s->shared + %ld", emit_context(emitter), layout_shared_offset(layout, variable));
}

typedef struct {
    Emitter *emitter;
    Map seen;
} Pointers;

static void declare_static_pointer(IrExpr *expr, void *context)
{
    Pointers *pointers = context;
    Emitter *emitter = pointers->emitter;
    IrVariable *variable = expr->variable;
    if (expr->kind != IR_VARIABLE || ir_is_automatic(variable) || !emit_is_indirect(emitter, variable) ||
        map_get(&pointers->seen, variable))
        return;
    map_put(emitter->arena, &pointers->seen, variable, variable);
    emit_pointer_to(emitter, variable, spell_static_address(emitter, variable));
}

void emit_static_pointers(Emitter *emitter)
{
    if (emit_is_device(emitter))
        ir_visit_exprs(emitter->function->body, declare_static_pointer, &(Pointers){.emitter = emitter});
}

static void note_vla(IrStmt *stmt, void *context)
{
    Emitter *emitter = context;
    if (stmt->kind == IR_DECLARE && stmt->value)
        map_put(emitter->arena, &emitter->state->current.vlas, stmt->place->variable,
                (void *)emit_fresh_name(emitter, "capacity"));
}

static bool calls_setjmp(IrStmt *stmt, void *context)
{
    (void)context;
    return stmt->function && returns_twice(stmt->function);
}

/* After a longjmp they have their latest values only if they are in memory. gcc takes no volatile cast for that. */
static void keep_in_memory(Emitter *emitter, IrVariableList variables)
{
    vector_each (variable, variables)
        if ((*variable)->name && !map_get(&emitter->state->current.scoped, *variable))
            emit_line(emitter, "__asm__(\"\" : : \"r\"(&%s) : \"memory\");", emit_variable_name(emitter, *variable));
}

void emit_function_body(Emitter *emitter, unsigned effects)
{
    FunctionState *current = &emitter->state->current;
    current->may_join = effects & EFFECT_LOCKSTEP;
    current->may_yield = effects & EFFECT_POLL;
    if (current->may_yield && block_has(emitter->function->body, IR_GOTO))
        emit_line(emitter, "unsigned simt_turns = 0;");
    ir_visit_stmts(emitter->function->body, note_vla, emitter);
    emit_static_pointers(emitter);
    if (emitter->options->debug)
        emit_debug_scopes(emitter);
    vector_each (local, emitter->function->locals)
        if (!map_get(&current->scoped, *local))
            emit_local(emitter, *local);
    if (!emitter->options->for_libtcc && ir_find_in_block(emitter->function->body, calls_setjmp, NULL)) {
        keep_in_memory(emitter, emitter->function->parameters);
        keep_in_memory(emitter, emitter->function->locals);
    }
    if (emitter->options->debug && emit_is_device(emitter))
        emit_debug_indices(emitter);
    emit_block(emitter, emitter->function->body);
    /* Or a breakpoint on the last statement would also stop in what follows it. */
    if (emitter->options->debug)
        emit_position(emitter, (IrPosition){.location = emitter->function->location});
    if (current->needs_end)
        emit_line(emitter, "simt_end:;");
}

static void open_definition(Emitter *emitter, const char *prefix, const char *name)
{
    const IrFunction *code = emitter->function;
    bool is_device = emit_is_device(emitter);
    const char **names = ARENA_ARRAY(emitter->arena, const char *, code->parameters.count + 1);
    for (int i = 0; i < code->parameters.count; i++) {
        const IrVariable *parameter = code->parameters.items[i];
        names[i] = is_device && parameter->type->kind == IR_RECORD ? emit_fresh_name(emitter, "argument")
                                                                   : emit_variable_name(emitter, parameter);
        emitter->state->current.last_parameter = names[i];
    }
    emit_open(emitter, "%s%s", prefix, emit_signature(emitter, code->type, is_device, name, names));
    for (int i = 0; is_device && i < code->parameters.count; i++) {
        const IrVariable *parameter = code->parameters.items[i];
        if (parameter->type->kind == IR_RECORD)
            emit_line(emitter, "%s = *%s;",
                      emit_declarator(emitter, parameter->type, emit_variable_name(emitter, parameter)), names[i]);
    }
}

void emit_function_definition(Emitter *emitter, IrFunction *function, IrFunction *code)
{
    emit_begin(emitter, code, function->side == IR_SIDE_HOST ? RUN_BY_HOST : RUN_BY_THREAD);
    const char *prefix = spell(emitter, "%s%s", emit_specifiers(emit_linkage(emitter, function)),
                               function->never_inline ? "__attribute__((noinline)) " : "");
    const Convention *convention = convention_of(emitter, function);
    if (convention)
        emit_convention_open(emitter, convention, prefix, emit_use_function(emitter, function));
    else
        open_definition(emitter, prefix, emit_use_function(emitter, function));
    if (!strcmp(function->symbol, "main"))
        emit_line(emitter, "simt_initialise();");
    emit_function_body(emitter, effects_of_function(emitter->state->effects, function));
    emit_close(emitter);
}

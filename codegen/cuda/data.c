/* Static variables. Each is defined when it is first used, after those that it points to. One that starts as zeros or
 * holds only finite numbers has its own type; the others are bytes and pointers, used through a cast. */
#include "codegen/cuda/state.h"

#include <math.h>

enum { MAX_CONSTANT_BYTES = 64 << 10, VALUES_IN_A_LINE = 16 };

static IrType *element_of(IrType *type)
{
    return type->kind == IR_ARRAY ? element_of(type->target) : type;
}

static bool has_own_type(Emitter *emitter, const IrVariable *variable)
{
    IrType *element = element_of(variable->type);
    if (variable->relocations.count)
        return false;
    if (!variable->bytes || ir_is_integer(element))
        return true;
    for (int64_t at = 0; at < variable->type->size; at += element->size)
        if ((element->kind != IR_F32 && element->kind != IR_F64) ||
            !isfinite(emit_read_scalar(emitter->module, element, variable->bytes + at)->floating))
            return false;
    return true;
}

/* The list of the values from `start` to `end`, without the zeros that it ends in. */
static const char *spell_values(Emitter *emitter, const IrVariable *variable, IrType *type, int64_t start, int64_t end)
{
    Text text = {.arena = emitter->arena};
    while (end > start && (!variable->bytes || !variable->bytes[end - 1]))
        end--;
    for (int64_t at = start, count = 0; at < end; at += type->size, count++)
        text_format(&text, "%s%s",
                    !count                     ? ""
                    : count % VALUES_IN_A_LINE ? ", "
                                               : ",\n    ",
                    emit_constant(emitter, emit_read_scalar(emitter->module, type, variable->bytes + at)));
    return spell(emitter, "{%s}", text_string(&text));
}

static const char *define(Emitter *emitter, IrVariable *variable);

static void add_pointer(Emitter *emitter, const IrVariable *owner, const IrRelocation *pointer, Text *type, Text *value)
{
    if (pointer->function) {
        IrType *own = ir_type_pointer(emitter->module, pointer->function->type); /* a cast would not be constant */
        text_format(type, " %s pointer%ld;", emit_type(emitter, own), pointer->offset);
        text_format(value, "%s, ",
                    pointer->function->side == IR_SIDE_DEVICE ? cuda_use_function(emitter, pointer->function) : "0");
        return;
    }
    if (pointer->variable->storage == IR_MANAGED)
        cuda_refuse(emitter, owner->location, "'%s' cannot start as the address of a managed variable", owner->name);
    text_format(type, " char *pointer%ld;", pointer->offset);
    text_format(value, "(char *)&%s + %ld, ", define(emitter, pointer->variable), pointer->addend);
}

static const IrRelocation *next_relocation(const IrVariable *variable, int64_t start)
{
    const IrRelocation *next = NULL;
    vector_each (relocation, variable->relocations)
        if (relocation->offset >= start && (!next || relocation->offset < next->offset))
            next = relocation;
    return next;
}

/* Defines the record, and gives the rest of the definition. */
static const char *spell_raw(Emitter *emitter, const IrVariable *variable, const char *name)
{
    Text type = {.arena = emitter->arena}, value = type;
    for (int64_t start = 0; start < variable->type->size;) {
        const IrRelocation *pointer = next_relocation(variable, start);
        int64_t end = pointer ? pointer->offset : variable->type->size;
        if (end > start) {
            text_format(&type, " unsigned char bytes%ld[%ld];", start, end - start);
            text_format(&value, "%s, ", spell_values(emitter, variable, ir_type(emitter->module, IR_U8), start, end));
        }
        if (pointer)
            add_pointer(emitter, variable, pointer, &type, &value);
        start = end + (int64_t)sizeof(void *);
    }
    text_format(&emitter->preamble,
                "#pragma pack(push, 1)\nstruct __align__(%ld) simt_raw_%s {%s };\n#pragma pack(pop)\n",
                variable->alignment, name, text_string(&type));
    return spell(emitter, "simt_raw_%s %s = {%s}", name, name, text_string(&value));
}

static const char *spell_typed(Emitter *emitter, const IrVariable *variable, const char *name)
{
    const char *declarator = cuda_declarator(emitter, variable, name);
    if (!variable->bytes && variable->storage != IR_READONLY)
        return declarator;
    return spell(emitter, "%s = %s", declarator,
                 variable->is_string
                     ? emit_string(emitter, variable)
                     : spell_values(emitter, variable, element_of(variable->type), 0, variable->type->size));
}

static void check_storage(Emitter *emitter, const IrVariable *variable)
{
    if (variable->storage == IR_HOST || (variable->storage == IR_READONLY && variable->linkage == IR_LINK_IMPORTED))
        cuda_refuse(emitter, 0, "device code cannot use the host variable '%s'", variable->name);
    int64_t *used = &cuda_state(emitter)->constant_bytes;
    if (variable->storage == IR_CONSTANT && (*used += variable->type->size) > MAX_CONSTANT_BYTES)
        cuda_refuse(emitter, variable->location, "constant memory holds %d bytes, and '%s' does not fit",
                    MAX_CONSTANT_BYTES, variable->name);
}

static const char *define(Emitter *emitter, IrVariable *variable)
{
    static const char *const spaces[] = {
        [IR_HOST] = "__device__",       [IR_READONLY] = "__device__ const", [IR_DEVICE] = "__device__",
        [IR_CONSTANT] = "__constant__", [IR_MANAGED] = "__managed__",       [IR_SHARED] = "__shared__"};
    EmitState *state = emitter->state;
    const char *name = map_get(&state->names, variable);
    if (name && !map_get(&state->declared, variable))
        cuda_refuse(emitter, variable->location, "the first value of '%s' cannot lead back to itself", variable->name);
    if (name)
        return name;
    check_storage(emitter, variable);
    bool links = variable->storage >= IR_DEVICE && variable->storage <= IR_MANAGED;
    name = links ? cuda_link_name(emitter, variable->symbol, variable->linkage == IR_LINK_INTERNAL)
                 : emit_global_name(emitter, spell(emitter, "%s_", variable->name ?: "data"));
    map_put(emitter->arena, &state->names, variable, (void *)name);
    bool is_raw = !has_own_type(emitter, variable);
    const char *rest = (is_raw ? spell_raw : spell_typed)(emitter, variable, name);
    if (!links)
        text_format(&emitter->preamble, "static %s %s;\n", spaces[variable->storage], rest);
    else
        text_format(&emitter->preamble, "extern \"C\" { %s%s %s; }\n",
                    variable->linkage == IR_LINK_IMPORTED ? "extern "
                    : variable->linkage == IR_LINK_MERGED ? "inline "
                                                          : "",
                    spaces[variable->storage], rest);
    map_put(emitter->arena, &state->declared, variable, variable);
    map_put(emitter->arena, &state->raw_variables, variable, is_raw ? variable : NULL);
    return name;
}

const char *cuda_static_place(Emitter *emitter, IrVariable *variable)
{
    const char *name =
        variable->storage == IR_DYNAMIC_SHARED
            ? emit_helper(emitter, "simt_dynamic", "extern __shared__ __align__(128) char simt_dynamic[];")
            : define(emitter, variable);
    bool needs_cast = variable->storage == IR_DYNAMIC_SHARED || variable->storage == IR_READONLY ||
                      map_get(&emitter->state->raw_variables, variable);
    return needs_cast ? spell(emitter, "(*(%s *)&%s)", emit_type(emitter, variable->type), name) : name;
}

/* The spelling of types. A record is defined when it is first named, after the records that it holds by value. */
#include "codegen/emit/state.h"

#include <string.h>

static const struct {
    const char *spelling, *suffix;
} scalars[] = {
    [IR_VOID] = {"void", "void"},
    [IR_BOOL] = {"_Bool", "bool"},
    [IR_I8] = {"char", "i8"},
    [IR_U8] = {"unsigned char", "u8"},
    [IR_I16] = {"short", "i16"},
    [IR_U16] = {"unsigned short", "u16"},
    [IR_I32] = {"int", "i32"},
    [IR_U32] = {"unsigned", "u32"},
    [IR_I64] = {"long", "i64"},
    [IR_U64] = {"unsigned long", "u64"},
    [IR_F32] = {"float", "f32"},
    [IR_F64] = {"double", "f64"},
    [IR_LONG_DOUBLE] = {"long double", "f80"},
    [IR_POINTER] = {NULL, "pointer"},
};

const char *emit_type_suffix(const IrType *type)
{
    return scalars[type->kind].suffix;
}

static const char *remember(Emitter *emitter, const IrType *type, const char *spelling)
{
    map_put(emitter->arena, &emitter->state->types, type, (void *)spelling);
    return spelling;
}

static const char *record_tag(Emitter *emitter, const IrType *record)
{
    const char *tag = map_get(&emitter->state->types, record);
    if (tag)
        return tag;
    tag = spell(emitter, "%s %s", record->is_union ? "union" : "struct",
                emit_global_name(emitter, record->name ? record->name : "unnamed"));
    text_format(&emitter->preamble, "%s;\n", tag);
    return remember(emitter, record, tag);
}

static bool is_packed(const IrType *record)
{
    vector_each (field, record->fields)
        if (field->offset % field->type->alignment || field->type->alignment > record->alignment)
            return true;
    return false;
}

/* NVRTC ignores gcc's attributes on a record. */
static void define_for_cuda(Emitter *emitter, IrType *record, const char *members)
{
    const char *tag = record_tag(emitter, record), *name = strchr(tag, ' ');
    text_format(&emitter->preamble, "%s%.*s __align__(%ld)%s {\n%s};\n%s",
                is_packed(record) ? "#pragma pack(push, 1)\n" : "", (int)(name - tag), tag, record->alignment, name,
                members, is_packed(record) ? "#pragma pack(pop)\n" : "");
}

int64_t emit_type_alignment(const Emitter *emitter, const IrType *type)
{
    bool is_capped = emitter->options->for_libtcc && !emitter->is_cuda && type->alignment > STACK_ALIGNMENT;
    return is_capped ? STACK_ALIGNMENT : type->alignment;
}

/* Padding is spelled only where C would not leave it, since it changes how the record is passed. */
static void define_record(Emitter *emitter, IrType *record)
{
    Text text = {.arena = emitter->arena};
    bool packed = is_packed(record);
    int64_t end = 0, alignment = 1, wanted = emit_type_alignment(emitter, record);
    const char *tag = record_tag(emitter, record);
    if (record->size > INT32_MAX)
        emit_beyond_libtcc(emitter, "a struct of 2 GiB or more");
    vector_each (field, record->fields) {
        if (emitter->is_cuda && field->type->size <= 0)
            continue;
        int64_t field_alignment = packed ? 1 : emit_type_alignment(emitter, field->type);
        if (!record->is_union && round_up(end, field_alignment) != field->offset)
            text_format(&text, "    char simt_gap%ld[%ld];\n", end, field->offset - end);
        text_format(&text, "    %s;\n", emit_declarator(emitter, field->type, emit_field_name(emitter, field)));
        if (field->offset + field->type->size > end)
            end = field->offset + field->type->size;
        if (field_alignment > alignment)
            alignment = field_alignment;
    }
    if (round_up(end, wanted) != record->size)
        text_format(&text, "    char simt_gap[%ld];\n", record->size - (record->is_union ? 0 : end));
    if (emitter->is_cuda) {
        define_for_cuda(emitter, record, text_string(&text));
        return;
    }
    text_add(&text, packed ? "} __attribute__((packed))" : "}");
    if (alignment != wanted)
        text_format(&text, " __attribute__((aligned(%ld)))", wanted);
    text_format(&emitter->preamble, "%s {\n%s;\n", tag, text_string(&text));
}

static const char *complete_record(Emitter *emitter, IrType *record)
{
    EmitState *state = emitter->state;
    if ((record->size || record->fields.count) && !map_get(&state->defined, record)) {
        map_put(emitter->arena, &state->defined, record, record);
        state->open_records++;
        define_record(emitter, record);
        while (state->open_records == 1 && state->queued_records.count)
            complete_record(emitter, state->queued_records.items[--state->queued_records.count]);
        state->open_records--;
    }
    return record_tag(emitter, record);
}

/* Where C accepts an incomplete type. Within a definition the record has to wait, as it may hold the one defined. */
static const char *mention(Emitter *emitter, IrType *type)
{
    if (type->kind != IR_RECORD || !emitter->state->open_records)
        return emit_type(emitter, type);
    vector_push(emitter->arena, &emitter->state->queued_records, type);
    return record_tag(emitter, type);
}

static const char *join(Emitter *emitter, const char *type, const char *declarator)
{
    const char *last = type;
    while (last[1])
        last++;
    return spell(emitter, "%s%s%s", type, *last == '*' || !*declarator ? "" : " ", declarator);
}

const char *emit_signature(Emitter *emitter, IrType *type, bool is_device, const char *name, const char *const *names)
{
    Text text = {.arena = emitter->arena};
    bool returns_record = is_device && type->target->kind == IR_RECORD;
    const char *separator = is_device ? ", " : "";
    text_format(&text, "%s(%s", name, is_device ? "simt_thread *simt_self" : "");
    if (returns_record)
        text_format(&text, ", %s *simt_result", mention(emitter, type->target));
    for (int i = 0; i < type->parameters.count; i++, separator = ", ") {
        IrType *parameter = type->parameters.items[i];
        if (is_device && parameter->kind == IR_RECORD)
            parameter = ir_type_pointer(emitter->module, parameter);
        text_format(&text, "%s%s", separator, join(emitter, mention(emitter, parameter), names ? names[i] : ""));
    }
    text_add(&text, !*separator ? (type->is_variadic ? ")" : "void)") : type->is_variadic ? ", ...)" : ")");
    return join(emitter, returns_record ? "void" : mention(emitter, type->target), text_string(&text));
}

const char *emit_declarator(Emitter *emitter, IrType *type, const char *name)
{
    if (type->kind == IR_FUNCTION)
        return emit_signature(emitter, type, false, name, NULL);
    if (type->kind != IR_ARRAY)
        return join(emitter, emit_type(emitter, type), name);
    int64_t length = emitter->is_cuda && type->length < 1 ? 1 : type->length; /* C++ has no empty arrays */
    return emit_declarator(emitter, type->target,
                           length < 0 ? spell(emitter, "%s[]", name) : spell(emitter, "%s[%ld]", name, length));
}

static const char *define_alias(Emitter *emitter, IrType *type, const char *kind, const char *attributes)
{
    const char *name = spell(emitter, "simt_%s%d", kind, ++emitter->state->aliases);
    const char *declarator = emit_declarator(emitter, type, name);
    text_format(&emitter->preamble, "typedef %s%s;\n", declarator, attributes);
    return name;
}

const char *emit_type(Emitter *emitter, IrType *type)
{
    if (type->kind <= IR_LONG_DOUBLE)
        return scalars[type->kind].spelling;
    if (type->kind == IR_RECORD)
        return complete_record(emitter, type);
    const char *known = map_get(&emitter->state->types, type);
    if (known)
        return known;
    if (type->kind == IR_POINTER)
        return remember(emitter, type, join(emitter, mention(emitter, type->target), "*"));
    return remember(emitter, type, define_alias(emitter, type, type->kind == IR_ARRAY ? "array" : "function", ""));
}

const char *emit_unaligned_type(Emitter *emitter, IrType *type)
{
    if (emitter->options->for_libtcc)
        return emit_type(emitter, type);
    const char *known = map_get(&emitter->state->unaligned_types, type);
    if (!known) {
        known = define_alias(emitter, type, "unaligned", " __attribute__((aligned(1)))");
        map_put(emitter->arena, &emitter->state->unaligned_types, type, (void *)known);
    }
    return known;
}

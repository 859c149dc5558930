/* Static variables. Initial values are written as typed C where every compiler reads that exactly. The rest (unions,
 * NaNs, infinities, addresses in odd places) is written as bytes and pointers, and used through a cast. */
#include "codegen/emit/state.h"

#include <math.h>
#include <string.h>

typedef struct {
    Emitter *emitter;
    const IrVariable *variable;
    Map relocations; /* offset + 1 -> IrRelocation */
    Text text;
} Initialiser;

static const char *spell_bytes(Emitter *emitter, const unsigned char *bytes, int64_t count)
{
    Text text = {.arena = emitter->arena};
    while (count > 0 && (!bytes || !bytes[count - 1]))
        count--;
    text_add(&text, "\"");
    for (int64_t i = 0; i < count; i++) {
        if (bytes[i] == '\n')
            text_add(&text, "\\n");
        else if (bytes[i] < ' ' || bytes[i] > '~')
            text_format(&text, "\\%03o", bytes[i]);
        else if (bytes[i] == '"' || bytes[i] == '\\')
            text_format(&text, "\\%c", bytes[i]);
        else
            text_add_bytes(&text, &bytes[i], 1);
    }
    text_add(&text, "\"");
    return text_string(&text);
}

const char *emit_string(Emitter *emitter, const IrVariable *variable)
{
    return spell_bytes(emitter, variable->bytes, variable->type->size);
}

IrExpr *emit_read_scalar(IrModule *module, IrType *type, const unsigned char *bytes)
{
    union {
        uint64_t bits;
        long double wide;
    } value;
    memset(&value, 0, sizeof value);
    if (bytes)
        memcpy(&value, bytes, type->size);
    if (!ir_is_floating(type))
        return ir_integer(module, type, value.bits);
    return ir_floating(module, type,
                       type->kind == IR_LONG_DOUBLE ? value.wide : ir_floating_from_bits(type, value.bits));
}

static bool is_zero(const unsigned char *bytes, int64_t count)
{
    for (int64_t i = 0; bytes && i < count; i++)
        if (bytes[i])
            return false;
    return true;
}

/* Counts the relocations that fall on pointers in `*pointers`. */
static bool is_typed_exactly(const Initialiser *initialiser, IrType *type, int64_t offset, int *pointers)
{
    const unsigned char *bytes = initialiser->variable->bytes ? initialiser->variable->bytes + offset : NULL;
    if (type->kind == IR_POINTER && map_get(&initialiser->relocations, (void *)(intptr_t)(offset + 1)))
        ++*pointers;
    if (type->is_union)
        return is_zero(bytes, type->size);
    if (ir_is_floating(type))
        return isfinite(emit_read_scalar(initialiser->emitter->module, type, bytes)->floating);
    if (type->kind == IR_ARRAY && !ir_is_integer(type->target))
        for (int64_t i = 0; i < type->length; i++)
            if (!is_typed_exactly(initialiser, type->target, offset + i * type->target->size, pointers))
                return false;
    int64_t end = 0;
    vector_each (field, type->fields) {
        if (!is_zero(bytes ? bytes + end : NULL, field->offset - end) ||
            !is_typed_exactly(initialiser, field->type, offset + field->offset, pointers))
            return false;
        end = field->offset + field->type->size;
    }
    return type->kind != IR_RECORD || is_zero(bytes ? bytes + end : NULL, type->size - end);
}

static Initialiser initialiser_of(Emitter *emitter, const IrVariable *variable)
{
    Initialiser initialiser = {emitter, variable, .text = {.arena = emitter->arena}};
    vector_each (relocation, variable->relocations)
        map_put(emitter->arena, &initialiser.relocations, (void *)(intptr_t)(relocation->offset + 1), relocation);
    return initialiser;
}

/* Larger tables of numbers compile faster as bytes. */
enum { LARGEST_TYPED_VALUE = 1 << 16 };

static bool has_value(const IrVariable *variable)
{
    return variable->relocations.count || !is_zero(variable->bytes, variable->type->size);
}

static bool needs_raw_form(Emitter *emitter, const IrVariable *variable)
{
    if (!has_value(variable))
        return false;
    Initialiser initialiser = initialiser_of(emitter, variable);
    int pointers = 0;
    return variable->type->size > LARGEST_TYPED_VALUE ||
           !is_typed_exactly(&initialiser, variable->type, 0, &pointers) || pointers != variable->relocations.count;
}

static const char *spell_relocation(Emitter *emitter, const IrRelocation *relocation)
{
    if (relocation->function)
        return emit_function_pointer(emitter, relocation->function);
    const char *name = emit_use_variable(emitter, relocation->variable);
    if (!relocation->addend)
        return spell(emitter, "(void *)&%s", name);
    return spell(emitter, "(void *)((char *)&%s + %ld)", name, relocation->addend);
}

static void write_value(Initialiser *initialiser, IrType *type, int64_t offset)
{
    Emitter *emitter = initialiser->emitter;
    Text *text = &initialiser->text;
    const unsigned char *bytes = initialiser->variable->bytes ? initialiser->variable->bytes + offset : NULL;
    if (ir_is_scalar(type)) {
        const IrRelocation *relocation = map_get(&initialiser->relocations, (void *)(intptr_t)(offset + 1));
        text_add(text, relocation ? spell_relocation(emitter, relocation)
                                  : emit_constant(emitter, emit_read_scalar(emitter->module, type, bytes)));
        return;
    }
    if (type->kind == IR_ARRAY && type->target->kind == IR_I8 && type->length > 0) {
        text_add(text, spell_bytes(emitter, bytes, type->size));
        return;
    }
    text_add(text, "{");
    for (int64_t i = 0; type->kind == IR_ARRAY && i < type->length; i++) {
        text_add(text, i == 0 ? "" : i % 16 ? ", " : ",\n    ");
        write_value(initialiser, type->target, offset + i * type->target->size);
    }
    vector_each (field, type->fields)
        if (!type->is_union && field->type->size) {
            text_format(text, "%s.%s = ", field == type->fields.items ? "" : ", ", emit_field_name(emitter, field));
            write_value(initialiser, field->type, offset + field->offset);
        }
    text_add(text, "}");
}

/* Writes either the members of the raw form, or their values. */
static const char *spell_raw(Emitter *emitter, const IrVariable *variable, bool is_type)
{
    Initialiser initialiser = initialiser_of(emitter, variable);
    Text *text = &initialiser.text;
    text_add(text, "{");
    for (int64_t start = 0, end = 0; start < variable->type->size; start = end) {
        const IrRelocation *relocation = NULL;
        while (end < variable->type->size &&
               !(relocation = map_get(&initialiser.relocations, (void *)(intptr_t)(end + 1))))
            end++;
        if (end > start && is_type)
            text_format(text, " char bytes%ld[%ld];", start, end - start);
        else if (end > start)
            text_format(text, "%s, ",
                        spell_bytes(emitter, variable->bytes ? variable->bytes + start : NULL, end - start));
        if (relocation && is_type)
            text_format(text, " void *pointer%ld;", end);
        else if (relocation)
            text_format(text, "%s, ", spell_relocation(emitter, relocation));
        end += relocation ? (int64_t)sizeof(void *) : 0;
    }
    text_add(text, "}");
    return text_string(text);
}

static bool is_raw(const Emitter *emitter, const IrVariable *variable)
{
    return map_get(&emitter->state->raw_variables, variable);
}

/* tcc has no thread-local storage: a function makes each thread's copy from the static one. */
static bool is_emulated(const Emitter *emitter, const IrVariable *variable)
{
    return variable->is_thread_local && emitter->options->for_libtcc;
}

static const char *spell_declaration(Emitter *emitter, const IrVariable *variable, const char *name)
{
    bool is_const = variable->storage == IR_READONLY && !emitter->options->for_libtcc;
    const char *declarator = is_const ? spell(emitter, "const %s", name) : name;
    return spell(emitter, "%s%s", variable->is_thread_local && !is_emulated(emitter, variable) ? "_Thread_local " : "",
                 is_raw(emitter, variable) ? spell(emitter, "struct simt_raw_%s %s", name, declarator)
                                           : emit_declarator(emitter, variable->type, declarator));
}

static bool is_static(const Emitter *emitter, const IrVariable *variable)
{
    return variable->linkage == IR_LINK_INTERNAL || emitter->options->only_kernel;
}

static const char *spell_alignment(Emitter *emitter, const IrVariable *variable)
{
    int64_t alignment = variable->alignment;
    if (variable->storage >= IR_DEVICE && alignment < 16)
        alignment = 16;
    bool is_natural = alignment == emit_type_alignment(emitter, variable->type) && !is_raw(emitter, variable);
    return is_natural ? "" : spell(emitter, " __attribute__((aligned(%ld)))", alignment);
}

const char *emit_use_variable(Emitter *emitter, IrVariable *variable)
{
    EmitState *state = emitter->state;
    const char *name = emit_variable_name(emitter, variable);
    if (map_get(&state->declared, variable))
        return name;
    map_put(emitter->arena, &state->declared, variable, variable);
    if (needs_raw_form(emitter, variable)) {
        map_put(emitter->arena, &state->raw_variables, variable, variable);
        text_format(&emitter->preamble, "struct simt_raw_%s %s __attribute__((packed));\n", name,
                    spell_raw(emitter, variable, true));
    }
    const char *declaration = spell_declaration(emitter, variable, name);
    if (is_static(emitter, variable))
        text_format(&emitter->preamble, "static %s%s;\n", declaration, spell_alignment(emitter, variable));
    else
        text_format(&emitter->preamble, "extern %s%s;\n", declaration,
                    emit_link_name(emitter, name, variable->symbol, variable->linkage));
    if (variable->linkage != IR_LINK_IMPORTED)
        vector_push(emitter->arena, &state->variables, variable);
    return name;
}

/* The function that gives a thread its copy. It links as the variable does, so that the program has one. */
static const char *thread_copy_function(Emitter *emitter, const IrVariable *variable, const char *name)
{
    const char *function = spell(emitter, "simt_own_%s", name);
    const char *symbol = spell(emitter, "simt_thread_local_%s", variable->symbol);
    return emit_helper(emitter, function, "%s void *%s(void)%s;", is_static(emitter, variable) ? "static" : "extern",
                       function, emit_link_name(emitter, function, symbol, variable->linkage));
}

static void define_thread_copy_function(Emitter *emitter, const IrVariable *variable, const char *specifiers)
{
    const char *name = emit_variable_name(emitter, variable);
    emit_helper(emitter, "simt_thread_copy",
                "static void *simt_thread_copy(unsigned key, void *value, long size, long alignment)\n{\n"
                "    void *copy = %s(key);\n    if (!copy)\n"
                "        %s(key, copy = __builtin_memcpy(%s(alignment, size), value, size));\n    return copy;\n}",
                emit_library_function(emitter, "pthread_getspecific", "void *", "unsigned"),
                emit_library_function(emitter, "pthread_setspecific", "int", "unsigned, void *"),
                emit_library_function(emitter, "aligned_alloc", "void *", "long, long"));
    emit_line(emitter, "static unsigned simt_key_%s;", name);
    emit_line(emitter, "static void simt_make_%1$s(void) { %2$s(&simt_key_%1$s, 0); }", name,
              emit_library_function(emitter, "pthread_key_create", "int", "unsigned *, void *"));
    emit_open(emitter, "%svoid *%s(void)", specifiers, thread_copy_function(emitter, variable, name));
    emit_line(emitter, "static int simt_once;");
    emit_line(emitter, "%s(&simt_once, simt_make_%s);",
              emit_library_function(emitter, "pthread_once", "int", "int *, void (*)(void)"), name);
    emit_line(emitter, "return simt_thread_copy(simt_key_%1$s, &%1$s, %2$ld, %3$ld);", name, variable->type->size,
              variable->alignment);
    emit_close(emitter);
}

const char *emit_static_place(Emitter *emitter, IrVariable *variable)
{
    const char *name = emit_use_variable(emitter, variable), *address = NULL;
    int slot = layout_slot(emitter->state->layout, variable);
    if (variable->storage == IR_MANAGED && slot >= 0 && !emit_is_device(emitter))
        address = emit_slot(emitter, slot);
    else if (is_emulated(emitter, variable))
        address = spell(emitter, "%s()", thread_copy_function(emitter, variable, name));
    else if (is_raw(emitter, variable))
        address = spell(emitter, "&%s", name);
    return address ? spell(emitter, "(*(%s *)%s)", emit_type(emitter, variable->type), address) : name;
}

void emit_variable_definition(Emitter *emitter, IrVariable *variable)
{
    const char *prefix = emit_specifiers(is_static(emitter, variable) ? IR_LINK_INTERNAL : variable->linkage);
    if (is_emulated(emitter, variable))
        define_thread_copy_function(emitter, variable, prefix);
    if (is_static(emitter, variable) && !has_value(variable))
        return;
    Initialiser initialiser = initialiser_of(emitter, variable);
    if (has_value(variable)) {
        text_add(&initialiser.text, " = ");
        if (is_raw(emitter, variable))
            text_add(&initialiser.text, spell_raw(emitter, variable, false));
        else
            write_value(&initialiser, variable->type, 0);
    }
    emit_line(emitter, "%s%s%s%s;", prefix, spell_declaration(emitter, variable, emit_variable_name(emitter, variable)),
              spell_alignment(emitter, variable), text_string(&initialiser.text));
}

/* Functions of the bundled headers for which the GPU has something of its own. Their simt_native attribute is either
 * the name of CUDA's function with the same parameters, or an instruction with %0 for the result and %1 and so on for
 * the parameters. */
#include "codegen/cuda/state.h"

#include <string.h>

/* Older GPUs lack the forms whose spelling has these in it, and run the function's body. The first match counts. */
static const struct {
    const char *part;
    int architecture;
} newer_forms[] = {{"mma_", 0}, {"cvt.rn.bf16", 800}, {"fma.rn.bf16", 800}, {"bf16", 900}, {"__reduce_", 800}};

/* Loads and stores are templates. They move a T that is no plain number as CUDA's type of its size. */
static IrType *moved_type(const IrFunction *function)
{
    const IrTypeList parameters = function->type->parameters;
    IrType *target = parameters.count && parameters.items[0]->kind == IR_POINTER ? parameters.items[0]->target : NULL;
    return target && (target->kind == IR_BOOL || target->kind >= IR_POINTER) ? target : NULL;
}

static const char *word_for(const IrType *type)
{
    static const char *const words[] = {
        [1] = "unsigned char", [2] = "unsigned short", [4] = "unsigned", [8] = "unsigned long", [16] = "::uint4"};
    return type->size == type->alignment && type->size < ARRAY_COUNT(words) ? words[type->size] : NULL;
}

bool cuda_has_native_form(const IrFunction *function)
{
    return function->native && (!moved_type(function) || word_for(moved_type(function)));
}

static int first_architecture(const IrFunction *function)
{
    for (int i = 0; i < ARRAY_COUNT(newer_forms); i++)
        if (strstr(function->native, newer_forms[i].part))
            return newer_forms[i].architecture;
    return 0;
}

bool cuda_is_own_function(const IrFunction *function)
{
    return function->native && !strchr(function->native, '%') && !moved_type(function) && !first_architecture(function);
}

static void write_call(Emitter *emitter, const IrFunction *function)
{
    const IrType *moved = moved_type(function);
    Text list = {.arena = emitter->arena};
    vector_each (parameter, function->parameters) {
        const char *argument = emit_variable_name(emitter, *parameter);
        if (moved && !list.length)
            argument = spell(emitter, "(%s *)%s", word_for(moved), argument);
        else if (moved)
            argument = cuda_bit_cast(emitter, word_for(moved), argument);
        emit_list_add(&list, argument);
    }
    const char *call = spell(emitter, "::%s(%s)", function->native, text_string(&list));
    IrType *result = function->type->target;
    emit_line(emitter, "return %s;", result == moved ? cuda_bit_cast(emitter, emit_type(emitter, result), call) : call);
}

static const char *constraint(const IrType *type)
{
    if (ir_is_floating(type))
        return type->size == 4 ? "f" : "d";
    return type->size == 8 ? "l" : type->size == 4 ? "r" : "h";
}

static void write_instruction(Emitter *emitter, const IrFunction *function)
{
    Text inputs = {.arena = emitter->arena};
    bool uses_memory = false;
    vector_each (parameter, function->parameters) {
        text_format(&inputs, "%s \"%s\"(%s)", inputs.length ? "," : "", constraint((*parameter)->type),
                    emit_variable_name(emitter, *parameter));
        uses_memory |= (*parameter)->type->kind == IR_POINTER;
    }
    IrType *result = function->type->target;
    emit_line(emitter, "%s;", emit_declarator(emitter, result, "simt_result"));
    emit_line(emitter, "asm%s(%s : \"=%s\"(simt_result) :%s%s);", uses_memory ? " volatile" : "",
              emit_quoted(emitter, function->native), constraint(result), text_string(&inputs),
              uses_memory ? " : \"memory\"" : "");
    emit_line(emitter, "return simt_result;");
}

bool cuda_native_body(Emitter *emitter)
{
    const IrFunction *function = emitter->function;
    int architecture = first_architecture(function);
    if (architecture)
        emit_line(emitter, "#if __CUDA_ARCH__ >= %d", architecture);
    (strchr(function->native, '%') ? write_instruction : write_call)(emitter, function);
    if (architecture)
        emit_line(emitter, "#else");
    return architecture;
}

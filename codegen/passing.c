/* The convention picks a kind of register for each word of a small record, by the data in it. The emitted struct has
 * bytes for empty members and for some padding, which every C compiler takes for data. libtcc also picks one kind for
 * the whole record, and takes an array for an integer. */
#include "codegen/passing.h"

#include <string.h>

#include "ir/build.h"

typedef struct {
    WordClass words[PASSING_WORDS];
    bool has_padding, has_array, has_unaligned;
} Contents;

/* A large record is taken to have some, since the search may be as long as the record. */
static bool has_data(const IrType *type)
{
    enum { LARGE_RECORD = 4096 };
    if (type->size > LARGE_RECORD)
        return true;
    if (type->kind == IR_ARRAY)
        return type->length && has_data(type->target);
    vector_each (field, type->fields)
        if (has_data(field->type))
            return true;
    return type->kind != IR_RECORD;
}

static void merge(WordClass *word, WordClass other)
{
    if (*word == WORD_UNUSED || *word == other)
        *word = other;
    else if (*word != WORD_IN_MEMORY && other != WORD_IN_MEMORY && (*word == WORD_INTEGER || other == WORD_INTEGER))
        *word = WORD_INTEGER;
    else
        *word = WORD_IN_MEMORY;
}

static void add_scalar(Contents *contents, const IrType *type, int64_t offset, bool must_be_aligned)
{
    WordClass class = type->kind == IR_LONG_DOUBLE ? WORD_X87 : ir_is_floating(type) ? WORD_FLOATING : WORD_INTEGER;
    contents->has_unaligned |= offset % type->alignment != 0;
    if (must_be_aligned && offset % type->alignment)
        class = WORD_IN_MEMORY;
    merge(&contents->words[offset / PASSING_WORD], class);
    merge(&contents->words[(offset + type->size - 1) / PASSING_WORD], class == WORD_X87 ? WORD_X87_TOP : class);
}

/* g++ asks no alignment of a bit-field, nor of an array's later elements. */
static void add_contents(Contents *contents, const IrType *type, int64_t offset, bool must_be_aligned)
{
    if (!type->size || offset + type->size > SMALL_RECORD)
        return;
    if (ir_is_scalar(type))
        add_scalar(contents, type, offset, must_be_aligned);
    contents->has_array |= type->kind == IR_ARRAY;
    for (int64_t i = 0; type->kind == IR_ARRAY && i < type->length; i++)
        add_contents(contents, type->target, offset + i * type->target->size, must_be_aligned && i == 0);
    int64_t filled = 0;
    vector_each (field, type->fields) {
        add_contents(contents, field->type, offset + field->offset, must_be_aligned && !field->holds_bits);
        filled = !type->is_union ? filled + field->type->size : field->type->size > filled ? field->type->size : filled;
    }
    contents->has_padding |= type->kind == IR_RECORD && filled != type->size;
}

static bool is_small_misfit(const IrType *record, const Contents *contents, bool for_libtcc)
{
    WordClass first = contents->words[0], last = contents->words[(record->size - 1) / PASSING_WORD];
    if (first > WORD_FLOATING || last > WORD_FLOATING || contents->has_unaligned)
        return true;
    if (first == WORD_INTEGER && last == WORD_INTEGER)
        return false;
    return contents->has_padding || (for_libtcc && (first != last || contents->has_array));
}

Classification passing_classify(const IrType *type, bool for_libtcc)
{
    if (type->kind == IR_VOID || (type->kind == IR_RECORD && !has_data(type)))
        return (Classification){.is_misfit = type->kind == IR_RECORD && type->size};
    Contents contents = {0};
    add_contents(&contents, type, 0, true);
    Classification result = {.words = {contents.words[0], contents.words[1]}};
    if (type->size > SMALL_RECORD || result.words[0] == WORD_IN_MEMORY || result.words[1] == WORD_IN_MEMORY ||
        (result.words[0] == WORD_X87) != (result.words[1] == WORD_X87_TOP))
        result.words[0] = result.words[1] = WORD_IN_MEMORY;
    for (int i = 0; i < PASSING_WORDS; i++) {
        result.integers += result.words[i] == WORD_INTEGER;
        result.floats += result.words[i] == WORD_FLOATING;
    }
    result.is_misfit =
        type->kind == IR_RECORD && ((for_libtcc && type->alignment > SMALL_RECORD) ||
                                    (type->size <= SMALL_RECORD && is_small_misfit(type, &contents, for_libtcc)));
    return result;
}

/* libtcc's va_start overlooks the register that holds the address of a result. */
Classification passing_classify_result(const IrType *function, bool for_libtcc)
{
    Classification result = passing_classify(function->target, for_libtcc);
    result.is_misfit |= for_libtcc && function->is_variadic && result.words[0] == WORD_IN_MEMORY;
    return result;
}

bool passing_has_misfit(const IrType *function, bool for_libtcc)
{
    vector_each (parameter, function->parameters)
        if ((*parameter)->kind == IR_RECORD && passing_classify(*parameter, for_libtcc).is_misfit)
            return true;
    return passing_classify_result(function, for_libtcc).is_misfit;
}

/* Through the parameters of a function, or of a callback that it takes. */
static bool leads_to_misfit(const IrType *type)
{
    if (type->kind != IR_FUNCTION)
        return type->kind == IR_POINTER && leads_to_misfit(type->target);
    vector_each (parameter, type->parameters)
        if (leads_to_misfit(*parameter))
            return true;
    return passing_has_misfit(type, true) || leads_to_misfit(type->target);
}

const IrFunction *passing_find_misfit(const IrModule *module, bool only_of_c)
{
    vector_each (entry, module->functions) {
        const IrFunction *function = *entry;
        bool links = function->linkage == IR_LINK_IMPORTED || function->linkage == IR_LINK_EXPORTED;
        links &= !only_of_c || strncmp(function->symbol, "_Z", 2) != 0;
        if (links && function->side == IR_SIDE_HOST && leads_to_misfit(function->type))
            return function;
    }
    return NULL;
}

/* The ABI picks a kind of register for each word of a small record. libtcc picks one for the whole record, and takes an
 * array for an integer. */
#include "codegen/passing.h"

#include "ir/build.h"

enum { HAS_FLOATING = 1, HAS_INTEGER = 2, HAS_ARRAY = 4, WORD = 8 };

static unsigned contents_of(const IrType *type)
{
    if (type->kind == IR_ARRAY)
        return HAS_ARRAY | contents_of(type->target);
    if (type->kind != IR_RECORD)
        return ir_is_floating(type) ? HAS_FLOATING : HAS_INTEGER;
    unsigned contents = 0;
    vector_each (field, type->fields)
        contents |= contents_of(field->type);
    return contents;
}

static bool is_misfit(const IrType *type)
{
    unsigned contents = type->kind == IR_RECORD && type->size <= 2 * WORD ? contents_of(type) : 0;
    return (contents & HAS_FLOATING) && (contents & HAS_INTEGER ? type->size > WORD : contents & HAS_ARRAY);
}

const IrFunction *passing_find_misfit(const IrModule *module)
{
    vector_each (entry, module->functions) {
        const IrFunction *function = *entry;
        if (function->linkage != IR_LINK_IMPORTED || function->side != IR_SIDE_HOST)
            continue;
        bool has_misfit = is_misfit(function->type->target);
        vector_each (parameter, function->type->parameters)
            has_misfit |= is_misfit(*parameter);
        if (has_misfit)
            return function;
    }
    return NULL;
}

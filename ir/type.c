/* The module and its types. Arrays and functions are interned in lists that hang from their element or result. */
#include "ir/build.h"

#include <string.h>

struct IrTypes {
    IrType scalars[IR_LONG_DOUBLE + 1];
    Map derived; /* IrType -> IrTypeList of its arrays, and of the functions that return it */
};

static const int scalar_sizes[IR_LONG_DOUBLE + 1] = {
    [IR_BOOL] = 1, [IR_I8] = 1,  [IR_U8] = 1,  [IR_I16] = 2, [IR_U16] = 2, [IR_I32] = 4,
    [IR_U32] = 4,  [IR_I64] = 8, [IR_U64] = 8, [IR_F32] = 4, [IR_F64] = 8, [IR_LONG_DOUBLE] = sizeof(long double),
};

IrModule *ir_module_create(Compilation *compilation)
{
    struct IrTypes *types = ARENA_NEW(compilation->arena, struct IrTypes);
    for (IrTypeKind kind = IR_VOID; kind <= IR_LONG_DOUBLE; kind++) {
        int size = scalar_sizes[kind];
        types->scalars[kind] = (IrType){.kind = kind, .size = size, .alignment = size ? size : 1};
    }
    return ARENA_MAKE(compilation->arena, IrModule, .compilation = compilation, .types = types);
}

IrType *ir_type(IrModule *module, IrTypeKind kind)
{
    return &module->types->scalars[kind];
}

IrType *ir_type_integer(IrModule *module, int64_t size, bool is_signed)
{
    IrTypeKind kind = size == 1 ? IR_I8 : size == 2 ? IR_I16 : size == 4 ? IR_I32 : IR_I64;
    return ir_type(module, is_signed ? kind : kind + 1);
}

IrType *ir_type_pointer(IrModule *module, IrType *target)
{
    if (!target->pointer_to)
        target->pointer_to = ARENA_MAKE(ir_arena(module), IrType, .kind = IR_POINTER, .size = sizeof(void *),
                                        .alignment = sizeof(void *), .target = target);
    return target->pointer_to;
}

static bool has_same_shape(const IrType *left, const IrType *right)
{
    int count = left->parameters.count;
    return left->kind == right->kind && left->length == right->length && left->is_variadic == right->is_variadic &&
           count == right->parameters.count &&
           (!count || !memcmp(left->parameters.items, right->parameters.items, count * sizeof(IrType *)));
}

static IrType *intern(IrModule *module, IrType wanted)
{
    Arena *arena = ir_arena(module);
    IrTypeList *siblings = map_get(&module->types->derived, wanted.target);
    if (!siblings)
        map_put(arena, &module->types->derived, wanted.target, siblings = ARENA_NEW(arena, IrTypeList));
    vector_each (sibling, *siblings)
        if (has_same_shape(*sibling, &wanted))
            return *sibling;

    IrType *type = arena_copy(arena, &wanted, sizeof wanted);
    type->parameters = (IrTypeList){0};
    vector_each (parameter, wanted.parameters)
        vector_push(arena, &type->parameters, *parameter);
    vector_push(arena, siblings, type);
    return type;
}

IrType *ir_type_array(IrModule *module, IrType *element, int64_t length)
{
    IrType *type = intern(module, (IrType){.kind = IR_ARRAY, .target = element, .length = length});
    /* The element may have been completed since the last request. */
    type->size = length > 0 ? element->size * length : 0;
    type->alignment = element->alignment;
    return type;
}

IrType *ir_type_function(IrModule *module, IrType *result, IrTypeList parameters, bool is_variadic)
{
    IrType wanted = {
        .kind = IR_FUNCTION, .alignment = 1, .target = result, .parameters = parameters, .is_variadic = is_variadic};
    return intern(module, wanted);
}

IrType *ir_type_record(IrModule *module, const char *name)
{
    return ARENA_MAKE(ir_arena(module), IrType, .kind = IR_RECORD, .alignment = 1, .name = name);
}

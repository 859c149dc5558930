/* Interned types, their sizes, and the arithmetic conversions among them. The target is LP64. */
#include "sema/analysis.h"

static const struct {
    int size;
    bool is_signed;
} ARITHMETIC[] = {
    [TYPE_VOID] = {1, false},
    [TYPE_BOOL] = {1, false},
    [TYPE_CHAR] = {1, true},
    [TYPE_SIGNED_CHAR] = {1, true},
    [TYPE_UNSIGNED_CHAR] = {1, false},
    [TYPE_WCHAR] = {4, true},
    [TYPE_CHAR16] = {2, false},
    [TYPE_CHAR32] = {4, false},
    [TYPE_SHORT] = {2, true},
    [TYPE_UNSIGNED_SHORT] = {2, false},
    [TYPE_INT] = {4, true},
    [TYPE_UNSIGNED] = {4, false},
    [TYPE_LONG] = {8, true},
    [TYPE_UNSIGNED_LONG] = {8, false},
    [TYPE_LONG_LONG] = {8, true},
    [TYPE_UNSIGNED_LONG_LONG] = {8, false},
    [TYPE_FLOAT] = {4, true},
    [TYPE_DOUBLE] = {8, true},
    [TYPE_LONG_DOUBLE] = {16, true},
    [TYPE_NULLPTR] = {8, false},
};

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    return hash ^ (hash >> 29);
}

/* What tells two constants of one type apart. */
static uint64_t value_identity(const Expr *value)
{
    if (value->kind == EXPR_ADDRESS)
        value = value->left;
    if (value->kind == EXPR_INTEGER)
        return value->integer;
    if (value->kind == EXPR_TEMPLATE_PARAMETER)
        return value->parameter->index;
    return (uintptr_t)value->variable | (uintptr_t)value->function | (uintptr_t)value->field;
}

static uint64_t template_identity(const Template *origin)
{
    return origin && origin->parameter ? (uint64_t)origin->parameter->index + 1 : (uintptr_t)origin;
}

static uint64_t hash_arguments(uint64_t hash, TemplateArguments arguments)
{
    vector_each (argument, arguments) {
        hash = mix(hash, (uintptr_t)argument->type + template_identity(argument->origin));
        hash = hash_arguments(argument->value ? mix(hash, value_identity(argument->value)) : hash, argument->pack);
    }
    return hash;
}

static bool values_equal(const Expr *left, const Expr *right)
{
    if (!left || !right)
        return left == right;
    return left->kind == right->kind && value_identity(left) == value_identity(right) &&
           (left->type == right->type || expr_is_unknown(left));
}

bool arguments_equal(TemplateArguments left, TemplateArguments right)
{
    if (left.count != right.count)
        return false;
    for (int i = 0; i < left.count; i++) {
        const TemplateArgument *a = &left.items[i], *b = &right.items[i];
        if (a->kind != b->kind || a->is_expansion != b->is_expansion || a->type != b->type ||
            template_identity(a->origin) != template_identity(b->origin) || !values_equal(a->value, b->value) ||
            !arguments_equal(a->pack, b->pack))
            return false;
    }
    return true;
}

bool arguments_are_dependent(TemplateArguments arguments)
{
    vector_each (argument, arguments)
        if (argument->is_expansion || (argument->type && argument->type->is_dependent) ||
            (argument->value && expr_is_unknown(argument->value)) ||
            (argument->origin && argument->origin->kind == TEMPLATE_PLACEHOLDER) ||
            arguments_are_dependent(argument->pack))
            return true;
    return false;
}

static int parameter_index(const Type *type)
{
    return type->parameter ? type->parameter->index : -1;
}

static uint64_t hash_type(const Type *type)
{
    uint64_t hash = mix(type->kind * 8 + type->qualifiers, (uintptr_t)type->record + (uintptr_t)type->enumeration);
    if (type->kind == TYPE_ENUM)
        return hash;
    hash = mix(mix(hash, (uintptr_t)type->target), type->length + parameter_index(type));
    vector_each (parameter, type->parameters)
        hash = mix(hash, (uintptr_t)*parameter);
    return hash_arguments(mix(hash, template_identity(type->origin) + (uintptr_t)type->bound), type->arguments);
}

static bool types_match(const Type *a, const Type *b)
{
    if (a->kind != b->kind || a->qualifiers != b->qualifiers || a->enumeration != b->enumeration)
        return false;
    return a->kind == TYPE_ENUM ||
           (a->target == b->target && a->owner == b->owner && a->length == b->length && a->record == b->record &&
            a->bound == b->bound && parameter_index(a) == parameter_index(b) &&
            template_identity(a->origin) == template_identity(b->origin) && function_same_parameters(a, b) &&
            arguments_equal(a->arguments, b->arguments));
}

static bool depends(const Type *type)
{
    if (type->kind >= TYPE_UNKNOWN && type->kind <= TYPE_EXPANSION)
        return type->kind != TYPE_UNTYPED;
    vector_each (parameter, type->parameters)
        if ((*parameter)->is_dependent)
            return true;
    return type->parameter || (type->target && type->target->is_dependent) ||
           (type->owner && type->owner->is_dependent);
}

static void grow_table(Sema *sema)
{
    size_t capacity = sema->interned_capacity ? sema->interned_capacity * 4 : 512;
    Type **table = ARENA_ARRAY(sema->arena, Type *, capacity);
    for (size_t i = 0; i < sema->interned_capacity; i++)
        for (Type *type = sema->interned[i], *next; type; type = next) {
            next = type->next_interned;
            type->next_interned = table[type->hash & (capacity - 1)];
            table[type->hash & (capacity - 1)] = type;
        }
    sema->interned = table;
    sema->interned_capacity = capacity;
}

Type *type_intern(Sema *sema, Type model)
{
    if (model.kind == TYPE_ARRAY)
        model.qualifiers = model.target->qualifiers;
    if (sema->interned_count >= sema->interned_capacity)
        grow_table(sema);
    model.hash = hash_type(&model);
    Type **bucket = &sema->interned[model.hash & (sema->interned_capacity - 1)];
    for (Type *type = *bucket; type; type = type->next_interned)
        if (type->hash == model.hash && types_match(type, &model))
            return type;

    Type *type = arena_copy(sema->arena, &model, sizeof model);
    type->is_dependent = depends(type);
    type->next_interned = *bucket;
    *bucket = type;
    sema->interned_count++;
    if (model.kind == TYPE_ARRAY)
        model.target = model.target->unqualified;
    model.qualifiers = 0;
    type->unqualified = type->qualifiers ? type_intern(sema, model) : type;
    return type;
}

void types_create(Sema *sema)
{
    for (int kind = 0; kind < ARRAY_COUNT(sema->basic); kind++)
        sema->basic[kind] = type_intern(sema, (Type){.kind = kind});
}

Type *type_of_tag(Sema *sema, Class *record, Enum *enumeration)
{
    return type_intern(sema, (Type){.kind = record ? TYPE_CLASS : TYPE_ENUM,
                                    .record = record,
                                    .enumeration = enumeration,
                                    .target = record ? NULL : type_basic(sema, TYPE_INT)});
}

Type *type_with_target(Sema *sema, Type *type, Type *target)
{
    Type model = *type;
    model.target = target;
    return type_intern(sema, model);
}

static Type *with_qualifiers(Sema *sema, Type *type, unsigned qualifiers)
{
    if (qualifiers == type->qualifiers || type_is_reference(type) || type->kind == TYPE_FUNCTION ||
        type->kind == TYPE_UNKNOWN)
        return type;
    if (!qualifiers)
        return type->unqualified;
    if (type->kind == TYPE_ARRAY)
        return type_with_target(sema, type, with_qualifiers(sema, type->target, qualifiers));
    Type model = *type;
    model.qualifiers = qualifiers;
    return type_intern(sema, model);
}

Type *type_qualified(Sema *sema, Type *type, unsigned qualifiers)
{
    return with_qualifiers(sema, type, type->qualifiers | qualifiers);
}

Type *type_without(Sema *sema, Type *type, unsigned qualifiers)
{
    return with_qualifiers(sema, type, type->qualifiers & ~qualifiers);
}

Type *type_pointer(Sema *sema, Type *target)
{
    return type_intern(sema, (Type){.kind = TYPE_POINTER, .target = target});
}

Type *type_reference(Sema *sema, Type *target, TypeKind kind)
{
    if (target->kind == TYPE_REFERENCE)
        return target;
    return type_intern(sema, (Type){.kind = kind, .target = type_referred(target)});
}

Type *type_member_pointer(Sema *sema, Type *owner, Type *target)
{
    return type_intern(sema, (Type){.kind = TYPE_MEMBER_POINTER, .owner = owner->unqualified, .target = target});
}

Type *type_array(Sema *sema, Type *element, int64_t length)
{
    return type_intern(sema, (Type){.kind = TYPE_ARRAY, .target = element, .length = length});
}

Type *type_function(Sema *sema, Type *result, TypeList parameters)
{
    return type_intern(sema, (Type){.kind = TYPE_FUNCTION, .target = result, .parameters = parameters});
}

Type *type_specialisation(Sema *sema, Template *origin, TemplateArguments arguments)
{
    return type_intern(sema, (Type){.kind = TYPE_SPECIALISATION, .origin = origin, .arguments = arguments});
}

Type *type_bare_template(Sema *sema, Template *origin)
{
    return type_intern(sema, (Type){.kind = TYPE_SPECIALISATION, .origin = origin, .length = -1});
}

Type *type_decayed(Sema *sema, Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type_pointer(sema, type->target);
    return type->kind == TYPE_FUNCTION ? type_pointer(sema, type) : type->unqualified;
}

Type *type_promoted(Sema *sema, Type *type)
{
    if (type->kind == TYPE_ENUM && !type->enumeration->is_scoped)
        return type->enumeration->state->promoted;
    if (type_is_integer(type) && type->kind < TYPE_INT)
        return type_basic(sema, type->kind == TYPE_CHAR32 ? TYPE_UNSIGNED : TYPE_INT);
    return type->unqualified;
}

Type *type_common_arithmetic(Sema *sema, Type *left, Type *right)
{
    TypeKind low = type_promoted(sema, left)->kind, high = type_promoted(sema, right)->kind;
    if (low > high) {
        TypeKind swapped = low;
        low = high;
        high = swapped;
    }
    /* A signed type that cannot hold all of the unsigned one becomes unsigned itself. */
    if (low == TYPE_UNSIGNED_LONG && high == TYPE_LONG_LONG)
        high = TYPE_UNSIGNED_LONG_LONG;
    return type_basic(sema, high);
}

bool type_has_placeholder(const Type *type)
{
    while (type->is_dependent && type->target)
        type = type->target;
    return type->kind == TYPE_AUTO || type->kind == TYPE_DECLTYPE_AUTO;
}

bool type_is_variable_length(const Type *type)
{
    return type->kind == TYPE_ARRAY && (type->bound || type_is_variable_length(type->target));
}

Type *type_element(Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->target;
    return type;
}

int64_t type_size(const Type *type)
{
    switch (type->kind) {
    case TYPE_ENUM: return type_size(type->unqualified->target);
    case TYPE_CLASS: return type->record->size;
    case TYPE_ARRAY: return type->length < 0 ? 0 : type->length * type_size(type->target);
    case TYPE_MEMBER_POINTER: return type->target->kind == TYPE_FUNCTION ? 16 : 8;
    case TYPE_FUNCTION: return 1;
    default: return type->kind <= TYPE_NULLPTR ? ARITHMETIC[type->kind].size : 8;
    }
}

int64_t type_alignment(const Type *type)
{
    switch (type->kind) {
    case TYPE_CLASS: return type->record->alignment;
    case TYPE_ARRAY: return type_alignment(type->target);
    case TYPE_MEMBER_POINTER: return 8;
    default: return type_size(type);
    }
}

bool type_is_signed(const Type *type)
{
    if (type->kind == TYPE_ENUM)
        return type_is_signed(type->unqualified->target);
    return type->kind <= TYPE_NULLPTR && ARITHMETIC[type->kind].is_signed;
}

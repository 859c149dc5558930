/* The bytes of objects that are known at compile time. A table of literals, which may be huge, is read straight from
 * the tree. Anything else is built by the interpreter, and its addresses become relocations. */
#include <string.h>

#include "lower/machine.h"

/* A host object above these sizes is cheaper to fill at start-up than to carry around. The first is for what the source
 * spells out, the second for what a loop or a constructor makes. */
enum { LARGE_DATA = 16 << 20, LARGE_COMPUTED_DATA = 64 << 10 };

typedef struct {
    Unit *unit;
    Side side;
    Effort effort;
    int64_t size;
    unsigned char *bytes; /* allocated for the first byte that is not zero */
} Image;

static bool is_all_zeros(const unsigned char *bytes, int64_t size)
{
    return !size || (!bytes[0] && memcmp(bytes, bytes + 1, (size_t)size - 1) == 0);
}

static bool put(Image *image, int64_t offset, const void *bytes, int64_t size)
{
    if (is_all_zeros(bytes, size))
        return true;
    if (offset + size > image->size || (image->effort == EFFORT_OPTIONAL && image->size > LARGE_DATA))
        return false;
    if (!image->bytes)
        image->bytes = arena_allocate(image->unit->arena, (size_t)image->size);
    memcpy(image->bytes + offset, bytes, (size_t)size);
    return true;
}

static bool read_literal(Unit *unit, const Expr *expr, IrNumber *number)
{
    if (expr->type->kind == TYPE_MEMBER_POINTER)
        return false;
    const IrType *type = lower_type(unit, expr->type);
    if (expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOATING) {
        *number =
            expr->kind == EXPR_INTEGER ? (IrNumber){.integer = expr->integer} : (IrNumber){.floating = expr->floating};
        *number = ir_number_fit(type, *number);
        return true;
    }
    if (expr->kind == EXPR_CAST && expr->cast == CAST_ARITHMETIC)
        return read_literal(unit, expr->left, number) &&
               ir_number_convert(type, lower_type(unit, expr->left->type), *number, number);
    if (expr->kind != EXPR_UNARY || !read_literal(unit, expr->left, number))
        return false;
    *number = ir_number_unary((IrOperator)expr->op, type, *number);
    return true;
}

static bool write_literals(Image *image, int64_t offset, Expr *expr);

/* What initialises the remaining elements is evaluated once, however many they are. */
static bool write_rest(Image *image, int64_t offset, int64_t count, Expr *rest)
{
    int64_t size = type_size(rest->type);
    Image element = {image->unit, image->side, image->effort, size, NULL};
    if (!write_literals(&element, 0, rest)) {
        const Object *object =
            lower_evaluate_object(lower_evaluator_for(image->unit, image->side), rest, image->effort);
        if (!object || object->targets || !put(&element, 0, object->bytes, size))
            return false;
    }
    if (element.bytes && image->effort == EFFORT_OPTIONAL && count * size > LARGE_COMPUTED_DATA)
        return false;
    for (int64_t i = 0; element.bytes && i < count; i++)
        if (!put(image, offset + i * size, element.bytes, size))
            return false;
    return true;
}

static bool write_array(Image *image, int64_t offset, Expr *expr)
{
    int64_t size = type_size(expr->type->target), remaining = expr->type->length - expr->arguments.count;
    vector_each (element, expr->arguments) {
        if (!write_literals(image, offset, *element))
            return false;
        offset += size;
    }
    if (remaining <= 0 || !expr->left)
        return remaining <= 0 || lower_zero_is_all_zeros(expr->type);
    return !expr->variable && write_rest(image, offset, remaining, expr->left);
}

static bool write_field(Image *image, int64_t offset, const Field *field, Expr *expr)
{
    return !expr || (field->bit_width < 0 && !lower_is_reference(field->type) &&
                     write_literals(image, offset + field->offset, expr));
}

static bool write_record(Image *image, int64_t offset, Expr *expr)
{
    const Class *record = expr->type->record;
    Expr **argument = expr->arguments.items, **end = vector_end(expr->arguments);
    if (record->is_union)
        return argument == end || write_field(image, offset, expr->field, *argument);
    if (record->base && argument < end && !write_literals(image, offset + record->base_offset, *argument++))
        return false;
    for (int i = 0; argument < end; i++)
        if (!write_field(image, offset, record->fields.items[i], *argument++))
            return false;
    return !record->unsupported;
}

static bool write_literals(Image *image, int64_t offset, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_ZERO:
    case EXPR_UNINITIALISED: return lower_zero_is_all_zeros(expr->type);
    case EXPR_STRING: return put(image, offset, expr->bytes, type_size(expr->type));
    case EXPR_EACH_ELEMENT:
    case EXPR_AGGREGATE: return (expr->type->kind == TYPE_ARRAY ? write_array : write_record)(image, offset, expr);
    default: break;
    }
    IrNumber number;
    unsigned char bytes[sizeof(long double)] = {0};
    if (!read_literal(image->unit, expr, &number))
        return false;
    const IrType *type = lower_type(image->unit, expr->type);
    ir_number_store(type, number, bytes);
    return put(image, offset, bytes, type->size);
}

bool lower_literal_data(Unit *unit, Side side, Type *type, Expr *initialiser, Effort effort,
                        const unsigned char **bytes)
{
    Image image = {unit, side, effort, lower_type(unit, type)->size, NULL};
    if (lower_is_reference(type) ||
        !(initialiser ? write_literals(&image, 0, initialiser) : lower_zero_is_all_zeros(type)))
        return false;
    *bytes = image.bytes;
    return true;
}

/* From the interpreter's objects to the program's */

static void export_object(Unit *unit, Global *global, const Object *object);

static IrVariable *export_variable(Unit *unit, Global *user, const Object *object)
{
    const Global *origin = object->global;
    if (!origin)
        return lower_string(unit, object->bytes,
                            ir_type_array(unit->module, ir_type(unit->module, object->variable->type->target->kind),
                                          object->variable->type->length));
    Use use = {user->ir->location, user->first_use.routine};
    if (origin->vtable_of)
        return lower_vtable(unit, origin->vtable_of, user->side, use);
    if (origin->variable) {
        Global *global = lower_global(unit, origin->variable, user->side, use);
        /* Device code that uses a changing host variable is at fault there, whatever that points to. */
        if (user->side == SIDE_HOST || user->ir->storage != IR_HOST || lower_is_immutable(user->type))
            lower_check_global(unit, global, user->side, use);
        return global->ir;
    }
    Global *temporary = map_get(&unit->exported[user->side], object);
    if (!temporary) {
        temporary = lower_static_temporary(unit, user, origin->type);
        map_put(unit->arena, &unit->exported[user->side], object, temporary);
        export_object(unit, temporary, object);
    }
    return temporary->ir;
}

static void export_object(Unit *unit, Global *global, const Object *object)
{
    enum { WORD = sizeof(void *) };
    unsigned char *bytes = object->bytes ? arena_copy(unit->arena, object->bytes, (size_t)object->size) : NULL;
    for (int64_t word = 0; object->targets && bytes && word < object->size / WORD; word++) {
        const Object *target = object->targets[word];
        if (!target)
            continue;
        IrRelocation relocation = {.offset = word * WORD};
        memcpy(&relocation.addend, bytes + relocation.offset, WORD);
        memset(bytes + relocation.offset, 0, WORD);
        if (target->routine)
            relocation.function = lower_addressable(
                unit, lower_routine(unit, target->routine->function, global->side, global->first_use));
        else
            relocation.variable = export_variable(unit, global, target);
        vector_push(unit->arena, &global->ir->relocations, relocation);
    }
    global->ir->bytes = bytes && !is_all_zeros(bytes, object->size) ? bytes : NULL;
}

const char *lower_constant_data(Unit *unit, Global *global)
{
    Variable *variable = global->variable;
    bool can_wait = !variable->is_constexpr && global->side == SIDE_HOST && variable->storage == STORAGE_STATIC;
    Effort effort = global->ir->storage != IR_HOST ? EFFORT_ANY_FUNCTION : can_wait ? EFFORT_OPTIONAL : EFFORT_REQUIRED;
    if (lower_literal_data(unit, global->side, variable->type, variable->initialiser, effort, &global->ir->bytes))
        return NULL;
    if (effort == EFFORT_OPTIONAL && global->ir->type->size > LARGE_COMPUTED_DATA)
        return "it is large";
    const char *why;
    Unit *evaluator = lower_evaluator_for(unit, global->side);
    const Object *object = lower_evaluate_variable(evaluator, variable, effort, &why);
    /* For other reasons, such as a call to the math library, it is left to the program. That might never end. */
    if (!object && variable->is_constexpr && why == evaluator->machine->limit_reached)
        lower_error(unit, (Use){variable->entity.location, global->first_use.routine},
                    "the value of a constexpr variable must be a constant: %s", why);
    if (!object)
        return why;
    export_object(unit, global, object);
    return NULL;
}

/* Sizes and offsets by the Itanium C++ ABI (section 2.4), for single inheritance. Positions are counted in bits. */
#include "sema/analysis.h"

enum { POINTER_SIZE = 8 };

static int64_t round_up(int64_t value, int64_t step)
{
    return (value + step - 1) / step * step;
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* Whether an object of `type` starts with one of the class `empty`. Two of one class may not share an address. */
static bool starts_with(Type *type, const Class *empty)
{
    const Class *record = type_element(type)->record;
    if (!record || record == empty)
        return record != NULL;
    return (record->base && !record->base_offset && starts_with(record->base->type, empty)) ||
           (record->fields.count && !record->fields.items[0]->offset &&
            starts_with(record->fields.items[0]->type, empty));
}

static bool collides_with_base(const Class *record, const Field *field)
{
    for (const Class *base = record->base; base; base = base->base)
        if (base->is_empty && starts_with(field->type, base))
            return true;
    return false;
}

/* #pragma pack limits every alignment within the class, even one that is asked for. */
static int64_t limited(const Class *record, int64_t alignment)
{
    int packing = record->state->packing;
    return packing && packing < alignment ? packing : alignment;
}

static int64_t place_base(Class *record)
{
    const Class *base = record->base;
    int64_t end = 0;
    if (record->vtable.count && !(base && base->vtable.count)) {
        end = POINTER_SIZE;
        record->alignment = record->state->is_packed ? 1 : limited(record, POINTER_SIZE);
    }
    if (base) {
        int64_t alignment = base->is_empty ? base->alignment : limited(record, base->alignment);
        record->alignment = larger(record->alignment, alignment);
        record->base_offset = base->is_empty ? 0 : round_up(end, alignment);
        end = base->is_empty ? end : record->base_offset + base->data_size;
    }
    return 8 * end;
}

/* Returns where the field ends. */
static int64_t place_field(Class *record, Field *field, int64_t start)
{
    bool is_packed = field->state->is_packed || record->state->is_packed;
    bool may_straddle = is_packed || record->state->packing;
    int64_t natural = type_alignment(field->type), size = 8 * type_size(field->type);
    int64_t alignment = limited(record, larger(is_packed ? 1 : natural, field->state->alignment));
    if (field->bit_width < 0) {
        start = round_up(start, 8 * alignment);
        if (!start && collides_with_base(record, field))
            start = 8 * alignment;
    } else if (!field->bit_width || (!may_straddle && start % size + field->bit_width > size)) {
        start = round_up(start, 8 * natural);
    }
    if (field->bit_width < 0 || field->entity.name)
        record->alignment = larger(record->alignment, alignment);
    field->offset = start / 8;
    field->bit_offset = (int)(start % 8);
    return start + (field->bit_width < 0 ? size : field->bit_width);
}

void layout_class(Sema *sema, Class *record)
{
    int64_t end = place_base(record);
    vector_each (field, record->fields) {
        end = larger(end, place_field(record, *field, record->is_union ? 0 : end));
        if (end > (int64_t)1 << 52) {
            report_error(sema, record->entity.location, "the class is too large");
            end = 0;
        }
    }
    record->is_empty = !end;
    vector_each (field, record->fields)
        record->is_empty &= (*field)->bit_width == 0;
    record->alignment = larger(record->alignment, record->state->requested_alignment);
    record->data_size = round_up(end, 8) / 8;
    record->size =
        round_up(larger(record->data_size, record->base ? record->base->size : record->is_empty), record->alignment);
    if (record->state->is_pod && !record->is_empty)
        record->data_size = record->size;
}

/* Bit-fields, as shifts and masks on the unsigned fields that cover them (see types.c). One may span several. */
#include "lower/builder.h"

/* The part of a bit-field that lies in one field of the record. */
typedef struct {
    int number;
    int shift, width; /* within that field */
    int position;     /* within the bit-field */
} Piece;

typedef struct {
    Builder *builder;
    Place place;
    bool is_volatile;
    IrType *word; /* unsigned, and wide enough for the value and for every piece */
    int width, count;
    Piece pieces[9];
} Bits;

static Bits find_bits(Builder *builder, Place place, bool is_volatile)
{
    const Field *field = place.bit_field;
    int64_t size = type_size(field->type);
    Bits bits = {builder, place, is_volatile, .width = field->bit_width < size * 8 ? field->bit_width : (int)size * 8};
    int64_t start = field->offset * 8 + field->bit_offset, next = start, end = start + bits.width;
    for (int number = lower_field_number(builder->unit, field); next < end; number++) {
        const IrField *storage = &place.ir->type->fields.items[number];
        int64_t low = storage->offset * 8, high = low + storage->type->size * 8;
        if (high <= next)
            continue;
        int width = (int)((high < end ? high : end) - next);
        bits.pieces[bits.count++] = (Piece){number, (int)(next - low), width, (int)(next - start)};
        size = storage->type->size > size ? storage->type->size : size;
        next += width;
    }
    bits.word = ir_type(builder->module, size > 4 ? IR_U64 : IR_U32);
    return bits;
}

static uint64_t ones(int width)
{
    return ~(uint64_t)0 >> (64 - width);
}

static IrExpr *with(const Bits *bits, IrOperator op, IrExpr *left, uint64_t right)
{
    IrModule *module = bits->builder->module;
    return ir_binary(module, op, left, ir_integer(module, left->type, (int64_t)right));
}

static IrExpr *storage_of(const Bits *bits, const Piece *piece)
{
    IrExpr *storage = ir_member(bits->builder->module, lower_copy(bits->builder, bits->place.ir), piece->number);
    storage->location = bits->place.ir->location;
    return storage;
}

static IrExpr *read_storage(const Bits *bits, const Piece *piece)
{
    IrExpr *value = storage_of(bits, piece);
    if (bits->is_volatile)
        value = lower_load_volatile(bits->builder, value);
    return ir_convert(bits->builder->module, bits->word, value);
}

static IrExpr *move_bits(const Bits *bits, IrExpr *value, int from, int width, int to)
{
    return with(bits, IR_SHIFT_LEFT, with(bits, IR_AND, with(bits, IR_SHIFT_RIGHT, value, from), ones(width)), to);
}

IrExpr *lower_read_bits(Builder *builder, Place place, bool is_volatile)
{
    IrModule *module = builder->module;
    Bits bits = find_bits(builder, place, is_volatile);
    IrExpr *value = ir_zero(module, bits.word);
    for (const Piece *piece = bits.pieces; piece < bits.pieces + bits.count; piece++)
        value = ir_binary(module, IR_OR, value,
                          move_bits(&bits, read_storage(&bits, piece), piece->shift, piece->width, piece->position));
    IrType *type = lower_type(builder->unit, place.bit_field->type);
    if (ir_is_signed(type)) {
        int64_t spare = bits.word->size * 8 - bits.width;
        value = ir_convert(module, ir_type_integer(module, bits.word->size, true),
                           with(&bits, IR_SHIFT_LEFT, value, spare));
        value = with(&bits, IR_SHIFT_RIGHT, value, spare);
    }
    return ir_convert(module, type, value);
}

void lower_write_bits(Builder *builder, Place place, bool is_volatile, IrExpr *value)
{
    IrModule *module = builder->module;
    Bits bits = find_bits(builder, place, is_volatile);
    value = ir_convert(module, bits.word, value);
    if (bits.count > 1) {
        value = lower_pin(builder, value);
        bits.place.ir = lower_pin_place(builder, place.ir);
    }
    for (const Piece *piece = bits.pieces; piece < bits.pieces + bits.count; piece++) {
        IrExpr *storage = storage_of(&bits, piece);
        IrExpr *stored = move_bits(&bits, lower_copy(builder, value), piece->position, piece->width, piece->shift);
        if (piece->width < storage->type->size * 8) {
            IrExpr *others = with(&bits, IR_AND, read_storage(&bits, piece), ~(ones(piece->width) << piece->shift));
            stored = ir_binary(module, IR_OR, others, stored);
        }
        stored = ir_convert(module, storage->type, stored);
        lower_assign(builder, storage, is_volatile ? lower_save(builder, stored) : stored)->stores_volatile =
            is_volatile;
    }
}

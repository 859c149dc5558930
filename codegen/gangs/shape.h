/* How a value differs between the lanes of a gang, and what each operation makes of that.
 *
 * A gang is a few packets, and a packet is one vector register of 32-bit lanes. Unless a value is varying, each lane
 * holds a scalar base plus an offset that is known at compile time. Offsets of zero make it uniform, and offsets of
 * 0, 1, 2... affine; threadIdx.y in a block of 16 x 16 has sixteen zeros and sixteen ones. */
#ifndef SIMTCC_CODEGEN_GANGS_SHAPE_H
#define SIMTCC_CODEGEN_GANGS_SHAPE_H

#include "ir/ir.h"

enum { WARP_LANES = 32, MAX_PACKETS = 8, AVX2_LANES = 8, PORTABLE_LANES = 4 };

typedef struct {
    int packet, gang; /* in lanes */
} Widths;

/* Which lanes share a base, which is the value in the first of them. */
typedef enum { SPREAD_GANG, SPREAD_PACKET, SPREAD_VARYING } Spread;

typedef struct {
    Spread spread;
    int32_t offsets[WARP_LANES]; /* in bytes, for a pointer */
    int zeros;                   /* low bits of a base that are surely 0 */
    bool is_bounded;             /* every base lies in low..high, and no lane wraps */
    int64_t low, high;
    /* A 32-bit value that may wrap between lanes was widened. Base and offsets then hold for the lanes that can use the
     * result as an address, since no object has elements on both sides of the wrap; other uses need the vector. */
    bool is_inexact;
    bool is_data;    /* varying because memory is, rather than by arithmetic on indices: neighbours seldom agree */
    bool is_strided; /* varying because an index was multiplied by an unknown: neighbours are far apart */
} Shape;

Shape shape_uniform(void);
Shape shape_varying(bool is_data);
Shape shape_constant(int64_t value);
/* A base that is a multiple of `multiple`, a power of two, in 0..high; lane l adds l / divisor % modulus. */
Shape shape_counting(Widths widths, int divisor, int modulus, int multiple, int64_t high);

/* Whether all lanes that share a base hold it exactly. */
bool shape_is_flat(const Shape *shape);
bool shape_is_uniform(const Shape *shape);
/* Whether every lane is known: it holds low + its offset. */
bool shape_is_constant(const Shape *shape);
/* Whether base and offsets say all there is to say. */
bool shape_is_exact(const Shape *shape);
bool shape_cannot_wrap(const Shape *shape);
bool shape_equal(const Shape *left, const Shape *right);
/* The first of the lanes that share a base with `lane`. */
int shape_first_lane(Widths widths, const Shape *shape, int lane);
/* Among them, one with the least or the greatest offset. */
int shape_extreme_lane(Widths widths, const Shape *shape, int lane, bool greatest);
/* Whether each offset is the lane's number times one `*stride`. */
bool shape_is_linear(Widths widths, const Shape *shape, int64_t *stride);

/* With a base for each packet. */
Shape shape_by_packet(Widths widths, Shape shape);
/* What holds for either. Bounds that differ are dropped, so that a loop settles. */
Shape shape_join(Widths widths, Shape left, Shape right);

/* `type` is the result's. */
Shape shape_add(Widths widths, const IrType *type, Shape left, Shape right);
Shape shape_scale(const IrType *type, Shape shape, int64_t factor);
Shape shape_convert(const IrType *type, const IrType *from, Shape shape);
/* Of a counter to which `step` is added while some lane is below `end`; unbounded unless that gives bounds. */
Shape shape_counted(const IrType *type, Shape counter, const Shape *step, const Shape *end);
/* Of an IR_UNARY, IR_BINARY, IR_CONVERT, IR_SELECT or IR_PURE_BUILTIN, from those of its operands in order. */
Shape shape_of_operation(Widths widths, const IrExpr *expr, const Shape *operands, int count);
/* Of what is read from an address. */
Shape shape_of_load(Widths widths, Shape address);

#endif

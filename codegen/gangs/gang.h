/* The vector emitter, as its parts see each other. It writes one version of some lane code for one gang. */
#ifndef SIMTCC_CODEGEN_GANGS_GANG_H
#define SIMTCC_CODEGEN_GANGS_GANG_H

#include "codegen/emit.h"
#include "codegen/gangs/analysis.h"

enum { WORD = 4, MAX_CHUNK = 4, LONGEST_RUN = 2 * MAX_CHUNK };

/* C for a value in every lane: one part for each packet, or two if it has 64 bits. */
typedef struct {
    const char *parts[2 * MAX_PACKETS];
} Vector;

/* Where a variable lives. An inexact one has both forms. */
typedef struct {
    Vector vector;
    const char *bases[MAX_PACKETS];
} Register;

/* The lanes that run. At least one always does: when the last is lost, control goes to `skip`. */
typedef struct {
    Vector lanes; /* variables */
    bool is_full; /* all are known to be on */
    const char *skip;
} Mask;

typedef struct {
    Emitter *emitter;
    IrModule *module;
    Analysis *analysis;
    Widths widths;
    int packets;
    Map registers; /* IrVariable -> Register */
    Map targets;   /* of a LEAVE */
    Mask *mask;
    const char *restart; /* the label for a guess that fails */
    int budget;          /* for second copies of code, in which all lanes are on */
    Map *remarks;        /* a location -> what has been said of it; NULL if none are wanted */
    IrPosition position;
} Gang;

/* C for the first lane that exists, which may be negative, and for the one after the last. */
typedef struct {
    const char *first, *end;
} LaneRange;

#define each_packet(packet, gang) for (int packet = 0; packet < (gang)->packets; packet++)
#define each_part(part, gang, type) for (int part = 0; part < (gang)->packets * (is_wide(type) ? 2 : 1); part++)
#define spell(gang, ...) arena_format((gang)->emitter->arena, __VA_ARGS__)

static inline bool is_wide(const IrType *type)
{
    return type->size == 8;
}

/* SSE2 would do it one byte at a time. */
static inline bool shuffles_bytes(const Gang *gang)
{
    return gang->widths.packet == AVX2_LANES;
}

/* control.c */

/* Writes a C block that runs the analysed code. `bases` has C for each parameter in the first lane. `present` is NULL
 * if all lanes exist. Only `restart`, `budget` and `remarks` are read from `options`. */
void gang_emit(Emitter *emitter, Analysis *analysis, const char *const *bases, const LaneRange *present, Gang options);
/* Tells --explain, once, that the current statement is slow. */
void gang_remark(Gang *gang, const char *remark);

/* by_lane.c */

void gang_emit_by_lane(Gang *gang, IrStmt *stmt);
/* The operation of `expr` on `operands`, by the scalar emitter, in the lanes that are on. */
Vector gang_apply_by_lane(Gang *gang, IrExpr *expr, const Vector *operands);
/* An array in memory with a copy of each lane, and C for one of its elements. */
const char *gang_spill(Gang *gang, const IrType *type, Vector vector);
Vector gang_reloaded(Gang *gang, const IrType *type, const char *array);
const char *gang_spilled_lane(Gang *gang, IrType *type, const char *array, const char *lane);

/* scalars.c */

/* C for what an expression that is not varying holds in one lane. */
const char *gang_scalar(Gang *gang, IrExpr *expr, int lane);
/* The address of `place`, as a char *, with zero for each index in `omitted`. */
const char *gang_scalar_address(Gang *gang, IrExpr *place, int lane, IrExprList omitted);
/* A scalar test which implies that `condition` is `truth` in every lane; or NULL. */
const char *gang_surely(Gang *gang, IrExpr *condition, bool truth);
/* Restarts the gang unless the guesses within `expr` hold. */
void gang_check_guesses(Gang *gang, IrExpr *expr);

/* values.c */

const char *vector_type(const IrType *type);
Vector gang_vector(Gang *gang, IrExpr *expr);
Vector gang_convert(Gang *gang, const IrType *to, const IrType *from, Vector vector);
/* The same bits. */
Vector gang_cast(Gang *gang, const IrType *type, Vector vector);
/* New variables that start as `vector`. */
Vector gang_declare(Gang *gang, const IrType *type, const char *hint, Vector vector);
/* The same, unless it is variables already. */
Vector gang_hold(Gang *gang, const IrType *type, Vector vector);
Vector gang_pick(Gang *gang, const IrType *type, Vector mask, Vector on, Vector off);
/* The constants values[lane] - origin, for the lanes of one part. */
const char *gang_offsets(Gang *gang, const IrType *type, const int32_t *values, int32_t origin);

/* A packet whose lane l is lane picks[l] of the packets `sources`, laid end to end. */
const char *gang_permutation(Gang *gang, const char *const *sources, int count, const int *picks);

/* math.c */

/* Whether there are vector instructions or routines for the operation, and if so its `result`. */
bool gang_math(Gang *gang, IrExpr *expr, const Vector *operands, Vector *result);

/* masks.c */

IrType *mask_type(Gang *gang);
Vector mask_constant(Gang *gang, bool is_on);
Vector mask_combine(Gang *gang, Vector left, const char *operator, Vector right);
/* Of the lanes that run, those in which `condition` is `truth`. */
Vector mask_where(Gang *gang, Vector condition, bool truth);
/* Tests, and a word with a bit for each lane. */
const char *mask_any(Gang *gang, Vector mask);
const char *mask_all(Gang *gang, Vector mask);
const char *mask_bits(Gang *gang, Vector mask);
/* The lanes that run. */
Vector mask_current(Gang *gang);
/* The mask of one part of a value of `type`. */
const char *mask_of_part(Gang *gang, const IrType *type, Vector mask, int part);

/* memory.c */

Vector gang_load(Gang *gang, IrExpr *place);
void gang_store(Gang *gang, IrStmt *assign);
Vector gang_address(Gang *gang, IrExpr *place);

/* chunks.c */

/* If the first statements of `block` move neighbouring words for each lane, gives their number, else 0. Loads leave
 * what they read in `values`. */
int gang_move_chunk(Gang *gang, IrBlock block, Vector *values);

/* atomics.c */

/* Whether `stmt` is an atomic operation that the gang can do as one. Doing it gives each lane's result. */
bool gang_combines_atomic(Gang *gang, IrStmt *stmt);
Vector gang_combine_atomic(Gang *gang, IrStmt *call);

/* warp.c */

/* Of an ACTIVE_SHUFFLE over the whole warp, or an ACTIVE_BALLOT. The second is for a result that is uniform. */
Vector gang_warp_vector(Gang *gang, IrStmt *call);
const char *gang_warp_scalar(Gang *gang, IrStmt *call);

#endif

/* Loads and stores. The shape of the address picks the form: one access for a packet of neighbours; else a base with
 * 32-bit indices; else an address for each lane. Lanes that are off never write global memory, nor fault. */
#include <sys/param.h>

#include "codegen/gangs/gang.h"
#include "codegen/query.h"
#include "ir/build.h"
#include "ir/walk.h"

enum { QUAD = 4 * WORD };

typedef enum { ACCESS_NEIGHBOURS, ACCESS_INDEXED, ACCESS_ADDRESSED } AccessKind;

typedef struct {
    AccessKind kind;
    const char *bases[MAX_PACKETS];
    Vector indices; /* or addresses */
    int64_t scale;
    bool is_fixed; /* the indices are constants */
    bool may_be_near;
} Access;

/* The indices within an address that differ between the lanes of a packet. */
typedef struct {
    IrExprList indices;
    VECTOR(int64_t) scales;
    bool is_in_variable; /* and so less than 2 GiB from its start */
} Terms;

static bool is_flat_in_packets(Gang *gang, IrExpr *expr)
{
    Shape shape = shape_by_packet(gang->widths, *analysis_shape(gang->analysis, expr));
    return shape_is_flat(&shape);
}

/* `expr` is a place, or else a pointer. Fails if that pointer is itself varying. */
static bool find_terms(Gang *gang, IrExpr *expr, bool is_place, Terms *terms)
{
    if (expr->kind == (is_place ? IR_ELEMENT : IR_OFFSET)) {
        if (!is_flat_in_packets(gang, expr->right)) {
            vector_push(gang->emitter->arena, &terms->indices, expr->right);
            vector_push(gang->emitter->arena, &terms->scales, (is_place ? expr->type : expr->type->target)->size);
        }
        return find_terms(gang, expr->left, is_place, terms);
    }
    if (is_place && expr->kind == IR_VARIABLE) {
        terms->is_in_variable = expr->type->size < INT32_MAX;
        return true;
    }
    if (is_place || expr->kind == IR_ADDRESS)
        return find_terms(gang, expr->left, expr->kind != IR_DEREFERENCE, terms);
    if (expr->kind == IR_CONVERT && expr->left->type->kind == IR_POINTER)
        return find_terms(gang, expr->left, false, terms);
    return is_flat_in_packets(gang, expr);
}

static IrExpr *unwidened(IrExpr *index)
{
    return index->kind == IR_CONVERT && is_wide(index->type) && ir_is_integer(index->left->type)
               ? unwidened(index->left)
               : index;
}

static const char *hold_pointer(Gang *gang, const char *pointer)
{
    const char *name = emit_fresh_name(gang->emitter, "at");
    emit_line(gang->emitter, "char *%s = %s;", name, pointer);
    return name;
}

static bool plan_indexed(Gang *gang, IrExpr *place, Access *access)
{
    const IrType *word = ir_type(gang->module, IR_I32);
    Terms terms = {0};
    if (!find_terms(gang, place, true, &terms) ||
        (!terms.is_in_variable && (terms.indices.count != 1 || is_wide(unwidened(terms.indices.items[0])->type))))
        return false;

    access->scale = terms.is_in_variable ? place->type->size : terms.scales.items[0];
    vector_each (scale, terms.scales)
        if (*scale % access->scale)
            access->scale = 1;
    bool is_biased = false; /* instructions take signed indices */
    for (int i = 0; i < terms.indices.count; i++) {
        IrExpr *index = unwidened(terms.indices.items[i]);
        Vector term = gang_convert(gang, word, index->type, gang_vector(gang, index));
        is_biased = index->type->kind == IR_U32 && !terms.is_in_variable;
        int factor = (int)(terms.scales.items[i] / access->scale);
        each_packet (packet, gang) {
            const char *part = is_biased    ? spell(gang, "(%s ^ (-0x7fffffff - 1))", term.parts[packet])
                               : factor > 1 ? spell(gang, "(%s * %d)", term.parts[packet], factor)
                                            : term.parts[packet];
            access->indices.parts[packet] = i ? spell(gang, "(%s + %s)", access->indices.parts[packet], part) : part;
        }
    }
    access->indices = gang_hold(gang, word, access->indices);
    each_packet (packet, gang) {
        const char *base = gang_scalar_address(gang, place, packet * gang->widths.packet, terms.indices);
        access->bases[packet] =
            hold_pointer(gang, is_biased ? spell(gang, "%s + (%lldLL << 31)", base, (long long)access->scale) : base);
    }
    return true;
}

static Access plan_regular(Gang *gang, IrExpr *place, const Shape *shape)
{
    Access access = {.kind = ACCESS_NEIGHBOURS, .scale = 1, .is_fixed = true};
    const char *base = NULL;
    each_packet (packet, gang) {
        int first = packet * gang->widths.packet;
        const int32_t *offsets = &shape->offsets[first];
        if (shape_first_lane(gang->widths, shape, first) == first)
            base = hold_pointer(gang, gang_scalar_address(gang, place, first, (IrExprList){0}));
        access.bases[packet] = *offsets ? spell(gang, "%s + %d", base, *offsets) : base;
        access.indices.parts[packet] = gang_offsets(gang, ir_type(gang->module, IR_I32), offsets, *offsets);
        for (int lane = 0; lane < gang->widths.packet; lane++)
            if (offsets[lane] - *offsets != lane * place->type->size)
                access.kind = ACCESS_INDEXED;
    }
    return access;
}

static Access plan_access(Gang *gang, IrExpr *place, const char *verb)
{
    Shape shape = analysis_address(gang->analysis, place);
    Access access = {.kind = ACCESS_INDEXED};
    if (shape.spread != SPREAD_VARYING) {
        access = plan_regular(gang, place, &shape);
    } else if (plan_indexed(gang, place, &access)) {
        access.may_be_near = !shape.is_data && !shape.is_strided && access.scale == place->type->size;
    } else {
        access.kind = ACCESS_ADDRESSED;
        access.indices = gang_hold(gang, ir_type(gang->module, IR_U64), gang_address(gang, place));
        access.may_be_near = !shape.is_data && !shape.is_strided && place->type->size >= 4;
    }
    const char *reason = shape.is_data ? "the address depends on data"
                         : access.may_be_near
                             ? "threads may not have neighbouring addresses, which is tested as it runs"
                         : access.is_fixed ? "threads have addresses at fixed distances, but not neighbouring ones"
                                           : "threads have addresses that are far apart";
    if (access.kind != ACCESS_NEIGHBOURS)
        gang_remark(gang, spell(gang, "%s: %s", verb, reason));
    return access;
}

/* The name and the leading arguments of the routine in vectors/ for one part. `verbs` names it for each kind. */
static const char *routine(Gang *gang, const Access *access, const IrType *type, int part, const char *const *verbs)
{
    int bits = (int)type->size * 8, packet = is_wide(type) ? part / 2 : part;
    const char *name = spell(gang, "simt_%s%s%d", verbs[access->kind], access->may_be_near ? "_near" : "", bits);
    const char *const *indices = access->indices.parts, *base = access->bases[packet];
    if (access->kind == ACCESS_NEIGHBOURS)
        return spell(gang, is_wide(type) && part % 2 ? "%s(%s + sizeof(simt_i64)" : "%s(%s", name, base);
    if (access->kind == ACCESS_ADDRESSED)
        return is_wide(type) ? spell(gang, "%s(%s", name, indices[part])
                             : spell(gang, "%s(%s, %s", name, indices[2 * part], indices[2 * part + 1]);
    const char *index =
        is_wide(type) ? spell(gang, "simt_%s(%s)", part % 2 ? "high" : "low", indices[packet]) : indices[packet];
    if (access->may_be_near)
        return spell(gang, "%s(%s, %s", name, base, index);
    return spell(gang, "%s(%s, %s, %lld", name, base, index, (long long)access->scale);
}

static const char *last_arguments(Gang *gang, const Access *access, const IrType *type, int part)
{
    if (access->kind == ACCESS_NEIGHBOURS && gang->mask->is_full)
        return ")";
    return spell(gang, ", %s)", mask_of_part(gang, type, mask_current(gang), part));
}

static bool fits_instruction(const Access *access)
{
    return access->scale <= 8 && powerof2(access->scale);
}

/* Whether lanes that are off may touch their elements too. */
static bool is_own(Gang *gang, const IrExpr *place)
{
    return place->type->size >= WORD && lanes_is_private(gang->analysis->code, place);
}

/* A packet of words that all lie in two vectors' worth of memory, as two loads and a permutation; or NULL. */
static const char *load_close_words(Gang *gang, const char *base, const int32_t *offsets, int32_t low, int32_t high)
{
    int lanes = gang->widths.packet, span = (high - low) / WORD + 1, picks[WARP_LANES];
    if (span > 2 * lanes)
        return NULL;
    const char *sources[] = {span < lanes ? spell(gang, "simt_load_some32(%s + %d, simt_iota < %d)", base, low, span)
                                          : spell(gang, "simt_load32(%s + %d)", base, low),
                             spell(gang, "simt_load32(%s + %d)", base, high - (lanes - 1) * WORD)};
    for (int lane = 0; lane < lanes; lane++) {
        int word = (offsets[lane] - *offsets - low) / WORD;
        if ((offsets[lane] - *offsets) % WORD)
            return NULL;
        picks[lane] = word < lanes ? word : word + 2 * lanes - span;
    }
    return gang_permutation(gang, sources, 2, picks);
}

/* A packet of narrow elements of which each four lie in one quad, as a load of each quad and a shuffle; or NULL. */
static const char *load_close_bytes(Gang *gang, const char *base, const int32_t *offsets, int32_t low, int32_t end,
                                    int size)
{
    Text picks = {.arena = gang->emitter->arena};
    int32_t starts[2] = {0};
    for (int lane = 0; lane < gang->widths.packet; lane++) {
        int32_t start = starts[lane / 4] = MIN(offsets[lane / 4 * 4] - *offsets, end - QUAD),
                at = offsets[lane] - *offsets - start;
        if (start < low || at < 0 || at + size > QUAD)
            return NULL;
        for (int byte = 0; byte < WORD; byte++)
            text_format(&picks, ", %d", lane / 4 * QUAD + at + byte % size);
    }
    return spell(gang, "simt_truncate(simt_shuffle_quads(%s + %d, %s + %d%s), %d)", base, starts[0], base,
                 starts[gang->widths.packet / 4 - 1], text_string(&picks), size * 8);
}

/* Elements at known distances. What lies between them may be read, but nothing beyond. */
static const char *load_close(Gang *gang, const Access *access, IrExpr *place, int packet)
{
    if (!access->is_fixed || access->kind == ACCESS_NEIGHBOURS || !gang->mask->is_full || is_wide(place->type))
        return NULL;
    Shape address = analysis_address(gang->analysis, place);
    const int32_t *offsets = &address.offsets[packet * gang->widths.packet];
    int32_t low = 0, high = 0;
    for (int lane = 0; lane < gang->widths.packet; lane++) {
        low = MIN(low, offsets[lane] - *offsets);
        high = MAX(high, offsets[lane] - *offsets);
    }
    int size = (int)place->type->size;
    if (size < WORD && !shuffles_bytes(gang))
        return NULL;
    return size == WORD ? load_close_words(gang, access->bases[packet], offsets, low, high)
                        : load_close_bytes(gang, access->bases[packet], offsets, low, high + size, size);
}

static void prefetch(Gang *gang, const Access *access, const IrType *type)
{
    enum { CACHE_LINE = 64, AHEAD = 256 };
    for (int byte = 0; byte < gang->widths.gang * type->size; byte += CACHE_LINE)
        emit_line(gang->emitter, "__builtin_prefetch(%s + %d);", access->bases[0], AHEAD + byte);
}

Vector gang_load(Gang *gang, IrExpr *place)
{
    IrType *type = place->type;
    Access access = plan_access(gang, place, "gathers");
    bool has_instruction = fits_instruction(&access) && !(access.is_fixed && gang->mask->is_full);
    const char *const verbs[] = {gang->mask->is_full   ? "load"
                                 : is_own(gang, place) ? "load_own"
                                                       : "load_some",
                                 has_instruction ? "gather" : "gather_lanes", "fetch"};
    if (access.kind == ACCESS_NEIGHBOURS && map_get(&gang->analysis->streams, place))
        prefetch(gang, &access, type);
    Vector loaded;
    each_part (part, gang, type) {
        const char *load = load_close(gang, &access, place, part);
        if (!load)
            load = spell(gang, "%s%s", routine(gang, &access, type, part, verbs),
                         last_arguments(gang, &access, type, part));
        loaded.parts[part] = spell(gang, "(%s)%s", vector_type(type), load);
    }
    if (type->size < 4 && (ir_is_signed(type) || type->kind == IR_BOOL))
        loaded = gang_convert(gang, type, ir_type(gang->module, IR_I32), loaded);
    return gang_declare(gang, type, "loaded", loaded);
}

/* Words that run backwards or skip every other one, by permutations. */
static bool store_close_words(Gang *gang, const Access *access, IrExpr *place, Vector value)
{
    Shape address = analysis_address(gang->analysis, place);
    int lanes = gang->widths.packet, stride = address.offsets[1] / WORD;
    if (!access->is_fixed || place->type->size != WORD || !gang->mask->is_full || (stride != -1 && stride != 2))
        return false;
    for (int lane = 0; lane < gang->widths.gang; lane++)
        if (address.offsets[lane] - address.offsets[lane - lane % lanes] != lane % lanes * stride * WORD)
            return false;
    each_packet (packet, gang) {
        const char *words = spell(gang, "(simt_i32)%s", value.parts[packet]);
        emit_line(gang->emitter, "simt_store_%s(%s, %s);", stride < 0 ? "reversed" : "alternate", access->bases[packet],
                  words);
    }
    return true;
}

/* The last lane that is on decides. */
static void store_once(Gang *gang, IrStmt *assign)
{
    IrType *type = assign->value->type;
    const char *value;
    if (shape_is_uniform(analysis_shape(gang->analysis, assign->value))) {
        value = gang_scalar(gang, assign->value, 0);
    } else {
        const char *array = gang_spill(gang, type, gang_vector(gang, assign->value));
        value = gang_spilled_lane(gang, type, array,
                                  spell(gang, "31 - __builtin_clz(%s)", mask_bits(gang, mask_current(gang))));
    }
    emit_line(gang->emitter, "%s = %s;", gang_scalar(gang, assign->place, 0), value);
}

void gang_store(Gang *gang, IrStmt *assign)
{
    IrExpr *place = assign->place;
    IrType *type = place->type;
    if (shape_is_uniform(analysis_shape(gang->analysis, place))) {
        store_once(gang, assign);
        return;
    }
    Vector value = gang_vector(gang, assign->value);
    if (type->kind == IR_BOOL)
        value = gang_convert(gang, ir_type(gang->module, IR_I32), type, value);
    value = gang_hold(gang, type, value);
    Access access = plan_access(gang, place, "scatters");
    if (store_close_words(gang, &access, place, value))
        return;
    bool has_instruction = access.may_be_near || (fits_instruction(&access) && !gang->mask->is_full);
    const char *const verbs[] = {gang->mask->is_full   ? "store"
                                 : is_own(gang, place) ? "store_own"
                                                       : "store_some",
                                 has_instruction ? "scatter" : "scatter_lanes", "put"};
    each_part (part, gang, type)
        emit_line(gang->emitter, "%s, (simt_i%d)%s%s;", routine(gang, &access, type, part, verbs),
                  is_wide(type) ? 64 : 32, value.parts[part], last_arguments(gang, &access, type, part));
}

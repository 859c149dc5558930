/* Chunks: runs of statements in which each lane loads or stores neighbouring words, as for a float4 or a[3 * i + k].
 * Whole chunks move as vectors and are transposed in registers, in place of a gather for each word. */
#include <sys/param.h>

#include "codegen/gangs/accesses.h"
#include "codegen/gangs/gang.h"
#include "codegen/query.h"
#include "ir/build.h"

static IrExpr *memory_of(Gang *gang, IrStmt *stmt, bool is_store)
{
    if (stmt->kind != IR_ASSIGN || !ir_is_scalar(stmt->place->type) || stmt->place->type->size != WORD ||
        analysis_is_register(gang->analysis, stmt->place) == is_store || stmt_is_volatile(stmt))
        return NULL;
    IrExpr *place = is_store ? stmt->place : stmt->value;
    bool is_memory = ir_is_place(place) && !analysis_is_register(gang->analysis, place);
    return is_memory && analysis_shape(gang->analysis, place)->spread == SPREAD_VARYING ? place : NULL;
}

static int count_words(Gang *gang, IrBlock block, bool is_store)
{
    int count = 1;
    while (count < LONGEST_RUN && count < block.count && memory_of(gang, block.items[count], is_store) &&
           extends_chunk(gang->module, block_slice(block, 0, count + 1), is_store))
        count++;
    return count;
}

/* Whether each packet's chunks lie end to end. */
static bool is_dense(Gang *gang, const Shape *address, int bytes)
{
    for (int lane = 1; lane < gang->widths.gang; lane++)
        if (lane % gang->widths.packet && address->offsets[lane] - address->offsets[lane - 1] != bytes)
            return false;
    return address->spread != SPREAD_VARYING;
}

static void move_dense(Gang *gang, IrExpr *first, int words, bool is_store, Vector *values)
{
    int lanes = gang->widths.packet;
    each_packet (packet, gang) {
        const char *base = gang_scalar_address(gang, first, packet * lanes, (IrExprList){0}), *sources[MAX_CHUNK];
        for (int word = 0; word < words; word++)
            sources[word] =
                is_store ? values[word].parts[packet] : spell(gang, "simt_load32(%s + %d)", base, word * lanes * WORD);
        for (int word = 0; word < words; word++) {
            int picks[WARP_LANES];
            for (int lane = 0, at = word * lanes; lane < lanes; lane++, at++)
                picks[lane] = is_store ? at % words * lanes + at / words : lane * words + word;
            const char *moved = gang_permutation(gang, sources, words, picks);
            if (is_store)
                emit_line(gang->emitter, "simt_store32(%s + %d, %s);", base, word * lanes * WORD, moved);
            else
                values[word].parts[packet] = moved;
        }
    }
}

static void move_quads(Gang *gang, IrExpr *first, const Shape *address, bool is_store, Vector *values)
{
    Emitter *emitter = gang->emitter;
    IrType *number = ir_type(gang->module, IR_U64);
    /* The lanes' own parts of the address often stay the same in a loop. */
    IrExpr *sum = first->kind == IR_DEREFERENCE ? first->left : first;
    bool has_shift = sum->kind == IR_OFFSET && shape_is_uniform(analysis_shape(gang->analysis, sum->right));
    const char *spilled = NULL, *shift = "0";
    if (address->spread == SPREAD_VARYING)
        spilled = gang_spill(gang, number, has_shift ? gang_vector(gang, sum->left) : gang_address(gang, first));
    if (spilled && has_shift)
        shift = gang_scalar(gang, sum->right, 0);
    each_packet (packet, gang) {
        int start = packet * gang->widths.packet;
        const char *quads = emit_fresh_name(emitter, "quads"), *base = emit_fresh_name(emitter, "at");
        emit_line(emitter, "simt_i32 %s[4];", quads);
        for (int word = 0; word < MAX_CHUNK; word++) {
            if (is_store)
                emit_line(emitter, "%s[%d] = %s;", quads, word, values[word].parts[packet]);
            values[word].parts[packet] = spell(gang, "%s[%d]", quads, word);
        }
        if (!spilled)
            emit_line(emitter, "char *%s = %s;", base, gang_scalar_address(gang, first, start, (IrExprList){0}));
        Text addresses = {.arena = emitter->arena};
        for (int lane = start; lane < start + gang->widths.packet; lane++)
            if (spilled)
                text_format(&addresses, "(char *)(((int **)%s)[%d] + %s), ", spilled, lane, shift);
            else
                text_format(&addresses, "%s + %d, ", base, address->offsets[lane] - address->offsets[start]);
        emit_line(emitter, "simt_%s_quads((char *[]){%s}, %s);", is_store ? "store" : "load", text_string(&addresses),
                  quads);
    }
}

/* As when the w of a float4 is not wanted. */
static bool has_room_for_quad(const IrExpr *first)
{
    return first->kind == IR_MEMBER &&
           first->left->type->fields.items[first->field].offset + MAX_CHUNK * WORD <= first->left->type->size;
}

/* As for the colours of a pixel. */
static bool store_three_bytes(Gang *gang, IrBlock block)
{
    enum { BYTES = 3 };
    for (int i = 0; i < BYTES; i++) {
        IrStmt *stmt = i < block.count ? block.items[i] : NULL;
        if (!stmt || stmt->kind != IR_ASSIGN || stmt->stores_volatile || stmt->place->type->size != 1 ||
            stmt->place->type->kind == IR_BOOL || !is_scattered(gang->analysis, stmt->place) ||
            !extends_chunk(gang->module, block_slice(block, 0, i + 1), true))
            return false;
    }
    IrExpr *first = block.items[0]->place;
    Shape address = analysis_address(gang->analysis, first);
    if (!is_dense(gang, &address, BYTES))
        return false;
    Vector bytes[BYTES];
    for (int i = 0; i < BYTES; i++)
        bytes[i] = gang_hold(gang, first->type, gang_vector(gang, block.items[i]->value));
    each_packet (packet, gang)
        emit_line(gang->emitter, "simt_store_triples(%s, %s, %s, %s);",
                  gang_scalar_address(gang, first, packet * gang->widths.packet, (IrExprList){0}),
                  bytes[0].parts[packet], bytes[1].parts[packet], bytes[2].parts[packet]);
    return true;
}

int gang_move_chunk(Gang *gang, IrBlock block, Vector *values)
{
    if (gang->mask->is_full && shuffles_bytes(gang) && store_three_bytes(gang, block))
        return 3;
    bool is_store = memory_of(gang, block.items[0], true);
    IrExpr *first = memory_of(gang, block.items[0], is_store);
    if (!first || !gang->mask->is_full)
        return 0;
    int run = count_words(gang, block, is_store), words = MIN(run, MAX_CHUNK);
    Shape address = analysis_address(gang->analysis, first);
    bool is_quad = words == MAX_CHUNK || (!is_store && words == MAX_CHUNK - 1 && has_room_for_quad(first));
    if (words == 1 || (!is_quad && !is_dense(gang, &address, words * WORD)))
        return 0;

    for (int word = 0; is_store && word < words; word++) {
        IrExpr *value = block.items[word]->value;
        values[word] =
            gang_cast(gang, ir_type(gang->module, IR_I32), gang_hold(gang, value->type, gang_vector(gang, value)));
    }
    if (is_quad)
        move_quads(gang, first, &address, is_store, values);
    else
        move_dense(gang, first, words, is_store, values);
    for (int word = 0; !is_store && word < words; word++) {
        IrType *type = block.items[word]->place->type;
        values[word] = gang_declare(gang, type, "loaded", gang_cast(gang, type, values[word]));
    }
    /* The last quad of six or seven words overlaps this one. */
    return run > MAX_CHUNK + 1 && run < LONGEST_RUN ? run - MAX_CHUNK : words;
}

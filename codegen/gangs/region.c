/* A region is written up to twice. The first version is for a full gang and rests on the analysis's guesses. The second
 * takes the gang at the end of a row, and those for which a guess fails. */
#include "codegen/gangs/region.h"

#include <sys/param.h>

#include "codegen/gangs/choices.h"
#include "codegen/gangs/gang.h"
#include "codegen/gangs/rewrites.h"

enum { COPY_BUDGET = 1500, NARROW_ROW = 16 };

typedef struct {
    Emitter *emitter;
    const Tiling *tiling;
    LaneCode *code;
    Widths widths;
    int rows; /* of the block, in one gang */
} Region;

static bool is_power_of_two(unsigned value)
{
    return value && powerof2(value);
}

bool tiling_keeps_warps(BlockSize size)
{
    return size.x % WARP_LANES == 0 || size.y * size.z == 1 ||
           (is_power_of_two(size.x) && (size.z == 1 || size.x * size.y % WARP_LANES == 0));
}

static void set_width(Region *region, int lanes)
{
    BlockSize size = region->tiling->size;
    region->widths = (Widths){region->tiling->packet, lanes};
    bool holds_rows =
        !region->tiling->spans_blocks && is_power_of_two(size.x) && size.x < (unsigned)lanes && size.y > 1;
    region->rows = holds_rows ? lanes / (int)size.x : 1;
}

/* The widest gang that the block's rows fill well enough. */
static int widest_gang(const Tiling *tiling)
{
    BlockSize size = tiling->size;
    if (tiling->spans_blocks || tiling->has_whole_rows || (size.y > 1 && is_power_of_two(size.x)))
        return WARP_LANES;
    if (!size.x)
        return size.y == 1 ? WARP_LANES : NARROW_ROW;
    int lanes = WARP_LANES;
    while (lanes > tiling->packet && roundup(size.x, lanes) * 4 > roundup(size.x, tiling->packet) * 5)
        lanes /= 2;
    return lanes;
}

/* Of an index that takes `step` values in a gang, each in `repeats` lanes in a row. */
static Shape counting(const Region *region, int repeats, int step, int64_t extent)
{
    int64_t limit = extent ? extent : MAX_BLOCK_THREADS;
    return shape_counting(region->widths, repeats, step, step, (limit - 1) / step * step);
}

static Analysis *analyse(const Region *region)
{
    const Tiling *tiling = region->tiling;
    BlockSize size = tiling->size;
    int lanes = region->widths.gang, columns = lanes / region->rows;
    Shape shapes[LANE_PARAMETERS] = {
        [LANE_X] = counting(region, 1, columns, tiling->spans_blocks ? MAX_SPAN : size.x),
        [LANE_Y] = counting(region, columns, region->rows, size.y),
        [LANE_Z] = counting(region, lanes, 1, size.z),
        [LANE_THREAD] = shape_counting(region->widths, 1, lanes, 1, MAX_BLOCK_THREADS),
        [LANE_NUMBER] = counting(region, 1, lanes, lanes),
    };
    Analysis *analysis = analysis_create(region->emitter->module, region->code, region->widths);
    for (int i = 0; i < LANE_PARAMETERS; i++)
        analysis_set_parameter(analysis, tiling->lanes->parameters.items[i], shapes[i]);
    if (tiling->has_whole_rows)
        analysis->block_dim_x.zeros = __builtin_ctz(WARP_LANES);
    analysis_run(analysis);
    return analysis;
}

static Analysis *analyse_with_guesses(const Region *region)
{
    Analysis *analysis = analyse(region);
    analysis_guess(analysis);
    return analysis;
}

static const char *extent(const Region *region, unsigned known, char axis)
{
    return known ? spell(region, "%u", known) : spell(region, "simt_block_dim_%c", axis);
}

/* Opens the loops over the gangs, and gives C for the number of lanes that exist; NULL if all always do. */
static const char *open_gangs(const Region *region, Analysis *analysis)
{
    Emitter *emitter = region->emitter;
    const Tiling *tiling = region->tiling;
    BlockSize size = tiling->size;
    const char *width = tiling->spans_blocks ? "simt_span_end" : extent(region, size.x, 'x'), *end = width;
    IrExpr *bound = region->rows == 1 ? choose_thread_bound(analysis) : NULL;
    if (bound) {
        end = emit_fresh_name(emitter, "bound");
        emit_line(emitter, "const long %s = SIMT_LESSER((long)%s, %s);", end, width, emit_expr(emitter, bound));
    }
    const char *across = spell(region, "for (int simt_x = %s; simt_x < %s; simt_x += %d)",
                               tiling->spans_blocks ? "simt_span_first" : "0", end, region->widths.gang);
    const char *down =
        spell(region, "for (int simt_y = 0; simt_y < %s; simt_y += %d)", extent(region, size.y, 'y'), region->rows);
    bool goes_down_first = tiling->spans_blocks && choose_columns_first(analysis);
    emit_line(emitter, "for (int simt_z = 0; simt_z < %s; simt_z++)", extent(region, size.z, 'z'));
    emit_line(emitter, "%s", goes_down_first ? across : down);
    emit_open(emitter, "%s", goes_down_first ? down : across);

    if (region->rows > 1)
        return size.y % region->rows ? spell(region, "(%u - simt_y) * %u", size.y, size.x) : NULL;
    bool is_whole = tiling->has_whole_rows || (size.x && size.x % region->widths.gang == 0);
    return is_whole ? NULL : spell(region, "%s - simt_x", width);
}

static void emit_versions(const Region *region, Analysis *hopeful)
{
    Emitter *emitter = region->emitter;
    BlockSize size = region->tiling->size;
    const char *count = open_gangs(region, hopeful);
    const char *bases[LANE_PARAMETERS] = {
        "simt_x", "simt_y", "simt_z",
        spell(region, "(simt_z * %s + simt_y) * %s + simt_x", extent(region, size.y, 'y'), extent(region, size.x, 'x')),
        "0"};
    bool has_guesses = hopeful->guesses.count > 0;
    const char *restart = count || has_guesses ? emit_fresh_name(emitter, "masked") : NULL;
    if (count)
        emit_line(emitter, "if (simt_rarely(%s < %d)) goto %s;", count, region->widths.gang, restart);
    gang_emit(emitter, hopeful, bases, NULL,
              (Gang){.restart = restart, .budget = COPY_BUDGET, .remarks = region->tiling->remarks});
    if (restart) {
        emit_line(emitter, "continue;");
        emit_line(emitter, "%s:;", restart);
        gang_emit(emitter, has_guesses ? analyse(region) : hopeful, bases, count, (Gang){0});
    }
    emit_close(emitter);
}

void gang_emit_region(Emitter *emitter, const Tiling *tiling, IrStmt *stmt)
{
    Region region = {emitter, tiling, .code = lanes_of_region(tiling->lanes, stmt->body)};
    bool is_warp = effects_of_block(tiling->effects, stmt->body) & (EFFECT_WARP | EFFECT_LOCKSTEP);
    set_width(&region, is_warp ? WARP_LANES : widest_gang(tiling));
    choose_scalar_statements(region.code, analyse_with_guesses(&region));
    if (!is_warp)
        set_width(&region, MIN(region.widths.gang, choose_packets(analyse_with_guesses(&region)) * tiling->packet));

    emit_open(emitter, "%s", "");
    vector_each (array, region.code->memory)
        emit_local(emitter, *array);
    emit_versions(&region, analyse_with_guesses(&region));
    emit_close(emitter);
}

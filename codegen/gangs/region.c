/* A region is written up to twice. The first version is for a full gang and rests on the analysis's guesses. The second
 * takes the gang at the end of a row, and those for which a guess fails. */
#include "codegen/gangs/region.h"

#include <string.h>
#include <sys/param.h>

#include "codegen/gangs/accesses.h"
#include "codegen/gangs/choices.h"
#include "codegen/gangs/gang.h"
#include "codegen/gangs/rewrites.h"
#include "codegen/gangs/tuning.h"
#include "codegen/query.h"

enum { COPY_BUDGET = 1500, NARROW_ROW = 16, SHORT_REGION = 80 };

typedef struct {
    Emitter *emitter;
    const Tiling *tiling;
    LaneCode *code;
    Widths widths;
    bool is_warp; /* its gangs have to be */
    int rows;     /* of the block, in one gang */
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

/* Opens the loops over the gangs. */
static void open_gangs(const Region *region, Analysis *analysis, const char *end)
{
    Emitter *emitter = region->emitter;
    const Tiling *tiling = region->tiling;
    int lanes = region->widths.gang;
    const char *across = spell(region, "for (int simt_x = %s; simt_x < %s; simt_x += %d)",
                               tiling->spans_blocks ? spell(region, "simt_span_first & -%d", lanes) : "0", end, lanes);
    const char *down = spell(region, "for (int simt_y = 0; simt_y < %s; simt_y += %d)",
                             extent(region, tiling->size.y, 'y'), region->rows);
    bool goes_down_first = tiling->spans_blocks && choose_columns_first(analysis);
    emit_line(emitter, "for (int simt_z = 0; simt_z < %s; simt_z++)", extent(region, tiling->size.z, 'z'));
    emit_line(emitter, "%s", goes_down_first ? across : down);
    emit_open(emitter, "%s", goes_down_first ? down : across);
}

static const char *row_end(const Region *region)
{
    return region->tiling->spans_blocks ? "simt_span_end" : extent(region, region->tiling->size.x, 'x');
}

/* C for the threadIdx.x from which threads do nothing. */
static const char *declare_bound(const Region *region, Analysis *analysis)
{
    Emitter *emitter = region->emitter;
    IrExpr *bound = region->rows == 1 ? choose_thread_bound(analysis) : NULL;
    if (!bound)
        return row_end(region);
    const char *name = emit_fresh_name(emitter, "bound");
    emit_line(emitter, "const long %s = SIMT_LESSER((long)%s, %s);", name, row_end(region), emit_expr(emitter, bound));
    return name;
}

/* NULL if every gang is full. */
static const LaneRange *lanes_present(const Region *region)
{
    const Tiling *tiling = region->tiling;
    BlockSize size = tiling->size;
    if (region->rows > 1 ? size.y % region->rows == 0
                         : tiling->has_whole_rows || (size.x && size.x % region->widths.gang == 0))
        return NULL;
    return ARENA_MAKE(region->emitter->arena, LaneRange, tiling->spans_blocks ? "simt_span_first - simt_x" : "0",
                      region->rows > 1 ? spell(region, "(%u - simt_y) * %u", size.y, size.x)
                                       : spell(region, "%s - simt_x", row_end(region)));
}

static void emit_version(const Region *region, Analysis *analysis, const LaneRange *present, Gang options)
{
    BlockSize size = region->tiling->size;
    const char *bases[LANE_PARAMETERS] = {
        "simt_x", "simt_y", "simt_z",
        spell(region, "(simt_z * %s + simt_y) * %s + simt_x", extent(region, size.y, 'y'), extent(region, size.x, 'x')),
        "0"};
    gang_emit(region->emitter, analysis, bases, present, options);
}

/* Where it can, it takes the gang in narrower parts: fewer lanes idle, and there is less code to compile. */
static void emit_second_version(Region region, const char *end)
{
    Emitter *emitter = region.emitter;
    int whole = region.widths.gang, packet = region.widths.packet;
    IrBlock body = region.code->function->body;
    /* In a short step between barriers, a narrow part would wait for the stores of the one before. */
    bool is_short_step =
        !region.tiling->spans_blocks && block_size(body) <= SHORT_REGION && !strcmp(end, row_end(&region));
    if (region.is_warp || region.rows > 1 || is_short_step) {
        emit_version(&region, analyse(&region), lanes_present(&region), (Gang){0});
        return;
    }
    int part = region.widths.gang = block_has(body, IR_LOOP) ? MAX(whole / 2, packet) : packet;
    emit_open(emitter, "for (int simt_part = simt_x; simt_part < SIMT_LESSER(simt_x + %d, %s); simt_part += %d)", whole,
              end, part);
    emit_line(emitter, "const int simt_x = simt_part;");
    if (region.tiling->spans_blocks)
        emit_line(emitter, "if (simt_x + %d <= simt_span_first) continue;", part);
    emit_version(&region, analyse(&region), lanes_present(&region), (Gang){0});
    emit_close(emitter);
}

static void emit_versions(const Region *region, Analysis *hopeful)
{
    Emitter *emitter = region->emitter;
    const char *end = declare_bound(region, hopeful);
    open_gangs(region, hopeful, end);
    const LaneRange *present = lanes_present(region);
    const char *restart = present || hopeful->guesses.count ? emit_fresh_name(emitter, "masked") : NULL;
    if (present)
        emit_line(emitter, "if (simt_rarely(%s > 0 || %s < %d)) goto %s;", present->first, present->end,
                  region->widths.gang, restart);
    bool affords_copies = region->tiling->most_packets > 2 * region->widths.gang / region->widths.packet;
    emit_version(
        region, hopeful, NULL,
        (Gang){.restart = restart, .budget = affords_copies ? COPY_BUDGET : 0, .remarks = region->tiling->remarks});
    if (restart) {
        emit_line(emitter, "continue;");
        emit_line(emitter, "%s:;", restart);
        emit_second_version(*region, end);
    }
    emit_close(emitter);
}

static Region region_of(Emitter *emitter, const Tiling *tiling, IrStmt *stmt)
{
    Region region = {emitter, tiling, .code = lanes_of_region(tiling->lanes, stmt->body),
                     .is_warp = effects_of_block(tiling->effects, stmt->body) & (EFFECT_WARP | EFFECT_LOCKSTEP)};
    set_width(&region, region.is_warp ? WARP_LANES : widest_gang(tiling));
    return region;
}

int64_t gang_region_cost(Emitter *emitter, const Tiling *tiling, IrStmt *stmt)
{
    Region region = region_of(emitter, tiling, stmt);
    return scattering_cost(analyse_with_guesses(&region), region.code->function->body);
}

static Analysis *analyse_changed(const Region *region)
{
    region->code->liveness = liveness_analyse(region->emitter->module, region->code->function);
    return analyse_with_guesses(region);
}

void gang_emit_region(Emitter *emitter, const Tiling *tiling, IrStmt *stmt)
{
    Region region = region_of(emitter, tiling, stmt);
    IrBlock *body = &region.code->function->body;
    Analysis *analysis = analyse_with_guesses(&region);
    while (split_counters(analysis, body))
        analysis = analyse_changed(&region);
    if (merge_guards(analysis, region.code, body))
        analysis = analyse_changed(&region);
    choose_scalar_statements(region.code, analysis);
    if (block_find_expr(*body, scatters_or_gathers, analysis)) {
        group_turns(analysis, body);
        sink_stores(analyse_changed(&region), region.code, body);
        group_loads(analyse_changed(&region), body);
        pack_words(analyse_changed(&region), body);
    }
    analysis = analyse_changed(&region);
    int packets = choose_packets(analysis);
    while (packets > 1 && packets >= tiling->most_packets)
        packets /= 2;
    int lanes = region.is_warp ? WARP_LANES : packets * tiling->packet;
    if (lanes < region.widths.gang) {
        set_width(&region, lanes);
        analysis = analyse_with_guesses(&region);
    }

    emit_open(emitter, "%s", "");
    vector_each (array, region.code->memory)
        emit_local(emitter, *array);
    find_streams(analysis, tiling->spans_blocks);
    emit_versions(&region, analysis);
    emit_close(emitter);
}

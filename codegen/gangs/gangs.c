/* The builds of a kernel. One whose gangs can span blocks serves every launch. Otherwise there is one for each block
 * size that the host code shows, in which the size is a constant, and a general one if there may be other sizes. */
#include "codegen/gangs/gangs.h"

#include <sys/param.h>

#include "codegen/gangs/gang.h"
#include "codegen/gangs/region.h"
#include "codegen/gangs/rewrites.h"
#include "codegen/passes.h"
#include "codegen/query.h"
#include "codegen/regions.h"

enum { MAX_KNOWN_SIZES = 3 };
/* In sizes times packets. A file aims for the second, and its last kernels run as loops beyond the third. */
enum { KERNEL_ALLOWANCE = 12000, FILE_ALLOWANCE = 18000, FILE_LIMIT = 28000 };
enum { LEAST_GROWTH = 500, MOST_COPIES = 8 };

/* Each builds on those before it. */
/* clang-format off */
static const char vector_operations[] =
#include "codegen/gangs/vectors/packets.inc"
#include "codegen/gangs/vectors/conversions.inc"
#include "codegen/gangs/vectors/neighbours.inc"
#include "codegen/gangs/vectors/scattered.inc"
#include "codegen/gangs/vectors/quads.inc"
#include "codegen/gangs/vectors/integers.inc"
#include "codegen/gangs/vectors/floats.inc"
#include "codegen/gangs/vectors/sums.inc"
#include "runtime/elementary.inc"
    ;
/* clang-format on */

typedef struct {
    Emitter *emitter;
    IrModule *module;
    const Effects *effects;
    const IrFunction *kernel;
    int64_t allowance; /* for each build */
    GangBuildList builds;
} Planner;

static bool has_warps(const Planner *planner)
{
    return effects_of_block(planner->effects, planner->kernel->body) & (EFFECT_WARP | EFFECT_LOCKSTEP);
}

static int least_packets(const Planner *planner)
{
    return has_warps(planner) ? WARP_LANES / AVX2_LANES : 1;
}

static IrExpr *both(IrModule *module, IrExpr *left, IrExpr *right)
{
    return ir_binary(module, IR_AND, left, right);
}

static IrExpr *equals(IrModule *module, IrExpr *value, unsigned constant)
{
    return ir_binary(module, IR_EQUAL, value, ir_integer(module, value->type, constant));
}

typedef struct {
    IrModule *module;
    unsigned extents[3];
} Extents;

static IrExpr *put_extent(IrExpr *expr, void *context)
{
    const Extents *known = context;
    for (int axis = 0; axis < 3; axis++)
        if (known->extents[axis] && is_builtin(expr, IR_BUILTIN_BLOCK_DIM_X + axis))
            return ir_integer(known->module, expr->type, known->extents[axis]);
        else if (known->extents[axis] == 1 && is_builtin(expr, IR_BUILTIN_THREAD_X + axis))
            return ir_zero(known->module, expr->type);
    return ir_fold(known->module, expr);
}

/* Puts what `tiling` knows into the kernel, and gives the test that it is true of a launch. */
static IrExpr *specialise(IrModule *module, IrFunction *kernel, const Tiling *tiling)
{
    Extents known = {module, {tiling->size.x, tiling->size.y, tiling->size.z}};
    ir_rewrite_exprs(kernel->body, put_extent, &known);
    optimise_function(module, kernel);
    IrExpr *guard = ir_bool(module, true), *width = launch_value(module, IR_BUILTIN_BLOCK_DIM_X);
    if (tiling->has_whole_rows && !tiling->size.x)
        guard = equals(module, ir_binary(module, IR_AND, width, ir_integer(module, width->type, WARP_LANES - 1)), 0);
    for (int axis = 0; axis < 3; axis++)
        if (known.extents[axis])
            guard = both(module, guard,
                         equals(module, launch_value(module, IR_BUILTIN_BLOCK_DIM_X + axis), known.extents[axis]));
    return guard;
}

static bool keeps_threads_state(const IrFunction *kernel)
{
    vector_each (local, kernel->locals)
        if ((*local)->storage == IR_PER_THREAD)
            return true;
    return false;
}

static void expand_switches(IrModule *module, IrFunction *kernel, IrBlock block)
{
    vector_each (stmt, block) {
        ir_each_block (nested, *stmt)
            expand_switches(module, kernel, *nested);
        if ((*stmt)->kind == IR_SWITCH)
            expand_switch(module, kernel, *stmt);
    }
}

/* Has no kernel if it fails, which only a tiling that spans blocks can. */
static GangBuild make_build(Planner *planner, Tiling tiling)
{
    IrModule *module = planner->module;
    IrFunction *kernel = ir_clone_function(module, planner->kernel);
    expand_switches(module, kernel, kernel->body);
    if (tiling.is_transposed)
        ir_rewrite_exprs(kernel->body, swap_axes, module);
    IrExpr *guard = specialise(module, kernel, &tiling);
    unroll_loops(planner->effects, kernel, MAX((int)planner->allowance / least_packets(planner) / 2, LEAST_GROWTH));
    reuse_loads(module, kernel);
    split_webs(module, kernel);
    simplify_function(module, kernel);
    /* Barriers order the output of printf. */
    if (!(effects_of_block(planner->effects, kernel->body) & EFFECT_PRINT))
        guard = both(module, guard, interchange_strides(module, kernel));
    IrExpr *can_span = tiling.spans_blocks ? span_blocks(module, kernel) : ir_bool(module, true);
    if (!can_span)
        return (GangBuild){0};
    tiling.tallies = tallies_plan(module, kernel);
    /* What holds a goto runs one lane after another, so no warp operation may be left inside. */
    regions_form(planner->effects, kernel, block_has(kernel->body, IR_LABEL) ? EFFECT_SYNC : EFFECT_BARRIER);
    if (tiling.spans_blocks && keeps_threads_state(kernel))
        return (GangBuild){0};

    Arena *arena = ir_arena(module);
    tiling.effects = planner->effects;
    tiling.most_packets = (int)(planner->allowance / (block_size(kernel->body) + 1));
    tiling.lanes = lanes_of_kernel(module, kernel);
    tiling.packet = planner->emitter->options->has_avx2 ? AVX2_LANES : PORTABLE_LANES;
    tiling.remarks = planner->builds.count ? NULL : ARENA_NEW(arena, Map);
    guard = both(module, guard, can_span);
    if (tiling.is_transposed)
        guard = ir_rewrite_expr(guard, swap_axes, module);
    return (GangBuild){kernel, guard, arena_copy(arena, &tiling, sizeof tiling)};
}

static void add_build(Planner *planner, GangBuild build)
{
    vector_push(ir_arena(planner->module), &planner->builds, build);
}

static int64_t cost_of(Planner *planner, const GangBuild *build, IrBlock block)
{
    int64_t cost = 0;
    vector_each (stmt, block)
        if ((*stmt)->kind == IR_THREADS)
            cost += gang_region_cost(planner->emitter, build->tiling, *stmt);
        else
            ir_each_block (nested, *stmt)
                cost += cost_of(planner, build, *nested);
    return cost;
}

/* Gangs run along y if that is where a thread's neighbours in memory are. */
static GangBuild best_spanning_build(Planner *planner, BlockSize size)
{
    GangBuild plain = make_build(planner, (Tiling){.size = size, .spans_blocks = true});
    int64_t cost = plain.kernel && !size.y ? cost_of(planner, &plain, plain.kernel->body) : 0;
    if (!cost)
        return plain;
    GangBuild transposed = make_build(planner, (Tiling){.size = size, .spans_blocks = true, .is_transposed = true});
    return transposed.kernel && cost_of(planner, &transposed, transposed.kernel->body) < cost ? transposed : plain;
}

/* A block is taken to be flat along the axes that the kernel does not look at, unless a launch says otherwise. */
static BlockSize general_size(const IrFunction *kernel, const Launches *launches)
{
    BlockSize size = {0, !block_uses_builtin(kernel->body, IR_BUILTIN_THREAD_Y),
                      !block_uses_builtin(kernel->body, IR_BUILTIN_THREAD_Z)};
    vector_each (known, launches->sizes) {
        size.y &= known->y == 1;
        size.z &= known->z == 1;
    }
    return size;
}

/* With too little allowance for a build for each size, the general one serves all. */
static void add_builds_by_size(Planner *planner, Launches launches, BlockSize general, int64_t least_cost)
{
    bool is_flat = general.y == 1 && general.z == 1;
    int affordable = (int)MIN(MAX(planner->allowance / least_cost, 1), MAX_KNOWN_SIZES);
    bool needs_general = launches.has_others || launches.sizes.count > affordable;
    int known = needs_general && (is_flat || affordable == 1) ? 0 : MIN(launches.sizes.count, affordable);
    planner->allowance /= known + needs_general;
    for (const BlockSize *size = launches.sizes.items; size != vector_at(launches.sizes, known); size++)
        if (!has_warps(planner) || tiling_keeps_warps(*size))
            add_build(planner,
                      make_build(planner, (Tiling){.size = *size, .has_whole_rows = size->x % WARP_LANES == 0}));
    if (needs_general)
        add_build(planner, make_build(planner, (Tiling){.size = general, .has_whole_rows = has_warps(planner)}));
}

GangBuildList gangs_plan(Emitter *emitter, Effects *effects, const IrFunction *kernel, GangAllowance *allowance)
{
    int64_t size = block_size(kernel->body) + 1;
    Planner planner = {emitter, emitter->module, effects, kernel,
                       .allowance = MIN(KERNEL_ALLOWANCE, FILE_ALLOWANCE * size / MAX(allowance->kernels_size, size))};
    int64_t least_cost = size * MAX(least_packets(&planner), 2);
    if (least_cost > KERNEL_ALLOWANCE || allowance->spent > FILE_LIMIT) {
        emit_explain(emitter, (IrPosition){.location = kernel->location}, "gangs would take too long to compile: %s",
                     least_cost > KERNEL_ALLOWANCE ? "the kernel is very long" : "the file has very many kernels");
        return (GangBuildList){0};
    }
    Launches launches = launches_of(effects, kernel->symbol);
    BlockSize general = general_size(kernel, &launches);
    GangBuild spanning =
        threads_are_independent(effects, kernel) ? best_spanning_build(&planner, general) : (GangBuild){0};
    if (spanning.kernel)
        add_build(&planner, spanning);
    else
        add_builds_by_size(&planner, launches, general, least_cost);
    if (!planner.builds.count)
        emit_explain(emitter, (IrPosition){.location = kernel->location},
                     "gangs do not fit: it has warp operations, and its warps straddle the rows of its blocks");
    vector_each (build, planner.builds)
        allowance->spent += (int64_t)block_size(build->kernel->body) *
                            MIN(MAX(build->tiling->most_packets, least_packets(&planner)), MOST_COPIES);
    return planner.builds;
}

static bool emit_if_region(Emitter *emitter, IrStmt *stmt)
{
    if (stmt->kind != IR_THREADS)
        return false;
    EmitHooks hooks = emitter->hooks;
    const Tiling *tiling = hooks.context;
    emitter->hooks = (EmitHooks){.stmt = tiling->tallies ? tallies_emit_count : NULL};
    gang_emit_region(emitter, tiling, stmt);
    emitter->hooks = hooks;
    return true;
}

/* A turn takes the blocks of the range that lie in one row of the grid. */
static const char next_span[] =
    "const unsigned simt_block_x = simt_next % simt_grid_dim_x, simt_block_y = simt_next / simt_grid_dim_x % "
    "simt_grid_dim_y;"
    " const unsigned simt_blocks = SIMT_LESSER(simt_launch->end_block - simt_next, simt_grid_dim_x - simt_block_x);";

/* With the axes swapped, block numbers mean other blocks than they did to code that ran a part of the launch before. */
static const char next_transposed_span[] =
    "const int simt_is_alone = !simt_launch->follows_other_code;"
    " const unsigned long simt_number = simt_next % ((unsigned long)simt_grid_dim_x * simt_grid_dim_y);"
    " const unsigned simt_block_x = simt_is_alone ? simt_number % simt_grid_dim_x : simt_number / simt_grid_dim_y;"
    " const unsigned simt_block_y = simt_is_alone ? simt_number / simt_grid_dim_x : simt_number % simt_grid_dim_y;"
    " const unsigned simt_blocks ="
    " simt_is_alone ? SIMT_LESSER(simt_launch->end_block - simt_next, simt_grid_dim_x - simt_block_x) : 1;";

static void open_spans(Emitter *emitter, const Tiling *tiling)
{
    emit_open(emitter, "for (unsigned long simt_next = simt_launch->first_block; simt_next < simt_launch->end_block;)");
    if (tiling->is_transposed)
        for (const char *const *dim = (const char *const[]){"block_dim", "grid_dim", NULL}; *dim; dim++)
            emit_line(emitter, "const unsigned simt_%1$s_x = simt_launch->%1$s.y, simt_%1$s_y = simt_launch->%1$s.x;",
                      *dim);
    emit_line(emitter, "%s", tiling->is_transposed ? next_transposed_span : next_span);
    emit_line(emitter, "const unsigned simt_block_z = simt_next / simt_grid_dim_x / simt_grid_dim_y;");
    emit_line(emitter, "const int simt_span_first = simt_block_x * simt_block_dim_x;");
    emit_line(emitter, "const int simt_span_end = simt_span_first + simt_blocks * simt_block_dim_x;");
    emit_line(emitter, "simt_next += simt_blocks;");
}

void gangs_emit(Emitter *emitter, const GangBuild *build)
{
    const Tiling *tiling = build->tiling;
    emit_helper(emitter, "SIMT_LANES", "#define SIMT_LANES %d\n%s", tiling->packet, vector_operations);
    emit_line(emitter, "const int %s = (simt_threads + 31) & -32;",
              emit_variable_name(emitter, tiling->lanes->capacity));
    vector_each (view, tiling->lanes->views)
        emit_line(emitter, "%s = (void *)%s;",
                  emit_declarator(emitter, view->pointer->type, emit_variable_name(emitter, view->pointer)),
                  emit_variable_name(emitter, view->variable));

    if (tiling->tallies)
        tallies_open(emitter, tiling->tallies);
    if (tiling->spans_blocks)
        open_spans(emitter, tiling);
    else
        emit_blocks_open(emitter);
    emitter->hooks = (EmitHooks){.stmt = emit_if_region, .context = build->tiling};
    emit_block(emitter, build->kernel->body);
    emitter->hooks = (EmitHooks){0};
    (tiling->spans_blocks ? emit_close : emit_blocks_close)(emitter);
    if (tiling->tallies)
        tallies_close(emitter, tiling->tallies);
}

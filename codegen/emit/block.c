/* The C function that runs whole blocks of a kernel whose regions are formed. */
#include "codegen/emit/state.h"

/* Per-thread arrays start this far apart, beyond their size, so that they do not share cache sets. */
enum { ARRAY_STAGGER = 128, MOST_THREADS = 2048 };

static void declare_launch(Emitter *emitter)
{
    for (const char *const *dim = (const char *const[]){"block_dim", "grid_dim", NULL}; *dim; dim++)
        emit_line(emitter,
                  "const unsigned simt_%1$s_x = simt_launch->%1$s.x, simt_%1$s_y = simt_launch->%1$s.y, "
                  "simt_%1$s_z = simt_launch->%1$s.z;",
                  *dim);
}

static bool is_warp_operation(IrStmt *stmt, void *context)
{
    (void)context;
    IrBuiltinClass class = ir_builtin_class(stmt->builtin);
    return class == IR_CLASS_WARP || class == IR_CLASS_ACTIVE;
}

static void declare_storage(Emitter *emitter, KernelBuild *build)
{
    int64_t per_block = 0, per_thread = 0;
    vector_each (slot, emitter->function->locals) {
        const IrVariable *variable = *slot;
        if (variable->storage == IR_PER_BLOCK)
            emit_line(emitter, "%s;", emit_declarator(emitter, variable->type, emit_variable_name(emitter, variable)));
        if (variable->storage != IR_PER_THREAD)
            continue;
        emit_pointer_to(
            emitter, variable,
            spell(emitter, "simt_launch->scratch + %ldul * ((simt_threads + 31) & -32) + %ld", per_thread, per_block));
        per_thread += round_up(variable->type->size, 4);
        per_block += ARRAY_STAGGER;
    }
    if (per_block > build->scratch_per_block)
        build->scratch_per_block = per_block;
    if (per_thread > build->scratch_per_thread)
        build->scratch_per_thread = per_thread;
    if (ir_find_in_block(emitter->function->body, is_warp_operation, NULL))
        emit_line(emitter, "simt_lane simt_lanes[%1$d]; unsigned char simt_lane_is_on[%1$d];", MOST_THREADS);
}

void emit_build_open(Emitter *emitter, KernelBuild *build, IrFunction *kernel, const char *suffix, IrExpr *guard)
{
    const char *fallback = build->name;
    build->name = emit_kernel_part_name(emitter, kernel, suffix);
    emit_begin(emitter, kernel, RUN_BY_BLOCK);
    emit_open(emitter, "static void %s(const simt_context *simt_launch, const void *simt_arguments)", build->name);
    declare_launch(emitter);
    emit_kernel_parameters(emitter);
    if (guard) {
        emit_open(emitter, "if (!%s)", emit_expr(emitter, guard));
        emit_line(emitter, "%s(simt_launch, simt_arguments);", fallback);
        emit_line(emitter, "return;");
        emit_close(emitter);
    }
    emit_line(emitter, "const unsigned simt_threads = simt_block_dim_x * simt_block_dim_y * simt_block_dim_z;");
    emit_line(emitter, "simt_thread simt_identity = {simt_launch};");
    emit_static_pointers(emitter);
    declare_storage(emitter, build);
}

void emit_blocks_open(Emitter *emitter)
{
    emit_line(emitter, "unsigned simt_block_x = simt_launch->first_block %% simt_grid_dim_x;");
    emit_line(emitter, "unsigned simt_block_y = simt_launch->first_block / simt_grid_dim_x %% simt_grid_dim_y;");
    emit_line(emitter, "unsigned simt_block_z = simt_launch->first_block / simt_grid_dim_x / simt_grid_dim_y;");
    emit_open(emitter, "for (unsigned long simt_left = simt_launch->end_block - simt_launch->first_block; simt_left; "
                       "simt_left--)");
    emit_line(emitter, "simt_identity.phase = 0;");
    emit_line(emitter,
              "if (simt_launch->cleared_bytes) __builtin_memset(simt_launch->shared, 0, simt_launch->cleared_bytes);");
}

void emit_blocks_close(Emitter *emitter)
{
    emit_open(emitter, "if (++simt_block_x == simt_grid_dim_x)");
    emit_line(emitter, "simt_block_x = 0;");
    emit_line(emitter, "if (++simt_block_y == simt_grid_dim_y) simt_block_y = 0, simt_block_z++;");
    emit_close(emitter);
    emit_close(emitter);
}

typedef struct {
    Emitter *emitter;
    Map seen;
} RegionLocals;

static void declare_region_local(IrExpr *expr, void *context)
{
    RegionLocals *locals = context;
    if (expr->kind != IR_VARIABLE || expr->variable->storage != IR_LOCAL || map_get(&locals->seen, expr->variable))
        return;
    map_put(locals->emitter->arena, &locals->seen, expr->variable, expr->variable);
    emit_local(locals->emitter, expr->variable);
}

void emit_thread_loop(Emitter *emitter, IrStmt *region)
{
    emit_open(emitter, "%s",
              emit_helper(emitter, "SIMT_EACH_THREAD",
                          "#define SIMT_EACH_THREAD \\\n"
                          "    for (unsigned simt_tid = 0, simt_thread_z = 0; simt_thread_z < simt_block_dim_z; "
                          "simt_thread_z++) \\\n"
                          "        for (unsigned simt_thread_y = 0; simt_thread_y < simt_block_dim_y; "
                          "simt_thread_y++) \\\n"
                          "            for (unsigned simt_thread_x = 0; simt_thread_x < simt_block_dim_x; "
                          "simt_thread_x++, simt_tid++)"));
    ir_visit_exprs(region->body, declare_region_local, &(RegionLocals){.emitter = emitter});
    emit_block(emitter, region->body);
    emit_close(emitter);
}

static void open_plain_loop(Emitter *emitter)
{
    emit_open(emitter, "for (unsigned simt_tid = 0; simt_tid < simt_threads; simt_tid++)");
}

static void store_results(Emitter *emitter, const IrStmt *stmt, const char *result)
{
    open_plain_loop(emitter);
    emit_result(emitter, stmt, result);
    emit_close(emitter);
}

static void emit_count(Emitter *emitter, const IrStmt *stmt)
{
    const char *count = emit_fresh_name(emitter, "count");
    emit_line(emitter, "int %s = 0;", count);
    open_plain_loop(emitter);
    emit_line(emitter, "if (!%s) %s += %s;", emit_value_or(emitter, stmt->value, "0"), count,
              emit_value(emitter, stmt->arguments.items[0]));
    emit_close(emitter);
    store_results(emitter, stmt, count);
}

static void emit_exchange(Emitter *emitter, const IrStmt *stmt)
{
    WarpCall call = emit_warp_call(stmt);
    open_plain_loop(emitter);
    emit_line(emitter, "simt_lane *simt_mine = &simt_lanes[simt_tid];");
    emit_line(emitter, "simt_mine->value = %s, simt_mine->operand = %s, simt_mine->width = %s, simt_mine->mask = %s;",
              emit_value(emitter, call.value), emit_value_or(emitter, call.operand, "0"),
              emit_value_or(emitter, call.width, "32"), emit_value_or(emitter, call.mask, "~0u"));
    if (stmt->value)
        emit_line(emitter, "simt_lane_is_on[simt_tid] = !%s;", emit_expr(emitter, stmt->value));
    emit_close(emitter);
    emit_line(emitter, "simt_warp_apply(%s, simt_lanes, %s, simt_threads);", call.operation,
              stmt->value ? "simt_lane_is_on" : "0");
    store_results(emitter, stmt, "simt_lanes[simt_tid].value");
}

void emit_block_call(Emitter *emitter, IrStmt *stmt)
{
    bool is_barrier = ir_builtin_class(stmt->builtin) == IR_CLASS_BARRIER;
    if (is_barrier)
        emit_line(emitter, "simt_identity.phase++;");
    if (stmt->place && is_barrier)
        emit_count(emitter, stmt);
    else if (stmt->place)
        emit_exchange(emitter, stmt);
}

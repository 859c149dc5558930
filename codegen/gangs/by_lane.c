/* What runs one lane after another: the vectors are copied to memory, and a loop over the lanes that are on holds the
 * scalar emitter's code. */
#include "codegen/gangs/gang.h"
#include "codegen/query.h"
#include "codegen/rows.h"
#include "ir/build.h"
#include "ir/walk.h"

enum { SHORT_TURN = 60, MANY_PACKETS = 4 };

const char *gang_spill(Gang *gang, const IrType *type, Vector vector)
{
    const char *array = emit_fresh_name(gang->emitter, "spilled");
    Text parts = {.arena = gang->emitter->arena};
    each_part (part, gang, type)
        text_format(&parts, "%s%s", part ? ", " : "", vector.parts[part]);
    emit_line(gang->emitter, "%s %s[] = {%s};", vector_type(type), array, text_string(&parts));
    return array;
}

static const char *element(Gang *gang, IrType *type, const char *array, const char *lane)
{
    return spell(gang, "((%s *)%s)[%s]", type->size < 4 ? "int" : emit_type(gang->emitter, type), array, lane);
}

const char *gang_spilled_lane(Gang *gang, IrType *type, const char *array, const char *lane)
{
    return spell(gang, "((%s)%s%s)", emit_type(gang->emitter, type), type->kind == IR_BOOL ? "-" : "",
                 element(gang, type, array, lane));
}

static void set_lane(Gang *gang, IrType *type, const char *array, const char *value)
{
    emit_line(gang->emitter, "%s = %s%s;", element(gang, type, array, "simt_lane_number"),
              type->kind == IR_BOOL ? "-" : "", value);
}

Vector gang_reloaded(Gang *gang, const IrType *type, const char *array)
{
    Vector vector;
    each_part (part, gang, type)
        vector.parts[part] = spell(gang, "%s[%d]", array, part);
    return vector;
}

static void open_lanes(Gang *gang)
{
    if (gang->mask->is_full)
        emit_open(gang->emitter, "for (int simt_lane_number = 0; simt_lane_number < %d; simt_lane_number++)",
                  gang->widths.gang);
    else
        emit_open(gang->emitter, "SIMT_EACH(simt_lane_number, %s)", mask_bits(gang, gang->mask->lanes));
}

/* Operations */

static const char *known_operand(Emitter *emitter, const IrExpr *expr)
{
    return map_get(emitter->hooks.context, expr);
}

Vector gang_apply_by_lane(Gang *gang, IrExpr *expr, const Vector *operands)
{
    Emitter *emitter = gang->emitter;
    Map spellings = {0};
    ir_each_operand (operand, expr) {
        const char *array = gang_spill(gang, (*operand)->type, *operands++);
        map_put(emitter->arena, &spellings, *operand,
                (void *)gang_spilled_lane(gang, (*operand)->type, array, "simt_lane_number"));
    }
    Vector zeros;
    each_part (part, gang, expr->type)
        zeros.parts[part] = "{0}";
    const char *results = gang_spill(gang, expr->type, zeros);

    open_lanes(gang);
    EmitHooks outer = emitter->hooks;
    emitter->hooks = (EmitHooks){.expr = known_operand, .context = &spellings};
    set_lane(gang, expr->type, results, emit_expr(emitter, expr));
    emitter->hooks = outer;
    emit_close(emitter);
    return gang_reloaded(gang, expr->type, results);
}

/* Statements */

typedef struct {
    IrVariable *variable;
    const char *value, *array; /* in the current lane, and in all of them; either may be NULL */
    bool is_result;
} Passenger;
typedef VECTOR(Passenger) Passengers;

static Passenger board(Gang *gang, IrStmt *stmt, IrVariable *variable)
{
    const Liveness *liveness = gang->analysis->code->liveness;
    Passenger passenger = {variable,
                           .is_result = liveness_after(liveness, stmt, variable) && stmt_assigns(stmt, variable)};
    if (!passenger.is_result && !liveness_before(liveness, stmt, variable) && variable->storage != IR_PARAMETER)
        return passenger;

    IrExpr *expr = ir_variable(gang->module, variable);
    const Shape *shape = analysis_shape(gang->analysis, expr);
    int64_t stride;
    if (shape_is_exact(shape) && shape_is_linear(gang->widths, shape, &stride)) {
        passenger.value = gang_scalar(gang, expr, 0);
        if (stride)
            passenger.value =
                spell(gang, "(%s)(%s%s + simt_lane_number * %d)", emit_type(gang->emitter, variable->type),
                      variable->type->kind == IR_POINTER ? "(char *)" : "", passenger.value, (int)stride);
    } else {
        passenger.array = gang_spill(gang, variable->type, gang_vector(gang, expr));
        passenger.value = gang_spilled_lane(gang, variable->type, passenger.array, "simt_lane_number");
    }
    return passenger;
}

static void open_lanes_with(Gang *gang, Passengers passengers)
{
    Emitter *emitter = gang->emitter;
    open_lanes(gang);
    vector_each (passenger, passengers)
        emit_line(emitter, "%s = %s;",
                  emit_declarator(emitter, passenger->variable->type, emit_variable_name(emitter, passenger->variable)),
                  passenger->value ? passenger->value : "0");
}

static bool is_gathered(const RowAccess *access, Passengers passengers)
{
    if (access->is_store || access->is_conditional || !access->stride || expr_reads_memory(access->first))
        return false;
    vector_each (passenger, passengers)
        if (passenger->array && ir_mentions(access->first, passenger->variable))
            return true;
    return false;
}

/* The CPU cannot foresee where a gathered row starts, so the lanes ask for theirs together and wait only once. */
static void prefetch_rows(Gang *gang, const RowLoop *row, Passengers passengers)
{
    enum { CACHE_LINE = 64, MOST_BYTES = 8 * CACHE_LINE };
    Emitter *emitter = gang->emitter;
    vector_each (access, row->accesses) {
        if (!is_gathered(access, passengers))
            continue;
        open_lanes_with(gang, passengers);
        emit_open(emitter, "if (%s)", emit_expr(emitter, row->is_entered));
        const char *count = emit_expr(emitter, row->count), *first = emit_expr(emitter, access->first);
        emit_line(emitter, "for (long simt_byte = 0; simt_byte < SIMT_LESSER(%s * %ld, %d); simt_byte += %d)", count,
                  access->stride, MOST_BYTES, CACHE_LINE);
        emit_line(emitter, "    __builtin_prefetch((char *)%s + simt_byte);", first);
        emit_close(emitter);
        emit_close(emitter);
    }
}

static void emit_turns(Gang *gang, const RowLoop *row, const char *left, int packets)
{
    Emitter *emitter = gang->emitter;
    Widths widths = {gang->widths.packet, gang->widths.packet * packets};
    Analysis *analysis = analysis_create(gang->module, lanes_of_iterations(gang->module, row), widths);
    Shape counting = shape_counting(widths, 1, widths.gang, 1, 1);
    counting.is_bounded = false;
    counting.high = 0;
    analysis_set_parameter(analysis, analysis->code->function->parameters.items[0], counting);
    analysis_run(analysis);

    const char *counter = emit_variable_name(emitter, row->counter);
    emit_open(emitter, "for (; %1$s >= %2$d; %1$s -= %2$d, %3$s += %2$d)", left, widths.gang, counter);
    gang_emit(emitter, analysis, &counter, NULL, (Gang){.budget = SHORT_TURN});
    emit_close(emitter);
}

/* Runs as many whole packets of the loop's turns as there are, if they are independent. */
static void emit_row_packets(Gang *gang, const RowLoop *row)
{
    Emitter *emitter = gang->emitter;
    const char *left = emit_fresh_name(emitter, "left");
    emit_line(emitter, "long %s = %s ? %s : 0;", left, emit_expr(emitter, row->is_entered),
              emit_expr(emitter, row->count));
    emit_open(emitter, "if (%s >= %d && %s)", left, gang->widths.packet, emit_expr(emitter, row->is_independent));
    if (block_size(row->body) <= SHORT_TURN)
        emit_turns(gang, row, left, MANY_PACKETS);
    emit_turns(gang, row, left, 1);
    emit_close(emitter);
}

void gang_emit_by_lane(Gang *gang, IrStmt *stmt)
{
    Emitter *emitter = gang->emitter;
    const LaneCode *code = gang->analysis->code;
    bool calls = block_has(ir_block_of(&stmt), IR_CALL);
    emit_open(emitter, "%s", "");
    Passengers passengers = {0};
    vector_each (parameter, code->function->parameters)
        if (calls || block_mentions(ir_block_of(&stmt), *parameter))
            vector_push(emitter->arena, &passengers, board(gang, stmt, *parameter));
    vector_each (local, code->function->locals)
        if (block_mentions(ir_block_of(&stmt), *local))
            vector_push(emitter->arena, &passengers, board(gang, stmt, *local));

    const RowLoop *row = map_get(&code->rows, stmt);
    if (row)
        prefetch_rows(gang, row, passengers);
    open_lanes_with(gang, passengers);
    if (calls)
        lanes_declare_identity(emitter, code);
    if (row)
        emit_row_packets(gang, row);
    emit_block(emitter, ir_clone_block(&(IrCloner){.module = gang->module}, ir_block_of(&stmt)));
    vector_each (passenger, passengers)
        if (passenger->is_result)
            set_lane(gang, passenger->variable->type, passenger->array,
                     emit_variable_name(emitter, passenger->variable));
    emit_close(emitter);

    vector_each (passenger, passengers)
        if (passenger->is_result) {
            const Register *home = map_get(&gang->registers, passenger->variable);
            each_part (part, gang, passenger->variable->type)
                emit_line(emitter, "%s = %s[%d];", home->vector.parts[part], passenger->array, part);
        }
    emit_close(emitter);
}

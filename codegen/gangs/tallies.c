/* A delay cannot be noticed if no count's result is used, no other atomic or fence orders it, and all the other memory
 * that the kernel touches lies in other allocations. The last is tested as it runs. */
#include "codegen/gangs/tallies.h"

#include "codegen/definitions.h"
#include "codegen/query.h"
#include "ir/build.h"
#include "ir/builtin.h"

typedef struct {
    IrModule *module;
    Definitions definitions;
    Tallies tallies;
    bool is_safe, is_worthwhile;
} Survey;

static bool is_count(const IrStmt *stmt)
{
    if (stmt->kind != IR_CALL || stmt->builtin != IR_BUILTIN_ATOMIC_ADD || stmt->place)
        return false;
    const IrType *type = stmt->arguments.items[1]->type;
    return (ir_is_floating(type) || type->size == 4) && !points_to_shared(stmt->arguments.items[0]);
}

/* The parameter that `pointer` is an offset from, or the address of a variable; NULL if that is unknown. */
static IrExpr *origin(Survey *survey, IrExpr *pointer, int depth)
{
    enum { DEEPEST = 32 };
    if (depth > DEEPEST || pointer->type->kind != IR_POINTER)
        return NULL;
    if (pointer->kind == IR_OFFSET || pointer->kind == IR_CONVERT)
        return origin(survey, pointer->left, depth + 1);
    if (pointer->kind == IR_ADDRESS)
        return ir_place_variable(pointer->left) ? pointer
                                                : origin(survey, ir_place_root(pointer->left)->left, depth + 1);
    const IrStmt *definition =
        pointer->kind == IR_VARIABLE ? map_get(&survey->definitions.sole, pointer->variable) : NULL;
    if (definition)
        return origin(survey, definition->value, depth + 1);
    return ir_is_place(pointer) ? expand_from_launch(survey->module, &survey->definitions, pointer) : NULL;
}

static void note_pointer(Survey *survey, IrExprList *list, IrExpr *pointer)
{
    IrExpr *parameter = origin(survey, pointer, 0);
    bool is_variable = parameter && parameter->kind == IR_ADDRESS;
    survey->is_safe &= parameter && !(is_variable && list == &survey->tallies.counted);
    if (!parameter || is_variable)
        return;
    vector_each (known, *list)
        if (ir_expr_equal(*known, parameter))
            return;
    vector_push(ir_arena(survey->module), list, parameter);
}

/* `is_accessed` is false for a place of which only the address is taken. */
static void note_accesses(Survey *survey, IrExpr *expr, bool is_accessed)
{
    if (expr->kind == IR_DEREFERENCE && is_accessed)
        note_pointer(survey, &survey->tallies.others, expr->left);
    bool holds_part = expr->kind == IR_MEMBER || expr->kind == IR_ELEMENT;
    ir_each_operand (operand, expr)
        note_accesses(survey, *operand,
                      expr->kind != IR_ADDRESS && (is_accessed || !holds_part || operand != &expr->left));
}

static void note_stmt(IrStmt *stmt, void *context)
{
    Survey *survey = context;
    ir_each_expr (expr, stmt)
        note_accesses(survey, *expr, true);
    IrBuiltinClass class = ir_builtin_class(stmt->builtin);
    if (is_count(stmt)) {
        IrExpr *pointer = stmt->arguments.items[0];
        note_pointer(survey, &survey->tallies.counted, pointer);
        survey->tallies.has_sums |= ir_is_floating(stmt->arguments.items[1]->type);
        survey->is_worthwhile |= !expand_from_launch(survey->module, &survey->definitions, pointer);
    } else if (class == IR_CLASS_ATOMIC) {
        note_pointer(survey, &survey->tallies.others, stmt->arguments.items[0]);
    } else if (stmt->kind == IR_CALL) {
        survey->is_safe &= class != IR_CLASS_NONE && class != IR_CLASS_EFFECT;
    }
}

Tallies *tallies_plan(IrModule *module, IrFunction *kernel)
{
    Survey survey = {module, definitions_in(module, kernel->body), .is_safe = true};
    ir_visit_stmts(kernel->body, note_stmt, &survey);
    return survey.is_safe && survey.is_worthwhile ? arena_copy(ir_arena(module), &survey.tallies, sizeof(Tallies))
                                                  : NULL;
}

void tallies_open(Emitter *emitter, const Tallies *tallies)
{
    emit_line(emitter, "simt_tally simt_tallies[SIMT_TALLIES] = {{0}};");
    /* Other code would not take the locks of the queues. */
    emit_line(emitter, "int simt_may_delay = %s;", tallies->has_sums ? "!simt_launch->follows_other_code" : "1");
    if (tallies->has_sums) {
        emit_line(emitter, "simt_sum_queue simt_queues[SIMT_STRIPES];");
        emit_line(emitter,
                  "for (int simt_slot = 0; simt_slot < SIMT_STRIPES; simt_slot++) simt_queues[simt_slot].count = 0;");
    }
    vector_each (counted, tallies->counted) {
        const char *pointer = emit_expr(emitter, *counted);
        emit_line(emitter, "simt_may_delay &= simt_allocation_of(%s) != 0;", pointer);
        vector_each (other, tallies->others)
            emit_line(
                emitter,
                "simt_may_delay &= simt_allocation_of(%1$s) && simt_allocation_of(%1$s) != simt_allocation_of(%2$s);",
                emit_expr(emitter, *other), pointer);
    }
}

void tallies_close(Emitter *emitter, const Tallies *tallies)
{
    if (tallies->has_sums)
        emit_line(emitter, "for (int simt_slot = 0; simt_slot < SIMT_STRIPES; simt_slot++) "
                           "simt_settle_sums(simt_launch, simt_queues, simt_slot);");
    emit_line(emitter,
              "for (int simt_slot = 0; simt_slot < SIMT_TALLIES; simt_slot++) simt_settle(&simt_tallies[simt_slot]);");
}

bool tallies_emit_count(Emitter *emitter, IrStmt *stmt)
{
    if (!is_count(stmt))
        return false;
    const char *address = emit_expr(emitter, stmt->arguments.items[0]);
    const char *value = emit_expr(emitter, stmt->arguments.items[1]);
    IrType *type = stmt->arguments.items[1]->type;
    if (ir_is_floating(type))
        emit_line(emitter,
                  "if (simt_may_delay) simt_queue_sum(simt_launch, simt_queues, %1$s, %2$s, %3$d); "
                  "else simt_atomic_add_%4$s(%1$s, %2$s);",
                  address, value, type->kind == IR_F64, emit_type(emitter, type));
    else
        emit_line(emitter, "simt_count(simt_may_delay, simt_tallies, (unsigned *)%s, %s);", address, value);
    return true;
}

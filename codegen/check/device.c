/* Checks the statements of a device function. Its locals in memory begin where it starts and end where it returns. */
#include "codegen/check/calls.h"
#include "ir/walk.h"

static void rewrite_stmt(IrStmt *stmt, void *context);

/* Assignments */

static IrExpr *unconverted(IrExpr *expr)
{
    return expr->kind == IR_CONVERT ? unconverted(expr->left) : expr;
}

/* The read of `place` in "place = (place & constant) | bits", which is how a bit-field is stored. */
static const IrExpr *blind_read(const IrStmt *assignment)
{
    const IrExpr *joined = unconverted(assignment->value);
    if (joined->kind != IR_BINARY || joined->op != IR_OR)
        return NULL;
    const IrExpr *kept = unconverted(joined->left);
    if (kept->kind != IR_BINARY || kept->op != IR_AND || !ir_is_constant(kept->right))
        return NULL;
    return ir_expr_equal(unconverted(kept->left), assignment->place) ? unconverted(kept->left) : NULL;
}

static bool is_in_memory(const Rewrite *rewrite, const IrExpr *expr)
{
    return ir_is_place(expr) && !survey_is_register(&rewrite->survey, expr);
}

/* A call of the checker takes the place of a volatile access, so a read of no consequence keeps its sync point. */
static void keep_sync_point(Rewrite *rewrite, const IrExpr *accessed)
{
    CheckBuilder *builder = rewrite->builder;
    const IrVariable *variable = ir_place_variable(accessed);
    if (variable && ir_is_automatic(variable))
        return;
    IrExpr *word = ir_convert(rewrite->module, ir_type_pointer(rewrite->module, builder->word),
                              check_site(builder, (CheckSite){0}));
    check_hold(builder, ir_dereference(rewrite->module, word));
    builder->out->items[builder->out->count - 1]->loads_volatile = true;
}

static void rewrite_assignment(Rewrite *rewrite, IrStmt *stmt)
{
    CheckBuilder *builder = rewrite->builder;
    IrExpr *place = stmt->place, *value = stmt->value;
    unsigned if_volatile = SIMT_SITE_VOLATILE | survey_volatile_flags(&rewrite->survey, stmt);
    unsigned read_flags = stmt->loads_volatile ? if_volatile : 0, write_flags = stmt->stores_volatile ? if_volatile : 0;
    if (read_flags || write_flags)
        keep_sync_point(rewrite, read_flags ? value : place);
    if (ir_is_scalar(place->type) || !is_in_memory(rewrite, place) || !is_in_memory(rewrite, value)) {
        rewrite->blind = blind_read(stmt);
        Checked stored = read_flags ? values_load(rewrite, value, read_flags) : values_rewrite(rewrite, value);
        values_store(rewrite, place, stored, write_flags);
        return;
    }
    IrExpr *size = check_word(builder, place->type->size);
    IrExpr *source_site = check_site(builder, check_site_of_access(value, read_flags));
    IrExpr *site = check_site(builder, check_site_of_access(place, write_flags | SIMT_SITE_WRITES));
    Checked from = values_accessed(rewrite, value), to = values_accessed(rewrite, place);
    check_call(builder, CHECK_COPY, rewrite->caller, site, to.value, to.companion, source_site, from.value,
               from.companion, size);
}

static void rewrite_zero(Rewrite *rewrite, IrStmt *stmt)
{
    CheckBuilder *builder = rewrite->builder;
    IrType *type = stmt->place->type;
    if (ir_is_scalar(type)) {
        values_store(rewrite, stmt->place, values_plain(rewrite, ir_zero(rewrite->module, type)), 0);
    } else if (is_in_memory(rewrite, stmt->place)) {
        IrExpr *site = check_site(builder, check_site_of_access(stmt->place, SIMT_SITE_WRITES));
        Checked to = values_accessed(rewrite, stmt->place);
        check_call(builder, CHECK_FILL, rewrite->caller, site, to.value, to.companion, check_word(builder, 0),
                   check_word(builder, type->size));
    } else {
        check_emit(builder, stmt);
        values_set_companion(rewrite, stmt->place, NULL);
    }
}

static void rewrite_declaration(Rewrite *rewrite, IrStmt *stmt)
{
    CheckBuilder *builder = rewrite->builder;
    IrExpr *place = stmt->place;
    if (is_in_memory(rewrite, place)) {
        check_call(builder, CHECK_DECLARE, map_get(&rewrite->handles, place->variable));
    } else if (map_get(&rewrite->survey.unset, place->variable)) {
        Checked unset = {ir_zero(rewrite->module, place->type), check_word(builder, SIMT_TAINT_UNSET)};
        if (place->type->kind == IR_POINTER)
            unset = values_plain(
                rewrite, ir_integer(rewrite->module, place->type, SIMT_CHECK_UNDEFINED_POINTER(SIMT_TAINT_UNSET)));
        values_store(rewrite, place, unset, 0);
    }
}

/* Control */

typedef struct {
    Rewrite *rewrite;
    const IrExpr *taint;
} Choice;

static void taint_chosen(IrStmt *stmt, void *context)
{
    const Choice *choice = context;
    const IrExpr *companion = stmt->place ? map_get(&choice->rewrite->companions, stmt->place->variable) : NULL;
    if (companion)
        check_assign(choice->rewrite->builder, companion, choice->taint);
}

/* A branch that only chooses values passes its taint on to them, and one in a function that is bundled or only
 * computes, to the result. */
static void rewrite_branch(Rewrite *rewrite, IrStmt *stmt)
{
    CheckBuilder *builder = rewrite->builder;
    Checked condition = values_rewrite(rewrite, stmt->value);
    stmt->value = condition.value;
    IrBlock afterwards = {0}, *outer = builder->out;
    if (condition.companion && survey_is_choice(&rewrite->survey, stmt)) {
        Choice choice = {rewrite, check_hold(builder, condition.companion)};
        builder->out = &afterwards;
        check_open_if(builder, choice.taint);
        ir_visit_stmts(ir_block_of(&stmt), taint_chosen, &choice);
        builder->out = outer;
    } else if (condition.companion && rewrite->decided) {
        check_assign(builder, rewrite->decided, values_either_taint(rewrite, rewrite->decided, condition.companion));
    } else {
        values_report_taint(rewrite, condition.companion, survey_is_private(stmt) ? SIMT_SITE_PRIVATE : 0);
    }
    check_emit(builder, stmt);
    ir_append_all(rewrite->module, outer, afterwards);
}

static void leave_function(Rewrite *rewrite)
{
    CheckBuilder *builder = rewrite->builder;
    if (rewrite->local_count && builder->function->side != IR_SIDE_KERNEL)
        check_call(builder, CHECK_LEAVE, check_word(builder, rewrite->local_count));
}

static void rewrite_return(Rewrite *rewrite, IrStmt *stmt)
{
    if (stmt->value) {
        Checked result = values_rewrite(rewrite, stmt->value);
        stmt->value = result.value;
        if (rewrite->decided && result.value->type->kind < IR_POINTER)
            result.companion = values_either_taint(rewrite, result.companion, rewrite->decided);
        if (rewrite->result && result.companion)
            check_assign(rewrite->builder, ir_dereference(rewrite->module, rewrite->result), result.companion);
    }
    leave_function(rewrite);
    check_emit(rewrite->builder, stmt);
}

static void rewrite_stmt(IrStmt *stmt, void *context)
{
    Rewrite *rewrite = context;
    switch (stmt->kind) {
    case IR_ASSIGN: rewrite_assignment(rewrite, stmt); break;
    case IR_ZERO: rewrite_zero(rewrite, stmt); break;
    case IR_DECLARE: rewrite_declaration(rewrite, stmt); break;
    case IR_CALL: calls_rewrite(rewrite, stmt); break;
    case IR_IF:
    case IR_SWITCH: rewrite_branch(rewrite, stmt); break;
    case IR_RETURN: rewrite_return(rewrite, stmt); break;
    case IR_LAUNCH:
    case IR_LOOP:
    case IR_SCOPE:
    case IR_LEAVE:
    case IR_LABEL:
    case IR_GOTO:
    case IR_THREADS: check_emit(rewrite->builder, stmt); break;
    }
    ir_each_block (block, stmt)
        check_rewrite_block(rewrite->builder, block, rewrite_stmt, rewrite);
}

/* The prologue */

/* `companion` is what a parameter comes with, or NULL. */
static void begin_variable(Rewrite *rewrite, IrVariable *variable, IrExpr *companion)
{
    CheckBuilder *builder = rewrite->builder;
    IrExpr *place = ir_variable(rewrite->module, variable);
    bool is_pointer = variable->type->kind == IR_POINTER;
    if (map_get(&rewrite->survey.in_memory, variable)) {
        IrExpr *handle = check_call(builder, CHECK_LOCAL, check_site(builder, check_site_of_variable(variable)),
                                    ir_address(rewrite->module, place),
                                    companion && !is_pointer ? companion : check_word(builder, 0));
        map_put(builder->arena, &rewrite->handles, variable, handle);
        rewrite->local_count++;
    } else if (is_pointer || map_get(&rewrite->survey.tainted, variable)) {
        if (!companion) {
            companion = check_temporary(builder, builder->word);
            check_assign(builder, companion,
                         is_pointer && variable->storage == IR_PARAMETER ? place : check_word(builder, 0));
        }
        map_put(builder->arena, &rewrite->companions, variable, companion);
    }
}

static IrExpr *add_parameter(Rewrite *rewrite, IrType *type)
{
    return ir_variable(rewrite->module, ir_parameter_create(rewrite->module, rewrite->builder->function, NULL, type));
}

static void begin_function(Rewrite *rewrite, IrFunction *function)
{
    CheckBuilder *builder = rewrite->builder;
    IrVariableList parameters = function->parameters, locals = function->locals;
    bool is_kernel = function->side == IR_SIDE_KERNEL;
    rewrite->caller = is_kernel ? check_word(builder, 0) : add_parameter(rewrite, builder->pointer);
    vector_each (parameter, parameters)
        begin_variable(rewrite, *parameter, is_kernel ? NULL : add_parameter(rewrite, builder->word));
    vector_each (local, locals)
        begin_variable(rewrite, *local, NULL);
    if (function->type->target->kind != IR_VOID)
        rewrite->result = add_parameter(rewrite, ir_type_pointer(rewrite->module, builder->word));
    rewrite->loaded = check_temporary(builder, builder->word);
    if ((function->is_bundled && !is_kernel) || rewrite->survey.only_computes)
        rewrite->decided = check_hold(builder, check_word(builder, 0));
}

void check_device_function(CheckBuilder *builder, IrFunction *function)
{
    Rewrite rewrite = {.builder = builder,
                       .module = builder->module,
                       .survey = survey_function(builder->module, builder->volatile_users, function)};
    builder->function = function;
    builder->position = (IrPosition){.location = function->location};
    builder->out = &rewrite.prologue;
    begin_function(&rewrite, function);
    check_rewrite_block(builder, &function->body, rewrite_stmt, &rewrite);
    ir_append_all(builder->module, &rewrite.prologue, function->body);
    if (ir_falls_through(rewrite.prologue))
        leave_function(&rewrite);
    function->body = rewrite.prologue;
    builder->out = NULL;
}

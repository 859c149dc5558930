/* The variables that a function declares. */
#include "lower/builder.h"
#include "lower/walk.h"

IrExpr *lower_bind(Builder *builder, Variable *variable, IrVariable *storage)
{
    storage->name = variable->entity.name ? variable->entity.name->text : "unnamed";
    storage->location = variable->entity.location;
    storage->is_restrict = variable->type->qualifiers & QUALIFIER_RESTRICT;
    if (variable->alignment > storage->alignment)
        storage->alignment = variable->alignment;
    IrExpr *place = ir_variable(builder->module, storage);
    map_put(builder->arena, &builder->places, variable, place);
    return lower_copy(builder, place);
}

IrExpr *lower_local(Builder *builder, Variable *variable)
{
    IrType *type = lower_value_type(builder, variable->type);
    return lower_bind(builder, variable, ir_local_create(builder->module, builder->function, NULL, type));
}

void lower_declare_skipped(Builder *builder, StmtList statements, int first, int end)
{
    for (int i = first; i < end; i++)
        if (statements.items[i]->kind == STMT_DECLARE && statements.items[i]->variable->storage != STORAGE_STATIC)
            lower_local(builder, statements.items[i]->variable);
}

static void declare_static(Builder *builder, Variable *variable)
{
    if (builder->unit->purpose == PURPOSE_EVALUATION || (!variable->is_defined && !(variable->spaces & SPACE_SHARED)))
        return;
    Use use = lower_use(builder);
    Global *global = lower_global(builder->unit, variable, builder->side, use);
    lower_check_global(builder->unit, global, builder->side, use);
    if (global->needs_start)
        lower_construct_global(builder, global);
}

static IrExpr *dynamic_size(Builder *builder, const Variable *variable)
{
    if (builder->side == SIDE_DEVICE)
        lower_refuse(builder, "the size of an array in device code must be a constant");
    return ir_convert(builder->module, ir_type(builder->module, IR_U64), lower_value(builder, variable->dynamic_size));
}

static bool is_only_zeros(const Expr *expr)
{
    if (!expr || expr->kind == EXPR_ZERO)
        return true;
    if (expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOATING)
        return expr->kind == EXPR_INTEGER ? !expr->integer : expr->floating == 0 && !__builtin_signbit(expr->floating);
    bool is_zero = expr->kind == EXPR_AGGREGATE && is_only_zeros(expr->left);
    vector_each (argument, expr->arguments)
        is_zero = is_zero && is_only_zeros(*argument);
    return is_zero;
}

static void declare_variable_array(Builder *builder, Variable *variable)
{
    IrModule *module = builder->module;
    Type *element = variable->type;
    while (element->kind == TYPE_ARRAY && (element->length < 0 || !lower_type(builder->unit, element)->size))
        element = element->target;
    IrType *type = lower_type(builder->unit, element);

    FullExpression full = lower_begin_full_expression(builder);
    IrExpr *size = lower_pin(builder, lower_end_full_expression(builder, full, dynamic_size(builder, variable)));
    IrExpr *array =
        lower_bind(builder, variable, ir_local_create(module, builder->function, NULL, ir_type_array(module, type, 0)));
    IrStmt *declaration = lower_emit(builder, IR_DECLARE);
    declaration->place = array;
    declaration->value = size;

    Expr *initialiser = variable->initialiser;
    if ((!initialiser || initialiser->kind == EXPR_UNINITIALISED) && !lower_needs_destruction(element))
        return;
    IrExpr *count = lower_pin(
        builder, ir_binary(module, IR_DIVIDE, lower_copy(builder, size), ir_integer(module, size->type, type->size)));
    IrExpr *first = ir_element(module, lower_copy(builder, array), lower_long(builder, 0));
    Expr *rows = initialiser;
    if (rows && is_only_zeros(rows))
        rows = ARENA_MAKE(builder->arena, Expr, .kind = EXPR_ZERO, .type = rows->type);
    while (rows && rows->type->target != element && rows->left && !rows->arguments.count)
        rows = rows->left;
    full = lower_begin_full_expression(builder);
    if (rows && rows->kind != EXPR_UNINITIALISED && rows->kind != EXPR_ZERO && rows->type->target != element &&
        rows->arguments.count)
        lower_refuse(builder, "an array whose rows have a variable length can be initialised only with zeros");
    else if (rows)
        lower_elements(builder, lower_address(builder, lower_copy(builder, first)), count, rows);
    lower_end_full_expression(builder, full, NULL);
    Cleanup *cleanup = lower_push_cleanup(builder, element, first);
    if (cleanup)
        cleanup->count = count;
}

static bool is_call(Expr *expr, void *context)
{
    (void)context;
    return expr->kind == EXPR_CALL || expr->kind == EXPR_CONSTRUCT;
}

/* A constexpr object is computed once, now, rather than each time that it is declared. */
static IrExpr *precomputed(Builder *builder, Variable *variable)
{
    if (!variable->is_constexpr || builder->unit->purpose != PURPOSE_PROGRAM || lower_is_reference(variable->type) ||
        !lower_search_expr(&(Search){.expr = is_call}, variable->initialiser))
        return NULL;
    const Global *global = lower_global(builder->unit, variable, builder->side, lower_use(builder));
    if (global->needs_construction || global->ir->relocations.count)
        return NULL;
    return lower_read(builder, lower_whole(ir_variable(builder->module, global->ir)), variable->type);
}

void lower_declare(Builder *builder, Variable *variable)
{
    if (variable->storage == STORAGE_STATIC) {
        declare_static(builder, variable);
        return;
    }
    if (variable->dynamic_size) {
        declare_variable_array(builder, variable);
        return;
    }
    bool is_result = variable == builder->named_result;
    IrExpr *place = is_result ? builder->result : lower_local(builder, variable);
    if (is_result)
        map_put(builder->arena, &builder->places, variable, place);
    else
        lower_emit(builder, IR_DECLARE)->place = lower_copy(builder, place);

    FullExpression full = lower_begin_full_expression(builder);
    IrExpr *value = precomputed(builder, variable);
    if (value)
        lower_assign(builder, lower_copy(builder, place), value);
    else if (variable->initialiser)
        lower_initialise(builder, lower_whole(lower_copy(builder, place)), variable->type, variable->initialiser);
    lower_end_full_expression(builder, full, NULL);
    if (!is_result)
        lower_push_cleanup(builder, variable->type, place);
}

static bool returns_another(Stmt *stmt, void *context)
{
    Variable **named = context;
    if (stmt->kind != STMT_RETURN)
        return false;
    if (!*named)
        *named = stmt->variable;
    return !stmt->variable || stmt->variable != *named;
}

/* As with g++, only one of the outermost block, which nothing but a return ends. */
Variable *lower_find_named_result(Stmt *body)
{
    Variable *named = NULL;
    if (lower_search_stmt(&(Search){.stmt = returns_another, .context = &named}, body) || !named || named->alignment)
        return NULL;
    vector_each (stmt, body->statements)
        if ((*stmt)->kind == STMT_DECLARE && (*stmt)->variable == named && named->storage == STORAGE_AUTOMATIC)
            return named;
    return NULL;
}

/* The small steps by which statements and expressions are made. */
#include "lower/builder.h"

/* Of expressions and statements. Every later stage recurses as deep. */
enum { DEPTH_LIMIT = 4096 };

Builder lower_builder(Unit *unit, IrFunction *function, Side side, Location location)
{
    unit->compilation->diagnostics->progress = location ? location : unit->compilation->diagnostics->progress;
    return (Builder){.unit = unit,
                     .module = unit->module,
                     .arena = unit->arena,
                     .side = side,
                     .function = function,
                     .block = &function->body,
                     .location = location,
                     .statement_location = location};
}

/* A default argument of a bundled function has a bundled location, though it runs in the user's statement. */
Use lower_use(const Builder *builder)
{
    bool is_bundled = source_is_bundled(builder->unit->compilation, builder->location);
    bool is_users = !builder->routine || !builder->routine->function->entity.is_bundled;
    return (Use){is_bundled && is_users ? builder->statement_location : builder->location, builder->routine};
}

void lower_refuse(Builder *builder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(builder->arena, format, arguments);
    va_end(arguments);
    lower_error(builder->unit, lower_use(builder), "%s", message);
    IrStmt *trap = lower_emit(builder, IR_CALL);
    trap->builtin = IR_BUILTIN_TRAP;
    trap->label = message;
}

Location lower_descend(Builder *builder, Location location)
{
    Location outer = builder->location;
    if (location)
        builder->location = builder->unit->location = location;
    if (++builder->depth > DEPTH_LIMIT) {
        lower_refuse(builder, "this is nested more than %d deep; split it into several statements", DEPTH_LIMIT);
        lower_abandon(builder->unit);
    }
    return outer;
}

void lower_ascend(Builder *builder, Location outer)
{
    builder->depth--;
    builder->location = outer;
}

IrStmt *lower_statement_of(Builder *builder, IrStmtKind kind)
{
    return ir_stmt(builder->module, kind, (IrPosition){.location = builder->location});
}

IrStmt *lower_append(Builder *builder, IrStmt *stmt)
{
    return ir_append(builder->module, builder->block, stmt);
}

IrStmt *lower_emit(Builder *builder, IrStmtKind kind)
{
    return lower_append(builder, lower_statement_of(builder, kind));
}

IrStmt *lower_assign(Builder *builder, IrExpr *place, IrExpr *value)
{
    IrStmt *stmt = lower_emit(builder, IR_ASSIGN);
    stmt->place = place;
    stmt->value = lower_coerce(builder, place->type, value);
    return stmt;
}

IrStmt *lower_if(Builder *builder, IrExpr *condition)
{
    IrStmt *stmt = lower_emit(builder, IR_IF);
    stmt->value = condition;
    return stmt;
}

void lower_leave(Builder *builder, IrStmt *target)
{
    lower_emit(builder, IR_LEAVE)->target = target;
}

Outside lower_enter(Builder *builder, IrBlock *inner)
{
    Outside outside = {builder->block, builder->unconditional};
    if (!builder->unconditional)
        builder->unconditional = builder->block;
    builder->block = inner;
    return outside;
}

void lower_exit(Builder *builder, Outside outside)
{
    builder->block = outside.block;
    builder->unconditional = outside.unconditional;
}

IrExpr *lower_copy(Builder *builder, const IrExpr *expr)
{
    return ir_expr_copy(builder->module, expr);
}

IrExpr *lower_long(Builder *builder, int64_t value)
{
    return ir_integer(builder->module, ir_type(builder->module, IR_I64), value);
}

IrExpr *lower_temporary(Builder *builder, IrType *type)
{
    IrVariable *variable = ir_local_create(builder->module, builder->function, NULL, type);
    variable->location = builder->location;
    return ir_variable(builder->module, variable);
}

IrExpr *lower_save(Builder *builder, IrExpr *value)
{
    IrExpr *saved = lower_temporary(builder, value->type);
    lower_assign(builder, lower_copy(builder, saved), value);
    return saved;
}

IrExpr *lower_load_volatile(Builder *builder, IrExpr *place)
{
    IrExpr *value = lower_save(builder, place);
    vector_last(*builder->block)->loads_volatile = true;
    return value;
}

IrExpr *lower_address(Builder *builder, IrExpr *place)
{
    IrVariable *variable = ir_place_variable(place);
    if (variable && ir_is_automatic(variable))
        map_put(builder->arena, &builder->escaped, variable, variable);
    return ir_address(builder->module, place);
}

IrExpr *lower_reinterpret(Builder *builder, IrExpr *place, IrExpr *offset, IrType *type)
{
    IrModule *module = builder->module;
    bool moves = offset && !(offset->kind == IR_INTEGER && offset->integer == 0);
    if (!moves && place->type == type)
        return place;
    IrExpr *address = lower_address(builder, place);
    if (moves)
        address =
            ir_offset(module, ir_convert(module, ir_type_pointer(module, ir_type(module, IR_I8)), address), offset);
    return ir_dereference(module, ir_convert(module, ir_type_pointer(module, type), address));
}

IrExpr *lower_coerce(Builder *builder, IrType *type, IrExpr *value)
{
    if (ir_is_scalar(type) && ir_is_scalar(value->type))
        return ir_convert(builder->module, type, value);
    if (!ir_is_place(value))
        lower_abandon(builder->unit);
    return lower_reinterpret(builder, value, NULL, type);
}

/* Calls of functions, and launches. */
#include "codegen/emit/state.h"

const char *emit_thread(Emitter *emitter)
{
    if (emitter->state->current.runner == RUN_BY_THREAD)
        return "simt_self";
    return emit_helper(emitter, "SIMT_SELF",
                       "#define SIMT_SELF (simt_identity.thread_idx.x = simt_thread_x, "
                       "simt_identity.thread_idx.y = simt_thread_y, \\\n"
                       "    simt_identity.thread_idx.z = simt_thread_z, simt_identity.block_idx.x = simt_block_x, \\\n"
                       "    simt_identity.block_idx.y = simt_block_y, simt_identity.block_idx.z = simt_block_z, "
                       "&simt_identity)");
}

const char *emit_context(Emitter *emitter)
{
    return emitter->state->current.runner == RUN_BY_THREAD ? "simt_self->context" : "simt_launch";
}

void emit_join(Emitter *emitter)
{
    if (emitter->state->current.may_join)
        emit_line(emitter, "simt_join(simt_self, %s);", emit_site(emitter));
}

/* The string of which `expr` is the start, or NULL. */
static const IrVariable *string_at(const IrExpr *expr)
{
    if (expr->kind != IR_ADDRESS || expr->left->kind != IR_ELEMENT)
        return NULL;
    const IrExpr *array = expr->left->left, *index = expr->left->right;
    bool is_start = array->kind == IR_VARIABLE && index->kind == IR_INTEGER && !index->integer;
    return is_start && array->variable->is_string && array->type->target->kind == IR_I8 ? array->variable : NULL;
}

void emit_list_add(Text *list, const char *argument)
{
    text_add(list, list->length ? ", " : "");
    text_add(list, argument);
}

static const char *spell_argument(Emitter *emitter, const IrExpr *argument, bool spells_strings)
{
    if (spells_strings && string_at(argument))
        return emit_string(emitter, string_at(argument));
    /* tcc reads a record in whole words, which may cross the end of a page. */
    if (argument->type->kind == IR_RECORD && emitter->options->for_libtcc && argument->type->size % 8)
        return emit_temporary(emitter, argument);
    return emit_value(emitter, argument);
}

void emit_arguments(Emitter *emitter, Text *list, IrExprList arguments, bool spells_strings)
{
    vector_each (argument, arguments)
        emit_list_add(list, spell_argument(emitter, *argument, spells_strings));
}

void emit_result(Emitter *emitter, const IrStmt *stmt, const char *call)
{
    if (stmt->place)
        emit_line(emitter, "%s = %s;", emit_value(emitter, stmt->place), call);
    else
        emit_line(emitter, "%s;", call);
}

static const char *address_of_value(Emitter *emitter, const IrExpr *value)
{
    return ir_is_place(value) ? emit_address(emitter, value) : spell(emitter, "&%s", emit_temporary(emitter, value));
}

static const char *new_object(Emitter *emitter, IrType *type, const char *hint)
{
    IrVariable *variable =
        ARENA_MAKE(emitter->arena, IrVariable, .name = hint, .type = type, .alignment = type->alignment);
    emit_local(emitter, variable);
    return emit_expr(emitter, ir_variable(emitter->module, variable));
}

static void emit_device_call(Emitter *emitter, const IrStmt *stmt, IrType *type)
{
    Text list = {.arena = emitter->arena};
    bool returns_record = type->target->kind == IR_RECORD;
    emit_list_add(&list, emit_thread(emitter));
    if (returns_record)
        emit_list_add(&list, stmt->place ? emit_address(emitter, stmt->place)
                                         : spell(emitter, "&%s", new_object(emitter, type->target, "unused")));
    vector_each (argument, stmt->arguments)
        emit_list_add(&list, (*argument)->type->kind == IR_RECORD ? address_of_value(emitter, *argument)
                                                                  : emit_value(emitter, *argument));
    const char *callee = stmt->function ? emit_use_function(emitter, stmt->function)
                                        : spell(emitter, "((%s)%s)", emit_signature(emitter, type, true, "(*)", NULL),
                                                emit_expr(emitter, stmt->value));
    const char *call = spell(emitter, "%s(%s)", callee, text_string(&list));
    if (returns_record)
        emit_line(emitter, "%s;", call);
    else
        emit_result(emitter, stmt, call);
}

void emit_call(Emitter *emitter, IrStmt *stmt)
{
    IrType *type = stmt->function ? stmt->function->type : stmt->value->type->target;
    if (stmt->function ? stmt->function->side == IR_SIDE_HOST : !emit_is_device(emitter)) {
        if (emit_convention_call(emitter, stmt, type))
            return;
        Text list = {.arena = emitter->arena};
        emit_arguments(emitter, &list, stmt->arguments, type->is_variadic);
        const char *callee =
            stmt->function ? emit_use_function(emitter, stmt->function) : emit_expr(emitter, stmt->value);
        emit_result(emitter, stmt, spell(emitter, "%s(%s)", callee, text_string(&list)));
        return;
    }
    bool is_deeper =
        emitter->state->current.may_join && (effects_of_stmt(emitter->state->effects, stmt) & EFFECT_LOCKSTEP);
    if (is_deeper) {
        emit_join(emitter);
        emit_line(emitter, "simt_self->depth++;");
    }
    emit_device_call(emitter, stmt, type);
    if (is_deeper) {
        emit_line(emitter, "simt_self->depth--;");
        emit_join(emitter);
    }
}

void emit_launch(Emitter *emitter, IrStmt *stmt)
{
    IrExpr **arguments = stmt->arguments.items;
    IrType *record = emit_arguments_record(emitter, stmt->function ? stmt->function->type : stmt->value->type->target);
    const char *object = new_object(emitter, record, "arguments");
    for (int i = 0; i < record->fields.count; i++)
        emit_line(emitter, "%s.%s = %s;", object, record->fields.items[i].name,
                  emit_value(emitter, arguments[IR_LAUNCH_ARGUMENTS + i]));

    const char *values[IR_LAUNCH_ARGUMENTS];
    for (int i = 0; i < IR_LAUNCH_ARGUMENTS; i++)
        values[i] = emit_value(emitter, arguments[i]);
    const char *config = emit_fresh_name(emitter, "config");
    emit_line(emitter, "simt_launch_config %s = {{%s, %s, %s}, {%s, %s, %s}, %s, %s, %s};", config, values[0],
              values[1], values[2], values[3], values[4], values[5], values[6], values[7], emit_site(emitter));
    const char *kernel = stmt->function ? spell(emitter, "&%s", emit_use_function(emitter, stmt->function))
                                        : spell(emitter, "(simt_kernel *)%s", emit_expr(emitter, stmt->value));
    emit_line(emitter, "simt_launch(%s, &%s, &%s);", kernel, config, object);
}

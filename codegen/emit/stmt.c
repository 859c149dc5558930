/* Statements. Code that runs as fibers gets its joins and yields here, at the places that runtime/abi.h lists. */
#include "codegen/emit/state.h"

enum { MOST_LIBTCC_ARGUMENTS = 254 };

static FunctionState *current(Emitter *emitter)
{
    return &emitter->state->current;
}

static const char *spell_volatile(Emitter *emitter, const IrExpr *place)
{
    if (!ir_is_scalar(place->type))
        return emit_value(emitter, place);
    return spell(emitter, "*(%s volatile *)%s", emit_type(emitter, place->type), emit_address(emitter, place));
}

static void emit_assign(Emitter *emitter, const IrStmt *stmt)
{
    const IrExpr *place = stmt->place, *value = stmt->value;
    if (effects_of_stmt(emitter->state->effects, stmt))
        emit_join(emitter);
    if (place->type->kind == IR_ARRAY) {
        const char *source = emit_address(emitter, value);
        emit_line(emitter, "__builtin_memmove(%s, %s, %ld);", emit_address(emitter, place), source, place->type->size);
        return;
    }
    const char *source =
        stmt->loads_volatile && ir_is_place(value) ? spell_volatile(emitter, value) : emit_condition(emitter, value);
    emit_line(emitter, "%s = %s;", stmt->stores_volatile ? spell_volatile(emitter, place) : emit_value(emitter, place),
              source);
}

/* The storage of a variable-length array only grows, so that one in a loop does not use up the stack. */
static void emit_declare(Emitter *emitter, const IrStmt *stmt)
{
    if (!stmt->value)
        return;
    const IrVariable *variable = stmt->place->variable;
    const char *capacity = map_get(&current(emitter)->vlas, variable), *size = emit_temporary(emitter, stmt->value);
    emit_open(emitter, "if (%s >= %s)", size, capacity);
    emit_line(emitter, "%s = %s + %s + 1;", capacity, capacity, size);
    const char *storage = emit_fresh_name(emitter, "storage");
    emit_line(emitter, "char *%s = __builtin_alloca(%s + %ld);", storage, capacity, variable->alignment);
    emit_line(emitter, "%s = (void *)((unsigned long)(%s + %ld) & -%ldl);", emit_variable_name(emitter, variable),
              storage, variable->alignment - 1, variable->alignment);
    emit_close(emitter);
}

/* The test, if it needs no lines before it; otherwise NULL. */
static const char *try_condition(Emitter *emitter, const IrExpr *condition)
{
    if ((emitter->hooks.stmt || emitter->hooks.expr) && !emitter->is_cuda)
        return NULL;
    Text *out = emitter->out, lines = {.arena = emitter->arena};
    Position wanted = current(emitter)->wanted, written = current(emitter)->written;
    emitter->out = &lines;
    const char *test = emit_condition(emitter, condition);
    emitter->out = out;
    current(emitter)->wanted = wanted;
    current(emitter)->written = written;
    return lines.length ? NULL : test;
}

static void emit_if(Emitter *emitter, const IrStmt *stmt)
{
    emit_open(emitter, "if (%s)", emit_condition(emitter, stmt->value));
    emit_block(emitter, stmt->body);
    while (stmt->otherwise.count) {
        const IrStmt *next = stmt->otherwise.items[0];
        const char *test =
            stmt->otherwise.count == 1 && next->kind == IR_IF ? try_condition(emitter, next->value) : NULL;
        emitter->indent--;
        if (!test) {
            emit_open(emitter, "} else");
            emit_block(emitter, stmt->otherwise);
            break;
        }
        emit_position(emitter, next->position);
        emit_open(emitter, "} else if (%s)", test);
        emit_block(emitter, next->body);
        stmt = next;
    }
    emit_close(emitter);
}

static bool may_wait(Emitter *emitter, IrStmt *stmt)
{
    return current(emitter)->may_yield && effects_is_wait(emitter->state->effects, emitter->function, stmt);
}

/* Before control goes back to repeat `body`. A thread that yields drops out of step with its warp, and the loop may
 * only look like a wait, so it first spends some turns. `turns` counts them, or is NULL if the loop does not wait. */
static void emit_turn(Emitter *emitter, IrStmt *stmt, IrBlock body, const char *turns)
{
    enum { PATIENCE = 32, PATIENCE_WITH_PROGRESS = 1 << 16 };
    const Effects *effects = emitter->state->effects;
    emit_position(emitter, stmt->position);
    if (turns) {
        emit_open(emitter, "if (%s >= %d)", turns,
                  effects_makes_progress(effects, emitter->function, stmt) ? PATIENCE_WITH_PROGRESS : PATIENCE);
        emit_line(emitter, "simt_yield(simt_self, %s);", emit_site(emitter));
        emit_else(emitter);
        emit_line(emitter, "%s++;", turns);
    }
    if (current(emitter)->may_join && (effects_of_block(effects, body) & EFFECT_LOCKSTEP))
        emit_join(emitter);
    if (turns)
        emit_close(emitter);
}

static const char *loop_test(Emitter *emitter, const IrStmt *loop)
{
    const IrStmt *first = loop->body.count ? loop->body.items[0] : NULL;
    if (!first || first->kind != IR_IF || first->otherwise.count || first->body.count != 1 ||
        first->body.items[0]->kind != IR_LEAVE || first->body.items[0]->target != loop)
        return NULL;
    return try_condition(emitter, ir_unary(emitter->module, IR_NOT, first->value));
}

static void emit_loop(Emitter *emitter, IrStmt *loop)
{
    const char *turns = may_wait(emitter, loop) ? emit_fresh_name(emitter, "turns") : NULL;
    if (turns)
        emit_line(emitter, "unsigned %s = 0;", turns);
    const char *test = loop_test(emitter, loop);
    if (test) {
        emit_open(emitter, "while (%s)", test);
        emit_block(emitter, (IrBlock){loop->body.items + 1, loop->body.count - 1, 0});
    } else {
        emit_open(emitter, "for (;;)");
        emit_block(emitter, loop->body);
    }
    emit_turn(emitter, loop, loop->body, turns);
    emit_close(emitter);
}

static void emit_switch(Emitter *emitter, const IrStmt *stmt)
{
    IrModule *module = emitter->module;
    emit_open(emitter, "switch (%s)", emit_value(emitter, stmt->value));
    vector_each (arm, stmt->cases) {
        const char *low = emit_constant(emitter, ir_integer(module, stmt->value->type, arm->low));
        emitter->indent--;
        if (arm->is_default)
            emit_line(emitter, "default:;");
        else if (arm->low == arm->high)
            emit_line(emitter, "case %s:;", low);
        else
            emit_line(emitter, "case %s ... %s:;", low,
                      emit_constant(emitter, ir_integer(module, stmt->value->type, arm->high)));
        emitter->indent++;
        emit_block(emitter, arm->body);
    }
    emit_close(emitter);
}

static void emit_scope(Emitter *emitter, const IrStmt *scope)
{
    const IrVariable *own = map_get(&current(emitter)->scoped, scope);
    if (own) {
        emit_open(emitter, "%s", "");
        emit_local(emitter, own);
    }
    emit_block(emitter, scope->body);
    if (own)
        emit_close(emitter);
}

/* A SCOPE, LOOP or SWITCH, and the label after it. */
static void emit_target(Emitter *emitter, IrStmt *stmt)
{
    const IrStmt *outer = current(emitter)->breakable;
    map_put(emitter->arena, &current(emitter)->exits, stmt, NULL);
    if (stmt->kind == IR_SCOPE) {
        emit_scope(emitter, stmt);
    } else {
        current(emitter)->breakable = stmt;
        if (stmt->kind == IR_LOOP)
            emit_loop(emitter, stmt);
        else
            emit_switch(emitter, stmt);
        current(emitter)->breakable = outer;
    }
    const char *label = map_get(&current(emitter)->exits, stmt);
    if (label)
        emit_line(emitter, "%s:;", label);
}

static const char *label_for(Emitter *emitter, Map *labels, const IrStmt *target, const char *hint)
{
    const char *label = map_get(labels, target);
    if (!label)
        map_put(emitter->arena, labels, target, (void *)(label = emit_fresh_name(emitter, hint)));
    return label;
}

static void emit_leave(Emitter *emitter, const IrStmt *target)
{
    /* Another emitter may have opened loops of its own. */
    if (target == current(emitter)->breakable && (!emitter->hooks.stmt || emitter->is_cuda))
        emit_line(emitter, "break;");
    else
        emit_line(emitter, "goto %s;", label_for(emitter, &current(emitter)->exits, target, "done"));
}

static void emit_return(Emitter *emitter, const IrExpr *value)
{
    if (!value)
        emit_line(emitter, emitter->function->type->target->kind == IR_VOID ? "return;" : "goto simt_end;");
    else if (current(emitter)->convention && value->type->kind == IR_RECORD)
        emit_convention_return(emitter, value);
    else if (emit_is_device(emitter) && value->type->kind == IR_RECORD)
        emit_line(emitter, "*simt_result = %s; return;", emit_value(emitter, value));
    else
        emit_line(emitter, "return %s;", emit_value(emitter, value));
    current(emitter)->needs_end |= !value && emitter->function->type->target->kind != IR_VOID;
}

static const char *user_label(Emitter *emitter, const IrStmt *label)
{
    return label_for(emitter, &current(emitter)->names, label, label->label ? label->label : "label");
}

void emit_stmt(Emitter *emitter, IrStmt *stmt)
{
    emit_position(emitter, stmt->position);
    if (emitter->hooks.stmt && emitter->hooks.stmt(emitter, stmt))
        return;
    switch (stmt->kind) {
    case IR_ASSIGN: emit_assign(emitter, stmt); break;
    case IR_ZERO:
        emit_line(emitter, "__builtin_memset(%s, 0, %ld);", emit_address(emitter, stmt->place),
                  stmt->place->type->size);
        break;
    case IR_DECLARE: emit_declare(emitter, stmt); break;
    case IR_CALL:
        if (stmt->arguments.count > MOST_LIBTCC_ARGUMENTS)
            emit_beyond_libtcc(emitter, spell(emitter, "a call with more than %d arguments", MOST_LIBTCC_ARGUMENTS));
        if (!stmt->builtin)
            emit_call(emitter, stmt);
        else if (current(emitter)->runner == RUN_BY_BLOCK &&
                 (effects_of_stmt(emitter->state->effects, stmt) & EFFECT_SYNC))
            emit_block_call(emitter, stmt);
        else
            emit_builtin_call(emitter, stmt);
        break;
    case IR_LAUNCH: emit_launch(emitter, stmt); break;
    case IR_IF: emit_if(emitter, stmt); break;
    case IR_LOOP:
    case IR_SWITCH:
    case IR_SCOPE: emit_target(emitter, stmt); break;
    case IR_LEAVE: emit_leave(emitter, stmt->target); break;
    case IR_RETURN: emit_return(emitter, stmt->value); break;
    case IR_LABEL:
        emit_line(emitter, "%s:;", user_label(emitter, stmt));
        map_put(emitter->arena, &current(emitter)->placed, stmt, stmt);
        break;
    case IR_GOTO:
        if (map_get(&current(emitter)->placed, stmt->target))
            emit_turn(emitter, stmt, emitter->function->body, may_wait(emitter, stmt) ? "simt_turns" : NULL);
        emit_line(emitter, "goto %s;", user_label(emitter, stmt->target));
        break;
    case IR_THREADS: emit_thread_loop(emitter, stmt); break;
    }
}

/* A block that is written a second time needs new names for its labels. */
static void forget_label(IrStmt *stmt, void *context)
{
    Emitter *emitter = context;
    if (stmt->kind == IR_LABEL && map_get(&current(emitter)->placed, stmt)) {
        map_put(emitter->arena, &current(emitter)->placed, stmt, NULL);
        map_put(emitter->arena, &current(emitter)->names, stmt, NULL);
    }
}

void emit_block(Emitter *emitter, IrBlock block)
{
    if (current(emitter)->placed.count)
        ir_visit_stmts(block, forget_label, emitter);
    vector_each (stmt, block)
        emit_stmt(emitter, *stmt);
}

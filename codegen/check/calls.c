/* A checked function takes, after its own parameters, its caller's place, the companion of each parameter, and a
 * pointer to the companion of its result. */
#include "codegen/check/calls.h"

#include "codegen/check/formats.h"
#include "ir/builtin.h"

IrType *check_device_signature(CheckBuilder *builder, const IrType *type)
{
    IrTypeList parameters = {0};
    vector_each (parameter, type->parameters)
        vector_push(builder->arena, &parameters, *parameter);
    vector_push(builder->arena, &parameters, builder->pointer);
    for (int i = 0; i < type->parameters.count; i++)
        vector_push(builder->arena, &parameters, builder->word);
    if (type->target->kind != IR_VOID)
        vector_push(builder->arena, &parameters, ir_type_pointer(builder->module, builder->word));
    return ir_type_function(builder->module, type->target, parameters, false);
}

/* Emits the call, and gives the temporary that takes its result, if that is wanted. */
static IrExpr *emit_call(Rewrite *rewrite, IrStmt *call)
{
    check_emit(rewrite->builder, call);
    if (!call->place)
        return NULL;
    call->place = check_temporary(rewrite->builder, call->place->type);
    return ir_expr_copy(rewrite->module, call->place);
}

static Checked emit_plain_call(Rewrite *rewrite, IrStmt *call)
{
    IrExpr *result = emit_call(rewrite, call);
    return result ? values_plain(rewrite, result) : (Checked){0};
}

static const char *only_pointer_name(IrExprList arguments)
{
    const char *name = NULL;
    int count = 0;
    vector_each (argument, arguments)
        if ((*argument)->type->kind == IR_POINTER && !count++)
            name = check_pointer_name(*argument);
    return count == 1 ? name : NULL;
}

/* Of the first byte behind a pointer that the checker itself does not follow. */
static IrExpr *probe(Rewrite *rewrite, IrExpr *pointer, unsigned flags)
{
    CheckBuilder *builder = rewrite->builder;
    IrExpr *site = check_site(builder, (CheckSite){.name = check_pointer_name(pointer), .size = 1, .flags = flags});
    Checked checked = values_rewrite(rewrite, pointer);
    return check_call(builder, CHECK_READ, rewrite->caller, site, checked.value, checked.companion,
                      ir_address(rewrite->module, ir_expr_copy(rewrite->module, rewrite->loaded)));
}

static Checked call_function(Rewrite *rewrite, IrStmt *call)
{
    CheckBuilder *builder = rewrite->builder;
    IrModule *module = rewrite->module;
    if (!call->function) {
        IrType *type = check_device_signature(builder, call->value->type->target);
        call->value = ir_convert(module, ir_type_pointer(module, type), probe(rewrite, call->value, SIMT_SITE_CALLS));
    }
    const IrType *type = call->function ? call->function->type : call->value->type->target;

    IrExpr *site = check_site(builder, (CheckSite){.name = call->function ? call->function->name : NULL,
                                                   .argument = only_pointer_name(call->arguments),
                                                   .flags = survey_volatile_flags(&rewrite->survey, call)});
    IrExprList companions = {0};
    vector_each (argument, call->arguments) {
        Checked checked = values_rewrite(rewrite, *argument);
        *argument = checked.value;
        vector_push(builder->arena, &companions, ir_expr_copy(module, values_companion_or_zero(rewrite, checked)));
    }
    vector_push(builder->arena, &call->arguments, check_call(builder, CHECK_CALL, rewrite->caller, site));
    vector_each (companion, companions)
        vector_push(builder->arena, &call->arguments, ir_convert(module, builder->word, *companion));
    IrExpr *returned = type->target->kind != IR_VOID ? check_hold(builder, check_word(builder, 0)) : NULL;
    if (returned)
        vector_push(builder->arena, &call->arguments, ir_address(module, ir_expr_copy(module, returned)));
    return (Checked){emit_call(rewrite, call), returned};
}

/* Built-ins */

/* Pointers lose their tags, since the runtime will follow them. */
static void use_arguments(Rewrite *rewrite, IrStmt *call, int first)
{
    IrModule *module = rewrite->module;
    for (int i = first; i < call->arguments.count; i++) {
        IrExpr *value = values_use(rewrite, call->arguments.items[i]);
        IrType *type = value->type;
        if (type->kind == IR_POINTER)
            value = ir_binary(module, IR_AND, ir_convert(module, rewrite->builder->word, value),
                              check_word(rewrite->builder, SIMT_CHECK_ADDRESS_MASK));
        call->arguments.items[i] = ir_convert(module, type, value);
    }
}

static void announce(Rewrite *rewrite, Checked offered)
{
    check_call(rewrite->builder, CHECK_AT, rewrite->caller, check_site(rewrite->builder, (CheckSite){0}),
               values_companion_or_zero(rewrite, offered));
}

/* The value's taint travels with it. That of the lane's operand stays with the lane. */
static Checked call_shuffle(Rewrite *rewrite, IrStmt *call, bool has_mask)
{
    IrExpr **arguments = vector_at(call->arguments, has_mask);
    if (has_mask)
        arguments[-1] = values_use(rewrite, arguments[-1]);
    Checked value = values_rewrite(rewrite, arguments[0]), operand = values_rewrite(rewrite, arguments[1]);
    arguments[0] = value.value;
    arguments[1] = operand.value;
    arguments[2] = values_use(rewrite, arguments[2]);
    announce(rewrite, value);
    IrExpr *result = emit_call(rewrite, call);
    const IrExpr *received = check_call_with(rewrite->builder, CHECK_SHUFFLED, NULL);
    return (Checked){result, values_either_taint(rewrite, operand.companion, received)};
}

static unsigned flags_of_atomic(IrBuiltin builtin)
{
    unsigned flags = SIMT_SITE_ATOMIC | SIMT_SITE_SIGNAL | SIMT_SITE_WRITES;
    switch (builtin) {
    case IR_BUILTIN_ATOMIC_EXCHANGE: return flags | SIMT_SITE_BLIND;
    case IR_BUILTIN_ATOMIC_CAS:
    case IR_BUILTIN_ATOMIC_MIN:
    case IR_BUILTIN_ATOMIC_MAX:
    case IR_BUILTIN_ATOMIC_AND:
    case IR_BUILTIN_ATOMIC_OR: return flags | SIMT_SITE_UPDATES;
    default: return flags;
    }
}

static Checked call_atomic(Rewrite *rewrite, IrStmt *call)
{
    CheckBuilder *builder = rewrite->builder;
    IrExpr **pointer = &call->arguments.items[0];
    int64_t size = (*pointer)->type->target->size;
    IrExpr *site = check_site(builder, (CheckSite){.name = check_pointer_name(*pointer),
                                                   .size = size,
                                                   .stride = size,
                                                   .alignment = size,
                                                   .flags = flags_of_atomic(call->builtin)});
    Checked address = values_rewrite(rewrite, *pointer);
    use_arguments(rewrite, call, 1);
    IrExpr *usable = check_call(builder, CHECK_ATOMIC, rewrite->caller, site, address.value, address.companion);
    *pointer = ir_convert(rewrite->module, address.value->type, usable);
    return emit_plain_call(rewrite, call);
}

static IrExpr *site_of_bytes(Rewrite *rewrite, const IrExpr *pointer, unsigned flags)
{
    return check_site(rewrite->builder,
                      (CheckSite){.name = check_pointer_name(pointer), .flags = flags | SIMT_SITE_WHOLE});
}

static Checked call_memcpy_or_memset(Rewrite *rewrite, IrStmt *call)
{
    IrExpr **arguments = call->arguments.items;
    IrExpr *site = site_of_bytes(rewrite, arguments[0], SIMT_SITE_WRITES);
    Checked to = values_rewrite(rewrite, arguments[0]);
    IrExpr *size = values_use(rewrite, arguments[2]);
    if (call->builtin == IR_BUILTIN_MEMSET) {
        IrExpr *byte = values_use(rewrite, arguments[1]);
        check_call(rewrite->builder, CHECK_FILL, rewrite->caller, site, to.value, to.companion, byte, size);
    } else {
        IrExpr *source_site = site_of_bytes(rewrite, arguments[1], 0);
        Checked from = values_rewrite(rewrite, arguments[1]);
        check_call(rewrite->builder, CHECK_COPY, rewrite->caller, site, to.value, to.companion, source_site, from.value,
                   from.companion, size);
    }
    return to;
}

static Checked call_free(Rewrite *rewrite, IrStmt *call)
{
    CheckBuilder *builder = rewrite->builder;
    IrExpr *pointer = values_use(rewrite, call->arguments.items[0]);
    call->arguments.items[0] =
        check_call(builder, CHECK_FREE, rewrite->caller, check_site(builder, (CheckSite){0}), pointer);
    return emit_plain_call(rewrite, call);
}

/* printf shows a null string as such. */
static IrExpr *probe_string(Rewrite *rewrite, IrExpr *string)
{
    CheckBuilder *builder = rewrite->builder;
    IrExpr *held = check_hold(builder, values_use(rewrite, string));
    IrBlock *outer = check_open_if(builder, held);
    check_assign(builder, held, probe(rewrite, ir_expr_copy(rewrite->module, held), 0));
    builder->out = outer;
    return held;
}

static Checked call_builtin(Rewrite *rewrite, IrStmt *call)
{
    IrBuiltin builtin = call->builtin;
    IrBuiltinClass class = ir_builtin_class(builtin);
    if (builtin >= IR_BUILTIN_SHUFFLE && builtin <= IR_BUILTIN_SHUFFLE_XOR)
        return call_shuffle(rewrite, call, true);
    if (builtin >= IR_BUILTIN_ACTIVE_SHUFFLE && builtin <= IR_BUILTIN_ACTIVE_SHUFFLE_XOR)
        return call_shuffle(rewrite, call, false);
    if (class == IR_CLASS_ATOMIC)
        return call_atomic(rewrite, call);
    if (builtin == IR_BUILTIN_MEMCPY || builtin == IR_BUILTIN_MEMSET)
        return call_memcpy_or_memset(rewrite, call);
    if (builtin == IR_BUILTIN_FREE)
        return call_free(rewrite, call);

    for (int i = 1; builtin == IR_BUILTIN_PRINTF && i < call->arguments.count; i++)
        if (call->arguments.items[i]->type->kind == IR_POINTER && formats_take_string(call, i))
            call->arguments.items[i] = probe_string(rewrite, call->arguments.items[i]);
    use_arguments(rewrite, call, 0);
    if (class == IR_CLASS_BARRIER || class == IR_CLASS_WARP || builtin == IR_BUILTIN_MALLOC ||
        builtin == IR_BUILTIN_TRAP)
        announce(rewrite, (Checked){0});
    else if (builtin == IR_BUILTIN_FENCE || builtin == IR_BUILTIN_FENCE_BLOCK)
        check_call(rewrite->builder, CHECK_FENCE, check_word(rewrite->builder, builtin == IR_BUILTIN_FENCE));
    return emit_plain_call(rewrite, call);
}

void calls_rewrite(Rewrite *rewrite, IrStmt *call)
{
    IrExpr *place = call->place;
    Checked result = call->builtin ? call_builtin(rewrite, call) : call_function(rewrite, call);
    if (place)
        values_store(rewrite, place, result, 0);
}

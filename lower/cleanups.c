/* Destruction. The objects that are alive form a stack, and each way out of a scope or a full expression calls the
 * destructors of those that it leaves behind. */
#include "lower/builder.h"

void lower_destroy_elements(Builder *builder, Type *type, IrExpr *first, IrExpr *count)
{
    IrModule *module = builder->module;
    IrExpr *last =
        ir_binary(module, IR_SUBTRACT, ir_convert(module, ir_type(module, IR_I64), lower_copy(builder, count)),
                  lower_long(builder, 1));
    CountedLoop loop = lower_open_loop(builder, 0, count);
    IrExpr *index = ir_binary(module, IR_SUBTRACT, last, lower_copy(builder, loop.index));
    lower_destroy(builder, type, ir_dereference(module, ir_offset(module, lower_copy(builder, first), index)));
    lower_close_loop(builder, loop);
}

void lower_destroy(Builder *builder, Type *type, IrExpr *place)
{
    if (type->kind == TYPE_ARRAY) {
        IrExpr *first = lower_address(builder, ir_element(builder->module, place, lower_long(builder, 0)));
        lower_destroy_elements(builder, type->target, first, lower_long(builder, place->type->length));
        return;
    }
    Function *destructor = sema_destructor(type->record);
    if (!destructor)
        lower_abandon(builder->unit);
    lower_invoke(builder, lower_callee(builder, destructor), LOWER_LIST(builder, lower_address(builder, place)));
}

Cleanup *lower_push_cleanup(Builder *builder, Type *type, IrExpr *place)
{
    if (!lower_needs_destruction(type))
        return NULL;
    return builder->cleanups = ARENA_MAKE(builder->arena, Cleanup, .outer = builder->cleanups, .type = type,
                                          .place = lower_copy(builder, place), .location = builder->location);
}

static void run_cleanup(Builder *builder, const Cleanup *cleanup)
{
    Location location = lower_descend(builder, cleanup->location);
    IrBlock *block = builder->block;
    if (cleanup->flag)
        builder->block = &lower_if(builder, ir_variable(builder->module, cleanup->flag))->body;
    IrExpr *place = lower_copy(builder, cleanup->place);
    if (cleanup->count)
        lower_destroy_elements(builder, cleanup->type, lower_address(builder, place), cleanup->count);
    else
        lower_destroy(builder, cleanup->type, place);
    builder->block = block;
    lower_ascend(builder, location);
}

void lower_run_cleanups(Builder *builder, const Cleanup *outer)
{
    for (const Cleanup *cleanup = builder->cleanups; cleanup != outer; cleanup = cleanup->outer)
        run_cleanup(builder, cleanup);
}

FullExpression lower_begin_full_expression(Builder *builder)
{
    FullExpression full = {builder->cleanups, builder->unconditional};
    builder->unconditional = NULL;
    return full;
}

IrExpr *lower_end_full_expression(Builder *builder, FullExpression full, IrExpr *value)
{
    int mark = lower_mark(builder);
    Cleanup *kept = NULL, **end = &kept;
    for (const Cleanup *cleanup = builder->cleanups; cleanup != full.cleanups; cleanup = cleanup->outer) {
        if (cleanup->is_extended) {
            *end = arena_copy(builder->arena, cleanup, sizeof *cleanup);
            end = &(*end)->outer;
        } else {
            run_cleanup(builder, cleanup);
        }
    }
    *end = full.cleanups;
    builder->cleanups = kept;
    builder->unconditional = full.unconditional;
    return value ? lower_preserve(builder, mark, value) : NULL;
}

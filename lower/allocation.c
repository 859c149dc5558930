/* `new` and `delete`. An array whose length `delete[]` needs follows a cookie, which ends with its length. */
#include "lower/builder.h"

static IrExpr *size_constant(Builder *builder, int64_t value)
{
    return ir_integer(builder->module, ir_type(builder->module, IR_U64), value);
}

static int64_t cookie_size(Type *element)
{
    int64_t alignment = type_alignment(element), length = sizeof(uint64_t);
    return alignment > length ? alignment : length;
}

/* A pointer to `type`, so many bytes after the pinned `pointer`. */
static IrExpr *displaced(Builder *builder, const IrExpr *pointer, int64_t bytes, IrType *type)
{
    IrModule *module = builder->module;
    IrExpr *start = ir_convert(module, ir_type_pointer(module, ir_type(module, IR_I8)), lower_copy(builder, pointer));
    return ir_convert(module, ir_type_pointer(module, type), ir_offset(module, start, lower_long(builder, bytes)));
}

/* It counts the innermost elements. */
static IrExpr *stored_length(Builder *builder, const IrExpr *first)
{
    IrType *u64 = ir_type(builder->module, IR_U64);
    return ir_dereference(builder->module, displaced(builder, first, -u64->size, u64));
}

/* A length that is negative or too large asks for more than there can be. */
static IrExpr *array_size(Builder *builder, const IrExpr *length, int64_t element, int64_t cookie)
{
    IrModule *module = builder->module;
    IrExpr *bytes = ir_binary(module, IR_MULTIPLY, lower_copy(builder, length), size_constant(builder, element));
    IrExpr *fits = ir_binary(module, IR_LESS_EQUAL, lower_copy(builder, length),
                             size_constant(builder, INT64_MAX / (element ? element : 1)));
    return ir_select(module, fits, ir_binary(module, IR_ADD, bytes, size_constant(builder, cookie)),
                     size_constant(builder, -1));
}

static bool is_placement(const Function *function)
{
    return function->entity.is_bundled && function->type->parameters.count == 2 &&
           function->type->parameters.items[1]->kind == TYPE_POINTER;
}

static void initialise(Builder *builder, const Expr *expr, IrExpr *result, IrExpr *length, int64_t cookie)
{
    IrModule *module = builder->module;
    Type *type = expr->type->target;
    if (cookie) {
        lower_assign(builder, lower_copy(builder, result), displaced(builder, result, cookie, result->type->target));
        IrExpr *each = size_constant(builder, type_size(type) / type_size(lower_innermost(type)));
        lower_assign(builder, stored_length(builder, result),
                     ir_binary(module, IR_MULTIPLY, lower_copy(builder, length), each));
    }
    if (expr->left && length)
        lower_elements(builder, result, length, expr->left);
    else if (expr->left)
        lower_into(builder, lower_whole(ir_dereference(module, lower_copy(builder, result))), expr->left);
}

IrExpr *lower_new(Builder *builder, Expr *expr)
{
    IrModule *module = builder->module;
    Type *type = expr->type->target;
    int64_t cookie = expr->has_cookie && !is_placement(expr->function) ? cookie_size(type) : 0;
    IrExpr *length = NULL, *size = size_constant(builder, type_size(type));
    if (expr->is_array) {
        length = lower_pin(builder, ir_convert(module, size->type, lower_value(builder, expr->right)));
        size = array_size(builder, length, type_size(type), cookie);
    }
    IrExpr *storage = lower_call_with(builder, expr->function, size, expr->arguments);
    IrExpr *result = lower_temporary(builder, lower_type(builder->unit, expr->type));
    lower_assign(builder, lower_copy(builder, result), storage);
    if (is_placement(expr->function)) {
        initialise(builder, expr, result, length, cookie);
        return result;
    }

    IrBlock steps = {0};
    Outside outside = lower_enter(builder, &steps);
    initialise(builder, expr, result, length, cookie);
    lower_exit(builder, outside);
    if (steps.count)
        lower_if(builder, ir_convert(module, ir_type(module, IR_BOOL), lower_copy(builder, result)))->body = steps;
    return result;
}

/* An operator delete may take the size, the alignment, or both. */
static void deallocate(Builder *builder, const Routine *routine, IrExpr *storage, IrExpr *size, const Type *type)
{
    const Function *function = routine->function;
    IrExprList arguments = LOWER_LIST(builder, storage);
    for (int i = 1; i < function->type->parameters.count; i++) {
        bool is_alignment = function->type->parameters.items[i]->kind == TYPE_ENUM;
        vector_push(builder->arena, &arguments, is_alignment ? size_constant(builder, type_alignment(type)) : size);
    }
    lower_invoke(builder, routine, arguments);
}

void lower_free(Builder *builder, const Routine *deallocator, IrExpr *storage, const Type *type)
{
    deallocate(builder, deallocator, storage, size_constant(builder, lower_type(builder->unit, type)->size), type);
}

static void delete_array(Builder *builder, const Expr *expr, IrExpr *pointer, Type *element)
{
    IrType *type = lower_type(builder->unit, element);
    int64_t cookie = cookie_size(element);
    IrExpr *length = lower_pin(builder, stored_length(builder, pointer));
    if (lower_needs_destruction(element))
        lower_destroy_elements(builder, element, displaced(builder, pointer, 0, type), length);
    deallocate(builder, lower_callee(builder, expr->function), displaced(builder, pointer, -cookie, type),
               array_size(builder, length, type->size, cookie), element);
}

static void destroy_dynamically(Builder *builder, Type *type, IrExpr *pointer, bool also_frees)
{
    Function *destructor = sema_destructor(type->record);
    if (!destructor || destructor->vtable_slot < 0) {
        lower_destroy(builder, type, ir_dereference(builder->module, pointer));
        return;
    }
    IrExpr *target = lower_virtual_function(builder, lower_copy(builder, pointer),
                                            lower_long(builder, lower_vtable_index(destructor) + also_frees));
    lower_invoke_pointer(builder, target, lower_function_type(builder->unit, destructor), LOWER_LIST(builder, pointer));
}

void lower_delete(Builder *builder, Expr *expr)
{
    IrModule *module = builder->module;
    Type *type = lower_innermost(expr->left->type->target);
    IrExpr *pointer = lower_pin(builder, lower_value(builder, expr->left));
    IrStmt *test = lower_if(builder, ir_convert(module, ir_type(module, IR_BOOL), lower_copy(builder, pointer)));
    Outside outside = lower_enter(builder, &test->body);
    if (expr->has_cookie) {
        delete_array(builder, expr, pointer, type);
    } else {
        if (lower_needs_destruction(type))
            destroy_dynamically(builder, type, lower_copy(builder, pointer), expr->is_virtual);
        if (!expr->is_virtual)
            lower_free(builder, lower_callee(builder, expr->function), pointer, type);
    }
    lower_exit(builder, outside);
}

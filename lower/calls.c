/* Calls and launches.
 *
 * C++ leaves the order of a call's arguments open, and programs show it all the same, as in printf("%d %d", next(),
 * next()). So it is that of the compilers which nvcc uses: from the right on the host, from the left on the device. */
#include <string.h>

#include "ir/builtin.h"
#include "lower/builder.h"

/* Calls in the IR */

static IrExpr *finish_call(Builder *builder, IrStmt *call, IrType *result, IrExprList arguments)
{
    call->arguments = arguments;
    lower_append(builder, call);
    if (result->kind == IR_VOID)
        return NULL;
    call->place = lower_temporary(builder, result);
    return lower_copy(builder, call->place);
}

static void coerce_arguments(Builder *builder, const IrType *type, IrExprList arguments, int first)
{
    if (arguments.count - first < type->parameters.count)
        lower_abandon(builder->unit);
    for (int i = 0; i < type->parameters.count; i++)
        arguments.items[first + i] = lower_coerce(builder, type->parameters.items[i], arguments.items[first + i]);
}

IrExpr *lower_invoke_pointer(Builder *builder, IrExpr *pointer, IrType *type, IrExprList arguments)
{
    IrStmt *call = lower_statement_of(builder, IR_CALL);
    pointer = ir_convert(builder->module, ir_type_pointer(builder->module, type), pointer);
    if (pointer->kind == IR_FUNCTION_ADDRESS && pointer->function->side != IR_SIDE_KERNEL)
        call->function = pointer->function;
    else
        call->value = pointer;
    coerce_arguments(builder, type, arguments, 0);
    return finish_call(builder, call, type->target, arguments);
}

IrExpr *lower_invoke_builtin(Builder *builder, IrBuiltin builtin, IrType *result, IrExprList arguments)
{
    if (builtin == IR_BUILTIN_ON_DEVICE)
        return ir_bool(builder->module, builder->side == SIDE_DEVICE);
    if (ir_builtin_is_pure(builtin))
        return ir_pure_builtin(builder->module, builtin, result, arguments);
    IrStmt *call = lower_statement_of(builder, IR_CALL);
    call->builtin = builtin;
    return finish_call(builder, call, result, arguments);
}

IrExpr *lower_invoke(Builder *builder, const Routine *routine, IrExprList arguments)
{
    if (routine->builtin == IR_BUILTIN_TYPE_INFO) {
        IrVariable *info = lower_type_info(builder->unit, routine->function->type->parameters.items[0]->target);
        return ir_convert(builder->module, routine->type->target,
                          ir_address(builder->module, ir_variable(builder->module, info)));
    }
    if (!routine->builtin)
        return lower_invoke_pointer(builder, ir_function_address(builder->module, routine->ir), routine->type,
                                    arguments);
    coerce_arguments(builder, routine->type, arguments, 0);
    return lower_invoke_builtin(builder, routine->builtin, routine->type->target, arguments);
}

IrExpr *lower_invoke_library(Builder *builder, const char *name, IrType *result, IrExprList arguments)
{
    if (builder->side == SIDE_DEVICE)
        return lower_invoke_builtin(builder, ir_builtin_for_libc(name), result, arguments);
    IrTypeList parameters = {0};
    vector_each (argument, arguments)
        vector_push(builder->arena, &parameters, (*argument)->type);
    IrType *type = ir_type_function(builder->module, result, parameters, false);
    IrFunction *function = lower_library_function(builder->unit, name, type);
    return lower_invoke_pointer(builder, ir_function_address(builder->module, function), type, arguments);
}

static IrExpr *text(Builder *builder, const char *string)
{
    IrModule *module = builder->module;
    IrType *type = ir_type_array(module, ir_type(module, IR_I8), (int64_t)strlen(string) + 1);
    IrExpr *array = ir_variable(module, lower_string(builder->unit, string, type));
    return ir_address(module, ir_element(module, array, lower_long(builder, 0)));
}

void lower_fail(Builder *builder, const char *message)
{
    IrModule *module = builder->module;
    Position position = source_position(module->compilation, builder->location);
    lower_invoke_library(builder, "__assert_fail", ir_type(module, IR_VOID),
                         LOWER_LIST(builder, text(builder, message), text(builder, position.file ? position.file : ""),
                                    ir_integer(module, ir_type(module, IR_U32), position.line),
                                    text(builder, builder->function->name)));
}

/* Functions */

Routine *lower_callee(Builder *builder, Function *function)
{
    Use use = lower_use(builder);
    if (builder->side == SIDE_DEVICE)
        function = sema_device_form(lower_sema(builder->unit, SIDE_DEVICE), function);
    Routine *routine = lower_routine(builder->unit, function, builder->side, use);
    lower_check_routine(builder->unit, routine, use);
    return routine;
}

/* Host code may name a device function, as a template argument for one, so long as it does not call it. */
IrExpr *lower_function_address(Builder *builder, Function *function)
{
    Use use = lower_use(builder);
    Routine *routine = builder->side == SIDE_HOST || lower_is_kernel(function)
                           ? lower_routine(builder->unit, function, builder->side, use)
                           : lower_callee(builder, function);
    IrExpr *address = ir_function_address(builder->module, lower_addressable(builder->unit, routine));
    return ir_convert(builder->module, ir_type_pointer(builder->module, routine->type), address);
}

/* Arguments */

/* One of the things that are evaluated before a call. */
typedef struct {
    Expr *expr;
    enum { OPERAND_VALUE, OPERAND_ADDRESS, OPERAND_COPY, OPERAND_UNPASSED } kind;
    IrExpr *value;
    int mark;
} Operand;

typedef VECTOR(Operand) Operands;

static void add_operand(Builder *builder, Operands *operands, Expr *expr, int kind)
{
    vector_push(builder->arena, operands, (Operand){.expr = expr, .kind = kind});
}

static void add_arguments(Builder *builder, Operands *operands, const Type *function, ExprList arguments,
                          bool is_launch)
{
    for (int i = 0; i < arguments.count; i++) {
        const Type *type = i < function->parameters.count ? function->parameters.items[i] : NULL;
        Passing passing = type ? lower_passing(type) : PASS_DIRECTLY;
        int kind = type && lower_is_reference(type)        ? OPERAND_ADDRESS
                   : passing == PASS_BY_POINTER            ? is_launch ? OPERAND_COPY : OPERAND_ADDRESS
                   : passing == PASS_NOTHING && !is_launch ? OPERAND_UNPASSED
                                                           : OPERAND_VALUE;
        add_operand(builder, operands, arguments.items[i], kind);
    }
}

static IrExpr *lower_operand(Builder *builder, const Operand *operand)
{
    switch (operand->kind) {
    case OPERAND_VALUE: return lower_value(builder, operand->expr);
    case OPERAND_ADDRESS: return lower_reference(builder, operand->expr);
    case OPERAND_COPY: return lower_place(builder, operand->expr).ir;
    case OPERAND_UNPASSED: break;
    }
    lower_discard(builder, operand->expr);
    return NULL;
}

/* The first `ordered` operands from the left, then the others from the right. */
static void evaluate(Builder *builder, Operands operands, int ordered)
{
    for (int step = 0; step < 2 * operands.count; step++) {
        bool is_first_pass = step < operands.count;
        int turn = is_first_pass ? step : 2 * operands.count - 1 - step;
        Operand *operand = &operands.items[turn < ordered ? turn : operands.count - 1 - (turn - ordered)];
        if (is_first_pass) {
            operand->value = lower_operand(builder, operand);
            operand->mark = lower_mark(builder);
        } else if (operand->value) {
            operand->value = lower_preserve(builder, operand->mark, operand->value);
        }
    }
}

static void append_values(Builder *builder, IrExprList *values, Operands operands, int first)
{
    for (int i = first; i < operands.count; i++)
        if (operands.items[i].value)
            vector_push(builder->arena, values, operands.items[i].value);
}

static bool is_one_of(const char *spelling, const char *const *spellings)
{
    while (*spellings && strcmp(*spellings, spelling) != 0)
        spellings++;
    return *spellings;
}

/* An overloaded operator keeps the order of the built-in one ([over.match.oper]). */
static int ordered_operands(const Builder *builder, const Expr *call, int count)
{
    static const char *const from_the_left[] = {"<<", ">>", "[]", "&&", "||", ",", "->*", NULL};
    static const char *const from_the_right[] = {
        "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", NULL};
    const Name *name = call->function && call->kind == EXPR_CALL ? call->function->entity.name : NULL;
    const char *op =
        name && strncmp(name->text, "operator", strlen("operator")) == 0 ? name->text + strlen("operator") : "";
    if (is_one_of(op, from_the_right))
        return 0;
    if (builder->side == SIDE_DEVICE || call->is_braced || is_one_of(op, from_the_left))
        return count;
    return *op && strchr("+-*/%&|^<>=!", *op) ? 0 : count - call->arguments.count;
}

/* Calls */

static IrExpr *call_virtually(Builder *builder, const Function *function, IrExprList arguments, int self)
{
    arguments.items[self] = lower_pin(builder, arguments.items[self]);
    IrExpr *target = lower_virtual_function(builder, lower_copy(builder, arguments.items[self]),
                                            lower_long(builder, lower_vtable_index(function)));
    return lower_invoke_pointer(builder, target, lower_function_type(builder->unit, function), arguments);
}

static Function *named_callee(const Expr *call)
{
    if (call->function)
        return call->function;
    bool is_named = call->right->kind == EXPR_ADDRESS && call->right->left->kind == EXPR_FUNCTION;
    return is_named ? call->right->left->function : NULL;
}

IrExpr *lower_call(Builder *builder, Expr *expr, IrExpr *object)
{
    Function *function = named_callee(expr);
    const Type *pointer = function ? NULL : expr->right->type, *type = function ? function->type : pointer->target;
    if (!type || type->kind != TYPE_FUNCTION)
        lower_abandon(builder->unit);
    bool has_self = expr->kind == EXPR_CALL && expr->left &&
                    (function ? function->role != FUNCTION_PLAIN : pointer->kind == TYPE_MEMBER_POINTER);
    if (expr->kind == EXPR_CALL && expr->left && !has_self)
        lower_discard(builder, expr->left);

    Operands operands = {0};
    if (pointer)
        add_operand(builder, &operands, expr->right, OPERAND_VALUE);
    if (has_self)
        add_operand(builder, &operands, expr->left, OPERAND_ADDRESS);
    add_arguments(builder, &operands, type, expr->arguments, false);
    evaluate(builder, operands, ordered_operands(builder, expr, operands.count));

    IrExprList arguments = {0};
    if (object)
        vector_push(builder->arena, &arguments, lower_address(builder, lower_copy(builder, object)));
    int self = arguments.count;
    append_values(builder, &arguments, operands, pointer ? 1 : 0);
    if (function && expr->is_virtual && function->vtable_slot >= 0)
        return call_virtually(builder, function, arguments, self);
    if (function)
        return lower_invoke(builder, lower_callee(builder, function), arguments);
    IrExpr *target = operands.items[0].value;
    if (has_self)
        target = lower_select_method(builder, target, &arguments.items[self]);
    return lower_invoke_pointer(builder, target, lower_signature(builder->unit, type, has_self ? pointer->owner : NULL),
                                arguments);
}

IrExpr *lower_call_with(Builder *builder, Function *function, IrExpr *first, ExprList others)
{
    Type type = *function->type;
    type.parameters.items++;
    type.parameters.count--;
    Operands operands = {0};
    add_arguments(builder, &operands, &type, others, false);
    int mark = lower_mark(builder);
    evaluate(builder, operands, operands.count);
    IrExprList arguments = LOWER_LIST(builder, lower_preserve(builder, mark, first));
    append_values(builder, &arguments, operands, 0);
    return lower_invoke(builder, lower_callee(builder, function), arguments);
}

/* Launches */

enum { CONFIGURATION_VALUES = 4, CONFIGURATION_SHAPES = 2 };

static void append_configuration(Builder *builder, IrExprList *arguments, const Operand *values)
{
    IrModule *module = builder->module;
    for (int shape = 0; shape < CONFIGURATION_SHAPES; shape++)
        for (int axis = 0; axis < 3; axis++)
            vector_push(builder->arena, arguments, ir_member(module, lower_copy(builder, values[shape].value), axis));
    vector_push(builder->arena, arguments, ir_convert(module, ir_type(module, IR_U64), values[2].value));
    vector_push(builder->arena, arguments, ir_convert(module, lower_void_pointer(builder->unit), values[3].value));
}

/* By way of a device variable, since those are the same in every build of the launching kernel. */
static IrExpr *descriptor_of(Builder *builder, IrFunction *kernel)
{
    Unit *unit = builder->unit;
    IrVariable *holder = ir_global_create(builder->module, kernel->name, lower_unique_symbol(unit, "simt_child"),
                                          lower_void_pointer(unit), IR_DEVICE);
    vector_push(builder->arena, &holder->relocations, (IrRelocation){.function = kernel});
    return ir_variable(builder->module, holder);
}

/* In device code a launch is a call of a built-in, which takes the addresses of the kernel's arguments. */
static void launch_child(Builder *builder, const IrStmt *launch)
{
    IrModule *module = builder->module;
    IrType *pointer = lower_void_pointer(builder->unit);
    IrExpr *kernel = launch->function ? descriptor_of(builder, launch->function) : launch->value;
    IrExprList arguments = LOWER_LIST(builder, ir_convert(module, pointer, kernel));
    for (int i = 0; i < launch->arguments.count; i++) {
        IrExpr *value = launch->arguments.items[i];
        if (i >= IR_LAUNCH_ARGUMENTS)
            value = ir_convert(module, pointer, lower_address(builder, lower_save(builder, value)));
        vector_push(builder->arena, &arguments, value);
    }
    lower_invoke_builtin(builder, IR_BUILTIN_LAUNCH_CHILD, ir_type(module, IR_VOID), arguments);
}

void lower_launch(Builder *builder, Expr *expr)
{
    Unit *unit = builder->unit;
    Function *function = named_callee(expr);
    const Type *type = function ? function->type : expr->right->type->target;
    Operands operands = {0};
    for (int i = 0; i < CONFIGURATION_VALUES; i++)
        add_operand(builder, &operands, expr->configuration[i], OPERAND_VALUE);
    if (!function)
        add_operand(builder, &operands, expr->right, OPERAND_VALUE);
    int first = operands.count;
    add_arguments(builder, &operands, type, expr->arguments, true);
    evaluate(builder, operands, first);

    IrStmt *launch = lower_statement_of(builder, IR_LAUNCH);
    IrType *signature = lower_kernel_signature(unit, type);
    if (function) {
        launch->function = lower_routine(unit, function, builder->side, lower_use(builder))->ir;
        signature = launch->function->type;
    } else {
        launch->value = ir_convert(builder->module, ir_type_pointer(builder->module, signature),
                                   operands.items[CONFIGURATION_VALUES].value);
    }
    append_configuration(builder, &launch->arguments, operands.items);
    append_values(builder, &launch->arguments, operands, first);
    coerce_arguments(builder, signature, launch->arguments, IR_LAUNCH_ARGUMENTS);
    if (builder->side == SIDE_DEVICE)
        launch_child(builder, launch);
    else
        lower_append(builder, launch);
}

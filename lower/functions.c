/* Functions: their symbols, linkage and parameters. A body is lowered once for each side that needs it. */
#include <string.h>

#include "ir/builtin.h"
#include "ir/walk.h"
#include "lower/builder.h"

/* Of template instances that each need the next; g++ has the same limit. */
enum { INSTANCE_DEPTH_LIMIT = 900 };

static Class *class_of(const Function *function)
{
    return function->role == FUNCTION_PLAIN ? NULL : (Class *)function->entity.parent;
}

IrType *lower_function_type(Unit *unit, const Function *function)
{
    if (lower_is_kernel(function))
        return lower_kernel_signature(unit, function->type);
    return lower_signature(unit, function->type, class_of(function) ? class_of(function)->type : NULL);
}

bool lower_is_main(const Function *function)
{
    const Entity *entity = &function->entity;
    return entity->name && entity->parent && !entity->parent->parent && strcmp(entity->name->text, "main") == 0;
}

/* Declarations with one symbol share their function, though they may differ in the types that they point to. */
static IrFunction *function_named(Unit *unit, const char *name, const char *symbol, IrType *type, IrSide side)
{
    const Name *key = name_of(unit->compilation, symbol);
    IrFunction *function = map_get(&unit->function_symbols, key);
    if (!function) {
        function = ir_function_create(unit->module, name, key->text, type, side);
        function->linkage = IR_LINK_IMPORTED;
        map_put(unit->arena, &unit->function_symbols, key, function);
    }
    return function;
}

IrFunction *lower_library_function(Unit *unit, const char *symbol, IrType *type)
{
    return function_named(unit, symbol, symbol, type, IR_SIDE_HOST);
}

/* Routines */

static int integer_argument(const Attribute *attribute, int index)
{
    return attribute && index < attribute->arguments.count ? (int)attribute->arguments.items[index]->integer : 0;
}

static void apply_attributes(IrFunction *ir, const Function *function)
{
    const Attribute *bounds = lower_attribute(function->attributes, "launch_bounds");
    ir->max_threads = integer_argument(bounds, 0);
    ir->min_blocks = integer_argument(bounds, 1);
    ir->max_registers = integer_argument(lower_attribute(function->attributes, "maxnreg"), 0);
    ir->never_inline = lower_attribute(function->attributes, "noinline");
    ir->native = ir->side == IR_SIDE_DEVICE ? lower_attribute_text(function->attributes, "simt_native") : NULL;
    ir->is_bundled = function->entity.is_bundled;
}

static bool links(const Unit *unit, const Routine *routine)
{
    bool is_device_function = routine->side == SIDE_DEVICE && !lower_is_kernel(routine->function);
    return !unit->options.is_whole_program && (!is_device_function || unit->options.is_relocatable);
}

static IrLinkage linkage_of_definition(const Unit *unit, const Routine *routine, Symbol symbol)
{
    const Function *function = routine->function;
    if (lower_is_main(function))
        return IR_LINK_EXPORTED;
    if (!links(unit, routine) || symbol.is_private || function->entity.is_bundled)
        return IR_LINK_INTERNAL;
    bool is_merged = function->is_inline || (function->entity.origin && lower_is_kernel(function));
    return is_merged ? IR_LINK_MERGED : IR_LINK_EXPORTED;
}

static void import(Unit *unit, const Routine *routine, Symbol symbol)
{
    const Function *function = routine->function;
    bool is_c = function->is_extern_c || function->assembler_name;
    if (!routine->ir->location)
        routine->ir->location = lower_users_use(unit, routine->first_use).location;
    routine->ir->is_optional = routine->side == SIDE_HOST && lower_attribute(function->attributes, "weak");
    if (!symbol.is_private && (links(unit, routine) || routine->ir->is_optional ||
                               (routine->side == SIDE_HOST && (is_c || function->entity.is_bundled))))
        return;
    bool needs_flag = routine->side == SIDE_DEVICE && !unit->options.is_whole_program && !symbol.is_private;
    if (!lower_attribute(function->attributes, "simt_unsupported"))
        lower_error(unit, routine->first_use, "'%s' is used but never defined%s", routine->name,
                    needs_flag ? "; device code links across files only with -dc or -rdc=true" : "");
}

static bool has_definition(Unit *unit, const Routine *routine)
{
    if (routine->depth <= INSTANCE_DEPTH_LIMIT)
        return sema_define_function(lower_sema(unit, routine->side), routine->function, routine->first_use.location);
    lower_error(unit, routine->first_use, "template instantiation is nested more than %d deep", INSTANCE_DEPTH_LIMIT);
    diagnose_stop_at_limit(unit->compilation);
}

/* `pass` is the side whose pass declared the function; it differs only for a kernel that the device pass lacks. */
static void declare(Unit *unit, Routine *routine, Side pass)
{
    Function *function = routine->function;
    bool is_kernel = lower_is_kernel(function);
    bool is_defined = pass == routine->side && (routine->is_absent || has_definition(unit, routine));
    IrSide side = is_kernel ? IR_SIDE_KERNEL : routine->side == SIDE_DEVICE ? IR_SIDE_DEVICE : IR_SIDE_HOST;
    Symbol symbol = mangle_function(unit->manglers[pass], function, VARIANT_BASE);
    const char *text = is_kernel ? symbol.text : lower_sided_symbol(unit, symbol.text, routine->side);
    if (routine->is_absent || (is_defined && function->is_extern_c && function->entity.is_bundled))
        text = lower_unique_symbol(unit, arena_format(unit->arena, "simt_own_%s", text));
    routine->type = lower_function_type(unit, function);
    routine->ir = function_named(unit, routine->name, text, routine->type, side);
    if (!is_defined) {
        import(unit, routine, symbol);
    } else if (routine->ir->type != routine->type || routine->ir->linkage != IR_LINK_IMPORTED) {
        lower_error(unit, (Use){function->entity.location, NULL},
                    "'%s' conflicts with another function whose symbol is '%s'", routine->name, text);
    } else {
        routine->ir->linkage = routine->is_absent ? IR_LINK_INTERNAL : linkage_of_definition(unit, routine, symbol);
        routine->ir->location = function->entity.location;
        apply_attributes(routine->ir, function);
        vector_push(unit->arena, &unit->unlowered, routine);
    }
}

static Routine *create_routine(Unit *unit, Function *function, Side side, Use use)
{
    bool is_kernel = lower_is_kernel(function);
    bool is_instance = function->entity.origin || (function->entity.parent && function->entity.parent->origin);
    Routine *routine = ARENA_MAKE(unit->arena, Routine, .function = function, .side = side, .first_use = use,
                                  .name = sema_entity_name(lower_sema(unit, side), &function->entity),
                                  .depth = is_instance && use.routine ? use.routine->depth + 1 : 0);
    map_put(unit->arena, &unit->routines[side], function, routine);
    routine->is_absent =
        !is_kernel && unit->purpose != PURPOSE_EVALUATION && !lower_runs_on(unit, function, side, use.location);
    routine->builtin = routine->is_absent ? IR_BUILTIN_NONE : lower_builtin_of(unit, function, side, use.location);
    if (routine->builtin) {
        routine->type = lower_function_type(unit, function);
    } else if (unit->purpose == PURPOSE_EVALUATION || (is_kernel && unit->purpose == PURPOSE_DISCOVERY)) {
        routine->type = lower_function_type(unit, function);
        routine->ir = ir_function_create(unit->module, routine->name, NULL, routine->type, IR_SIDE_HOST);
        map_put(unit->arena, &unit->origins, routine->ir, routine);
        if (is_kernel)
            lower_note_device_entity(unit, &function->entity);
    } else {
        routine->side = is_kernel ? SIDE_DEVICE : side;
        declare(unit, routine, unit->options.host == unit->options.device ? routine->side : side);
    }
    return routine;
}

Routine *lower_routine(Unit *unit, Function *function, Side side, Use use)
{
    function = lower_for_side(function, side);
    Routine *routine = map_get(&unit->routines[side], function);
    if (routine)
        return routine;
    Function *twin = side == SIDE_HOST && lower_is_kernel(function) ? lower_join_kernel(unit, function, use) : NULL;
    if (!twin)
        return create_routine(unit, function, side, use);
    routine = lower_routine(unit, twin, SIDE_DEVICE, use);
    map_put(unit->arena, &unit->routines[side], function, routine);
    return routine;
}

/* Bodies */

static IrVariable *next_parameter(Builder *builder, const char *name)
{
    IrFunction *function = builder->function;
    if (function->parameters.count == function->type->parameters.count)
        lower_abandon(builder->unit);
    IrType *type = function->type->parameters.items[function->parameters.count];
    IrVariable *parameter = ir_parameter_create(builder->module, function, name, type);
    parameter->location = builder->location;
    return parameter;
}

static IrExpr *next_object(Builder *builder, const char *name)
{
    return ir_dereference(builder->module, ir_variable(builder->module, next_parameter(builder, name)));
}

static void bind_parameters(Builder *builder, const Function *function)
{
    if (lower_returns_in_place(function->type->target))
        builder->result = next_object(builder, "result");
    if (class_of(function))
        builder->self = next_object(builder, "self");
    vector_each (slot, function->parameters) {
        Variable *variable = *slot;
        Passing passing = lower_is_kernel(function) ? PASS_DIRECTLY : lower_passing(variable->type);
        if (passing == PASS_NOTHING) {
            lower_local(builder, variable);
            continue;
        }
        IrExpr *place = lower_bind(builder, variable, next_parameter(builder, NULL));
        if (passing == PASS_BY_POINTER)
            map_put(builder->arena, &builder->places, variable, ir_dereference(builder->module, place));
    }
}

/* The base and the members die however a destructor's body ends. */
static void begin_destructor(Builder *builder, Class *record)
{
    if (record->vtable.count)
        lower_set_vtable(builder, lower_copy(builder, builder->self), record);
    if (record->base && lower_needs_destruction(record->base->type))
        lower_push_cleanup(builder, record->base->type,
                           lower_base(builder, lower_copy(builder, builder->self), record).ir);
    vector_each (field, record->fields)
        if (!record->is_union && (*field)->entity.name && lower_needs_destruction((*field)->type))
            lower_push_cleanup(builder, (*field)->type,
                               lower_field(builder, lower_copy(builder, builder->self), *field).ir);
}

/* Gives `main` its status, and any other function that forgets its result the same one in every back end. */
static void return_zero(Builder *builder)
{
    IrType *type = builder->function->type->target;
    if (type->kind == IR_VOID || !ir_falls_through(*builder->block) || builder->unit->purpose == PURPOSE_EVALUATION)
        return;
    IrExpr *value = ir_is_scalar(type) ? ir_zero(builder->module, type) : lower_temporary(builder, type);
    if (!ir_is_scalar(type))
        lower_emit(builder, IR_ZERO)->place = lower_copy(builder, value);
    lower_emit(builder, IR_RETURN)->value = value;
}

static void define_body(void *context)
{
    Builder *builder = context;
    Function *function = builder->routine->function;
    bind_parameters(builder, function);
    builder->named_result = builder->result ? lower_find_named_result(function->body) : NULL;
    if (function->role == FUNCTION_DESTRUCTOR)
        begin_destructor(builder, class_of(function));
    lower_body(builder, function->body);
    return_zero(builder);
}

/* Functions of the compiler's own making */

Builder lower_synthesise(Unit *unit, const char *name, const char *symbol, IrType *type, Side side, Location location)
{
    IrFunction *function = ir_function_create(unit->module, name, lower_unique_symbol(unit, symbol), type,
                                              side == SIDE_DEVICE ? IR_SIDE_DEVICE : IR_SIDE_HOST);
    function->location = location;
    Builder builder = lower_builder(unit, function, side, location);
    while (function->parameters.count < type->parameters.count)
        next_parameter(&builder, "argument");
    return builder;
}

static IrExprList own_parameters(Builder *builder)
{
    IrExprList arguments = {0};
    vector_each (parameter, builder->function->parameters)
        vector_push(builder->arena, &arguments, ir_variable(builder->module, *parameter));
    return arguments;
}

static Builder forward_to(Unit *unit, const Routine *routine, const char *symbol)
{
    Builder builder =
        lower_synthesise(unit, routine->name, symbol, routine->type, routine->side, routine->function->entity.location);
    IrExpr *result = lower_invoke(&builder, routine, own_parameters(&builder));
    if (result)
        lower_emit(&builder, IR_RETURN)->value = result;
    return builder;
}

IrFunction *lower_addressable(Unit *unit, Routine *routine)
{
    if (routine->ir) {
        routine->ir->is_address_taken = true;
        return routine->ir;
    }
    if (routine->type->is_variadic)
        lower_error(unit, routine->first_use, "device code cannot take the address of '%s'", routine->name);
    const char *symbol = arena_format(unit->arena, "simt_own_%s", routine->function->entity.name->text);
    routine->ir = forward_to(unit, routine, symbol).function;
    routine->ir->is_bundled = routine->is_lowered = true;
    map_put(unit->arena, &unit->origins, routine->ir, routine);
    return routine->ir;
}

IrFunction *lower_pure_virtual(Unit *unit, const Function *function, Side side)
{
    Builder builder =
        lower_synthesise(unit, sema_entity_name(lower_sema(unit, side), &function->entity), "simt_pure_virtual",
                         lower_function_type(unit, function), side, function->entity.location);
    lower_fail(&builder, "a pure virtual function is never called");
    return_zero(&builder);
    return builder.function;
}

IrFunction *lower_deleting_destructor(Unit *unit, const Routine *destructor)
{
    Side side = destructor->side;
    Class *record = class_of(destructor->function);
    Symbol symbol = mangle_function(unit->manglers[side], destructor->function, VARIANT_DELETING);
    Builder builder = forward_to(unit, destructor, lower_sided_symbol(unit, symbol.text, side));
    Function *deallocator = sema_deallocator(lower_sema(unit, side), record);
    if (deallocator)
        lower_free(&builder, lower_routine(unit, deallocator, side, destructor->first_use),
                   own_parameters(&builder).items[0], record->type);
    bool is_shared = side == SIDE_HOST && destructor->ir->linkage != IR_LINK_INTERNAL;
    builder.function->linkage = is_shared ? IR_LINK_MERGED : IR_LINK_INTERNAL;
    return builder.function;
}

/* What g++ expects of the unit that defines a member function. */
static void export_companions(Unit *unit, const Routine *routine)
{
    const Function *function = routine->function;
    if (function->role == FUNCTION_CONSTRUCTOR || function->role == FUNCTION_DESTRUCTOR) {
        Symbol symbol = mangle_function(unit->manglers[SIDE_HOST], function, VARIANT_COMPLETE);
        forward_to(unit, routine, symbol.text).function->linkage = routine->ir->linkage;
    }
    if (function->vtable_slot >= 0)
        lower_vtable(unit, class_of(function), SIDE_HOST, routine->first_use);
}

static void define_absent(Builder *builder)
{
    while (builder->function->parameters.count < builder->function->type->parameters.count)
        next_parameter(builder, "argument");
    lower_fail(builder, builder->side == SIDE_HOST ? "a __device__ function is never called on the host"
                                                   : "a __host__ function is never called on the device");
    return_zero(builder);
}

bool lower_define(Unit *unit, Routine *routine)
{
    Function *function = routine->function;
    IrFunction *ir = routine->ir;
    Builder builder = lower_builder(unit, ir, routine->side, function->entity.location);
    builder.routine = routine;
    if (routine->is_absent) {
        define_absent(&builder);
        return true;
    }
    ir->parameters = ir->locals = (IrVariableList){0};
    ir->body = (IrBlock){0};
    routine->is_lowered = function->body && lower_attempt(unit, define_body, &builder);
    if (routine->is_lowered && routine->side == SIDE_HOST && ir->linkage != IR_LINK_INTERNAL && !function->is_inline)
        export_companions(unit, routine);
    return routine->is_lowered;
}

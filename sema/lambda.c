/* Lambdas ([expr.prim.lambda]). A closure gains its fields while the body is parsed. A generic lambda's body is parsed
 * only later, for each instance, so it captures whatever its tokens name. */
#include "sema/analysis.h"

typedef struct {
    Variable *variable; /* NULL for `this` */
    Field *field;
    Expr *initialiser;
} Capture;

struct Lambda {
    Class *closure;
    Context outer;
    Scope *scope; /* of its init-captures */
    VECTOR(Capture) captures;
    bool has_default, by_reference;
    Function *call; /* NULL if it is generic */
};

Lambda *lambda_begin(Sema *sema, int position)
{
    Scope *scope = scope_create(sema, SCOPE_PARAMETERS, sema->context.scope, NULL);
    Class *closure = class_create(sema, NULL, scope, TOKEN_STRUCT, sema_location(sema, position));
    closure->is_closure = true;
    return closure->state->lambda =
               ARENA_MAKE(sema->arena, Lambda, .closure = closure, .outer = sema->context, .scope = scope);
}

static Field *add_capture(Sema *sema, Lambda *lambda, Variable *variable, Type *type, Expr *initialiser)
{
    const Name *name = variable ? variable->entity.name : name_of(sema->compilation, "this");
    Field *field = class_add_field(sema, lambda->closure, name ? name : name_of(sema->compilation, "captured"), type,
                                   initialiser->location);
    vector_push(sema->arena, &lambda->captures, (Capture){variable, field, initialiser});
    return field;
}

static Field *find_capture(const Lambda *lambda, const Variable *variable)
{
    vector_each (capture, lambda->captures)
        if (capture->variable == variable)
            return capture->field;
    return NULL;
}

/* The value comes from the function around the lambda, which may have to capture it in turn. */
static Field *capture(Sema *sema, Lambda *lambda, Variable *variable, bool by_reference, Location location)
{
    Context inner = sema->context;
    sema->context = lambda->outer;
    sema->context.failures = inner.failures;
    Expr *source = variable ? lambda_local(sema, variable, location) : member_this(sema, location);
    Type *type = variable ? type_referred(variable->type) : source->type;
    if (!variable && !by_reference) {
        source = expr_dereference(sema, source);
        type = source->type->unqualified;
    }
    if (variable && by_reference && source->category == VALUE_LVALUE)
        type = type_reference(sema, source->type, TYPE_REFERENCE);
    else if (type->kind == TYPE_FUNCTION)
        type = type_reference(sema, type, TYPE_REFERENCE);
    else
        source = initialise_memberwise(sema, type, source);
    sema->context = inner;
    return add_capture(sema, lambda, variable, expr_is_unknown(source) ? source->type : type, source);
}

static void capture_initialised(Sema *sema, Lambda *lambda, bool by_reference, int position,
                                const Initialiser *initialiser)
{
    Type *type = type_basic(sema, TYPE_AUTO);
    type = guide_declared_type(sema, by_reference ? type_reference(sema, type, TYPE_REFERENCE) : type, initialiser);
    Variable *variable = variable_create(sema, sema->tokens[position].spelling, type, sema_location(sema, position));
    add_capture(sema, lambda, variable, type, initialise(sema, type, initialiser));
    scope_add(sema, lambda->scope, SYMBOL_VARIABLE, NULL, position)->variable = variable;
}

/* Returns whether the symbol is a local, or a pack of them. */
static bool capture_symbol(Sema *sema, Lambda *lambda, const Symbol *symbol, bool by_reference, Location location)
{
    if (symbol->kind == SYMBOL_PACK) {
        vector_each (element, symbol->pack->elements)
            capture_symbol(sema, lambda, *element, by_reference, location);
        return true;
    }
    if (symbol->kind != SYMBOL_VARIABLE || symbol->variable->storage == STORAGE_STATIC)
        return false;
    if (!find_capture(lambda, symbol->variable))
        capture(sema, lambda, symbol->variable, by_reference, location);
    return true;
}

void lambda_capture(Sema *sema, Lambda *lambda, bool by_reference, int position, const Initialiser *initialiser)
{
    if (position < 0) {
        lambda->has_default = true;
        lambda->by_reference = by_reference;
        return;
    }
    const Token *token = &sema->tokens[position];
    if (initialiser) {
        capture_initialised(sema, lambda, by_reference, position, initialiser);
    } else if (token->kind == TOKEN_THIS) {
        capture(sema, lambda, NULL, by_reference, token->location);
    } else {
        SymbolList found = lookup_unqualified(sema, token->spelling, position, WANT_ANYTHING);
        if (!found.count)
            report_undeclared(sema, &(Id){.name = token->spelling, .location = token->location}, "");
        else if (!capture_symbol(sema, lambda, found.items[0], by_reference, token->location) &&
                 found.items[0]->kind != SYMBOL_VARIABLE)
            report_error(sema, token->location, "only a local variable can be captured, and '%s' is not one",
                         token->spelling->text);
    }
}

static Expr *own_field(Sema *sema, Field *field, Location location)
{
    const Function *function = sema->context.body->function;
    Type *closure = type_qualified(sema, function_class(function)->type, function->type->this_qualifiers);
    Expr *self = expr_create(sema, EXPR_THIS, type_pointer(sema, closure), VALUE_PRVALUE, location);
    return member_field(sema, expr_dereference(sema, self), field, location);
}

static Expr *captured(Sema *sema, Variable *variable, Location location)
{
    Lambda *lambda = sema->context.body->lambda;
    Field *field = lambda ? find_capture(lambda, variable) : NULL;
    if (!field && lambda && lambda->has_default && !lambda->closure->is_complete)
        field = capture(sema, lambda, variable, lambda->by_reference || !variable, location);
    if (field)
        return own_field(sema, field, location);

    const char *name = !variable ? "this" : variable->entity.name ? variable->entity.name->text : "a local";
    return report_expr(sema, location, lambda ? "'%s' is not captured" : "'%s' belongs to the function around this one",
                       name);
}

Expr *lambda_local(Sema *sema, Variable *variable, Location location)
{
    const Body *body = sema->context.body;
    if (variable->storage == STORAGE_STATIC || !body || variable->entity.parent == &body->function->entity ||
        sema->context.unevaluated || variable->type->is_dependent)
        return expr_variable(sema, variable, location);
    /* These two need no capture, so they stay usable in constant expressions. */
    const Class *record = variable->type->record;
    if (constant_of_outer_local(sema, variable) || variable->is_constexpr)
        return expr_variable(sema, variable, location);
    if (record && record->is_empty && record->is_trivially_copyable && body->lambda &&
        !find_capture(body->lambda, variable)) {
        Expr *twin = expr_materialised(sema, expr_create(sema, EXPR_ZERO, record->type, VALUE_PRVALUE, location));
        unsigned qualifiers = body->lambda->by_reference ? 0 : body->function->type->this_qualifiers;
        return expr_reinterpret(sema, twin, type_qualified(sema, variable->type, qualifiers), VALUE_LVALUE);
    }
    return captured(sema, variable, location);
}

Expr *lambda_this(Sema *sema, Location location)
{
    Expr *field = captured(sema, NULL, location);
    return field->type->record ? expr_address(sema, field) : expr_value(sema, field);
}

void lambda_enter_body(Sema *sema, Lambda *lambda)
{
    sema->context.body->lambda = lambda;
    sema->context.this_type = lambda->outer.this_type;
    sema->context.expansion = lambda->outer.expansion;
    if (lambda->call)
        sema->context.mentions = lambda->outer.mentions;
}

const Name *lambda_parameter_name(Sema *sema, int position)
{
    return name_of(sema->compilation, arena_format(sema->arena, "auto:%d", position));
}

void lambda_declare(Sema *sema, Derivation *parameters, Marks marks, Range body)
{
    Prototype *prototype = parameters->prototype;
    prototype->this_qualifiers = prototype->is_mutable ? 0 : QUALIFIER_CONST;
    Specifiers *specifiers = specifiers_name(specifiers_create(sema, body.begin), type_basic(sema, TYPE_AUTO));
    specifiers->flags = SPECIFIER_CONSTEXPR;
    Class *closure = scope_class(scope_declaring(sema->context.scope));
    Id *id = ARENA_MAKE(sema->arena, Id, .name = id_operator_name(sema, "()"), .position = body.begin,
                        .location = closure->entity.location);
    Declared *declared =
        declare(sema, specifiers, declarator_derive(sema, declarator_create(sema, id), parameters), marks);
    if (sema->context.head) {
        function_set_body(sema, declared, body);
        return;
    }
    closure->state->lambda->call = declared->function;
    declared->function->state->body = body;
    declared->function->state->definition = prototype;
}

static int parameter_list(const Sema *sema, Range rest)
{
    int position = rest.begin;
    while (sema->tokens[position].kind != TOKEN_LEFT_BRACE && position < rest.end) {
        TokenKind before = sema->tokens[position - 1].kind;
        if (sema->tokens[position].kind == TOKEN_LEFT_PAREN && before != TOKEN_ATTRIBUTE)
            return position;
        position = sema->tokens[position].partner + 1;
    }
    return -1;
}

/* Each `auto` among the parameters is a template parameter. */
static void invent_template(Sema *sema, int open, Range rest)
{
    int close = sema->tokens[open].partner;
    for (int i = open + 1; i < close; i = sema->tokens[i].partner + 1) {
        if (sema->tokens[i].kind != TOKEN_AUTO)
            continue;
        if (!sema->context.head)
            template_begin_head(sema)->form->range = rest;
        int end = i;
        while (end < close && sema->tokens[end].kind != TOKEN_COMMA && sema->tokens[end].kind != TOKEN_ELLIPSIS)
            end++;
        template_add_parameter(sema, ARGUMENT_TYPE, lambda_parameter_name(sema, i), i,
                               sema->tokens[end].kind == TOKEN_ELLIPSIS);
    }
}

static bool names_parameter(const Sema *sema, int open, const Name *name)
{
    for (int i = open + 1; i < sema->tokens[open].partner; i = sema->tokens[i].partner + 1)
        if (sema->tokens[i].spelling == name)
            return true;
    return false;
}

static bool needs_this(SymbolList found)
{
    vector_each (symbol, found)
        if ((*symbol)->kind == SYMBOL_FIELD ||
            (symbol_is_function(*symbol) && symbol_function(*symbol)->role == FUNCTION_METHOD))
            return true;
    return false;
}

static void capture_what_is_named(Sema *sema, Lambda *lambda, int open, int end)
{
    for (int i = sema->tokens[open].partner; i < end; i++) {
        const Token *token = &sema->tokens[i];
        bool is_name = token->kind == TOKEN_IDENTIFIER && token[-1].kind != TOKEN_DOT &&
                       token[-1].kind != TOKEN_ARROW && token[-1].kind != TOKEN_SCOPE;
        SymbolList found = is_name && !names_parameter(sema, open, token->spelling)
                               ? lookup_unqualified(sema, token->spelling, i, WANT_ANYTHING)
                               : (SymbolList){0};
        const Symbol *symbol = found.count ? found.items[0] : NULL;
        /* The name may well be that of something else inside the body, so a failure only drops the capture. */
        int failures = 0, count = lambda->captures.count, *outer = context_mute(sema, &failures);
        if ((token->kind == TOKEN_THIS || needs_this(found)) && !find_capture(lambda, NULL))
            capture(sema, lambda, NULL, true, token->location);
        else if (symbol && (symbol->kind != SYMBOL_VARIABLE ||
                            !(symbol->variable->type->is_dependent || constant_of_outer_local(sema, symbol->variable))))
            capture_symbol(sema, lambda, symbol, lambda->by_reference, token->location);
        context_unmute(sema, outer);
        if (failures)
            lambda->captures.count = lambda->closure->fields.count = count;
    }
}

static Expr *closure_object(Sema *sema, const Lambda *lambda, Location location)
{
    Expr *object = expr_create(sema, EXPR_AGGREGATE, lambda->closure->type, VALUE_PRVALUE, location);
    vector_each (capture, lambda->captures)
        vector_push(sema->arena, &object->arguments, capture->initialiser);
    return exprs_are_unknown(object->arguments) ? expr_unknown(sema, location) : object;
}

static void synthesise_invoker(Sema *sema, Function *function)
{
    const Lambda *lambda = function_class(function)->state->lambda;
    Location location = function->entity.location;
    statement_return(sema,
                     call_expr(sema, closure_object(sema, lambda, location),
                               function_forwarded_parameters(sema, function), location),
                     location);
}

static Function *add_synthesised(Sema *sema, Class *closure, const char *name, Type *type, FunctionRole role,
                                 void (*synthesise)(Sema *, Function *))
{
    Function *function = function_create(sema, name_of(sema->compilation, name), closure->state->scope, type, role,
                                         closure->entity.location);
    function->is_inline = function->is_constexpr = function->runs_anywhere = true;
    function->state->synthesise = synthesise;
    return function;
}

static void synthesise_conversion(Sema *sema, Function *function)
{
    Location location = function->entity.location;
    Function *invoker = add_synthesised(sema, function_class(function), "invoke", function->type->target->target,
                                        FUNCTION_PLAIN, synthesise_invoker);
    statement_return(sema, expr_function(sema, invoker, location), location);
}

static void add_pointer_conversion(Sema *sema, const Lambda *lambda, const Type *signature)
{
    Type *pointer = type_pointer(sema, type_function(sema, signature->target, signature->parameters));
    Type *type =
        type_intern(sema, (Type){.kind = TYPE_FUNCTION, .target = pointer, .this_qualifiers = QUALIFIER_CONST});
    Function *conversion =
        add_synthesised(sema, lambda->closure, "operator pointer", type, FUNCTION_METHOD, synthesise_conversion);
    conversion->is_conversion = true;
    scope_add(sema, lambda->closure->state->scope, SYMBOL_FUNCTION, sema->conversion_key, 0)->function = conversion;
}

void lambda_offer_conversion(Sema *sema, const Class *closure, const Type *pointer)
{
    const Lambda *lambda = closure->state->lambda;
    if (lambda->call || lambda->has_default || lambda->captures.count || pointer->kind != TYPE_POINTER ||
        pointer->target->kind != TYPE_FUNCTION)
        return;
    for (const Symbol *known = map_get(&closure->state->scope->symbols, sema->conversion_key); known;
         known = known->older)
        if (known->function->type->target == pointer)
            return;
    Type method = *pointer->target;
    Id id = {.location = closure->entity.location,
             .found =
                 lookup_in(sema, closure->state->scope, id_operator_name(sema, "()"), POSITION_LAST, WANT_ANYTHING)};
    for (method.this_qualifiers = 0; method.this_qualifiers <= QUALIFIER_CONST; method.this_qualifiers++)
        if (overload_by_type(sema, &id, type_intern(sema, method)))
            add_pointer_conversion(sema, lambda, &method);
}

/* It would reach into the host's stack. */
static void check_device_captures(Sema *sema, const Lambda *lambda)
{
    const Body *around = lambda->outer.body;
    if (!lambda->call || !(lambda->call->spaces & SPACE_DEVICE) || !around || around->function->runs_anywhere ||
        (around->function->spaces & (SPACE_DEVICE | SPACE_GLOBAL)))
        return;
    vector_each (capture, lambda->captures)
        if (capture->field->type->kind == TYPE_REFERENCE && capture->field->type->target->kind != TYPE_FUNCTION)
            report_error(sema, capture->field->entity.location,
                         "a __device__ lambda in host code cannot capture '%s' by reference",
                         capture->field->entity.name->text);
}

Expr *lambda_finish(Sema *sema, Lambda *lambda, Range rest)
{
    Class *closure = lambda->closure;
    Context saved = sema->context;
    int open = parameter_list(sema, rest);
    sema->context.scope = closure->state->scope;
    sema->context.head = NULL;
    closure->state->is_open = true;
    if (open >= 0)
        invent_template(sema, open, rest);
    bool is_generic = sema->context.head;
    bool has_failed = sema_parse(sema, GOAL_LAMBDA, rest).failed;
    sema->context = saved;
    if (is_generic && lambda->has_default)
        capture_what_is_named(sema, lambda, open, rest.end);
    if (lambda->call)
        body_define(sema, lambda->call, closure->entity.location);
    if (lambda->call && !lambda->has_default && !lambda->captures.count)
        add_pointer_conversion(sema, lambda, lambda->call->type);
    check_device_captures(sema, lambda);
    class_finish(sema, closure);
    return has_failed ? expr_unknown(sema, closure->entity.location)
                      : closure_object(sema, lambda, closure->entity.location);
}

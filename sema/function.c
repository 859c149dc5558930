/* Declarations of functions: overloads, redeclarations, friends, and when a body gets parsed. */
#include "sema/analysis.h"
#include "support/inclusion.h"

Class *function_class(const Function *function)
{
    return scope_class(function->state->home);
}

Function *function_create(Sema *sema, const Name *name, Scope *home, Type *type, FunctionRole role, Location location)
{
    const Class *record = scope_class(home);
    return ARENA_MAKE(sema->arena, Function, .entity = entity_make(sema, ENTITY_FUNCTION, name, home, location),
                      .type = type, .role = role, .vtable_slot = -1, .is_internal = home->is_internal,
                      .is_inline = record && record->state->is_templated,
                      .state = ARENA_MAKE(sema->arena, struct FunctionState, .home = home));
}

static bool is_allocation_function(Sema *sema, const Name *name)
{
    static const char *const SYMBOLS[] = {"new", "new[]", "delete", "delete[]"};
    for (int i = 0; name->text[0] == 'o' && i < ARRAY_COUNT(SYMBOLS); i++)
        if (name == id_operator_name(sema, SYMBOLS[i]))
            return true;
    return false;
}

static FunctionRole role_of(Sema *sema, const Declared *declared, const Scope *home)
{
    const Id *id = declared->declarator->id;
    if (!scope_class(home) || (declared->specifiers->flags & SPECIFIER_STATIC) ||
        is_allocation_function(sema, id->name))
        return FUNCTION_PLAIN;
    return id->kind == ID_CONSTRUCTOR  ? FUNCTION_CONSTRUCTOR
           : id->kind == ID_DESTRUCTOR ? FUNCTION_DESTRUCTOR
                                       : FUNCTION_METHOD;
}

Function *function_of_declared(Sema *sema, const Declared *declared, Scope *home)
{
    unsigned flags = declared->specifiers->flags;
    Function *function =
        function_create(sema, declared->name, home, declared->type, role_of(sema, declared, home), declared->location);
    function->spaces = marks_spaces(declared->marks) & (SPACE_HOST | SPACE_DEVICE | SPACE_GLOBAL);
    function->is_conversion = declared->declarator->id->kind == ID_CONVERSION;
    function->is_constexpr = function->runs_anywhere = flags & SPECIFIER_CONSTEXPR;
    function->is_inline |= function->is_constexpr || (flags & SPECIFIER_INLINE);
    function->is_internal |= !scope_class(home) && (flags & SPECIFIER_STATIC);
    function->is_extern_c = declared_is_extern_c(sema, declared);
    function->state->is_explicit = flags & SPECIFIER_EXPLICIT;
    function->state->is_virtual = flags & SPECIFIER_VIRTUAL;
    function->state->prototype = declarator_prototype(declared->declarator);
    const Mark *no_throw = marks_find(declared->marks, "noexcept");
    if (no_throw && function->state->prototype)
        function->state->no_throw =
            ARENA_MAKE(sema->arena, Deferred, .range = no_throw->arguments, .scope = function->state->prototype->scope);
    function->state->must_override = marks_find(declared->marks, "override");
    function->state->is_final = marks_find(declared->marks, "final");
    if (!context_in_pattern(sema)) {
        function->assembler_name = marks_assembler_name(sema, declared->marks);
        marks_add_attributes(sema, declared->marks, &function->attributes);
    }
    signature_check(sema, declared, function);
    return function;
}

const Name *function_key_of_id(const Sema *sema, const Id *id)
{
    return id->kind == ID_CONSTRUCTOR  ? sema->constructor_key
           : id->kind == ID_DESTRUCTOR ? sema->destructor_key
           : id->kind == ID_CONVERSION ? sema->conversion_key
                                       : id->name;
}

const Name *function_key(const Sema *sema, const Function *function)
{
    if (function->role == FUNCTION_CONSTRUCTOR)
        return sema->constructor_key;
    if (function->role == FUNCTION_DESTRUCTOR)
        return sema->destructor_key;
    return function->is_conversion ? sema->conversion_key : function->entity.name;
}

bool function_same_parameters(const Type *left, const Type *right)
{
    if (left->parameters.count != right->parameters.count || left->is_variadic != right->is_variadic ||
        left->this_qualifiers != right->this_qualifiers || left->ref_qualifier != right->ref_qualifier)
        return false;
    for (int i = 0; i < left->parameters.count; i++)
        if (left->parameters.items[i] != right->parameters.items[i])
            return false;
    return true;
}

void function_merge(Sema *sema, Function *function, const Function *again)
{
    function->spaces |= again->spaces;
    function->is_inline |= again->is_inline && !function->state->is_exported && !function->state->is_specialised;
    function->is_constexpr |= again->is_constexpr;
    function->runs_anywhere |= again->runs_anywhere;
    function->assembler_name = again->assembler_name ? again->assembler_name : function->assembler_name;
    vector_each (attribute, again->attributes)
        vector_push(sema->arena, &function->attributes, *attribute);
    Prototype *first = function->state->prototype, *later = again->state->prototype;
    for (int i = 0; first && later && i < first->parameters.count && i < later->parameters.count; i++)
        if (!first->parameters.items[i].fallback)
            first->parameters.items[i].fallback = later->parameters.items[i].fallback;
}

static Symbol *find_earlier(Sema *sema, Scope *home, const Function *function, int position)
{
    for (Symbol *symbol = scope_own(sema, home, function_key(sema, function), position); symbol;
         symbol = symbol->older) {
        const Function *other = symbol->kind == SYMBOL_FUNCTION ? symbol->function : NULL;
        if (other && other->state->home == home && function_same_parameters(other->type, function->type) &&
            (!function->is_conversion || other->type == function->type))
            return symbol;
    }
    vector_each (used, home->used) {
        Symbol *found =
            (*used)->is_inline && !(*used)->is_internal ? find_earlier(sema, *used, function, position) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

static void redeclare(Sema *sema, Function *earlier, const Function *again)
{
    const Type *result = again->type->target;
    if (earlier->type->target != result && !result->is_dependent && !earlier->type->target->is_dependent) {
        report_error(sema, again->entity.location, "'%s' was declared to return '%s' before",
                     sema_signature(sema, again), sema_type_name(sema, earlier->type->target));
        report_note(sema, earlier->entity.location, "the earlier declaration is here");
    }
    if ((earlier->spaces ^ again->spaces) & SPACE_GLOBAL && earlier->spaces && again->spaces) {
        report_error(sema, again->entity.location, "'%s' is __global__ in only one of its declarations",
                     sema_signature(sema, again));
        report_note(sema, earlier->entity.location, "the earlier declaration is here");
    }
    function_merge(sema, earlier, again);
}

static void add_new(Sema *sema, Scope *home, Function *function, const Id *id)
{
    const Symbol *clash = map_get(&home->symbols, id->name);
    if (clash && !symbol_is_function(clash) && function_key(sema, function) == id->name)
        scope_check_unused(sema, home, id);
    scope_add(sema, home, SYMBOL_FUNCTION, function_key(sema, function), id->position)->function = function;
    if (scope_class(home))
        vector_push(sema->arena, &scope_class(home)->state->methods, function);
}

void function_declare(Sema *sema, Declared *declared)
{
    const Id *id = declared->declarator->id;
    Scope *lexical = declared_home(declared), *home = lexical;
    bool is_friend = declared->specifiers->flags & SPECIFIER_FRIEND;
    if (is_friend)
        class_add_friend(sema, declared->specifiers->scope, id->name);
    if (is_friend && (id->qualifier || id->has_arguments))
        return;
    if (id->kind == ID_GUIDE) {
        template_declare_function(sema, declared);
        return;
    }
    if (is_friend || home->kind == SCOPE_BLOCK)
        home = scope_namespace(home);

    Function *function = function_of_declared(sema, declared, home);
    Symbol *earlier = find_earlier(sema, home, function, id->position);
    declared->function = function;
    if (earlier && sema_is_library(sema, earlier->position) && !sema_is_library(sema, id->position) && !id->qualifier) {
        /* Whether the user means the library's function or one of their own shows only at the end. */
        function->state->counterpart = earlier->function;
        vector_push(sema->arena, &sema->redeclared, function);
        add_new(sema, home, function, id);
    } else if (earlier) {
        declared->function = earlier->function;
        redeclare(sema, earlier->function, function);
    } else if (!id->qualifier) {
        add_new(sema, home, function, id);
    } else if (!function->type->is_dependent) {
        report_error(sema, id->location, "'%s' matches no declaration in '%s'", sema_signature(sema, function),
                     sema_entity_name(sema, home->entity));
    }
    if (lexical->kind == SCOPE_BLOCK)
        scope_add(sema, lexical, SYMBOL_FUNCTION, id->name, id->position)->function = declared->function;
}

void functions_finish(Sema *sema)
{
    vector_each (entry, sema->redeclared) {
        Function *function = *entry, *library = function->state->counterpart;
        if (range_is_empty(function->state->body) && function->type == library->type) {
            body_define(sema, library, function->entity.location);
            *function = *library;
        } else if (function->type == library->type && !(function->spaces & ~SPACE_HOST) && !function->is_constexpr) {
            function->on_device = library;
            library->on_host = is_allocation_function(sema, function->entity.name) ? function : NULL;
        }
    }
}

static bool is_in_main_file(Sema *sema, Location location)
{
    const Inclusion *inclusion = inclusion_at(sema->compilation, &location);
    return inclusion && !inclusion->included_at;
}

/* `record` is the class in which its body is read. */
static bool is_instantiated(const Function *function, const Class *record)
{
    return !function->state->is_specialised && (function->entity.origin || (record && record->state->is_templated));
}

/* Templates wait for a use, and so does a header's function that no other file can call. */
static bool is_parsed_at_once(Sema *sema, const Declared *declared, Range body)
{
    const Function *function = declared->function;
    if (sema_is_library(sema, body.begin) || is_instantiated(function, scope_enclosing_class(sema->context.scope)))
        return false;
    if (marks_find(declared->marks, "constructor") || marks_find(declared->marks, "destructor"))
        return true;
    return !(function->is_inline || function->is_internal) || is_in_main_file(sema, declared->location);
}

void function_set_body(Sema *sema, Declared *declared, Range body)
{
    Function *function = declared->function;
    TemplateHead *head = sema->context.head;
    if (declared->pattern_of)
        declared->pattern_of->definition = head->form;
    if (!function || declared->pattern_of)
        return;
    struct FunctionState *state = function->state;
    if (!range_is_empty(state->body) || state->is_defaulted || state->is_deleted) {
        if (state->is_specialised && !head && sema->context.instantiation)
            return;
        report_error(sema, declared->location, "'%s' is already defined", sema_signature(sema, function));
        report_note(sema, function->entity.location, "the earlier definition is here");
        return;
    }
    state->body = body;
    state->definition = declarator_prototype(declared->declarator);
    function->entity.location = declared->location;
    function->entity.is_bundled = source_is_bundled(sema->compilation, declared->location);
    function->is_inline |= scope_class(scope_declaring(declared->specifiers->scope)) != NULL;
    if ((head && head->role == HEAD_INSTANCE) || !is_parsed_at_once(sema, declared, body))
        return;
    vector_push(sema->arena, &sema->definitions.functions, function);
    if (sema->open_classes)
        vector_push(sema->arena, &sema->waiting_bodies, function);
    else
        body_define(sema, function, declared->location);
}

void function_set_special(Sema *sema, Declared *declared, TokenKind default_or_delete)
{
    Function *function = declared->function;
    if (!function)
        return;
    if (default_or_delete == TOKEN_DELETE) {
        function->state->is_deleted = true;
    } else if (!function_class(function) || !special_family(function)) {
        report_error(sema, declared->location, "only a special member function can be defaulted");
    } else {
        special_make_defaulted(function);
        if (declared->declarator->id->qualifier && !function->is_inline)
            vector_push(sema->arena, &sema->definitions.functions, function);
        else
            function->is_inline = true;
    }
}

bool function_use(Sema *sema, Function *function, Location location)
{
    struct FunctionState *state = function->state;
    if (special_is_deleted(sema, function)) {
        report_error(sema, location, "'%s' is deleted", sema_signature(sema, function));
        report_note(sema, function->entity.location,
                    state->is_deleted && !state->is_defaulted ? "it is declared here"
                                                              : "a member or base of this class rules it out");
        return false;
    }
    bool is_deduced = type_has_placeholder(function->type->target);
    if (!state->instantiation && is_instantiated(function, function_class(function)) &&
        (!sema->context.unevaluated || is_deduced))
        state->instantiation = context_instantiation(sema, &function->entity, location);
    if (is_deduced)
        body_define(sema, function, location);
    if (type_has_placeholder(function->type->target))
        report_error(sema, location, "'%s' is used before its return type is deduced",
                     sema_entity_name(sema, &function->entity));
    return !function->type->is_dependent;
}

Expr *function_default_argument(Sema *sema, Function *function, int index, Location location)
{
    Deferred *fallback = function->state->prototype->parameters.items[index].fallback;
    if (fallback->is_open)
        return report_expr(sema, location, "a default argument of '%s' needs itself", function->entity.name->text);
    if (fallback->result)
        return fallback->result;
    Site here = site_here(sema, location), *site = sema->context.site ? sema->context.site : &here;
    int questions = site->questions;
    fallback->is_open = true;
    Context saved = context_enter(sema, fallback->scope);
    sema->context.site = site;
    Expr *value =
        initialise_copy(sema, function->type->parameters.items[index], sema_parse_expression(sema, fallback->range));
    context_leave(sema, saved);
    fallback->is_open = false;
    /* One that asks where the call is serves no other call. */
    fallback->result = site->questions == questions ? value : NULL;
    return value;
}

ExprList function_forwarded_parameters(Sema *sema, const Function *function)
{
    ExprList arguments = {0};
    vector_each (parameter, function->parameters) {
        Expr *argument = expr_variable(sema, *parameter, function->entity.location);
        vector_push(sema->arena, &arguments,
                    (*parameter)->type->kind == TYPE_REFERENCE ? argument : expr_moved(sema, argument));
    }
    return arguments;
}

/* From specifiers, declarators and parameter lists to types ([dcl.spec], [dcl.meaning]). */
#include <string.h>

#include "sema/analysis.h"
#include "support/limits.h"

/* Keeps every size and offset far from overflow. */
static const int64_t LARGEST_OBJECT = (int64_t)1 << 47;

static const unsigned FLAGS[TOKEN_KIND_COUNT] = {
    [TOKEN_TYPEDEF] = SPECIFIER_TYPEDEF,     [TOKEN_STATIC] = SPECIFIER_STATIC,
    [TOKEN_EXTERN] = SPECIFIER_EXTERN,       [TOKEN_INLINE] = SPECIFIER_INLINE,
    [TOKEN_CONSTEXPR] = SPECIFIER_CONSTEXPR, [TOKEN_VIRTUAL] = SPECIFIER_VIRTUAL,
    [TOKEN_EXPLICIT] = SPECIFIER_EXPLICIT,   [TOKEN_FRIEND] = SPECIFIER_FRIEND,
    [TOKEN_MUTABLE] = SPECIFIER_MUTABLE,     [TOKEN_THREAD_LOCAL] = SPECIFIER_THREAD_LOCAL,
};

Specifiers *specifiers_create(Sema *sema, int position)
{
    return ARENA_MAKE(sema->arena, Specifiers, .location = sema_location(sema, position), .scope = sema->context.scope);
}

unsigned specifier_qualifier(TokenKind keyword)
{
    return keyword == TOKEN_CONST      ? QUALIFIER_CONST
           : keyword == TOKEN_VOLATILE ? QUALIFIER_VOLATILE
           : keyword == TOKEN_RESTRICT ? QUALIFIER_RESTRICT
                                       : 0;
}

Specifiers *specifiers_add(Sema *sema, Specifiers *specifiers, int position)
{
    const Token *token = &sema->tokens[position];
    specifiers->flags |= FLAGS[token->kind];
    specifiers->qualifiers |= specifier_qualifier(token->kind);
    if (token->kind == TOKEN_EXTERN && token[1].kind == TOKEN_STRING)
        specifiers->flags |= strcmp(token[1].spelling->text, "\"C\"") ? SPECIFIER_LINKAGE_CXX : SPECIFIER_LINKAGE_C;
    if (FLAGS[token->kind] || specifier_qualifier(token->kind) || token->kind == TOKEN_REGISTER)
        return specifiers;

    TokenKind *slot =
        token->kind == TOKEN_SIGNED || token->kind == TOKEN_UNSIGNED ? &specifiers->sign : &specifiers->keyword;
    if (token->kind == TOKEN_LONG)
        specifiers->longs++;
    else if (token->kind == TOKEN_SHORT)
        specifiers->is_short = true;
    else if (*slot)
        report_error(sema, token->location, "'%s' cannot follow '%s'", token->spelling->text,
                     token_kind_spelling(*slot));
    else
        *slot = token->kind;
    return specifiers;
}

Specifiers *specifiers_name(Specifiers *specifiers, Type *type)
{
    specifiers->named = type;
    return specifiers;
}

/* TYPE_UNKNOWN for keywords that do not go together. */
static TypeKind keyword_type(const Specifiers *specifiers)
{
    bool is_unsigned = specifiers->sign == TOKEN_UNSIGNED, is_sized = specifiers->longs || specifiers->is_short;
    if (specifiers->longs > 2 || (specifiers->longs && specifiers->is_short))
        return TYPE_UNKNOWN;
    if (specifiers->keyword == TOKEN_INT || (!specifiers->keyword && (is_sized || specifiers->sign)))
        return (specifiers->is_short ? TYPE_SHORT : TYPE_INT + 2 * specifiers->longs) + is_unsigned;
    if (specifiers->keyword == TOKEN_CHAR && !is_sized)
        return is_unsigned ? TYPE_UNSIGNED_CHAR : specifiers->sign ? TYPE_SIGNED_CHAR : TYPE_CHAR;
    if (specifiers->keyword == TOKEN_DOUBLE && specifiers->longs == 1 && !specifiers->sign)
        return TYPE_LONG_DOUBLE;
    if (is_sized || specifiers->sign)
        return TYPE_UNKNOWN;
    switch (specifiers->keyword) {
    case TOKEN_BOOL: return TYPE_BOOL;
    case TOKEN_WCHAR_T: return TYPE_WCHAR;
    case TOKEN_CHAR16_T: return TYPE_CHAR16;
    case TOKEN_CHAR32_T: return TYPE_CHAR32;
    case TOKEN_FLOAT: return TYPE_FLOAT;
    case TOKEN_DOUBLE: return TYPE_DOUBLE;
    case TOKEN_AUTO: return TYPE_AUTO;
    default: return TYPE_VOID; /* also of constructors, which name no type */
    }
}

/* It is a class of the library. */
static Type *wide_integer(Sema *sema, const Specifiers *specifiers)
{
    const Symbol *alias =
        lookup_library(sema, false, specifiers->sign == TOKEN_UNSIGNED ? "__uint128_t" : "__int128_t");
    return alias && !specifiers->longs && !specifiers->is_short ? alias->type : type_basic(sema, TYPE_UNKNOWN);
}

Type *specifiers_type(Sema *sema, const Specifiers *specifiers)
{
    Type *type = specifiers->named                     ? specifiers->named
                 : specifiers->keyword == TOKEN_INT128 ? wide_integer(sema, specifiers)
                                                       : type_basic(sema, keyword_type(specifiers));
    if (!specifiers->named && type->kind == TYPE_UNKNOWN)
        report_error(sema, specifiers->location, "these type specifiers do not go together");
    return type_qualified(sema, type, specifiers->qualifiers);
}

Declarator *declarator_create(Sema *sema, Id *id)
{
    return ARENA_MAKE(sema->arena, Declarator, .id = id);
}

Declarator *declarator_derive(Sema *sema, Declarator *declarator, Derivation *derivation)
{
    declarator = declarator ? declarator : declarator_create(sema, NULL);
    if (declarator->derivations.count == LIMIT_NESTING)
        diagnose_fatal(sema->compilation, sema_location(sema, sema->position),
                       "a declarator nests deeper than the limit of %d", LIMIT_NESTING);
    vector_push(sema->arena, &declarator->derivations, derivation);
    return declarator;
}

Derivation *derivation_create(Sema *sema, TypeKind kind, int position)
{
    return ARENA_MAKE(sema->arena, Derivation, .kind = kind, .location = sema_location(sema, position));
}

static Type *variable_length_array(Sema *sema, Type *element, Expr *length)
{
    Variable *bound = variable_hidden(sema, type_basic(sema, TYPE_LONG), length);
    return type_intern(sema, (Type){.kind = TYPE_ARRAY, .target = element, .length = -1, .bound = bound});
}

static Type *derive_array(Sema *sema, Type *element, const Derivation *derivation)
{
    Expr *length = derivation->length;
    if (!length)
        return type_array(sema, element, -1);
    if (length->kind == EXPR_TEMPLATE_PARAMETER)
        return type_intern(sema,
                           (Type){.kind = TYPE_ARRAY, .target = element, .length = -1, .parameter = length->parameter});
    if (type_is_floating(length->type))
        return report_expr(sema, length->location, "an array's length must be an integer")->type;
    length = initialise_copy(sema, type_basic(sema, TYPE_LONG), length);
    if (sema->context.scope->kind == SCOPE_BLOCK && !expr_is_unknown(length) && !constant_evaluate(sema, length, NULL))
        return variable_length_array(sema, element, length);
    length = constant_require(sema, length, NULL, "an array's length");
    if (expr_is_unknown(length))
        return type_basic(sema, TYPE_UNKNOWN);
    /* A length of zero is an extension, which deduction still counts as a failure. */
    if (length->integer < (sema->context.failures != NULL))
        return report_expr(sema, length->location, "an array's length cannot be negative")->type;
    int64_t size = !element->is_dependent && sema_complete_type(sema, element) ? type_size(element) : 1;
    if (length->integer > LARGEST_OBJECT / (size ? size : 1))
        return report_expr(sema, length->location, "the array is too large")->type;
    return type_array(sema, element, length->integer);
}

static Type *derive_function(Sema *sema, Type *result, const Prototype *prototype)
{
    Type model = {.kind = TYPE_FUNCTION,
                  .target = prototype->trailing_result ? prototype->trailing_result : result,
                  .is_variadic = prototype->is_variadic,
                  .this_qualifiers = prototype->this_qualifiers,
                  .ref_qualifier = prototype->ref_qualifier};
    vector_each (parameter, prototype->parameters) {
        Type *type = parameter->variable->type->unqualified;
        if (parameter->is_pack)
            type = type_intern(sema, (Type){.kind = TYPE_EXPANSION, .target = type});
        vector_push(sema->arena, &model.parameters, type);
    }
    return type_intern(sema, model);
}

/* What cannot be made from `type`, or NULL. */
static const char *impossible(const Type *type, TypeKind kind)
{
    bool is_void = type->kind == TYPE_VOID, is_function = type->kind == TYPE_FUNCTION;
    switch (kind) {
    case TYPE_ARRAY: return is_void || is_function || type_is_reference(type) ? "an array of" : NULL;
    case TYPE_FUNCTION: return is_function || type->kind == TYPE_ARRAY ? "a function that returns" : NULL;
    case TYPE_POINTER:
    case TYPE_MEMBER_POINTER: return type_is_reference(type) ? "a pointer to" : NULL;
    default: return is_void ? "a reference to" : NULL;
    }
}

static Type *derive(Sema *sema, Type *type, const Derivation *derivation)
{
    const char *what = impossible(type, derivation->kind);
    if (what)
        type = report_expr(sema, derivation->location, "there is no such type as %s '%s'", what,
                           sema_type_name(sema, type))
                   ->type;
    switch (derivation->kind) {
    case TYPE_POINTER: return type_qualified(sema, type_pointer(sema, type), derivation->qualifiers);
    case TYPE_MEMBER_POINTER:
        if (!derivation->owner->record && !derivation->owner->is_dependent)
            return report_expr(sema, derivation->location, "only a class has pointers to members")->type;
        return type_qualified(sema, type_member_pointer(sema, derivation->owner, type), derivation->qualifiers);
    case TYPE_ARRAY: return derive_array(sema, type, derivation);
    case TYPE_FUNCTION: return derive_function(sema, type, derivation->prototype);
    default: return type_reference(sema, type, derivation->kind);
    }
}

Type *declarator_type(Sema *sema, Type *base, const Declarator *declarator)
{
    for (int i = declarator ? declarator->derivations.count : 0; i-- > 0;)
        base = derive(sema, base, declarator->derivations.items[i]);
    return base;
}

Prototype *declarator_prototype(const Declarator *declarator)
{
    return declarator->derivations.count ? declarator->derivations.items[0]->prototype : NULL;
}

Prototype *prototype_open(Sema *sema)
{
    sema->context.scope = scope_create(sema, SCOPE_PARAMETERS, sema->context.scope, NULL);
    return ARENA_MAKE(sema->arena, Prototype, .scope = sema->context.scope);
}

Parameter *parameter_create(Sema *sema, Specifiers *specifiers, Declarator *declarator, Marks marks)
{
    const Id *id = declarator ? declarator->id : NULL;
    Derivation *first = declarator && declarator->derivations.count ? declarator->derivations.items[0] : NULL;
    if (first && first->kind == TYPE_ARRAY && first->length && expr_is_unknown(first->length))
        first->length = NULL;
    Type *type = declarator_type(sema, specifiers_type(sema, specifiers), declarator);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        type = type_decayed(sema, type);
    Variable *variable = variable_create(sema, id ? id->name : NULL, type, id ? id->location : specifiers->location);
    variable->storage = STORAGE_PARAMETER;

    return ARENA_MAKE(sema->arena, Parameter, .variable = variable, .is_pack = marks_find(marks, "...") != NULL);
}

static Symbol *variable_symbol(Sema *sema, Variable *variable)
{
    return ARENA_MAKE(sema->arena, Symbol, .kind = SYMBOL_VARIABLE, .variable = variable, .home = sema->context.scope);
}

static void push_parameter(Sema *sema, Prototype *prototype, Parameter parameter)
{
    Variable *variable = parameter.variable;
    if (variable->type->kind == TYPE_VOID)
        variable->type = report_expr(sema, variable->entity.location, "a parameter cannot be of type void")->type;
    else if (type_has_placeholder(variable->type) || type_is_bare_template(type_referred(variable->type)))
        variable->type =
            report_expr(
                sema, variable->entity.location,
                "the parameter's type, '%s', cannot be deduced here; in C++17 that takes a template or a lambda",
                sema_type_name(sema, variable->type))
                ->type;
    vector_push(sema->arena, &prototype->parameters, parameter);
}

static void add_pack(Sema *sema, Prototype *prototype, Parameter *parameter, Range range)
{
    PackExpansion expansion;
    int length = pack_begin_expansion(sema, range, &expansion);
    Variable *variable = parameter->variable;
    if (length == PACK_ABSENT && !variable->type->is_dependent) {
        /* As in printf(const char *...). */
        push_parameter(sema, prototype, (Parameter){.variable = variable});
        prototype->is_variadic = true;
        return;
    }
    Symbol *unknown = ARENA_MAKE(sema->arena, Symbol, .kind = SYMBOL_CONSTANT, .home = prototype->scope,
                                 .value = expr_unknown(sema, variable->entity.location));
    const Name *name = variable->entity.name ? variable->entity.name : name_of(sema->compilation, "...");
    Pack *pack = pack_create(sema, prototype->scope, name, range.end - 1, unknown, length < 0)->pack;
    if (length < 0)
        push_parameter(sema, prototype, *parameter);
    for (int i = 0; i < length; i++) {
        Parsed parsed = pack_parse_element(sema, &expansion, i, GOAL_PARAMETER, range);
        if (parsed.failed)
            return;
        push_parameter(
            sema, prototype,
            (Parameter){.variable = parsed.parameter->variable, .is_pack = pack_element_is_expansion(&expansion, i)});
        vector_push(sema->arena, &pack->elements, variable_symbol(sema, parsed.parameter->variable));
    }
}

void prototype_add(Sema *sema, Prototype *prototype, Parameter *parameter, Range range, Range fallback)
{
    Variable *variable = parameter->variable;
    if (parameter->is_pack) {
        add_pack(sema, prototype, parameter, range);
        return;
    }
    if (variable->type == type_basic(sema, TYPE_VOID) && !variable->entity.name && !prototype->parameters.count)
        return;
    if (!range_is_empty(fallback))
        parameter->fallback = sema_defer(sema, fallback);
    push_parameter(sema, prototype, *parameter);
    if (variable->entity.name) {
        scope_check_unused(sema, prototype->scope,
                           &(Id){.name = variable->entity.name, .location = variable->entity.location});
        scope_add(sema, prototype->scope, SYMBOL_VARIABLE, variable->entity.name, range.end - 1)->variable = variable;
    }
}

void prototype_qualify(Sema *sema, Prototype *prototype, int position)
{
    TokenKind kind = sema->tokens[position].kind;
    prototype->this_qualifiers |= specifier_qualifier(kind) & ~QUALIFIER_RESTRICT;
    prototype->is_mutable |= kind == TOKEN_MUTABLE;
    if (kind == TOKEN_AMPERSAND || kind == TOKEN_AND)
        prototype->ref_qualifier = kind == TOKEN_AND ? REF_RVALUE : REF_LVALUE;
}

void prototype_begin_result(Sema *sema, const Prototype *prototype)
{
    Class *record = scope_class(scope_declaring(prototype->scope));
    if (record && !record->is_closure && !sema->context.body)
        sema->context.this_type = type_pointer(sema, type_qualified(sema, record->type, prototype->this_qualifiers));
}

Derivation *prototype_close(Sema *sema, Prototype *prototype, int position)
{
    sema->context.scope = prototype->scope->parent;
    Derivation *derivation = derivation_create(sema, TYPE_FUNCTION, position);
    derivation->prototype = prototype;
    return derivation;
}

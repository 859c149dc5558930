/* What a name that has been looked up means to the parser: a template, a type or a scope. */
#include "sema/analysis.h"

Template *id_template(const Id *id)
{
    vector_each (found, id->found) {
        const Symbol *symbol = *found;
        if (symbol->kind == SYMBOL_TEMPLATE)
            return symbol->origin;
        /* Inside an instance, its own name is also the template's. */
        if (symbol->kind == SYMBOL_TAG && symbol->type->record)
            return symbol->type->record->entity.origin;
    }
    return NULL;
}

Type *id_type(Sema *sema, const Id *id)
{
    if (!id->found.count)
        return NULL;
    const Symbol *symbol = id->found.items[0];
    Template *origin = id_template(id);
    if (origin && (origin->kind == TEMPLATE_FUNCTION || origin->kind == TEMPLATE_VARIABLE))
        return NULL;
    /* Elsewhere it may be the result type of a member that is being defined outside its class. */
    if (id->qualifier && (sema->context.body || sema->context.failures))
        access_check_member(sema, symbol, id->location);
    if (origin && id->has_arguments)
        return instantiate_type(sema, origin, id->arguments, id->location);
    if (symbol->kind == SYMBOL_TEMPLATE)
        return type_bare_template(sema, origin);
    return symbol->kind == SYMBOL_TAG || symbol->kind == SYMBOL_TYPE ? symbol->type : NULL;
}

Scope *type_scope(Sema *sema, Type *type, Location location)
{
    if (type->enumeration)
        return type->enumeration->state->scope;
    if (type->record)
        return type->record->state->is_open || type_require_complete(sema, type, location) ? type->record->state->scope
                                                                                           : NULL;
    if (type_is_bare_template(type))
        report_error(sema, location, "the template '%s' needs arguments here", sema_type_name(sema, type));
    else if (!type->is_dependent)
        report_error(sema, location, "'%s' has no members, so '::' cannot follow it", sema_type_name(sema, type));
    return NULL;
}

Scope *id_scope(Sema *sema, const Id *id)
{
    if (id->is_opaque)
        return NULL;
    if (id->found.count && id->found.items[0]->kind == SYMBOL_NAMESPACE)
        return id->found.items[0]->scope;
    Type *type = id_type(sema, id);
    if (type)
        return type_scope(sema, type, id->location);
    report_undeclared(sema, id, "the class or namespace ");
    return NULL;
}

const Name *id_operator_name(Sema *sema, const char *symbol)
{
    char text[32];
    bool is_word = *symbol >= 'a' && *symbol <= 'z';
    return name_intern(sema->compilation, text,
                       snprintf(text, sizeof text, "operator%s%s", is_word ? " " : "", symbol));
}

static bool is_glued(const Token *token, TokenKind kind)
{
    return token->kind == kind && (token->flags & TOKEN_FLAG_GLUED);
}

TokenKind id_read_punctuator(const Sema *sema, int *position)
{
    TokenKind kind = sema->tokens[(*position)++].kind;
    if (kind != TOKEN_GREATER)
        return kind;
    bool is_shift = is_glued(&sema->tokens[*position], TOKEN_GREATER);
    bool has_equals = is_glued(&sema->tokens[*position + is_shift], TOKEN_ASSIGN);
    *position += is_shift + has_equals;
    if (is_shift)
        return has_equals ? TOKEN_SHIFT_RIGHT_ASSIGN : TOKEN_SHIFT_RIGHT;
    return has_equals ? TOKEN_GREATER_EQUAL : TOKEN_GREATER;
}

const Name *id_read_operator(Sema *sema, int *position)
{
    const Token *token = &sema->tokens[*position];
    if (token->kind == TOKEN_NEW || token->kind == TOKEN_DELETE) {
        bool is_array = token[1].kind == TOKEN_LEFT_BRACKET && token[2].kind == TOKEN_RIGHT_BRACKET;
        *position += is_array ? 3 : 1;
        if (token->kind == TOKEN_NEW)
            return id_operator_name(sema, is_array ? "new[]" : "new");
        return id_operator_name(sema, is_array ? "delete[]" : "delete");
    }
    if ((token->kind == TOKEN_LEFT_PAREN || token->kind == TOKEN_LEFT_BRACKET) && token->partner == *position + 1) {
        *position += 2;
        return id_operator_name(sema, token->kind == TOKEN_LEFT_PAREN ? "()" : "[]");
    }
    if (token->kind == TOKEN_STRING) {
        bool is_apart = token->spelling->length == 2 && token[1].kind == TOKEN_IDENTIFIER;
        *position += 1 + is_apart;
        return name_of(sema->compilation, arena_format(sema->arena, "operator%s%s", token->spelling->text,
                                                       is_apart ? token[1].spelling->text : ""));
    }
    bool is_operator = token->kind == TOKEN_COMMA ||
                       (token->kind >= TOKEN_ARROW && token->kind <= TOKEN_DECREMENT && token->kind != TOKEN_QUESTION);
    return is_operator ? id_operator_name(sema, token_kind_spelling(id_read_punctuator(sema, position))) : NULL;
}

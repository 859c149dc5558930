/* Decides which of the grammar's tokens a name is. */
#include "parser/run.h"

static bool is_function_type(Run *run, int open)
{
    TokenKind next = kind_at(run->sema, past(run->sema, open));
    bool continues_expression = next == TOKEN_DOT || next == TOKEN_LEFT_PAREN ||
                                (next >= TOKEN_QUESTION && next <= TOKEN_OR && next != TOKEN_GREATER &&
                                 !((next == TOKEN_AMPERSAND || next == TOKEN_AND) &&
                                   kind_at(run->sema, past(run->sema, open) + 1) == TOKEN_GREATER));
    return !continues_expression && shape_is_parameters(run, open);
}

Fed classify_type(Run *run, Type *type, int end)
{
    TokenKind next = end < run->range.end ? kind_at(run->sema, end) : TOKEN_END;
    bool is_cast = (next == TOKEN_LEFT_PAREN || next == TOKEN_LEFT_BRACE) && CAN(G_CAST_TYPE);
    if (is_cast && next == TOKEN_LEFT_PAREN && CAN(G_TYPE)) {
        bool is_argument = (run->goal == GOAL_TEMPLATE_ARGUMENTS || run->goal == GOAL_TEMPLATE_ARGUMENT) &&
                           run->position > run->bracket_end;
        is_cast = !shape_is_declarator(run, end, CAN(G_SPECIAL_ID)) && !(is_argument && is_function_type(run, end));
    }
    return (Fed){is_cast ? G_CAST_TYPE : G_TYPE, end, {.type = type}};
}

static Fed declared_name(Run *run, const WholeName *name, int token)
{
    if (name->star_of)
        return (Fed){G_MEMBER_STAR, name->end, {.type = name->star_of}};
    if (!name->id->name)
        run_expected(run, run->position, "a name");
    bool starts_declarator = token == G_SPECIAL_ID || CAN(G_MEMBER_STAR);
    if (starts_declarator && !name_attach(run, name) && name->id->qualifier)
        scope_enter_qualified(run->sema, name->id->qualifier);
    run->follows_auto = false;
    return (Fed){token, name->end, {.id = name->id}};
}

/* The kind of function that a declaration without a type declares; ID_PLAIN if it is none. */
static IdKind special_kind(Run *run, const WholeName *name)
{
    Sema *sema = run->sema;
    const Id *id = name->id;
    if (id->kind != ID_PLAIN || !id->name || name->has_typename || name->star_of ||
        kind_at(sema, name->end) != TOKEN_LEFT_PAREN)
        return id->kind;
    TokenKind first = kind_at(sema, name->end + 1);
    const Class *record = scope_class(scope_declaring(sema->context.scope));
    if (first == TOKEN_STAR || first == TOKEN_AMPERSAND)
        return ID_PLAIN;
    if (id->qualifier || id->is_opaque
            ? name->repeats_qualifier
            : record && name->type == record->type && id->name == record->entity.name && !run->is_friend)
        return ID_CONSTRUCTOR;
    return name->type && type_is_bare_template(name->type) && kind_at(sema, past(sema, name->end)) == TOKEN_ARROW
               ? ID_GUIDE
               : ID_PLAIN;
}

static bool is_own_field(const Run *run, const Name *name)
{
    const Class *record = function_class(run->sema->context.body->function);
    const Symbol *symbol = record ? map_get(&record->state->scope->symbols, name) : NULL;
    return symbol && symbol->kind == SYMBOL_FIELD;
}

/* For an identifier that needs no lookup; else 0. */
static int word_token(Run *run)
{
    const Token *token = &run->sema->tokens[run->position];
    if (token->kind != TOKEN_IDENTIFIER)
        return 0;
    if (token[1].kind == TOKEN_COLON && CAN(G_LABEL))
        return G_LABEL;
    if (run->goal == GOAL_BODY && CAN(G_OWN_FIELD) && is_own_field(run, token->spelling))
        return G_OWN_FIELD;
    return CAN(G_WORD) ? G_WORD : 0;
}

static bool makes_member_pointer(Run *run, const WholeName *name)
{
    const Id *id = name->id;
    TokenKind next = kind_at(run->sema, name->end);
    return id->qualifier && id->found.count && id->found.items[0]->kind == SYMBOL_FIELD && next != TOKEN_DOT &&
           next != TOKEN_ARROW && next != TOKEN_LEFT_BRACKET && CAN(G_FIELD);
}

/* Carries on with an unknown type, so that what the declaration declares is not missed later. */
static Fed missing_type(Run *run, const WholeName *name)
{
    Sema *sema = run->sema;
    const Id *id = name->id;
    int end = name->end;
    bool starts_declaration = run->goal == GOAL_DECLARATION && CAN(G_SPECIAL_ID);
    if (id->found.count && starts_declaration && kind_at(sema, end) != TOKEN_IDENTIFIER &&
        kind_at(sema, end) != TOKEN_STAR)
        report_error(sema, id->location, "expected a declaration; a statement belongs inside a function");
    else if (id->found.count)
        report_error(sema, id->location, "expected a type, but '%s' is not one", id->name->text);
    else if (starts_declaration && kind_at(sema, end) == TOKEN_LEFT_PAREN &&
             kind_at(sema, past(sema, end)) == TOKEN_LEFT_BRACE)
        report_error(sema, id->location, "the function '%s' needs a result type, such as 'void'", id->name->text);
    else if (!id->is_opaque)
        report_undeclared(sema, id, run->goal == GOAL_BODY ? "the member or base " : "the type ");
    if (!id->found.count && kind_at(sema, end) == TOKEN_LESS)
        end = skim_angles(sema, end, false);
    return (Fed){G_TYPE, end, {.type = type_basic(sema, TYPE_UNKNOWN)}};
}

static bool seems_to_be_type(Run *run, const WholeName *name)
{
    Sema *sema = run->sema;
    int next = name->end;
    if (name->id->found.count)
        return false;
    bool is_lost =
        report_has_errors(sema) || !name->id->is_opaque || (sema->context.body && sema->context.body->unsupported);
    if (is_lost && kind_at(sema, next) == TOKEN_LESS)
        next = skim_angles(sema, next, false) > next + 1 ? skim_angles(sema, next, false) : next;
    if (is_lost && (kind_at(sema, next) == TOKEN_STAR || kind_at(sema, next) == TOKEN_AMPERSAND) && CAN(G_GOTO))
        next++;
    return kind_at(sema, next) == TOKEN_IDENTIFIER && CAN(G_TYPE);
}

static Fed used_name(Run *run, bool can_be_type)
{
    Sema *sema = run->sema;
    WholeName name = name_read(run, run->position, NAME_USED);
    if (run->is_abandoned)
        return (Fed){0};
    IdKind special =
        can_be_type && run->goal == GOAL_DECLARATION && CAN(G_SPECIAL_ID) ? special_kind(run, &name) : ID_PLAIN;
    if (special != ID_PLAIN) {
        name.id->kind = special;
        name.id->has_arguments &= special != ID_CONSTRUCTOR;
        return declared_name(run, &name, G_SPECIAL_ID);
    }
    if (name.star_of)
        return declared_name(run, &name, G_MEMBER_STAR);
    if (name.type)
        return classify_type(run, name.type, name.end);
    if (!CAN(G_PRIMARY) || seems_to_be_type(run, &name))
        return missing_type(run, &name);
    if (makes_member_pointer(run, &name))
        return (Fed){G_FIELD, name.end, {.id = name.id}};
    return (Fed){G_PRIMARY, name.end, {.expr = member_name(sema, name.id)}};
}

Fed classify_name(Run *run)
{
    int position = run->position;
    if (run->object) {
        WholeName name = name_read(run, position, NAME_MEMBER);
        run->object = NULL;
        if (!name.id->name || name.star_of)
            run_expected(run, position, "a member's name");
        return (Fed){G_MEMBER, name.end, {.id = name.id}};
    }
    int word = word_token(run);
    if (word)
        return (Fed){.kind = word, .end = position + 1};
    bool can_be_type = CAN(G_TYPE);
    if (can_be_type || CAN(G_PRIMARY))
        return used_name(run, can_be_type);
    TokenKind next = kind_at(run->sema, position + 1);
    if (!CAN(G_ID) && !((next == TOKEN_SCOPE || next == TOKEN_LESS) && CAN(G_MEMBER_STAR)))
        return (Fed){.kind = G_ID, .end = position + 1};
    WholeName name = name_read(run, position, NAME_DECLARED);
    return declared_name(run, &name, G_ID);
}

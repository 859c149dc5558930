/* Reads a whole name such as a::b<int>::c, looking up each part as it goes, since "<" opens arguments only after a
 * template. */
#include "parser/run.h"

typedef struct {
    Run *run;
    NameRole role;
    int position;
    WholeName name;
} Reader;

bool name_starts_at(const Sema *sema, int position)
{
    switch (kind_at(sema, position)) {
    case TOKEN_IDENTIFIER:
    case TOKEN_SCOPE:
    case TOKEN_TYPENAME:
    case TOKEN_OPERATOR:
    case TOKEN_DECLTYPE:
    case TOKEN_TYPEOF:
    case TOKEN_UNDERLYING_TYPE: return true;
    default: return false;
    }
}

static bool accept(Reader *reader, TokenKind kind)
{
    bool is_there = reader->position < reader->run->range.end && kind_at(reader->run->sema, reader->position) == kind;
    reader->position += is_there;
    return is_there;
}

int name_read_arguments(Run *run, int position, TemplateArguments *arguments)
{
    if (kind_at(run->sema, position) != TOKEN_LESS) {
        run_expected(run, position, "'<'");
        return position;
    }
    Parsed parsed = parse_prefix(run->parser, GOAL_TEMPLATE_ARGUMENTS, (Range){position + 1, run->range.end});
    *arguments = parsed.arguments;
    run->is_abandoned |= parsed.failed;
    if (parsed.end >= run->range.end || kind_at(run->sema, parsed.end) != TOKEN_GREATER)
        run_expected(run, parsed.end, "'>'");
    return parsed.end + !run->is_abandoned;
}

/* decltype(...), typeof(...) and __underlying_type(...). */
static Type *read_computed_type(Reader *reader)
{
    Sema *sema = reader->run->sema;
    TokenKind keyword = kind_at(sema, reader->position++);
    Type *unknown = type_basic(sema, TYPE_UNKNOWN);
    if (kind_at(sema, reader->position) != TOKEN_LEFT_PAREN) {
        run_expected(reader->run, reader->position, "'('");
        return unknown;
    }
    Range operand = inside(sema, reader->position);
    reader->position = operand.end + 1;
    if (kind_at(sema, operand.begin) == TOKEN_AUTO && operand.end == operand.begin + 1)
        return type_basic(sema, TYPE_DECLTYPE_AUTO);
    if (context_in_pattern(sema)) {
        pack_mention_all(sema, operand);
        return unknown;
    }
    sema->context.unevaluated++;
    Parsed parsed = parse_exactly(reader->run->parser,
                                  keyword == TOKEN_DECLTYPE ? GOAL_EXPRESSION : GOAL_TEMPLATE_ARGUMENT, operand);
    sema->context.unevaluated--;
    if (parsed.failed || keyword == TOKEN_DECLTYPE)
        return parsed.failed ? unknown : query_decltype(sema, parsed.expr);
    const TemplateArgument *argument = parsed.arguments.count ? parsed.arguments.items : &(TemplateArgument){0};
    Type *type = argument->type    ? argument->type
                 : argument->value ? expr_resolved(sema, argument->value)->type
                                   : unknown;
    return keyword == TOKEN_TYPEOF ? type : query_underlying(sema, type, sema_location(sema, operand.begin));
}

/* The scope of the object, for the first part of a member's name. */
static Scope *object_scope(const Reader *reader, const Id *id)
{
    const Expr *object = reader->run->object;
    bool applies = reader->role == NAME_MEMBER && !id->qualifier && !id->is_opaque && object->type->record;
    return applies ? type_scope(reader->run->sema, object->type, id->location) : NULL;
}

static void look_up(Reader *reader, Id *id, const Name *key, Want want)
{
    Sema *sema = reader->run->sema;
    Scope *scope = object_scope(reader, id);
    if (scope)
        id->found = lookup_in(sema, scope, key, id->position, want);
    if (reader->role == NAME_MEMBER && !id->qualifier && want == WANT_ANYTHING &&
        (scope || kind_at(sema, reader->position) != TOKEN_LESS)) {
        id->is_opaque |= !scope;
        /* In `object.Base<T>::f`, Base may be known only outside. */
        if (id->found.count || kind_at(sema, reader->position) != TOKEN_LESS)
            return;
    }
    if (id->found.count)
        return;
    const Name *name = id->name;
    id->name = key;
    lookup_id(sema, id, want);
    id->name = name;
    if (reader->role == NAME_MEMBER && !id->qualifier && want == WANT_ANYTHING &&
        (!id_template(id) || symbol_is_function(id->found.items[0]))) {
        id->found = (SymbolList){0};
        id->is_opaque |= !scope;
    }
}

static void read_destructor(Reader *reader, Id *id)
{
    Sema *sema = reader->run->sema;
    const Token *token = &sema->tokens[reader->position];
    id->kind = ID_DESTRUCTOR;
    id->name = name_of(sema->compilation,
                       arena_format(sema->arena, "~%s", token->kind == TOKEN_END ? "" : token->spelling->text));
    if (accept(reader, TOKEN_DECLTYPE))
        reader->position = past(sema, reader->position);
    else if (!accept(reader, TOKEN_IDENTIFIER))
        run_expected(reader->run, reader->position, "a class's name");
    if (kind_at(sema, reader->position) == TOKEN_LESS)
        reader->position = skim_angles(sema, reader->position, false);
    if (reader->role == NAME_MEMBER || id->qualifier)
        look_up(reader, id, sema->destructor_key, WANT_ANYTHING);
}

static void read_conversion(Reader *reader, Id *id)
{
    Run *run = reader->run;
    Sema *sema = run->sema;
    Range type = {reader->position, reader->position};
    while (type.end < run->range.end && kind_at(sema, type.end) != TOKEN_SEMICOLON &&
           sema->tokens[type.end].partner >= type.end &&
           (kind_at(sema, type.end) != TOKEN_LEFT_PAREN || kind_at(sema, type.end - 1) == TOKEN_DECLTYPE))
        type.end = kind_at(sema, type.end) == TOKEN_LESS ? skim_angles(sema, type.end, false) : past(sema, type.end);
    reader->position = type.end;
    id->kind = ID_CONVERSION;
    id->name = sema->conversion_key;
    id->type = type_basic(sema, TYPE_UNKNOWN);
    if (id->is_opaque)
        return;
    Scope *outer = sema->context.scope;
    if (id->qualifier)
        scope_enter_qualified(sema, id->qualifier);
    Parsed parsed = parse_exactly(run->parser, GOAL_TYPE, type);
    sema->context.scope = outer;
    run->is_abandoned |= parsed.failed;
    id->type = parsed.failed ? id->type : parsed.type;
    id->name = name_of(sema->compilation, arena_format(sema->arena, "operator %s", sema_type_name(sema, id->type)));
    look_up(reader, id, sema->conversion_key, WANT_ANYTHING);
    SymbolList all = id->found;
    id->found = (SymbolList){0};
    vector_each (symbol, all)
        if ((*symbol)->kind == SYMBOL_FUNCTION && (*symbol)->function->type->target == id->type)
            vector_push(sema->arena, &id->found, *symbol);
}

static bool is_at_scope(const Reader *reader)
{
    TokenKind after = kind_at(reader->run->sema, reader->position + 1);
    return reader->position < reader->run->range.end && kind_at(reader->run->sema, reader->position) == TOKEN_SCOPE &&
           after != TOKEN_NEW && after != TOKEN_DELETE;
}

/* No template can be declared there, so a "<" after the name is a slip, as in `for (int i = 0, i < n, i++)`. */
static bool is_local_declarator(const Reader *reader)
{
    return reader->run->goal == GOAL_STATEMENT && kind_at(reader->run->sema, reader->position - 2) == TOKEN_COMMA;
}

static void read_part(Reader *reader, Id *id)
{
    Sema *sema = reader->run->sema;
    bool says_template = accept(reader, TOKEN_TEMPLATE);
    id->position = reader->position;
    id->location = sema_location(sema, id->position);
    if (accept(reader, TOKEN_TILDE)) {
        read_destructor(reader, id);
        return;
    }
    if (accept(reader, TOKEN_OPERATOR)) {
        id->name = id_read_operator(sema, &reader->position);
        if (!id->name) {
            read_conversion(reader, id);
            return;
        }
    } else if (accept(reader, TOKEN_IDENTIFIER)) {
        id->name = sema->tokens[id->position].spelling;
    } else {
        run_expected(reader->run, reader->position, "a name");
        id->name = sema->constructor_key;
        id->is_opaque = true;
        return;
    }
    bool is_at_less = reader->position < reader->run->range.end && kind_at(sema, reader->position) == TOKEN_LESS;
    if (reader->role != NAME_DECLARED || is_at_less || is_at_scope(reader))
        look_up(reader, id, id->name, is_at_scope(reader) ? WANT_QUALIFIER : WANT_ANYTHING);
    if (!is_at_less ||
        !(id_template(id) || says_template || (reader->role == NAME_DECLARED && !is_local_declarator(reader)) ||
          (!id->found.count && reader->name.has_typename)))
        return;
    int first = reader->position + 1;
    reader->position = name_read_arguments(reader->run, reader->position, &id->arguments);
    id->has_arguments = true;
    id->argument_range = (Range){first, reader->position - 1};
}

/* Starts the part that follows "::". `type` is what the part before it named, if it was no namespace. */
static Id *enter(Reader *reader, const Id *before, Type *type)
{
    Sema *sema = reader->run->sema;
    if (type && type->is_dependent && !reader->name.dependent) {
        reader->name.dependent = type;
        reader->name.dependent_arguments = before->argument_range;
    }
    Scope *scope = type ? type_scope(sema, type, before->location) : id_scope(sema, before);
    reader->name.repeats_qualifier = before->name && sema->tokens[reader->position].spelling == before->name && type;
    return ARENA_MAKE(sema->arena, Id, .qualifier = scope, .is_opaque = !scope);
}

static void read_parts(Reader *reader)
{
    Sema *sema = reader->run->sema;
    WholeName *name = &reader->name;
    name->has_typename = accept(reader, TOKEN_TYPENAME);
    name->id = ARENA_MAKE(sema->arena, Id, .location = sema_location(sema, reader->position));
    name->id->qualifier = accept(reader, TOKEN_SCOPE) ? sema->global : NULL;
    for (;;) {
        Id *id = name->id;
        TokenKind kind = kind_at(sema, reader->position);
        name->type = NULL;
        if (kind == TOKEN_DECLTYPE || kind == TOKEN_TYPEOF || kind == TOKEN_UNDERLYING_TYPE)
            name->type = read_computed_type(reader);
        else
            read_part(reader, id);
        if (reader->run->is_abandoned || id->kind != ID_PLAIN)
            return;
        bool is_qualifier = is_at_scope(reader);
        if (!name->type && (is_qualifier || reader->role == NAME_USED))
            name->type = id_type(sema, id);
        if (!is_qualifier)
            return;
        reader->position++;
        if (accept(reader, TOKEN_STAR)) {
            if (!name->type)
                id_scope(sema, id);
            name->star_of = name->type ? name->type : type_basic(sema, TYPE_UNKNOWN);
            return;
        }
        name->id = enter(reader, id, name->type);
    }
}

WholeName name_read(Run *run, int position, NameRole role)
{
    Sema *sema = run->sema;
    const WholeName *peeked = role == NAME_USED ? map_get(&run->names, &sema->tokens[position]) : NULL;
    if (peeked)
        return *peeked;
    Reader reader = {run, role, position, {0}};
    read_parts(&reader);
    WholeName name = reader.name;
    name.end = reader.position;
    if (!name.type && name.id->is_opaque && name.has_typename)
        name.type = type_basic(sema, TYPE_UNKNOWN);
    if (role == NAME_USED && (name.type ? name.type->kind == TYPE_UNKNOWN : name.id->is_opaque))
        template_fingerprint(sema, (Range){position, name.end});
    return name;
}

WholeName name_peek(Run *run, int position)
{
    WholeName name = name_read(run, position, NAME_USED);
    map_put(run->sema->arena, &run->names, &run->sema->tokens[position],
            arena_copy(run->sema->arena, &name, sizeof name));
    return name;
}

bool name_attach(Run *run, const WholeName *name)
{
    const Sema *sema = run->sema;
    bool is_constructor = name->repeats_qualifier && name->id->kind == ID_PLAIN;
    const Name *key = is_constructor ? sema->constructor_key : function_key_of_id(sema, name->id);
    if (!name->dependent || name->star_of || run->is_abandoned ||
        !template_attach(run->sema, name->dependent, name->dependent_arguments, key))
        return false;
    return run->is_abandoned = true;
}

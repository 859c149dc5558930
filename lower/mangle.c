/* The Itanium C++ ABI's name mangling (its section 5.1).
 *
 * Closures and unnamed types are named by their position, since their number would differ between the host and the
 * device pass. Whatever would still be spelled alike is told apart by the order in which it was asked for. */
#include "lower/mangle.h"

#include <inttypes.h>
#include <string.h>

#include "support/inclusion.h"
#include "support/text.h"

typedef struct {
    Mangler *mangler;
    Text out;
    VECTOR(const void *) candidates; /* for substitution: entities and types */
    Variant variant;
    bool is_private;
} Writer;

static void write_type(Writer *writer, const Type *type);
static void write_name(Writer *writer, const Entity *entity);
static void write_encoding(Writer *writer, const Entity *entity);

static Writer start(Mangler *mangler, const char *prefix)
{
    Writer writer = {.mangler = mangler, .out = {.arena = mangler->compilation->arena}, .variant = VARIANT_BASE};
    text_add(&writer.out, prefix);
    return writer;
}

static void put(Writer *writer, const char *text)
{
    text_add(&writer->out, text);
}

static void write_identifier(Writer *writer, const char *text)
{
    text_format(&writer->out, "%zu%s", strlen(text), text);
}

/* How many entities took this spelling before `entity` did. */
static int rank_of(Mangler *mangler, const Entity *entity, const char *spelling)
{
    Arena *arena = mangler->compilation->arena;
    intptr_t rank = (intptr_t)map_get(&mangler->ranks, entity);
    if (!rank) {
        const Name *name = name_of(mangler->compilation, spelling);
        rank = (intptr_t)map_get(&mangler->spellings, name) + 1;
        map_put(arena, &mangler->spellings, name, (void *)rank);
        map_put(arena, &mangler->ranks, entity, (void *)rank);
    }
    return (int)rank - 1;
}

/* Substitutions */

static void remember(Writer *writer, const void *candidate)
{
    vector_push(writer->out.arena, &writer->candidates, candidate);
}

static void write_base_36(Writer *writer, int number)
{
    if (number >= 36)
        write_base_36(writer, number / 36);
    text_add_bytes(&writer->out, &"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[number % 36], 1);
}

static bool substitute(Writer *writer, const void *candidate)
{
    for (int i = 0; i < writer->candidates.count; i++) {
        if (writer->candidates.items[i] != candidate)
            continue;
        put(writer, "S");
        if (i > 0)
            write_base_36(writer, i - 1);
        put(writer, "_");
        return true;
    }
    return false;
}

/* Names */

static bool is_global(const Entity *scope)
{
    return !scope || (scope->kind == ENTITY_NAMESPACE && !scope->parent);
}

static bool is_std(const Entity *scope)
{
    return scope && scope->kind == ENTITY_NAMESPACE && scope->name && is_global(scope->parent) &&
           strcmp(scope->name->text, "std") == 0;
}

static const Entity *enclosing_function(const Entity *entity)
{
    do
        entity = entity->parent;
    while (entity && entity->kind != ENTITY_FUNCTION);
    return entity;
}

static const char *operator_code(const Function *function, const char *spelling)
{
    static const struct {
        const char *spelling, *code, *unary_code;
    } operators[] = {
        {" new", "nw", NULL}, {" new[]", "na", NULL}, {" delete", "dl", NULL}, {" delete[]", "da", NULL},
        {"+", "pl", "ps"},    {"-", "mi", "ng"},      {"*", "ml", "de"},       {"&", "an", "ad"},
        {"~", "co", NULL},    {"/", "dv", NULL},      {"%", "rm", NULL},       {"|", "or", NULL},
        {"^", "eo", NULL},    {"=", "aS", NULL},      {"+=", "pL", NULL},      {"-=", "mI", NULL},
        {"*=", "mL", NULL},   {"/=", "dV", NULL},     {"%=", "rM", NULL},      {"&=", "aN", NULL},
        {"|=", "oR", NULL},   {"^=", "eO", NULL},     {"<<", "ls", NULL},      {">>", "rs", NULL},
        {"<<=", "lS", NULL},  {">>=", "rS", NULL},    {"==", "eq", NULL},      {"!=", "ne", NULL},
        {"<", "lt", NULL},    {">", "gt", NULL},      {"<=", "le", NULL},      {">=", "ge", NULL},
        {"!", "nt", NULL},    {"&&", "aa", NULL},     {"||", "oo", NULL},      {"++", "pp", NULL},
        {"--", "mm", NULL},   {",", "cm", NULL},      {"->*", "pm", NULL},     {"->", "pt", NULL},
        {"()", "cl", NULL},   {"[]", "ix", NULL},
    };
    int operands = function->type->parameters.count + (function->role != FUNCTION_PLAIN);
    for (int i = 0; i < ARRAY_COUNT(operators); i++)
        if (strcmp(operators[i].spelling, spelling) == 0)
            return operands == 1 && operators[i].unary_code ? operators[i].unary_code : operators[i].code;
    return NULL;
}

/* Writes nothing for a function that has an ordinary name. */
static bool write_special_name(Writer *writer, const Function *function)
{
    if (function->role == FUNCTION_CONSTRUCTOR || function->role == FUNCTION_DESTRUCTOR) {
        text_format(&writer->out, "%c%d", function->role == FUNCTION_CONSTRUCTOR ? 'C' : 'D', writer->variant);
        return true;
    }
    if (function->is_conversion) {
        put(writer, "cv");
        write_type(writer, function->type->target);
        return true;
    }
    const Name *name = function->entity.name;
    if (!name || strncmp(name->text, "operator", strlen("operator")) != 0)
        return false;
    const char *spelling = name->text + strlen("operator"), *quote = strrchr(spelling, '"');
    const char *code = quote ? "li" : operator_code(function, spelling);
    if (code)
        put(writer, code);
    if (quote)
        write_identifier(writer, quote + 1 + (quote[1] == ' '));
    return code;
}

/* The line and column, and those within each macro that the position came out of. */
static void write_position(Writer *writer, const Entity *entity)
{
    Compilation *compilation = writer->mangler->compilation;
    Text name = {.arena = compilation->arena};
    text_add(&name, entity->kind == ENTITY_CLASS && ((const Class *)entity)->is_closure ? "lambda" : "unnamed");
    for (Location location = entity->location; location;) {
        const Expansion *expansion = inclusion_expansion_at(compilation, location);
        Position position = source_position(compilation, expansion ? expansion->spelled_at : location);
        text_format(&name, "_%d_%d", position.line, position.column);
        location = expansion ? expansion->used_at : 0;
    }
    int rank = rank_of(writer->mangler, entity,
                       arena_format(compilation->arena, "%p %s", (void *)entity->parent, text_string(&name)));
    if (rank)
        text_format(&name, "_again_%d", rank);
    write_identifier(writer, text_string(&name));
}

static bool is_internal(const Entity *entity)
{
    return (entity->kind == ENTITY_FUNCTION && ((const Function *)entity)->is_internal) ||
           (entity->kind == ENTITY_VARIABLE && ((const Variable *)entity)->is_internal && !enclosing_function(entity));
}

static void write_unqualified(Writer *writer, const Entity *entity)
{
    bool is_in_namespace = !entity->parent || entity->parent->kind == ENTITY_NAMESPACE;
    writer->is_private |= is_internal(entity) || (!entity->name && is_in_namespace);
    if (entity->kind == ENTITY_FUNCTION && write_special_name(writer, (const Function *)entity))
        return;
    if (!entity->name && entity->kind == ENTITY_NAMESPACE) {
        write_identifier(writer, "_GLOBAL__N_1");
    } else if (!entity->name) {
        write_position(writer, entity);
    } else {
        if (is_internal(entity) && is_in_namespace)
            put(writer, "L");
        write_identifier(writer, entity->name->text);
    }
}

static void write_value(Writer *writer, const Expr *value)
{
    if (value->kind == EXPR_INTEGER) {
        bool is_negative = value->integer < 0 && value->type->kind != TYPE_UNSIGNED_LONG &&
                           value->type->kind != TYPE_UNSIGNED_LONG_LONG;
        put(writer, "L");
        write_type(writer, value->type->unqualified);
        text_format(&writer->out, "%s%" PRIu64 "E", is_negative ? "n" : "",
                    is_negative ? -(uint64_t)value->integer : (uint64_t)value->integer);
        return;
    }
    bool is_address = value->category == VALUE_PRVALUE;
    while (value->left)
        value = value->left;
    put(writer, is_address ? "XadL_Z" : "L_Z");
    if (value->function || value->variable || value->field)
        write_encoding(writer, value->function   ? &value->function->entity
                               : value->variable ? &value->variable->entity
                                                 : &value->field->entity);
    put(writer, is_address ? "EE" : "E");
}

static void write_arguments(Writer *writer, const char *opening, TemplateArguments arguments)
{
    put(writer, opening);
    vector_each (argument, arguments) {
        switch (argument->kind) {
        case ARGUMENT_NONE: break;
        case ARGUMENT_TYPE: write_type(writer, argument->type); break;
        case ARGUMENT_VALUE: write_value(writer, argument->value); break;
        case ARGUMENT_PACK: write_arguments(writer, "J", argument->pack); break;
        case ARGUMENT_TEMPLATE:
            if (!substitute(writer, argument->origin)) {
                write_name(writer, (const Entity *)argument->origin);
                remember(writer, argument->origin);
            }
            break;
        }
    }
    put(writer, "E");
}

/* The scopes around `entity`, up to a function, then its own name and template arguments. */
static void write_components(Writer *writer, const Entity *entity)
{
    if (!entity->origin || !substitute(writer, entity->origin)) {
        const Entity *scope = entity->parent;
        if (is_std(scope)) {
            put(writer, "St");
        } else if (!is_global(scope) && scope->kind != ENTITY_FUNCTION && !substitute(writer, scope)) {
            write_components(writer, scope);
            remember(writer, scope);
        }
        write_unqualified(writer, entity);
        if (entity->origin)
            remember(writer, entity->origin);
    }
    if (entity->origin)
        write_arguments(writer, "I", entity->arguments);
}

static void write_qualifiers(Writer *writer, unsigned qualifiers)
{
    put(writer, qualifiers & QUALIFIER_RESTRICT ? "r" : "");
    put(writer, qualifiers & QUALIFIER_VOLATILE ? "V" : "");
    put(writer, qualifiers & QUALIFIER_CONST ? "K" : "");
}

static void write_ref_qualifier(Writer *writer, const Type *function)
{
    put(writer, function->ref_qualifier == REF_LVALUE ? "R" : function->ref_qualifier == REF_RVALUE ? "O" : "");
}

/* Tells apart the things of one name in the blocks of a function. */
static void write_discriminator(Writer *writer, const Entity *entity)
{
    while (entity->parent->kind != ENTITY_FUNCTION)
        entity = entity->parent;
    if (!entity->name)
        return;
    int rank = rank_of(writer->mangler, entity,
                       arena_format(writer->out.arena, "%p %s", (void *)entity->parent, entity->name->text));
    if (rank)
        text_format(&writer->out, rank <= 10 ? "_%d" : "__%d_", rank - 1);
}

static void write_name(Writer *writer, const Entity *entity)
{
    const Entity *function = enclosing_function(entity), *scope = entity->parent;
    if (function) {
        put(writer, "Z");
        write_encoding(writer, function);
        put(writer, "E");
    }
    bool is_nested = !is_global(scope) && !is_std(scope) && scope != function;
    if (is_nested)
        put(writer, "N");
    if (is_nested && entity->kind == ENTITY_FUNCTION) {
        write_qualifiers(writer, ((const Function *)entity)->type->this_qualifiers);
        write_ref_qualifier(writer, ((const Function *)entity)->type);
    }
    write_components(writer, entity);
    if (is_nested)
        put(writer, "E");
    if (function)
        write_discriminator(writer, entity);
}

/* Types */

static void write_parameters(Writer *writer, const Type *function)
{
    vector_each (parameter, function->parameters)
        write_type(writer, (*parameter)->unqualified);
    put(writer, function->is_variadic ? "z" : function->parameters.count ? "" : "v");
}

static void write_compound(Writer *writer, const Type *type)
{
    if (type->kind == TYPE_ARRAY) {
        text_format(&writer->out, type->length < 0 ? "A_" : "A%" PRId64 "_", type->length);
    } else if (type->qualifiers) {
        write_qualifiers(writer, type->qualifiers);
        write_type(writer, type->unqualified);
        return;
    } else if (type->kind == TYPE_FUNCTION) {
        write_qualifiers(writer, type->this_qualifiers);
        put(writer, "F");
        write_type(writer, type->target);
        write_parameters(writer, type);
        write_ref_qualifier(writer, type);
        put(writer, "E");
        return;
    } else if (type->kind == TYPE_MEMBER_POINTER) {
        put(writer, "M");
        write_type(writer, type->owner);
    } else {
        put(writer, type->kind == TYPE_POINTER ? "P" : type->kind == TYPE_REFERENCE ? "R" : "O");
    }
    write_type(writer, type->target);
}

static void write_type(Writer *writer, const Type *type)
{
    static const char *const fundamentals[TYPE_ENUM] = {
        [TYPE_VOID] = "v",
        [TYPE_BOOL] = "b",
        [TYPE_CHAR] = "c",
        [TYPE_SIGNED_CHAR] = "a",
        [TYPE_UNSIGNED_CHAR] = "h",
        [TYPE_WCHAR] = "w",
        [TYPE_CHAR16] = "Ds",
        [TYPE_CHAR32] = "Di",
        [TYPE_SHORT] = "s",
        [TYPE_UNSIGNED_SHORT] = "t",
        [TYPE_INT] = "i",
        [TYPE_UNSIGNED] = "j",
        [TYPE_LONG] = "l",
        [TYPE_UNSIGNED_LONG] = "m",
        [TYPE_LONG_LONG] = "x",
        [TYPE_UNSIGNED_LONG_LONG] = "y",
        [TYPE_FLOAT] = "f",
        [TYPE_DOUBLE] = "d",
        [TYPE_LONG_DOUBLE] = "e",
        [TYPE_NULLPTR] = "Dn",
        [TYPE_DECLTYPE_AUTO] = "Dc",
    };
    if (!type->qualifiers && type->kind < TYPE_ENUM) {
        put(writer, fundamentals[type->kind] ? fundamentals[type->kind] : "Da");
        return;
    }
    const Entity *named = type->qualifiers           ? NULL
                          : type->kind == TYPE_CLASS ? &type->record->entity
                          : type->kind == TYPE_ENUM  ? &type->enumeration->entity
                                                     : NULL;
    const void *candidate = named ? (const void *)named : type;
    if (substitute(writer, candidate))
        return;
    if (named)
        write_name(writer, named);
    else
        write_compound(writer, type);
    remember(writer, candidate);
}

/* Whole symbols */

static bool has_plain_name(const Function *function)
{
    const Entity *entity = &function->entity;
    return function->is_extern_c ||
           (entity->name && is_global(entity->parent) && strcmp(entity->name->text, "main") == 0);
}

static void write_encoding(Writer *writer, const Entity *entity)
{
    write_name(writer, entity);
    const Function *function = entity->kind == ENTITY_FUNCTION ? (const Function *)entity : NULL;
    if (!function || has_plain_name(function))
        return;
    if (entity->origin && function->role <= FUNCTION_METHOD && !function->is_conversion)
        put(writer, "Da");
    write_parameters(writer, function->type);
}

static Symbol finish(Writer *writer, const Entity *entity)
{
    int rank = entity && entity->origin ? rank_of(writer->mangler, entity, text_string(&writer->out)) : 0;
    if (rank)
        text_format(&writer->out, "_%d", rank);
    return (Symbol){text_string(&writer->out), writer->is_private};
}

Symbol mangle_function(Mangler *mangler, const Function *function, Variant variant)
{
    if (function->assembler_name)
        return (Symbol){function->assembler_name, function->is_internal};
    if (has_plain_name(function) && !function->is_internal)
        return (Symbol){function->entity.name->text, false};
    Writer writer = start(mangler, "_Z");
    writer.variant = variant;
    write_encoding(&writer, &function->entity);
    return finish(&writer, &function->entity);
}

Symbol mangle_variable(Mangler *mangler, const Variable *variable)
{
    const Entity *entity = &variable->entity;
    if (variable->assembler_name)
        return (Symbol){variable->assembler_name, variable->is_internal};
    bool is_plain = variable->is_extern_c || (entity->parent && is_global(entity->parent) && !entity->origin);
    if (entity->name && is_plain && !variable->is_internal)
        return (Symbol){entity->name->text, false};
    Writer writer = start(mangler, "_Z");
    write_name(&writer, entity);
    return finish(&writer, entity);
}

Symbol mangle_type(Mangler *mangler, const Type *type)
{
    Writer writer = start(mangler, "");
    write_type(&writer, type);
    return finish(&writer, NULL);
}

Symbol mangle_vtable(Mangler *mangler, const Class *record)
{
    Writer writer = start(mangler, "_ZTV");
    write_name(&writer, &record->entity);
    return finish(&writer, NULL);
}

/* Types and entities as messages spell them. */
#include "sema/analysis.h"
#include "support/text.h"

static const char *const BASIC_NAMES[] = {
    [TYPE_VOID] = "void",
    [TYPE_BOOL] = "bool",
    [TYPE_CHAR] = "char",
    [TYPE_SIGNED_CHAR] = "signed char",
    [TYPE_UNSIGNED_CHAR] = "unsigned char",
    [TYPE_WCHAR] = "wchar_t",
    [TYPE_CHAR16] = "char16_t",
    [TYPE_CHAR32] = "char32_t",
    [TYPE_SHORT] = "short",
    [TYPE_UNSIGNED_SHORT] = "unsigned short",
    [TYPE_INT] = "int",
    [TYPE_UNSIGNED] = "unsigned int",
    [TYPE_LONG] = "long",
    [TYPE_UNSIGNED_LONG] = "unsigned long",
    [TYPE_LONG_LONG] = "long long",
    [TYPE_UNSIGNED_LONG_LONG] = "unsigned long long",
    [TYPE_FLOAT] = "float",
    [TYPE_DOUBLE] = "double",
    [TYPE_LONG_DOUBLE] = "long double",
    [TYPE_NULLPTR] = "std::nullptr_t",
    [TYPE_UNKNOWN] = "?",
    [TYPE_AUTO] = "auto",
    [TYPE_DECLTYPE_AUTO] = "decltype(auto)",
    [TYPE_UNTYPED] = "{...}",
};

/* A type that nests itself twice at each level has a name of exponential length. */
enum { LONGEST_SPELLING = 2000 };

static void add_type(Text *text, const Type *type);
static void add_entity(Text *text, const Entity *entity);

static void add_value(Text *text, const Expr *value)
{
    if (value->kind == EXPR_ADDRESS)
        value = value->left;
    if (value->kind == EXPR_INTEGER && value->type->kind == TYPE_BOOL)
        text_add(text, value->integer ? "true" : "false");
    else if (value->kind == EXPR_INTEGER)
        text_format(text, type_is_signed(value->type) ? "%lld" : "%llu", (long long)value->integer);
    else if (value->kind == EXPR_TEMPLATE_PARAMETER && value->parameter->name)
        text_add(text, value->parameter->name->text);
    else if (value->function)
        add_entity(text, &value->function->entity);
    else if (value->variable || value->field)
        add_entity(text, value->variable ? &value->variable->entity : &value->field->entity);
    else
        text_add(text, "?");
}

static void add_arguments(Text *text, TemplateArguments arguments, const char **separator)
{
    vector_each (argument, arguments) {
        if (argument->kind == ARGUMENT_PACK) {
            add_arguments(text, argument->pack, separator);
            continue;
        }
        text_add(text, *separator);
        *separator = ", ";
        if (argument->type)
            add_type(text, argument->type);
        else if (argument->value)
            add_value(text, argument->value);
        else if (argument->origin)
            add_entity(text, &argument->origin->entity);
        if (argument->is_expansion)
            text_add(text, "...");
    }
}

static void add_argument_list(Text *text, TemplateArguments arguments)
{
    const char *separator = "";
    text_add(text, "<");
    add_arguments(text, arguments, &separator);
    text_add(text, ">");
}

static bool is_spelled_as_qualifier(const Entity *entity)
{
    bool is_ours = entity->kind == ENTITY_NAMESPACE && entity->is_bundled && entity->parent->parent && entity->name &&
                   entity->name->text[0] == '_';
    return entity->kind == ENTITY_CLASS || (entity->name && !is_ours);
}

static void add_name(Text *text, const Entity *entity)
{
    const Entity *parent = entity->parent;
    while (parent && parent->parent && !is_spelled_as_qualifier(parent))
        parent = parent->parent;
    if (parent && parent->parent && parent->kind != ENTITY_FUNCTION) {
        add_entity(text, parent);
        text_add(text, "::");
    }
    bool is_closure = entity->kind == ENTITY_CLASS && ((const Class *)entity)->is_closure;
    text_add(text, entity->name ? entity->name->text : is_closure ? "(lambda)" : "(unnamed)");
}

static void add_entity(Text *text, const Entity *entity)
{
    add_name(text, entity);
    if (entity->origin)
        add_argument_list(text, entity->arguments);
}

static void add_qualifiers(Text *text, unsigned qualifiers, const char *before, const char *after)
{
    static const char *const WORDS[] = {"const", "volatile", "__restrict__"};
    for (int i = 0; i < ARRAY_COUNT(WORDS); i++)
        if (qualifiers & (1u << i))
            text_format(text, "%s%s%s", before, WORDS[i], after);
}

static void add_parameters(Text *text, const Type *function)
{
    text_add(text, "(");
    for (int i = 0; i < function->parameters.count; i++) {
        text_add(text, i ? ", " : "");
        add_type(text, function->parameters.items[i]);
    }
    text_add(text, !function->is_variadic ? ")" : function->parameters.count ? ", ...)" : "...)");
    add_qualifiers(text, function->this_qualifiers, " ", "");
}

static bool needs_parentheses(const Type *target)
{
    return target->kind == TYPE_ARRAY || target->kind == TYPE_FUNCTION;
}

/* What stands to the left of a declarator's name. */
static void add_prefix(Text *text, const Type *type)
{
    if (type->kind >= TYPE_POINTER || type->kind == TYPE_EXPANSION) {
        add_prefix(text, type->target);
        if (needs_parentheses(type) || type->kind == TYPE_EXPANSION)
            return;
        char last = text->bytes[text->length - 1];
        text_add(text, last == '*' || last == '(' ? "" : " ");
        text_add(text, needs_parentheses(type->target) ? "(" : "");
        if (type->owner)
            add_type(text, type->owner);
        text_add(text, type->owner                    ? "::*"
                       : type->kind == TYPE_POINTER   ? "*"
                       : type->kind == TYPE_REFERENCE ? "&"
                                                      : "&&");
        add_qualifiers(text, type->qualifiers, " ", "");
        return;
    }
    add_qualifiers(text, type->qualifiers, "", " ");
    if (type->record || type->enumeration) {
        add_entity(text, type->record ? &type->record->entity : &type->enumeration->entity);
    } else if (type->kind == TYPE_SPECIALISATION) {
        add_entity(text, &type->origin->entity);
        if (!type_is_bare_template(type))
            add_argument_list(text, type->arguments);
    } else if (type->kind == TYPE_PARAMETER) {
        /* Parameters are interned by their index, so their own names are gone. */
        text_format(text, "T%d", type->parameter->index + 1);
    } else {
        text_add(text, BASIC_NAMES[type->kind]);
    }
}

static void add_suffix(Text *text, const Type *type)
{
    for (; type->kind >= TYPE_POINTER || type->kind == TYPE_EXPANSION; type = type->target) {
        if (type->kind == TYPE_FUNCTION)
            add_parameters(text, type);
        else if (type->kind == TYPE_ARRAY && type->length >= 0)
            text_format(text, "[%lld]", (long long)type->length);
        else if (type->kind == TYPE_ARRAY)
            text_add(text, "[]");
        else if (type->kind == TYPE_EXPANSION)
            text_add(text, "...");
        else if (needs_parentheses(type->target))
            text_add(text, ")");
    }
}

static void add_type(Text *text, const Type *type)
{
    if (text->length > LONGEST_SPELLING) {
        text_add(text, "...");
        return;
    }
    add_prefix(text, type);
    add_suffix(text, type);
}

const char *sema_type_name(Sema *sema, const Type *type)
{
    Text text = {.arena = sema->arena};
    add_type(&text, type);
    return text_string(&text);
}

const char *sema_entity_name(Sema *sema, const Entity *entity)
{
    Text text = {.arena = sema->arena};
    add_entity(&text, entity);
    return text_string(&text);
}

const char *sema_signature(Sema *sema, const Function *function)
{
    Text text = {.arena = sema->arena};
    add_entity(&text, &function->entity);
    add_parameters(&text, function->type);
    return text_string(&text);
}

const char *sema_pretty_function(Sema *sema, const Function *function)
{
    Text text = {.arena = sema->arena};
    const Entity *entity = &function->entity;
    if (function->role != FUNCTION_CONSTRUCTOR && function->role != FUNCTION_DESTRUCTOR && !function->is_conversion)
        text_format(&text, "%s ", sema_type_name(sema, function->type->target));
    add_name(&text, entity);
    add_parameters(&text, function->type);
    for (int i = 0; entity->origin && i < entity->arguments.count; i++) {
        const TemplateParameter *parameter = entity->origin->forms.items[0]->parameters.items[i];
        const char *separator = "";
        text_add(&text, i ? "; " : " [with ");
        if (parameter->type && !parameter->type->is_dependent)
            text_format(&text, "%s ", sema_type_name(sema, parameter->type));
        text_format(&text, "%s = %s", parameter->name ? parameter->name->text : "<anonymous>",
                    parameter->is_pack ? "{" : "");
        add_arguments(&text, (TemplateArguments){&entity->arguments.items[i], 1, 1}, &separator);
        text_format(&text, "%s%s", parameter->is_pack ? "}" : "", i + 1 == entity->arguments.count ? "]" : "");
    }
    return text_string(&text);
}

const char *sema_argument_types(Sema *sema, ExprList arguments)
{
    Text text = {.arena = sema->arena};
    for (int i = 0; i < arguments.count; i++) {
        text_add(&text, i ? ", " : "");
        if (arguments.items[i]->kind == EXPR_OVERLOADS)
            text_add(&text, arguments.items[i]->overloads->id.name->text);
        else
            add_type(&text, arguments.items[i]->type);
    }
    return text_string(&text);
}

/* Parameter packs ([temp.variadic]). A pattern is parsed once with its packs unknown, which notes where it mentions
 * them; at the ellipsis it is parsed again for each element. */
#include "sema/analysis.h"

Symbol *pack_create(Sema *sema, Scope *scope, const Name *name, int position, Symbol *unexpanded, bool is_open)
{
    Symbol *symbol = scope_add(sema, scope, SYMBOL_PACK, name, position);
    symbol->pack = ARENA_MAKE(sema->arena, Pack, .unexpanded = unexpanded, .is_open = is_open);
    return symbol;
}

Symbol *pack_mention(Sema *sema, Symbol *pack, int position)
{
    for (const PackExpansion *expansion = sema->context.expansion; expansion; expansion = expansion->outer)
        vector_each (mention, expansion->mentions)
            if (mention->position == position && expansion->element < pack->pack->elements.count)
                return pack->pack->elements.items[expansion->element];
    vector_push(sema->arena, sema->context.mentions, (Mention){position, pack});
    return pack->pack->unexpanded;
}

void pack_mention_all(Sema *sema, Range range)
{
    for (int i = range.begin; i < range.end; i++)
        if (sema->tokens[i].kind == TOKEN_ELLIPSIS)
            return;
    const Scope *scope = sema->context.head->form->parameter_scope;
    for (int i = range.begin; i < range.end; i++) {
        Symbol *symbol = map_get(&scope->symbols, sema->tokens[i].spelling);
        if (symbol && symbol->kind == SYMBOL_PACK)
            pack_mention(sema, symbol, i);
    }
}

int pack_begin_expansion(Sema *sema, Range pattern, PackExpansion *expansion)
{
    *expansion = (PackExpansion){.outer = sema->context.expansion};
    Mentions *pending = sema->context.mentions;
    int kept = 0, length = PACK_ABSENT;
    vector_each (mention, *pending) {
        if (mention->position < pattern.begin || mention->position >= pattern.end) {
            pending->items[kept++] = *mention;
            continue;
        }
        vector_push(sema->arena, &expansion->mentions, *mention);
        int own = mention->pack->pack->is_open ? PACK_OPEN : mention->pack->pack->elements.count;
        if (own >= 0 && length >= 0 && own != length)
            report_error(sema, sema_location(sema, mention->position),
                         "packs of %d and %d elements are expanded together", length, own);
        length = length == PACK_ABSENT || own < length ? own : length;
    }
    pending->count = kept;
    return length;
}

Parsed pack_parse_element(Sema *sema, PackExpansion *expansion, int element, Goal goal, Range pattern)
{
    /* A generic lambda in the pattern keeps it for later. */
    expansion->element = element;
    sema->context.expansion = arena_copy(sema->arena, expansion, sizeof *expansion);
    Parsed parsed = sema_parse(sema, goal, pattern);
    sema->context.expansion = expansion->outer;
    return parsed;
}

static bool stands_for_many(const Pack *pack, int element)
{
    return element < pack->arguments.count && pack->arguments.items[element].is_expansion;
}

bool pack_element_is_expansion(const PackExpansion *expansion, int element)
{
    vector_each (mention, expansion->mentions)
        if (stands_for_many(mention->pack->pack, element))
            return true;
    return false;
}

static void report_no_pack(Sema *sema, Range pattern)
{
    report_error(sema, sema_location(sema, pattern.begin), "'...' follows something that holds no parameter pack");
}

void pack_expand_values(Sema *sema, ExprList *list, Expr *first_parse, Range pattern)
{
    PackExpansion expansion;
    int length = pack_begin_expansion(sema, pattern, &expansion);
    if (length == PACK_ABSENT && !expr_is_unknown(first_parse))
        report_no_pack(sema, pattern);
    if (length < 0)
        vector_push(sema->arena, list, expr_unknown(sema, first_parse->location));
    for (int i = 0; i < length; i++) {
        Parsed parsed = pack_parse_element(sema, &expansion, i, GOAL_EXPRESSION, pattern);
        vector_push(sema->arena, list, parsed.failed ? expr_unknown(sema, first_parse->location) : parsed.expr);
    }
}

void pack_expand_arguments(Sema *sema, TemplateArguments *list, TemplateArgument first_parse, Range pattern)
{
    PackExpansion expansion;
    int length = pack_begin_expansion(sema, pattern, &expansion);
    if (length == PACK_ABSENT && !arguments_are_dependent((TemplateArguments){&first_parse, 1, 1}))
        report_no_pack(sema, pattern);
    first_parse.is_expansion = true;
    if (length < 0)
        vector_push(sema->arena, list, first_parse);
    for (int i = 0; i < length; i++) {
        TemplateArguments parsed = pack_parse_element(sema, &expansion, i, GOAL_TEMPLATE_ARGUMENTS, pattern).arguments;
        vector_push(sema->arena, list,
                    parsed.count ? parsed.items[0] : argument_of_type(type_basic(sema, TYPE_UNKNOWN)));
        vector_last(*list).is_expansion = pack_element_is_expansion(&expansion, i);
    }
}

/* Returns whether the operand holds a pack. */
static bool add_operand(Sema *sema, ExprList *operands, Range operand)
{
    if (range_is_empty(operand))
        return false;
    int pending = sema->context.mentions->count;
    Expr *first_parse = sema_parse_expression(sema, operand);
    bool has_pack = sema->context.mentions->count > pending;
    if (has_pack)
        pack_expand_values(sema, operands, first_parse, operand);
    else
        vector_push(sema->arena, operands, first_parse);
    return has_pack;
}

Expr *pack_fold(Sema *sema, Range left, TokenKind symbol, Range right, Location location)
{
    ExprList operands = {0};
    bool from_right = add_operand(sema, &operands, left);
    if (!add_operand(sema, &operands, right) && !from_right && !exprs_are_unknown(operands))
        return report_expr(sema, location, "a fold needs a parameter pack");
    if (!operands.count) {
        Expr *neutral = expr_integer(sema, type_basic(sema, TYPE_BOOL), symbol == TOKEN_AND, location);
        if (symbol == TOKEN_COMMA)
            return cast_c_style(sema, type_basic(sema, TYPE_VOID), neutral, location);
        return symbol == TOKEN_AND || symbol == TOKEN_OR
                   ? neutral
                   : report_expr(sema, location, "a fold over '%s' needs at least one value",
                                 token_kind_spelling(symbol));
    }
    Expr *result = operands.items[from_right ? operands.count - 1 : 0];
    for (int i = 1; i < operands.count; i++)
        result = from_right ? operator_binary(sema, symbol, operands.items[operands.count - 1 - i], result, location)
                            : operator_binary(sema, symbol, result, operands.items[i], location);
    return expr_parenthesised(sema, result);
}

Expr *pack_size(Sema *sema, int position)
{
    const Token *token = &sema->tokens[position];
    SymbolList found = lookup_unqualified(sema, token->spelling, position, WANT_ANYTHING);
    if (!found.count || found.items[0]->kind != SYMBOL_PACK)
        return report_expr(sema, token->location, "'%s' is not a parameter pack", token->spelling->text);
    const Pack *pack = found.items[0]->pack;
    sema->parameter_uses++;
    return pack->is_open || pack->has_expansion
               ? expr_unknown(sema, token->location)
               : expr_integer(sema, type_basic(sema, TYPE_UNSIGNED_LONG), pack->elements.count, token->location);
}

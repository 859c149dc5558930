/* Inline PTX without branches. Each register becomes a hidden local of 64 bits, and each instruction a call of its
 * namesake in <simt/device/ptx.h>, on its operands in a row:
 *
 *     @p ld.global.v2.f32 {%0, %1}, [%2+8];        if (p) ld_v2_f32(r0, r1, r2 + 8);
 *
 * Whatever has no namesake there is refused. */
#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "sema/analysis.h"
#include "support/text.h"

/* The parts of a name that change no result. */
static const char HINTS[] =
    "@(global|shared|shared::cta|const|local|nc|ca|cg|cs|lu|wb|wt|L[12]::!(cache_hint)|weak|cta|gpu|sys|"
    "aligned|rn|approx|full|m8n8)";

typedef struct {
    const char *name;
    Variable *bits;
    Variable *output; /* a reference, or NULL */
    bool is_predicate;
} Register;

typedef struct {
    Sema *sema;
    Location location;
    VECTOR(Register) registers; /* those of inner blocks come last */
    const char *next;           /* in the text */
    const char *instruction;
} Assembly;

static Expr *number(Assembly *assembly, uint64_t value)
{
    Type *type = type_basic(assembly->sema, TYPE_UNSIGNED_LONG_LONG);
    return expr_integer(assembly->sema, type, (int64_t)value, assembly->location);
}

static Expr *use(Assembly *assembly, Variable *variable)
{
    return expr_variable(assembly->sema, variable, assembly->location);
}

static Variable *new_register(Assembly *assembly, Expr *value)
{
    return variable_hidden(assembly->sema, type_basic(assembly->sema, TYPE_UNSIGNED_LONG_LONG), value);
}

static void name_register(Assembly *assembly, const char *name, Expr *value, Variable *output)
{
    Register named = {name, new_register(assembly, value), output, strstr(assembly->instruction, ".pred")};
    vector_push(assembly->sema->arena, &assembly->registers, named);
}

/* NULL if the library has no such member with so many parameters. */
static Expr *call_member(Assembly *assembly, const char *name, ExprList arguments)
{
    Sema *sema = assembly->sema;
    const Symbol *library = lookup_library(sema, false, "__simt_ptx");
    if (!library || library->kind != SYMBOL_TAG || !type_require_complete(sema, library->type, assembly->location))
        return NULL;
    SymbolList found = lookup_in(sema, library->type->record->state->scope, name_of(sema->compilation, name),
                                 POSITION_LAST, WANT_ANYTHING);
    vector_each (symbol, found)
        if ((*symbol)->kind == SYMBOL_FUNCTION && (*symbol)->function->type->parameters.count == arguments.count)
            return call_function(sema, (*symbol)->function, NULL, arguments, assembly->location);
    return NULL;
}

/* The text */

static char peek(Assembly *assembly)
{
    for (;; assembly->next++) {
        if (strncmp(assembly->next, "//", 2) == 0)
            assembly->next += strcspn(assembly->next, "\n");
        if (!isspace((unsigned char)*assembly->next))
            return *assembly->next;
    }
}

static bool accept(Assembly *assembly, char wanted)
{
    bool is_there = peek(assembly) == wanted;
    assembly->next += is_there;
    return is_there;
}

/* Empty if there is none. A leading % or two are left out. */
static const char *word(Assembly *assembly)
{
    peek(assembly);
    const char *start = assembly->next;
    bool is_operand = start[0] == '%' && isdigit((unsigned char)start[1]);
    const char *end = start + strspn(start, "%-");
    start += is_operand ? 0 : strspn(start, "%");
    while (isalnum((unsigned char)*end) || (*end && strchr("_$.:", *end)))
        end++;
    assembly->next = end;
    return arena_format(assembly->sema->arena, "%.*s", (int)(end - start), start);
}

/* "ld.global.nc.f32" is ld_f32. In cvta the address space is the point. */
static const char *member_for(Assembly *assembly, const char *dotted)
{
    Text name = {.arena = assembly->sema->arena};
    bool has_hints = strncmp(dotted, "cvta.", strlen("cvta.")) != 0, is_approximate = strstr(dotted, ".approx");
    for (const char *rest = dotted; *rest; rest += *rest == '.') {
        const char *part = arena_format(name.arena, "%.*s", (int)strcspn(rest, "."), rest);
        bool is_hint = fnmatch(HINTS, part, FNM_EXTMATCH) == 0 || (is_approximate && strcmp(part, "ftz") == 0);
        if (rest == dotted || !has_hints || !is_hint)
            text_format(&name, "%s%s", rest == dotted ? "" : "_", part);
        rest += strlen(part);
    }
    return text_string(&name);
}

/* Operands. Each of these gives NULL or false for what it does not know. */

static Expr *immediate(Assembly *assembly, const char *text)
{
    bool is_bits = text[0] == '0' && text[1] && strchr("fFdD", text[1]), is_decimal = strchr(text, '.');
    char *end;
    uint64_t bits = strtoull(text + (is_bits ? 2 : 0), &end, is_bits ? 16 : 0);
    bool is_double = strstr(assembly->instruction, ".f64"), is_single = strstr(assembly->instruction, ".f32");
    if (is_bits ? (tolower(text[1]) == 'd' ? is_single : is_double) : is_decimal && is_single == is_double)
        return NULL;
    if (is_decimal) {
        double wide = strtod(text, &end);
        float narrow = (float)wide;
        bits = 0;
        memcpy(&bits, is_double ? (void *)&wide : &narrow, is_double ? sizeof wide : sizeof narrow);
    }
    return end > text && (!*end || strcmp(end, "U") == 0) ? number(assembly, bits) : NULL;
}

static Expr *scalar(Assembly *assembly)
{
    bool is_negated = accept(assembly, '!');
    const char *name = word(assembly);
    for (int i = assembly->registers.count; i-- > 0;) {
        if (strcmp(assembly->registers.items[i].name, name) != 0)
            continue;
        if (assembly->registers.items[i].is_predicate && strstr(assembly->instruction, "cp.async"))
            return NULL; /* it would pass for a size */
        Expr *value = use(assembly, assembly->registers.items[i].bits);
        return is_negated ? operator_unary(assembly->sema, TOKEN_BANG, value, assembly->location) : value;
    }
    if (is_negated)
        return NULL;
    if (strcmp(name, "_") == 0)
        return number(assembly, 0);
    const char *special = arena_format(assembly->sema->arena, "read_%s", member_for(assembly, name));
    return immediate(assembly, name) ?: call_member(assembly, special, (ExprList){0});
}

static Expr *address(Assembly *assembly, bool is_shared)
{
    Expr *sum = scalar(assembly);
    if (sum && (accept(assembly, '+') || peek(assembly) == '-')) {
        Expr *offset = scalar(assembly);
        sum = offset ? operator_binary(assembly->sema, TOKEN_PLUS, sum, offset, assembly->location) : NULL;
    }
    if (!sum || !accept(assembly, ']'))
        return NULL;
    return is_shared ? call_member(assembly, "from_shared", exprs_of(assembly->sema, sum, NULL)) : sum;
}

/* Every operand is in a register, so that any may be written. Only the first address can be a shared one. */
static bool read_operands(Assembly *assembly, ExprList *operands)
{
    bool is_shared = strstr(assembly->instruction, ".shared");
    while (!accept(assembly, ';') && peek(assembly)) {
        if (operands->count && !accept(assembly, ',') && !accept(assembly, '|'))
            return false;
        accept(assembly, '{');
        bool is_address = accept(assembly, '[');
        Expr *value = is_address ? address(assembly, is_shared) : scalar(assembly);
        if (!value)
            return false;
        is_shared &= !is_address;
        accept(assembly, '}');
        vector_push(assembly->sema->arena, operands,
                    value->category == VALUE_LVALUE ? value : use(assembly, new_register(assembly, value)));
    }
    return true;
}

/* Statements of the text */

/* After ".reg": a type, and names such as "p, t<3>". */
static bool declare_registers(Assembly *assembly)
{
    enum { MOST_REGISTERS = 256 };
    while (peek(assembly) == '.')
        assembly->instruction = arena_format(assembly->sema->arena, "%s%s", assembly->instruction, word(assembly));
    if (strstr(assembly->instruction, ".v"))
        return false;
    do {
        const char *name = word(assembly);
        if (!accept(assembly, '<')) {
            name_register(assembly, name, number(assembly, 0), NULL);
            continue;
        }
        long count = strtol(word(assembly), NULL, 10);
        if (!accept(assembly, '>') || count > MOST_REGISTERS)
            return false;
        for (int i = 0; i < count; i++)
            name_register(assembly, arena_format(assembly->sema->arena, "%s%d", name, i), number(assembly, 0), NULL);
    } while (accept(assembly, ','));
    return accept(assembly, ';');
}

static bool execute(Assembly *assembly)
{
    const char *name = member_for(assembly, assembly->instruction);
    if (strncmp(name, "mov_", strlen("mov_")) == 0 && peek(assembly) == '{')
        name = arena_format(assembly->sema->arena, "%s_split", name);
    ExprList operands = {0};
    Expr *call = read_operands(assembly, &operands) ? call_member(assembly, name, operands) : NULL;
    if (call)
        statement_expression(assembly->sema, call);
    return call;
}

static bool read_instruction(Assembly *assembly)
{
    assembly->instruction = "";
    bool is_guarded = accept(assembly, '@');
    Expr *guard = is_guarded ? scalar(assembly) : NULL;
    assembly->instruction = word(assembly);
    if (!is_guarded)
        return strncmp(assembly->instruction, ".reg", strlen(".reg")) == 0 ? declare_registers(assembly)
                                                                           : execute(assembly);
    if (!guard)
        return false;
    Stmt *choice = statement_begin_if(assembly->sema, guard, false, assembly->location);
    bool is_known = execute(assembly);
    statement_end_body(assembly->sema, choice);
    return is_known;
}

static bool read_text(Assembly *assembly)
{
    VECTOR(int) outer_counts = {0};
    while (peek(assembly)) {
        if (accept(assembly, '{'))
            vector_push(assembly->sema->arena, &outer_counts, assembly->registers.count);
        else if (outer_counts.count && accept(assembly, '}'))
            assembly->registers.count = outer_counts.items[--outer_counts.count];
        else if (!accept(assembly, ';') && !read_instruction(assembly))
            return false;
    }
    return true;
}

/* The asm statement */

/* Moves `*position` past adjacent strings. NULL if there are none. */
static const char *read_string(Sema *sema, int *position)
{
    int first = *position;
    while (sema->tokens[*position].kind == TOKEN_STRING)
        ++*position;
    const Expr *string = *position > first ? literal_expr(sema, (Range){first, *position}) : NULL;
    return string && string->kind == EXPR_STRING ? string->bytes : NULL;
}

/* Such as "+r"(count). An output keeps its old value if a guard skips its instruction. */
static bool bind_operand(Assembly *assembly, int *position)
{
    Sema *sema = assembly->sema;
    const char *constraint = read_string(sema, position);
    const Token *open = &sema->tokens[*position];
    if (!constraint || fnmatch("?([=+])?(&)[hrlfdn]", constraint, FNM_EXTMATCH) != 0 || open->kind != TOKEN_LEFT_PAREN)
        return false;
    Expr *value = expr_resolved(sema, sema_parse_expression(sema, (Range){*position + 1, open->partner}));
    *position = open->partner + 1;
    if (expr_is_unknown(value) || value->type->record)
        return false;
    Variable *output = strchr("=+", constraint[0])
                           ? variable_hidden(sema, type_reference(sema, value->type, TYPE_REFERENCE), value)
                           : NULL;
    bool is_read = constraint[0] != '=' || strchr(assembly->next, '@');
    ExprList source = exprs_of(sema, !is_read ? number(assembly, 0) : output ? use(assembly, output) : value, NULL);
    name_register(assembly, arena_format(sema->arena, "%%%d", assembly->registers.count),
                  call_library(sema, "__simt_ptx_bits", source, assembly->location), output);
    return true;
}

/* The outputs and the inputs, each after a colon. What follows a third colon only restrains an optimiser. */
static bool bind_operands(Assembly *assembly, int position, int end)
{
    for (int colons = 0; position < end && colons < 3;) {
        TokenKind kind = assembly->sema->tokens[position].kind;
        colons += kind == TOKEN_COLON ? 1 : kind == TOKEN_SCOPE ? 2 : 0;
        if (kind == TOKEN_COLON || kind == TOKEN_SCOPE || kind == TOKEN_COMMA)
            position++;
        else if (!bind_operand(assembly, &position))
            return false;
    }
    return true;
}

void assembly_statement(Sema *sema, Range range)
{
    int position = sema->tokens[range.end - 1].partner + 1;
    Assembly assembly = {sema, sema_location(sema, range.begin), .next = read_string(sema, &position),
                         .instruction = ""};
    if (assembly.next && !peek(&assembly))
        return;
    statement_open_block(sema, assembly.location);
    if (!assembly.next || !bind_operands(&assembly, position, range.end - 1) || !read_text(&assembly))
        report_unsupported(sema, assembly.location,
                           *assembly.instruction
                               ? arena_format(sema->arena, "this use of '%s' in inline assembly", assembly.instruction)
                               : "this form of inline assembly (asm)");
    vector_each (known, assembly.registers) {
        if (!known->output)
            continue;
        ExprList arguments = exprs_of(sema, use(&assembly, known->output), use(&assembly, known->bits));
        statement_expression(sema, call_library(sema, "__simt_ptx_assign", arguments, assembly.location));
    }
    statement_end_block(sema);
}

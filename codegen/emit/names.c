/* Identifiers. They stay as close to the user's as C allows: the second `i` of a function becomes `i_2`. */
#include "codegen/emit/state.h"

#include <string.h>

enum { LONGEST_HINT = 48 };

static const char keywords[] = "asm auto break case char const continue default do double else enum extern float for "
                               "goto if inline int linux long register restrict return short signed sizeof static "
                               "struct switch typedef typeof union unix unsigned void volatile while ";

/* What the emitter or a C compiler may call unasked. A static function of that name would capture the call. */
static const char implied_symbols[] = "abort alloca bcmp calloc fputc fputs fwrite main memchr memcmp memmove "
                                      "pthread_getspecific pthread_key_create pthread_once pthread_setspecific "
                                      "aligned_alloc putchar puts sincos sincosf stpcpy strcpy strlen ";

static void add_words(Emitter *emitter, Map *map, const char *words)
{
    for (const char *end = NULL; (end = strchr(words, ' ')); words = end + 1)
        map_put(emitter->arena, map, name_intern(emitter->module->compilation, words, end - words), (void *)2);
}

static bool is_reserved(Emitter *emitter, const char *name)
{
    bool is_implementations = name[0] == '_' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z'));
    return is_implementations || !strncmp(name, "simt_", 5) || !strncmp(name, "SIMT_", 5) ||
           map_get(&emitter->state->keywords, name_of(emitter->module->compilation, name));
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_word_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_';
}

/* "ns::Box<int>::size" gives "ns_Box_size". */
static const char *identifier_like(Emitter *emitter, const char *hint)
{
    char name[LONGEST_HINT + 2];
    int length = 0, depth = 0;
    for (const char *c = hint; *c && length < LONGEST_HINT; c++) {
        depth += (*c == '<') - (*c == '>' && depth > 0);
        if (depth || !is_word_character(*c))
            continue;
        if (length && !is_word_character(c[-1]))
            name[length++] = '_';
        name[length++] = *c;
    }
    name[length] = '\0';
    bool is_usable = length && !is_digit(name[0]) && !is_reserved(emitter, name);
    return is_usable ? arena_copy(emitter->arena, name, length + 1) : spell(emitter, "u_%s", name);
}

static const char *claim(Emitter *emitter, Map *scope, const char *stem, const char *separator)
{
    Compilation *compilation = emitter->module->compilation;
    Name *first = name_of(compilation, stem), *name = first;
    intptr_t suffix = (intptr_t)map_get(scope, first);
    if (!suffix)
        suffix = 2;
    while (map_get(scope, name) || map_get(&emitter->state->taken, name))
        name = name_of(compilation, spell(emitter, "%s%s%d", stem, separator, (int)suffix++));
    map_put(emitter->arena, scope, name, (void *)2);
    map_put(emitter->arena, scope, first, (void *)suffix);
    return name->text;
}

const char *emit_fresh_name(Emitter *emitter, const char *hint)
{
    Map *scope = &emitter->state->current.taken;
    return hint ? claim(emitter, scope, identifier_like(emitter, hint), "_") : claim(emitter, scope, "t", "");
}

static bool is_library_function(Emitter *emitter, const char *name)
{
    size_t length = strlen(name);
    return ir_builtin_for_libc(name) ||
           (name[length - 1] == 'f' && ir_builtin_for_libc(spell(emitter, "%.*s", (int)length - 1, name)));
}

const char *emit_global_name(Emitter *emitter, const char *hint)
{
    const char *stem = identifier_like(emitter, hint);
    return claim(emitter, &emitter->state->taken,
                 is_library_function(emitter, stem) ? spell(emitter, "%s_", stem) : stem, "_");
}

const char *emit_field_name(Emitter *emitter, const IrField *field)
{
    return is_reserved(emitter, field->name) ? spell(emitter, "u_%s", field->name) : field->name;
}

const char *emit_variable_name(Emitter *emitter, const IrVariable *variable)
{
    const char *name = map_get(&emitter->state->names, variable);
    if (!name)
        name = map_get(&emitter->state->current.names, variable);
    if (!name) {
        name = emit_fresh_name(emitter, variable->name);
        map_put(emitter->arena, &emitter->state->current.names, variable, (void *)name);
    }
    return name;
}

const char *emit_specifiers(IrLinkage linkage)
{
    return linkage == IR_LINK_INTERNAL ? "static " : linkage == IR_LINK_MERGED ? "__attribute__((weak)) " : "";
}

const char *emit_link_name(Emitter *emitter, const char *name, const char *symbol, IrLinkage linkage)
{
    if (linkage == IR_LINK_INTERNAL || !strcmp(name, symbol))
        return "";
    return spell(emitter, " __asm__(%s)", emit_quoted(emitter, symbol));
}

static bool is_identifier(const char *symbol)
{
    while (is_word_character(*symbol))
        symbol++;
    return !*symbol;
}

/* C names keep their spelling, so that the C compiler knows its library. That it might is also why other external
 * names get a suffix. */
static void name_global(Emitter *emitter, const void *object, const char *hint, const char *symbol, bool is_external,
                        bool is_first_round)
{
    bool keeps_symbol = is_external && is_identifier(symbol) && !is_reserved(emitter, symbol);
    if (keeps_symbol != is_first_round)
        return;
    const char *name = symbol;
    if (keeps_symbol)
        map_put(emitter->arena, &emitter->state->taken, name_of(emitter->module->compilation, symbol), (void *)2);
    else
        name = emit_global_name(emitter, is_external ? spell(emitter, "%s_", identifier_like(emitter, hint)) : hint);
    map_put(emitter->arena, &emitter->state->names, object, (void *)name);
}

void emit_reserve_words(Emitter *emitter, const char *words)
{
    add_words(emitter, &emitter->state->keywords, keywords);
    add_words(emitter, &emitter->state->keywords, words);
}

void emit_name_globals(Emitter *emitter)
{
    emit_reserve_words(emitter, "");
    add_words(emitter, &emitter->state->taken, implied_symbols);
    for (int is_first_round = 1; is_first_round >= 0; is_first_round--) {
        vector_each (slot, emitter->module->functions) {
            const IrFunction *function = *slot;
            /* A debugger should find a kernel's code under its name, not its descriptor. */
            bool yields_name = emitter->options->debug && function->side == IR_SIDE_KERNEL;
            name_global(emitter, function,
                        yields_name ? spell(emitter, "%s descriptor", function->name) : function->name,
                        function->symbol, emit_linkage(emitter, function) != IR_LINK_INTERNAL, is_first_round);
        }
        vector_each (slot, emitter->module->variables) {
            const IrVariable *variable = *slot;
            /* Shared variables are named by each function that has a pointer to them. */
            if (variable->storage < IR_SHARED)
                name_global(emitter, variable,
                            variable->is_string ? "string"
                            : variable->name    ? variable->name
                                                : "data",
                            variable->symbol, variable->linkage != IR_LINK_INTERNAL, is_first_round);
        }
    }
}

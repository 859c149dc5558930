/* Most of what a program has without asking, it never uses, and reading it all would triple the time to start. So with
 * an index of the names that each implicit header declares (index.c), a header is read only once a file mentions one of
 * its names. Its tokens still come before the program's, as if it had been there from the start. */
#include <string.h>

#include "lexer/state.h"

static HeaderSet providers_of(const Name *name)
{
    const Binding *binding = name->macro;
    return binding ? binding->providers : 0;
}

/* The header's own path counts among its names, so that an #include of it is recognised. */
static const char *read_index_line(Preprocessor *pp, const char *line)
{
    HeaderSet bit = (HeaderSet)1 << pp->implicit_paths.count;
    size_t length = strcspn(line, " \n");
    Name *path = name_of(pp->compilation, arena_format(pp->arena, "%s/%.*s", pp->options->home, (int)length, line));
    vector_push(pp->arena, &pp->implicit_paths, path);
    macro_binding(pp, path)->providers = bit;
    for (line += length; *line == ' '; line += length) {
        length = strcspn(++line, " \n");
        macro_binding(pp, name_intern(pp->compilation, line, length))->providers |= bit;
    }
    return *line ? line + 1 : line;
}

bool demand_start(Preprocessor *pp, const char *header)
{
    const char *line = pp->options->index;
    if (!line || pp->implicit_paths.count || strcmp(header, IMPLICIT_HEADER) != 0)
        return false;
    while (*line && pp->implicit_paths.count < MOST_IMPLICIT_HEADERS)
        line = read_index_line(pp, line);
    static const char *const assembly[] = {"asm", "__asm", "__asm__"};
    for (int i = 0; i < ARRAY_COUNT(assembly); i++)
        macro_binding(pp, name_of(pp->compilation, assembly[i]))->providers =
            providers_of(name_of(pp->compilation, "__simt_ptx"));
    Binding *std = macro_binding(pp, pp->names.std);
    pp->implicit_in_std = std->providers;
    std->providers = 0;
    pp->file->output = &pp->program;
    return true;
}

/* Names such as `size` and `data` are everywhere, so those of std count only once that namespace is mentioned too. */
void demand_mention(Preprocessor *pp, const Name *name)
{
    pp->file->wanted |= providers_of(name);
    if (name == pp->names.std)
        pp->implicit_in_std = 0;
}

void demand_survey(Preprocessor *pp)
{
    OpenFile *file = pp->file;
    file->output = pp->implicit_paths.count ? &pp->program : &pp->library;
    if (!pp->implicit_paths.count)
        return;
    HeaderSet own = providers_of(name_of(pp->compilation, file->inclusion->path));
    if (own)
        file->output = &pp->library;
    pp->implicit_read |= own;
    file->allowed = own - 1; /* the headers before it, or all */
    vector_each (lexeme, file->header->lexemes)
        demand_mention(pp, lexeme->spelling);
}

bool demand_open_next(Preprocessor *pp)
{
    HeaderSet missing = pp->file ? pp->file->wanted & pp->file->allowed : 0;
    missing &= ~(pp->implicit_read | pp->implicit_in_std);
    if (!missing)
        return false;
    int first = __builtin_ctzll(missing);
    pp->implicit_read |= (HeaderSet)1 << first;
    include_implicit(pp, pp->implicit_paths.items[first]);
    return true;
}

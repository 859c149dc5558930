/* Finding headers, and the stack of open files. Each path is tried once, and each file read and scanned once. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lexer/state.h"
#include "support/limits.h"

typedef struct {
    const char *name;
    bool is_quoted, is_next;
    Location location;
} Request;

typedef struct {
    Header *header;
    const char *path;
    Origin origin;
    int directory;
} Found;

static void open_file(Preprocessor *pp, Found found, Location included_at)
{
    if (pp->files.count > LIMIT_INCLUDE_DEPTH)
        diagnose_fatal(pp->compilation, included_at, "#include nests deeper than the limit of %d", LIMIT_INCLUDE_DEPTH);
    if (++pp->inclusion_count > LIMIT_INCLUSIONS)
        diagnose_fatal(pp->compilation, included_at, "the source passes the limit of %d inclusions", LIMIT_INCLUSIONS);
    Header *header = found.header;
    Inclusion *inclusion = inclusion_add(pp->compilation, header->file, found.path, found.origin, included_at);
    if (!header->lexemes.count) {
        header->lexemes = scan_file(pp->compilation, header->file, inclusion->start);
        if (included_at)
            vector_push(pp->arena, &pp->result.headers, (HeaderUse){found.path, found.origin, included_at});
    }
    vector_push(pp->arena, &pp->files,
                (OpenFile){.header = header,
                           .inclusion = inclusion,
                           .next = header->lexemes.items,
                           .directory = found.directory,
                           .first_conditional = pp->conditionals.count});
    pp->file = &vector_last(pp->files);
    demand_survey(pp);
    demand_open_next(pp);
}

void include_open_text(Preprocessor *pp, File *file, const char *path, Origin origin)
{
    open_file(pp, (Found){ARENA_MAKE(pp->arena, Header, .file = file), path, origin, -1}, 0);
}

void include_close(Preprocessor *pp)
{
    index_current_file(pp);
    pp->file = --pp->files.count ? &vector_last(pp->files) : NULL;
    demand_open_next(pp);
}

/* Returns NULL with errno set. Two paths to one file give one header, for the sake of #pragma once. */
static Header *read_header(Preprocessor *pp, int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return NULL;
    if (!S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? ENOENT : ENOTSUP;
        return NULL;
    }
    const uint64_t identity[] = {status.st_dev, status.st_ino};
    const Name *key = name_intern(pp->compilation, (const char *)identity, sizeof identity);
    Header *header = map_get(&pp->headers_by_identity, key);
    File *file = header ? NULL : file_read(pp->arena, descriptor);
    if (file) {
        header = ARENA_MAKE(pp->arena, Header, .file = file);
        map_put(pp->arena, &pp->headers_by_identity, key, header);
    }
    return header;
}

static Header *load(Preprocessor *pp, const Name *path, Location location)
{
    static Header absent;
    Header *header = map_get(&pp->headers_by_path, path);
    if (header)
        return header == &absent ? NULL : header;
    int descriptor = open(path->text, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    header = descriptor < 0 ? NULL : read_header(pp, descriptor);
    int error = errno;
    if (descriptor >= 0)
        close(descriptor);
    if (!header && error != ENOENT && error != ENOTDIR)
        diagnose_fatal(pp->compilation, location, "cannot read '%s': %s", path->text, strerror(error));
    map_put(pp->arena, &pp->headers_by_path, path, header ? header : &absent);
    return header;
}

static Found look_in(Preprocessor *pp, const Request *request, const char *folder, size_t length, Origin origin)
{
    Text text = {.arena = pp->arena};
    text_add_bytes(&text, folder, length);
    if (length && folder[length - 1] != '/')
        text_add(&text, "/");
    text_add(&text, request->name);
    const Name *path = name_of(pp->compilation, text.bytes);
    return (Found){load(pp, path, request->location), path->text, origin, -1};
}

/* A bundled header never finds one of the user's, which may well be called "string.h" or "vector". */
static Found find(Preprocessor *pp, const Request *request)
{
    const Inclusion *includer = pp->file->inclusion;
    if (request->name[0] == '/')
        return look_in(pp, request, "", 0, includer->origin);
    Found found = {0};
    if (request->is_quoted && !request->is_next) {
        size_t length = (size_t)(basename(includer->path) - includer->path);
        found = look_in(pp, request, includer->path, length, includer->origin);
    }
    const IncludePath *path = &pp->options->directories;
    for (int i = request->is_next ? pp->file->directory + 1 : 0; i < path->count && !found.header; i++) {
        const IncludeDirectory *directory = &path->items[i];
        if ((directory->only_for_quotes && !request->is_quoted) ||
            (includer->origin == ORIGIN_BUNDLED && directory->origin == ORIGIN_USER))
            continue;
        found = look_in(pp, request, directory->path, strlen(directory->path), directory->origin);
        found.directory = i;
    }
    return found;
}

static bool read_name_as_written(Preprocessor *pp, Span line, Request *request)
{
    if (line.next == line.end)
        return false;
    const Lexeme *first = line.next;
    request->is_quoted = first->kind == TOKEN_STRING && first->spelling->text[0] == '"';
    if (request->is_quoted) {
        const char *text = first->spelling->text + 1;
        request->name = arena_format(pp->arena, "%.*s", (int)(strrchr(text, '"') - text), text);
    } else if (span_accept(&line, TOKEN_LESS)) {
        while (line.next != line.end && line.next->kind != TOKEN_GREATER)
            line.next++;
        if (line.next != line.end)
            request->name = lexemes_spell(pp, (Span){first + 1, line.next});
    }
    if (request->name)
        request->location = first->location;
    return request->name && request->name[0];
}

static bool read_name(Preprocessor *pp, Span line, Request *request)
{
    if (read_name_as_written(pp, line, request))
        return true;
    Lexemes expanded = {0};
    expand_span(pp, line, &expanded);
    if (read_name_as_written(pp, span_of(expanded), request))
        return true;
    if (!expanded.count || !stray_report(pp, expanded.items[0]))
        diagnose_error(pp->compilation, request->location, "expected \"FILE\" or <FILE>");
    return false;
}

void include_header(Preprocessor *pp, Span line, Location location, bool is_next)
{
    Request request = {.is_next = is_next, .location = location};
    if (!read_name(pp, line, &request) || demand_start(pp, request.name))
        return;
    Found found = find(pp, &request);
    if (!found.header && !lacking_header_is_known(request.name)) {
        diagnose_error(pp->compilation, request.location, "%s: no such header", request.name);
        diagnose_stop(pp->compilation);
    }
    if (!found.header || found.origin == ORIGIN_BUNDLED)
        print_directive(pp, location, "include", arena_format(pp->arena, "<%s>", request.name));
    if (!found.header)
        vector_push(pp->arena, &pp->result.lacking, (HeaderUse){request.name, ORIGIN_SYSTEM, request.location});
    else if (!found.header->is_once && !(found.header->guard && macro_test(pp, found.header->guard)))
        open_file(pp, found, location);
}

void include_implicit(Preprocessor *pp, const Name *path)
{
    Header *header = load(pp, path, 0);
    if (!header)
        diagnose_fatal(pp->compilation, 0, "'%s' is missing; install simtcc again", path->text);
    if (header->is_once)
        demand_open_next(pp);
    else
        open_file(pp, (Found){header, path->text, ORIGIN_BUNDLED, -1}, 0);
}

bool include_exists(Preprocessor *pp, Span operand, Location location, bool is_next)
{
    Request request = {.is_next = is_next, .location = location};
    return read_name(pp, operand, &request) && find(pp, &request).header;
}

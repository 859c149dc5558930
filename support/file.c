/* Translation phases 1 and 2: decoding, line ends and continued lines. A plain file is neither copied nor changed.
 * Bytes that are not UTF-8 pass through, so Latin-1 and GBK survive in comments and strings. */
#include "support/file.h"

#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/limits.h"
#include "support/unicode.h"

enum { TERMINATORS = 2 };

static uint32_t utf16_unit(const char *bytes, bool big_endian)
{
    return (uint32_t)(unsigned char)bytes[!big_endian] << 8 | (unsigned char)bytes[big_endian];
}

static void decode_utf16(Arena *arena, File *file, bool big_endian)
{
    Text text = {.arena = arena};
    for (uint32_t i = 0; i + 1 < file->written_length; i += 2) {
        uint32_t code = utf16_unit(file->written + i, big_endian);
        if ((code & ~0x3FFU) == UNICODE_HIGH_SURROGATE && i + 3 < file->written_length) {
            i += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (utf16_unit(file->written + i, big_endian) & 0x3FF));
        }
        unicode_add_utf8(&text, code);
    }
    file->written_length = (uint32_t)text.length;
    text_add_bytes(&text, "\0", TERMINATORS);
    file->written = text.bytes;
}

static void decode(Arena *arena, File *file)
{
    /* Without a byte order mark, UTF-16 shows by the zeros beside its first two ASCII characters. */
    const char *start = file->written;
    if (file->written_length >= 2) {
        if (memcmp(start, "\xFF\xFE", 2) == 0 || (start[0] && !start[1] && start[2] && !start[3]))
            decode_utf16(arena, file, false);
        else if (memcmp(start, "\xFE\xFF", 2) == 0 || (!start[0] && start[1] && !start[2] && start[3]))
            decode_utf16(arena, file, true);
    }
    if (strncmp(file->written, "\xEF\xBB\xBF", 3) == 0) {
        file->written += 3;
        file->written_length -= 3;
    }
}

static void unify_line_ends(File *file)
{
    char *end = file->written + file->written_length, *to = memchr(file->written, '\r', file->written_length);
    if (!to)
        return;
    for (const char *from = to; from < end; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    memset(to, 0, TERMINATORS);
    file->written_length = (uint32_t)(to - file->written);
}

/* As in gcc, a null character counts as a blank. */
static void blank_out_zeros(File *file)
{
    char *end = file->written + file->written_length;
    for (char *c = memchr(file->written, 0, file->written_length); c && c < end; c++)
        if (!*c)
            *c = ' ';
}

static void append_spliced(File *file, const char *from, const char *to)
{
    memcpy(file->spliced + file->spliced_length, from, (size_t)(to - from));
    file->spliced_length += (uint32_t)(to - from);
}

/* As in gcc, blanks may stand between the backslash and the end of the line. */
static void splice_lines(Arena *arena, File *file)
{
    const char *rest = file->written, *end = rest + file->written_length;
    for (const char *slash = rest; (slash = memchr(slash, '\\', (size_t)(end - slash))); slash++) {
        const char *newline = slash + 1 + strspn(slash + 1, " \t");
        if (*newline != '\n')
            continue;
        if (!file->spliced)
            file->spliced = arena_allocate(arena, file->written_length + TERMINATORS);
        append_spliced(file, rest, slash);
        rest = newline + 1;
        vector_push(arena, &file->splices, (Splice){file->spliced_length, (uint32_t)(rest - file->written)});
    }
    if (file->spliced) {
        append_spliced(file, rest, end);
    } else {
        file->spliced = file->written;
        file->spliced_length = file->written_length;
    }
}

static File *prepare(Arena *arena, char *bytes, size_t length)
{
    File *file = ARENA_NEW(arena, File);
    file->written = bytes;
    file->written_length = (uint32_t)length;
    decode(arena, file);
    unify_line_ends(file);
    blank_out_zeros(file);
    splice_lines(arena, file);
    return file;
}

File *file_from_bytes(Arena *arena, const char *bytes, size_t length)
{
    return prepare(arena, memcpy(arena_allocate(arena, length + TERMINATORS), bytes, length), length);
}

File *file_read(Arena *arena, int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return NULL;
    /* A pipe has no size, so the buffer grows until a read leaves room. */
    size_t length = 0, capacity = S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : 1 << 16;
    for (char *bytes = NULL; status.st_size <= LIMIT_FILE_SIZE && length <= LIMIT_FILE_SIZE; capacity *= 2) {
        char *larger = arena_allocate(arena, capacity + TERMINATORS);
        bytes = length ? memcpy(larger, bytes, length) : larger;
        while (length < capacity) {
            ssize_t count = read(descriptor, bytes + length, capacity - length);
            if (count < 0)
                return NULL;
            length += (size_t)count;
            if (count == 0 || (S_ISREG(status.st_mode) && length == (size_t)status.st_size))
                return prepare(arena, bytes, length);
        }
    }
    errno = EFBIG;
    return NULL;
}

uint32_t file_written_offset(const File *file, uint32_t offset)
{
    int index = vector_last_at_most(file->splices, .spliced, offset);
    return index < 0 ? offset : file->splices.items[index].written + (offset - file->splices.items[index].spliced);
}

FileLine file_line(Arena *arena, File *file, uint32_t offset)
{
    if (!file->line_starts.count) {
        const char *end = file->written + file->written_length;
        vector_push(arena, &file->line_starts, 0);
        for (const char *line = file->written; (line = memchr(line, '\n', (size_t)(end - line)));)
            vector_push(arena, &file->line_starts, (uint32_t)(++line - file->written));
    }
    offset = file_written_offset(file, offset);
    int index = vector_last_at_most(file->line_starts, , offset);
    uint32_t start = file->line_starts.items[index];
    return (FileLine){index + 1, (int)(offset - start) + 1, file->written + start};
}

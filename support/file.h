/* The text of one source file, whichever way it was saved. */
#ifndef SIMTCC_SUPPORT_FILE_H
#define SIMTCC_SUPPORT_FILE_H

#include <stdint.h>

#include "support/vector.h"

/* Where the spliced text resumes after a backslash and newline were taken out. */
typedef struct {
    uint32_t spliced, written;
} Splice;

typedef struct {
    char *written; /* as the user sees it, without a byte order mark, not in UTF-16, and with "\n" for line ends */
    char *spliced; /* with continued lines joined, and followed by the two zeros that flex wants */
    uint32_t written_length, spliced_length;
    VECTOR(Splice) splices;
    VECTOR(uint32_t) line_starts; /* filled when first asked for */
} File;

typedef struct {
    int number, column; /* from 1; the column counts bytes */
    const char *text;   /* the whole line, ended by a newline or a zero */
} FileLine;

/* Reads to the end. Returns NULL with errno set, to EFBIG for a file that passes the limit. */
File *file_read(Arena *arena, int descriptor);
File *file_from_bytes(Arena *arena, const char *bytes, size_t length);

/* Both take an offset in the spliced text. */
uint32_t file_written_offset(const File *file, uint32_t offset);
FileLine file_line(Arena *arena, File *file, uint32_t offset);

#endif

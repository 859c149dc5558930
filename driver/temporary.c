/* A folder goes where a C compiler would put its own temporary files. */
#include "driver/temporary.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/vector.h"

bool temporary_make(char path[PATH_MAX])
{
    const char *parents[] = {getenv("TMPDIR"), "/tmp", "."};
    for (int i = 0; i < ARRAY_COUNT(parents); i++) {
        if (!parents[i] || !parents[i][0])
            continue;
        snprintf(path, PATH_MAX, "%s/simtcc-XXXXXX", parents[i]);
        if (mkdtemp(path))
            return true;
    }
    path[0] = 0;
    return false;
}

/* Without readdir, which allocates. */
static void empty_folder(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    _Alignas(struct dirent64) char entries[4096];
    for (ssize_t size; (size = getdents64(descriptor, entries, sizeof entries)) > 0;) {
        for (ssize_t offset = 0; offset < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + offset);
            unlinkat(descriptor, entry->d_name, 0);
            offset += entry->d_reclen;
        }
    }
    close(descriptor);
}

void temporary_remove(const char *path)
{
    enum { ATTEMPTS = 10 }; /* a compiler's own children may still be adding files */
    for (int attempt = 0; attempt < ATTEMPTS && rmdir(path) != 0 && errno == ENOTEMPTY; attempt++)
        empty_folder(path);
}

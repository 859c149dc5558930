/* Results appear whole or not at all. A device or a pipe cannot be replaced, and is written as it is. */
#include "driver/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/scratch.h"

typedef struct {
    const char *bytes;
    size_t length;
    mode_t mode;
} Contents;

/* These return 0 or an errno. */

static int write_all(int descriptor, Contents contents)
{
    for (size_t done = 0; done < contents.length;) {
        ssize_t count = write(descriptor, contents.bytes + done, contents.length - done);
        if (count < 0)
            return errno;
        done += (size_t)count;
    }
    return 0;
}

static int write_file(const char *path, int flags, Contents contents)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, contents.mode);
    if (descriptor < 0)
        return errno;
    int error = write_all(descriptor, contents);
    return close(descriptor) != 0 && !error ? errno : error;
}

static int replace_file(Arena *arena, const char *path, Contents contents)
{
    unsigned long unique = 0;
    if (getrandom(&unique, sizeof unique, GRND_NONBLOCK) < 0)
        unique = (unsigned long)getpid();
    const char *draft = arena_format(arena, "%.*s.simtcc-%lx", (int)(basename(path) - path), path, unique);
    scratch_watch_file(draft);
    int error = write_file(draft, O_CREAT | O_EXCL, contents);
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (error)
        unlink(draft);
    scratch_watch_file(NULL);
    return error;
}

static int deliver(Arena *arena, const char *path, Contents contents)
{
    struct stat status;
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return write_all(STDOUT_FILENO, contents);
    if (stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || strncmp(path, "/dev/fd/", 8) == 0))
        return write_file(path, 0, contents);
    return replace_file(arena, path, contents);
}

static void check(Compilation *compilation, const char *path, int error)
{
    if (error)
        diagnose_fatal(compilation, 0, "cannot write '%s': %s", path ?: "standard output", strerror(error));
}

void output_text(Compilation *compilation, const char *path, const char *text)
{
    check(compilation, path, deliver(compilation->arena, path, (Contents){text, strlen(text), DEFFILEMODE}));
}

void output_copy(Compilation *compilation, const char *path, const char *from)
{
    struct stat status;
    void *bytes = MAP_FAILED;
    int descriptor = open(from, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0 && fstat(descriptor, &status) == 0)
        bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    int error = errno;
    if (bytes != MAP_FAILED) {
        Contents contents = {bytes, (size_t)status.st_size, status.st_mode & ACCESSPERMS};
        error = deliver(compilation->arena, path, contents);
        munmap(bytes, contents.length);
    }
    if (descriptor >= 0)
        close(descriptor);
    check(compilation, path, error);
}

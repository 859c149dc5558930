#include "runtime/image.h"

#include <dlfcn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int simt_image_file(const void *bytes, size_t size)
{
    int file = memfd_create("simtcc", MFD_CLOEXEC);
    if (file < 0 || pwrite(file, bytes, size, 0) == (ssize_t)size)
        return file;
    close(file);
    return -1;
}

void *simt_image_load(const void *bytes, size_t size)
{
    int file = simt_image_file(bytes, size);
    if (file < 0)
        return NULL;
    /* The loader takes a path that it has seen for the library that it has, and descriptors are used again. So the
     * path also spells the file's inode number, in steps that lead nowhere. */
    struct stat status = {0};
    fstat(file, &status);
    char path[192];
    int length = sprintf(path, "/proc/self/fd/");
    for (ino_t bits = status.st_ino; bits; bits /= 2)
        length += sprintf(path + length, bits % 2 ? "./" : "/");
    sprintf(path + length, "%d", file);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    close(file);
    return library;
}

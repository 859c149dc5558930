#include "runtime/image.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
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
    static atomic_uint loaded;
    int file = simt_image_file(bytes, size);
    if (file < 0)
        return NULL;
    /* The loader takes a path that it has seen for the library that it has, and descriptors are used again. So the
     * path also spells a serial number, in steps that lead nowhere. */
    char path[128];
    int length = sprintf(path, "/proc/self/fd/");
    for (unsigned serial = ++loaded; serial; serial /= 2)
        length += sprintf(path + length, serial % 2 ? "./" : "/");
    sprintf(path + length, "%d", file);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    close(file);
    return library;
}

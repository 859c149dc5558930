/* Looks into ELF files for what libtcc overlooks. */
#ifndef SIMTCC_DRIVER_ELF_H
#define SIMTCC_DRIVER_ELF_H

#include <stdbool.h>

/* Whether a file that libtcc wrote has reached the disk to its end. */
bool elf_is_whole(const char *path);

typedef enum { ELF_TLS_NOWHERE, ELF_TLS_IN_OBJECT, ELF_TLS_IN_ARCHIVE } ElfTls;

/* Where a file defines or uses thread-local variables. A shared library looks after its own, so they do not count. */
ElfTls elf_find_tls(const char *path);

#endif

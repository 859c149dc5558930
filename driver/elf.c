/* Files may be damaged, so every read is checked; one that fails finds nothing, and the linker gives the message. */
#include "driver/elf.h"

#include <ar.h>
#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* An ELF file, by itself or as a member of an archive. */
typedef struct {
    int descriptor;
    Elf64_Off start;
} Image;

static bool read_at(Image image, Elf64_Off offset, void *result, size_t size)
{
    return pread(image.descriptor, result, size, (off_t)(image.start + offset)) == (ssize_t)size;
}

static bool read_header(Image image, Elf64_Ehdr *header)
{
    return read_at(image, 0, header, sizeof *header) && memcmp(header->e_ident, ELFMAG, SELFMAG) == 0;
}

/* The section headers come last, so a file that has them all is whole. */
bool elf_is_whole(const char *path)
{
    Image image = {open(path, O_RDONLY | O_CLOEXEC), 0};
    if (image.descriptor < 0)
        return false;
    Elf64_Ehdr header;
    bool is_whole = read_header(image, &header) && (Elf64_Off)lseek(image.descriptor, 0, SEEK_END) >=
                                                       header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr);
    close(image.descriptor);
    return is_whole;
}

static bool lists_tls(Image image, const Elf64_Shdr *table)
{
    Elf64_Sym symbol;
    for (Elf64_Off at = 0; at < table->sh_size && read_at(image, table->sh_offset + at, &symbol, sizeof symbol);
         at += sizeof symbol)
        if (ELF64_ST_TYPE(symbol.st_info) == STT_TLS)
            return true;
    return false;
}

static bool object_has_tls(Image image)
{
    Elf64_Ehdr header;
    if (!read_header(image, &header) || header.e_type != ET_REL)
        return false;
    Elf64_Shdr section;
    for (int i = 0; i < header.e_shnum; i++)
        if (read_at(image, header.e_shoff + i * sizeof section, &section, sizeof section) &&
            section.sh_type == SHT_SYMTAB && lists_tls(image, &section))
            return true;
    return false;
}

static bool archive_has_tls(Image archive)
{
    char magic[SARMAG];
    if (!read_at(archive, 0, magic, SARMAG) || memcmp(magic, ARMAG, SARMAG) != 0)
        return false;
    struct ar_hdr member;
    for (Elf64_Off at = SARMAG; read_at(archive, at, &member, sizeof member);) {
        at += sizeof member;
        if (object_has_tls((Image){archive.descriptor, at}))
            return true;
        member.ar_fmag[0] = 0; /* it follows the size */
        at += (labs(strtol(member.ar_size, NULL, 10)) + 1) / 2 * 2;
    }
    return false;
}

ElfTls elf_find_tls(const char *path)
{
    Image image = {open(path, O_RDONLY | O_CLOEXEC), 0};
    if (image.descriptor < 0)
        return ELF_TLS_NOWHERE;
    ElfTls found = object_has_tls(image)    ? ELF_TLS_IN_OBJECT
                   : archive_has_tls(image) ? ELF_TLS_IN_ARCHIVE
                                            : ELF_TLS_NOWHERE;
    close(image.descriptor);
    return found;
}

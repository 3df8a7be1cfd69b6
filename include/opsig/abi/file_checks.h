/* Checks a file before the dynamic loader sees it, which would end the process on a truncated or damaged one.
 * A part of open.h. The Python package has the same checks, and a test holds the two equal. */
#ifndef OPSIG_ABI_FILE_CHECKS_H
#define OPSIG_ABI_FILE_CHECKS_H

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __ELF__
#include <link.h>

#define OPSIG_DETAIL_TRUNCATED "the file is truncated; copy or build it again"
#define OPSIG_DETAIL_DAMAGED(how) "the file is truncated or damaged: " how "; copy or build it again"
#define OPSIG_DETAIL_HAS_HOLE OPSIG_DETAIL_DAMAGED("it has zeros in place of code or of the loader's tables")

/* A file system loses whole blocks. An edge is more zeros than code or a table ever starts or ends with. */
enum { OPSIG_DETAIL_BLOCK_SIZE = 4096, OPSIG_DETAIL_EDGE_SIZE = 256 };

typedef struct opsig_detail_elf {
  FILE* file;
  uint64_t size;
  ElfW(Ehdr) header;
} opsig_detail_elf;

static inline int opsig_detail_is_inside(const opsig_detail_elf* elf, uint64_t start, uint64_t size) {
  return size == 0 || (start <= elf->size && size <= elf->size - start);
}

static inline int opsig_detail_read(const opsig_detail_elf* elf, uint64_t start, void* out, size_t size) {
  if (!opsig_detail_is_inside(elf, start, size)) return 0;
  if (fseek(elf->file, (long)start, SEEK_SET) != 0) return 0;
  return fread(out, size, 1, elf->file) == 1;
}

/* `size` is at most a block. */
static inline int opsig_detail_is_zeros(const opsig_detail_elf* elf, uint64_t start, uint64_t size) {
  unsigned char bytes[OPSIG_DETAIL_BLOCK_SIZE];
  if (size == 0 || !opsig_detail_read(elf, start, bytes, (size_t)size)) return 0;
  for (size_t i = 0; i < size; ++i)
    if (bytes[i] != 0) return 0;
  return 1;
}

static inline uint64_t opsig_detail_edge_of(uint64_t size) {
  const uint64_t edge = OPSIG_DETAIL_EDGE_SIZE;
  return size < edge ? size : edge;
}

/* Lost blocks that reach into a part cover its start, its end, or a whole block between them. */
static inline int opsig_detail_has_hole(const opsig_detail_elf* elf, const ElfW(Shdr) * section) {
  const uint64_t start = section->sh_offset;
  const uint64_t block = OPSIG_DETAIL_BLOCK_SIZE;
  const uint64_t edge = opsig_detail_edge_of(section->sh_size);
  const uint64_t end = start + section->sh_size;
  if (opsig_detail_is_zeros(elf, start, edge)) return 1;
  for (uint64_t at = (start + block - 1) / block * block; at + block <= end; at += block)
    if (opsig_detail_is_zeros(elf, at, block)) return 1;
  /* Installers that shorten a search path, as conda does, leave zeros at the end of the strings. */
  return section->sh_type != SHT_STRTAB && opsig_detail_is_zeros(elf, end - edge, edge);
}

/* Code and the loader's tables have no long run of zeros, unless it pads them to a large alignment. Data may. */
static inline int opsig_detail_is_dense(const ElfW(Shdr) * section) {
  const uint32_t type = section->sh_type;
  if ((section->sh_flags & SHF_ALLOC) == 0 || section->sh_addralign > OPSIG_DETAIL_EDGE_SIZE) return 0;
  if (type == SHT_PROGBITS) return (section->sh_flags & SHF_EXECINSTR) != 0;
  return type == SHT_DYNSYM || type == SHT_STRTAB || type == SHT_RELA || type == SHT_REL || type == SHT_GNU_verneed;
}

static inline int opsig_detail_is_other_machine(const ElfW(Ehdr) * header) {
  const uint16_t one = 1;
  const int is_little_endian = *(const unsigned char*)&one == 1;
  if (header->e_ident[EI_CLASS] != (sizeof(void*) == 8 ? ELFCLASS64 : ELFCLASS32)) return 1;
  if (header->e_ident[EI_DATA] != (is_little_endian ? ELFDATA2LSB : ELFDATA2MSB)) return 1;
#if defined(__x86_64__)
  return header->e_machine != EM_X86_64;
#elif defined(__aarch64__)
  return header->e_machine != EM_AARCH64;
#else
  return 0;
#endif
}

static inline const char* opsig_detail_header_fault(opsig_detail_elf* elf) {
  ElfW(Ehdr)* header = &elf->header;
  const size_t got = fread(header, 1, sizeof *header, elf->file);
  if (got == 0) return "the file is empty";
  if (memcmp(header->e_ident, ELFMAG, got < SELFMAG ? got : SELFMAG) != 0) return "it is not a shared object";
  if (got < sizeof *header) return OPSIG_DETAIL_TRUNCATED;
  if (opsig_detail_is_other_machine(header)) return "it was built for another kind of machine";
  if (header->e_type != ET_DYN) return "it is not a shared object; link it with -shared";
  if (header->e_phentsize != sizeof(ElfW(Phdr)) || (header->e_shnum != 0 && header->e_shentsize != sizeof(ElfW(Shdr))))
    return OPSIG_DETAIL_DAMAGED("its headers have the wrong size");
  if (!opsig_detail_is_inside(elf, header->e_phoff, header->e_phnum * sizeof(ElfW(Phdr))))
    return OPSIG_DETAIL_TRUNCATED;
  if (!opsig_detail_is_inside(elf, header->e_shoff, header->e_shnum * sizeof(ElfW(Shdr))))
    return OPSIG_DETAIL_TRUNCATED;
  return NULL;
}

/* The loader maps each segment without looking at the size of the file. */
static inline const char* opsig_detail_segment_fault(const opsig_detail_elf* elf) {
  int has_dynamic = 0;
  for (size_t i = 0; i < elf->header.e_phnum; ++i) {
    ElfW(Phdr) segment;
    if (!opsig_detail_read(elf, elf->header.e_phoff + i * sizeof segment, &segment, sizeof segment))
      return OPSIG_DETAIL_TRUNCATED;
    if (!opsig_detail_is_inside(elf, segment.p_offset, segment.p_filesz)) return OPSIG_DETAIL_TRUNCATED;
    if (segment.p_type == PT_DYNAMIC) has_dynamic = 1;
    const int is_table = segment.p_type == PT_DYNAMIC || segment.p_type == PT_GNU_EH_FRAME;
    if (is_table && opsig_detail_is_zeros(elf, segment.p_offset, opsig_detail_edge_of(segment.p_filesz)))
      return OPSIG_DETAIL_HAS_HOLE;
  }
  return has_dynamic ? NULL : OPSIG_DETAIL_DAMAGED("it has no dynamic segment");
}

static inline const char* opsig_detail_section_fault(const opsig_detail_elf* elf) {
  for (size_t i = 1; i < elf->header.e_shnum; ++i) {
    ElfW(Shdr) section;
    if (!opsig_detail_read(elf, elf->header.e_shoff + i * sizeof section, &section, sizeof section))
      return OPSIG_DETAIL_TRUNCATED;
    /* A copy that broke off may have its full size, and zeros at the end, which is where this header lies. */
    if (i == elf->header.e_shstrndx && section.sh_type != SHT_STRTAB)
      return OPSIG_DETAIL_DAMAGED("its section headers are not valid");
    if (!opsig_detail_is_dense(&section)) continue;
    if (!opsig_detail_is_inside(elf, section.sh_offset, section.sh_size)) return OPSIG_DETAIL_TRUNCATED;
    if (opsig_detail_has_hole(elf, &section)) return OPSIG_DETAIL_HAS_HOLE;
  }
  return NULL;
}

static inline const char* opsig_detail_content_fault(const char* path, uint64_t size) {
  opsig_detail_elf elf;
  elf.size = size;
  elf.file = fopen(path, "rb");
  if (elf.file == NULL) return strerror(errno);
  const char* fault = opsig_detail_header_fault(&elf);
  if (fault == NULL) fault = opsig_detail_segment_fault(&elf);
  if (fault == NULL) fault = opsig_detail_section_fault(&elf);
  (void)fclose(elf.file);
  return fault;
}

#undef OPSIG_DETAIL_HAS_HOLE
#undef OPSIG_DETAIL_DAMAGED
#undef OPSIG_DETAIL_TRUNCATED
#endif

/* Why the file cannot be a plugin, or else null, and then `status` is filled. */
static inline const char* opsig_detail_file_fault(const char* path, struct stat* status) {
  if (stat(path, status) != 0) return strerror(errno);
  if (S_ISDIR(status->st_mode)) return "it is a directory";
  if (!S_ISREG(status->st_mode)) return "it is not a regular file";
#ifdef __ELF__
  return opsig_detail_content_fault(path, (uint64_t)status->st_size);
#else
  return NULL;
#endif
}

#endif

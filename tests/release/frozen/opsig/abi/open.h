/* Opens a plugin from C99 or C++ on POSIX systems, and says what is wrong with a file that is none. Link with -ldl. */
#ifndef OPSIG_ABI_OPEN_H
#define OPSIG_ABI_OPEN_H

#include <dlfcn.h>
#include <errno.h>
#include <opsig/abi/opsig.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __ELF__
#include <link.h>
#endif

typedef struct opsig_library {
  void* handle;
  const opsig_plugin* plugin;
  char error[512]; /* why opsig_open failed; it does not repeat the path */
} opsig_library;

#ifdef __ELF__
static inline int opsig_detail_is_other_machine(const ElfW(Ehdr) * header) {
  const uint16_t one = 1;
  if (header->e_ident[EI_CLASS] != (sizeof(void*) == 8 ? ELFCLASS64 : ELFCLASS32)) return 1;
  if (header->e_ident[EI_DATA] != (*(const unsigned char*)&one == 1 ? ELFDATA2LSB : ELFDATA2MSB)) return 1;
#if defined(__x86_64__)
  return header->e_machine != EM_X86_64;
#elif defined(__aarch64__)
  return header->e_machine != EM_AARCH64;
#else
  return 0;
#endif
}

/* The loader maps a file without looking at its size, so a truncated one would end the process with SIGBUS. */
static inline const char* opsig_detail_elf_fault(FILE* file, uint64_t size) {
  const char* const truncated = "the file is truncated; copy or build it again";
  ElfW(Ehdr) header;
  ElfW(Phdr) segment;
  const size_t got = fread(&header, 1, sizeof header, file);
  if (got == 0) return "the file is empty";
  if (memcmp(header.e_ident, ELFMAG, got < SELFMAG ? got : SELFMAG) != 0) return "it is not a shared object";
  if (got < sizeof header) return truncated;
  if (opsig_detail_is_other_machine(&header)) return "it was built for another kind of machine";
  if (header.e_type != ET_DYN) return "it is not a shared object; link it with -shared";
  if (header.e_shoff > size || (uint64_t)header.e_shnum * header.e_shentsize > size - header.e_shoff) return truncated;
  if (header.e_phoff > size || fseek(file, (long)header.e_phoff, SEEK_SET) != 0) return truncated;
  for (size_t i = 0; i < header.e_phnum; ++i)
    if (fread(&segment, sizeof segment, 1, file) != 1 ||
        (segment.p_filesz != 0 && (segment.p_offset > size || segment.p_filesz > size - segment.p_offset)))
      return truncated;
  return NULL;
}
#endif

static inline const char* opsig_detail_file_fault(const char* path) {
  struct stat status;
  if (stat(path, &status) != 0) return strerror(errno);
  if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? "it is a directory" : "it is not a regular file";
#ifdef __ELF__
  FILE* file = fopen(path, "rb");
  if (file == NULL) return strerror(errno);
  const char* fault = opsig_detail_elf_fault(file, (uint64_t)status.st_size);
  (void)fclose(file);
  return fault;
#else
  return NULL;
#endif
}

/* Whether this header can use the table. If not, it writes the reason. */
static inline int opsig_check_plugin(const opsig_plugin* plugin, char* error, size_t error_size) {
  if (plugin == NULL)
    (void)snprintf(error, error_size, "its table of functions is null");
  else if (plugin->abi_version != OPSIG_ABI_VERSION)
    (void)snprintf(error, error_size, "it has ABI version %lu, and this program reads version %d",
                   (unsigned long)plugin->abi_version, OPSIG_ABI_VERSION);
  else if (!OPSIG_HAS(opsig_plugin, plugin, parse_type) || !plugin->op_count || !plugin->op_at || !plugin->find ||
           !plugin->list || !plugin->versions || !plugin->aliases || !plugin->infer || !plugin->parse_type)
    (void)snprintf(error, error_size, "its table of functions is incomplete");
  else
    return 1;
  return 0;
}

/* Answers that are in the caller's storage stay valid. Harmless after a failed opsig_open. */
static inline void opsig_close(opsig_library* library) {
  if (library->handle != NULL) (void)dlclose(library->handle);
  library->handle = NULL;
  library->plugin = NULL;
}

static inline opsig_status opsig_detail_refuse(opsig_library* library, const char* why) {
  if (why != NULL) (void)snprintf(library->error, sizeof library->error, "%s", why);
  opsig_close(library);
  return OPSIG_FAILED;
}

/* `path` names a file: the loader's search path plays no part. As with any shared object, its code may run. */
static inline opsig_status opsig_open(const char* path, opsig_library* library) {
  char local[2 + 256];
  opsig_entry_point entry;
  library->handle = NULL;
  library->error[0] = '\0';
  const char* fault = path == NULL ? "the path is null" : opsig_detail_file_fault(path);
  if (fault != NULL) return opsig_detail_refuse(library, fault);
  if (strchr(path, '/') == NULL && snprintf(local, sizeof local, "./%.255s", path) > 0) path = local;
  library->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (library->handle == NULL) return opsig_detail_refuse(library, dlerror());
  void* symbol = dlsym(library->handle, OPSIG_ENTRY_POINT);
  if (symbol == NULL)
    return opsig_detail_refuse(library,
                               "it is no opsig plugin: it lacks " OPSIG_ENTRY_POINT ", which OPSIG_EXPORT defines");
  memcpy(&entry, &symbol, sizeof entry);
  library->plugin = entry();
  if (!opsig_check_plugin(library->plugin, library->error, sizeof library->error))
    return opsig_detail_refuse(library, NULL);
  return OPSIG_OK;
}

#endif

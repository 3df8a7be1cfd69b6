/* Tells files apart where the dynamic loader does not. It takes a name that it has seen for the object that the name
 * meant then, and an inode that it has seen for the bytes that were in it then. A part of open.h. */
#ifndef OPSIG_ABI_OPENED_FILES_H
#define OPSIG_ABI_OPENED_FILES_H

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* ---- Names ---- */

/* The most that opsig_detail_spell adds to a path: "./", two characters for each bit of a stamp, and a NUL. */
enum { OPSIG_DETAIL_SPELLING_ROOM = 2 + 2 * 64 + 1 };

static inline uint64_t opsig_detail_nanoseconds(const struct stat* status) {
#if defined(__APPLE__)
  return (uint64_t)status->st_mtimespec.tv_nsec;
#elif defined(__GLIBC__) && !defined(st_mtime) /* strict C99 has no timespec */
  return (uint64_t)status->st_mtimensec;
#else
  return (uint64_t)status->st_mtim.tv_nsec;
#endif
}

/* A hash of which file this is, and of what writing to it changes. It is FNV-1a by words. */
static inline uint64_t opsig_detail_stamp(const struct stat* status) {
  const uint64_t parts[] = {(uint64_t)status->st_dev, (uint64_t)status->st_ino, (uint64_t)status->st_size,
                            (uint64_t)status->st_mtime, opsig_detail_nanoseconds(status)};
  uint64_t hash = 0xcbf29ce484222325U;
  for (size_t i = 0; i < sizeof parts / sizeof parts[0]; ++i) hash = (hash ^ parts[i]) * 0x100000001b3U;
  return hash;
}

/* Writes another spelling of `path` for each stamp: before the file's name, "./" for a set bit and "/" for a clear one.
 * Every spelling has a slash, which keeps the loader from searching. */
static inline void opsig_detail_spell(const char* path, uint64_t stamp, char* out) {
  const char* slash = strrchr(path, '/');
  const char* file = slash == NULL ? path : slash + 1;
  const char* folder = slash == NULL ? "./" : path;
  size_t size = slash == NULL ? 2 : (size_t)(file - path);
  memcpy(out, folder, size);
  for (; stamp != 0; stamp /= 2) {
    if (stamp % 2 == 1) out[size++] = '.';
    out[size++] = '/';
  }
  memcpy(out + size, file, strlen(file) + 1);
}

/* The handle that the loader has for this name or for its file, or null. Only compare it. */
static inline void* opsig_detail_loaded_handle(const char* name) {
  void* handle = dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD);
  if (handle != NULL) (void)dlclose(handle);
  return handle;
}

/* Writes a name that the loader cannot take for another file. The plain one is best, since debuggers show it. */
static inline void opsig_detail_choose_name(const char* path, const struct stat* status, char* out) {
  opsig_detail_spell(path, 0, out);
  if (opsig_detail_loaded_handle(out) != NULL) opsig_detail_spell(path, opsig_detail_stamp(status), out);
}

/* ---- What was opened ---- */

/* Only `handle` changes once a record is in the list, and none is freed, so threads need no lock. */
typedef struct opsig_detail_opened_file {
  struct opsig_detail_opened_file* next;
  uint64_t device;
  uint64_t inode;
  uint64_t stamp;
  char* name;   /* as the loader got it */
  void* handle; /* null once it is unloaded */
} opsig_detail_opened_file;

/* One list for all the source files of a binary. NOLINTNEXTLINE(misc-definitions-in-headers) */
__attribute__((weak, visibility("hidden"))) opsig_detail_opened_file* opsig_detail_opened_files = NULL;

static inline opsig_detail_opened_file* opsig_detail_newest_file(void) {
  return __atomic_load_n(&opsig_detail_opened_files, __ATOMIC_ACQUIRE);
}

static inline void* opsig_detail_handle_of(opsig_detail_opened_file* file) {
  return __atomic_load_n(&file->handle, __ATOMIC_RELAXED);
}

static inline void opsig_detail_set_handle(opsig_detail_opened_file* file, void* handle) {
  __atomic_store_n(&file->handle, handle, __ATOMIC_RELAXED);
}

/* The record of this file under this name, which is added if it is new. Null if there is no memory. */
static inline opsig_detail_opened_file* opsig_detail_record(const char* name, const struct stat* status) {
  const uint64_t stamp = opsig_detail_stamp(status);
  for (opsig_detail_opened_file* known = opsig_detail_newest_file(); known != NULL; known = known->next)
    if (known->stamp == stamp && strcmp(known->name, name) == 0) return known;

  const size_t name_size = strlen(name) + 1;
  opsig_detail_opened_file* file = (opsig_detail_opened_file*)malloc(sizeof *file + name_size);
  if (file == NULL) return NULL;
  file->device = (uint64_t)status->st_dev;
  file->inode = (uint64_t)status->st_ino;
  file->stamp = stamp;
  file->name = (char*)(file + 1);
  memcpy(file->name, name, name_size);
  file->handle = NULL;
  file->next = opsig_detail_newest_file();
  while (!__atomic_compare_exchange_n(&opsig_detail_opened_files, &file->next, file, 1, __ATOMIC_ACQ_REL,
                                      __ATOMIC_ACQUIRE)) {
    /* Another thread came first, and `next` is now its record. */
  }
  return file;
}

/* The record under whose name the loader will give the file that `path` means now. Null if there is no memory. */
static inline opsig_detail_opened_file* opsig_detail_prepare(const char* path, const struct stat* status) {
  char* name = (char*)malloc(strlen(path) + OPSIG_DETAIL_SPELLING_ROOM);
  if (name == NULL) return NULL;
  opsig_detail_choose_name(path, status, name);
  opsig_detail_opened_file* file = opsig_detail_record(name, status);
  free(name);
  return file;
}

/* The loader may keep an object after its last dlclose, so only it can tell. */
static inline int opsig_detail_is_loaded(opsig_detail_opened_file* file) {
  void* handle = opsig_detail_handle_of(file);
  return handle != NULL && opsig_detail_loaded_handle(file->name) == handle;
}

/* An inode is not given to a new file while it is loaded, so another stamp means that someone wrote to this one. */
static inline int opsig_detail_was_modified_in_place(const struct stat* status) {
  const uint64_t stamp = opsig_detail_stamp(status);
  for (opsig_detail_opened_file* file = opsig_detail_newest_file(); file != NULL; file = file->next) {
    const int is_same_file = file->device == (uint64_t)status->st_dev && file->inode == (uint64_t)status->st_ino;
    if (is_same_file && file->stamp != stamp && opsig_detail_is_loaded(file)) return 1;
  }
  return 0;
}

static inline void opsig_detail_unload(void* handle) {
  (void)dlclose(handle);
  for (opsig_detail_opened_file* file = opsig_detail_newest_file(); file != NULL; file = file->next)
    if (opsig_detail_handle_of(file) == handle && !opsig_detail_is_loaded(file)) opsig_detail_set_handle(file, NULL);
}

#endif

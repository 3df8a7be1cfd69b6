/* Loads a shared object with dlopen. A part of open.h. */
#ifndef OPSIG_ABI_POSIX_LOADER_H
#define OPSIG_ABI_POSIX_LOADER_H

#include <dlfcn.h>
#include <opsig/abi/file_checks.h>
#include <opsig/abi/opened_files.h>
#include <opsig/abi/opsig.h>
#include <string.h>

#define OPSIG_DETAIL_PLUGIN_SUFFIX ".so"
#define OPSIG_DETAIL_PATH_SEPARATOR ':'

/* The loader's last error, without the name of the file at its start. */
static inline const char* opsig_detail_loader_fault(const char* name) {
  const char* message = dlerror();
  const size_t size = strlen(name);
  if (message == NULL) return "the dynamic loader refused it";
  if (strncmp(message, name, size) != 0 || strncmp(message + size, ": ", 2) != 0) return message;
  return message + size + 2;
}

/* Sets `*handle`, or says why it cannot. */
static inline const char* opsig_detail_load(const char* path, void** handle) {
  struct stat status;
  if (path == NULL) return "the path is null";
  const char* fault = opsig_detail_file_fault(path, &status);
  if (fault != NULL) return fault;
  if (opsig_detail_was_modified_in_place(&status))
    return "it was modified in place after this process loaded it; restart the program";
  opsig_detail_opened_file* file = opsig_detail_prepare(path, &status);
  if (file == NULL) return "there is not enough memory";
  *handle = dlopen(file->name, RTLD_NOW | RTLD_LOCAL);
  if (*handle == NULL) return opsig_detail_loader_fault(file->name);
  opsig_detail_set_handle(file, *handle);
  return NULL;
}

/* Null if it has none. */
static inline opsig_entry_point opsig_detail_entry_point(void* handle) {
  opsig_entry_point entry;
  void* symbol = dlsym(handle, OPSIG_ENTRY_POINT);
  memcpy(&entry, &symbol, sizeof entry);
  return entry;
}

#endif

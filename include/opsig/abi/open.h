/* Opens a plugin from C99 or C++, and says what is wrong with a file that is none. On Linux, link with -ldl. */
#ifndef OPSIG_ABI_OPEN_H
#define OPSIG_ABI_OPEN_H

#include <opsig/abi/opsig.h>
#include <stdio.h>

#ifdef _WIN32
#include <opsig/abi/windows_loader.h>
#else
#include <opsig/abi/posix_loader.h>
#endif

typedef struct opsig_library {
  void* handle;
  const opsig_plugin* plugin;
  char error[512]; /* why opsig_open failed; it does not repeat the path */
} opsig_library;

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
  if (library->handle != NULL) opsig_detail_unload(library->handle);
  library->handle = NULL;
  library->plugin = NULL;
}

static inline opsig_status opsig_detail_refuse(opsig_library* library, const char* why) {
  if (why != NULL) (void)snprintf(library->error, sizeof library->error, "%s", why);
  opsig_close(library);
  return OPSIG_FAILED;
}

/* Opens the file that `path` names now: neither the loader's search path nor an earlier file of that name plays a part.
 * As with any shared object, its code may run. */
static inline opsig_status opsig_open(const char* path, opsig_library* library) {
  library->handle = NULL;
  library->error[0] = '\0';
  const char* fault = opsig_detail_load(path, &library->handle);
  if (fault != NULL) return opsig_detail_refuse(library, fault);
  const opsig_entry_point entry = opsig_detail_entry_point(library->handle);
  if (entry == NULL)
    return opsig_detail_refuse(library,
                               "it is no opsig plugin: it lacks " OPSIG_ENTRY_POINT ", which OPSIG_EXPORT defines");
  library->plugin = entry();
  if (!opsig_check_plugin(library->plugin, library->error, sizeof library->error))
    return opsig_detail_refuse(library, NULL);
  return OPSIG_OK;
}

#endif

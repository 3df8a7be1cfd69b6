/* Loads a DLL. Windows checks the file itself, and lets nobody write to it while it is loaded. A part of open.h. */
#ifndef OPSIG_ABI_WINDOWS_LOADER_H
#define OPSIG_ABI_WINDOWS_LOADER_H

#ifdef _WIN32
#include <opsig/abi/opsig.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#define OPSIG_DETAIL_PLUGIN_SUFFIX ".dll"
#define OPSIG_DETAIL_PATH_SEPARATOR ';'

/* The most characters that a path can have. */
enum { OPSIG_DETAIL_PATH_ROOM = 32767 };

typedef struct opsig_detail_wide_paths {
  wchar_t given[OPSIG_DETAIL_PATH_ROOM];
  wchar_t full[OPSIG_DETAIL_PATH_ROOM + 1];
} opsig_detail_wide_paths;

static inline const char* opsig_detail_loader_fault(DWORD error) {
  if (error == ERROR_MOD_NOT_FOUND) return "a DLL that it needs was not found";
  if (error == ERROR_PROC_NOT_FOUND) return "a DLL that it needs lacks a function";
  if (error == ERROR_DLL_INIT_FAILED) return "its initialisation failed";
  if (error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION) return "Permission denied";
  return "it is no DLL for this kind of machine, or it is truncated or damaged";
}

/* Writes the absolute path, which keeps the loader from searching; or says why the file cannot be a plugin. */
static inline const char* opsig_detail_file_fault(const char* path, opsig_detail_wide_paths* wide) {
  if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->given, OPSIG_DETAIL_PATH_ROOM) == 0)
    return "its path is too long, or is not UTF-8";
  const DWORD size = GetFullPathNameW(wide->given, OPSIG_DETAIL_PATH_ROOM, wide->full, NULL);
  if (size >= OPSIG_DETAIL_PATH_ROOM) return "its path is too long";
  const DWORD attributes = size == 0 ? INVALID_FILE_ATTRIBUTES : GetFileAttributesW(wide->full);
  if (attributes == INVALID_FILE_ATTRIBUTES) return "No such file or directory";
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return "it is a directory";
  /* To a name without a dot the loader would add ".dll". */
  if (wcschr(wcsrchr(wide->full, L'\\'), L'.') == NULL) wmemcpy(wide->full + size, L".", 2);
  return NULL;
}

/* Sets `*handle`, or says why it cannot. The path is UTF-8. */
static inline const char* opsig_detail_load(const char* path, void** handle) {
  if (path == NULL) return "the path is null";
  opsig_detail_wide_paths* wide = (opsig_detail_wide_paths*)malloc(sizeof *wide);
  if (wide == NULL) return "there is not enough memory";
  const char* fault = opsig_detail_file_fault(path, wide);
  if (fault == NULL) {
    DWORD callers_mode = 0;
    (void)SetThreadErrorMode(SEM_FAILCRITICALERRORS, &callers_mode); /* no message box */
    *handle = LoadLibraryExW(wide->full, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (*handle == NULL) fault = opsig_detail_loader_fault(GetLastError());
    (void)SetThreadErrorMode(callers_mode, NULL);
  }
  free(wide);
  return fault;
}

static inline void opsig_detail_unload(void* handle) { (void)FreeLibrary((HMODULE)handle); }

/* Null if it has none. */
static inline opsig_entry_point opsig_detail_entry_point(void* handle) {
  opsig_entry_point entry;
  const FARPROC symbol = GetProcAddress((HMODULE)handle, OPSIG_ENTRY_POINT);
  memcpy(&entry, &symbol, sizeof entry);
  return entry;
}

#endif
#endif

/* The C way to open a plugin, for the tests that hold it equal to Python's. Each gives the reason for a refusal. */
#include <opsig/abi/open.h>

const char* test_check(const char* path) {
  struct stat status;
  return opsig_detail_file_fault(path, &status);
}

const char* test_open(const char* path, opsig_library* library) {
  return opsig_open(path, library) == OPSIG_OK ? NULL : library->error;
}

void test_close(opsig_library* library) { opsig_close(library); }

size_t test_library_size(void) { return sizeof(opsig_library); }

const opsig_plugin* test_plugin_of(const opsig_library* library) { return library->plugin; }

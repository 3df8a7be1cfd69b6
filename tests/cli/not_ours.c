/* A shared object that the command must refuse: as it is, no plugin; with FUTURE, one of a later ABI version. */
#include <opsig/abi/opsig.h>

#ifdef FUTURE
const opsig_plugin* opsig_get_plugin(void) {
  static const opsig_plugin table = {.struct_size = 8, .abi_version = OPSIG_ABI_VERSION + 1};
  return &table;
}
#else
int answer(void) { return 42; }
#endif

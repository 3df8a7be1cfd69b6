// Inference, lookup's slow paths, and the parsing and printing of types.
#include <opsig/registry_view.hpp>

OPSIG_DEFINE_ENGINE();

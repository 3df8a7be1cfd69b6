#include <opsig/abi/export.hpp>

#include "abi_catalogue.hpp"

OPSIG_EXPORT(catalogue);

// The first release's path of type/map_dims.hpp.
#pragma once

#include <opsig/base/name_stack.hpp>

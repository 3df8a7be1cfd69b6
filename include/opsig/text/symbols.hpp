// The first release's path of type/map_dims.hpp.
#pragma once

#include <opsig/type/map_dims.hpp>

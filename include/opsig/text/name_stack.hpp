// The first release's path of base/name_stack.hpp.
#pragma once

#include <opsig/base/name_stack.hpp>

// The values that attribute defaults name. Graph Engine's Operator class is not provided: see docs/ge-migration.md.
#pragma once

#include <opsig/compat/ge/graph/types.h>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace ge {

using std::string;
using std::vector;

// A declaration can give only the empty value of these two.
struct Tensor {};
struct NamedAttrs {};

using AscendString = std::string_view;

}  // namespace ge

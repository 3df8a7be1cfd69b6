// The values that attribute defaults name. Graph Engine's Operator class is not provided: see docs/ge-migration.md.
#pragma once

#include <opsig/compat/ge/graph/types.h>
#include <limits>
#include <opsig/base/array_view.hpp>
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

// The C++ type of each kind of attribute. Views stand in for what GCC 12 cannot nest in a constant expression.
using OpInt = std::int64_t;
using OpFloat = float;
using OpBool = bool;
using OpString = std::string_view;
using OpAscendString = AscendString;
using OpType = DataType;
using OpTensor = Tensor;
using OpNamedAttrs = NamedAttrs;
using OpBytes = vector<std::uint8_t>;
using OpListInt = vector<OpInt>;
using OpListFloat = vector<OpFloat>;
using OpListBool = vector<std::uint8_t>;  // Clang cannot evaluate GCC 12's vector<bool>
using OpListString = vector<OpString>;
using OpListAscendString = vector<OpAscendString>;
using OpListType = vector<OpType>;
using OpListTensor = vector<OpTensor>;
using OpListNamedAttrs = vector<OpNamedAttrs>;
using OpListListInt = vector<opsig::array_view<OpInt>>;

}  // namespace ge

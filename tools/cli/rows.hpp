// Compares the combinations of element types that two declarations of an op allow.
#pragma once

#include "substitution.hpp"

namespace opsig::cli {

enum class rows_change {
  unrelated,      // they are not both rows over the same variables
  keeps_all,      // every combination is still allowed, and gives the same results
  loses_some,     // a combination is no longer allowed
  opens_results,  // operands that settled the element type of a result no longer do
};

// `is` and `was` are conditions.
[[nodiscard]] rows_change compare_rows(const pattern& is, const pattern& was, const schema::op& before,
                                       const substitution& meaning);
// Whether the condition is rows from which a result may get its element type.
[[nodiscard]] bool settles_a_result(const pattern& condition, const schema::op& op);

}  // namespace opsig::cli

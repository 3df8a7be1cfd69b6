// Compares the constraints of two declarations of an attribute.
#pragma once

#include "schema.hpp"

namespace opsig::cli {

// Whether every value that `before` allows is certain to be allowed by `after`.
[[nodiscard]] bool allows_as_much(const schema::field& before, const schema::field& after);
// "at_least(1) and length(2, 4)", or "none".
[[nodiscard]] std::string describe_constraints(const schema::field& attr);

}  // namespace opsig::cli

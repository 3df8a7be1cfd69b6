// The C++ functions that a rewrite can have.
#pragma once

#include <opsig/signature/rule.hpp>
#include <opsig/type/attribute.hpp>

namespace opsig::inline v2 {

class replacement;
// A function for `.to`, which builds the whole right side.
using replacement_function = void (*)(replacement&);
// A function for `.compute`, which gives one value to the right side.
using attribute_function = attribute (*)(rule_context&);

namespace detail::rewriting {

inline constexpr size_t max_computed = 8;
inline constexpr size_t max_examples = 4;

}  // namespace detail::rewriting
}  // namespace opsig::inline v2

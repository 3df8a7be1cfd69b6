// The user functions of an op: the one part of a signature that is a pointer.
#pragma once

#include <opsig/type/dtype.hpp>

namespace opsig::inline v2 {

class rule_context;

// A verifier or an inference rule.
using rule_function = void (*)(rule_context&);
// Computes the common type of two element types. Gives the unknown dtype where the two have no common type.
using promotion_function = dtype (*)(const dtype&, const dtype&);

namespace detail {

enum class rule_kind : uint8_t {
  none,
  promote,
  verify,
  infer,
  engine,  // stands in for opsig's own engine: it gets the call unchecked and gives all results
  enter,   // says what a region takes
};

struct rule {
  rule_kind kind;
  uint16_t back;  // if not 0, the function is that many entries earlier, so that it is relocated only once
  rule_function run;
  promotion_function promote;
  const void* state;  // for rules made at run time

  [[nodiscard]] constexpr bool gives_results() const { return kind == rule_kind::infer || kind == rule_kind::engine; }
  [[nodiscard]] constexpr const rule& holder() const { return *(this - back); }
};

inline constexpr rule no_rule{};

}  // namespace detail
}  // namespace opsig::inline v2

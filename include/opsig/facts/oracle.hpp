// The facts as the engine sees them. It needs no more of them than this, so a program without facts compiles none.
#pragma once

#include <opsig/facts/float_formulas.hpp>
#include <opsig/type/compare.hpp>

namespace opsig::detail {

class fact_oracle {
 public:
  [[nodiscard]] virtual truth decide(const dim& left, relation how, const dim& right) const = 0;
  [[nodiscard]] virtual dim simplify(const dim& size) const = 0;
  virtual dim fresh_size(const dim& least, const dim& most) = 0;
  [[nodiscard]] virtual bool is_cautious() const = 0;
  virtual formula_id add_formula(const shape& parts) = 0;
  [[nodiscard]] virtual shape formula(formula_id id) const = 0;

 protected:
  constexpr fact_oracle() = default;
  constexpr fact_oracle(const fact_oracle&) = default;
  constexpr fact_oracle& operator=(const fact_oracle&) = default;
  ~fact_oracle() = default;
};

// `known` may be null.
constexpr truth decide(const fact_oracle* known, const dim& left, relation how, const dim& right) {
  const truth verdict = compare(left, how, right);
  if (verdict != truth::maybe || known == nullptr) return verdict;
  return known->decide(left, how, right);
}

}  // namespace opsig::detail

// Elements of a float tensor that depend on symbols, as a size does after it is cast to a float.
//
// A type holds only numbers as float elements. While a graph is inferred, such an element is therefore a NaN, which no
// rule takes for a known number, and its payload is the number of a formula that the facts keep. Rules that only move
// elements pass it on. No type leaves inference with one.
#pragma once

#include <opsig/type/type.hpp>

namespace opsig::detail {

// 0 stands for an element of which nothing is known, beside others that are known.
using formula_id = uint32_t;

// The upper half of a quiet NaN that no arithmetic produces.
inline constexpr int64_t formula_mark = 0x7ffc'f0e1;

constexpr int64_t bits_of_formula(formula_id id) { return formula_mark << 32 | id; }
constexpr bool is_formula(int64_t bits) { return bits >> 32 == formula_mark; }

constexpr bool has_formulas(const type& t) {
  const type_view view = type_access::view(t);
  if (view.value_count() == 0 || view.category() != dtype_class::floating) return false;
  for (size_t i = 0; i != view.value_count(); ++i)
    if (is_formula(view.values().words[i])) return true;
  return false;
}

// A formula is a list of dims, whose meaning is up to the rules that share it.
class formula_table {
 public:
  constexpr formula_id add(const shape& parts) {
    parts_.append(shape_access::span(parts));
    ends_.push_back(parts_.words.size());
    return static_cast<formula_id>(ends_.size());
  }
  // Empty for a number that was never given out.
  constexpr shape operator[](formula_id id) const {
    if (id == 0 || id > ends_.size()) return {};
    const size_t start = id == 1 ? 0 : ends_[id - 2];
    return shape_access::make(parts_.span().slice(start, ends_[id - 1] - start));
  }

 private:
  dim_store<1> parts_;
  buffer<size_t, 1> ends_;
};

}  // namespace opsig::detail

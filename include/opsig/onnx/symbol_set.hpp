// Some of a model's symbols.
#pragma once

#include <opsig/facts/condition.hpp>
#include <opsig/ir/value_hashes.hpp>
#include <opsig/type/map_dims.hpp>
#include <unordered_set>

namespace opsig::inline v2::onnx::detail::models {

class symbol_set {
 public:
  void add(const dim& symbol) { symbols_.insert(symbol); }
  void add_those_of(const type& stated) {
    opsig::detail::each_symbol(stated, [&](const dim& symbol) { add(symbol); });
  }

  [[nodiscard]] bool contains(const dim& symbol) const { return symbols_.contains(symbol); }
  [[nodiscard]] bool has_all_of(const condition& claim) const {
    bool has_all = true;
    opsig::detail::each_symbol(claim, [&](const dim& symbol) { has_all = has_all && contains(symbol); });
    return has_all;
  }

 private:
  std::unordered_set<dim> symbols_;
};

}  // namespace opsig::inline v2::onnx::detail::models

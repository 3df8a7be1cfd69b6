// Symbols that can be found in constant time, also in a constant expression.
#pragma once

#include <opsig/base/name_stack.hpp>
#include <opsig/type/map_dims.hpp>

namespace opsig::detail {

// Continues `hash` over a known dim.
constexpr uint64_t hash_dim(const dim& size, uint64_t hash = 0) {
  const polynomial terms = dim_access::expand(size);
  for (const word* at = terms.view().first; at != terms.view().last; ++at)
    hash = folded_product(hash ^ static_cast<uint64_t>(*at) ^ 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f);
  return hash;
}

// Finds the positions of items that are kept elsewhere, by their hashes.
class hash_index {
 public:
  [[nodiscard]] constexpr slot size() const { return hashes_.size(); }
  // The latest position with this hash for which `matches` holds, or no_slot.
  template <class Matches>
  [[nodiscard]] constexpr slot find(uint64_t hash, const Matches& matches) const {
    slot at = hashes_.find(nameless_key(hash));
    while (at != no_slot && !matches(at)) at = hashes_.hidden_by(at);
    return at;
  }
  constexpr void push(uint64_t hash) { hashes_.push(nameless_key(hash)); }
  constexpr void truncate(slot count) { hashes_.truncate(count); }

 private:
  // A bit is set because a hash of 0 is never found.
  static constexpr name_key nameless_key(uint64_t hash) { return {"", 0, static_cast<uint32_t>(hash) | named_bit}; }

  name_stack hashes_;
};

// Distinct symbols in the order of their arrival.
class symbol_stack {
 public:
  [[nodiscard]] constexpr slot size() const { return index_.size(); }
  [[nodiscard]] constexpr dim operator[](slot at) const { return symbols_.get(at); }
  [[nodiscard]] constexpr slot find(const dim& symbol) const {
    return index_.find(hash_dim(symbol), [&](slot at) { return symbols_.get(at) == symbol; });
  }
  [[nodiscard]] constexpr bool contains(const dim& symbol) const { return find(symbol) != no_slot; }
  constexpr void push(const dim& symbol) {
    index_.push(hash_dim(symbol));
    symbols_.push_back(symbol);
  }
  // Pushes those that it lacks.
  constexpr void add_those_of(const type& t) {
    each_symbol(t, [&](const dim& symbol) {
      if (!contains(symbol)) push(symbol);
    });
  }
  constexpr void truncate(slot count) {
    index_.truncate(count);
    symbols_.words.truncate(count);
  }

 private:
  hash_index index_;
  dim_store<8> symbols_;
};

}  // namespace opsig::detail

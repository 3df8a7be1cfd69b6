// The types of a user's values, read in place if the IR keeps them in opsig's form.
#pragma once

#include <opsig/ir/adapter.hpp>

namespace opsig::detail {

template <class Node>
constexpr decltype(auto) type_of_value(const value_of<Node>& value) {
  using returned = decltype(adapter_of<Node>::type_of(value));
  using kept =
      std::conditional_t<std::is_lvalue_reference_v<returned> && std::is_same_v<std::remove_cvref_t<returned>, type>,
                         const type&, type>;
  if constexpr (std::is_pointer_v<value_of<Node>>)
    if (value == nullptr) return static_cast<kept>(none_type);
  return static_cast<kept>(adapter_of<Node>::type_of(value));
}

// The types of some values: pointers to them, or copies where the adapter makes them on demand.
template <class Node>
class type_list {
  static constexpr bool in_place = std::is_reference_v<decltype(type_of_value<Node>(value_of<Node>()))>;

 public:
  template <class Values>
  constexpr void add_all(Values&& values) {
    const size_t count = std::size(values);
    auto* const added = items_.extend(count);
    for (size_t i = 0; i != count; ++i) {
      if constexpr (in_place)
        added[i] = &type_of_value<Node>(values[i]);
      else
        added[i] = type_of_value<Node>(values[i]);
    }
  }
  constexpr void forget(size_t position) {
    if constexpr (in_place)
      items_[position] = &unknown_type;
    else
      items_[position] = unknown_type;
  }
  [[nodiscard]] constexpr type_range range() const OPSIG_DETAIL_VIEWED { return {items_.data(), items_.size()}; }

 private:
  std::conditional_t<in_place, buffer<const type*, 16>, buffer<type, 4>> items_;
};

template <class Node>
class region_list {
 public:
  // Once.
  template <class Regions>
  constexpr array_view<region_type> read(Regions&& regions) OPSIG_DETAIL_VIEWED {
    if constexpr (has_regions<Node>) {
      if (std::size(regions) == 0) return {};
      buffer<size_t, 8> ends;
      for (size_t i = 0; i != std::size(regions); ++i) {
        types_.add_all(adapter_of<Node>::arguments(regions[i]));
        ends.push_back(types_.range().size());
        types_.add_all(adapter_of<Node>::yields(regions[i]));
        ends.push_back(types_.range().size());
      }
      const type_range all = types_.range();
      for (size_t i = 0; i != ends.size(); i += 2)
        regions_.push_back({all.slice(i == 0 ? 0 : ends[i - 1], ends[i]), all.slice(ends[i], ends[i + 1])});
    }
    return regions_;
  }

 private:
  type_list<Node> types_;
  buffer<region_type, 1> regions_;
};

}  // namespace opsig::detail

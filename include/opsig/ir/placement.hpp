// Which of a node's operands, results or regions belong to which field.
#pragma once

#include <opsig/infer/engine.hpp>

namespace opsig::detail {

struct item_span {
  size_t first;
  size_t count;
};

// The rule of opsig::call for one field, reduced to numbers that fold away when they are constants.
struct field_place {
  size_t index = 0;
  opsig::arity arity = arity::required;
  size_t least = 0;
  size_t least_before = 0;
  size_t least_of_all = 0;
  size_t optionals_before = 0;
  bool variadic_before = false;
  bool shares_with_variadic = false;  // a variadic field comes before some other field that is not required

  constexpr field_place(const field_table& fields, size_t which) : index(which), arity(fields[which].arity()) {
    bool after_variadic = false;
    for (size_t i = 0; i < fields.size; ++i) {
      if (i == which) {
        least = least_count(fields[i]);
        least_before = least_of_all;
        variadic_before = after_variadic;
      }
      least_of_all += least_count(fields[i]);
      if (i < which && fields[i].arity() == arity::optional) ++optionals_before;
      shares_with_variadic = shares_with_variadic || (after_variadic && fields[i].arity() != arity::required);
      after_variadic = after_variadic || fields[i].arity() == arity::variadic;
    }
  }

  // Whether it is one item, at its own index.
  [[nodiscard]] constexpr bool is_fixed() const {
    return arity == arity::required && optionals_before == 0 && !variadic_before;
  }
  [[nodiscard]] constexpr item_span among(size_t total) const {
    if (arity == arity::optional && !variadic_before && total > least_of_all + optionals_before)
      return {least_before + optionals_before, 1};
    const size_t spare = total < least_of_all ? 0 : total - least_of_all;
    const size_t taken = variadic_before || spare < optionals_before ? spare : optionals_before;
    return {least_before + taken, least + (arity == arity::variadic ? spare - taken : 0)};
  }
  template <class Sizes>
  [[nodiscard]] constexpr item_span in_groups(const Sizes& sizes) const {
    size_t first = 0;
    for (size_t i = 0; i < index; ++i) first += static_cast<size_t>(sizes[i]);
    return {first, static_cast<size_t>(sizes[index])};
  }
};

// Where the items of each field start, and where the last end. False if the groups or the count do not fit the fields.
constexpr bool place_items(const field_table& fields, array_view<uint32_t> groups, size_t total, layout& starts) {
  starts.append_copies(fields.size + 1, unsettled);
  if (groups.size() != fields.size) return share_out(fields, total, starts.data()) == spread::done;
  starts[0] = 0;
  for (size_t i = 0; i < fields.size; ++i) starts[i + 1] = starts[i] + groups[i];
  return starts[fields.size] == total;
}

// Whether the number of items alone gives each field its group.
constexpr bool groups_go_without_saying(const field_table& fields, array_view<uint32_t> sizes) {
  if (sizes.size() != fields.size) return sizes.empty();
  size_t total = 0;
  for (const uint32_t size : sizes) total += size;
  layout starts;
  starts.append_copies(fields.size + 1, unsettled);
  bool same = share_out(fields, total, starts.data()) == spread::done;
  for (size_t i = 0; same && i < fields.size; ++i) same = starts[i + 1] - starts[i] == sizes[i];
  return same;
}

}  // namespace opsig::detail

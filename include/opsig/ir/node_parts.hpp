// What an adapter's `create` makes a node of.
#pragma once

#include <opsig/ir/attr_dispatch.hpp>
#include <opsig/type/attribute_conversion.hpp>

namespace opsig::inline v2 {
namespace detail {

using attr_list = buffer<named_attr, 8>;

// One entry for each attribute of the op, of exactly its kind, with the default where the call has no value. What
// the op would refuse follows those entries as it is, so that two calls that differ never get the same list.
constexpr attr_list attrs_in_order(const signature& op, array_view<named_attr> attrs) {
  const fields<attr_field> declared = op.attrs();
  attr_list ordered;
  for (const attr_field field : declared) ordered.push_back({field.name(), {}});
  for (const named_attr& attr : attrs) {
    const attr_field field = declared.find(attr.name);
    if (field && !attr.value) continue;
    if (field && !ordered[field.index()].value && serves_as(attr.value, field.kind()))
      ordered[field.index()].value = converted(attr.value, field.kind());
    else
      ordered.push_back(attr);
  }
  for (const attr_field field : declared) {
    attribute& value = ordered[field.index()].value;
    if (!value && field.has_default()) value = converted(field.default_value(), field.kind());
  }
  return ordered;
}

[[noreturn]] OPSIG_DETAIL_COLD inline void attr_not_taken(const signature& op, const attr_field& field) {
  const text message = to_text(op.name(), ": the function given to for_each_attr does not take attribute ",
                               named(field.name()), ", of kind ", kind_name(field.kind()).view(), '\0');
  misuse(message.view().data());
}

}  // namespace detail

// What an adapter makes a node from. The views last only for the call of `create`.
template <class Node>
struct node_parts {
  // The op that the node calls.
  op_view op{};
  // The operands, with an absent value for each that is skipped.
  array_view<detail::value_of<Node>> operands{};
  array_view<named_attr> attrs{};  // as the caller gave them
  // The type of each result.
  array_view<type> result_types{};
  // The regions, in the order of the op's.
  array_view<detail::region_of<Node>> regions{};
  // These say how many items each field takes. They are empty unless the order leaves that in doubt.
  array_view<std::uint32_t> input_groups{};
  array_view<std::uint32_t> output_groups{};
  array_view<std::uint32_t> region_groups{};
  // Where the call was written.
  location where{};
  // The blocks that it branches to.
  array_view<detail::successor_of<Node>> successors{};

  // Every attribute of the op, in definition order and of its declared kind, with defaults filled in. An optional one
  // that the call leaves out is unset.
  [[nodiscard]] constexpr detail::attr_list ordered_attrs() const { return detail::attrs_in_order(op, attrs); }

  // Calls `store(index, value)` for each of those that is set, with the C++ type that `attr_at` is asked for.
  template <class Store>
  constexpr void for_each_attr(Store&& store) const {
    const detail::attr_list ordered = ordered_attrs();
    for (const attr_field field : op.attrs()) {
      const attr_view value = ordered[field.index()].value;
      if (!value) continue;
      const bool taken = detail::visit_attr_type<Node>(op, field, [&]<class T>(std::type_identity<T>) {
        if constexpr (std::is_invocable_v<Store&, size_t, T>) store(field.index(), value.as<T>());
        return std::is_invocable_v<Store&, size_t, T>;
      });
      if (!taken) detail::attr_not_taken(op, field);
    }
  }
};

}  // namespace opsig::inline v2

// A user's node seen as a call. Types and attributes stay where they are if the IR keeps them in opsig's form.
#pragma once

#include <opsig/ir/node_attrs.hpp>
#include <opsig/ir/placement.hpp>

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
    for (size_t i = 0; i != std::size(values); ++i) {
      if constexpr (in_place)
        items_.push_back(&type_of_value<Node>(values[i]));
      else
        items_.push_back(type_of_value<Node>(values[i]));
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
  buffer<region_type, 2> regions_;
};

// What the adapter gives, or an empty list.
template <field_kind Kind, class Node>
constexpr decltype(auto) groups_of(const Node& node) {
  using ir = adapter_of<Node>;
  if constexpr (Kind == field_kind::input && requires { ir::input_groups(node); })
    return ir::input_groups(node);
  else if constexpr (Kind == field_kind::output && requires { ir::output_groups(node); })
    return ir::output_groups(node);
  else if constexpr (Kind == field_kind::region && requires { ir::region_groups(node); })
    return ir::region_groups(node);
  else
    return no_region();
}
template <field_kind Kind, class Node>
concept keeps_groups = !std::is_same_v<decltype(groups_of<Kind>(std::declval<const Node&>())), no_region>;

template <class Node>
class node_call {
  using ir = adapter_of<Node>;

 public:
  constexpr explicit node_call(const Node& node OPSIG_DETAIL_VIEWED) : attrs_(node) {
    operands_.add_all(ir::operands(node));
    results_.add_all(ir::results(node));
    call_.inputs = operands_.range();
    call_.results = results_.range();
    call_.result_count = call_.results.size();
    call_.attrs = attrs_.all();
    if constexpr (has_regions<Node>) call_.regions = regions_.read(ir::regions(node));
    call_.input_groups = read_groups<field_kind::input>(node, groups_[0]);
    call_.output_groups = read_groups<field_kind::output>(node, groups_[1]);
    call_.region_groups = read_groups<field_kind::region>(node, groups_[2]);
    if constexpr (requires { ir::where(node); }) call_.where = ir::where(node);
  }
  node_call(const node_call&) = delete;
  node_call& operator=(const node_call&) = delete;
  constexpr ~node_call() = default;

  // Whether the adapter gave every attribute. Without one, the call would silently take its default.
  [[nodiscard]] constexpr bool is_readable() const { return attrs_.is_readable(); }
  [[nodiscard]] constexpr diagnostic error() const { return attrs_.error().at(call_.where); }
  [[nodiscard]] constexpr const call& get() const OPSIG_DETAIL_VIEWED {
    if (!is_readable()) read_of_failed_result(error());
    return call_;
  }
  // Leaves a result to inference.
  constexpr void forget_result(size_t position) { results_.forget(position); }

 private:
  template <field_kind Kind>
  static constexpr array_view<uint32_t> read_groups([[maybe_unused]] const Node& node, group_sizes& into) {
    if constexpr (keeps_groups<Kind, Node>)
      for (const auto size : groups_of<Kind>(node)) into.push_back(static_cast<uint32_t>(size));
    return into;
  }

  std::conditional_t<gives_attrs<Node>, listed_attrs<Node>, indexed_attrs<Node>> attrs_;
  type_list<Node> operands_;
  type_list<Node> results_;
  std::conditional_t<has_regions<Node>, region_list<Node>, no_region> regions_;
  group_sizes groups_[3];
  call call_;
};

}  // namespace opsig::detail

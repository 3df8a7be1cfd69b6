// What the C++ types of a builder's arguments say, and the mistakes that they show.
#pragma once

#include <opsig/base/result.hpp>
#include <opsig/declare/typed_call.hpp>
#include <opsig/ir/created.hpp>
#include <opsig/ir/typed_node.hpp>

namespace opsig::detail {

// Fills the places of a builder that a call leaves empty.
struct no_argument {};

template <class T, class Handle>
concept is_a = std::is_same_v<T, Handle> || (std::is_pointer_v<Handle> && std::is_convertible_v<T, Handle>);

template <class T, class Handle>
concept holds_only =
    requires(const T& range) { requires is_a<std::remove_cvref_t<decltype(*std::begin(range))>, Handle>; };

template <class Node>
concept can_skip = std::is_pointer_v<value_of<Node>> || requires { adapter_of<Node>::absent(); };

// A node with one result stands for that result.
template <class T, class Node>
inline constexpr bool is_single_result = false;
template <class Op, class Node>
inline constexpr bool is_single_result<typed_node<Op, Node>, std::remove_cv_t<Node>> =
    signature_of<Op>.outputs().size() == 1 && signature_of<Op>.outputs()[0].is_required();
template <class T, class Node>
inline constexpr bool is_single_result<result<T>, Node> = is_single_result<T, Node>;
template <class T, class Node>
inline constexpr bool is_single_result<created<T, Node>, Node> = is_single_result<T, Node>;

template <class T>
inline constexpr bool is_typed_node = false;
template <class Op, class Node>
inline constexpr bool is_typed_node<typed_node<Op, Node>> = true;
template <class T>
inline constexpr bool is_typed_node<result<T>> = is_typed_node<T>;
template <class T, class Node>
inline constexpr bool is_typed_node<created<T, Node>> = true;

template <class Node, class T>
constexpr argument_form builder_form() {
  if constexpr (is_a<T, value_of<Node>> || is_single_result<T, Node>)
    return {argument_kind::operand};
  else if constexpr (std::is_same_v<T, std::nullopt_t> || std::is_same_v<T, std::optional<value_of<Node>>> ||
                     std::is_same_v<T, maybe<value_of<Node>>>)
    return {can_skip<Node> ? argument_kind::operand : argument_kind::foreign};
  else if constexpr (is_a<T, region_of<Node>>)
    return {argument_kind::region};
  else if constexpr (holds_only<T, value_of<Node>>)
    return {argument_kind::group};
  else if constexpr (is_a<T, successor_of<Node>> || holds_only<T, successor_of<Node>>)
    return {argument_kind::successor};
  else if constexpr (holds_only<T, named_attr>)
    return {argument_kind::attr};
  else if constexpr (constexpr argument_kind kind = form_of<T>.kind;
                     kind == argument_kind::attr || kind == argument_kind::results || kind == argument_kind::count)
    return form_of<T>;
  else
    return {argument_kind::foreign};
}

// Where one type of handle serves for both, the op's regions come first and the other blocks are its successors.
template <class Node>
constexpr size_t most_regions(const signature& op) {
  const bool one_handle = std::is_same_v<region_of<Node>, successor_of<Node>>;
  return one_handle && !op.successors().empty() ? op.regions().size() : SIZE_MAX;
}

// The forms as call_mistake counts them. A range of successors may have any size, so it counts as enough of them.
template <class Node>
constexpr buffer<argument_form, 16> counted_forms(const signature& op, array_view<argument_form> forms,
                                                  bool has_range_of_successors) {
  buffer<argument_form, 16> all;
  size_t regions = 0;
  for (argument_form form : forms) {
    if (form.kind == argument_kind::region) ++regions;
    if (form.kind == argument_kind::region && regions > most_regions<Node>(op)) form.kind = argument_kind::successor;
    if (form.kind != argument_kind::successor || !has_range_of_successors) all.push_back(form);
  }
  if (has_range_of_successors)
    for (const successor_field field : op.successors())
      all.append_copies(field.min_count(), {argument_kind::successor});
  return all;
}

template <class Op, class Node, class... Args>
constexpr sentence builder_mistake() {
  constexpr bool passed[] = {!std::is_same_v<Args, no_argument>..., false};
  constexpr argument_form forms[] = {builder_form<Node, Args>()..., {}};
  constexpr bool nodes[] = {is_typed_node<Args>..., false};
  if (!has_successors<Node> && !signature_of<Op>.successors().empty()) return successors_mistake<Node>(name_of<Op>);
  size_t count = 0;
  for (; passed[count]; ++count) {
    if (forms[count].kind == argument_kind::foreign && nodes[count])
      return sentence(name_of<Op>, ": argument ", count + 1,
                      " is a node that need not have exactly one result of this IR; pick one with output<\"name\">(), "
                      "and index a variadic one");
    if (forms[count].kind == argument_kind::foreign)
      return sentence(
          name_of<Op>, ": argument ", count + 1,
          " is no value of this IR, range of values, node with one result, region, successor or attribute; write an "
          "attribute as \"name\"_attr = value, and to skip an operand give the adapter absent()");
  }
  constexpr bool has_range_of_successors =
      ((builder_form<Node, Args>().kind == argument_kind::successor && !is_a<Args, successor_of<Node>>) || ...);
  const auto as_counted = counted_forms<Node>(signature_of<Op>, {forms, count}, has_range_of_successors);
  return typed_call_mistake<Op, Args...>(as_counted);
}

}  // namespace opsig::detail

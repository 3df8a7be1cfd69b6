// The arguments of a typed builder: what their C++ types say, and gathering them into the parts of a node.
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
  else if constexpr (holds_only<T, named_attr>)
    return {argument_kind::attr};
  else if constexpr (constexpr argument_kind kind = form_of<T>.kind;
                     kind == argument_kind::attr || kind == argument_kind::results || kind == argument_kind::count)
    return form_of<T>;
  else
    return {argument_kind::foreign};
}

template <class Op, class Node, class... Args>
constexpr sentence builder_mistake() {
  constexpr bool passed[] = {!std::is_same_v<Args, no_argument>..., false};
  constexpr argument_form forms[] = {builder_form<Node, Args>()..., {}};
  constexpr bool nodes[] = {is_typed_node<Args>..., false};
  size_t count = 0;
  for (; passed[count]; ++count) {
    if (forms[count].kind == argument_kind::foreign && nodes[count])
      return sentence(name_of<Op>, ": argument ", count + 1,
                      " is a node that need not have exactly one result of this IR; pick one with output<\"name\">(), "
                      "and index a variadic one");
    if (forms[count].kind == argument_kind::foreign)
      return sentence(name_of<Op>, ": argument ", count + 1,
                      " is no value of this IR, range of values, node with one result, region or attribute; write an "
                      "attribute as \"name\"_attr = value, and to skip an operand give the adapter absent()");
  }
  return call_mistake(signature_of<Op>, {forms, count});
}

template <class Node>
class node_draft {
  using value = value_of<Node>;

 public:
  template <class T>
  constexpr void add(const T& argument) {
    constexpr argument_kind kind = builder_form<Node, T>().kind;
    if constexpr (kind == argument_kind::operand) {
      add_operand(argument);
      groups_.push_back(1);
    } else if constexpr (kind == argument_kind::group) {
      const size_t before = operands_.size();
      for (const auto& operand : argument) operands_.push_back(operand);
      groups_.push_back(static_cast<uint32_t>(operands_.size() - before));
      grouped_ = true;
    } else if constexpr (kind == argument_kind::region) {
      regions_.push_back(argument);
    } else if constexpr (kind == argument_kind::results) {
      result_types_ = argument.types;
      result_count = result_types_.size();
    } else if constexpr (kind == argument_kind::count) {
      result_count = argument.count;
    } else if constexpr (holds_only<T, named_attr>) {
      for (const named_attr& attr : argument) attrs_.push_back(attr);
    } else if constexpr (kind == argument_kind::attr) {
      attrs_.push_back(argument);
    }
  }
  constexpr void add(const type_pack<0, argument_kind::results>& /*none*/) { result_count = 0; }

  // Valid while this draft and its arguments are.
  constexpr node_parts<Node> parts(const op_view& op, const location& where) OPSIG_DETAIL_VIEWED {
    if (grouped_ && groups_.size() < op.inputs().size()) groups_.append_copies(op.inputs().size() - groups_.size(), 0);
    if (!grouped_) {
      groups_.clear();
      drop_skipped_tail(op);
    }
    return {op, operands_, attrs_, result_types_, regions_, groups_, {}, {}, where};
  }

  size_t result_count = call::any_count;
  const diagnostic* failure = nullptr;  // of the first operand that could not be built
  bool failed = false;

 private:
  constexpr void add_operand(const value& operand) { operands_.push_back(operand); }
  template <class Op, class Made>
  constexpr void add_operand(const typed_node<Op, Made>& made) {
    operands_.push_back(adapter<Node>::results(made.node())[0]);
  }
  template <class T>
  constexpr void add_operand(const result<T>& made) {
    if (made) return add_operand(*made);
    if (failed) return;
    failed = true;
    failure = &made.error();
  }
  template <class T>
  constexpr void add_operand(const created<T, Node>& made) {
    add_operand(made.seen());
  }
  constexpr void add_operand(std::nullopt_t /*skipped*/) {
    if constexpr (requires { adapter<Node>::absent(); })
      operands_.push_back(adapter<Node>::absent());
    else
      operands_.push_back(value{});
  }
  template <class T>
  constexpr void add_operand(const maybe<T>& operand) {
    if (!operand) return add_operand(std::nullopt);
    add_operand(*operand);
  }
  template <class T>
  constexpr void add_operand(const std::optional<T>& operand) {
    if (!operand) return add_operand(std::nullopt);
    add_operand(*operand);
  }

  // Skipping the last operand and leaving it out make the same node.
  constexpr void drop_skipped_tail(const signature& op) {
    for (const input_field input : op.inputs())
      if (!input.is_optional() &&
          (input.is_variadic() || (input.index() != 0 && op.inputs()[input.index() - 1].is_optional())))
        return;
    while (!operands_.empty() && operands_.size() <= op.inputs().size() &&
           op.inputs()[operands_.size() - 1].is_optional() && type_of_value<Node>(operands_.back()).is_none())
      operands_.truncate(operands_.size() - 1);
  }

  buffer<value, 8> operands_;
  group_sizes groups_;
  buffer<named_attr, 4> attrs_;
  buffer<region_of<Node>, 2> regions_;
  array_view<type> result_types_;
  bool grouped_ = false;
};

}  // namespace opsig::detail

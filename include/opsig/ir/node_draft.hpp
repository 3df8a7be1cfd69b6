// Gathers the arguments of a typed builder into the parts of a node.
#pragma once

#include <opsig/ir/builder_form.hpp>

namespace opsig::detail {

template <class Node>
class node_draft {
  using value = value_of<Node>;

 public:
  constexpr explicit node_draft(size_t most_regions) : most_regions_(most_regions) {}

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
      add_region(argument);
    } else if constexpr (kind == argument_kind::successor && is_a<T, successor_of<Node>>) {
      successors_.push_back(argument);
    } else if constexpr (kind == argument_kind::successor) {
      for (const auto& block : argument) successors_.push_back(block);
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
    return {op, operands_, attrs_, result_types_, regions_, groups_, {}, {}, where, successors_};
  }

  size_t result_count = call::any_count;
  const diagnostic* failure = nullptr;  // of the first operand that could not be built
  bool failed = false;

 private:
  constexpr void add_region(const region_of<Node>& block) {
    if constexpr (std::is_same_v<region_of<Node>, successor_of<Node>>)
      if (regions_.size() == most_regions_) return successors_.push_back(block);
    regions_.push_back(block);
  }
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
  buffer<successor_of<Node>, 2> successors_;
  size_t most_regions_;
  array_view<type> result_types_;
  bool grouped_ = false;
};

}  // namespace opsig::detail

// Instructions in blocks, and their adapter. An instruction holds an opcode and numbers, and nothing here names an op.
#pragma once

#include <deque>
#include <list>
#include <opsig/ir.hpp>
#include <vector>

#include "ops.hpp"

namespace scalar {

struct value {
  opsig::type type;
};

struct block;

struct instruction {
  opcode code{};
  std::vector<const value*> operands;
  std::vector<std::uint32_t> operand_groups;
  std::vector<std::int64_t> immediates;  // one for each attribute; a list comes last and takes the rest
  std::vector<const block*> targets;
  std::vector<const value*> results;
  opsig::location where;
};

struct block {
  std::deque<value> values;  // owns the arguments and the results
  std::vector<const value*> arguments;
  std::list<instruction> code;

  block(std::initializer_list<opsig::type> argument_types = {}) {
    for (const opsig::type& type : argument_types) arguments.push_back(add_value(type));
  }
  block(const block&) = delete;
  block& operator=(const block&) = delete;
  ~block() = default;

  const value* add_value(const opsig::type& type) { return &values.emplace_back(value{type}); }
};

}  // namespace scalar

template <>
struct opsig::adapter<scalar::instruction> {
  using node = scalar::instruction;
  using value = const scalar::value*;
  using successor = const scalar::block*;
  using graph = scalar::block;
  using registry = decltype(scalar::registry);

  static op_view op(const node& n) { return scalar::opcodes[n.code]; }
  static const auto& operands(const node& n) { return n.operands; }
  static const auto& input_groups(const node& n) { return n.operand_groups; }
  static const auto& results(const node& n) { return n.results; }
  static const auto& successors(const node& n) { return n.targets; }
  static const auto& arguments(successor block) { return block->arguments; }
  static location where(const node& n) { return n.where; }
  static const type& type_of(value v) { return v->type; }

  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  static T attr_at(const node& n, size_t index) {
    return static_cast<T>(n.immediates[index]);
  }
  template <std::same_as<list<std::int64_t>>>
  static array_view<std::int64_t> attr_at(const node& n, size_t index) {
    return {n.immediates.data() + index, n.immediates.size() - index};
  }

  struct immediate_writer {
    std::vector<std::int64_t>& immediates;

    template <class T>
      requires std::is_integral_v<T> || std::is_enum_v<T>
    void operator()(size_t /*index*/, T number) const {
      immediates.push_back(static_cast<std::int64_t>(number));
    }
    void operator()(size_t /*index*/, list<std::int64_t> numbers) const {
      for (const std::int64_t number : numbers) immediates.push_back(number);
    }
  };

  static node& create(graph& block, const node_parts<node>& parts) {
    node& made = block.code.emplace_back();
    made.code = *scalar::opcodes.opcode_of(parts.op);
    made.operands.assign(parts.operands.begin(), parts.operands.end());
    made.operand_groups.assign(parts.input_groups.begin(), parts.input_groups.end());
    parts.for_each_attr(immediate_writer{made.immediates});
    made.targets.assign(parts.successors.begin(), parts.successors.end());
    for (const type& result : parts.result_types) made.results.push_back(block.add_value(result));
    made.where = parts.where;
    return made;
  }
};

// What a call on a user's values knows beside their types: their properties, and the blocks that it branches to.
#pragma once

#include <opsig/ir/type_list.hpp>

namespace opsig::detail {

// The answers for an opsig::call_context, about the operands of a node.
template <class Node>
struct properties_in_node {
  const Node& node;

  [[nodiscard]] constexpr auto has_property(size_t operand, std::string_view name) const
    requires gives_properties<Node>
  {
    return adapter<Node>::has_property(adapter<Node>::operands(node)[operand], name);
  }
};

// The same for a node that is yet to be made.
template <class Node>
struct properties_in_parts {
  array_view<value_of<Node>> operands;

  [[nodiscard]] constexpr auto has_property(size_t operand, std::string_view name) const
    requires gives_properties<Node>
  {
    return adapter<Node>::has_property(operands[operand], name);
  }
};

template <class Node>
class successor_list {
 public:
  // Once.
  template <class Successors>
  constexpr array_view<type_range> read(Successors&& successors) OPSIG_DETAIL_VIEWED {
    buffer<size_t, 8> starts;
    starts.push_back(0);
    for (size_t i = 0; i != std::size(successors); ++i) {
      types_.add_all(adapter_of<Node>::arguments(successors[i]));
      starts.push_back(types_.range().size());
    }
    for (size_t i = 1; i != starts.size(); ++i) blocks_.push_back(types_.range().slice(starts[i - 1], starts[i]));
    return blocks_;
  }

 private:
  type_list<Node> types_;
  buffer<type_range, 2> blocks_;
};

// Takes no room and no time in an IR without branches.
template <class Node>
using successors_if_any = std::conditional_t<has_successors<Node>, successor_list<Node>, no_successor>;

}  // namespace opsig::detail

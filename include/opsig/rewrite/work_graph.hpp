// The graph that rewrites work on. It mirrors an IR with indices and lists of uses, so that a match is cheap and an
// edit takes constant time, whatever that IR is like. The search builds its instances in one too.
#pragma once

#include <opsig/rewrite/rule.hpp>
#include <opsig/rewrite/stable_pool.hpp>
#include <opsig/text/statement.hpp>
#include <vector>

namespace opsig::detail::rewriting {

using value_list = buffer<value_id, 8>;

using node_id = uint32_t;
using use_id = uint32_t;
using work_block_id = uint32_t;
inline constexpr uint32_t no_index = UINT32_MAX;

struct id_range {
  uint32_t first = 0;
  uint32_t size = 0;
};

struct work_value {
  const opsig::type* type = nullptr;
  node_id producer = no_index;
  use_id first_use = no_index;
  uint32_t use_count = 0;
  value_id named_after{};  // itself, or the value of the IR that it took the place of
};

struct work_use {
  value_id value{};
  node_id user = no_index;
  use_id previous = no_index;
  use_id next = no_index;
};

enum class node_role : uint8_t {
  call,
  constant,  // a new one has its tensor as its only attribute
  opaque,    // never matched or erased
  yield,     // the last of its block; its operands are what the block gives
};

struct call_groups {
  array_view<uint32_t> inputs{};
  array_view<uint32_t> outputs{};
  array_view<uint32_t> regions{};
};

struct work_node {
  op_view op{};
  array_view<named_attr> attrs{};
  id_range operands{};  // uses
  id_range results{};   // values
  id_range regions{};   // blocks
  uint32_t groups = 0;
  uint32_t family = no_family;
  uint32_t source = no_index;  // which node of the IR it is
  uint32_t place = no_index;   // the node of the IR whose location it has
  // Nodes of one segment run together, in their order. A block has several if it has branches.
  uint32_t segment = 0;
  uint32_t order = 0;  // never falls along a block; a new node has that of the one after it
  work_block_id block = no_index;
  node_id previous = no_index;
  node_id next = no_index;
  node_role role = node_role::call;
  bool is_pure = false;
  bool is_erased = false;
  bool is_pending = false;  // the driver is yet to visit it
  bool is_unique = false;   // never merged with an equal node
  bool has_new_operands = false;
  bool has_moved = false;  // out of a region
};

struct work_block {
  node_id first = no_index;
  node_id last = no_index;
  node_id owner = no_index;
  id_range arguments{};
  bool shares_facts = true;  // false where the symbols are a function's own
  bool has_changed = false;
};

// What only the IR knows.
class graph_source {
 public:
  [[nodiscard]] virtual location where(uint32_t node) const = 0;
  [[nodiscard]] virtual text name_of(value_id value) const = 0;
  [[nodiscard]] virtual truth has_property(value_id value, std::string_view property) const = 0;
  // A tensor, or unset if the value is no constant.
  [[nodiscard]] virtual attribute constant_of(value_id value) const = 0;

 protected:
  graph_source() = default;
  graph_source(const graph_source&) = default;
  graph_source& operator=(const graph_source&) = default;
  ~graph_source() = default;
};

class work_graph {
 public:
  struct mark {
    size_t nodes, values, uses, blocks, groups;
    stable_pool<type>::mark types;
    stable_pool<named_attr>::mark attrs;
  };

  constexpr work_graph() { groups_.push_back({}); }

  std::vector<work_node> nodes;
  std::vector<work_value> values;
  std::vector<work_use> uses;
  buffer<work_block, 1> blocks;
  const graph_source* source = nullptr;
  uint32_t source_values = 0;  // those before this one are the IR's
  bool takes_constants = true;
  bool takes_regions = true;
  bool has_properties = false;

  // Room that is never used costs nothing, and growing copies everything.
  void expect_nodes(size_t count) {
    nodes.reserve(2 * count);
    values.reserve(2 * count);
    uses.reserve(4 * count);
  }

  [[nodiscard]] constexpr const type& type_of(value_id v) const { return v ? *values[v.index].type : none_type; }
  [[nodiscard]] constexpr node_id producer(value_id v) const { return v ? values[v.index].producer : no_index; }
  // Absent past the end.
  [[nodiscard]] constexpr value_id operand(const work_node& node, size_t i) const {
    return i < node.operands.size ? uses[node.operands.first + i].value : value_id();
  }
  [[nodiscard]] constexpr buffer<value_id, 8> operands(const work_node& node) const {
    buffer<value_id, 8> all;
    for (size_t i = 0; i != node.operands.size; ++i) all.push_back(operand(node, i));
    return all;
  }
  static constexpr value_range results(const work_node& node) { return {node.results.first, node.results.size}; }
  [[nodiscard]] constexpr call_groups groups(const work_node& node) const { return groups_[node.groups]; }
  [[nodiscard]] constexpr bool is_unused(const work_node& node) const {
    for (const value_id result : results(node))
      if (values[result.index].use_count != 0) return false;
    return true;
  }
  // Of two nodes of one block.
  [[nodiscard]] constexpr bool comes_before(node_id a, node_id b) const {
    if (a == b || nodes[a].order != nodes[b].order) return nodes[a].order < nodes[b].order;
    for (node_id at = nodes[a].next; at != no_index && nodes[at].order == nodes[a].order; at = nodes[at].next)
      if (at == b) return true;
    return false;
  }
  // `visit` may erase the node that it is given.
  template <class Visit>
  constexpr void each_node(work_block_id block, const Visit& visit) const {
    for (node_id at = blocks[block].first; at != no_index;) {
      const node_id next = nodes[at].next;
      visit(at);
      at = next;
    }
  }

  constexpr const type* keep(const type& t) OPSIG_DETAIL_VIEWED { return types_.keep({&t, 1}); }
  constexpr array_view<named_attr> keep(array_view<named_attr> attrs) OPSIG_DETAIL_VIEWED {
    return attrs.empty() ? attrs : array_view<named_attr>(attrs_.keep(attrs), attrs.size());
  }
  constexpr uint32_t keep(const call_groups& given) {
    if (given.inputs.empty() && given.outputs.empty() && given.regions.empty()) return 0;
    const auto kept = [&](array_view<uint32_t> sizes) {
      return sizes.empty() ? sizes : array_view<uint32_t>(sizes_.keep(sizes), sizes.size());
    };
    groups_.push_back({kept(given.inputs), kept(given.outputs), kept(given.regions)});
    return static_cast<uint32_t>(groups_.size() - 1);
  }

  constexpr value_id add_value(const type* t, node_id producer = no_index) {
    const value_id added{static_cast<uint32_t>(values.size())};
    values.push_back({t, producer, no_index, 0, added});
    return added;
  }
  // It is in no block yet, and its operands do not count as uses until it is. Its results must be added next.
  constexpr node_id add_node(const work_node& made, array_view<value_id> operands, size_t result_count) {
    const auto id = static_cast<node_id>(nodes.size());
    nodes.push_back(made);
    nodes[id].operands = {static_cast<uint32_t>(uses.size()), static_cast<uint32_t>(operands.size())};
    nodes[id].results = {static_cast<uint32_t>(values.size()), static_cast<uint32_t>(result_count)};
    for (const value_id operand : operands) uses.push_back({operand, id});
    return id;
  }
  constexpr id_range add_blocks(size_t count, node_id owner, bool shares_facts = true) {
    blocks.append_copies(count, {.owner = owner, .shares_facts = shares_facts});
    return {static_cast<uint32_t>(blocks.size() - count), static_cast<uint32_t>(count)};
  }
  [[nodiscard]] constexpr mark here() const {
    return {nodes.size(), values.size(), uses.size(), blocks.size(), groups_.size(), types_.here(), attrs_.here()};
  }
  // Only nodes that are in no block may have been added since.
  constexpr void undo_nodes_to(const mark& earlier) {
    nodes.resize(earlier.nodes);
    values.resize(earlier.values);
    uses.resize(earlier.uses);
    blocks.truncate(earlier.blocks);
  }
  // With their types and attributes, which nothing else may refer to.
  constexpr void undo_to(const mark& earlier) {
    undo_nodes_to(earlier);
    groups_.truncate(earlier.groups);
    types_.undo_to(earlier.types);
    attrs_.undo_to(earlier.attrs);
  }

  constexpr void append(work_block_id block, node_id id, uint32_t segment) {
    nodes[id].segment = segment;
    nodes[id].order = id;
    link(id, block, blocks[block].last, no_index);
    add_uses(id);
  }
  // A node of a new region goes to the end of that.
  constexpr void insert_before(node_id anchor, node_id id) {
    const work_block_id region = nodes[id].block;
    if (region == no_index) {
      link_before(anchor, id);
      return add_uses(id);
    }
    if (blocks[region].first == no_index) blocks[region].last = no_index;
    append(region, id, no_index - region);
  }
  constexpr void move_before(node_id anchor, node_id id) {
    unlink(id);
    link_before(anchor, id);
    nodes[id].has_moved = true;
  }
  // Its regions are the caller's to erase.
  constexpr void erase(node_id id) {
    unlink(id);
    nodes[id].is_erased = true;
    for (uint32_t i = 0; i != nodes[id].operands.size; ++i) remove_use(nodes[id].operands.first + i);
  }
  constexpr void replace_uses(value_id old, value_id replacement) {
    while (values[old.index].first_use != no_index) {
      const use_id moved = values[old.index].first_use;
      remove_use(moved);
      uses[moved].value = replacement;
      add_use(moved);
      nodes[uses[moved].user].has_new_operands = true;
    }
  }

 private:
  constexpr void add_uses(node_id id) {
    for (uint32_t i = 0; i != nodes[id].operands.size; ++i) add_use(nodes[id].operands.first + i);
  }
  constexpr void add_use(use_id id) {
    work_use& use = uses[id];
    if (!use.value) return;
    work_value& used = values[use.value.index];
    use.previous = no_index;
    use.next = used.first_use;
    if (use.next != no_index) uses[use.next].previous = id;
    used.first_use = id;
    ++used.use_count;
  }
  constexpr void remove_use(use_id id) {
    const work_use& use = uses[id];
    if (!use.value) return;
    work_value& used = values[use.value.index];
    (use.previous == no_index ? used.first_use : uses[use.previous].next) = use.next;
    if (use.next != no_index) uses[use.next].previous = use.previous;
    --used.use_count;
  }

  constexpr void link(node_id id, work_block_id block, node_id previous, node_id next) {
    nodes[id].block = block;
    nodes[id].previous = previous;
    nodes[id].next = next;
    (previous == no_index ? blocks[block].first : nodes[previous].next) = id;
    (next == no_index ? blocks[block].last : nodes[next].previous) = id;
  }
  constexpr void link_before(node_id anchor, node_id id) {
    nodes[id].segment = nodes[anchor].segment;
    nodes[id].order = nodes[anchor].order;
    link(id, nodes[anchor].block, nodes[anchor].previous, anchor);
    blocks[nodes[id].block].has_changed = true;
  }
  constexpr void unlink(node_id id) {
    const work_node& node = nodes[id];
    (node.previous == no_index ? blocks[node.block].first : nodes[node.previous].next) = node.next;
    (node.next == no_index ? blocks[node.block].last : nodes[node.next].previous) = node.previous;
    blocks[node.block].has_changed = true;
  }

  buffer<call_groups, 1> groups_;
  stable_pool<type> types_;
  stable_pool<named_attr> attrs_;
  stable_pool<uint32_t> sizes_;
};

// What the call gives, else the default, else unset. It is unset too if the op has no such attribute.
constexpr attr_view attr_of(const work_node& node, std::string_view name) {
  for (const named_attr& given : node.attrs)
    if (given.name == name && given.value) return given.value;
  const attr_field field = node.op.attrs().find(name);
  return field ? field.default_value() : attr_view();
}

}  // namespace opsig::detail::rewriting

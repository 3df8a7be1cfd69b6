// A program as the graph that the driver infers. Its values start with only the types that the program declares.
#pragma once

#include <deque>
#include <opsig/facts/fresh_types.hpp>
#include <opsig/ir/adapter.hpp>
#include <opsig/text/program.hpp>
#include <unordered_map>
#include <vector>

namespace opsig::detail {

struct program_block;

// With neither an op nor a callee, its results keep their types.
struct program_node {
  statement call;
  std::string_view name;
  std::vector<type*> operands{};
  std::vector<type*> results{};
  std::vector<const program_block*> regions{};
  const program_block* callee = nullptr;
};

struct program_block {
  std::vector<type*> arguments;
  std::vector<program_node> nodes;
  std::vector<type*> yields;
};

}  // namespace opsig::detail

template <>
struct opsig::adapter<opsig::detail::program_node> {
  using node = detail::program_node;
  using value = type*;
  using region = const detail::program_block*;

  static op_view op(const node& n) { return n.call.op; }
  static std::string_view name(const node& n) { return n.name; }
  static location where(const node& n) { return n.call.where; }
  static const auto& operands(const node& n) { return n.operands; }
  static const auto& results(const node& n) { return n.results; }
  static array_view<named_attr> attrs(const node& n) { return n.call.attrs; }
  static array_view<uint32_t> input_groups(const node& n) { return n.call.input_groups; }
  static array_view<uint32_t> output_groups(const node& n) { return n.call.output_groups; }
  static array_view<uint32_t> region_groups(const node& n) { return n.call.region_groups; }
  static const type& type_of(value v) { return *v; }
  static void set_type(value v, const type& t) { *v = t; }

  static region callee(const node& n) { return n.callee; }
  static const auto& regions(const node& n) { return n.regions; }
  static const auto& arguments(region block) { return block->arguments; }
  static const auto& yields(region block) { return block->yields; }
  static const auto& nodes(region block) { return block->nodes; }
};

namespace opsig::detail {

class program_graph {
 public:
  explicit program_graph(const program& source OPSIG_DETAIL_VIEWED) : source_(source) {
    for (const value_id next : source.values()) types.push_back(source.type_of(next));
    fill(file, {});
  }
  program_graph(const program_graph&) = delete;
  program_graph& operator=(const program_graph&) = delete;
  ~program_graph() = default;

  std::vector<type> types;  // by value_id
  program_block file;
  size_t node_count = 0;

  // A function's body as a graph of its own. What it returns passes through a last node, which has the declared
  // results.
  const program_block& as_entry(const statement& function) OPSIG_DETAIL_VIEWED {
    program_block& body = *bodies_.at(function.results[0].index);
    if (!function.has_signature || function.result_types.size() != body.yields.size()) return body;
    program_block& identity = blocks_.emplace_back();
    identity.arguments = extra_values(std::vector<type>(body.yields.size()));
    identity.yields = identity.arguments;
    const std::string_view name = source_.name_of(function.results[0]);
    body.nodes.push_back(
        {{.where = function.where}, name, body.yields, extra_values(function.result_types), {}, &identity});
    return body;
  }

 private:
  template <class Ids>
  std::vector<type*> values_of(const Ids& ids) {
    std::vector<type*> values;
    for (const value_id next : ids) values.push_back(next ? &types[next.index] : nullptr);
    return values;
  }
  template <class Types>
  std::vector<type*> extra_values(const Types& stated) {
    std::vector<type*> values;
    for (const type& next : stated) values.push_back(&extra_types_.emplace_back(next));
    return values;
  }

  void fill(program_block& block, block_id id) {
    block.arguments = values_of(source_.parameters(id));
    for (const statement& next : source_.statements(id)) {
      if (next.kind == statement_kind::call) add_call(block, next);
      if (next.kind == statement_kind::function) add_function(next);
      if (next.kind != statement_kind::function && next.has_signature) add_extern(next);
      for (const value_id result : next.results) in_scope_.add_those_of(types[result.index]);
    }
    block.yields = values_of(source_.returned(id));
  }

  void add_function(const statement& function) {
    const slot outer_symbols = in_scope_.size();
    program_block& body = blocks_.emplace_back();
    bodies_[function.results[0].index] = &body;
    for (const value_id parameter : source_.parameters(function.regions[0]))
      in_scope_.add_those_of(types[parameter.index]);
    fill(body, function.regions[0]);
    in_scope_.truncate(outer_symbols);
  }

  // It is a function whose one node gives the declared results.
  void add_extern(const statement& declared) {
    program_block& body = blocks_.emplace_back();
    bodies_[declared.results[0].index] = &body;
    body.arguments = extra_values(declared.parameter_types);
    body.yields = extra_values(declared.result_types);
    body.nodes.push_back({.call = {.where = declared.where}, .name = "", .results = body.yields});
  }

  void add_call(program_block& block, const statement& made) {
    ++node_count;
    program_node node{made, made.results.empty() ? "" : source_.name_of(made.results[0])};
    node.operands = values_of(made.operands);
    node.results = values_of(made.results);
    if (const auto body = bodies_.find(made.callee.index); body != bodies_.end()) node.callee = body->second;
    for (const block_id region : made.regions) node.regions.push_back(&add_region(region));
    if (!made.op.name().empty()) keep_only_declared_results(node);
    for (type* const result : node.results) forget_local_symbols(*result);
    block.nodes.push_back(std::move(node));
  }

  // A symbol that first appears in a region's parameter is that region's own, and says nothing to the graph.
  const program_block& add_region(block_id id) OPSIG_DETAIL_VIEWED {
    const slot outer_symbols = in_scope_.size();
    const slot outer_locals = local_.size();
    for (const value_id parameter : source_.parameters(id)) {
      each_symbol(types[parameter.index], [&](const dim& symbol) {
        if (!in_scope_.contains(symbol)) local_.push(symbol);
      });
      forget_local_symbols(types[parameter.index]);
    }
    program_block& region = blocks_.emplace_back();
    fill(region, id);
    in_scope_.truncate(outer_symbols);
    local_.truncate(outer_locals);
    return region;
  }
  void forget_local_symbols(type& stated) const {
    if (local_.size() == 0) return;
    stated = substitute(stated, [&](const dim& symbol) { return local_.contains(symbol) ? dim() : symbol; });
  }

  // A program keeps one type for a result. It was declared only if the call on its own does not give it.
  void keep_only_declared_results(program_node& node) {
    const inference alone = infer_alone(node.call);
    for (size_t i = 0; alone && i < alone.size() && i < node.results.size(); ++i) {
      type& kept = *node.results[i];
      in_scope_.add_those_of(kept);
      if (kept.is_none()) continue;
      if (kept == alone[i]) {
        kept = type();
      } else if (is_less_precise(kept, alone[i])) {
        // Only a raw call has such a type, and it is never refined: the driver gets a copy.
        node.results[i] = &extra_types_.emplace_back(kept);
      }
    }
  }
  static bool is_less_precise(const type& stated, const type& inferred) {
    assumptions ignored;
    type refined = stated;
    return unify(refined, inferred, ignored) && refined != stated;
  }
  [[nodiscard]] inference infer_alone(const statement& made) const {
    const auto types_of = [&](const auto& ids) {
      std::vector<type> all;
      for (const value_id next : ids) all.push_back(source_.type_of(next));
      return all;
    };
    std::deque<std::vector<type>> lists;
    std::vector<region_type> regions;
    for (const block_id region : made.regions) {
      const std::vector<type>& arguments = lists.emplace_back(types_of(source_.parameters(region)));
      regions.push_back({arguments, lists.emplace_back(types_of(source_.returned(region)))});
    }
    const std::vector<type> operands = types_of(made.operands);
    return made.op.infer(call{operands,
                              made.attrs,
                              regions,
                              {},
                              made.results.size(),
                              made.input_groups,
                              made.output_groups,
                              made.region_groups});
  }

  const program& source_;
  std::deque<program_block> blocks_;
  std::deque<type> extra_types_;
  std::unordered_map<uint32_t, program_block*> bodies_;  // by the value of the function
  symbol_stack in_scope_;
  symbol_stack local_;
};

}  // namespace opsig::detail

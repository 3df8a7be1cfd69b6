// Copies a user's nodes into a program through their adapter, so that they can be printed or compared.
#pragma once

#include <map>
#include <opsig/ir/node_call.hpp>
#include <opsig/text/program.hpp>
#include <string>

namespace opsig::inline v2 {

// Copies nodes of the user's IR into a program, for printing. Handles must be ordered by std::less. The adapter may
// have name_of(value), and with regions needs nodes(region). Text has no blocks to branch to, so the successors of a
// node become an attribute that lists their labels.
template <class Node>
class ir_dumper {
  static_assert(detail::adapter_serves<Node>);
  using ir = adapter<Node>;
  using value = typename ir::value;

 public:
  // The program must outlive the dumper.
  explicit ir_dumper(program& out OPSIG_DETAIL_VIEWED) : out_(out) {}

  // Makes a range of values the parameters of the block that the program has begun.
  template <class Values>
  void add_parameters(Values&& parameters) {
    for (size_t i = 0; i != std::size(parameters); ++i)
      ids_[parameters[i]] = out_.add_parameter(describe(parameters[i]));
  }
  // A range of nodes or of pointers to them.
  template <class Nodes>
  void add_nodes(Nodes&& nodes) {
    for (const auto& node : nodes) {
      if constexpr (std::is_convertible_v<decltype(node), const Node&>)
        add_node(node);
      else
        add_node(*node);
    }
  }
  // An operand that is not in scope becomes an extern, so any part of a graph can be dumped, a broken one too.
  void add_node(const Node& node) {
    const std::vector<value_id> operands = ids_of(ir::operands(node));
    if constexpr (detail::has_regions<Node>) add_regions(ir::regions(node));
    const detail::node_call<Node> seen(node);
    const op_view op = ir::op(node);
    auto&& results = ir::results(node);
    std::vector<variable> variables;
    for (size_t i = 0; i != std::size(results); ++i) variables.push_back(describe(results[i]));
    std::vector<named_attr> attrs(seen.get().attrs.begin(), seen.get().attrs.end());
    if constexpr (detail::has_successors<Node>) add_labels(ir::successors(node), attrs);
    const value_range made = out_.add_call({.name = op.name(),
                                            .version = op.since(),
                                            .operands = operands,
                                            .attrs = attrs,
                                            .results = variables,
                                            .input_groups = seen.get().input_groups,
                                            .output_groups = seen.get().output_groups,
                                            .region_groups = seen.get().region_groups,
                                            .where = seen.get().where});
    for (size_t i = 0; i != made.size(); ++i) ids_[results[i]] = made[i];
  }
  // Adds a `return` of a range of values.
  template <class Values>
  void add_return(Values&& returned) {
    out_.add_return(ids_of(returned));
  }
  // "^0", "^1" and so on, in the order in which blocks are first asked about or branched to.
  std::string label_of(const detail::successor_of<Node>& block) {
    const size_t number = labels_.try_emplace(block, labels_.size()).first->second;
    return '^' + std::to_string(number);
  }

 private:
  template <class Blocks>
  void add_labels(Blocks&& successors, std::vector<named_attr>& attrs) {
    std::vector<std::string> labels;
    for (size_t i = 0; i != std::size(successors); ++i) labels.push_back(label_of(successors[i]));
    if (!labels.empty()) attrs.push_back({"successors", labels});
  }
  variable describe(const value& v) {
    variable described{"", detail::type_of_value<Node>(v)};
    if constexpr (requires { ir::name_of(v); })
      if (!described.type.is_none()) described.name = names_.keep(ir::name_of(v));
    return described;
  }
  template <class Values>
  std::vector<value_id> ids_of(Values&& values) {
    std::vector<value_id> ids(std::size(values));
    for (size_t i = 0; i != ids.size(); ++i) {
      if (detail::type_of_value<Node>(values[i]).is_none()) continue;
      value_id& id = ids_[values[i]];
      if (!out_.is_in_scope(id)) {
        const variable outside = describe(values[i]);
        id = out_.add_extern({outside.name, outside.type});
      }
      ids[i] = id;
    }
    return ids;
  }
  template <class Regions>
  void add_regions(Regions&& regions) {
    static_assert(
        requires { ir::nodes(regions[0]); }, "opsig: to dump regions, the adapter needs `static ... nodes(region)`");
    for (size_t i = 0; i != std::size(regions); ++i) {
      out_.begin_region();
      add_parameters(ir::arguments(regions[i]));
      add_nodes(ir::nodes(regions[i]));
      if (std::size(ir::yields(regions[i])) != 0) add_return(ir::yields(regions[i]));
      out_.end_block();
    }
  }

  program& out_;
  std::map<value, value_id> ids_;
  std::map<detail::successor_of<Node>, size_t> labels_;
  detail::string_pool names_;
};

}  // namespace opsig::inline v2

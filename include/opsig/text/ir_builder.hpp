// Lets the parser make a user's nodes through their adapter.
#pragma once

#include <opsig/ir/adapter.hpp>
#include <opsig/text/builder.hpp>

namespace opsig::inline v2 {

// A program_builder for any IR that has an adapter. It makes calls of ops, and stops at the first error, so the IR
// never gets an invalid node. The adapter knows nothing of functions, constants or inputs: derive from this and add
// those members of a program_builder that the IR has.
template <class Node>
class ir_builder {
  static_assert(detail::adapter_serves<Node, detail::adapter_use::build>);
  using ir = adapter<Node>;

 public:
  // The handle of a value in that IR.
  using value = typename ir::value;
  // Makes a call of anything but a known op an error.
  static constexpr bool only_known_ops = true;

  // The graph must outlive the builder.
  constexpr explicit ir_builder(typename ir::graph& into OPSIG_DETAIL_VIEWED) : graph_(&into) {}

  // These are as program_builder describes them.
  constexpr array_view<value> add_call(const call_site<value>& site) OPSIG_DETAIL_VIEWED {
    if (site.region_count > regions_.size()) detail::misuse("end_block must give each region to add_region");
    const size_t first_region = regions_.size() - site.region_count;
    detail::buffer<type, 4> types;
    for (const variable& result : site.results) types.push_back(result.type);
    const node_parts<Node> parts{.op = site.op,
                                 .operands = site.operands,
                                 .attrs = site.attrs,
                                 .result_types = types,
                                 .regions = {regions_.data() + first_region, site.region_count},
                                 .input_groups = site.input_groups,
                                 .output_groups = site.output_groups,
                                 .region_groups = site.region_groups,
                                 .where = site.where};
    auto&& made = ir::create(*graph_, parts);
    regions_.truncate(first_region);
    if constexpr (std::is_pointer_v<std::remove_reference_t<decltype(made)>>)
      return results_of(*made, site);
    else
      return results_of(made, site);
  }
  [[nodiscard]] constexpr value absent() const {
    if constexpr (requires { ir::absent(); }) return ir::absent();
    return value();
  }
  constexpr void abandon() {}

 protected:
  // Where new nodes go.
  [[nodiscard]] constexpr typename ir::graph& graph() const { return *graph_; }
  constexpr void set_graph(typename ir::graph& into) { graph_ = &into; }
  // For the next call.
  constexpr void add_region(const detail::region_of<Node>& region) { regions_.push_back(region); }

 private:
  constexpr array_view<value> results_of(const Node& node, const call_site<value>& site) {
    auto&& results = ir::results(node);
    results_.clear();
    for (size_t i = 0; i < site.results.size(); ++i) {
      results_.push_back(results[i]);
      if constexpr (requires { ir::set_name(results_[i], std::string_view()); })
        if (!site.results[i].name.empty()) ir::set_name(results_[i], site.results[i].name);
    }
    return {results_.data(), results_.size()};
  }

  typename ir::graph* graph_;
  detail::buffer<detail::region_of<Node>, 2> regions_;
  detail::buffer<value, 4> results_;
};

}  // namespace opsig::inline v2

// Instantiates the main templates and expands the macros. strict_build.py compiles it; it is never run.
#include <opsig/abi/export.hpp>
#include <opsig/dialects/onnx/math.hpp>
#include <opsig/format.hpp>
#include <opsig/reflect.hpp>
#include <opsig/runtime.hpp>
#include <opsig/text.hpp>

#include "../ir/graphs.hpp"
#include "graph/operator_reg.h"

// clang-format off
namespace ge {
REG_OP(Scale)
    .INPUT(x, "T")
    .DYNAMIC_INPUT(more, TensorType({DT_FLOAT}))
    .OUTPUT(y, "T")
    .DATATYPE(T, TensorType({DT_FLOAT, DT_INT32}))
    .ATTR(axes, ListInt, {1, 2})
    .REQUIRED_ATTR(factor, Float)
    .OP_END_FACTORY_REG(Scale)
}  // namespace ge
// clang-format on

namespace user {
using namespace opsig::literals;

static_assert((opsig::min)(opsig::dim(2), 3) == 2);
static_assert((opsig::max)(opsig::dim(2), 3) == 3);
OPSIG_CHECK(opsig::infer<t::pool>("f32[6]"_t, "stride"_attr = 2));

constexpr void refuse(opsig::rule_context& c) { c.fail("not ", c.input(0), " with ", c.attr("stride").as<int>()); }

inline constexpr opsig::registry<opsig::at_version<t::ops, 1>, opsig::alias<"old", "t">,
                                 opsig::rule_for<t::pool, refuse>, ge::op::Scale, opsig::onnx::Sin_v7>
    composed{};

inline constexpr opsig::property<int> cost_list[] = {opsig::attach<t::pool>(4)};
inline constexpr opsig::property_table<t::registry, cost_list> costs{};

int dispatch(opsig::op_view op) {
  return opsig::visit(t::registry, op, [&](t::pool) { return costs[op]; }, [] { return 0; });
}

std::string infer(const std::vector<opsig::type>& operands) {
  const opsig::attribute value = opsig::attribute::map_of("a"_attr = 1.5, "b"_attr = std::vector<std::string>{"c"});
  const auto sizes = opsig::attribute{{1}, {2, 3}}.as<std::vector<std::vector<unsigned>>>();
  return fmt::format("{} {}", composed.find("old.pool")->infer(operands, {{"pads", sizes[1]}}), value);
}

template <class Node, class Graph, class Value>
bool build(Graph& graph, Value x) {
  opsig::builder<Node> b(graph, t::registry);
  const auto pooled = b.template create<t::pool>(b.template create<t::relu>(x), std::nullopt, "stride"_attr = 3);
  const auto joined = b.template create<t::concat>(std::vector{x, x}, pooled);
  const auto dealt = b.template create<t::deal>("n"_attr = 2);
  auto&& node = pooled->node();
  return opsig::verify(node) && opsig::infer_in_place(node) && opsig::isa<t::pool>(node) &&
         opsig::cast<t::pool>(node).template attr<"pads">().empty() && pooled->template input<"bias">() &&
         joined->template input<"parts">().empty() && dealt->template output<"chips">().empty() &&
         opsig::attr_values<t::pool>::from(node)->template get<"mode">().empty();
}
template bool build<linked::node>(linked::graph&, opsig::type*);
template bool build<flat::node>(flat::graph&, flat::value);

static_assert(opsig::reflect<t::pool>::attr<"stride">.default_value() == 1);
static_assert(std::is_same_v<opsig::ops_with<t::ops, opsig::trait::writes>, opsig::op_list<>>);

opsig::text read_and_print(std::string_view source, linked::graph& graph, flat::node node) {
  opsig::op_batch batch;
  batch.add(opsig::op("added.copy").input("x", "f32[N]").output("y", "f32[N]"));
  opsig::op_table table;
  const opsig::chain all(t::registry, table);
  opsig::ir_builder<linked::node> reader(graph);
  if (!table.add(batch, all) || !opsig::parse_into(reader, source, all)) return {};
  opsig::program program(all);
  opsig::ir_dumper<flat::node>(program).add_node(node);
  return opsig::print_program(program);
}

}  // namespace user

OPSIG_EXPORT(user::composed);
OPSIG_DEFINE_ENGINE();

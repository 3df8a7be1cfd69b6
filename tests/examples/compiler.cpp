#include "compiler.hpp"

#include <cmath>
#include <opsig/ir/builder.hpp>
#include <opsig/runtime.hpp>

#include "support/test.hpp"

namespace {
using namespace opsig::literals;

struct fixture {
  tiny::target cpu = tiny::cpu();
  tiny::graph graph;

  tiny::value* call(std::string_view op, std::vector<tiny::value*> operands,
                    std::vector<opsig::named_attr> attrs = {}) {
    return (*opsig::builder<tiny::node>(graph, cpu.ops).create({*cpu.ops.find(op), operands, attrs}))->results[0];
  }
  void optimise() {
    REQUIRE(tiny::optimise(graph, cpu));
    REQUIRE(tiny::verify(graph, cpu.ops).empty());
  }
  [[nodiscard]] std::string op_names() const {
    std::string names;
    for (const auto& node : graph.nodes) names.append(node->op.name()) += ' ';
    return names;
  }
};

// The network of make_mlp, written out.
double first_probability(const float* x) {
  const double a = std::max(0.0, 0.5 * x[0] - x[1] + 0.25 * x[2] + 2 * x[3] + 0.1);
  const double b = std::max(0.0, x[0] + x[1] - 0.5 * x[2] - 0.2);
  const double c = std::max(0.0, -2 * x[0] + 0.5 * x[1] + x[2] + 1.5 * x[3] + 0.3);
  const double first = (4 * a - 6 * b + 2 * c) / 8 + 0.05;
  const double second = (-2 * a + b + 3 * c) / 8 - 0.05;
  return 1 / (1 + std::exp(second - first));
}

}  // namespace

TEST_CASE_METHOD(fixture, "the MLP gives the right numbers before and after it is optimised") {
  graph = tiny::make_mlp(cpu.ops);
  REQUIRE(tiny::verify(graph, cpu.ops).empty());
  const tiny::tensor x{"f32[3, 4]"_t, {1, 2, 3, 4, -1, 0.5, 0, -2, 3, 1, -2, 0.25}};
  for (const char* cost : {"50*B + 18", "42*B"}) {
    const auto y = tiny::run(graph, {x}, cpu);
    REQUIRE(y->front().type == "f32[3, 2]"_t);
    for (std::size_t row = 0; row < 3; ++row) {
      CHECK(y->front().data[2 * row] == Approx(first_probability(&x.data[4 * row])));
      CHECK(y->front().data[2 * row + 1] == Approx(1 - first_probability(&x.data[4 * row])));
    }
    CHECK(opsig::to_text(tiny::total_cost(graph, cpu.costs)) == cost);
    optimise();
  }
  CHECK(op_names() == "core.constant core.constant core.constant core.constant nn.dense nn.dense nn.softmax ");
  CHECK(graph.nodes[4]->where.file.ends_with("mlp.cpp"));
  REQUIRE(tiny::lower(graph));
  CHECK_THAT(op_names(), EndsWith("core.constant blas.gemm blas.clamp blas.gemm blas.row_exp blas.row_share "));
}

TEST_CASE_METHOD(fixture, "fusion leaves a shared product and a broadcasting addend alone") {
  tiny::value* x = graph.add_input("f32[B, 3]"_t);
  tiny::value* w = graph.add_input("f32[3, 3]"_t);
  tiny::value* shared = call("nn.matmul", {x, w});
  graph.outputs = {shared, call("core.add", {shared, graph.add_input("f32[3]"_t)}),
                   call("core.add", {call("nn.matmul", {x, w}), graph.add_input("f32[1]"_t)})};
  optimise();
  CHECK(op_names() == "nn.matmul core.add nn.matmul core.add ");
}

TEST_CASE_METHOD(fixture, "folding broadcasts both operands") {
  tiny::value* column = call("core.constant", {}, {{"dims", {2, 1}}, {"elements", {10, 20}}});
  tiny::value* row = call("core.constant", {}, {{"dims", std::vector{3}}, {"elements", {1, 2, 3}}});
  graph.outputs = {call("core.add", {column, row})};
  optimise();
  CHECK(op_names() == "core.constant ");
  CHECK(tiny::run(graph, {}, cpu)->front().data == std::vector<float>{11, 12, 13, 21, 22, 23});
}

TEST_CASE_METHOD(fixture, "the verifier reports each fault where the node was built") {
  graph = tiny::make_mlp(cpu.ops);
  graph.inputs[0]->type = "f32[B, 5]"_t;
  std::swap(graph.nodes[0], graph.nodes[1]);
  const auto errors = tiny::verify(graph, cpu.ops);
  REQUIRE(errors.size() == 2);
  CHECK(errors[0].note() == "an operand is used before it is defined");
  CHECK(errors[1].code() == opsig::errc::dimension_mismatch);
  CHECK(errors[1].op() == "nn.matmul");
  CHECK(errors[1].where().file.ends_with("mlp.cpp"));
}

TEST_CASE_METHOD(fixture, "inputs that do not fit are refused") {
  graph = tiny::make_mlp(cpu.ops);
  CHECK(tiny::run(graph, {}, cpu).error().code() == opsig::errc::operand_count);
  CHECK(tiny::run(graph, {{"f32[1, 4]"_t, {1}}}, cpu).error().code() == opsig::errc::type_mismatch);
  CHECK(tiny::run(graph, {{"f32[1, 1]"_t, {1}}}, cpu).error().code() == opsig::errc::dimension_mismatch);
}

TEST_CASE_METHOD(fixture, "an op with no kernel goes to the hook") {
  opsig::op_table table;
  REQUIRE(table.add(opsig::op_batch().add(opsig::op("ext.negate").input("x", "f32[N]").output("y", "f32[N]"))));
  const opsig::chain all(cpu.ops, table);
  cpu.ops = all;
  graph.outputs = {call("nn.relu", {call("ext.negate", {graph.add_input("f32[N]"_t)})})};
  const tiny::tensor x{"f32[2]"_t, {1, -2}};
  CHECK(tiny::verify(graph, tiny::cpu().ops).at(0).code() == opsig::errc::unknown_op);
  CHECK(!tiny::total_cost(graph, cpu.costs).is_known());
  CHECK(tiny::run(graph, {x}, cpu).error().message() == "ext.negate: this target has no kernel for it");

  cpu.fallback = [](tiny::kernel_call& call) {
    for (std::size_t i = 0; i < call.outputs[0].data.size(); ++i) call.outputs[0].data[i] = -call.inputs[0]->data[i];
    return std::nullopt;
  };
  CHECK(tiny::run(graph, {x}, cpu)->front().data == std::vector<float>{0, 2});
  cpu.fallback = [](tiny::kernel_call&) { return opsig::diagnostic(opsig::errc::execution_failed, "no memory"); };
  CHECK(tiny::run(graph, {x}, cpu).error().message() == "ext.negate: no memory");
}

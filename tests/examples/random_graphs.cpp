// Random graphs under random sets of rules still verify, and the interpreter computes the same numbers.
#include <map>
#include <opsig/ir/builder.hpp>
#include <random>

#include "compiler.hpp"
#include "support/test.hpp"

namespace {

constexpr std::array<std::string_view, 7> all_rules{
    "fold", "fuse.bias", "fuse.relu", "simplify.relu", "simplify.double", "simplify.transpose", "simplify.one"};

class random_graph {
 public:
  explicit random_graph(std::uint32_t seed) : random_(seed) {
    for (const char* const type : {"f32[B, 2]", "f32[2, 2]", "f32[2]", "f32[?, 2]"})
      values_.push_back(graph.add_input(*opsig::parse_type(type)));
    for (size_t left = 5 + below(25); left != 0; --left) add_node();
    graph.outputs = {values_.back(), any_value(), any_value()};
  }

  tiny::target cpu = tiny::cpu();
  tiny::graph graph;

  size_t below(size_t count) { return random_() % count; }

  // With that many rows wherever the graph leaves them open.
  std::vector<tiny::tensor> inputs(std::int64_t rows) {
    std::vector<tiny::tensor> all;
    for (const tiny::value* input : graph.inputs) {
      opsig::shape dims;
      for (const opsig::dim& size : input->type.shape()) dims.push_back(size.value_or(rows));
      all.push_back({input->type.with_shape(dims), numbers(static_cast<size_t>(dims.product().value()))});
    }
    return all;
  }

 private:
  // Small and exact, so that no order of operations rounds differently.
  std::vector<float> numbers(size_t count) {
    std::vector<float> all;
    while (all.size() != count) all.push_back(static_cast<float>(below(9)) / 4 - 1);
    return all;
  }
  // Mostly a recent one, so that chains form.
  tiny::value* any_value() { return values_[values_.size() - 1 - (below(2) == 0 ? 0 : below(values_.size()))]; }

  void add_node() {
    constexpr std::array<std::string_view, 3> unary{"nn.relu", "core.transpose", "nn.softmax"};
    constexpr std::array<std::string_view, 4> binary{"core.add", "core.add", "core.mul", "nn.matmul"};
    const size_t kind = below(8);
    if (kind == 0) return add_constant();
    if (kind < 4) return try_call(unary[below(2) == 0 ? below(2) : below(3)], {any_value()});
    if (kind == 4) try_call("nn.matmul", {any_value(), values_[1]});
    try_call(binary[below(4)], {any_value(), below(3) == 0 ? values_[2] : any_value()});
  }
  void add_constant() {
    const std::vector<std::vector<std::int64_t>> shapes{{}, {2}, {1, 1}, {2, 2}, {1, 1, 2}};
    const std::vector<std::int64_t>& dims = shapes[below(shapes.size())];
    const auto count = static_cast<size_t>(opsig::shape(dims).product().value());
    const std::vector<float> elements = below(2) == 0 ? std::vector<float>(count, 1) : numbers(count);
    try_call("core.constant", {}, {{"dims", dims}, {"elements", elements}});
  }
  void try_call(std::string_view op, const std::vector<tiny::value*>& operands,
                const std::vector<opsig::named_attr>& attrs = {}) {
    if (const auto made = opsig::builder<tiny::node>(graph, cpu.ops).create({*cpu.ops.find(op), operands, attrs}))
      values_.push_back((*made)->results[0]);
  }

  std::mt19937 random_;
  std::vector<tiny::value*> values_;
};

void check_same(const std::vector<tiny::tensor>& before, const std::vector<tiny::tensor>& after) {
  for (size_t i = 0; i != before.size(); ++i) {
    REQUIRE(before[i].type == after[i].type);
    for (size_t at = 0; at != before[i].data.size(); ++at) REQUIRE(after[i].data[at] == Approx(before[i].data[at]));
  }
}

}  // namespace

TEST_CASE("rewriting a random graph keeps it valid, and keeps its numbers") {
  std::map<std::string_view, size_t> fired;
  size_t runs = 0;
  for (std::uint32_t seed = 0; seed != 500; ++seed) {
    random_graph made(seed);
    INFO("seed " << seed << ": " << opsig::to_text(made.graph).view());
    std::vector<std::pair<std::vector<tiny::tensor>, std::vector<tiny::tensor>>> expected;
    for (const std::int64_t rows : {1, 2, 3}) {
      const std::vector<tiny::tensor> inputs = made.inputs(rows);
      if (const auto outputs = tiny::run(made.graph, inputs, made.cpu)) expected.emplace_back(inputs, *outputs);
    }

    opsig::rewrite_options options{.merge_equal_nodes = made.below(2) == 0};
    for (const std::string_view rule : all_rules)
      if (made.below(4) == 0) options.skip.push_back(rule);
    const opsig::rewrite_report report = tiny::optimise(made.graph, made.cpu, options);
    REQUIRE(report);
    for (const auto& [rule, times] : report.fired) fired[rule] += times;
    REQUIRE(tiny::optimise(made.graph, made.cpu, options).times() == 0);
    if (made.below(2) == 0) REQUIRE(tiny::lower(made.graph));

    INFO(opsig::to_text(made.graph).view());
    REQUIRE(tiny::verify(made.graph, made.cpu.ops).empty());
    for (const auto& [inputs, outputs] : expected) check_same(outputs, *tiny::run(made.graph, inputs, made.cpu));
    runs += expected.size();
  }
  CHECK(runs > 500);
  for (const std::string_view rule : all_rules) CHECK(fired[rule] > 0);
}

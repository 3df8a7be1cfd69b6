// Applies the same two fusions to the same network with opsig, DRR and PDLL, and shows how opsig scales.
#include <cstdlib>
#include <memory>

#include "ir.hpp"
#include "ops.hpp"
#include "support/measure.hpp"
#include "trial.hpp"

namespace rewrite_benchmark {
namespace {
using namespace opsig::literals;
namespace rewriting = opsig::detail::rewriting;

constexpr opsig::rewriter<registry, fuse_bias, fuse_relu> fusions{};

trial with_opsig(const opsig::rewriter_view& rules, std::size_t layers) {
  graph network;
  const opsig::type rows = "f32[B, 64]"_t;
  const value* x = network.add_input(rows);
  const value* const weights = network.add_input("f32[64, 64]"_t);
  const value* const bias = network.add_input("f32[64]"_t);
  const auto call = [&](std::string_view op, opsig::array_view<const value*> operands) {
    return &network.add(*registry.find(op), operands, rows).result;
  };
  for (std::size_t i = 0; i != layers; ++i) {
    const value* const sum = call("layers.add", {call("layers.matmul", {x, weights}), bias});
    x = call("layers.add", {call("layers.norm", {call("layers.relu", {sum})}), x});
  }
  network.outputs = {x};
  const double start = bench::cpu_nanoseconds();
  bench::keep(rules.apply<node>(network));
  return {bench::cpu_nanoseconds() - start, network.nodes.size()};
}

// The two fusions behind rules that start at the network's own ops and never match. They are compiled when the
// benchmark runs, by the code that a rewriter uses, which saves minutes of building it.
class many_rules {
 public:
  explicit many_rules(std::size_t count) {
    for (std::size_t i = 0; i != count - 2; ++i) {
      constexpr std::array<std::string_view, 3> forms{"relu({}(x))", "norm({}(x))", "add({}(x), x)"};
      const std::string from = fmt::format(fmt::runtime(forms[i % 3]), fmt::format("other{}", i / 3));
      add(opsig::rewrite_def("other").input("x", "f32").use("layers").from(from).to("x"));
    }
    add(fuse_bias::def);
    add(fuse_relu::def);
  }
  [[nodiscard]] opsig::rewriter_view view() const { return {registry, views_, nullptr}; }

 private:
  void add(const opsig::rewrite_def& def) {
    views_.push_back(staged_.emplace_back(rewriting::stage_rule(def, registry)).view());
  }

  std::deque<rewriting::staged_rule> staged_;
  std::vector<rewriting::rule_view> views_;
};

struct entry {
  std::string name;
  std::size_t layers;
  std::function<trial(std::size_t)> run;
};

void compare(std::string_view title, const std::vector<entry>& entries) {
  constexpr std::size_t rounds = 9;
  std::vector<std::vector<double>> samples(entries.size());
  for (std::size_t round = 0; round != rounds; ++round) {
    for (std::size_t i = 0; i != entries.size(); ++i) {
      const trial done = entries[i].run(entries[i].layers);
      if (done.nodes_left != nodes_left_of_a_layer * entries[i].layers) {
        fmt::print(stderr, "{} left {} nodes\n", entries[i].name, done.nodes_left);
        std::exit(1);
      }
      samples[i].push_back(done.nanoseconds / static_cast<double>(nodes_in_a_layer * entries[i].layers));
    }
  }
  std::vector<std::string> names;
  for (const entry& next : entries) names.push_back(next.name);
  bench::print_timings(title, names, samples);
}

}  // namespace
}  // namespace rewrite_benchmark

int main() {
  using namespace rewrite_benchmark;
  const auto with = [](const opsig::rewriter_view& rules) {
    return [rules](std::size_t layers) { return with_opsig(rules, layers); };
  };
  const auto with_mlir = [](auto peer, greedy_driver driver) {
    return [peer, driver](std::size_t layers) { return peer(layers, driver); };
  };
  constexpr std::size_t layers = 24'000;
  compare("two fusions on 120,000 nodes: time for each",
          {{"opsig", layers, with(fusions)},
           {"DRR", layers, with_mlir(with_drr, greedy_driver::with_defaults)},
           {"PDLL", layers, with_mlir(with_pdll, greedy_driver::with_defaults)},
           {"DRR, lean driver", layers, with_mlir(with_drr, greedy_driver::lean)},
           {"PDLL, lean driver", layers, with_mlir(with_pdll, greedy_driver::lean)}});
  const many_rules ten(10);
  const many_rules five_hundred(500);
  compare("opsig with more rules: time for each node",
          {{"10 rules", layers, with(ten.view())}, {"500 rules", layers, with(five_hundred.view())}});
  compare("opsig on larger networks: time for each node", {{"10,000 nodes", 2'000, with(fusions)},
                                                           {"100,000 nodes", 20'000, with(fusions)},
                                                           {"1,000,000 nodes", 200'000, with(fusions)}});
}

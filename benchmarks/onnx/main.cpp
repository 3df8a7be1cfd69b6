// Verifies and infers whole networks, beside libonnx's InferShapes.
//
// usage: onnx_benchmark [FILE...]      with files, compares on those models instead of the built-in networks
//        onnx_benchmark --repeat COUNT resnet50|transformer|FILE      only repeats opsig's part, for a profiler
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <opsig/graph.hpp>
#include <opsig/onnx.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libonnx.hpp"
#include "networks.hpp"
#include "onnx/registry.hpp"
#include "support/measure.hpp"

namespace {

using namespace opsig::onnx::detail::models;
using opsig::onnx_tool::builtin_ops;
using opsig::onnx_tool::onnxruntime_ops;

// From a decoded model to every type.
resolved_model check(const proto::model& model, reasoning_with how = reasoning_with::facts) {
  findings log;
  opsig::facts known;
  resolved_model resolved = resolve(model, builtin_ops(), onnxruntime_ops(), log);
  model_inference(resolved, builtin_ops(), how == reasoning_with::facts ? &known : nullptr, log).run();
  if (log.errors_met() != 0) {
    fmt::print(stderr, "{}\n", log.take().front().message);
    std::exit(1);
  }
  return resolved;
}

std::size_t nodes_shaped(const resolved_model& checked) {
  return static_cast<std::size_t>(std::ranges::count_if(checked.main->nodes, [&](const opsig::onnx::node& each) {
    const opsig::type result = opsig::detail::without_fresh_symbols(each.outputs[0]->type);
    return result.has_rank() && !opsig::detail::has_unknown_size(result);
  }));
}

std::string bytes_of(const std::string& name) {
  if (name == "resnet50") return onnx_benchmark::resnet50();
  if (name == "transformer") return onnx_benchmark::transformer();
  return std::string(mapped_file::open(name).bytes());
}

// What a compiler does with an IR of its own, whose nodes already hold their ops, operands and attributes.
void infer_each_node(const resolved_model& ir) {
  for (const opsig::onnx::node& next : ir.main->nodes) bench::keep(opsig::infer_in_place(next));
}
void verify_whole_graph(const resolved_model& ir) { bench::keep(opsig::infer_graph(ir.main->nodes)); }
void infer_whole_graph(const resolved_model& ir) { bench::keep(opsig::infer_graph(ir.main->nodes, {.afresh = true})); }

// Gives the times of opsig with facts and of libonnx with data propagation, for the whole model.
std::pair<double, double> compare_on(const std::string& name) {
  constexpr int rounds = 15;
  constexpr int repeats = 20;
  const std::string bytes = bytes_of(name);
  const proto::model model = decode(bytes);
  const resolved_model resolved = check(model);
  const auto repeated = [](auto work) {
    return [work] {
      for (int i = 0; i < repeats; ++i) work();
    };
  };
  onnx_benchmark::libonnx_model plain(bytes);
  onnx_benchmark::libonnx_model thorough(bytes);
  const resolved_model ir = check(model);
  const auto nodes = static_cast<double>(resolved.node_count);
  const auto timings = bench::compare(
      fmt::format("{}: {} nodes, time for each", name, resolved.node_count), repeats * nodes,
      {{"opsig", repeated([&] { bench::keep(check(model)); })},
       {"opsig without facts", repeated([&] { bench::keep(check(model, reasoning_with::each_call_alone)); })},
       {"libonnx, defaults", repeated([&] { plain.infer(false); })},
       {"libonnx, checks and values", repeated([&] { thorough.infer(true); })},
       {"resolved IR, node by node", repeated([&] { infer_each_node(ir); })},
       {"resolved IR, with facts", repeated([&] { infer_whole_graph(ir); })},
       {"the same, checking its types", repeated([&] { verify_whole_graph(ir); })}},
      rounds);
  fmt::print("  libonnx's defaults against the resolved IR: {:.1f} node by node, {:.1f} with facts\n",
             timings[2].median / timings[4].median, timings[2].median / timings[5].median);
  fmt::print("  results with every size known: opsig {}, libonnx {} and {}\n\n", nodes_shaped(resolved),
             plain.nodes_shaped(), thorough.nodes_shaped());
  return {timings[0].median * nodes, timings[3].median * nodes};
}

void compare_on_all(std::span<const std::string> names) {
  double ours = 0;
  double theirs = 0;
  std::vector<double> ratios;
  for (const std::string& name : names) {
    const auto [opsig_time, libonnx_time] = compare_on(name);
    ours += opsig_time;
    theirs += libonnx_time;
    ratios.push_back(libonnx_time / opsig_time);
  }
  std::ranges::sort(ratios);
  fmt::print(
      "libonnx with checks and values against opsig: {:.1f} in all; least {:.1f}, median {:.1f}, most {:.1f}\n\n",
      theirs / ours, ratios.front(), ratios[ratios.size() / 2], ratios.back());
}

void show_scaling(std::string_view unit, std::string (*network)(std::size_t), std::size_t most) {
  std::vector<bench::contender> sizes;
  for (std::size_t size = most / 1000; size <= most; size *= 10) {
    const auto bytes = std::make_shared<std::string>(network(size));
    const auto model = std::make_shared<proto::model>(decode(*bytes));
    sizes.push_back({fmt::format("{} {}s", size, unit), [bytes, model, size, most] {
                       for (std::size_t done = 0; done < most; done += size) bench::keep(check(*model));
                     }});
  }
  bench::compare(fmt::format("opsig on ever larger networks: time for each {}", unit), static_cast<double>(most), sizes,
                 5);
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() == 3 && arguments[0] == "--repeat") {
    const std::string bytes = bytes_of(arguments[2]);
    const proto::model model = decode(bytes);
    for (int left = std::stoi(arguments[1]); left > 0; --left) bench::keep(check(model));
  } else if (!arguments.empty()) {
    compare_on_all(arguments);
  } else {
    compare_on_all(std::vector<std::string>{"resnet50", "transformer"});
    show_scaling("node", onnx_benchmark::long_network, 1'000'000);
    show_scaling("symbol", onnx_benchmark::many_symbols, 10'000);
  }
}

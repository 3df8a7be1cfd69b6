// Verifies and infers whole networks, beside libonnx's InferShapes. With a network's name and a count it only repeats
// opsig's part, for a profiler.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <opsig/onnx/decode.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "libonnx.hpp"
#include "networks.hpp"
#include "onnx/infer.hpp"
#include "onnx/resolve.hpp"
#include "onnx/tool.hpp"
#include "support/measure.hpp"

namespace {

using namespace opsig::onnx_tool;
using models::decode;

program check(const proto::model& model) {
  findings log;
  program resolved = resolve(model, builtin_ops(), {}, log);
  infer_types(resolved, log);
  if (log.errors_met() != 0) {
    fmt::print(stderr, "{}\n", log.take().front().message);
    std::exit(1);
  }
  return resolved;
}

std::size_t nodes_shaped(const program& checked) {
  return static_cast<std::size_t>(std::ranges::count_if(checked.main->steps, [&](const step& each) {
    const opsig::type& result = checked.types[each.results.first];
    return result.has_rank() && result.element_count().is_known();
  }));
}

void compare_on(std::string_view name, const std::string& bytes) {
  constexpr int rounds = 31;
  constexpr int repeats = 20;
  const proto::model model = decode(bytes);
  program resolved = check(model);
  const auto repeated = [](auto work) {
    return [work] {
      for (int i = 0; i < repeats; ++i) work();
    };
  };
  onnx_benchmark::libonnx_model plain(bytes);
  onnx_benchmark::libonnx_model thorough(bytes);
  findings log;
  const auto timings = bench::compare(fmt::format("{}: {} nodes, time for each", name, resolved.nodes),
                                      static_cast<double>(repeats * resolved.nodes),
                                      {{"opsig, decoded model", repeated([&] { bench::keep(check(model)); })},
                                       {"opsig, resolved IR", repeated([&] { infer_types(resolved, log); })},
                                       {"libonnx, defaults", repeated([&] { plain.infer(false); })},
                                       {"libonnx, checks and values", repeated([&] { thorough.infer(true); })}},
                                      rounds);
  fmt::print("  libonnx against the resolved IR: {:.1f} with its defaults, {:.1f} with checks and values\n",
             timings[2].median / timings[1].median, timings[3].median / timings[1].median);
  fmt::print("  results with every size known: opsig {}, libonnx {} and {}\n\n", nodes_shaped(resolved),
             plain.nodes_shaped(), thorough.nodes_shaped());
}

void show_scaling() {
  constexpr std::size_t most = 1'000'000;
  std::vector<bench::contender> decoded;
  std::vector<bench::contender> resolved;
  for (std::size_t nodes = 1000; nodes <= most; nodes *= 10) {
    const auto bytes = std::make_shared<std::string>(onnx_benchmark::long_network(nodes));
    const auto model = std::make_shared<proto::model>(decode(*bytes));
    const auto checked = std::make_shared<program>(check(*model));
    decoded.push_back({fmt::format("{} nodes", nodes), [bytes, model, nodes] {
                         for (std::size_t done = 0; done < most; done += nodes) bench::keep(check(*model));
                       }});
    resolved.push_back({decoded.back().name, [checked, nodes] {
                          findings log;
                          for (std::size_t done = 0; done < most; done += nodes) infer_types(*checked, log);
                        }});
  }
  bench::compare("opsig on ever longer networks, from a decoded model: time for each node", most, decoded, 5);
  bench::compare("The same on a resolved IR, which asks for no fresh memory", most, resolved, 5);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 3) {
    const bool resnet = std::string_view(argv[1]) == "resnet50";
    const std::string bytes = resnet ? onnx_benchmark::resnet50() : onnx_benchmark::transformer();
    const proto::model model = decode(bytes);
    for (int left = std::stoi(argv[2]); left > 0; --left) bench::keep(check(model));
    return 0;
  }
  compare_on("ResNet-50", onnx_benchmark::resnet50());
  compare_on("Transformer", onnx_benchmark::transformer());
  show_scaling();
}

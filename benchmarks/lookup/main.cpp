// Finds shuffled names among the catalogue's 1,600. usage: lookup NAMES MISSES
#include <stdexcept>
#include <utility>

#include "finder.hpp"
#include "support/measure.hpp"

namespace {

using bench::query_count;
constexpr double goal = 1.25;

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const bench::names ops = bench::read_names(argv[1]);
  const bench::names misses = bench::read_names(argv[2]);
  const std::pair<const char*, bench::finder> finders[] = {{"opsig", bench::opsig_finder()},
                                                           {"gperf", bench::gperf_finder()},
                                                           {"Abseil flat_hash_map", bench::abseil_finder(ops)},
                                                           {"MLIR 19", bench::mlir_finder(ops)},
                                                           {"ONNX 1.22", bench::onnx_finder(ops)}};
  for (const std::size_t hits : {query_count, std::size_t{0}, query_count / 2}) {
    const bench::queries queries = bench::shuffled(ops, misses, hits);
    std::vector<bench::contender> contenders;
    for (const auto& finder : finders) {
      contenders.push_back({finder.first, [&] {
                              if (finder.second(queries) != hits) throw std::logic_error(finder.first);
                            }});
    }
    const auto title = fmt::format("Find among {} names, {}% hits", ops.size(), 100 * hits / query_count);
    const std::vector<bench::timing> timings = bench::compare(title, query_count, contenders);
    double best_peer = timings[1].median;
    for (std::size_t i = 2; i < timings.size(); ++i) best_peer = std::min(best_peer, timings[i].median);
    const double ratio = best_peer / timings[0].median;
    fmt::print("  => {:.2f} times the speed of the best peer: {} the goal of {}\n\n", ratio,
               ratio >= goal ? "meets" : "MISSES", goal);
  }
}

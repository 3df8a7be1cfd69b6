// Finds shuffled names in one registry and in the same ops linked from parts. usage: lookup NAMES MISSES
#include <opsig/registry_view.hpp>
#include <stdexcept>

#include "lookup/finder.hpp"
#include "support/measure.hpp"

opsig::registry_view catalogue_view();
opsig::registry_view linked_view();

namespace {

constexpr double goal = 1.5;

bench::finder finder_in(const opsig::registry_view& ops) {
  return bench::counting([ops](const std::string& name) { return static_cast<bool>(ops.find(name)); });
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const bench::names ops = bench::read_names(argv[1]);
  const bench::names misses = bench::read_names(argv[2]);
  for (const std::size_t hits : {bench::query_count, std::size_t{0}, bench::query_count / 2}) {
    const bench::queries queries = bench::shuffled(ops, misses, hits);
    const auto contender = [&](const char* name, const opsig::registry_view& view) {
      return bench::contender{name, [&, name, find = finder_in(view)] {
                                if (find(queries) != hits) throw std::logic_error(name);
                              }};
    };
    const auto title = fmt::format("Find among {} names, {}% hits", ops.size(), 100 * hits / bench::query_count);
    const std::vector<bench::timing> timings = bench::compare(
        title, bench::query_count, {contender("one registry", catalogue_view()), contender("parts", linked_view())});
    const double ratio = timings[1].median / timings[0].median;
    fmt::print("  => {:.2f} times as long: {} the goal of {}\n\n", ratio, ratio <= goal ? "meets" : "MISSES", goal);
  }
}

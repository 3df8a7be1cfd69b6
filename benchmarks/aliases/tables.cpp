// What aliases cost a run-time table: to add, beside the ops that they rename, and in each query.
#include <cstdlib>
#include <opsig/runtime.hpp>

#include "support/measure.hpp"

namespace {

constexpr int count = 1'600;
constexpr int few = 16;

void add_or_abort(opsig::op_table& table, const opsig::op_batch& batch) {
  if (!table.add(batch)) std::abort();
}

// `count` ops, of which the first `aliases` get an alias.
void fill(opsig::op_table& table, int aliases, int batch_size) {
  for (int first = 0; first < count; first += batch_size) {
    opsig::op_batch batch;
    for (int i = first; i < first + batch_size; ++i) {
      const std::string name = "legacy.op" + std::to_string(i);
      batch.add(opsig::op(name).input("x", "f32[N]").output("y", "f32[N]"));
      if (i < aliases) batch.alias("old.op" + std::to_string(i), name);
    }
    add_or_abort(table, batch);
  }
}

void compare_adding(std::string_view title, int batch_size) {
  const auto filling = [=](int aliases) {
    return [=] {
      opsig::op_table table;
      fill(table, aliases, batch_size);
    };
  };
  const auto times = bench::compare(title, count, {{"ops", filling(0)}, {"ops, an alias each", filling(count)}});
  const double ratio = times[1].median / times[0].median - 1;
  fmt::print("  => an alias costs {:.2f} of an op: {} the goal of 1.00\n\n", ratio, ratio <= 1 ? "meets" : "MISSES");
}

template <class Query>
void compare_query(std::string_view title, opsig::registry_view sparse, opsig::registry_view dense, Query query) {
  constexpr int repeats = 1'000;
  const auto asking = [&](opsig::registry_view ops) {
    return [=] {
      for (int i = 0; i < repeats; ++i)
        if (!query(ops)) std::abort();
    };
  };
  bench::compare(title, repeats, {{"among 16 aliases", asking(sparse)}, {"among 1,600 aliases", asking(dense)}});
}

}  // namespace

int main() {
  compare_adding("Add 1,600 in one batch", count);
  compare_adding("Add 1,600 in a batch each", 1);

  opsig::op_table sparse;
  opsig::op_table dense;
  fill(sparse, few, count);
  fill(dense, count, count);
  using view = const opsig::registry_view&;
  compare_query("A hit by the canonical name", sparse, dense, [](view ops) { return ops.contains("legacy.op7"); });
  compare_query("A hit by an alias", sparse, dense, [](view ops) { return ops.contains("old.op7"); });
  compare_query("A miss", sparse, dense, [](view ops) { return !ops.contains("old.op7x"); });
  compare_query("under", sparse, dense, [](view ops) { return ops.under("old.op7").empty(); });
  compare_query("children", sparse, dense, [](view ops) { return ops.children("old.op7").empty(); });
}

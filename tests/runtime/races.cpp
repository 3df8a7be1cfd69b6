// Readers beside writers, for ThreadSanitizer to watch.
#include <atomic>
#include <opsig/runtime.hpp>
#include <thread>

#include "support/test.hpp"

namespace {
constexpr int batch_count = 40;

opsig::op_batch pair_number(int i) {
  const std::string space = "n" + std::to_string(i);
  opsig::op_batch batch;
  for (const char* leaf : {".first", ".second"})
    batch.add(opsig::op(space + leaf).output("y", "i64[?]"),
              {.infer = [i](opsig::rule_context& c) { c.set_shape(0, {i}); }});
  return batch.alias("old" + std::to_string(i), space);
}

// Follows the writers batch by batch, and counts what it should never see.
int faults_while_reading(opsig::registry_view ops) {
  int faults = 0;
  std::vector<opsig::op_view> held;
  for (int i = 0; i < batch_count;) {
    faults += ops.size() % 2 != 0 || ops.under("").size() % 2 != 0 ? 1 : 0;
    const auto first = ops.find("n" + std::to_string(i) + ".first");
    if (!first) {
      faults += first.error().code() == opsig::errc{} ? 1 : 0;
      std::this_thread::yield();
      continue;
    }
    faults += ops.contains("old" + std::to_string(i) + ".second") ? 0 : 1;
    ++i;
    held.push_back(*first);
  }
  for (std::size_t i = 0; i < held.size(); ++i) faults += held[i].infer(opsig::call{})[0].dim(0) == i ? 0 : 1;
  return faults;
}

}  // namespace

TEST_CASE("readers see whole batches, their views last, and of two writers one wins") {
  opsig::op_table table;
  const opsig::chain all(opsig::registry_view(), table);
  std::atomic<int> faults = 0;
  std::atomic<int> added = 0;
  const auto write = [&] {
    for (int i = 0; i < batch_count; ++i) added += table.add(pair_number(i), all) ? 1 : 0;
  };
  std::thread threads[] = {std::thread([&] { faults += faults_while_reading(all); }),
                           std::thread([&] { faults += faults_while_reading(table); }), std::thread(write),
                           std::thread(write)};
  for (std::thread& thread : threads) thread.join();
  CHECK(faults == 0);
  CHECK(added == batch_count);
  CHECK(table.view().size() == 2 * batch_count);
}

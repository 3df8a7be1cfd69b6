// Does pieces of work with few aliases and with many, and prints the name of each. alias_cost.py counts the
// instructions between each begin_count and end_count.
#include <cstdio>
#include <cstdlib>
#include <opsig/opsig.hpp>
#include <opsig/runtime.hpp>
#include <string>

extern "C" {
[[gnu::noinline]] void begin_count() { asm volatile("nop"); }
[[gnu::noinline]] void end_count() { asm volatile("nop\nnop"); }
}

namespace {

using opsig::op_batch;
using opsig::op_table;
using opsig::registry_view;

OPSIG_REG_OP(seventh, "nn.op7.x");
constexpr opsig::registry<seventh> constant{};

template <class Work>
void count(const std::string& what, int size, Work work) {
  begin_count();
  const bool is_right = work();
  end_count();
  if (!is_right) std::abort();
  std::printf("%s=%d\n", what.c_str(), size);
}

std::string leaf(int i) { return "op" + std::to_string(i); }

// Compiling an op is slow under Valgrind, so each is compiled once.
const op_batch& op_number(int i) {
  static std::vector<op_batch> all;
  while (std::ssize(all) <= i)
    all.push_back(op_batch().add(opsig::op("nn." + leaf(static_cast<int>(all.size())) + ".x")));
  return all[static_cast<std::size_t>(i)];
}

using add_alias = void (*)(op_batch&, int);

void of_an_op(op_batch& batch, int i) { batch.alias("old." + leaf(i), "nn." + leaf(i) + ".x"); }
void of_all_ops(op_batch& batch, int i) { batch.alias("old." + leaf(i), "nn"); }
void as_a_mount(op_batch& batch, int i) { batch.add(opsig::alias_view{"old." + leaf(i), "nn." + leaf(i), true}); }

void count_one_batch(const std::string& what, int size, add_alias add) {
  op_table table;
  for (int i = 0; i < size; ++i)
    if (!table.add(op_number(i))) std::abort();
  count("all: " + what + " in one batch", size, [&] {
    op_batch batch;
    for (int i = 0; i < size; ++i) add(batch, i);
    return static_cast<bool>(table.add(batch));
  });
}

void count_a_batch_each(const std::string& what, int size, add_alias add, op_table& table) {
  count("all: " + what + " in a batch each", size, [&] {
    for (int i = 0; i < size; ++i) {
      op_batch batch = op_number(i);
      add(batch, i);
      if (!table.add(batch)) return false;
    }
    return true;
  });
}

void count_queries(const std::string& holder, int size, registry_view ops) {
  count("query: a canonical hit in " + holder, size, [&] { return ops.contains("nn.op7.x"); });
  count("query: a hit by an alias in " + holder, size, [&] { return ops.contains("old.op7"); });
  count("query: a miss in " + holder, size, [&] { return !ops.contains("old.op7x"); });
  count("query: under in " + holder, size, [&] { return ops.under("old.op7").empty(); });
  count("query: children in " + holder, size, [&] { return ops.children("old.op7").empty(); });
  count("all: under in " + holder, size, [&] {
    std::size_t seen = 0;
    for (const opsig::op_view op : ops.under("old")) seen += op.name().starts_with("nn.") ? 1U : 0U;
    return seen == ops.size();
  });
}

// The index of a constant registry, built here so as to spare the compiler.
void count_constant_queries(int size) {
  const auto block = std::make_unique<opsig::detail::alias_block<700, 20'000>>();
  block->extent.bucket_bits = opsig::detail::bucket_bits_for(static_cast<std::size_t>(size));
  for (int i = 0; i < size; ++i) block->writer().add({"old.op" + std::to_string(i), "nn.op7.x"});
  const registry_view ops(block->added_to(opsig::detail::view_access::of(constant)));
  count_queries("a constant", size, ops);
  count("query: children of the root", size, [&] { return ops.children("").size() == 2; });
}

}  // namespace

int main() {
  const std::pair<const char*, add_alias> kinds[] = {
      {"aliases of ops", of_an_op}, {"aliases of one namespace", of_all_ops}, {"mounts", as_a_mount}};
  for (const int size : {100, 600}) {
    for (const auto& [what, add] : kinds) {
      count_one_batch(what, size, add);
      op_table table;
      count_a_batch_each(what, size, add, table);
      if (add == of_an_op) count_queries("a table", size, table);
    }
    count_constant_queries(size);
  }
}

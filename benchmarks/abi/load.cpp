// What it costs a C++ host to load a plugin, and to infer through its engine. usage: load PLUGIN
#include <opsig/abi/export.hpp>
#include <opsig/abi/load.hpp>
#include <opsig/opsig.hpp>

#include "support/measure.hpp"

namespace {

struct matmul {
  static constexpr auto def = opsig::op("nn.matmul")
                                  .type_var("T", opsig::dsl::floats)
                                  .input("a", "T[..., M, K]")
                                  .input("b", "T[..., K, N]")
                                  .output("y", "T[..., M, N]");
};

constexpr opsig::registry_view own_ops = opsig::registry<matmul>::view();
constexpr opsig_plugin own_plugin = opsig::as_plugin(&own_ops);

void require(const opsig::batch_result& outcome) {
  if (!outcome) throw std::runtime_error(std::string(opsig::to_text(outcome).view()));
}

void compare_loading(const char* path) {
  opsig_library library;
  if (opsig_open(path, &library) != OPSIG_OK) throw std::runtime_error(library.error);
  const opsig_plugin* plugin = library.plugin;
  const size_t count = plugin->op_count(plugin);
  std::vector<char> memory(1 << 16);
  const auto view_all = [&] {
    for (size_t i = 0; i < count; ++i) {
      opsig_storage storage = OPSIG_STORAGE(memory.data(), memory.size());
      const opsig_op* op = nullptr;
      if (plugin->op_at(plugin, i, &storage, &op) != OPSIG_OK) throw std::runtime_error("an op has no view");
    }
  };
  const auto load_all = [&] {
    opsig::op_table table;
    require(opsig::plugin_loader(table).load(path));
  };
  bench::compare("Each op of a plugin", static_cast<double>(count),
                 {{"fill its C view", view_all}, {"load it into a table", load_all}});
}

void compare_inference() {
  using namespace opsig::literals;
  constexpr int calls = 10'000;
  opsig::op_table table;
  require(opsig::plugin_loader(table).load(own_plugin));
  const opsig::type inputs[] = {"f32[B, 128, 64]"_t, "f32[64, 10]"_t};
  const auto calling = [&](opsig::registry_view ops) {
    return [&inputs, op = *ops.find("nn.matmul")] {
      for (int i = 0; i < calls; ++i) bench::keep(op.infer(inputs)[0]);
    };
  };
  bench::compare("Inferring a matrix product", calls,
                 {{"directly", calling(own_ops)}, {"through the C interface", calling(table)}});
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  compare_loading(argv[1]);
  compare_inference();
}

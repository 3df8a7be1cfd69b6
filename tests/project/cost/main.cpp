// Repeats one kind of work and fails if an answer is wrong. usage: main link|hit|miss|conv|rank8 COUNT
#include <cstdlib>
#include <string_view>

#include "ops.hpp"
#include "views.hpp"

namespace {

using namespace opsig::literals;
using opsig::registry_view;

bool links(const registry_view& ops) {
  const registry_view own_copy = cost::registry;
  return found_before_main && ops.size() == 4 && own_copy.find("cost.conv")->id() == ops.find("cost.conv")->id() &&
         !ops.contains("cost.rival") && rival_ops().size() == 1 && rival_ops().contains("old.rival");
}

bool hits(const registry_view& ops) { return ops.contains("cost.concat"); }

bool misses(const registry_view& ops) { return !ops.contains("cost.missing"); }

bool infers_conv(const registry_view& ops) {
  const opsig::type inputs[] = {"f32[1, 3, 224, 224]"_t, "f32[64, 3, 7, 7]"_t};
  const opsig::named_attr attrs[] = {{"stride", 2}, {"pad", 3}};
  return ops.find("cost.conv")->infer(inputs, attrs)[0] == "f32[1, 64, 112, 112]"_t;
}

bool infers_rank_8(const registry_view& ops) {
  const opsig::type pair[] = {"f32[2, 3, 4, 5, 6, 7, 8, 9]"_t, "f32[2, 3, 4, 5, 6, 7, 8, 1]"_t};
  const opsig::named_attr last_axis[] = {{"axis", -1}};
  return ops.find("old.add")->infer(pair)[0] == pair[0] &&
         ops.find("cost.concat")->infer(pair, last_axis)[0] == "f32[2, 3, 4, 5, 6, 7, 8, 10]"_t &&
         ops.find("cost.reduce")->infer({pair[0]})[0] == "f32[3, 4, 5, 6, 7, 8, 9]"_t;
}

struct workload {
  std::string_view name;
  bool (*is_right)(const registry_view&);
};

constexpr workload workloads[] = {
    {"link", links}, {"hit", hits}, {"miss", misses}, {"conv", infers_conv}, {"rank8", infers_rank_8}};

}  // namespace

int main(int argc, char** argv) {
  for (const workload& work : workloads) {
    if (argc != 3 || work.name != argv[1]) continue;
    const registry_view ops = cost_ops();
    const volatile auto is_right = work.is_right;  // so that no repetition is optimised away
    for (int left = std::atoi(argv[2]); left > 0; --left)
      if (!is_right(ops)) return 1;
    return 0;
  }
  return 2;
}

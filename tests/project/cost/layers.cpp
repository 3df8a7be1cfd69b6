// Repeats one piece of work with facts, a whole graph or a rewriter, for a tool that counts instructions.
//
// usage: layers WORKLOAD REPEATS      prints how many claims or nodes the workload has
#include <cstdio>
#include <opsig/facts.hpp>
#include <opsig/opsig.hpp>
#include <opsig/rewrite.hpp>
#include <opsig/text.hpp>
#include <opsig/text/infer_program.hpp>
#include <string>

#include "../../facts/claims.hpp"

namespace {
using namespace opsig::dsl;

OPSIG_REG_OP(matmul, "t.matmul").input("x", "f32[M, K]").input("w", "f32[K, N]").output("y", "f32[M, N]").traits(pure);
OPSIG_REG_OP(add, "t.add").input("x", "f32[M, N]").input("b", "f32[N]").output("y", "f32[M, N]").traits(pure);
OPSIG_REG_OP(dense, "t.dense").extends<matmul>().input("b", "f32[N]");
OPSIG_REWRITE(fuse, "fuse")
    .input("x", "f32[M, K]")
    .input("w", "f32[K, N]")
    .input("b", "f32[N]")
    .from("t.add(t.matmul(x, w), b)")
    .to("t.dense(x, w, b)");

constexpr opsig::registry<matmul, add, dense> ops{};
constexpr opsig::rewriter<ops, fuse> optimiser{};
constexpr size_t layer_count = 100;

std::string network() {
  opsig::text source("use t\nfunc main(y0: f32[B, K], w: f32[64, 64], b: f32[64]) {\n");
  for (size_t i = 0; i != layer_count; ++i) source << "y" << i + 1 << " = add(matmul(y" << i << ", w), b)\n";
  source << "return y" << layer_count << "\n}";
  return std::string(source.view());
}

bool works(std::string_view workload, const std::string& source) {
  if (workload == "claims") return states_and_proves_all_claims();
  opsig::parsed_program parsed = opsig::parse_program(source, ops);
  opsig::facts known;
  if (workload == "graph") return opsig::infer_program(parsed.program, known).requirements.size() == 1;
  if (workload == "rewrite") return optimiser.apply(parsed.program).times() == layer_count;
  return workload == "parse" && parsed;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::string source = network();
  for (int left = std::stoi(argv[2]); left > 0; --left)
    if (!works(argv[1], source)) return 1;
  std::printf("%zu\n", std::string_view(argv[1]) == "claims" ? std::size(claims) : 2 * layer_count);
}

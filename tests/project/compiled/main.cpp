// Runs each pass, so that what the compiled library leaves out of their objects is seen to be in it.
#include <iostream>
#include <opsig/ir.hpp>
#include <opsig/opsig.hpp>
#include <opsig/rewrite.hpp>

#include "graph.hpp"
#include "passes.hpp"

namespace {
using namespace opsig::dsl;
using namespace opsig::literals;

OPSIG_REG_OP(matmul, "t.matmul").input("a", "f32[M, K]").input("b", "f32[K, N]").output("y", "f32[M, N]").traits(pure);
OPSIG_REG_OP(neg, "t.neg").input("x", "f32[*S]").output("y", "f32[*S]").traits(pure);
OPSIG_REWRITE(twice, "twice").input("x", "f32[*S]").from("t.neg(t.neg(x))").to("x");

constexpr opsig::registry<matmul, neg> registry{};
constexpr opsig::rewriter<registry, twice> rules{};

}  // namespace

int main() {
  tiny::graph program;
  opsig::builder<tiny::node> b(program, registry);
  tiny::value* const x = program.add_input("f32[B, K]"_t);
  const auto product = b.create<matmul>(b.create<neg>(b.create<neg>(x)), program.add_input("f32[64, N]"_t));
  program.outputs = {product->output<"y">()};

  std::cout << tiny::format_program("extern x: f32[2]\ny=t.neg( x )", registry)
            << tiny::plan_tiles("f32[64, N]"_t, *registry.find("t.matmul")) << '\n'
            << tiny::check_graph(program, "K <= 32") << tiny::simplify_graph(program, rules);
}

// The checker in a constant expression, under the compiler's default limits.
#include <opsig/text/parse.hpp>

#include "ops.hpp"

using text_ops::registry;

#ifdef FAIL_wrong_call
// expect: 3:7: nn.matmul: input `b`
OPSIG_CHECK(opsig::check_program("func f(x: f32[2, 3]) {\n\n  y = nn.matmul(x, x)\n}", registry));
#else
OPSIG_CHECK(opsig::check_program("func f(x: f32[3, 3]) {\n\n  y = nn.matmul(x, x)\n}", registry));

static_assert(opsig::check_program("func f(x: f33[]) {\n  y = rleu(x)\n  z = nn.is_nan(\n}", registry).size() == 3);

OPSIG_CHECK(opsig::check_program(R"(
  extern %"a\tb"(f32[N]) -> (f32[2*N])
  func f(c: bool[], x: f32[K]) -> (f32[2*K]) {
    [sum], [] = core.zip([x], [const(tensor(f32[1], b"\x00\x00\x00\x00"))])
    return ctl.if(c) then { return %"a\tb"(x) } else { return f(c, x) }
  })",
                                 registry));

static_assert(opsig::check_program(R"(
  extern w: f32[64, 10]
  func dense(x: f32[B, K]) {
    func again(y: f32[2, L]) { dense(y) }
    ctl.try() { again(const(f32[2, 3])); dense(x) }
    return nn.matmul(x, w), nn.matmul(x, w)
  }
  dense(const(f32[2, 3])))",
                                   registry)
                  .size() == 2);

// Half of the calls are convolutions, with names and a batch size as in a real network.
constexpr opsig::text network(int layers) {
  opsig::text source("use nn.act\nfunc network(features0: f16[N, 64, 56, 56], weights: f16[64, 64, 3, 3]) {\n");
  for (int i = 0; i < layers; ++i)
    source << "  convolved" << i << " = nn.conv2d(features" << i << ", weights, stride = 1, pad = 1)\n  features"
           << i + 1 << " = relu(convolved" << i << ")\n";
  return source << "}\n";
}

constexpr opsig::fixed_string<network(75).size() + 1> calls_150(network(75).view());

OPSIG_CHECK(opsig::check_program(calls_150.view(), registry));
static_assert(opsig::check_program(network(2), registry).call_count() == 4);

// Every call but the first of each ten assumes what is known already.
constexpr opsig::text products(int count) {
  opsig::text source("func f(w: f32[64, 64]) {\n");
  for (int i = 0; i < count; ++i) {
    if (i % 10 == 0) source << "  extern x" << i / 10 << ": f32[B, K" << i / 10 << "]\n";
    source << "  y" << i << " = nn.matmul(x" << i / 10 << ", w)\n";
  }
  return source << "}\n";
}

constexpr opsig::fixed_string<products(100).size() + 1> assuming_100(products(100).view());
OPSIG_CHECK(opsig::check_program(assuming_100.view(), registry));
#endif

#ifdef FAIL_contradiction
// expect: it needs K == 2, but nn.matmul at line 2, column 1 needs K == 3
OPSIG_CHECK(opsig::check_program("extern x: f32[2, K]\nnn.matmul(x, const(f32[3, 1]))\nnn.matmul(x, x)", registry));
#else
OPSIG_CHECK(opsig::check_program("extern x: f32[2, K]\nnn.matmul(x, const(f32[2, 1]))\nnn.matmul(x, x)", registry));
#endif

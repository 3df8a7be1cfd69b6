// Time and memory a call, for programs of two sizes. Both are linear if the sizes agree.
#include <malloc.h>

#include <opsig/opsig.hpp>
#include <opsig/text.hpp>

#include "support/measure.hpp"

namespace nn {
using namespace opsig::dsl;

OPSIG_REG_OP(conv2d, "nn.conv2d")
    .type_var("T", floats)
    .input("x", "T[N, C, H, W]")
    .input("w", "T[O, C, KH, KW]")
    .attr("stride", 1, at_least(1))
    .attr("pad", 0, at_least(0))
    .output("y", "T[N, O, (H + 2*pad - KH) / stride + 1, (W + 2*pad - KW) / stride + 1]");
OPSIG_REG_OP(matmul, "nn.matmul")
    .type_var("T", floats)
    .input("a", "T[..., M, K]")
    .input("b", "T[..., K, N]")
    .output("y", "T[..., M, N]");
OPSIG_REG_OP(add, "nn.add").type_var("T", floats).input("a", "T[...]").input("b", "T[...]").output("y", "T[...]");
OPSIG_REG_OP(relu, "nn.act.relu").type_var("T", floats).input("x", "T[*S]").output("y", "T[*S]");

OPSIG_COLLECT(ops);
}  // namespace nn

namespace {

constexpr opsig::registry<nn::ops> registry{};

// One function, so that every name stays in scope to the end.
std::string network(std::size_t calls) {
  std::string source = "use nn.act\n\nfunc main(x0: f32[N, 64, 56, 56], w: f32[64, 64, 3, 3], m: f32[56, 56]) {\n";
  for (std::size_t i = 0; i < calls / 4; ++i)
    source += fmt::format(
        "  c{0} = nn.conv2d(x{0}, w, stride = 1, pad = 1)\n  r{0} = relu(c{0})\n  x{1} = nn.add(nn.matmul(r{0}, m), "
        "x{0})\n",
        i, i + 1);
  return source + "}\n";
}

std::size_t heap_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

void require_valid(const opsig::program_report& report, std::size_t calls) {
  if (report && report.call_count() == calls) return;
  fmt::print(stderr, "the program did not check: {}\n", opsig::to_text(report).view());
  std::exit(1);
}

}  // namespace

int main() {
  for (const std::size_t calls : {100'000, 1'000'000}) {
    const std::string source = network(calls);
    const std::size_t before = heap_in_use();
    const opsig::parsed_program parsed = opsig::parse_program(source, registry);
    const std::size_t held = heap_in_use() - before;
    const std::vector<bench::timing> timings =
        bench::compare(fmt::format("{} calls, for each", calls), static_cast<double>(calls),
                       {{"check_program", [&] { require_valid(opsig::check_program(source, registry), calls); }},
                        {"parse_program", [&] { require_valid(opsig::parse_program(source, registry).report, calls); }},
                        {"print_program", [&] { bench::keep(opsig::print_program(parsed.program)); }}},
                       5);
    fmt::print("  {:.2f} million calls parsed and checked a second; {} bytes of text and {} of program a call\n",
               1e3 / timings[1].median, source.size() / calls, held / calls);
  }
}

// Checks both networks again at run time, through a view alone, and prints the type of every layer.
#include <opsig/format.hpp>

#include "proofs.hpp"
#include "resnet.hpp"
#include "transformer.hpp"

namespace {

using namespace opsig::literals;

void print_layer(std::string_view layer, std::string_view op, const opsig::inference& results) {
  fmt::print("  {:<13} {:<15} {}\n", layer, op, fmt::join(results.begin(), results.end(), ", "));
}

bool check(std::string_view title, opsig::type (*network)(nn::trace&, const opsig::type&), const opsig::type& input,
           const opsig::type& output) {
  fmt::print("{}\n", title);
  nn::trace net(nn::proved_ops(), print_layer);
  net.expect(network(net, input), output);
  if (net) {
    fmt::print("{}: {} -> {}, checked at compile time and at run time\n\n", title, input, output);
  } else {
    fmt::print("  error: {}\n", net.error());
  }
  return static_cast<bool>(net);
}

}  // namespace

int main() {
  const bool resnet = check("ResNet-50", nn::resnet::network, "f32[N, 3, 224, 224]"_t, "f32[N, 5]"_t);
  const bool transformer = check("Transformer block", nn::transformer::network<>, "i64[B, T]"_t, "bf16[B, T, 512]"_t);

  nn::trace broken(nn::proved_ops());
  nn::transformer::network<3>(broken, "i64[B, T]"_t);
  fmt::print("The same block, broken on purpose with 3 key heads for 8 query heads:\n  {}\n", broken.error());
  fmt::print("examples/nn/broken.cpp gets the same sentence from the compiler.\n");
  return resnet && transformer && !broken ? 0 : 1;
}

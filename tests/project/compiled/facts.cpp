#include <opsig/facts.hpp>

#include "passes.hpp"

std::string tiny::plan_tiles(const opsig::type& weights, const opsig::op_view& matmul) {
  using namespace opsig::literals;
  opsig::facts known;
  if (const auto stated = known.assume("N % 8 == 0 && B <= 512"); !stated)
    return std::string(opsig::to_text(stated.error()).view());
  const opsig::type x = "f32[B, K]"_t;
  const opsig::inference product = matmul.infer(opsig::call{.inputs = {x, weights}}, known);
  if (!product) return std::string(opsig::to_text(product.error()).view());

  opsig::text plan = opsig::to_text(product[0], " in tiles of ", known.simplify(product[0].dim(1) / 4 * 4));
  if (known.decide("B < 1024") == opsig::truth::yes) plan << ", one batch";
  for (const opsig::requirement& next : known.requirements()) plan << "; needs " << next;
  return std::string(plan.view());
}

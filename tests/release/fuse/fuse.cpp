// Turns add(matmul(x, w), bias), and a relu after it, into one nn.dense.
#include <opsig/ir.hpp>

#include "compiler.hpp"
#include "core_ops.hpp"
#include "nn_ops.hpp"

namespace tiny {
namespace {
using namespace opsig::literals;

class fuser {
 public:
  fuser(graph& program, opsig::registry_view ops) : program_(program), b_(program, ops) {}

  void visit(const node& next) {
    if (const auto sum = opsig::dyn_cast<core::add>(next)) {
      if (!fuse_bias(next, sum->input<"a">(), sum->input<"b">())) fuse_bias(next, sum->input<"b">(), sum->input<"a">());
    } else if (const auto relu = opsig::dyn_cast<nn::relu>(next)) {
      const auto layer = opsig::dyn_cast<nn::dense>(relu->input<"x">()->producer);
      if (layer && layer->attr<"activation">() == "none" && program_.use_count(layer->output<"y">()) == 1)
        replace(next, layer->input<"x">(), layer->input<"w">(), layer->input<"bias">(), "relu");
    }
  }

 private:
  bool fuse_bias(const node& sum, const value* product, value* bias) {
    const auto matmul = opsig::dyn_cast<nn::matmul>(product->producer);
    // Any other addend broadcasts, or might.
    return matmul && program_.use_count(product) == 1 && bias->type.rank() == 1 && bias->type.dim(0).is_known() &&
           bias->type.dim(0) == product->type.dim(1) &&
           replace(sum, matmul->input<"x">(), matmul->input<"w">(), bias, "none");
  }

  bool replace(const node& old, value* x, value* w, value* bias, std::string_view activation) {
    const auto fused = b_.create_at<nn::dense>(old.where, x, w, bias, "activation"_attr = activation);
    if (fused) program_.replace_uses(old.results[0], fused->output<"y">());
    return static_cast<bool>(fused);
  }

  graph& program_;
  opsig::builder<node> b_;
};

}  // namespace

void fuse_dense_layers(graph& program, opsig::registry_view ops) {
  fuser pass(program, ops);
  program.rewrite([&](const node& next) { pass.visit(next); });
}

}  // namespace tiny

// The one source file that sees the ops. If it compiles, both networks are well typed for every N, B and T.
#include "proofs.hpp"

#include "prove.hpp"
#include "resnet.hpp"
#include "transformer.hpp"

namespace nn {
using namespace opsig::literals;

// A compiler limits the steps of one constant evaluation, so a large network is proved part by part.
OPSIG_CHECK(prove(resnet::stem, "f32[N, 3, 224, 224]"_t, "f32[N, 64, 56, 56]"_t));
OPSIG_CHECK(prove(resnet::stage<1>, "f32[N, 64, 56, 56]"_t, "f32[N, 256, 56, 56]"_t));
OPSIG_CHECK(prove(resnet::stage<2>, "f32[N, 256, 56, 56]"_t, "f32[N, 512, 28, 28]"_t));
OPSIG_CHECK(prove(resnet::stage<3>, "f32[N, 512, 28, 28]"_t, "f32[N, 1024, 14, 14]"_t));
OPSIG_CHECK(prove(resnet::stage<4>, "f32[N, 1024, 14, 14]"_t, "f32[N, 2048, 7, 7]"_t));
OPSIG_CHECK(prove(resnet::head, "f32[N, 2048, 7, 7]"_t, "f32[N, 5]"_t));

OPSIG_CHECK(prove(transformer::network<>, "i64[B, T]"_t, "bf16[B, T, 512]"_t));

opsig::registry_view proved_ops() { return registry; }

}  // namespace nn

// A transformer block whose 3 key heads cannot serve 8 query heads. With -DFAIL_heads it does not compile.
#include "prove.hpp"
#include "transformer.hpp"

using namespace opsig::literals;

#ifdef FAIL_heads
// expect: attention: nn.attention: expected H % G == 0, found H = 8, G = 3
OPSIG_CHECK(nn::prove(nn::transformer::network<3>, "i64[B, T]"_t, "bf16[B, T, 512]"_t));
#else
OPSIG_CHECK(nn::prove(nn::transformer::network<4>, "i64[B, T]"_t, "bf16[B, T, 512]"_t));
#endif

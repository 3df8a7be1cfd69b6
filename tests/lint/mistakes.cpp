#include <opsig/lint.hpp>
#include <opsig/opsig.hpp>

#ifdef FAIL_near_twin
// expect: t.product: input `b`: the variable `Chn` is used only here; did you mean `Chan`?
OPSIG_REG_OP(product, "t.product").input("a", "f32[M, Chan]").input("b", "f32[Chn, N]");
#else
OPSIG_REG_OP(product, "t.product").input("a", "f32[M, Chan]").input("b", "f32[Chan, N]");
#endif

OPSIG_CHECK(opsig::lint(opsig::signature_of<product>));

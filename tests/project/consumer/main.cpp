// A user's program, built against an installed opsig or a subproject.
#include <opsig/format.hpp>
#include <opsig/opsig.hpp>

namespace app {
using namespace opsig::dsl;

OPSIG_REG_OP(transpose, "app.transpose").type_var("T", floats).input("x", "T[M, N]").output("y", "T[N, M]");

OPSIG_COLLECT(ops);
}  // namespace app

inline constexpr opsig::registry<app::ops> registry{};

int main() {
  using namespace opsig::literals;
  const opsig::type inputs[] = {"f32[2, K]"_t};
  fmt::print("{}\n", registry.find("app.transpose")->infer(inputs)[0]);
}

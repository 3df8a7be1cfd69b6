// Builds an MLP, optimises it and runs it, showing each step.
#include <cstdio>

#include "compiler.hpp"

namespace {

template <class... Parts>
void say(const Parts&... parts) {
  std::puts(opsig::to_text(parts..., '\0').view().data());
}

bool show(std::string_view title, const tiny::graph& program, const tiny::target& on) {
  say(title, ", at a cost of ", tiny::total_cost(program, on.costs), ":\n", program);
  const auto errors = tiny::verify(program, on.ops);
  for (const opsig::diagnostic& error : errors) say(error);
  return errors.empty();
}

}  // namespace

int main() {
  using namespace opsig::literals;
  const tiny::target cpu = tiny::cpu();
  tiny::graph mlp = tiny::make_mlp(cpu.ops);
  if (!show("As built", mlp, cpu)) return 1;

  say(tiny::optimise(mlp, cpu));
  if (!show("Optimised", mlp, cpu)) return 1;
  say(tiny::lower(mlp));
  if (!show("Lowered", mlp, cpu)) return 1;

  const auto outputs = tiny::run(mlp, {{"f32[2, 4]"_t, {1, 2, 3, 4, -1, 0.5, 0, -2}}}, cpu);
  if (!outputs) return say(outputs.error()), 1;
  say("Result: ", outputs->front().type);
  for (const float probability : outputs->front().data) std::printf("%.6f\n", static_cast<double>(probability));
}

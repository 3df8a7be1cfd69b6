// Builds a short GPU kernel in a list of instructions, and lowers it with `visit`.
#include <cstdio>
#include <deque>
#include <opsig/ir.hpp>

#include "intrinsics.hpp"

struct reg {
  std::size_t number;
  opsig::type type;
};

struct instruction {
  opsig::op_view op;
  std::vector<const reg*> operands, results;
  std::vector<opsig::named_attr> attrs;
  opsig::location where;
};

struct kernel {
  std::deque<reg> registers;
  std::deque<instruction> code;

  const reg* fresh(const opsig::type& type) { return &registers.emplace_back(reg{registers.size(), type}); }
};

template <>
struct opsig::adapter<instruction> {
  using value = const reg*;
  using graph = kernel;
  using registry = decltype(gpu::registry);

  static op_view op(const instruction& i) { return i.op; }
  static const auto& operands(const instruction& i) { return i.operands; }
  static const auto& results(const instruction& i) { return i.results; }
  static const auto& attrs(const instruction& i) { return i.attrs; }
  static const type& type_of(value r) { return r->type; }
  static instruction& create(kernel& k, const node_parts<instruction>& p) {
    instruction made{p.op, {p.operands.begin(), p.operands.end()}, {}, {p.attrs.begin(), p.attrs.end()}, p.where};
    for (const type& t : p.result_types) made.results.push_back(k.fresh(t));
    return k.code.emplace_back(made);
  }
};

struct mnemonic {
  const instruction& site;

  opsig::text operator()(gpu::copy /*op*/) const {
    return opsig::to_text("copy.b", 8 * opsig::cast<gpu::copy>(site).attr<"bytes">());
  }
  opsig::text operator()(gpu::load /*op*/) const {
    return access("load.", opsig::cast<gpu::load>(site).input<"from">());
  }
  opsig::text operator()(gpu::store /*op*/) const {
    return access("store.", opsig::cast<gpu::store>(site).input<"to">());
  }

  static opsig::text access(std::string_view verb, const reg* pointer) {
    return opsig::to_text(verb, pointer->type.param(1).name().view(), '.', pointer->type.param(0).element());
  }
};

int main() {
  using namespace opsig::literals;
  kernel k;
  opsig::builder<instruction> b(k, gpu::registry);
  const reg* memory = k.fresh("!ptr<f16, \"global\">"_t);

  const auto tile = b.create<gpu::alloc>("element"_attr = opsig::dsl::f16, "count"_attr = 256);
  const auto waited = b.create<gpu::wait>(b.create<gpu::copy>(tile, memory));
  const auto synced = b.create<gpu::barrier>();
  const auto stored = b.create<gpu::store>(memory, b.create<gpu::load>(tile));
  if (!waited || !synced || !stored) return 1;

  opsig::text out;
  for (const instruction& i : k.code) {
    out << "line " << i.where.line << ": ";
    for (const reg* result : i.results) out << 'r' << result->number << ": " << result->type << " = ";
    out << opsig::visit(gpu::registry, i.op, mnemonic{i}, [&] { return opsig::text(i.op.name()); }).view();
    for (const reg* operand : i.operands) out << " r" << operand->number;
    out << '\n';
  }
  out << "The other way round is refused: " << b.create<gpu::copy>(memory, tile).error().message().view() << '\0';
  std::puts(out.view().data());
}

// Assumptions as guards, contradictions among them, and the engine's shortcuts.
#include "outcome.hpp"
#include "random_calls.hpp"

namespace {
using namespace opsig::dsl;
using namespace opsig::literals;
using opsig::dim;
using opsig::infer;
using opsig::relation;
using opsig::returning;
using opsig::type;

OPSIG_REG_OP(sum, "t.sum").variadic_input("xs", "f32[...]").output("y", "f32[...]");
OPSIG_REG_OP(pick, "t.pick").input("x", "f32[N, K]").where("K == if(N > 1, 2, 3)").output("y", "f32[if(N > 1, 4, 5)]");
OPSIG_REG_OP(either, "t.either").input("x", "f32[N, K]").where("N > 4 || K > 2");
OPSIG_REG_OP(ratio, "t.ratio").input("x", "f32[N, K]").output("y", "f32[N / K]");
OPSIG_REG_OP(choice, "t.choice").input("x", "f32[2] | f32[3]");
OPSIG_REG_OP(mm, "t.mm").input("a", "f32[M, K]").input("b", "f32[K, N]").output("y", "f32[M, N]");
OPSIG_COLLECT(ops);

constexpr opsig::text guards(const opsig::inference& outcome) {
  opsig::text out;
  opsig::detail::print_each(out, outcome.assumptions());
  return out;
}

bool has_unstated(const opsig::inference& outcome) {
  for (const opsig::assumption& one : outcome.assumptions())
    if (!one.left.is_known()) return true;
  return false;
}

// Values for the symbols A, B and C.
struct binding {
  static constexpr int values = 4;
  static constexpr int count = values * values * values;
  int number;

  dim operator()(const dim& symbol) const {
    if (symbol == dim::symbol("A")) return number % values;
    return symbol == dim::symbol("B") ? number / values % values : number / values / values;
  }
  [[nodiscard]] dim of(const dim& size) const { return opsig::detail::substitute(size, *this); }
  [[nodiscard]] type of(const type& t) const {
    if (!t.is_tensor()) return type::custom("vec", std::vector{t.param(0), type::param_of(of(t.param(1).integer()))});
    opsig::shape dims;
    for (const dim& size : t.shape()) dims.push_back(of(size));
    return t.has_rank() ? t.with_shape(dims) : t;
  }
  [[nodiscard]] random_call of(random_call call) const {
    for (type& input : call.inputs) input = of(input);
    for (type& result : call.results) result = of(result);
    return call;
  }
  // In order, as a compiler would test them: one may divide by what an earlier one keeps from being 0.
  [[nodiscard]] bool meets(const opsig::assumptions& all) const {
    for (const opsig::assumption& one : all) {
      const opsig::truth holds = compare(of(one.left), one.how, of(one.right));
      REQUIRE(holds != opsig::truth::maybe);
      if (holds == opsig::truth::no) return false;
    }
    return true;
  }
};

std::string outcome_of(const opsig::signature& op, const random_call& call, bool takes_shortcuts) {
  opsig::inference outcome;
  const opsig::call args = call.view();
  opsig::detail::call_state state(op, args, outcome);
  state.takes_shortcuts = takes_shortcuts;
  opsig::detail::check_call(state);
  return std::string(to_text(outcome, " if ", guards(outcome).view()).view());
}

opsig::assumptions assuming(std::initializer_list<opsig::assumption> all) {
  opsig::assumptions list;
  for (const opsig::assumption& one : all) REQUIRE(list.assume(one.left, one.how, one.right));
  return list;
}
}  // namespace

TEST_CASE("every pair of a broadcast is guarded") {
  GIVES(guards(infer<sum>("f32[A]"_t, "f32[B]"_t, "f32[8]"_t)),
        "A broadcasts with B, A broadcasts with 8, B broadcasts with 8");
  GIVES(infer<sum>("f32[A]"_t, "f32[B]"_t, "f32[2, C]"_t), "(f32[2, ?])");
  GIVES(guards(infer<sum>("f32[A]"_t, "f32[B]"_t, "f32[2, C]"_t, "f32[A]"_t)),
        "A broadcasts with B, A broadcasts with C, B broadcasts with C");
}

TEST_CASE("what symbols leave undecided is guarded") {
  GIVES(infer<pick>("f32[A, 2]"_t), "(f32[?])");
  GIVES(guards(infer<pick>("f32[A, 2]"_t)), "3 - min(max(A - 1, 0), 1) == 2");
  FAILS(infer<pick>("f32[A, 7]"_t), condition_failed, "t.pick: expected K == if(N > 1, 2, 3), found K = 7, N = A");
  OPSIG_CHECK_BOTH(!infer<pick>("f32[A, B]"_t, returning("f32[6]"_t)));
  GIVES(guards(infer<either>("f32[A, B]"_t)), "max(A - 5, B - 3) >= 0");
  GIVES(guards(infer<either>("f32[A, 2]"_t)), "A > 4");
  GIVES(guards(infer<ratio>("f32[A, B]"_t)), "B != 0");
  GIVES(guards(infer<choice>("f32[A]"_t)).empty(), "false");
  GIVES(guards(infer<choice>("f32[3]"_t)), "");
}

TEST_CASE("a requirement that is too large to state is listed as unknown") {
  std::vector<type> operands;
  for (int i = 0; i != 300; ++i) operands.push_back(type::tensor(f32, {dim::symbol("S" + std::to_string(i))}));
  CHECK(has_unstated(infer<sum>(operands)));
  operands.resize(20);
  CHECK(infer<sum>(operands).assumptions().size() == 20 * 19 / 2);
  CHECK(has_unstated(infer<sum>(operands, returning("f32[4]"_t))));
  GIVES(guards(infer<pick>("f32[?, B]"_t)), "");
}

TEST_CASE("assumptions that contradict each other reject the call") {
  FAILS(infer<mm>("f32[K, K]"_t, "f32[3, L]"_t, returning("f32[5, 4]"_t)), dimension_mismatch,
        "t.mm: it needs K == 3 and K == 5, which contradict each other");
  GIVES(infer<mm>("f32[K, K]"_t, "f32[3, L]"_t, returning("f32[3, 4]"_t)), "(f32[3, 4])");

  using opsig::detail::contradict_each_other;
  using enum relation;
  const dim a = dim::symbol("A");
  const dim b = dim::symbol("B");
  const dim c = dim::symbol("a_name_of_many_letters");
  CHECK(contradict_each_other(assuming({{a, equal, b}, {b, equal, c}, {c, not_equal, a}})));
  CHECK(contradict_each_other(assuming({{a, less, b}, {b, less, c}, {c, less_equal, a}})));
  CHECK(contradict_each_other(assuming({{a, broadcasts_with, 3}, {a, broadcasts_into, 5}, {a, greater, 1}})));
  CHECK(contradict_each_other(assuming({{a % 4, equal, 0}, {a % 2, equal, 1}})));
  CHECK(contradict_each_other(assuming({{a / 2, equal, 3}, {a, greater, 7}})));
  CHECK(contradict_each_other(assuming({{a + b, less, 3}, {b, greater, 2}})));
  CHECK(contradict_each_other(assuming({{a, greater_equal, 2}, {a, less_equal, 2}, {a, not_equal, 2}})));
  CHECK_FALSE(contradict_each_other(assuming({{a / 2, equal, 3}, {a, greater, 6}})));
  CHECK_FALSE(contradict_each_other(assuming({{a, broadcasts_with, 3}, {a, broadcasts_with, 5}})));
}

TEST_CASE("no binding meets assumptions that are said to contradict each other") {
  random_calls random(7);
  const auto size = [&] {
    const auto source =
        random.pick({"A", "B", "C", "A + 1", "2*B", "A + C", "A*B", "A / 2", "B % 3", "min(A, C)", "1", "2", "3"});
    return opsig::parse_type("f32[" + source + "]")->dim(0);
  };
  int refuted = 0;
  for (int round = 0; round != 600; ++round) {
    opsig::assumptions all;
    while (all.size() != 4) {
      const opsig::assumption next{size(), static_cast<relation>(random.below(8)), size()};
      all.assume(next.left, next.how, next.right);
    }
    if (!opsig::detail::contradict_each_other(all)) continue;
    ++refuted;
    INFO(opsig::detail::describe_contradiction(all).view());
    for (int number = 0; number != binding::count; ++number) REQUIRE_FALSE(binding{number}.meets(all));
  }
  CHECK(refuted > 100);
}

TEST_CASE("a binding meets the assumptions exactly if it gives a valid call") {
  random_calls random(8);
  int met = 0;
  int broken = 0;
  int unstated = 0;
  for (int round = 0; round != 300; ++round) {
    const opsig::op_view op = random.op();
    for (int calls = 0; calls != 4; ++calls) {
      const random_call call = random.call({"A", "A", "B", "B", "C", "A + 1", "2*B", "1", "2", "3"}, {"f32"});
      const opsig::inference symbolic = op.infer(call.view());
      INFO(opsig::to_text(op, '\n', call, '\n', symbolic, " if ", guards(symbolic).view()).view());
      if (symbolic && has_unstated(symbolic)) {
        ++unstated;
        continue;
      }
      for (int number = 0; number != binding::count; ++number) {
        const binding values{number};
        const random_call concrete = values.of(call);
        const opsig::inference exact = op.infer(concrete.view());
        const bool is_guarded = symbolic && values.meets(symbolic.assumptions());
        if (is_guarded != static_cast<bool>(exact)) FAIL(opsig::to_text(concrete, ": ", exact).view());
        if (is_guarded) REQUIRE(compatible(values.of(symbolic[0]), exact[0]));
        if (symbolic) ++(is_guarded ? met : broken);
      }
    }
  }
  CHECK(met > 2000);
  CHECK(broken > 2000);
  CHECK(unstated < 30);
}

TEST_CASE("the shortcuts agree with the general code") {
  random_calls random(5);
  int accepted = 0;
  int accepted_with_rule = 0;
  for (int round = 0; round != 400; ++round) {
    const opsig::op_view op = random.op();
    for (int calls = 0; calls != 20; ++calls) {
      const random_call call = random.call({"1", "2", "2", "2", "3", "A", "A", "B", "?"}, {"f32", "f32", "f32", "?"});
      const std::string quick = outcome_of(op, call, true);
      INFO(opsig::to_text(op, '\n', call).view());
      REQUIRE(quick == outcome_of(op, call, false));
      if (quick.starts_with('(')) ++(op.has_rule() ? accepted_with_rule : accepted);
    }
  }
  CHECK(accepted > 500);
  CHECK(accepted_with_rule > 100);
}

// Builds a loop in a scalar IR, verifies it, shows what is refused, and runs it.
#include <array>
#include <cstdio>

#include "interpreter.hpp"

namespace scalar {
namespace {
using namespace opsig::literals;

opsig::builder<instruction> at_end_of(block& b) { return {b, registry}; }

template <class... Parts>
void say(const Parts&... parts) {
  std::puts(opsig::to_text(parts..., '\0').view().data());
}

// Adds up the numbers below n that 4 does not divide, and returns n and that sum side by side.
struct sum_loop {
  block entry{"!int<8>"_t};               // n
  block head{"!int<8>"_t, "!int<12>"_t};  // i and the sum so far
  block body;
  block latch{"!int<12>"_t};  // the new sum
  block done{"!int<12>"_t};   // the whole sum

  // A nested call that fails makes the outer one fail, so only the terminators need a test.
  bool build() {
    const value* n = entry.arguments[0];
    const value* i = head.arguments[0];
    const value* sum = head.arguments[1];

    auto b = at_end_of(entry);
    const auto number = [&](int of, int width) { return b.create<constant>("value"_attr = of, "width"_attr = width); };
    if (!b.create<br>(number(0, 8), number(0, 12), &head)) return false;

    b = at_end_of(head);
    const auto goes_on = b.create<compare>(i, n, "predicate"_attr = predicate::less);
    if (!b.create<cond_br>(goes_on, std::array<const value*, 0>(), sum, &body, &done)) return false;

    b = at_end_of(body);
    const auto wide = b.create<extend>(i, "width"_attr = 12);
    const auto larger = b.create<add>(sum, wide, "flags"_attr = overflow::no_unsigned_wrap);
    const auto remainder = b.create<truncate>(i, "width"_attr = 2);
    if (!b.create<switch_>(remainder, larger, std::array{sum}, "keys"_attr = {0}, &latch, &latch)) return false;

    b = at_end_of(latch);
    if (!b.create<br>(b.create<add>(i, number(1, 8)), latch.arguments[0], &head)) return false;

    b = at_end_of(done);
    return static_cast<bool>(b.create<ret>(b.create<concat>(n, done.arguments[0])));
  }

  // Says what is wrong, if anything.
  [[nodiscard]] bool verify() const {
    for (const block* b : {&entry, &head, &body, &latch, &done}) {
      for (const instruction& i : b->code)
        if (const opsig::inference checked = opsig::verify(i); !checked) return refuse(checked.error());
      if (const auto last = opsig::verify_terminator(b->code); !last) return refuse(last.error());
    }
    return true;
  }

  static bool refuse(const opsig::diagnostic& error) {
    say("Refused: ", error.message().view());
    return false;
  }
};

void show_mistakes(sum_loop& loop) {
  block spare;
  auto b = at_end_of(spare);
  const value* i = loop.head.arguments[0];
  const value* sum = loop.head.arguments[1];
  sum_loop::refuse(b.create<br>(sum, i, &loop.head).error());
  sum_loop::refuse(b.create<switch_>(i, "keys"_attr = {0, 1}, &loop.body, &loop.body).error());
  sum_loop::refuse(b.create<constant>("value"_attr = 256, "width"_attr = 8).error());

  loop.latch.code.pop_back();
  if (loop.verify()) say("A block without its branch went unnoticed.");
}

}  // namespace
}  // namespace scalar

int main() {
  scalar::sum_loop loop;
  if (!loop.build() || !loop.verify()) return 1;
  scalar::say("The loop verifies, and returns ", loop.done.code.back().operands[0]->type, '.');

  for (const unsigned n : {0U, 10U, 200U}) {
    if (const auto both = scalar::interpreter().run(loop.entry, n))
      scalar::say("Below ", *both >> 12, " the sum is ", *both & 0xfff, '.');
    else
      scalar::say("Below ", n, " the sum wraps, which its flags forbid.");
  }
  scalar::show_mistakes(loop);
}

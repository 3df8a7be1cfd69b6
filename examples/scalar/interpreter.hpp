// Runs verified blocks. Integers are unsigned, and at most 32 bits wide.
#pragma once

#include <map>
#include <optional>
#include <utility>

#include "ir.hpp"

namespace scalar {

class interpreter {
 public:
  // Gives nothing if an addition wraps that promised not to.
  std::optional<std::uint64_t> run(const block& entry, std::uint64_t argument) {
    numbers_[entry.arguments[0]] = argument;
    next_ = &entry;
    returned_.reset();
    while (next_ != nullptr)
      for (const instruction& i : std::exchange(next_, nullptr)->code)
        if (!step(i)) return std::nullopt;
    return returned_;
  }

 private:
  bool step(const instruction& i) {
    using opsig::cast;
    switch (i.code) {
      case opcode::constant:
        return set(i, static_cast<std::uint64_t>(cast<constant>(i).attr<"value">()));
      case opcode::add:
        return !breaks_its_promise(cast<add>(i)) && set(i, operand(i, 0) + operand(i, 1));
      case opcode::compare:
        return set(i, holds(cast<compare>(i).attr<"predicate">(), operand(i, 0), operand(i, 1)) ? 1 : 0);
      case opcode::extend:
      case opcode::truncate:
        return set(i, operand(i, 0));
      case opcode::concat:
        return set(i, operand(i, 0) << width_of(cast<concat>(i).input<"low">()) | operand(i, 1));
      case opcode::br:
        return enter(cast<br>(i).successor<"dest">(), cast<br>(i).input<"args">());
      case opcode::cond_br:
        return choose(cast<cond_br>(i));
      case opcode::switch_:
        return choose(cast<switch_>(i));
      case opcode::ret:
        returned_ = operand(i, 0);
        return true;
    }
    return false;
  }

  bool choose(opsig::typed_node<cond_br, const instruction> branch) {
    if (numbers_.at(branch.input<"condition">()) != 0)
      return enter(branch.successor<"then">(), branch.input<"then_args">());
    return enter(branch.successor<"else">(), branch.input<"else_args">());
  }

  bool choose(opsig::typed_node<switch_, const instruction> branch) {
    const auto key = static_cast<std::int64_t>(numbers_.at(branch.input<"key">()));
    const auto keys = branch.attr<"keys">();
    std::size_t first_operand = 0;
    for (std::size_t i = 0; i != keys.size(); ++i) {
      const block* target = branch.successor<"cases">()[i];
      if (keys[i] == key) return enter(target, branch.input<"case_args">(), first_operand);
      first_operand += target->arguments.size();
    }
    return enter(branch.successor<"default">(), branch.input<"default_args">());
  }

  // Reads all operands before it sets any argument, since a loop may pass its own arguments in another order.
  template <class Operands>
  bool enter(const block* target, const Operands& operands, std::size_t first = 0) {
    std::vector<std::uint64_t> passed(target->arguments.size());
    for (std::size_t i = 0; i != passed.size(); ++i) passed[i] = numbers_.at(operands[first + i]);
    for (std::size_t i = 0; i != passed.size(); ++i) numbers_[target->arguments[i]] = passed[i];
    next_ = target;
    return true;
  }

  [[nodiscard]] bool breaks_its_promise(opsig::typed_node<add, const instruction> sum) const {
    const std::uint64_t a = numbers_.at(sum.input<"a">());
    const std::uint64_t b = numbers_.at(sum.input<"b">());
    const int width = width_of(sum.output<"y">());
    const bool carries = (a + b) >> width != 0;
    const bool flips_sign = (((a ^ (a + b)) & (b ^ (a + b))) >> (width - 1) & 1) != 0;
    const overflow flags = sum.attr<"flags">();
    return (carries && has(flags, overflow::no_unsigned_wrap)) || (flips_sign && has(flags, overflow::no_signed_wrap));
  }

  static bool has(overflow flags, overflow one) {
    return (static_cast<unsigned>(flags) & static_cast<unsigned>(one)) != 0;
  }
  static bool holds(predicate test, std::uint64_t a, std::uint64_t b) {
    if (test == predicate::less) return a < b;
    if (test == predicate::greater) return a > b;
    return (a == b) == (test == predicate::equal);
  }
  static int width_of(const value* v) { return static_cast<int>(v->type.param(0).integer().value()); }

  [[nodiscard]] std::uint64_t operand(const instruction& i, std::size_t position) const {
    return numbers_.at(i.operands[position]);
  }
  bool set(const instruction& i, std::uint64_t number) {
    const std::uint64_t mask = (std::uint64_t{1} << width_of(i.results[0])) - 1;
    numbers_[i.results[0]] = number & mask;
    return true;
  }

  std::map<const value*, std::uint64_t> numbers_;
  const block* next_ = nullptr;
  std::optional<std::uint64_t> returned_;
};

}  // namespace scalar

// Infers the calls of a rewrite, and tells whether they assume more than is known.
#pragma once

#include <opsig/infer/engine.hpp>

namespace opsig::detail::rewriting {

class call_checker {
 public:
  // False if the call is valid only under a new assumption.
  virtual constexpr bool infer(const signature& op, const call& args, inference& out) = 0;
  // With a number for each symbol that has one.
  [[nodiscard]] virtual constexpr type resolved(const type& t) const = 0;
  [[nodiscard]] virtual constexpr bool are_equal(const dim& a, const dim& b) const = 0;

  // While it is set, what calls assume becomes known. The left side runs, so its assumptions hold.
  bool is_learning = false;

 protected:
  constexpr call_checker() = default;
  constexpr call_checker(const call_checker&) = default;
  constexpr call_checker& operator=(const call_checker&) = default;
  ~call_checker() = default;
};

// Knows only the very assumptions that it has learnt, which is cheap, and enough for most rules.
class plain_checker final : public call_checker {
 public:
  constexpr bool infer(const signature& op, const call& args, inference& out) override {
    run_engine(op, args, out);
    bool is_known = true;
    for (const assumption& next : out.assumptions()) {
      if (knows(next)) continue;
      if (is_learning) assumptions_access::add(learnt_, next);
      is_known = is_learning;
    }
    return is_known;
  }
  [[nodiscard]] constexpr type resolved(const type& t) const override { return t; }
  [[nodiscard]] constexpr bool are_equal(const dim& a, const dim& b) const override {
    return a == b || knows({a, relation::equal, b});
  }

 private:
  [[nodiscard]] constexpr bool knows(const assumption& wanted) const {
    const bool is_symmetric = wanted.how == relation::equal || wanted.how == relation::broadcasts_with;
    for (const assumption& next : learnt_)
      if (next == wanted || (is_symmetric && next == assumption{wanted.right, wanted.how, wanted.left}))
        return wanted.left.is_known();
    return false;
  }

  assumptions learnt_;
};

}  // namespace opsig::detail::rewriting

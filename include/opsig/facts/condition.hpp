// A statement about symbols, such as "H % 32 == 0 && (B == 1 || B == N)".
#pragma once

#include <opsig/facts/spelling.hpp>
#include <opsig/type/map_dims.hpp>

namespace opsig::inline v2 {

namespace detail {
struct condition_access;
}

// A claim about sizes. It is a list of parts that all hold, and each part is a list of cases, of which at least one
// holds.
class condition : public detail::indexed<condition> {
 public:
  // The cases of one part.
  using value_type = assumptions;

  // Always true.
  constexpr condition() = default;
  // One relation.
  constexpr condition(const dim& left, relation how, const dim& right) {
    add(detail::reasoning::clause(left, how, right));
  }

  // False if it involves a `?` or is too large for dims. That part is then missing from the list.
  [[nodiscard]] constexpr bool is_complete() const { return is_complete_; }

  // These read it as a list of parts.
  [[nodiscard]] constexpr size_t size() const { return starts_.size(); }
  constexpr assumptions operator[](size_t i) const {
    if (i >= size()) detail::misuse("no part of the condition has this index");
    assumptions cases;
    for (const auto one : clauses_.at(starts_[i]).literals())
      detail::assumptions_access::add(cases, detail::reasoning::as_assumption(one));
    return cases;
  }

  // In the syntax of `.where`.
  constexpr void print(text& out) const { detail::once<&condition::print_clauses>(*this, out); }

 private:
  friend struct detail::condition_access;

  constexpr void print_clauses(text& out) const {
    const bool has_several = size() + (is_complete_ ? 0 : 1) > 1;
    detail::separator between(" && ");
    for (const auto cases : clauses_.all()) {
      const bool needs_brackets = has_several && !cases.is_single() && !cases.is_false();
      out << between() << (needs_brackets ? "(" : "");
      out << detail::reasoning::spelling_of(cases).view() << (needs_brackets ? ")" : "");
    }
    if (!is_complete_) out << between() << "? >= 0";
    if (is_complete_ && empty()) out << "0 == 0";
  }

  constexpr void add(const detail::reasoning::clause& cases) {
    if (cases.is_vague()) is_complete_ = false;
    if (!cases.is_plain()) return;
    starts_.push_back(static_cast<uint32_t>(clauses_.word_count()));
    clauses_.add(cases.view());
  }

  detail::reasoning::clause_list clauses_;
  detail::buffer<uint32_t, 4> starts_;
  bool is_complete_ = true;
};

// Something that a call had to assume, and that whoever runs it must check.
struct requirement {
  // What must hold.
  opsig::condition condition{};
  // Who needs it, such as "node 'up1/Add'".
  text origin{};

  // Prints the condition and who needs it.
  constexpr void print(text& out) const { out << condition << ", needed by " << origin.view(); }
};

namespace detail {

struct condition_access {
  static constexpr const reasoning::clause_list& clauses(const condition& whole OPSIG_DETAIL_VIEWED) {
    return whole.clauses_;
  }
  static constexpr void add(condition& whole, const reasoning::clause& cases) { whole.add(cases); }
  static constexpr void mark_incomplete(condition& whole) { whole.is_complete_ = false; }
};

template <class Visit>
constexpr void each_symbol(const condition& claim, const Visit& visit) {
  for (const assumptions& cases : claim) {
    for (const assumption& one : cases) {
      each_symbol(one.left, visit);
      each_symbol(one.right, visit);
    }
  }
}

}  // namespace detail
}  // namespace opsig::inline v2

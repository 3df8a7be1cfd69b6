// What is known about symbols: a value that the caller owns, in a constant expression or at run time.
#pragma once

#include <opsig/facts/knowledge.hpp>
#include <opsig/facts/parse_condition.hpp>

namespace opsig::inline v2 {

namespace detail {
struct facts_access;
}

// What is known about symbols. Every symbol is an integer of at least 0. An answer of `yes` or `no` holds under each
// binding that meets the facts. The work for each question is bounded, and past the bound the answer is `maybe`.
class facts {
 public:
  // What `assume` gives.
  class outcome {
   public:
    // An acceptance, or a refusal with its reason.
    constexpr outcome() = default;
    constexpr outcome(const diagnostic& error) : error_(error), ok_(false) {}

    // False for a refusal, which leaves the facts as they were.
    constexpr operator bool() const { return ok_; }
    // Why the statement was refused.
    [[nodiscard]] constexpr const diagnostic& error() const& OPSIG_DETAIL_VIEWED { return error_; }
    [[nodiscard]] constexpr const diagnostic error() const&& { return error_; }

   private:
    diagnostic error_;
    bool ok_ = true;
  };

  // Adds a statement. Refuses what contradicts the facts, and text that is no condition. Messages name this statement
  // by its `origin`.
  constexpr outcome assume(const condition& claim, std::string_view origin = "") {
    return detail::once<&facts::learn>(*this, claim, origin);
  }
  constexpr outcome assume(std::string_view claim, std::string_view origin = "") {
    const result<condition> parsed = parse_condition(claim);
    if (!parsed) return parsed.error();
    return assume(*parsed, origin);
  }
  constexpr outcome assume(const dim& left, relation how, const dim& right, std::string_view origin = "") {
    return assume(condition(left, how, right), origin);
  }

  // Whether the claim holds.
  [[nodiscard]] constexpr truth decide(const condition& claim) const {
    return detail::once<&facts::decide_claim>(*this, claim);
  }
  // Text that is no condition does not compile in a constant expression, and is `maybe` at run time, where
  // parse_condition says what is wrong with it.
  [[nodiscard]] constexpr truth decide(std::string_view claim) const {
    const result<condition> parsed = parse_condition(claim);
    if (!parsed && !OPSIG_DETAIL_AT_COMPILE_TIME()) return truth::maybe;
    return decide(*parsed);
  }
  // The same for one relation.
  [[nodiscard]] constexpr truth decide(const dim& left, relation how, const dim& right) const {
    return detail::once<&facts::decide_relation>(*this, left, how, right);
  }

  // The shortest form that is found for the same value.
  [[nodiscard]] constexpr dim simplify(const dim& size) const {
    return detail::once<&facts::simplify_dim>(*this, size);
  }
  [[nodiscard]] constexpr type simplify(const type& t) const { return detail::once<&facts::simplify_type>(*this, t); }

  // A new symbol, _u1 or a later one, for a size that only the data decides. A bound of `?` says nothing.
  constexpr dim fresh_size(const dim& least = 0, const dim& most = {}) {
    return detail::once<&facts::add_fresh_size>(*this, least, most);
  }

  // What calls had to assume, without what the rest implies, what was stated, or what involves a fresh symbol.
  [[nodiscard]] constexpr detail::buffer<requirement, 1> requirements() const {
    return detail::once<&facts::list_requirements>(*this);
  }

 private:
  friend struct detail::facts_access;

  constexpr outcome learn(const condition& claim, std::string_view origin) {
    if (known_.learn(claim, detail::reasoning::standing::given, [&] { return origin; })) return {};
    const text why = known_.explain_refusal(claim);
    return diagnostic(errc::condition_failed, to_text(origin.empty() ? "it" : origin, " says ", why.view()));
  }
  [[nodiscard]] constexpr detail::buffer<requirement, 1> list_requirements() const {
    detail::buffer<requirement, 1> all;
    for (const detail::reasoning::guard_with_origin& next : known_.guards()) all.push_back(next.needed);
    return all;
  }
  // These have names of their own, so that each can be compiled once.
  [[nodiscard]] constexpr truth decide_claim(const condition& claim) const { return known_.decide(claim); }
  [[nodiscard]] constexpr truth decide_relation(const dim& left, relation how, const dim& right) const {
    return known_.decide(left, how, right);
  }
  [[nodiscard]] constexpr dim simplify_dim(const dim& size) const { return known_.resolve(size); }
  [[nodiscard]] constexpr type simplify_type(const type& t) const { return known_.resolve(t); }
  constexpr dim add_fresh_size(const dim& least, const dim& most) {
    return known_.fresh_size(least, most, [] { return ""; });
  }

  detail::reasoning::knowledge known_;
};

namespace detail {
struct facts_access {
  static constexpr reasoning::knowledge& of(facts& known OPSIG_DETAIL_VIEWED) { return known.known_; }
};
}  // namespace detail

}  // namespace opsig::inline v2

// Holds every answer of `facts` to an enumeration of the bindings of three small symbols.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <opsig/facts.hpp>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "support/test.hpp"

using opsig::dim;
using opsig::relation;
using opsig::truth;
namespace reasoning = opsig::detail::reasoning;

namespace {

constexpr int64_t largest = 8;
using binding = std::array<int64_t, 3>;
const std::array<dim, 3> symbols{dim::symbol("A"), dim::symbol("B"), dim::symbol("C")};

// Nothing where it divides by zero.
std::optional<int64_t> value_at(const dim& size, const binding& at) {
  const auto value_of = [&](opsig::detail::atom symbol) {
    const dim named = opsig::detail::dim_of_symbol(symbol);
    return at.at(static_cast<size_t>(std::ranges::find(symbols, named) - symbols.begin()));
  };
  int64_t value = 0;
  if (!reasoning::evaluate(reasoning::polynomial_of(size).view(), value_of, value)) return {};
  return value;
}

// At least one of its comparisons holds.
struct statement {
  std::vector<opsig::assumption> cases;

  [[nodiscard]] std::string spelling() const {
    std::string out;
    for (const opsig::assumption& one : cases)
      out += (out.empty() ? "" : " || ") + std::string(opsig::to_text(one).view());
    return out;
  }
  // `maybe` where a part has no value.
  [[nodiscard]] truth at(const binding& values) const {
    bool holds = false;
    for (const opsig::assumption& one : cases) {
      const auto left = value_at(one.left, values);
      const auto right = value_at(one.right, values);
      if (!left || !right) return truth::maybe;
      holds = holds || opsig::detail::holds(*left, one.how, *right);
    }
    return holds ? truth::yes : truth::no;
  }
};

class inventor {
 public:
  explicit inventor(unsigned seed) : random_(seed) {}

  size_t below(size_t count) { return random_() % count; }

  dim size(int depth) {
    if (depth == 0) return below(3) == 0 ? dim(below(7)) : symbols.at(below(3));
    const dim left = size(static_cast<int>(below(static_cast<size_t>(depth))));
    const dim right = size(depth - 1);
    const dim number = 2 + below(4);
    const dim choices[] = {left + right,   left - right,     left * right,     right * number, right / number,
                           right % number, min(left, right), max(left, right), left / right,   left % right};
    const dim chosen = choices[below(std::size(choices))];
    return chosen.is_known() ? chosen : left;
  }
  statement claim() {
    statement out;
    for (size_t left = below(5) == 0 ? 2 : 1; left != 0; --left) {
      const dim first = size(static_cast<int>(below(3)));
      out.cases.push_back({first, static_cast<relation>(below(6)), size(static_cast<int>(below(2)))});
    }
    return out;
  }

 private:
  std::mt19937 random_;
};

std::vector<binding> all_bindings() {
  std::vector<binding> all;
  for (int64_t a = 0; a <= largest; ++a)
    for (int64_t b = 0; b <= largest; ++b)
      for (int64_t c = 0; c <= largest; ++c) all.push_back({a, b, c});
  return all;
}

size_t count_where(const std::vector<binding>& bindings, const statement& claim, truth verdict) {
  return static_cast<size_t>(
      std::ranges::count_if(bindings, [&](const binding& at) { return claim.at(at) == verdict; }));
}

unsigned trial_count(unsigned usual) {
  const char* const asked = std::getenv("OPSIG_TRIALS");  // NOLINT(concurrency-mt-unsafe): there is one thread
  return asked == nullptr ? usual : static_cast<unsigned>(std::stoul(asked));
}

}  // namespace

TEST_CASE("each answer, simplification and contradiction agrees with enumeration") {
  size_t decided = 0;
  size_t refused = 0;
  size_t shortened = 0;
  for (unsigned seed = 0; seed != trial_count(150); ++seed) {
    inventor invent(seed);
    opsig::facts known;
    std::vector<binding> possible = all_bindings();
    std::string stated;
    for (size_t left = 1 + invent.below(4); left != 0; --left) {
      const statement fact = invent.claim();
      if (!opsig::parse_condition(fact.spelling())) continue;
      INFO("seed " << seed << ": " << stated << " and then " << fact.spelling());
      if (known.assume(fact.spelling())) {
        stated += "(" + fact.spelling() + ") ";
        std::erase_if(possible, [&](const binding& at) { return fact.at(at) != truth::yes; });
      } else {
        ++refused;
        REQUIRE(count_where(possible, fact, truth::yes) == 0);
      }
    }
    for (int question = 0; question != 6; ++question) {
      const statement claim = invent.claim();
      const truth verdict = known.decide(claim.spelling());
      INFO("seed " << seed << ": " << stated << " asked " << claim.spelling());
      decided += verdict == truth::maybe ? 0 : 1;
      if (verdict != truth::maybe) REQUIRE(count_where(possible, claim, opsig::detail::negation(verdict)) == 0);

      const dim size = invent.size(3);
      const statement same{{{size, relation::equal, known.simplify(size)}}};
      INFO("simplified " << same.spelling());
      shortened += same.cases[0].right == size ? 0 : 1;
      for (const binding& at : possible)
        if (const auto value = value_at(size, at); value && value != value_at(same.cases[0].right, at))
          FAIL("it differs");
    }
  }
  CHECK(decided > 100);
  CHECK(refused > 20);
  CHECK(shortened > 100);
}

TEST_CASE("the requirements say exactly what was required") {
  size_t listed = 0;
  for (unsigned seed = 0; seed != trial_count(100); ++seed) {
    inventor invent(seed);
    opsig::facts known;
    std::vector<binding> given = all_bindings();
    std::vector<statement> required;
    std::string stated;
    for (size_t left = 2 + invent.below(4); left != 0; --left) {
      const statement fact = invent.claim();
      const auto parsed = opsig::parse_condition(fact.spelling());
      const bool is_given = required.empty() && invent.below(3) == 0;
      const auto how = is_given ? reasoning::standing::given : reasoning::standing::required;
      if (!parsed || !opsig::detail::facts_access::of(known).learn(*parsed, how, [] { return "a call"; })) continue;
      stated += (is_given ? "given (" : "(") + fact.spelling() + ") ";
      std::erase_if(given, [&](const binding& at) {
        return fact.at(at) == truth::maybe || (is_given && fact.at(at) == truth::no);
      });
      if (!is_given) required.push_back(fact);
    }
    std::vector<statement> guards;
    for (const opsig::requirement& next : known.requirements()) {
      // Through its text, so that the printing is held too.
      const opsig::assumptions cases = (*opsig::parse_condition(opsig::to_text(next.condition)))[0];
      guards.push_back({{cases.begin(), cases.end()}});
      stated += "guard (" + guards.back().spelling() + ") ";
      ++listed;
    }
    INFO("seed " << seed << ": " << stated);
    for (const binding& at : given) {
      const auto holds = [&](const statement& one) { return one.at(at) == truth::yes; };
      if (std::ranges::all_of(guards, holds) != std::ranges::all_of(required, holds))
        FAIL("they differ at " << at[0] << ", " << at[1] << ", " << at[2]);
    }
  }
  CHECK(listed > 100);
}

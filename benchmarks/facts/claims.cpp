// The time to prove each of the claims in tests/facts. Given a number, it only proves them all that many times.
#include <cstdlib>
#include <opsig/facts.hpp>

#include "../../tests/facts/claims.hpp"
#include "support/measure.hpp"

namespace {

constexpr int repeats = 200;

bench::contender proving(const claim& one) {
  return {std::string(one.follows), [known = facts_of(one), question = *opsig::parse_condition(one.follows)] {
            for (int i = 0; i < repeats; ++i)
              if (known.decide(question) != opsig::truth::yes) std::abort();
          }};
}

bench::contender proving_from_text(const claim& one) {
  return {std::string(one.follows), [known = facts_of(one), one] {
            for (int i = 0; i < repeats; ++i)
              if (known.decide(one.follows) != opsig::truth::yes) std::abort();
          }};
}

bool states_and_proves_all(int times) {
  for (; times > 0; --times)
    if (!states_and_proves_all_claims()) return false;
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 2) return states_and_proves_all(std::stoi(argv[1])) ? 0 : 1;
  std::vector<bench::contender> parsed;
  std::vector<bench::contender> from_text;
  for (const claim& one : claims) {
    parsed.push_back(proving(one));
    from_text.push_back(proving_from_text(one));
  }
  bench::compare("Proving a claim", repeats, parsed);
  bench::compare("The same, with parsing it and putting it in canonical form", repeats, from_text);
}

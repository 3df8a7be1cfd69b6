#include "constraints.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <optional>

namespace opsig::cli {
namespace {

// Holds every 64-bit integer on the usual machines.
using number = long double;
constexpr number infinity = std::numeric_limits<number>::infinity();

number number_of(const std::string& literal) { return std::strtold(literal.c_str(), nullptr); }

struct interval {
  number least = -infinity;
  number most = infinity;

  void narrow(number low, number high) {
    least = std::max(least, low);
    most = std::min(most, high);
  }
  [[nodiscard]] bool contains(const interval& other) const { return least <= other.least && other.most <= most; }
};

// All of an attribute's constraints together.
struct allowed {
  interval values;
  interval lengths{0, infinity};
  std::optional<std::set<std::string>> choices;

  explicit allowed(const schema::field& attr) {
    const bool is_integer = attr.value_kind == "int" || attr.value_kind.find("<int>") != std::string::npos;
    for (const auto& [kind, given] : attr.constraints) {
      if (kind == "one_of") {
        keep_only({given.begin(), given.end()});
        continue;
      }
      const number first = number_of(given.front());
      const number last = number_of(given.back());
      if (kind == "length") lengths.narrow(first, last);
      if (kind == "between") values.narrow(first, last);
      if (kind == "at_least") values.narrow(first, infinity);
      if (kind == "above")
        values.narrow(is_integer ? std::floor(first) + 1 : std::nextafter(first, infinity), infinity);
      if (kind == "at_most") values.narrow(-infinity, first);
    }
    if (is_integer) values = {std::ceil(values.least), std::floor(values.most)};
  }

  void keep_only(std::set<std::string> given) {
    if (choices) std::erase_if(given, [&](const std::string& choice) { return !choices->contains(choice); });
    choices = std::move(given);
  }
  [[nodiscard]] bool allows(const std::string& choice) const {
    return (!choices || choices->contains(choice)) && values.contains({number_of(choice), number_of(choice)});
  }
};

}  // namespace

bool allows_as_much(const schema::field& before, const schema::field& after) {
  const allowed was(before);
  const allowed is(after);
  if (!is.lengths.contains(was.lengths)) return false;
  if (!was.choices) return !is.choices && is.values.contains(was.values);
  return std::all_of(was.choices->begin(), was.choices->end(),
                     [&](const std::string& choice) { return !was.allows(choice) || is.allows(choice); });
}

std::string describe_constraints(const schema::field& attr) {
  std::string out;
  for (const auto& [kind, values] : attr.constraints) {
    out += (out.empty() ? "" : " and ") + kind + '(';
    for (const std::string& value : values) out += (out.ends_with('(') ? "" : ", ") + value;
    out += ')';
  }
  return out.empty() ? "none" : out;
}

}  // namespace opsig::cli

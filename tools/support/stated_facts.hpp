// What a user of the command or of Python says about the symbols of the files to check.
#pragma once

#include <algorithm>
#include <opsig/facts/facts.hpp>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "spelt.hpp"

namespace opsig::tools {

// `origin` is what the user knows a statement as, such as "--set". A bad one throws std::invalid_argument.
class stated_facts {
 public:
  void assume(std::string_view claim, std::string_view origin) {
    const result<condition> parsed = parse_condition(claim);
    if (!parsed) refuse(origin, ' ', detail::named(claim), ": ", parsed.error().message().view());
    state(*parsed, origin);
  }
  // The name is taken as it is, since a model's symbols can hold any character.
  void set(std::string_view name, std::int64_t size, std::string_view origin) {
    state({dim::symbol(name), relation::equal, size}, origin);
  }

  [[nodiscard]] const facts& known() const { return known_; }
  [[nodiscard]] bool empty() const { return mentions_.empty(); }

  // A sentence for each symbol that none of the inputs has, since it is likely to be misspelt.
  [[nodiscard]] std::vector<std::string> unknown_symbols(std::span<const type> inputs) const {
    if (empty()) return {};
    std::set<std::string> present;
    for (const type& next : inputs)
      detail::each_symbol(next, [&](const dim& symbol) { present.insert(spelt(symbol)); });
    std::vector<std::string> sentences;
    for (const mention& next : mentions_)
      if (!present.contains(next.symbol))
        sentences.push_back(
            spelt(next.origin, " names the symbol ", next.symbol, ", but the inputs have ", listed(present)));
    return sentences;
  }

 private:
  struct mention {
    std::string symbol;
    std::string origin;
  };

  template <class... Parts>
  [[noreturn]] static void refuse(const Parts&... parts) {
    throw std::invalid_argument(spelt(parts...));
  }
  static std::string listed(const std::set<std::string>& names) {
    constexpr size_t most_listed = 12;
    std::string list;
    size_t count = 0;
    for (const std::string& name : names) {
      if (count == most_listed) return list + ", ...";
      list += count == 0 ? name : ", " + name;
      ++count;
    }
    return names.empty() ? "none" : list;
  }

  void state(const condition& claim, std::string_view origin) {
    if (!claim.is_complete()) refuse(origin, ": the condition is past the limits of a dimension");
    if (const facts::outcome taken = known_.assume(claim, origin); !taken) refuse(taken.error().message().view());
    detail::each_symbol(claim, [&](const dim& symbol) {
      if (std::ranges::count(mentions_, spelt(symbol), &mention::symbol) == 0)
        mentions_.push_back({spelt(symbol), std::string(origin)});
    });
  }

  facts known_;
  std::vector<mention> mentions_;
};

}  // namespace opsig::tools

#include "stated_facts.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "ops.hpp"
#include "verdict.hpp"

namespace opsig::cli {
namespace {

// The name is taken as it is, since a model's symbols can hold any character.
condition setting_of(std::string_view setting) {
  const size_t sign = setting.rfind('=');
  const std::string_view digits = setting.substr(sign + 1);
  std::int64_t size = -1;
  const bool is_number = std::from_chars(digits.begin(), digits.end(), size).ptr == digits.end();
  if (sign == std::string_view::npos || sign == 0 || !is_number || size < 0)
    throw unusable(spelt("--set takes a symbol and a size, such as B=1, but got ", detail::named(setting)));
  return {dim::symbol(setting.substr(0, sign)), relation::equal, size};
}

}  // namespace

stated_facts::stated_facts(const check_options& options) {
  for (const std::string& setting : options.settings) state(setting_of(setting), "--set");
  for (const std::string& claim : options.assumptions) {
    const result<condition> parsed = parse_condition(claim);
    if (!parsed) throw unusable(spelt("--assume ", detail::named(claim), ": ", parsed.error().message().view()));
    state(*parsed, "--assume");
  }
}

void stated_facts::state(const condition& claim, const std::string& origin) {
  if (!claim.is_complete()) throw unusable(origin + ": the condition is past the limits of a dimension");
  if (const facts::outcome taken = known.assume(claim, origin); !taken)
    throw unusable(std::string(taken.error().message().view()));
  detail::each_symbol(claim, [&](const dim& symbol) {
    if (std::ranges::count(symbols_, symbol) == 0) symbols_.push_back(symbol);
  });
}

void stated_facts::check_symbols(std::span<const type> inputs, const input& file, verdict& found) const {
  if (symbols_.empty()) return;
  std::set<std::string> present;
  for (const type& next : inputs) detail::each_symbol(next, [&](const dim& symbol) { present.insert(spelt(symbol)); });
  for (const dim& symbol : symbols_) {
    if (present.contains(spelt(symbol))) continue;
    text message = to_text("--assume or --set names the symbol ", symbol, ", but the inputs have ");
    constexpr size_t most_listed = 12;
    detail::separator between;
    size_t listed = 0;
    for (const std::string& name : present) {
      if (listed <= most_listed) message << between() << (listed < most_listed ? std::string_view(name) : "...");
      ++listed;
    }
    if (present.empty()) message << "none";
    found.ok = false;
    found.problems.push_back(
        {true, std::string(code_name(errc::unknown_name)), std::string(message.view()), file.name()});
  }
}

}  // namespace opsig::cli

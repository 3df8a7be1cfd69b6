// opsig lint: what opsig::lint finds in plugins, in the order of the source.
#include <algorithm>
#include <opsig/lint.hpp>

#include "console.hpp"
#include "ops.hpp"

namespace opsig::cli {
namespace {

struct mistake {
  std::string file;
  std::uint32_t line = 0;
  std::string message;

  friend auto operator<=>(const mistake&, const mistake&) = default;
};

}  // namespace

status lint(const op_sources& sources) {
  if (sources.plugins.empty()) throw unusable("lint needs the plugins to look at; give each with --ops");
  const loaded_ops loaded(sources);
  std::vector<mistake> mistakes;
  for (const diagnostic& finding : opsig::lint(loaded.plugins()))
    mistakes.push_back({std::string(finding.where().file), finding.where().line, spelt(finding.message().view())});
  std::sort(mistakes.begin(), mistakes.end());
  for (const mistake& next : mistakes) {
    const std::string place = next.file.empty() ? "" : painted(to_text(next.file, ':', next.line), colour::bold) + ": ";
    print_line(place + visible(next.message));
  }
  print_line(
      spelt(detail::counted{mistakes.size(), "mistake"}, " in ", detail::counted{loaded.plugins().size(), "op"}));
  return mistakes.empty() ? status::fine : status::input_error;
}

}  // namespace opsig::cli

// opsig lint: the mistakes that declarations recorded as notes.
#include <algorithm>
#include <cstdlib>

#include "console.hpp"
#include "ops.hpp"

namespace opsig::cli {
namespace {

struct mistake {
  std::string file;
  unsigned long line = 0;
  std::string message;

  friend auto operator<=>(const mistake&, const mistake&) = default;
};

// The note is field kind, field, line, likely spelling, message and file, joined by tabs. Any other is plain text.
mistake read_note(const signature& op, std::string_view note) {
  if (std::count(note.begin(), note.end(), '\t') < 5) return {"", 0, spelt(op.name(), ": ", note)};
  const auto next = [&] {
    const std::string part(note.substr(0, note.find('\t')));
    note.remove_prefix(part.size() + 1);
    return part;
  };
  const std::string kind = next();
  const std::string field = next();
  const std::string line = next();
  const std::string likely = next();
  text message = to_text(op.name(), ": ");
  if (!field.empty()) message << kind << ' ' << detail::named(field) << ": ";
  message << next();
  if (!likely.empty()) message << "; did you mean '" << likely << "'?";
  return {std::string(note), std::strtoul(line.c_str(), nullptr, 10), std::string(message.view())};
}

}  // namespace

status lint(const paths& plugins) {
  if (plugins.empty()) throw unusable("lint needs the plugins to look at; give each with --ops");
  const loaded_ops loaded(plugins);
  std::vector<mistake> mistakes;
  for (const op_view op : loaded.plugins())
    for (const note& next : op.notes())
      if (next.key == "lint") mistakes.push_back(read_note(op, next.value));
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

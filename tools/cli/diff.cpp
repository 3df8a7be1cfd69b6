// opsig diff.
#include "changes.hpp"
#include "console.hpp"
#include "export.hpp"
#include "input.hpp"

namespace opsig::cli {
namespace {

// A plugin goes through its export too, so that the two kinds of file compare alike.
std::vector<schema::op> read_ops(const std::string& path) {
  const input file(path);
  const bool is_plugin = file.bytes().starts_with("\177ELF") || path.ends_with(".so") || path.ends_with(".dylib");
  if (!is_plugin) return schema::read(file.text(), file.name());
  if (path == "-") throw unusable("a plugin cannot come from standard input; name its file");
  return schema::read(json_export(loaded_ops({.plugins = {path}}).plugins(), ""), path);
}

}  // namespace

status diff(const std::string& old_path, const std::string& new_path) {
  if (old_path == "-" && new_path == "-") throw unusable("only one of OLD and NEW can be standard input");
  const std::vector<schema::op> before = read_ops(old_path);
  const std::vector<change> changes = changes_between(before, read_ops(new_path));
  size_t breaking = 0;
  for (const change& next : changes) {
    breaking += next.is_breaking ? 1 : 0;
    const std::string verdict =
        next.is_breaking ? painted("breaking", colour::red) : painted("compatible", colour::green);
    print_line(verdict + ": " + visible(next.op + ": " + next.what));
  }
  if (changes.empty())
    print_line("no changes");
  else if (breaking == 0)
    print_line(spelt(detail::counted{changes.size(), "change"}, ", all compatible"));
  else
    print_line(spelt(detail::counted{changes.size(), "change"}, ", ", breaking, " breaking"));
  return breaking == 0 ? status::fine : status::input_error;
}

}  // namespace opsig::cli

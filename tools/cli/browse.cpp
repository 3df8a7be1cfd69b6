// opsig list and opsig show.
#include <charconv>

#include "console.hpp"
#include "outline.hpp"

namespace opsig::cli {
namespace {

std::string version_list(const op_range& versions) {
  text out;
  for (size_t i = versions.size(); i-- > 0;) out << versions[i].since() << (i == 0 ? "" : ", ");
  return std::string(out.view());
}

std::string remarks_on(std::string_view spelling, const op_range& versions) {
  const op_view newest = versions[0];
  text out;
  if (spelling != newest.name()) out << "  = " << newest.name();
  if (versions.size() > 1 || newest.since() != 1) out << "  @" << version_list(versions);
  if (newest.removed_in() != 0)
    out << "  removed in " << newest.removed_in();
  else if (newest.deprecated_in() != 0)
    out << "  deprecated in " << newest.deprecated_in();
  return out.empty() ? "" : painted(out, colour::dim);
}

// An op goes by its newest version, and a namespace that is left empty is not shown.
std::string tree_of(registry_view ops, const std::string& name, const trait_filter& filter, size_t depth) {
  const std::string indent(2 * depth, ' ');
  std::string lines;
  if (const op_range versions = ops.versions(name); !versions.empty() && filter.accepts(versions[0]))
    lines = indent + name + remarks_on(name, versions) + '\n';
  std::string inside;
  for (const std::string_view segment : ops.children(name))
    inside += tree_of(ops, spelt(name, name.empty() ? "" : ".", segment), filter, name.empty() ? 0 : depth + 1);
  if (!name.empty() && !inside.empty()) lines += indent + painted(name + ".*", colour::bold) + '\n';
  return lines + inside;
}

void print_indented(std::string_view doc, std::string_view indent) {
  each_line(doc, [&](std::string_view line) { print_line(line.empty() ? "" : spelt(indent, visible(line, "\t"))); });
}

void print_op(const listed_op& listed, const op_range& versions) {
  print_line(painted(to_text(listed.op), colour::bold));
  for (const std::string& paragraph : {std::string(listed.op.doc()), retirement_of(listed.op)}) {
    if (!paragraph.empty()) print_line("");
    print_indented(paragraph, "");
  }
  std::vector<outline_section> sections = outline_of(listed);
  if (versions.size() > 1) sections.push_back({"Versions", {{version_list(versions), ""}}});
  for (const outline_section& section : sections) {
    print_line('\n' + painted(section.title, colour::bold));
    for (const outline_item& item : section.items) {
      print_line("  " + visible(item.declaration));
      print_indented(item.doc, "      ");
    }
  }
}

int version_in(std::string_view digits) {
  int version = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, version).ptr != end || version < 1)
    throw unusable(spelt(detail::named(digits), " is no version; write a number from 1, as in nn.relu@2"));
  return version;
}

}  // namespace

status list(const op_sources& sources, const std::string& prefix, const std::vector<std::string>& traits) {
  const loaded_ops loaded(sources);
  const registry_view ops = loaded.chosen(prefix);
  if (!names_anything(ops, prefix)) return report("opsig", ops.find(prefix).error().message()), status::input_error;
  const trait_filter filter{traits};
  if (!filter.check_names(ops)) return status::input_error;
  print(tree_of(ops, prefix, filter, 0));
  return status::fine;
}

status show(const op_sources& sources, const std::string& name) {
  const size_t at = name.find('@');
  const std::string spelling = name.substr(0, at);
  const int version = at == std::string::npos ? detail::newest_version : version_in(name.substr(at + 1));
  const loaded_ops loaded(sources);
  const registry_view ops = loaded.chosen(spelling);
  const op_range versions = ops.versions(spelling);
  // An op that was removed is still worth reading about.
  const lookup found = ops.find(spelling, at == std::string::npos && !versions.empty() ? versions[0].since() : version);
  if (!found) return report("opsig", found.error().message()), status::input_error;
  for (const listed_op& listed : ops_under(ops, spelling))
    if (listed.op == *found) print_op(listed, versions);
  return status::fine;
}

}  // namespace opsig::cli

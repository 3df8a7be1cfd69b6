// Reference pages in CommonMark. Nothing that a declaration says becomes markup.
#include <algorithm>
#include <map>

#include "console.hpp"
#include "export.hpp"
#include "outline.hpp"

namespace opsig::cli {
namespace {

std::string_view entity_for(char c) {
  if (c == '<') return "&lt;";
  if (c == '>') return "&gt;";
  return c == '&' ? "&amp;" : "";
}

// One line of text.
std::string escaped(std::string_view line) {
  const std::string shown = visible(line.substr(std::min(line.find_first_not_of(" \t"), line.size())), "\t");
  // Only at the start of a line do these begin a list or underline a heading.
  const size_t marker = shown.find_first_not_of("0123456789");
  std::string out;
  for (size_t i = 0; i < shown.size(); ++i) {
    const char c = shown[i];
    const std::string_view entity = entity_for(c);
    if (!entity.empty()) {
      out += entity;
      continue;
    }
    const std::string_view starters = i == 0 ? "-+=:" : ".)";
    if (std::string_view("\\`*_[]#|~${}").find(c) != std::string_view::npos ||
        (i == marker && starters.find(c) != std::string_view::npos))
      out += '\\';
    out += c;
  }
  return out;
}

// More backticks than any run in the text has.
std::string fence_for(std::string_view text, size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fence;
}

std::string code_span(std::string_view text) {
  const std::string fence = fence_for(text, 1);
  const char* gap = fence.size() > 1 || text.empty() ? " " : "";
  return fence + gap + visible(text) + gap + fence;
}

void write_paragraphs(std::string& out, std::string_view doc) {
  if (!doc.empty()) out += '\n';
  each_line(doc, [&](std::string_view line) { out += escaped(line) + '\n'; });
}

void write_op(std::string& out, const listed_op& listed) {
  const signature& op = listed.op;
  const std::string line = visible(to_text(op));
  const std::string fence = fence_for(line, 3);
  out += "\n### " + code_span(op.since() == 1 ? spelt(op.name()) : spelt(op.name(), '@', op.since())) + '\n';
  out += '\n' + fence + "text\n" + line + '\n' + fence + '\n';
  write_paragraphs(out, op.doc());
  write_paragraphs(out, retirement_of(op));
  for (const outline_section& section : outline_of(listed)) {
    out += "\n**" + section.title + "**\n\n";
    for (const outline_item& item : section.items) {
      out += "- " + code_span(item.declaration) + (item.doc.empty() ? "" : ":");
      each_line(item.doc, [&](std::string_view part) { out += ' ' + escaped(part); });
      out += '\n';
    }
  }
}

}  // namespace

std::string markdown_export(registry_view ops, std::string_view prefix, const trait_filter& filter) {
  std::map<std::string_view, std::string> namespaces;
  for (const listed_op& listed : ops_under(ops, prefix, filter))
    write_op(namespaces[detail::namespace_of(listed.op.name())], listed);
  std::string out = spelt("<!-- Written by opsig ", OPSIG_VERSION, " from the declarations. -->\n\n# Ops\n");
  for (const auto& [name, pages] : namespaces)
    out += "\n## " + (name.empty() ? "No namespace" : code_span(name)) + '\n' + pages;
  return out;
}

}  // namespace opsig::cli

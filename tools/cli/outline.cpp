#include "outline.hpp"

namespace opsig::cli {
namespace {

template <class Field>
outline_section section_of(const char* title, fields<Field> all) {
  outline_section section{title, {}};
  for (const Field field : all) section.items.push_back({spelt(field), std::string(field.doc())});
  return section;
}

template <class Range>
outline_section plain_section(const char* title, const Range& all) {
  outline_section section{title, {}};
  for (const auto& item : all) section.items.push_back({spelt(item), ""});
  return section;
}

// Those of `opsig lint` are no part of what the op means.
outline_section notes_of(const signature& op) {
  outline_section section{"Notes", {}};
  for (const note& next : op.notes())
    if (next.key != "lint" && next.key != detail::body_key)
      section.items.push_back({std::string(next.key), std::string(next.value)});
  return section;
}

// A line for each of its lines.
outline_section body_of(const signature& op) {
  outline_section section{"Body", {}};
  each_line(op.body(), [&](std::string_view line) {
    const size_t start = line.find_first_not_of(" \t");
    if (start != std::string_view::npos) section.items.push_back({std::string(line.substr(start)), ""});
  });
  return section;
}

}  // namespace

std::vector<outline_section> outline_of(const listed_op& listed) {
  const signature& op = listed.op;
  std::vector<outline_section> sections{section_of("Type variables", op.type_vars()),
                                        section_of("Inputs", op.inputs()),
                                        section_of("Attributes", op.attrs()),
                                        section_of("Regions", op.regions()),
                                        section_of("Successors", op.successors()),
                                        section_of("Outputs", op.outputs()),
                                        plain_section("Conditions", op.conditions()),
                                        body_of(op),
                                        plain_section("Traits", trait_names(op)),
                                        plain_section("Aliases", listed.aliases),
                                        notes_of(op)};
  std::erase_if(sections, [](const outline_section& section) { return section.items.empty(); });
  return sections;
}

std::string retirement_of(const signature& op) {
  text out;
  detail::separator space(" ");
  if (op.deprecated_in() != 0) out << space() << "Deprecated in version " << op.deprecated_in() << '.';
  if (op.removed_in() != 0) out << space() << "Removed in version " << op.removed_in() << '.';
  if (!op.advice().empty()) out << space() << op.advice();
  return std::string(out.view());
}

}  // namespace opsig::cli

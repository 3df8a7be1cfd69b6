// The notes in which a helper records a mistake of a declaration, for `lint` to report.
//
// The value is plain text, or six parts joined by tabs: kind of field, field, line, likely spelling, message, file.
#pragma once

#include <opsig/signature/signature.hpp>

namespace opsig::detail {

inline constexpr char mistake_key[] = "lint";

// Removes from `rest` what precedes its first tab, and the tab, which must be there.
constexpr std::string_view take_until_tab(std::string_view& rest) {
  size_t size = 0;
  while (rest[size] != '\t') ++size;
  const std::string_view part = rest.substr(0, size);
  rest.remove_prefix(size + 1);
  return part;
}

constexpr std::uint32_t line_number(std::string_view digits) {
  std::uint32_t line = 0;
  for (size_t i = 0; i != digits.size() && is_digit(digits[i]); ++i)
    line = 10 * line + static_cast<std::uint32_t>(digits[i] - '0');
  return line;
}

constexpr void blame_field(diagnostic& mistake, std::string_view kind, std::string_view field) {
  for (const field_kind known :
       {field_kind::type_var, field_kind::input, field_kind::attribute, field_kind::output, field_kind::region}) {
    if (kind_name(known) != kind) continue;
    mistake.in_field(known, field);
    return;
  }
  mistake.noting(to_text(kind, ' ', named(field), ": ", mistake.note()));
}

constexpr diagnostic read_mistake(std::string_view value) {
  size_t tabs = 0;
  for (const char c : value) tabs += c == '\t' ? 1 : 0;
  if (tabs < 5) return diagnostic(errc::bad_declaration, value);

  const std::string_view kind = take_until_tab(value);
  const std::string_view field = take_until_tab(value);
  const std::string_view line = take_until_tab(value);
  const std::string_view likely = take_until_tab(value);
  text message(take_until_tab(value));
  if (!likely.empty()) message << "; did you mean '" << likely << "'?";
  diagnostic mistake(errc::bad_declaration, message);
  if (!field.empty()) blame_field(mistake, kind, field);
  if (!value.empty()) mistake.at({value, line_number(line), 0});
  return mistake;
}

}  // namespace opsig::detail

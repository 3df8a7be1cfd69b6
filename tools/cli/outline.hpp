// What `show` and the reference pages say about an op, apart from its layout.
#pragma once

#include "ops.hpp"

namespace opsig::cli {

struct outline_item {
  std::string declaration;
  std::string doc;
};

struct outline_section {
  std::string title;
  std::vector<outline_item> items;
};

// Sections without items are left out.
[[nodiscard]] std::vector<outline_section> outline_of(const listed_op& listed);
// "Deprecated in version 3. Use x." or "".
[[nodiscard]] std::string retirement_of(const signature& op);

// Calls `visit` with each line of a doc, whichever line ends it has.
template <class Visit>
void each_line(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    visit(line);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
  }
}

}  // namespace opsig::cli

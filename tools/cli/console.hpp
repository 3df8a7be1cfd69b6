// What the command writes: colour on a terminal only, and nothing from users' text that a terminal would obey.
#pragma once

#include <string>
#include <string_view>

namespace opsig::cli {

enum class colour { bold = 1, dim = 2, red = 31, green = 32, yellow = 33 };

// Control characters and bytes that are not UTF-8 become escapes such as \x1b, except those in `kept`.
[[nodiscard]] std::string visible(std::string_view text, std::string_view kept = "");
// Visible, and in colour if standard output is a terminal.
[[nodiscard]] std::string painted(std::string_view text, colour how);

void print(std::string_view text);
void print_line(std::string_view line);
// "where: error: message" on standard error, and then `excerpt` as it is.
void report(std::string_view where, std::string_view message, bool is_error = true, std::string_view excerpt = "");
// Throws if any of standard output was lost, as on a full disk.
void finish_output();

}  // namespace opsig::cli

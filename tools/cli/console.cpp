#include "console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <opsig/base/characters.hpp>

#include "commands.hpp"

namespace opsig::cli {
namespace {

bool shows_colour(int descriptor) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return isatty(descriptor) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

std::string painted_if(bool wanted, std::string_view text, colour how) {
  return wanted ? fmt::format("\033[{}m{}\033[0m", static_cast<int>(how), visible(text)) : visible(text);
}

// Of the character at the start; 0 for a control character or a stray byte.
size_t printable_size(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x80) return first >= 0x20 && first != 0x7f ? 1 : 0;
  const bool c1_control = first == 0xc2 && text.size() > 1 && static_cast<unsigned char>(text[1]) < 0xa0;
  return c1_control ? 0 : detail::utf8_sequence_size(text);
}

[[noreturn]] void fail_output() { throw unusable(fmt::format("cannot write the output: {}", std::strerror(errno))); }

}  // namespace

std::string visible(std::string_view text, std::string_view kept) {
  std::string out;
  while (!text.empty()) {
    const size_t size = kept.find(text[0]) != std::string_view::npos ? 1 : printable_size(text);
    if (size == 0)
      out += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    else
      out += text.substr(0, size);
    text.remove_prefix(size == 0 ? 1 : size);
  }
  return out;
}

std::string painted(std::string_view text, colour how) {
  static const bool wanted = shows_colour(STDOUT_FILENO);
  return painted_if(wanted, text, how);
}

void print(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_output();
}

void print_line(std::string_view line) {
  print(line);
  print("\n");
}

void report(std::string_view where, std::string_view message, bool is_error, std::string_view excerpt) {
  static const bool wanted = shows_colour(STDERR_FILENO);
  const std::string severity =
      is_error ? painted_if(wanted, "error", colour::red) : painted_if(wanted, "warning", colour::yellow);
  const std::string line =
      fmt::format("{}: {}: {}\n{}", painted_if(wanted, where, colour::bold), severity, visible(message), excerpt);
  (void)std::fflush(stdout);  // keeps the order where both streams go to one place
  (void)std::fputs(line.c_str(), stderr);
}

void finish_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail_output();
}

}  // namespace opsig::cli

#include "input.hpp"

#include <iconv.h>

#include <cstdint>
#include <system_error>

namespace opsig::cli {
namespace {

using onnx::detail::models::mapped_file;

mapped_file open(const std::string& path, const std::string& name) {
  try {
    return mapped_file::open(path);
  } catch (const std::system_error& error) {
    throw unreadable(name, "cannot read it: " + error.code().message());
  }
}

// The mark of little-endian UTF-32 starts the same way.
bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xfe\xff") || (bytes.starts_with("\xff\xfe") && !bytes.starts_with({"\xff\xfe\0\0", 4}));
}

std::string from_utf16(std::string_view bytes, const std::string& name) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) throw unreadable(name, "it is UTF-16; save it as UTF-8");
  std::string text(2 * bytes.size(), '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread != 0)
    throw unreadable(name, "it starts as UTF-16, but is damaged at byte " + std::to_string(bytes.size() - unread));
  text.resize(text.size() - room);
  return text;
}

}  // namespace

input::input(const std::string& path)
    : name_(name_of(path)), file_(open(path, name_)), is_utf16_(has_utf16_mark(bytes())) {
  if (is_utf16_) converted_ = from_utf16(bytes(), name_);
}

}  // namespace opsig::cli

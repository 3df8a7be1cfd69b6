// A file that the user named.
#pragma once

#include <opsig/onnx/mapped_file.hpp>
#include <string>
#include <string_view>

#include "commands.hpp"

namespace opsig::cli {

struct unreadable : unusable {
  unreadable(const std::string& name, const std::string& reason)
      : unusable(name + ": " + reason), name(name), reason(reason) {}

  std::string name;
  std::string reason;
};

class input {
 public:
  // "-" is standard input. Throws `unreadable`.
  explicit input(const std::string& path);

  [[nodiscard]] static std::string name_of(const std::string& path) { return path == "-" ? "<stdin>" : path; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view bytes() const { return file_.bytes(); }
  // As UTF-8, even if it was saved as UTF-16, which is what `>` writes in Windows PowerShell.
  [[nodiscard]] std::string_view text() const { return is_utf16_ ? converted_ : bytes(); }

 private:
  std::string name_;
  onnx::detail::models::mapped_file file_;
  bool is_utf16_ = false;
  std::string converted_;
};

}  // namespace opsig::cli

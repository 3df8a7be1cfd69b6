// A file's bytes without reading them: only the pages that are looked at are loaded.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace opsig::onnx_tool {

class mapped_file {
 public:
  /// "-" is standard input. What cannot be mapped, such as a pipe, is read. Throws std::system_error.
  [[nodiscard]] static mapped_file open(const std::string& path);

  [[nodiscard]] std::string_view bytes() const {
    return mapping_ ? std::string_view(mapping_.get(), mapping_.get_deleter().size) : std::string_view(copy_);
  }

 private:
  struct unmap {
    std::size_t size;
    void operator()(char* start) const;
  };

  std::unique_ptr<char, unmap> mapping_{nullptr, unmap{0}};
  std::string copy_;
};

}  // namespace opsig::onnx_tool

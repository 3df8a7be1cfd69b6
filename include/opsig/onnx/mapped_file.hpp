// A file's bytes without reading them: only the pages that are looked at are loaded.
#pragma once

#include <sys/mman.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <opsig/onnx/limits.hpp>
#include <string>
#include <string_view>
#include <system_error>

namespace opsig::inline v2::onnx::detail::models {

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

struct close_file {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

[[noreturn]] inline void cannot_read(const std::string& path) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot read '" + path + "'");
}

inline void mapped_file::unmap::operator()(char* start) const { ::munmap(start, size); }

inline mapped_file mapped_file::open(const std::string& path) {
  const std::unique_ptr<std::FILE, close_file> owned(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* const file = path == "-" ? stdin : owned.get();
  struct stat status{};
  if (file == nullptr || ::fstat(::fileno(file), &status) != 0) {
    cannot_read(path);
  }
  mapped_file result;
  if (S_ISREG(status.st_mode) && status.st_size > 0 && std::ftell(file) == 0) {
    const auto size = static_cast<std::size_t>(status.st_size);
    if (void* const start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, ::fileno(file), 0); start != MAP_FAILED) {
      result.mapping_ = {static_cast<char*>(start), unmap{size}};
      return result;
    }
  }
  // An endless stream is cut just past the limit, for which the reader then refuses it.
  std::array<char, 65536> chunk{};
  while (result.copy_.size() <= limits::file_bytes && std::feof(file) == 0) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file);
    if (std::ferror(file) != 0) {
      cannot_read(path);
    }
    result.copy_.append(chunk.data(), count);
  }
  return result;
}

}  // namespace opsig::inline v2::onnx::detail::models

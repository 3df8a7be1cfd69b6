#include "output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <opsig/onnx/mapped_file.hpp>
#include <opsig/onnx/wording.hpp>
#include <random>
#include <set>

namespace opsig::onnx_tool {
namespace {
namespace fs = std::filesystem;
namespace proto = onnx::detail::models::proto;
using onnx::detail::models::mapped_file;
using onnx::detail::models::quote;
using onnx::detail::models::say;
using onnx::detail::models::writing::message;

[[noreturn]] void cannot_write(const fs::path& path, int cause = errno) {
  throw output_error(say("cannot write ", quote(path.native()), ": ", std::generic_category().message(cause)));
}

using open_file = std::unique_ptr<std::FILE, onnx::detail::models::close_file>;

void write_all(const message& content, std::FILE* file, const fs::path& shown) {
  content.each_piece([&](std::string_view piece) {
    if (!piece.empty() && std::fwrite(piece.data(), 1, piece.size(), file) != piece.size()) cannot_write(shown);
  });
  if (std::fflush(file) != 0) cannot_write(shown);
}

// Beside its target, since only a rename within one file system is atomic.
class draft_file {
 public:
  draft_file(const fs::path& target, const fs::path& shown)
      : path_(target.parent_path() / say(".opsig-", std::random_device()(), ".part")),
        file_(std::fopen(path_.c_str(), "wbx")) {
    if (!file_) cannot_write(shown);
  }
  draft_file(const draft_file&) = delete;
  draft_file& operator=(const draft_file&) = delete;
  ~draft_file() { ::unlink(path_.c_str()); }

  [[nodiscard]] std::FILE* get() const { return file_.get(); }
  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
  open_file file_;
};

// What is no regular file, such as a pipe, cannot be replaced, and is written directly.
void write_file(const message& content, const fs::path& path) {
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    const open_file direct(std::fopen(path.c_str(), "wb"));
    if (!direct) cannot_write(path);
    return write_all(content, direct.get(), path);
  }
  if (exists && ::access(path.c_str(), W_OK) != 0) cannot_write(path);
  const fs::path target = exists ? fs::canonical(path) : path;
  const draft_file draft(target, path);
  write_all(content, draft.get(), path);
  const int descriptor = ::fileno(draft.get());
  if (exists && ::fchmod(descriptor, old.st_mode & ACCESSPERMS) != 0) cannot_write(path);
  if (::fsync(descriptor) != 0 || ::rename(draft.path().c_str(), target.c_str()) != 0) cannot_write(path);
}

class data_locations {
 public:
  std::set<std::string_view> all;

  void add(const proto::graph& graph) {
    for (const proto::tensor& next : graph.initializers) add(next);
    for (const proto::node& next : graph.nodes) add(next.attributes);
  }
  void add(std::span<const proto::attribute> attributes) {
    using enum proto::attribute_kind;
    for (const proto::attribute& given : attributes) {
      if (!given.filled.has(given.kind)) continue;
      if (given.kind == tensor || given.kind == tensors || given.kind == sparse_tensor || given.kind == sparse_tensors)
        for (const proto::tensor& next : given.as<proto::tensor>()) add(next);
      if (is_graph(given))
        for (const proto::graph& next : given.as<proto::graph>()) add(next);
    }
  }

 private:
  void add(const proto::tensor& stored) {
    if (stored.is_external && stored.location != nullptr) all.insert(*stored.location);
    if (stored.sparse == nullptr) return;
    for (const proto::tensor* const part : {stored.sparse->values, stored.sparse->indices})
      if (part != nullptr) add(*part);
  }
};

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

// A model names these files, so one that leads out of its folder is neither read nor written.
void copy_data(const fs::path& location, const fs::path& from, const fs::path& to) {
  const auto refuse = [&](std::string_view reason) {
    throw output_error(say("its external data ", quote(location.native()), " would not be found from ",
                           quote(to.native()), ": ", reason));
  };
  const fs::path inside = fs::weakly_canonical(from / location).lexically_relative(fs::weakly_canonical(from));
  const bool goes_up =
      std::ranges::count(location, fs::path("..")) != 0 || std::ranges::count(inside, fs::path("..")) != 0;
  if (location.is_absolute() || goes_up) refuse("it lies outside the model's folder, so it is not copied");
  if (is_same_file(from / location, to / location)) return;
  if (!fs::is_regular_file(from / location)) refuse("the file is missing");
  const mapped_file data = mapped_file::open(from / location);
  if (fs::exists(to / location)) {
    if (mapped_file::open(to / location).bytes() != data.bytes()) refuse("another file of that name is there");
    return;
  }
  fs::create_directories((to / location).parent_path());
  const std::string_view whole = data.bytes();
  write_file(onnx::detail::models::writing::copy_of({&whole, 1}), to / location);
}

}  // namespace

void write_output(const message& content, const destination& to) {
  if (to.bytes != nullptr) return content.each_piece([&](std::string_view piece) { to.bytes->append(piece); });
  if (to.path == "-") return write_all(content, stdout, "<stdout>");
  write_file(content, to.path);
}

void bring_external_data(const proto::model& source, const destination& to) {
  data_locations locations;
  locations.add(source.main);
  for (const proto::function& function : source.functions) {
    locations.add(function.body);
    locations.add(function.defaults);
  }
  if (locations.all.empty() || !to.source_folder || to.bytes != nullptr || to.path == "-") return;
  const fs::path from = fs::absolute(fs::path(*to.source_folder) / ".");
  const fs::path folder = fs::absolute(to.path).parent_path();
  if (!fs::is_directory(folder)) cannot_write(to.path, ENOENT);
  for (const std::string_view location : locations.all) {
    if (is_same_file(from / location, to.path) ||
        (folder / location).lexically_normal() == fs::absolute(to.path).lexically_normal())
      throw output_error(say(quote(to.path), " is where the model's external data lies"));
  }
  if (is_same_file(from, folder)) return;
  try {
    for (const std::string_view location : locations.all) copy_data(location, from, folder);
  } catch (const std::system_error& error) {
    throw output_error(say("cannot copy the model's external data: ", error.what()));
  }
}

}  // namespace opsig::onnx_tool

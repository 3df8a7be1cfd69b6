// Storage that grows until an answer fits.
#pragma once

#include <opsig/abi/writer.hpp>
#include <vector>

namespace opsig::detail::abi {

// Holds one answer at a time.
class scratch {
 public:
  scratch() { storage_ = OPSIG_STORAGE(small_, sizeof small_); }
  scratch(const scratch&) = delete;
  scratch& operator=(const scratch&) = delete;

  [[nodiscard]] const opsig_diagnostic* error() const OPSIG_DETAIL_VIEWED { return storage_.error; }

  // `question` takes the storage and returns a status. That stays OPSIG_NO_ROOM only if no size will do.
  template <class Question>
  opsig_status ask(Question question) {
    for (int attempt = 0;; ++attempt) {
      storage_.used = 0;
      storage_.needed = 0;
      storage_.error = nullptr;
      const opsig_status status = question(&storage_);
      if (status != OPSIG_NO_ROOM || attempt == max_attempts || storage_.needed > max_answer) return status;
      grow();
    }
  }

  template <class Write>
  auto write(Write write_to) {
    while (true) {
      storage_.used = 0;
      writer out(storage_);
      const auto written = write_to(out);
      if (out.commit(storage_)) return written;
      grow();
    }
  }

 private:
  static constexpr int max_attempts = 4;
  static constexpr size_t max_answer = INT32_MAX;

  void grow() {
    large_ = std::vector<char>(storage_.needed);
    storage_.data = large_.data();
    storage_.capacity = large_.size();
  }

  alignas(std::max_align_t) char small_[2048];
  std::vector<char> large_;
  opsig_storage storage_;
};

}  // namespace opsig::detail::abi

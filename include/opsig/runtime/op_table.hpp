// A registry that grows at run time.
#pragma once

#include <atomic>
#include <opsig/runtime/admission.hpp>
#include <thread>

namespace opsig::inline v2 {

// What came of adding a batch or loading a plugin.
class [[nodiscard]] batch_result {
 public:
  // A success if the list is empty.
  explicit batch_result(std::vector<diagnostic> errors) : errors_(std::move(errors)) {}

  // Whether the batch was added.
  explicit operator bool() const { return errors_.empty(); }
  // Every reason why it was not.
  [[nodiscard]] const std::vector<diagnostic>& errors() const& OPSIG_DETAIL_VIEWED { return errors_; }
  [[nodiscard]] std::vector<diagnostic> errors() && { return std::move(errors_); }
  [[nodiscard]] std::vector<diagnostic> errors() const&& { return errors_; }
  // The first of them.
  [[nodiscard]] diagnostic error() const { return errors_.empty() ? diagnostic() : errors_.front(); }

  // Prints one error a line.
  void print(text& out) const {
    detail::separator newline("\n");
    for (const diagnostic& next : errors_) out << newline() << next;
  }

 private:
  std::vector<diagnostic> errors_;
};

namespace detail {
struct table_access;
}

// Ops that are added while the program runs. Any threads may read and add at once. Its views see later additions, and
// the ops that they give live as long as it.
class op_table {
 public:
  // An empty table.
  op_table() = default;
  // Views point at the table, so it stays where it is.
  op_table(const op_table&) = delete;
  op_table& operator=(const op_table&) = delete;
  ~op_table() = default;

  // Adds all of the batch or nothing. The batch must not collide with `others` either, and its aliases may point there.
  batch_result add(const op_batch& batch, registry_view others = {}) {
    const std::lock_guard one_writer(writer_);
    const adding_thread mark(adding_);
    detail::op_store staged;
    batch_result outcome(detail::admission(store_, others, staged).check(batch));
    if (outcome) store_.absorb(staged);
    return outcome;
  }

  // These give a view, which is valid while the table lives.
  [[nodiscard]] registry_view view() const& OPSIG_DETAIL_VIEWED { return store_.view(); }
  operator registry_view() const& OPSIG_DETAIL_VIEWED { return view(); }
  void view() const&& = delete;
  operator registry_view() const&& = delete;

 private:
  friend struct detail::table_access;

  // Names this thread while it lives.
  class adding_thread {
   public:
    explicit adding_thread(std::atomic<std::thread::id>& slot) : slot_(slot) { slot_ = std::this_thread::get_id(); }
    adding_thread(const adding_thread&) = delete;
    adding_thread& operator=(const adding_thread&) = delete;
    ~adding_thread() { slot_ = std::thread::id(); }

   private:
    std::atomic<std::thread::id>& slot_;
  };

  std::atomic<std::thread::id> adding_{};
  std::mutex writer_;  // held while a batch is checked, which readers need not wait for
  detail::op_store store_;
};

namespace detail {
struct table_access {
  // Whether this thread is inside `add`.
  static bool is_adding(const op_table& table) { return table.adding_.load() == std::this_thread::get_id(); }
};
}  // namespace detail

}  // namespace opsig::inline v2
